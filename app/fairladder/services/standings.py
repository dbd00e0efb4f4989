"""Where each person stands on each rung. This is the one place where attempts become a grade."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, compress, starmap
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    Subquery,
    and_,
    case,
    exists,
    false,
    func,
    literal,
    null,
    or_,
    select,
    type_coerce,
)
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.orm import Session

from fairladder.db.models import OPEN_COURSE, Assignment, Attempt, Course, Extension, Override, Seat, User
from fairladder.db.models.base import MICROSECOND, Instant
from fairladder.services.tallies import IS_STUDENT, RECEIVED, attempts_of, attempts_to_pass, one_of, tally
from fairladder.services.unmarked import with_unmarked, worth_marking

_DAY = timedelta(days=1) // MICROSECOND
_NEVER = 2**62
_ROWS_AT_ONCE = 200
_moment = partial(Instant().process_result_value, dialect=DefaultDialect())


class Standing(NamedTuple):
    seat_id: int | None
    user_id: int | None
    """None for a seat that nobody has taken."""
    rung: str
    points: float
    extra_attempts: int
    override: float | None
    attempts: int
    graded: int
    best_score: float | None
    attempts_to_pass: int | None
    on_time_credit: float | None
    late_credit: float | None
    """After the penalty."""
    # Times stay as stored until they are asked for: a gradebook has tens of thousands, and shows none.
    opens_micros: int | None
    due_micros: int | None
    extension_micros: int | None
    """Only while it is later than the course's due date."""
    last_micros: int | None
    passed_micros: int | None
    to_mark: tuple[int, ...] = ()
    """The written attempts that can count and await marking."""

    @property
    def opens_at(self) -> datetime | None:
        return _moment(self.opens_micros)

    @property
    def due_at(self) -> datetime | None:
        """This person's own, after any extension."""
        return _moment(self.due_micros)

    @property
    def last_at(self) -> datetime | None:
        return _moment(self.last_micros)

    @property
    def passed_at(self) -> datetime | None:
        return _moment(self.passed_micros)

    @property
    def earned(self) -> float | None:
        """The share of the points that attempts have earned. A late attempt never lowers an on-time grade."""
        return self.on_time_credit if self.late_credit is None else max(self.on_time_credit or 0, self.late_credit)

    @property
    def credit(self) -> float | None:
        """The share that counts. None when there is no grade yet."""
        return self.earned if self.override is None else self.override

    @property
    def awarded(self) -> float | None:
        return None if (credit := self.credit) is None else round(credit * self.points, 2)

    @property
    def is_late(self) -> bool:
        """Whether the grade comes from a late attempt."""
        return self.override is None and (self.late_credit is not None and self.earned != self.on_time_credit)

    @property
    def passed(self) -> bool:
        return self.passed_micros is not None

    @property
    def is_waiting(self) -> bool:
        """Whether an attempt has yet to be graded."""
        return self.graded < self.attempts

    def is_missing(self, at: datetime) -> bool:
        """Whether a rung that counts has come due with nothing handed in."""
        if self.attempts or self.override is not None or not self.points:
            return False
        return (due_at := self.due_at) is not None and due_at < at

    def marks(self, at: datetime) -> list[str]:
        """What a gradebook notes beside the points."""
        found = {
            "late": self.is_late,
            "missing": self.is_missing(at),
            "overridden": self.override is not None,
            "extended": self.extension_micros is not None or self.extra_attempts > 0,
            "waiting": self.is_waiting,
            "unmarked": bool(self.to_mark),
        }
        return [*compress(found, found.values())]

    def reported(self, at: datetime) -> float | None:
        """The points in a gradebook. Missing work is 0, as other gradebooks would leave a blank out of the total."""
        awarded = self.awarded
        return 0.0 if awarded is None and self.is_missing(at) else awarded


