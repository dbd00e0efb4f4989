"""What staff see of grade return, and sending again."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import and_, case, exists, func, or_, select, tuple_, update
from sqlalchemy.orm import Session

from fairladder.db.models import LtiContext, LtiLineItem, LtiMember, LtiOutlet, LtiPlatform, LtiScore, Role, Seat
from fairladder.services.access import Staff
from fairladder.services.errors import ConflictError
from fairladder.services.gradebook import columns_of, total_of
from fairladder.services.installation import Installation
from fairladder.services.lti.grade_outbox import OF_CELL, QUEUED, cells, rungs_of
from fairladder.services.tallies import IS_STUDENT

State = Literal["refused", "retrying", "waiting", "unlaunched", "sent", "ungraded"]
_WORST_FIRST: tuple[State, ...] = ("refused", "retrying", "waiting", "unlaunched", "sent", "ungraded")

_IS_HELD_UP = and_(LtiScore.state == "waiting", or_(LtiScore.failures > 0, LtiOutlet.failures > 0))
_IS_FAILING = or_(LtiScore.state == "refused", _IS_HELD_UP)


class Column(NamedTuple):
    title: str
    points: float | None
    """None when what it grades is no longer installed."""


class Link(NamedTuple):
    context_id: int
    platform: str
    title: str
    may_score: bool
    trouble: str | None
    columns: dict[int, Column]


class Cell(NamedTuple):
    title: str
    given: float | None
    maximum: float | None
    state: State
    reason: str
    stamp: datetime | None


class Student(NamedTuple):
    seat_id: int
    name: str
    state: State
    """The worst among their cells."""
    cells: list[Cell]


@dataclass(frozen=True)
class Status:
    links: list[Link]
    students: list[Student]
    """Those who need attention first, then by name."""

    @property
    def counts(self) -> Counter[State]:
        return Counter(student.state for student in self.students)


def _scores(course_id: int, *columns: Any) -> Any:
    with_outlet = LtiOutlet.platform_id == LtiContext.platform_id
    found = cells(*columns).join(LtiScore, OF_CELL).outerjoin(LtiOutlet, with_outlet)
    return found.where(LtiContext.course_id == course_id)


def read_status(site: Installation, staff: Staff) -> Status:
    course_id = staff.course.id
    state = case((_IS_HELD_UP, "retrying"), else_=LtiScore.state)
    reason = case((_IS_HELD_UP & (LtiScore.reason == ""), LtiOutlet.reason), else_=LtiScore.reason)
    scores = _scores(
        course_id, Seat.id, LtiLineItem.id, LtiScore.given, LtiScore.maximum, state, reason, LtiScore.stamp
    )
    launched = select(LtiMember.user_id).join(LtiContext)
    launched = launched.where(LtiContext.course_id == course_id, LtiMember.role == Role.STUDENT)
    seats = select(Seat.id, Seat.name, Seat.login, Seat.user_id.in_(launched)).filter_by(course_id=course_id)
    by_seat: dict[int, list[Cell]] = defaultdict(list)
    with site.database.read() as session:
        rows = session.execute(scores.order_by(LtiLineItem.id)).all()
        links = _links(site, session, staff)
        people = session.execute(seats.where(IS_STUDENT)).all()
    titles = {item_id: column.title for link in links for item_id, column in link.columns.items()}
    for seat_id, item_id, *details in rows:
        by_seat[seat_id].append(Cell(titles.get(item_id, ""), *details))
    students = []
    for seat_id, name, login, has_launched in people:
        idle: State = "ungraded" if has_launched else "unlaunched"
        worst = min((cell.state for cell in by_seat[seat_id]), key=_WORST_FIRST.index, default=idle)
        students.append(Student(seat_id, name or login or "", worst, by_seat[seat_id]))
    return Status(links, sorted(students, key=lambda each: (_WORST_FIRST.index(each.state), each.name.casefold())))


def _links(site: Installation, session: Session, staff: Staff) -> list[Link]:
    of_course = LtiContext.course_id == staff.course.id
    points = {column.rung.slug: column.points for column in columns_of(site, session, staff.course)}
    modules = {module.slug: module.title for module in site.curriculum.modules}
    columns: dict[int, dict[int, Column]] = defaultdict(dict)
    for item in session.scalars(select(LtiLineItem).join(LtiContext).where(of_course).order_by(LtiLineItem.id)):
        if slugs := rungs_of(site.curriculum, item):
            title = modules[item.module] if item.module else site.rung(slugs[0]).title
            columns[item.context_id][item.id] = Column(title, total_of([points.get(slug) for slug in slugs]))
        else:
            columns[item.context_id][item.id] = Column(item.rung or item.module or "", None)
    query = select(LtiContext, LtiPlatform.name, LtiOutlet.reason).join_from(LtiContext, LtiPlatform)
    found = session.execute(query.outerjoin(LtiOutlet).where(of_course).order_by(LtiContext.id))
    return [Link(each.id, name, each.title, each.may_score, trouble, columns[each.id]) for each, name, trouble in found]


def warning_for(site: Installation, staff: Staff) -> str | None:
    """For the gradebook, when the platform's does not match it."""
    if not staff.is_linked:
        return None
    barred = exists().where(LtiLineItem.context_id == LtiContext.id, ~LtiContext.may_score)
    with site.database.read() as session:
        if session.scalar(select(barred.where(LtiContext.course_id == staff.course.id))):
            return "The learning platform does not let Fairladder send grades."
        failing = session.scalar(_scores(staff.course.id, func.count()).where(_IS_FAILING))
    return (
        f"{failing:,} {'grade has' if failing == 1 else 'grades have'} not reached the learning platform."
        if failing
        else None
    )


def send_again(site: Installation, staff: Staff, seat_id: int | None = None, *, only_failed: bool = False) -> str:
    """A cell that was cleared is not cleared again, as someone may since have filled it by hand."""
    chosen = _scores(staff.course.id, LtiScore.line_item_id, LtiScore.user_id)
    chosen = chosen.where(_IS_FAILING if only_failed else or_(LtiScore.given.is_not(None), LtiScore.state != "sent"))
    with site.database.write() as session:
        seat = None if seat_id is None else staff.seat(session, seat_id)
        chosen = (chosen.where(Seat.id == seat.id) if seat else chosen).correlate(None)
        again = update(LtiScore).where(tuple_(LtiScore.line_item_id, LtiScore.user_id).in_(chosen))
        count = session.connection().execute(again.values(**QUEUED, revision=LtiScore.revision + 1)).rowcount
        if not count:
            raise ConflictError("There is no grade to send again.")
        staff.log(session, done := f"Queued {count:,} {'grade' if count == 1 else 'grades'} to be sent again.", seat)
    return done
