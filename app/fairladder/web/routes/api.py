"""The learner's API. Pages and scripts use the same calls."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from fairladder.db.database import locked_error
from fairladder.services import attempts, drafts, practice
from fairladder.services.progress import progress_by_rung
from fairladder.services.views import AttemptPage, AttemptView, ConsoleView, DraftView, RungProgress, RunView
from fairladder.web.dependencies import CodeRung, KnownViewer, Learner, NamedRung, Site, new_guest
from fairladder.web.replies import LARGEST_ID, Id

router = APIRouter(prefix="/api")

SUBMIT_WAIT_SECONDS = 10
_STORE_WAIT_SECONDS = 30

T = TypeVar("T")


class Code(BaseModel):
    code: str


class DraftEdit(Code):
    base_revision: int = Field(ge=0, lt=LARGEST_ID)


class Guest(BaseModel):
    token: str


class RungSummary(BaseModel, from_attributes=True):
    slug: str
    kind: str
    title: str
    module: str
    level: str
    minutes: int
    summary: str
    functions: list[str]
    starter: str


class RungList(BaseModel):
    rungs: list[RungSummary]


@router.post("/guests")
def create_guest(site: Site, request: Request) -> Guest:
    return Guest(token=new_guest(site, request))


@router.get("/rungs")
async def list_rungs(site: Site) -> RungList:
    return RungList(rungs=[RungSummary.model_validate(rung) for rung in site.curriculum.rungs.values()])


@router.post("/rungs/{slug}/run")
async def run(site: Site, learner: Learner, rung: CodeRung, body: Code) -> RunView:
    return await asyncio.wrap_future(practice.start_run(site, learner, rung, body.code))


@router.post("/rungs/{slug}/submit", response_model=AttemptView, responses={202: {"model": AttemptView}})
async def submit(
    site: Site,
    learner: Learner,
    rung: NamedRung,
    body: Code,
    request: Request,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=200)] = None,
    prefer: Annotated[str, Header()] = "",
) -> Response:
    store = partial(attempts.submit, site, learner, rung, body.code, idempotency_key, request.state.received_at)
    attempt_id, grading = await _in_turn(store)
    attempt, headers = None, {}
    if "respond-async" in prefer.lower():
        headers["Preference-Applied"] = "respond-async"
    elif grading:
        # Giving up the wait does not cancel the grading.
        done, _ = await asyncio.wait([asyncio.wrap_future(grading)], timeout=SUBMIT_WAIT_SECONDS)
        attempt = next((each.result() for each in done if not (each.cancelled() or each.exception())), None)
    attempt = attempt or await run_in_threadpool(attempts.get_attempt, site, learner.id, attempt_id)
    if queued := attempt.status == "queued":
        headers["Location"] = f"/api/attempts/{attempt_id}"
    return Response(attempt.model_dump_json(), 202 if queued else 200, headers, "application/json")


@cache
def _doorway() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(2, thread_name_prefix="submit")


async def _in_turn(store: Callable[[], T]) -> T:
    """Submits have threads of their own, so that a whole class at once leaves the others to pages."""
    deadline = time.monotonic() + _STORE_WAIT_SECONDS

    def if_not_too_late() -> T:
        if time.monotonic() > deadline:
            raise locked_error()
        return store()

    return await asyncio.wrap_future(_doorway().submit(if_not_too_late))


@router.get("/attempts")
def list_attempts(
    site: Site,
    viewer: KnownViewer,
    rung: str | None = None,
    before: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
    limit: Annotated[int | None, Query(ge=1, le=10_000)] = None,
) -> AttemptPage:
    """The caller's own, newest first: by default 50 of one rung, or 10,000 of all rungs."""
    limit = limit or (attempts.PAGE_SIZE if rung else 10_000)
    return attempts.list_attempts(site, viewer.id, rung, before, limit)


@router.get("/attempts/{attempt_id}")
def get_attempt(site: Site, viewer: KnownViewer, attempt_id: Id) -> AttemptView:
    return attempts.get_attempt(site, viewer.id, attempt_id)


@router.get("/rungs/{slug}/progress")
def get_progress(site: Site, viewer: KnownViewer, rung: NamedRung) -> RungProgress:
    return progress_by_rung(site, viewer)[rung.slug]


@router.get("/rungs/{slug}/draft")
def get_draft(site: Site, viewer: KnownViewer, rung: NamedRung) -> DraftView:
    return drafts.load_draft(site, viewer.id, rung)


@router.put("/rungs/{slug}/draft")
def save_draft(site: Site, learner: Learner, rung: NamedRung, body: DraftEdit) -> DraftView:
    return drafts.save_draft(site, learner.id, rung, body.code, body.base_revision)


@router.post("/console")
async def console(site: Site, learner: Learner, body: Code) -> ConsoleView:
    return await asyncio.wrap_future(practice.start_console(site, learner.id, body.code))