def standings(
    session: Session,
    course: Course,
    *,
    user_id: int | None = None,
    seat_id: int | None = None,
    rung: str | None = None,
    since: datetime | None = None,
    score: ColumnElement[Any] | None = None,
    only: Mapping[str, Collection[int]] | None = None,
) -> list[Standing]:
    """Two queries, for the whole class or one person, in no order. It includes rungs that are no longer installed.

    `since` leaves out earlier attempts. `score` stands in for an attempt's score, to ask "what if?".
    `only` names the users who are wanted on each rung.
    """
    score = Attempt.score.expression if score is None else score

    def of_cell(user: ColumnElement[Any], slug: ColumnElement[Any]) -> ColumnElement[bool]:
        found = attempts_of(course.id, user, slug)
        return found if since is None else found & (Attempt.received_at >= since)

    people = people_of(course, user_id, seat_id)
    tallies = (
        select(people.c.seat_id, people.c.user_id, Assignment.rung, *tally(score), func.max(score).label("best"))
        .join_from(people, Assignment, Assignment.course_id == course.id)
        .outerjoin(Attempt, of_cell(people.c.user_id, Assignment.rung.expression))
        .group_by(*people.c, Assignment.rung)
    )
    if only is not None:
        wanted = ((Assignment.rung == slug) & one_of(people.c.user_id, ids) for slug, ids in only.items())
        tallies = tallies.where(or_(false(), *wanted))
    cells = (tallies if rung is None else tallies.where(Assignment.rung == rung)).subquery()
    cell = cells.c

    theirs = of_cell(cell.user_id, cell.rung)
    extension = type_coerce(case((Extension.due_at > Assignment.due_at, Extension.due_at)), BigInteger)
    due = func.coalesce(extension, Assignment.due_at, type_=BigInteger)
    percent_kept = 100 - course.late_percent * ((RECEIVED - due + (_DAY - 1)) // _DAY)
    penalised = score * case((percent_kept > 0, percent_kept), else_=0) / 100.0

    def among(value: ColumnElement[Any], *when: ColumnElement[bool]) -> Select[Any]:
        return select(value).select_from(Attempt).where(theirs, *when).correlate_except(Attempt)

    def counted(credit: ColumnElement[Any], when: ColumnElement[bool]) -> ColumnElement[Any]:
        if course.counted == "best":
            return among(func.max(credit), when).scalar_subquery()
        newest_first = among(credit, when, Attempt.score.is_not(None)).order_by(Attempt.received_at.desc())
        return newest_first.limit(1).scalar_subquery()

    # Most cells have nothing late and nothing after the pass. Their tallies say it all, with no second look.
    any_late, ends_on_pass = cell.last > due, cell.last == cell.passed
    on_time = counted(score, func.coalesce(due, _NEVER) >= RECEIVED)
    best_counts = literal(course.counted == "best") | ends_on_pass | (cell.attempts == 0)
    query = (
        select(
            cell.seat_id,
            cell.user_id,
            cell.rung,
            Assignment.points,
            func.coalesce(Extension.extra_attempts, 0),
            Override.credit,
            cell.attempts,
            cell.graded,
            cell.best,
            attempts_to_pass(cells, theirs),
            case((any_late, on_time), (best_counts, cell.best), else_=on_time),
            case((any_late, counted(penalised, due < RECEIVED))),
            type_coerce(Assignment.opens_at, BigInteger),
            due,
            extension,
            cell.last,
            cell.passed,
        )
        .join_from(cells, Assignment, and_(Assignment.course_id == course.id, Assignment.rung == cell.rung))
        .outerjoin(Extension, and_(Extension.seat_id == cell.seat_id, Extension.rung == cell.rung))
        .outerjoin(Override, and_(Override.seat_id == cell.seat_id, Override.rung == cell.rung))
    )
    # In batches, so that rows are freed young and the garbage collector need not go over them.
    batches = session.connection().execute(query).partitions(_ROWS_AT_ONCE)
    found = list(starmap(Standing, chain.from_iterable(batches)))
    if handed := with_unmarked(session, course, user_id, rung, since):
        for place, each in enumerate(found):
            if each.override is None and (attempts := handed.get((each.user_id, each.rung))):
                ids = worth_marking(course, attempts, each.due_at, each.on_time_credit or 0, each.earned or 0)
                found[place] = each._replace(to_mark=tuple(ids))
    return found


def people_of(course: Course, user_id: int | None = None, seat_id: int | None = None) -> Subquery:
    """Their columns are in the order of the index that finds them, so that grouping by them needs no sort."""
    if course.id == OPEN_COURSE:
        has_tried = exists().where(Attempt.course_id == OPEN_COURSE, Attempt.user_id == User.id)
        users = select(User.id.label("user_id"), null().cast(BigInteger).label("seat_id"))
        return users.where(has_tried if user_id is None else User.id == user_id, literal(seat_id is None)).subquery()
    seats = select(Seat.login, Seat.id.label("seat_id"), Seat.user_id).where(Seat.course_id == course.id)
    if user_id is not None:
        return seats.where(Seat.user_id == user_id).subquery()
    return seats.where(IS_STUDENT if seat_id is None else Seat.id == seat_id).subquery()
