"""Counts of attempts by person and rung. They are read from one index, and never from the attempts' own rows."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Label,
    Subquery,
    and_,
    bindparam,
    case,
    func,
    select,
    true,
    type_coerce,
)
from sqlalchemy.orm import Session

from fairladder.db.models import OPEN_COURSE, Attempt, Role, Seat

IS_STUDENT = and_(Seat.active, Seat.role == Role.STUDENT)
"""The seats that a gradebook has."""

RECEIVED = type_coerce(Attempt.received_at, BigInteger)


class Effort(NamedTuple):
    """Of all who passed a rung in the same number of attempts, or of one person who has tried it and not passed."""

    rung: str
    attempts_to_pass: int | None
    user_id: int | None
    """With `attempts_to_pass`, one of the two is None."""
    students: int
    attempts: int
    graded: int


def tally(score: ColumnElement[Any]) -> list[Label[Any]]:
    """For a query that groups attempts by person and rung."""
    return [
        func.count(Attempt.received_at).label("attempts"),
        func.count(Attempt.score).label("graded"),
        func.max(RECEIVED).label("last"),
        func.min(RECEIVED).filter(score == 1).label("passed"),
    ]


def attempts_to_pass(cells: Subquery, theirs: ColumnElement[bool]) -> ColumnElement[Any]:
    """`cells` has a `tally`, and `theirs` finds the attempts of one cell. Most end on their first pass."""
    cell = cells.c
    until_pass = select(func.count()).select_from(Attempt).where(theirs, cell.passed >= RECEIVED)
    counted = until_pass.correlate_except(Attempt).scalar_subquery()
    return case((cell.last == cell.passed, cell.attempts), (cell.passed.is_not(None), counted))


def attempts_of(course_id: int, user: ColumnElement[Any], slug: ColumnElement[Any]) -> ColumnElement[bool]:
    return and_(Attempt.course_id == course_id, Attempt.user_id == user, Attempt.rung == slug)


def is_student(course_id: int, user: ColumnElement[Any]) -> ColumnElement[bool]:
    """In the open course, everyone is."""
    if course_id == OPEN_COURSE:
        return true()
    # "IS TRUE" keeps PostgreSQL from making a join of it, which would lose the order of the index.
    return user.in_(select(Seat.user_id).where(Seat.course_id == course_id, IS_STUDENT)).is_(True)


def one_of(column: ColumnElement[Any], ids: Collection[int]) -> ColumnElement[bool]:
    """The ids are written into the statement, as there may be more of them than it can have parameters."""
    return column.in_(bindparam(None, sorted(ids), literal_execute=True))


def class_efforts(session: Session, course_id: int) -> list[Effort]:
    """It includes rungs that are no longer installed."""
    key = (Attempt.user_id, Attempt.rung)
    cells = (
        select(*key, *tally(Attempt.score.expression)).where(Attempt.course_id == course_id).group_by(*key).subquery()
    )
    needed = attempts_to_pass(cells, attempts_of(course_id, cells.c.user_id, cells.c.rung)).label("needed")
    trying = case((cells.c.passed.is_(None), cells.c.user_id)).label("trying")
    sums = (func.sum(each).cast(BigInteger) for each in (cells.c.attempts, cells.c.graded))
    query = select(cells.c.rung, needed, trying, func.count(), *sums).where(is_student(course_id, cells.c.user_id))
    return list(map(Effort._make, session.execute(query.group_by(cells.c.rung, "needed", "trying"))))
