import threading
from contextlib import closing

import pytest

from fairladder.services.errors import BusyError
from fairladder.services.scheduler import Lane, Scheduler
from fairladder_grader.console import run_console


@pytest.fixture
def gate():
    return threading.Event()


@pytest.fixture
def make(gate):
    made = []

    def make(max_running=1, queue_size=10):
        made.append(Scheduler(workers=1, max_running=max_running, queue_size=queue_size, jobs_per_owner=3))
        return made[-1]

    yield make
    gate.set()
    for scheduler in made:
        scheduler.close()


def test_owners_take_turns_and_submits_go_first(make, gate):
    scheduler, order = make(), []
    scheduler.submit("blocker", Lane.SUBMIT, gate.wait)
    jobs = [("regrade", Lane.BACKGROUND), ("c", Lane.CONSOLE), *[("a", Lane.SUBMIT)] * 3, ("b", Lane.SUBMIT)]
    futures = [scheduler.submit(owner, lane, lambda owner=owner: order.append(owner)) for owner, lane in jobs]
    gate.set()
    for future in futures:
        future.result(30)
    assert order == ["a", "b", "a", "a", "c", "regrade"]


def test_a_slow_job_lets_others_past_but_not_its_own_owner(make, gate):
    scheduler = make(max_running=4)
    scheduler.submit("a", Lane.SUBMIT, gate.wait)
    second = scheduler.submit("a", Lane.SUBMIT, lambda: "second")
    assert scheduler.submit("b", Lane.SUBMIT, lambda: "other").result(30) == "other"
    assert not second.done()
    gate.set()
    assert second.result(30) == "second"


def test_a_full_queue_and_a_greedy_owner_are_refused_until_there_is_room(make, gate):
    scheduler = make(queue_size=4)
    futures = [scheduler.submit("a", Lane.RUN, gate.wait) for _ in range(3)]
    with pytest.raises(BusyError, match="still running"):
        scheduler.admit("a")
    futures.append(scheduler.submit("b", Lane.RUN, gate.wait))
    with pytest.raises(BusyError, match="full"):
        scheduler.admit("c")
    gate.set()
    assert all(future.result(30) for future in futures)
    assert scheduler.submit("a", Lane.RUN, lambda: 1).result(30) == 1


def test_a_waiting_job_knows_its_place(make, gate):
    scheduler = make()
    for key, owner in enumerate("abca"):
        scheduler.admit(owner)
        scheduler.start(owner, Lane.SUBMIT, gate.wait, key=key)
    assert [scheduler.position(key) for key in range(5)] == [0, 1, 2, 3, None]


def test_a_failing_job_frees_its_place():
    with closing(Scheduler(workers=1, max_running=1, queue_size=1, jobs_per_owner=1)) as scheduler:
        with pytest.raises(ZeroDivisionError):
            scheduler.submit("a", Lane.RUN, lambda: 1 / 0).result(30)
        assert scheduler.submit("a", Lane.RUN, lambda: 1).result(30) == 1


def test_endless_loops_beyond_the_slow_places_leave_room_for_a_quick_job(make, sandbox):
    scheduler, ended = make(max_running=3), []

    def job(code):
        ended.append(run_console(sandbox, code, {}).verdict)

    slow = [scheduler.submit(owner, Lane.RUN, lambda: job("import time; time.sleep(2.5)")) for owner in range(4)]
    scheduler.submit("quick", Lane.RUN, lambda: job("1 / 0"))
    for future in slow:
        future.result(60)
    assert ended == ["error", "ok", "ok", "ok", "ok"]
