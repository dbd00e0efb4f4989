"""How a class is getting on, taken as a whole."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import column, exists, func, select, values
from sqlalchemy.orm import Session

from fairladder.curriculum import AnyRung
from fairladder.db.models import OPEN_COURSE, Attempt, Course, CourseCohort, Seat, now
from fairladder.db.models.base import Instant
from fairladder.services.access import Staff, role_in
from fairladder.services.gradebook import columns_of, is_stuck
from fairladder.services.installation import Installation
from fairladder.services.standings import Standing, people_of, standings
from fairladder.services.tallies import IS_STUDENT, Effort, class_efforts

STUCK_SHOWN = 10
_FEWEST_DAYS, _MOST_DAYS = 14, 112
_EFFORT_BANDS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6–9": 9, "10–19": 19, "20+": float("inf")}


class Progress(NamedTuple):
    rung: AnyRung
    passed: int
    trying: int
    not_started: int
    median_attempts: int | None
    """Up to the first pass, among those who passed."""


class Stuck(NamedTuple):
    name: str
    rung: AnyRung
    standing: Standing


@dataclass(frozen=True)
class Overview:
    students: int
    joined: int
    started: int
    attempts: int
    waiting: int
    progress: list[Progress]
    days: list[tuple[date, int]]
    effort: list[tuple[str, int]]
    """How many first passes took this many attempts."""
    stuck_students: int
    stuck: list[Stuck]
    """Those who tried most recently, each on the rung that they tried last."""
    has_dates: bool
    has_cohorts: bool
    can_preview: bool


def class_overview(site: Installation, staff: Staff) -> Overview:
    course = staff.course
    with site.database.read() as session:
        columns = columns_of(site, session, course)
        tried = [each for each in class_efforts(session, course.id) if each.rung in site.curriculum.rungs]
        students, joined, started = _head_counts(site, session, course)
        stuck = [] if course.id == OPEN_COURSE else _stuck(session, course, tried)
        return Overview(
            students=students,
            joined=joined,
            started=started,
            attempts=sum(each.attempts for each in tried),
            waiting=sum(each.attempts - each.graded for each in tried),
            progress=[_progress(each.rung, tried, students) for each in columns],
            days=_attempts_per_day(session, course),
            effort=_effort(tried),
            stuck_students=len({cell.seat_id for cell in stuck}),
            stuck=_latest(site, session, stuck),
            has_dates=any(each.due_at for each in columns),
            has_cohorts=bool(session.scalar(select(exists().where(CourseCohort.course_id == course.id)))),
            can_preview=staff.user_id is not None and role_in(session, staff.user_id, course.id) is not None,
        )


def _head_counts(site: Installation, session: Session, course: Course) -> tuple[int, int, int]:
    """Students, those who have joined, and those who have started."""
    user_id = people_of(course).c.user_id
    has_started = exists().where(
        Attempt.course_id == course.id, Attempt.user_id == user_id, Attempt.rung.in_(site.curriculum.rungs)
    )
    students, joined, started = session.execute(
        select(func.count(), func.count(user_id), func.count().filter(has_started))
    ).one()
    return students, joined, started


def _progress(rung: AnyRung, tried: list[Effort], students: int) -> Progress:
    needed = [each.attempts_to_pass for each in tried if each.rung == rung.slug for _ in range(each.students)]
    started, passes = len(needed), [*filter(None, needed)]
    median = median_low(passes) if passes else None
    return Progress(rung, len(passes), started - len(passes), students - started, median)


def _effort(tried: list[Effort]) -> list[tuple[str, int]]:
    bands = dict.fromkeys(_EFFORT_BANDS, 0)
    for each in tried:
        if needed := each.attempts_to_pass:
            bands[next(band for band, most in _EFFORT_BANDS.items() if needed <= most)] += each.students
    return list(bands.items())


def _stuck(session: Session, course: Course, tried: list[Effort]) -> list[Standing]:
    trying = defaultdict(list)
    for each in tried:
        if each.user_id is not None:
            trying[each.rung].append(each.user_id)
    return [cell for cell in standings(session, course, only=trying) if is_stuck(course, cell)]


def _latest(site: Installation, session: Session, stuck: list[Standing]) -> list[Stuck]:
    latest: dict[int | None, Standing] = {}
    for cell in sorted(stuck, key=lambda cell: cell.last_micros or 0, reverse=True):
        latest.setdefault(cell.seat_id, cell)
    shown = list(latest)[:STUCK_SHOWN]
    seats = session.scalars(select(Seat).where(Seat.id.in_(shown)))
    found = {
        seat.id: Stuck(seat.name or seat.login or "", site.rung(latest[seat.id].rung), latest[seat.id])
        for seat in seats
    }
    return [found[seat_id] for seat_id in shown if seat_id in found]


def _attempts_per_day(session: Session, course: Course) -> list[tuple[date, int]]:
    """Up to today, or to the last attempt once the course has gone quiet."""
    others = select(Seat.user_id).where(Seat.course_id == course.id, ~IS_STUDENT, Seat.user_id.is_not(None))
    by_students = (Attempt.course_id == course.id) & Attempt.user_id.not_in(others)
    earliest = session.scalar(select(func.min(Attempt.received_at)).where(by_students))
    latest = session.scalar(select(func.max(Attempt.received_at)).where(by_students))
    if earliest is None or latest is None:
        return []
    zone = ZoneInfo(course.time_zone)
    first, last, today = (moment.astimezone(zone).date() for moment in (earliest, latest, now()))
    if 0 < (today - last).days < _FEWEST_DAYS:
        last = today
    length = min(max((last - first).days + 1, _FEWEST_DAYS), _MOST_DAYS)
    days = [last + timedelta(days=offset) for offset in range(1 - length, 2)]
    # Midnights are worked out here, as no SQL for time zones is common to databases.
    midnights = [datetime.combine(day, time(), zone) for day in days]
    spans = values(column("since", Instant), column("until", Instant)).data(list(pairwise(midnights))).cte("days")
    within = (Attempt.received_at >= spans.c.since) & (Attempt.received_at < spans.c.until)
    counts = select(select(func.count()).select_from(Attempt).where(by_students, within).scalar_subquery())
    return list(zip(days[:-1], session.scalars(counts.select_from(spans).order_by(spans.c.since)), strict=True))
