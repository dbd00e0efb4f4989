"""Submit: store the attempt, grade it, store the grading. The table is the queue, so a restart loses nothing."""

import logging
from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import cache
from typing import Any, Literal

from sqlalchemy import Connection, Select, and_, bindparam, func, insert, select, update
from sqlalchemy.orm import Session

from fairladder.curriculum import AnyRung, WrittenRung
from fairladder.db.models import Attempt, Grading, now
from fairladder.services.assessment import assess
from fairladder.services.backlog import is_queued
from fairladder.services.code import checked_code
from fairladder.services.errors import ConflictError, NotFoundError
from fairladder.services.identity import Viewer
from fairladder.services.installation import Installation
from fairladder.services.scheduler import Lane
from fairladder.services.term import check_submit
from fairladder.services.views import Assessment, AttemptPage, AttemptSummary, AttemptView
from fairladder.services.written.intake import check_answer, open_marking
from fairladder_grader.results import Verdict

log = logging.getLogger(__name__)

PAGE_SIZE = 50
HOLD = timedelta(seconds=4)
"""How long a server keeps a queued attempt to itself, unless its sweeper renews the hold."""
COPIED = ("verdict", "score", "test_version", "mistake")
"""What an attempt repeats of its latest applied grading."""
_GRADING_COLUMNS = (*COPIED, "libraries")

# Every Submit runs these, and building a statement costs as much as running it.
_WITH_KEY = select(Attempt.id, Attempt.rung, Attempt.code).filter_by(
    user_id=bindparam("user_id"), idempotency_key=bindparam("idempotency_key")
)
_STORE = insert(Attempt).returning(Attempt.id)
_MARK_GRADED = update(Attempt).where(Attempt.id == bindparam("attempt"), Attempt.verdict.is_(None))
_STORE_GRADING = insert(Grading)

Graded = Future[AttemptView | None]
"""Gives the graded attempt, or None if it must be looked up: a fault of ours leaves it in the queue."""


def submit(
    site: Installation,
    viewer: Viewer,
    rung: AnyRung,
    code: str,
    idempotency_key: str | None,
    received_at: datetime,
) -> tuple[int, Graded | None]:
    """Returns once the attempt is on disk, with its id and, unless it is graded already, its grading to come."""
    user_id, code = viewer.id, checked_code(code, site.limits)
    row = {
        "course_id": viewer.course_id,
        "user_id": user_id,
        "rung": rung.slug,
        "code": code,
        "received_at": received_at,
    }
    if isinstance(rung, WrittenRung):
        check_answer(rung, code)
    admitted = False
    try:
        with site.database.transaction() as connection:
            key = {"user_id": user_id, "idempotency_key": idempotency_key}
            if idempotency_key is not None and (earlier := connection.execute(_WITH_KEY, key).first()):
                if (earlier.rung, earlier.code) != (rung.slug, code):
                    raise ConflictError("This Idempotency-Key was already used for different code.")
                return earlier.id, site.scheduler.find(earlier.id)
            check_submit(site, connection, viewer, rung.slug, received_at)
            if site.is_shared:
                _check_shared_room(site, connection, user_id, rung.slug)
            site.scheduler.admit(user_id)
            admitted = True
            attempt = Attempt(id=connection.scalar(_STORE, row | key | {"held_until": now() + HOLD}), **row)
            if isinstance(rung, WrittenRung):
                with Session(connection) as session:
                    open_marking(site, session, attempt)
                    session.flush()
    except BaseException:
        if admitted:
            site.scheduler.release(user_id)
        raise
    return attempt.id, start_grading(site, attempt)


def _check_shared_room(site: Installation, connection: Connection, user_id: int, rung: str) -> None:
    """The scheduler knows only of this server's attempts.

    One that no server is working on waits by a fault of ours, so it never keeps its owner from another rung.
    """
    moment = now()
    in_hand = {"from": moment, "until": moment + 2 * HOLD}  # A longer hold is a pause between tries.
    counts = _queue_counts(tuple(site.curriculum.rungs))
    site.scheduler.check_room(*connection.execute(counts, {"user_id": user_id, "rung": rung, **in_hand}).one())


@cache
def _queue_counts(rungs: tuple[str, ...]) -> Select[int, int]:
    in_hand = Attempt.held_until.between(bindparam("from"), bindparam("until"))
    theirs = (Attempt.user_id == bindparam("user_id")) & (in_hand | (Attempt.rung == bindparam("rung")))
    return select(func.count(), func.count().filter(theirs)).where(is_queued(rungs))


