"""The mentor, and what a class asks it."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, BackgroundTasks, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from fairladder.services.installation import Installation
from fairladder.services.mentor import asking, budget
from fairladder.services.mentor.class_questions import ClassQuestions, class_questions
from fairladder.services.mentor.search import build_indexes
from fairladder.web.dependencies import CourseStaff, Learner, Site
from fairladder.web.rendering import render

router = APIRouter(tags=["Mentor"])

_EVENTS = "text/event-stream"


@router.get("/api/mentor")
def mentor_allowance(site: Site, viewer: Learner, afterwards: BackgroundTasks) -> budget.Allowance:
    afterwards.add_task(build_indexes, site.curriculum)  # The panel has opened, and they have yet to type.
    return budget.allowance(site, viewer)


@router.post("/api/mentor", response_model=asking.Reply)
async def ask(site: Site, request: Request, viewer: Learner, body: asking.Asked) -> Response | asking.Reply:
    """With `Accept: text/event-stream`: `sources`, any pieces of `text`, and then the `reply` that replaces them."""
    prepared = await run_in_threadpool(asking.prepare, site, viewer, body)
    if _EVENTS in request.headers.get("accept", ""):
        return StreamingResponse(_events(site, prepared), media_type=_EVENTS, headers={"X-Accel-Buffering": "no"})
    (reply,) = [part async for part in asking.answer(site, prepared) if isinstance(part, asking.Reply)]
    return reply


async def _events(site: Installation, prepared: asking.Prepared) -> AsyncIterator[str]:
    def event(name: str, value: object) -> str:
        return f"event: {name}\ndata: {json.dumps(value)}\n\n"

    yield event("sources", prepared.reply.model_dump()["sources"])
    async with aclosing(asking.answer(site, prepared)) as parts:
        async for part in parts:
            yield event("text", part) if isinstance(part, str) else event("reply", part.model_dump())


@router.get("/courses/{course_id}/questions", include_in_schema=False)
def questions_page(request: Request, site: Site, staff: CourseStaff) -> Response:
    report = class_questions(site, staff)
    return render(request, "course/questions.html", staff=staff, section="/questions", report=report)


@router.get("/api/courses/{course_id}/questions")
def questions_json(site: Site, staff: CourseStaff) -> ClassQuestions:
    """What is asked about each step and rung, and what no passage answered."""
    return class_questions(site, staff)
