"""Enough of a course to call any route in `permissions.py`, as anyone."""

import re
import secrets
from functools import cached_property, partial
from typing import NamedTuple

from sqlalchemy import select

from fairladder.db.models import Attempt, CourseCohort, Extension, Override, Regrade, Seat, now
from fairladder.services.identity import find_viewer
from tests.answers import RUNG
from tests.web.permissions import ROUTES


class Rule(NamedTuple):
    route: str
    allowed: set
    options: dict = {}  # noqa: RUF012
    status: int | None = None


RULES = [Rule(*row) for row in ROUTES]


class World:
    """A course with one of everything, and the people around it."""

    def __init__(self, school, course=None):
        self.school, self.course = school, course or school.course()
        self.student = student = school.person(self.course)
        site, of_course = school.site, {"course_id": self.course.id, "rung": RUNG}
        self.course.set_term(attempt_limit=100)
        with site.database.read() as session:
            cohort_id = session.scalar(select(CourseCohort.id).filter_by(course_id=self.course.id))
        cohort_id = cohort_id or self.course.store_cohort(school)
        version = site.course_cohorts.version(site.rung(RUNG), self.course.id)
        rows = {
            "attempt_id": Attempt(**of_course, user_id=student.id, received_at=now(), code=""),
            "regrade_id": Regrade(**of_course, test_version=version, status="ready", everything=False, total=0),
            "empty_seat_id": Seat(course_id=self.course.id, login=f"listed{student.id}@example.edu"),
        }
        with site.database.write() as session:
            session.add_all(rows.values())
            session.add(Override(seat_id=student.seat_id, rung=RUNG, credit=1, reason="why"))
            session.add(Extension(seat_id=student.seat_id, rung=RUNG, extra_attempts=1))
        self.ids = {name: row.id for name, row in rows.items()} | {
            "course_id": self.course.id,
            "cohort_id": cohort_id,
            "seat_id": student.seat_id,
            "user_id": student.id,
            "token_id": find_viewer(site, student.token).token_id,
            "slug": RUNG,
            "module": site.rung(RUNG).module,
            "platform_id": 10**9,
            "context_id": 10**9,
            "key": "wrong",
            "name": "wrong",
        }

    @cached_property
    def other_course(self):
        other = self.school.course()
        other.set_term(attempt_limit=100)
        return other

    def client(self, who):
        school = self.school
        return {
            "stranger": school.server.client,
            "guest": school.server.guest,
            "loner": lambda: school.person().http,
            "student": lambda: self.student.http,
            "assistant": lambda: school.person(self.course, "assistant").http,
            "instructor": lambda: self.course.instructor.http,
            "rival": lambda: self.other_course.instructor.http,
            "rivals_assistant": lambda: school.person(self.other_course, "assistant").http,
            "admin": lambda: school.person(is_admin=True).http,
        }[who]()

    def call(self, who, rule, **ids):
        return self.prepare(who, rule, **ids)()

    def prepare(self, who, rule, **ids):
        ids = self.ids | ids | {"unique": secrets.token_hex(6)}
        options = dict(rule.options)
        if "json" in options:
            options["json"] = {
                name: ids[value[1:-1]] if isinstance(value, str) and re.fullmatch(r"\{\w+\}", value) else value
                for name, value in options["json"].items()
            }
        return partial(self.client(who).request, *rule.route.format(**ids).split(), **options)
