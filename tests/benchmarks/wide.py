"""Every page, call and command, on both databases, for a usual class and for one ten times its size. Worst first."""

import os
import subprocess
import tempfile
from collections import defaultdict
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

from fairladder.db.models import Course
from tests.answers import RUNG, SOLUTIONS
from tests.benchmarks.files import OPTIONS, write_people
from tests.benchmarks.large_class import seed
from tests.benchmarks.timing import took_ms
from tests.classroom import Class, School
from tests.clusters import Postgres
from tests.servers import COMMAND, Server, clean_environment
from tests.web.world import RULES, World

USUAL, LARGE = 300, 3000
ROWS = int(os.environ.get("WIDE_ROWS", "15"))
_LAST = "POST /api/courses/{course_id}/regrades"
"""It leaves work running in the background."""


def routes(school, course):
    shared = World(school, course)
    for rule in sorted(RULES, key=lambda rule: (not rule.route.startswith("GET"), rule.route == _LAST)):
        who = next(each for each in ("student", "instructor", "admin") if each in rule.allowed)
        world = shared if rule.route.startswith("GET") else World(school, course)
        yield rule.route, min(took_ms(world.prepare(who, rule)) for _ in range(2 if world is shared else 1))


def commands(server, course, students, folder):
    write_people(people := folder / "people.csv", 10 * students)
    data, of_course = ["--data-dir", server.data_dir], ["--course", course.name]
    environment = clean_environment(**server.environment)
    for name, args, variables in [
        ("grade", [RUNG, SOLUTIONS / "plain.py", *data], environment),
        ("audit", [people, *OPTIONS], environment),
        ("cohort add", [RUNG, people, *OPTIONS, "--dry-run", *data, *of_course], environment),
        ("cohort list", [*data, *of_course], environment),
        ("regrade", [RUNG, "--yes", *data], environment),
        ("reset-password", ["instructor", *data], environment),
        ("doctor", data, environment),
        ("backup", [folder / "backup", *data], environment),
        ("restore", [folder / "backup", "--data-dir", folder / "restored"], clean_environment()),
        ("new", [folder / "module" / "rung"], environment),
        ("check", [folder / "module"], environment),
    ]:
        line = [COMMAND, *name.split(), *args]
        yield (
            f"fairladder {name}",
            took_ms(partial(subprocess.run, line, env=variables, check=True, capture_output=True)),
        )


def timings(students, postgres):
    environment = {"FAIRLADDER_DATABASE_URL": postgres.new_database()} if postgres else {}
    with tempfile.TemporaryDirectory() as name:
        server = Server(Path(name, "data"), env=environment)
        with closing(School(server)) as school:
            course_id, _, _ = seed(school.site, students)
            with school.site.database.write() as session:
                course = Class(course_id, session.get_one(Course, course_id).name, None, None)
                if postgres:
                    session.connection().exec_driver_sql("ANALYZE")  # As it would have by itself, over a term.
            course.instructor = school.person(course, "instructor", can_teach=True)
            with server:
                school.person().http.post("/api/console", json={"code": "import sklearn"})
                school.person().submit((SOLUTIONS / "plain.py").read_text())
                yield from commands(server, course, students, Path(name))
                yield from routes(school, course)


def measure(_):
    for database, running in (("SQLite", nullcontext), ("PostgreSQL", Postgres)):
        times = defaultdict(dict)
        with running() as postgres:
            for students in (USUAL, LARGE):
                for name, milliseconds in timings(students, postgres):
                    times[name][students] = milliseconds
        worst = sorted(times.items(), key=lambda item: -item[1][LARGE])
        for is_command in (False, True):
            for name, ms in [item for item in worst if item[0].startswith("fairladder") == is_command][:ROWS]:
                work = f"{database}: {name.replace('/courses/{course_id}', '/…')}"
                usual = f"{USUAL} students, not {LARGE:,}"
                yield (
                    work,
                    f"{ms[LARGE]:,.0f} ms",
                    usual,
                    f"{ms[USUAL]:,.0f} ms",
                    f"{ms[LARGE] / ms[USUAL]:.1f}x as long",
                )
