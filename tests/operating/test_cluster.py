"""Several servers on PostgreSQL, with a broker and a worker."""

import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import pytest

from fairladder.cluster.broker import TASK, Broker, Line, describe_stack
from fairladder.db.models import OPEN_COURSE, Attempt, now
from fairladder_grader.sandbox.policy import Limits
from tests.answers import ENDLESS, RIGHT, RUNG
from tests.classroom import School
from tests.clusters import Cluster, Redis, Worker
from tests.endurance import kills
from tests.entering import sign_in
from tests.servers import COMMAND, WITHOUT_LANDLOCK, clean_environment, wait_for

SUBMIT, LATER = f"/api/rungs/{RUNG}/submit", {"Prefer": "respond-async"}
RUN_COMMAND = "from fairladder.cli import app; app()"
SLOW = {"code": RIGHT + "\nimport time; time.sleep(0.7)"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres):
    settings = {"FAIRLADDER_RATE_LIMITS": "on", "FAIRLADDER_TIME_LIMIT": "2"}
    with Cluster(tmp_path_factory.mktemp("two"), postgres, servers=2, env=settings, durable_broker=True) as running:
        yield running


def on_both(cluster, client):
    return [server.client(headers={"Authorization": client.headers["authorization"]}) for server in cluster.servers]


def verdict(client, attempt):
    return wait_for(lambda: client.get(f"/api/attempts/{attempt.json()['id']}").json()["verdict"])


def test_limits_cooldowns_and_throttles_hold_across_servers(cluster):
    with closing(School(cluster.servers[0])) as school:
        limited, cooled = school.course(), school.course()
        limited.set_term(attempt_limit=2)
        cooled.set_term(cooldown_seconds=600)
        people = [school.person(limited), school.person(cooled), school.person()]
    for person, accepted in zip(people, (2, 1, 4), strict=True):
        with ThreadPoolExecutor(8) as threads:
            clients = on_both(cluster, person.http) * 4
            replies = list(threads.map(lambda client: client.post(SUBMIT, json=SLOW, headers=LATER), clients))
        assert sum(reply.is_success for reply in replies) == accepted
    first, second = (server.client() for server in cluster.servers)
    wait_for(lambda: sign_in(first, "nobody").status_code == 429)
    assert sign_in(second, "nobody").status_code == 429


def test_wrong_passwords_sent_at_once_do_not_slip_past_the_limit(cluster):
    clients = [server.client() for server in cluster.servers] * 15
    with ThreadPoolExecutor(len(clients)) as threads:
        statuses = Counter(threads.map(lambda client: sign_in(client, "at-once").status_code, clients))
    assert set(statuses) == {401, 429}
    assert statuses[401] in (10, 11)  # Each server may be checking one as the limit is reached.


def test_a_learner_has_one_job_running_whichever_servers_they_ask(cluster):
    timed = {"code": "import time\nstart = time.time()\ntime.sleep(0.4)\nprint(start, time.time())"}
    with ThreadPoolExecutor(4) as threads:
        clients = on_both(cluster, cluster.servers[0].guest()) * 2
        replies = list(threads.map(lambda client: client.post("/api/console", json=timed).json(), clients))
    spans = sorted([float(moment) for moment in reply["stdout"].split()] for reply in replies)
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(spans))


def test_nothing_that_is_run_reaches_the_brokers_disk_or_any_log(cluster):
    guest = cluster.servers[0].guest()
    assert guest.post("/api/console", json={"code": "print('marker-of-code')"}).json()["stdout"] == "marker-of-code\n"
    assert verdict(guest, guest.post(SUBMIT, json={"code": f"{ENDLESS}  # marker-of-code"})) == "time_limit"
    files = [*filter(lambda path: path.is_file(), cluster.broker.folder.parent.rglob("*"))]
    stored = b"".join(file.read_bytes() for file in files)
    assert b"fairladder.run" in stored
    assert b"marker-of-code" not in stored


@pytest.mark.parametrize("lost", ["worker", "broker", "server"])
def test_an_attempt_outlives_whatever_was_grading_it(cluster, lost):
    first, second = on_both(cluster, cluster.servers[0].guest())
    victim = {"worker": cluster.workers[0], "broker": cluster.broker, "server": cluster.servers[0]}[lost]
    running = first.post(SUBMIT, json=SLOW, headers=LATER)
    victim.stop(signal.SIGKILL)
    meanwhile = second.post(SUBMIT, json={"code": RIGHT}, headers=LATER)
    assert meanwhile.is_success
    if lost == "server":
        assert verdict(second, running) == "passed"
    else:
        assert second.post("/api/console", json={"code": "1"}).json()["verdict"] == "grader_fault"
    victim.start()
    assert [verdict(second, running), verdict(second, meanwhile)] == ["passed"] * 2


