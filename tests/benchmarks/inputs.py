"""Each call that takes a file or code, on a usual input and on one ten times its size. Worst first."""

import json
import tempfile
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.answers import HALF_RIGHT, RIGHT, RUNG
from tests.benchmarks.files import write_people
from tests.benchmarks.submit import distinct
from tests.benchmarks.timing import took_ms
from tests.classroom import School
from tests.servers import Server

AUDITED, COHORT, ROSTER, CODE_KB = 10_000, 1000, 300, 6
COLUMNS = {"groups": ["group"], "label": "label", "score": "score", "threshold": 0.5}
TWO_GROUPS = {"columns": COLUMNS | {"keep": ["North", "South"]}, "bins": 20}
PADDING = "def helper_{}(values):\n    return [value + 1 for value in values if value is not None]\n\n\n"


def call(http, method, path, **body):
    reply = http.request(method, path, **body)
    assert reply.is_success, (path, reply.text)


def with_files(course, folder, scale):
    def upload(path, content, **options):
        files, data = {"file": ("people.csv", content)}, {"options": json.dumps(options)}
        return partial(call, course.instructor.http, "POST", path, files=files, data=data)

    def people(rows):
        write_people(folder / "people.csv", rows * scale)
        return (folder / "people.csv").read_bytes()

    audited, cohort, cohorts = people(AUDITED), people(COHORT), f"{course.api}/cohorts"
    yield "Audit, preview", f"{AUDITED:,} rows", upload("/api/audit/preview", audited)
    for name, path in (("report", "/api/audit"), ("figures", "/api/audit/figures")):
        yield f"Audit, {name}", f"{AUDITED:,} rows", upload(path, audited, columns=COLUMNS)
    for rung, recipe in ((RUNG, {"columns": COLUMNS}), ("impossible-threshold", TWO_GROUPS)):
        for name, step in (("review", "/review"), ("mistakes", "/mistakes"), ("add", "")):
            yield f"Cohort for {rung}, {name}", f"{COHORT:,} rows", upload(cohorts + step, cohort, rung=rung, **recipe)
    listed = "Name,Email\n" + "".join(f"Student {n},s{scale}.{n}@example.edu\n" for n in range(ROSTER * scale))
    for name, step in (("preview", "/preview"), ("apply", "")):
        yield f"Roster, {name}", f"{ROSTER} people", upload(f"{course.api}/roster{step}", listed.encode())
    invite = partial(call, course.instructor.http, "POST", f"{course.api}/invitations")
    yield "Roster, invite everyone", f"{ROSTER} people", invite


def with_code(student, scale):
    padding = "".join(map(PADDING.format, range(CODE_KB * scale * 1000 // len(PADDING))))
    rung = f"/api/rungs/{RUNG}"
    for name, path, code in [
        ("Run", f"{rung}/run", RIGHT),
        ("Run, a syntax error", f"{rung}/run", "def parity_gap(rates)\n    return (1"),
        ("Submit, with that cohort", f"{rung}/submit", RIGHT),
        ("Submit, with that cohort, failing", f"{rung}/submit", HALF_RIGHT),
        ("Console", "/api/console", "helper_0([1])"),
    ]:
        send = partial(call, student.http, "POST", path)
        send(json={"code": code})
        yield name, f"{CODE_KB} KB of code", partial(send, json={"code": distinct(padding + code)})


def measure(_):
    times = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        closing(School(server)) as school,
    ):
        school.person().http.post("/api/console", json={"code": "import sklearn"})
        for scale in (1, 1, 10):  # The first round pays for whatever is loaded on first use.
            course = school.course()
            for calls in (with_files(course, Path(folder), scale), with_code(school.person(course), scale)):
                for name, size, job in calls:
                    times[name, size].append(took_ms(job))
    for (name, size), (_, usual, large) in sorted(times.items(), key=lambda item: -item[1][-1]):
        yield f"{name}, 10x the input", f"{large:,.0f} ms", size, f"{usual:,.0f} ms", f"{large / usual:.1f}x as long"
