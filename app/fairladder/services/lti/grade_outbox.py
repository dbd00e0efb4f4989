"""Brings the outbox into line with the gradebook."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, insert, select, update
from sqlalchemy.orm import Session

from fairladder.curriculum import Curriculum
from fairladder.db.models import Course, LtiContext, LtiLineItem, LtiMember, LtiScore, Role, Seat, now
from fairladder.services.gradebook import total_of
from fairladder.services.installation import Installation
from fairladder.services.standings import Standing, standings
from fairladder.services.tallies import IS_STUDENT

QUEUED = {"state": "waiting", "failures": 0, "retry_at": None, "reason": ""}

_ONE_BY_ONE = 15
"""For more people than this, one query for the class is quicker than one each."""

_Key = tuple[int, int]


class Grade(NamedTuple):
    given: float | None = None
    maximum: float | None = None
    submitted_at: datetime | None = None


def cells(*columns: Any) -> Select[*tuple[Any, ...]]:
    """The cells of platforms' gradebooks that we may fill: those of people who are students both there and here."""
    their_seat = and_(Seat.course_id == LtiContext.course_id, Seat.user_id == LtiMember.user_id, IS_STUDENT)
    return (
        select(*columns)
        .join_from(LtiLineItem, LtiContext)
        .join(LtiMember, and_(LtiMember.context_id == LtiContext.id, LtiMember.role == Role.STUDENT))
        .join(Seat, their_seat)
        .where(LtiContext.may_score)
    )


OF_CELL = and_(
    LtiScore.line_item_id == LtiLineItem.id, LtiScore.user_id == LtiMember.user_id, LtiScore.seat_id == Seat.id
)


def rungs_of(curriculum: Curriculum, item: LtiLineItem) -> list[str]:
    """Empty when what it grades is no longer installed."""
    return [slug for slug, rung in curriculum.rungs.items() if item.rung == slug or item.module == rung.module]


def grade_of(parts: Sequence[Standing], at: datetime) -> Grade:
    """The gradebook's points for some rungs together. Practice rungs count for nothing."""
    counted = [part for part in parts if part.points]
    points = [part.reported(at) for part in counted]
    if all(each is None for each in points):
        return Grade()
    handed_in = filter(None, map(_handed_in, counted))
    return Grade(total_of(points), total_of([part.points for part in counted]), max(handed_in, default=None))


def _handed_in(standing: Standing) -> datetime | None:
    """Never past the due date for a grade that is not late, since a platform may take off a penalty of its own."""
    last, due = standing.last_at, standing.due_at
    return min(last, due) if last and due and not standing.is_late else last


def queue_changes(site: Installation, course_id: int, user_ids: Collection[int] | None) -> bool:
    """For some people, or None for all. False if another process got in first, and it must be done again.

    Grades are worked out with no lock held. The outbox is read before them and written only where it has not
    moved since, so no process can put an older grade in place of a newer one.
    """
    with site.database.read() as session:
        held = _outbox(session, course_id, user_ids)
        wanted = dict(_wanted(site, session, course_id, user_ids))
    changed = {
        key: (seat_id, grade)
        for key, (seat_id, grade) in wanted.items()
        if (held[key][1:] != (seat_id, grade.given, grade.maximum) if key in held else grade.given is not None)
    }
    if not changed:
        return True
    rows: dict[bool, list[dict[str, Any]]] = defaultdict(list)
    for key, (seat_id, grade) in changed.items():
        cell = {"line_item_id": key[0], "user_id": key[1], "seat_id": seat_id}
        rows[key in held].append(
            {**cell, **grade._asdict(), **QUEUED, "revision": held[key][0] + 1 if key in held else 1}
        )
    with site.database.write() as session:
        current = _outbox(session, course_id, {user_id for _, user_id in changed})
        if any(current.get(key) != held.get(key) for key in changed):
            return False
        for is_held, values in rows.items():
            session.execute(update(LtiScore) if is_held else insert(LtiScore), values)
    return True


def _outbox(session: Session, course_id: int, user_ids: Collection[int] | None) -> dict[_Key, tuple[Any, ...]]:
    score = LtiScore
    query = select(score.line_item_id, score.user_id, score.revision, score.seat_id, score.given, score.maximum)
    query = query.join_from(score, LtiLineItem).join(LtiContext).where(LtiContext.course_id == course_id)
    found = session.execute(query if user_ids is None else query.where(score.user_id.in_(user_ids)))
    return {(row[0], row[1]): tuple(row[2:]) for row in found}


def _wanted(
    site: Installation, session: Session, course_id: int, user_ids: Collection[int] | None
) -> Iterator[tuple[_Key, tuple[int, Grade]]]:
    if (course := session.get(Course, course_id)) is None:
        return
    of_course = LtiContext.course_id == course_id
    items = session.scalars(select(LtiLineItem).join(LtiContext).where(of_course))
    slugs = {item.id: rungs_of(site.curriculum, item) for item in items}
    query = cells(LtiLineItem.id, Seat.user_id, Seat.id).where(of_course)
    places = session.execute(query if user_ids is None else query.where(Seat.user_id.in_(user_ids))).all()
    students = {user_id for _, user_id, _ in places}
    people = students if len(students) <= _ONE_BY_ONE else [None]
    found = {(each.user_id, each.rung): each for who in people for each in standings(session, course, user_id=who)}
    at = now()
    for item_id, user_id, seat_id in places:
        if parts := [found[user_id, slug] for slug in slugs.get(item_id, ()) if (user_id, slug) in found]:
            yield (item_id, user_id), (seat_id, grade_of(parts, at))
