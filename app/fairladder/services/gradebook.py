"""The grid of students by rungs."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from fairladder.curriculum import AnyRung
from fairladder.db.models import OPEN_COURSE, Assignment, Course, Seat, now
from fairladder.services.access import Staff
from fairladder.services.errors import NotFoundError
from fairladder.services.installation import Installation
from fairladder.services.standings import Standing, standings
from fairladder.services.tallies import IS_STUDENT
from fairladder.services.term import attempts_left

STUCK_AFTER = 5

Only = Literal["", "stuck", "missing", "late", "overridden", "extended", "unmarked"]


class Column(NamedTuple):
    rung: AnyRung
    points: float
    due_at: datetime | None


class Line(NamedTuple):
    seat_id: int
    name: str
    login: str | None
    student_number: str
    lms_id: str
    section: str
    cells: list[Standing]
    points: list[float | None]
    """With `cells`, one for each column."""
    total: float


@dataclass(frozen=True)
class Gradebook:
    course: Course
    at: datetime
    columns: list[Column]
    lines: list[Line]
    """By name."""

    @property
    def possible(self) -> float:
        return round(sum(column.points for column in self.columns), 2)

    @property
    def unmarked(self) -> int:
        return sum(len(cell.to_mark) for line in self.lines for cell in line.cells)

    @property
    def sections(self) -> list[str]:
        return sorted({line.section for line in self.lines} - {""}, key=_folded)


def columns_of(site: Installation, session: Session, course: Course) -> list[Column]:
    """The installed rungs, in ladder order."""
    terms = {each.rung: each for each in session.scalars(select(Assignment).filter_by(course_id=course.id))}
    rungs = site.curriculum.rungs.items()
    return [Column(rung, terms[slug].points, terms[slug].due_at) for slug, rung in rungs if slug in terms]


def total_of(points: list[float | None]) -> float:
    return round(sum(filter(None, points)), 2)


def is_stuck(course: Course, standing: Standing) -> bool:
    if not standing.attempts or standing.passed or standing.override is not None or standing.to_mark:
        return False
    return standing.graded >= STUCK_AFTER or (attempts_left(course, standing) == 0 and not standing.is_waiting)


def read_gradebook(site: Installation, staff: Staff) -> Gradebook:
    course, at = staff.course, now()
    if course.id == OPEN_COURSE:
        raise NotFoundError("The open course has no gradebook.")
    seats = select(Seat.id, Seat.name, Seat.login, Seat.student_number, Seat.lms_id, Seat.section)
    by_seat: dict[int | None, dict[str, Standing]] = defaultdict(dict)
    with site.database.read() as session:
        columns = columns_of(site, session, course)
        students = session.execute(seats.where(Seat.course_id == course.id, IS_STUDENT)).all()
        for standing in standings(session, course):
            by_seat[standing.seat_id][standing.rung] = standing
    slugs = [column.rung.slug for column in columns]
    lines = []
    for seat_id, name, login, number, lms_id, section in students:
        if theirs := by_seat.get(seat_id):  # Not if they were removed between the two queries.
            cells = [theirs[slug] for slug in slugs]
            points = [cell.reported(at) for cell in cells]
            lines.append(
                Line(seat_id, name or login or "", login, number, lms_id, section, cells, points, total_of(points))
            )
    return Gradebook(course, at, columns, sorted(lines, key=lambda line: (_folded(line.name), line.seat_id)))


def chosen_lines(book: Gradebook, search: str, section: str, only: Only) -> list[Line]:
    lines = [line for line in book.lines if section in ("", line.section)]
    if words := set(_folded(search).split()):
        texts = (_folded(f"{line.name} {line.login} {line.student_number}") for line in lines)
        lines = [line for line, text in zip(lines, texts, strict=True) if all(word in text for word in words)]
    if only == "stuck":
        return [line for line in lines if any(is_stuck(book.course, cell) for cell in line.cells)]
    return [line for line in lines if not only or any(only in cell.marks(book.at) for cell in line.cells)]


def sorted_lines(book: Gradebook, lines: list[Line], by: str, descending: bool) -> list[Line]:
    """`by` is "_total", a rung's slug, or anything else for names. No grade sorts below 0."""
    slugs = [column.rung.slug for column in book.columns]
    if by == "_total":
        return sorted(lines, key=lambda line: line.total, reverse=descending)
    if by not in slugs:
        return lines[::-1] if descending else lines
    place = slugs.index(by)

    def grade(line: Line) -> tuple[bool, float]:
        return line.points[place] is not None, line.cells[place].credit or 0

    return sorted(lines, key=grade, reverse=descending)


def mean_points(lines: list[Line]) -> list[float | None]:
    """For each column, among those who have a grade in it."""
    columns = zip(*(line.points for line in lines), strict=True)
    graded = ([points for points in column if points is not None] for column in columns)
    return [sum(points) / len(points) if points else None for points in graded]


def _folded(text: str) -> str:
    """Without letter case or accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
