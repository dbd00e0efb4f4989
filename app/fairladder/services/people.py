"""Who is in a course, and how others may join it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import starmap
from typing import Literal

from sqlalchemy import case, select
from sqlalchemy.orm import Session

from fairladder.db.models import OPEN_COURSE, Course, Role, Seat, User
from fairladder.services.access import Staff
from fairladder.services.enrolment import new_join_code
from fairladder.services.errors import ConflictError
from fairladder.services.installation import Installation
from fairladder.services.resets import end_resets_by


@dataclass
class Person:
    id: int
    """Their seat's."""
    role: Role
    status: Literal["joined", "waiting", "removed"]
    login: str | None
    account: str | None
    """The login that they sign in with. None while nobody has taken the seat."""
    name: str
    student_number: str
    lms_id: str
    section: str
    twin_id: int | None = None
    """Another seat that may be the same student's: it has their name, and only one of the two is taken."""


def require_seats(staff: Staff) -> None:
    if staff.course.id == OPEN_COURSE:
        raise ConflictError("The open course has no seats: it is for everyone who is in no other. Create a course.")


@contextmanager
def changing_people(site: Installation, staff: Staff) -> Iterator[Session]:
    require_seats(staff)
    with site.database.write() as session:
        staff.check_again(session)
        teaching = select(Seat.user_id).filter_by(course_id=staff.course.id, role=Role.INSTRUCTOR, active=True)
        before = set(session.scalars(teaching))
        yield session
        for user_id in filter(None, before - set(session.scalars(teaching))):
            end_resets_by(session, user_id, staff.course.id)


def people_in(session: Session, course_id: int) -> list[Person]:
    """By name."""
    status = case((~Seat.active, "removed"), (Seat.user_id.is_(None), "waiting"), else_="joined")
    query = select(Seat.id, Seat.role, status, Seat.login, User.login)
    query = query.add_columns(Seat.name, Seat.student_number, Seat.lms_id, Seat.section)
    query = query.outerjoin_from(Seat, User).where(Seat.course_id == course_id)
    people = starmap(Person, session.connection().execute(query))
    return sorted(people, key=lambda each: (each.name or each.login or "").casefold())


def list_people(site: Installation, staff: Staff) -> list[Person]:
    require_seats(staff)
    with site.database.read() as session:
        people = people_in(session, staff.course.id)
    namesakes = defaultdict(list)
    for person in people:
        if person.name and person.role is Role.STUDENT and person.status != "removed":
            namesakes[frozenset(person.name.casefold().replace(",", " ").split())].append(person)
    for one, other in (pair for pair in namesakes.values() if len(pair) == 2):
        # Two student numbers mean two students.
        if one.status != other.status and not (one.student_number and other.student_number):
            one.twin_id, other.twin_id = other.id, one.id
    return people


def set_join_code(site: Installation, staff: Staff, *, on: bool) -> None:
    """The old code stops working either way."""
    with changing_people(site, staff) as session:
        session.get_one(Course, staff.course.id).join_code = new_join_code() if on else None
        staff.log(session, "Made a new join code." if on else "Turned joining by code off.")


def set_roster_only(site: Installation, staff: Staff, *, roster_only: bool) -> str:
    admitted = "only logins on the roster" if roster_only else "any login"
    with changing_people(site, staff) as session:
        session.get_one(Course, staff.course.id).roster_only = roster_only
        staff.log(session, f"Let the join code admit {admitted}.")
    return f"The code now admits {admitted}."
