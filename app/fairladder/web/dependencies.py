"""What routes ask for: the installation, the person, and the rung."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from fairladder.curriculum import AnyRung, Rung
from fairladder.db.models import Role
from fairladder.services.access import Staff, as_staff
from fairladder.services.errors import ForbiddenError, NotSignedInError
from fairladder.services.identity import Viewer, create_guest, find_viewer, note_use
from fairladder.services.installation import Installation
from fairladder.web.cookies import is_csrf_token, session_token
from fairladder.web.guard import SAFE_METHODS
from fairladder.web.replies import Id

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
NO_GUESTS = "Guests cannot run code on this server. Sign in, or join a course."
_GUEST_RATE = "600/10 minutes"  # A lecture hall may share one address.


async def _site(request: Request) -> Installation:
    site: Installation = request.app.state.site
    return site


Site = Annotated[Installation, Depends(_site)]


def guests_allowed(site: Installation, request: Request) -> bool:
    if site.settings.guests != "auto":
        return site.settings.guests == "on"
    # A proxy or tunnel in front means that the server is not as private as its settings say.
    return site.settings.is_private and not any(name in request.headers for name in _PROXY_HEADERS)


async def _look_up(site: Installation, token: str, course_id: int | None) -> Viewer | None:
    # A read of SQLite never waits, and takes less time than handing it to a thread.
    find = partial(find_viewer, site, token, course_id)
    viewer = await run_in_threadpool(find) if site.is_shared else find()
    if viewer and viewer.was_idle:
        await run_in_threadpool(note_use, site, viewer)
    return viewer


async def _optional_viewer(request: Request) -> Viewer | None:
    site = await _site(request)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    is_bearer = scheme.lower() == "bearer"
    token = token.strip() if is_bearer else session_token(site, request)
    course = request.headers.get("x-fairladder-course", "")
    course_id = int(course) if course.isdecimal() and len(course) < 10 else None
    viewer = await _look_up(site, token, course_id) if token else None
    needs_csrf_token = viewer and not is_bearer and request.method not in SAFE_METHODS
    if needs_csrf_token and not is_csrf_token(site, token, request.headers.get("x-csrf-token", "")):
        raise ForbiddenError("This page is out of date. Reload it and try again.")
    request.state.viewer = viewer
    request.state.can_run = bool(viewer and not viewer.is_guest) or guests_allowed(site, request)
    return viewer


OptionalViewer = Annotated[Viewer | None, Depends(_optional_viewer)]


async def _viewer(viewer: OptionalViewer) -> Viewer:
    if viewer is None:
        raise NotSignedInError("The server does not know who you are. Sign in, or send a bearer token.")
    return viewer


KnownViewer = Annotated[Viewer, Depends(_viewer)]


async def _learner(request: Request) -> Viewer:
    # Every job passes here, and FastAPI takes far longer to solve a dependency than to call it.
    viewer = await _viewer(await _optional_viewer(request))
    if not request.state.can_run:
        raise ForbiddenError(NO_GUESTS)
    return viewer


Learner = Annotated[Viewer, Depends(_learner)]
"""Someone who may run code."""


def client_address(request: Request) -> str:
    """uvicorn takes it from X-Forwarded-For only when a trusted proxy sent that."""
    return request.client.host if request.client else ""


def new_guest(site: Installation, request: Request) -> str:
    if not guests_allowed(site, request):
        raise ForbiddenError(NO_GUESTS)
    site.throttle.hit(
        _GUEST_RATE, "guests", client_address(request), message="Too many new guests have come from here."
    )
    return create_guest(site)


def _visitor(site: Site, request: Request, viewer: OptionalViewer) -> Viewer | None:
    if viewer is None and request.state.can_run:
        request.state.new_session = new_guest(site, request)
        request.state.viewer = viewer = find_viewer(site, request.state.new_session)
    return viewer


Visitor = Annotated[Viewer | None, Depends(_visitor)]
"""For pages with an editor: a newcomer becomes a guest, where guests are allowed."""


async def _rung(request: Request, slug: str) -> AnyRung:
    return (await _site(request)).rung(slug)


NamedRung = Annotated[AnyRung, Depends(_rung)]


async def _code_rung(request: Request, slug: str) -> Rung:
    return (await _site(request)).code_rung(slug)


CodeRung = Annotated[Rung, Depends(_code_rung)]


async def _member(viewer: KnownViewer) -> Viewer:
    if viewer.is_guest:
        raise NotSignedInError("This needs an account. Sign in, or make one.")
    return viewer


Member = Annotated[Viewer, Depends(_member)]
"""Someone with an account."""


async def _administrator(viewer: Member) -> Viewer:
    if not viewer.is_admin:
        raise ForbiddenError("This is for administrators.")
    return viewer


Administrator = Annotated[Viewer, Depends(_administrator)]


def _course_staff(site: Site, viewer: Member, course_id: Id) -> Staff:
    return as_staff(site, viewer, course_id, Role.ASSISTANT)


def _instructor(site: Site, viewer: Member, course_id: Id) -> Staff:
    return as_staff(site, viewer, course_id, Role.INSTRUCTOR)


CourseStaff = Annotated[Staff, Depends(_course_staff)]
"""An assistant or an instructor of the course in the path."""
Instructor = Annotated[Staff, Depends(_instructor)]
