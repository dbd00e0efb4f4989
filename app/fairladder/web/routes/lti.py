"""The steps of an LTI launch. They are plain forms, since the browser itself must go from each to the next."""

from functools import cache
from typing import Annotated, Any, Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Form, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from fairladder.services.course_settings import TimeZone, time_zones
from fairladder.services.errors import ForbiddenError, InvalidError, RefusedError
from fairladder.services.fields import Line
from fairladder.services.lti import deep_links, handshake, launches
from fairladder.services.lti.contexts import NewCourse
from fairladder.services.lti.deep_links import Choosing, Chosen
from fairladder.services.lti.handshake import Launch, Login, State
from fairladder.services.lti.keys import public_keys
from fairladder.services.lti.platforms import canvas_configuration
from fairladder.services.lti.tickets import START_AGAIN
from fairladder.web.dependencies import Site
from fairladder.web.entrance import Door, Entry, first_page
from fairladder.web.guard import allow_framing, allow_posting
from fairladder.web.launching import Browser, LaunchRoute
from fairladder.web.rendering import render

router = APIRouter(prefix="/lti", route_class=LaunchRoute, include_in_schema=False)

_RETURNING = "Returning to your learning platform"
_LAUNCHES_AT_ONCE = 8


class Answer(BaseModel):
    state: str
    id_token: str = ""
    error: str = ""
    error_description: str = ""
    resent: bool = False


class SetUp(BaseModel):
    ticket: str
    course: Literal["new"] | int | None = None
    name: Line = ""
    time_zone: TimeZone | None = None


class Choice(BaseModel):
    ticket: str
    item: list[str] = []
    cancel: bool = False


@router.get("/jwks")
def keys(site: Site) -> dict[str, Any]:
    return public_keys(site)


@router.get("/canvas.json")
def canvas(browser: Browser) -> dict[str, Any]:
    return canvas_configuration(browser.urls)


@router.get("/login")
def log_in(browser: Browser, login: Annotated[Login, Query()]) -> Response:
    state, location = handshake.begin(browser.site, browser.urls, login)
    if browser.in_frame:  # The platform is not asked yet, as its hint may work only once.
        allow_framing(browser.request)
        return render(browser.request, "lti/new_tab.html", login=login.model_dump(exclude_none=True))
    browser.set_mark(response := RedirectResponse(location, 303), state)
    return response


@router.post("/login")
def log_in_by_form(browser: Browser, login: Annotated[Login, Form()]) -> Response:
    return log_in(browser, login)


@router.get("/launch")
def opened_by_hand() -> Response:
    raise InvalidError(f"This address works only when a platform sends you to it. {START_AGAIN}")


@router.post("/launch")
async def launch(site: Site, browser: Browser, answer: Annotated[Answer, Form()]) -> Response:
    state = State.unseal(site, answer.state)
    return await to_thread.run_sync(_launch, site, browser, state, answer, limiter=_threads(state.platform_id))


@cache
def _threads(platform_id: int) -> CapacityLimiter:
    """Each platform has its own, so that launches which wait for its keys hold up no other request."""
    return CapacityLimiter(_LAUNCHES_AT_ONCE)


def _launch(site: Site, browser: Browser, state: State, answer: Answer) -> Response:
    if answer.error:
        said = f"{answer.error} {answer.error_description}".strip()[:300]
        raise ForbiddenError(f"The platform would not say who you are. It answered “{said}”. {START_AGAIN}")
    if browser.sent_by_another_site and not (browser.mark(state) or browser.in_frame or answer.resent):
        # Our cookies do not come with another site's form. They do when a page of ours sends it again.
        fields = {"state": answer.state, "id_token": answer.id_token, "resent": "true"}
        return browser.onward("Opening Fairladder", "/lti/launch", fields)
    return _enter(browser, handshake.verify(site, browser.urls, state, browser.mark(state), answer.id_token))


@router.post("/set-up")
def set_up(site: Site, browser: Browser, form: Annotated[SetUp, Form()]) -> Response:
    launch = Launch.unseal(site, form.ticket)
    launch.check_browser(site, browser.mark(launch))
    if form.course is None:
        return _set_up_page(browser, launch)
    new = NewCourse(form.name or launch.message.context.name, form.time_zone or "UTC")
    try:
        return _enter(browser, launch, new if form.course == "new" else form.course)
    except RefusedError as error:
        if error.field is None:
            raise
        return _set_up_page(browser, launch, form, error)


@router.post("/choose")
def choose(site: Site, browser: Browser, form: Annotated[Choice, Form()]) -> Response:
    asked = Choosing.unseal(site, form.ticket)
    chosen = deep_links.choose(site, browser.urls, browser.viewer(), asked, [] if form.cancel else form.item)
    if not (form.item or form.cancel):
        return _choose_page(browser, asked, "Tick at least one module or rung.")
    return browser.onward(_RETURNING, "/lti/return", {"ticket": chosen.seal(site)}, to_frame=True)


@router.post("/return")
def return_choice(site: Site, browser: Browser, ticket: Annotated[str, Form()]) -> Response:
    chosen = Chosen.unseal(site, ticket)
    allow_framing(browser.request)
    allow_posting(browser.request, chosen.return_url)
    return browser.onward(_RETURNING, chosen.return_url, {"JWT": chosen.token})


def _enter(browser: Browser, launch: Launch, link_to: NewCourse | int | None = None) -> Response:
    entrance, entry = Door(browser.site, browser.request, Response(), browser.viewer()), Entry(cookie=True)
    if (landed := launches.enter(browser.site, entrance.arrival(entry), launch, link_to)) is None:
        return _set_up_page(browser, launch)
    seat, message = landed.seat, launch.message
    if message.deep_linking:
        where = {"platform_id": launch.platform_id, "deployment": message.deployment, "course_id": seat.course_id}
        asked = Choosing.model_validate(where | {"user_id": seat.user_id, "settings": message.deep_linking})
        entrance.response = _choose_page(browser, asked)
    else:
        entrance.response = RedirectResponse(landed.path or first_page(seat), 303)
    if landed.signed_in:
        entry.keep_work = landed.kept_work
        entrance.admit(entry, landed.signed_in, "")
    browser.set_mark(entrance.response, launch, keep=False)
    return entrance.response


def _set_up_page(
    browser: Browser, launch: Launch, typed: SetUp | None = None, problem: RefusedError | None = None
) -> Response:
    title = launch.message.context.name
    return render(
        browser.request,
        "lti/set_up.html",
        422 if problem else 200,
        ticket=launch.seal(browser.site),
        title=title,
        name=(typed and typed.name) or title,
        time_zone=typed and typed.time_zone,
        time_zones=time_zones(),
        problem=problem,
        **launches.set_up_choices(browser.site, launch, browser.viewer())._asdict(),
    )


def _choose_page(browser: Browser, asked: Choosing, problem: str = "") -> Response:
    shown = {"groups": deep_links.offers(browser.site, asked.course_id), "problem": problem, **dict(asked)}
    return render(browser.request, "lti/choose.html", 422 if problem else 200, ticket=asked.seal(browser.site), **shown)
