"""Attempts that cannot be graded just now."""

import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import pytest

from fairladder import paths
from fairladder.db.models import OPEN_COURSE, Attempt, now
from fairladder.services import stopping
from tests.answers import RIGHT, RUNG, SOLUTIONS
from tests.classroom import School
from tests.processes import descendants, is_running
from tests.servers import CHECKOUT, COMMAND, Server, wait_for

SUBMIT, LATER = f"/api/rungs/{RUNG}/submit", {"Prefer": "respond-async"}


def stopping_with(**seconds):
    """A launcher for a server that is less patient."""
    patch = f"from fairladder.services import stopping; vars(stopping).update({seconds})"
    return sys.executable, "-c", f"import sys; del sys.argv[0]; {patch}; from fairladder.cli import app; app()"


def test_attempts_on_a_removed_rung_block_nothing_and_are_graded_when_it_returns(tmp_path, postgres):
    settings = {"DATABASE_URL": postgres.new_database(), "RATE_LIMITS": "on", "QUEUE_SIZE": "4"}
    environment = {f"FAIRLADDER_{name}": value for name, value in settings.items()}
    with Server(tmp_path / "data", env=environment) as server, closing(School(server)) as school:
        learner, admin = school.person(), school.person(is_admin=True)
        row = {"course_id": OPEN_COURSE, "user_id": learner.id, "rung": "gone", "code": RIGHT}
        with school.site.database.write() as session:
            session.add_all(kept := [Attempt(**row, received_at=now() - timedelta(days=1)) for _ in range(4)])
        assert learner.submit(RIGHT).is_success
        wait_for(lambda: learner.http.get("/api/attempts").json()["attempts"][0]["verdict"])
        shown = learner.http.get(f"/api/attempts/{kept[0].id}").json()
        assert (shown["status"], shown["queue_position"], "removed" in shown["message"]) == ("queued", None, True)
        gauges = dict(re.findall(r"^fairladder_(\w+) (.+)$", admin.http.get("/metrics").text, re.MULTILINE))
        names = ("queued_attempts", "oldest_queued_seconds", "attempts_without_rung")
        assert [float(gauges[name]) for name in names] == [0, 0, 4]
        doctor = subprocess.run([COMMAND, "doctor", "--json"], env=server.environment, capture_output=True)
        notes = [found["text"] for found in json.loads(doctor.stdout) if found["state"] != "ok"]
        assert notes == ["Attempts kept until the rung gone is back in the exercises: 4."]

        shutil.copytree(SOLUTIONS.parent, tmp_path / "module" / "gone")
        manifest = (paths.EXERCISES / "fairness-metrics" / "module.toml").read_text()
        (tmp_path / "module" / "module.toml").write_text(re.sub(r"(?ms)^rungs = \[.*?\]", 'rungs = ["gone"]', manifest))
        server.environment["FAIRLADDER_EXERCISES"] = str(tmp_path / "module")
        server.restart()
        for attempt in kept:
            path = f"/api/attempts/{attempt.id}"
            assert wait_for(lambda path=path: learner.http.get(path).json()["verdict"]) == "passed"


@pytest.mark.parametrize(("impatient", "status"), [({"JOB_SECONDS": 0.5}, 0), ({"EXIT_SECONDS": 0.5}, 1)])
def test_a_stop_does_not_wait_out_a_long_job_or_fail_it(tmp_path, impatient, status):
    server = Server(tmp_path / "data", env={"FAIRLADDER_TIME_LIMIT": "600"}, launcher=stopping_with(**impatient))
    with server, closing(School(server)) as school:
        guest, sleeper = server.guest(), {"code": "import time; time.sleep(500)"}
        replies = [guest.post(SUBMIT, json=sleeper, headers=LATER).json() for _ in range(3)]
        assert [reply["queue_position"] for reply in replies] == [0, 1, 2]
        children = descendants(server.process.pid)
        server.stop(signal.SIGTERM)
        assert server.process.returncode == status
        wait_for(lambda: not any(map(is_running, children)))
        with school.site.database.read() as session:
            assert [attempt.verdict for attempt in session.query(Attempt)] == [None] * 3


@pytest.mark.parametrize(
    ("file", "setting"), [("fairladder.service", "TimeoutStopSec="), ("compose.yaml", "stop_grace_period: ")]
)
def test_deployments_give_a_stop_its_time(file, setting):
    assert int(re.search(rf"{setting}(\d+)", (CHECKOUT / "deploy" / file).read_text())[1]) > stopping.EXIT_SECONDS