def start_grading(site: Installation, attempt: Attempt) -> Graded:
    """The scheduler must have admitted its owner."""
    return site.scheduler.start(attempt.user_id, Lane.SUBMIT, lambda: _grade(site, attempt), key=attempt.id)


def _grade(site: Installation, attempt: Attempt) -> AttemptView | None:
    try:
        rung = site.rung(attempt.rung)
        tests = site.course_cohorts.tests_for(rung, attempt.course_id)
        assessment = assess(site, rung, attempt.user_id, attempt.code, tests)
        if assessment.verdict is not Verdict.GRADER_FAULT:
            if not _record(site, attempt.id, assessment):
                return None
            site.metrics.graded(attempt, assessment.verdict)
            return _view(attempt, "graded", **dict(assessment))
        log.error("The sandbox could not grade attempt %d. It stays queued.", attempt.id)
    except Exception:
        log.exception("Could not grade attempt %d. It stays queued.", attempt.id)
    return None


def _record(site: Installation, attempt_id: int, assessment: Assessment) -> bool:
    """False if another server graded it first."""
    grading = grading_row(attempt_id, assessment)
    copied = {name: grading[name] for name in COPIED}
    # If a power cut undid this, the attempt would be graded again.
    with site.database.transaction(synced=False) as connection:
        if first := connection.execute(_MARK_GRADED, {"attempt": attempt_id, **copied}).rowcount > 0:
            connection.execute(_STORE_GRADING, grading)
    return first


def grading_row(attempt_id: int, assessment: Assessment) -> dict[str, Any]:
    report = assessment.model_dump(mode="json")
    return {"attempt_id": attempt_id, **{name: report.pop(name) for name in _GRADING_COLUMNS}, "report": report}


def assessment_of(grading: Grading) -> Assessment:
    return Assessment(**grading.report, **{name: getattr(grading, name) for name in _GRADING_COLUMNS})


def get_attempt(site: Installation, user_id: int, attempt_id: int) -> AttemptView:
    query = (
        select(Attempt, Grading)
        .outerjoin(Grading, and_(Grading.attempt_id == Attempt.id, Grading.applied))
        .where(Attempt.id == attempt_id, Attempt.user_id == user_id)
        .order_by(Grading.id.desc())
    )
    with site.database.read() as session:
        found = session.execute(query.limit(1)).first()
    if found is None:
        raise NotFoundError("You have no attempt with that number.")
    attempt, grading = found
    if grading is not None:
        return _view(attempt, "graded", **dict(assessment_of(grading)))
    if attempt.rung not in site.curriculum.rungs:
        message = "Your attempt is recorded, but its rung has been removed. It will be graded if the rung returns."
        return _view(attempt, "queued", message=message)
    message = "Your attempt is recorded and waiting to be graded."
    return _view(attempt, "queued", message=message, queue_position=_position(site, attempt.id))


def _position(site: Installation, attempt_id: int) -> int:
    if (place := site.scheduler.position(attempt_id)) is not None:
        return place
    # Another server has it, or nobody does just now.
    with site.database.read() as session:
        ahead = select(func.count()).where(is_queued(site.curriculum.rungs), Attempt.id < attempt_id)
        return session.execute(ahead).scalar_one() + 1


def _view(attempt: Attempt, status: Literal["queued", "graded"], **details: Any) -> AttemptView:
    return AttemptView(
        id=attempt.id,
        course_id=attempt.course_id,
        rung=attempt.rung,
        received_at=attempt.received_at,
        status=status,
        code=attempt.code,
        **details,
    )


def list_attempts(site: Installation, user_id: int, rung: str | None, before: int | None, limit: int) -> AttemptPage:
    """Newest first."""
    query = select(Attempt.id, Attempt.course_id, Attempt.rung, Attempt.received_at, Attempt.verdict, Attempt.score)
    query = query.where(Attempt.user_id == user_id).order_by(Attempt.id.desc()).limit(limit + 1)
    if rung is not None:
        query = query.where(Attempt.rung == rung)
    if before is not None:
        query = query.where(Attempt.id < before)
    with site.database.read() as session:
        rows = session.execute(query).mappings().all()
    attempts = [AttemptSummary(**row, status="graded" if row["verdict"] else "queued") for row in rows[:limit]]
    return AttemptPage(attempts=attempts, more=len(rows) > limit)