def test_a_worker_goes_on_when_the_broker_dies_before_a_job_is_acknowledged(cluster):
    with closing(Broker(cluster.broker.url)) as broker, closing(Line(broker, "held:server", "held:worker")) as line:
        stack = wait_for(broker.announced_stack)
        broker.celery.send_task(TASK, ("held", stack))
        line.receive(60)  # The worker has taken the name, and waits for a job that never comes.
        cluster.broker.stop(signal.SIGKILL)
    cluster.broker.start()
    guest = cluster.servers[0].guest()
    assert verdict(guest, guest.post(SUBMIT, json={"code": RIGHT}, headers=LATER)) == "passed"


def test_hung_workers_cost_no_submit_and_do_not_hold_up_a_stop(cluster):
    server, worker = cluster.servers[0], cluster.workers[0].process
    first, second = on_both(cluster, server.guest())
    other = server.guest()
    with ThreadPoolExecutor(1) as thread:
        worker.send_signal(signal.SIGSTOP)
        try:
            attempt = first.post(SUBMIT, json={"code": RIGHT}, headers=LATER)
            behind = thread.submit(first.post, "/api/console", json={"code": "1"})
            running = other.post(SUBMIT, json={"code": RIGHT}, headers=LATER)
            time.sleep(0.5)  # For the console request to arrive.
            server.stop()
        finally:
            worker.send_signal(signal.SIGCONT)
    assert (server.process.returncode, "restarting" in behind.result().json()["detail"]) == (0, True)
    assert verdict(second, attempt) == "passed"
    server.start()
    assert verdict(other, running) == "passed"


def test_attempts_that_wait_by_our_fault_do_not_keep_a_learner_from_other_rungs(cluster):
    with closing(School(cluster.servers[0])) as school:
        learner = school.person()
        row = {"course_id": OPEN_COURSE, "user_id": learner.id, "rung": RUNG, "code": RIGHT, "received_at": now()}
        with school.site.database.write() as session:  # As the sweeper leaves those that fail again and again.
            session.add_all(Attempt(**row, held_until=now() + timedelta(minutes=15)) for _ in range(4))
        another = next(slug for slug in school.site.curriculum.code_rungs if slug != RUNG)
    assert learner.submit(RIGHT).status_code == 429
    assert learner.submit("pass", another).is_success


@pytest.mark.parametrize(
    ("change", "launcher", "cause"),
    [
        ({"FAIRLADDER_TIME_LIMIT": "3"}, (), "the limit seconds is 3 here and 2 on the server"),
        ({}, (sys.executable, "-c", WITHOUT_LANDLOCK), "must confine code"),
    ],
)
def test_a_worker_that_would_differ_or_cannot_confine_does_not_start(cluster, tmp_path, change, launcher, cause):
    with pytest.raises(AssertionError, match=cause):
        Worker(tmp_path / "log", cluster.environment | change, launcher).start()


def test_a_worker_with_another_library_does_not_start(cluster, tmp_path):
    (record := tmp_path / "pandas-0.1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: pandas\nVersion: 0.1\n")
    launcher = [sys.executable, "-c", f"import sys; sys.path[:0] = [{str(tmp_path)!r}]; del sys.argv[0]; {RUN_COMMAND}"]
    with pytest.raises(AssertionError, match=r"pandas is 0\.1 here"):
        Worker(tmp_path / "log", cluster.environment, launcher).start()


def test_a_worker_that_started_first_stops_at_a_job_for_another_stack_and_hands_it_back(tmp_path):
    with (
        Redis(tmp_path) as redis,
        Worker(tmp_path / "log", {"FAIRLADDER_BROKER_URL": redis.url}) as worker,
        closing(Broker(redis.url)) as broker,
    ):
        broker.celery.send_task(TASK, ("job", describe_stack(Limits(seconds=3))))
        assert worker.process.wait(60) != 0
        assert broker.redis.llen("fairladder") == 1
    assert "the limit seconds is 5 here and 3 on the server" in worker.log.read_text()


def test_the_doctor_tries_every_part(cluster):
    report = subprocess.run([COMMAND, "doctor"], env=clean_environment(**cluster.environment), capture_output=True)
    assert report.returncode == 0, report.stdout
    assert [b"Workers listening: 1" in report.stdout, report.stdout.count(b"gave the right result")] == [True, 2]


def test_kills_at_random_moments_lose_double_and_misgrade_nothing(tmp_path):
    submits, killed, found = kills.one_machine(tmp_path, submits=120, kills=2)
    assert (submits, killed.total(), set(found.values())) == (120, 2, {0})
