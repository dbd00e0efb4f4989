"""Submit on every rung, with the model answer that is slowest there, beside the same calls with no sandbox."""

import tempfile
import warnings
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.benchmarks.submit import bare, submit
from tests.benchmarks.timing import Client, median_ms, side_by_side, took_ms
from tests.classroom import School
from tests.servers import Server


def measure(seconds):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        closing(School(server)) as school,
        warnings.catch_warnings(action="ignore"),
    ):
        student = school.person()
        client = Client(server.port, student.token)
        client.post("/api/console", {"code": "import sklearn"})
        for slug, rung in school.site.curriculum.code_rungs.items():
            submit(client, rung.solutions["plain"], slug)
            name = max(rung.solutions, key=lambda name: took_ms(partial(submit, client, rung.solutions[name], slug)))
            code, cases = rung.solutions[name], school.site.generated.cases_for(rung, student.id)
            jobs = (partial(submit, client, code, slug), partial(bare, code, cases))
            ours, least = side_by_side(*(partial(median_ms, job, seconds / 10) for job in jobs))
            yield (
                f"{slug}, {name}",
                f"{ours:.0f} ms",
                "the bare calls",
                f"{least:.0f} ms",
                f"{ours / least:.1f}x as long",
            )
