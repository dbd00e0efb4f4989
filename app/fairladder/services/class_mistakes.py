"""Which known mistakes a class is making, and who is behind each."""

from collections import defaultdict

from pydantic import BaseModel
from sqlalchemy import distinct, func, select
from sqlalchemy.orm import Session

from fairladder.curriculum import Rung
from fairladder.db.models import Attempt, Seat
from fairladder.services.access import Staff
from fairladder.services.installation import Installation
from fairladder.services.tallies import attempts_of, is_student
from fairladder_grader.results import Verdict


class StudentAttempt(BaseModel):
    seat_id: int
    name: str
    attempt_id: int


class MistakeTally(BaseModel):
    id: str
    title: str
    message: str
    ever: int
    """How many students have made it."""
    still: int
    """How many make it in their latest graded attempt at the rung."""
    students: list[StudentAttempt]
    """Those still making it, by name. The open course names nobody."""


class RungMistakes(BaseModel):
    slug: str
    title: str
    failing: int
    """Attempts, not students."""
    unnamed: int
    """Failing attempts that match none of the rung's known mistakes."""
    mistakes: list[MistakeTally]
    """Those that someone has made. What most students are still making comes first."""


class ClassMistakes(BaseModel):
    rungs: list[RungMistakes]


_Key = tuple[str, str | None]
"""A rung's slug and a mistake's id."""


def class_mistakes(site: Installation, staff: Staff) -> ClassMistakes:
    course_id = staff.course.id
    with site.database.read() as session:
        totals, latest = _totals(session, course_id), _latest(session, course_id)
    rungs = site.curriculum.code_rungs.values()
    return ClassMistakes(rungs=[_on_rung(rung, totals[rung.slug], latest) for rung in rungs])


def _totals(session: Session, course_id: int) -> dict[str, dict[str | None, tuple[int, int]]]:
    """By rung and mistake, how many failing attempts and how many students."""
    query = (
        select(Attempt.rung, Attempt.mistake, func.count(), func.count(distinct(Attempt.user_id)))
        .where(Attempt.course_id == course_id, Attempt.verdict.not_in([Verdict.PASSED, Verdict.GRADER_FAULT]))
        .where(is_student(course_id, Attempt.user_id.expression))
        .group_by(Attempt.rung, Attempt.mistake)
    )
    totals: dict[str, dict[str | None, tuple[int, int]]] = defaultdict(dict)
    for slug, mistake, attempts, students in session.execute(query):
        totals[slug][mistake] = attempts, students
    return totals


def _latest(session: Session, course_id: int) -> dict[_Key, list[StudentAttempt | None]]:
    """Who makes each mistake in their latest graded attempt. None stands for someone with no seat."""
    # An index says whose latest attempt fell short, so only those attempts' rows are read.
    is_graded, latest = Attempt.score.is_not(None), func.max(Attempt.received_at)
    short = (
        select(Attempt.user_id, Attempt.rung, latest.label("at"))
        .where(Attempt.course_id == course_id, is_graded)
        .group_by(Attempt.user_id, Attempt.rung)
        .having(latest == latest.filter(Attempt.score < 1))
        .subquery()
    )
    then = select(func.max(Attempt.id)).where(
        attempts_of(course_id, short.c.user_id, short.c.rung), Attempt.received_at == short.c.at, is_graded
    )
    name = func.coalesce(func.nullif(Seat.name, ""), Seat.login, "")
    query = (
        select(Attempt.rung, Attempt.mistake, Attempt.id, Seat.id, name)
        .join_from(short, Attempt, Attempt.id == then.correlate(short).scalar_subquery())
        .outerjoin(Seat, (Seat.course_id == course_id) & (Seat.user_id == Attempt.user_id))
        .where(Attempt.mistake.is_not(None), is_student(course_id, Attempt.user_id.expression))
        .order_by(func.lower(name), Seat.id)
    )
    found: dict[_Key, list[StudentAttempt | None]] = defaultdict(list)
    for slug, mistake, attempt_id, seat_id, called in session.execute(query):
        student = StudentAttempt(seat_id=seat_id, name=called, attempt_id=attempt_id) if seat_id else None
        found[slug, mistake].append(student)
    return found


def _on_rung(
    rung: Rung, totals: dict[str | None, tuple[int, int]], latest: dict[_Key, list[StudentAttempt | None]]
) -> RungMistakes:
    made = [
        MistakeTally(
            id=mistake.id,
            title=mistake.title,
            message=mistake.message,
            ever=totals[mistake.id][1],
            still=len(latest[rung.slug, mistake.id]),
            students=[*filter(None, latest[rung.slug, mistake.id])],
        )
        for mistake in rung.mistakes
        if mistake.id in totals
    ]
    failing = sum(attempts for attempts, _ in totals.values())
    return RungMistakes(
        slug=rung.slug,
        title=rung.title,
        failing=failing,
        unnamed=failing - sum(totals[mistake.id][0] for mistake in made),
        mistakes=sorted(made, key=lambda mistake: (-mistake.still, -mistake.ever, mistake.title)),
    )
