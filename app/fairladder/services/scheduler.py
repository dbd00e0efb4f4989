"""Decides whose job runs next.

Each owner has one job running at a time. A job that has run for a while stops counting as one of the workers,
and the sandbox lowers its priority, so endless loops do not hold up everyone else. Slow jobs have a share of the
places. When that is full, the next one to turn out slow is stopped, and starts again when its turn comes.
Where there are several servers, a job also waits for its owner's turn among them.
"""

import bisect
import itertools
import math
import os
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, MutableSequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from fairladder.services.errors import BusyError
from fairladder_grader.sandbox.jobs import Postponed, may_run_long
from fairladder_grader.sandbox.policy import SLOW_AFTER_SECONDS

if TYPE_CHECKING:
    from fairladder.cluster.turns import Turns

T = TypeVar("T")

_TICK_SECONDS = 0.05
_QUIET_SECONDS = 1


class Lane(Enum):
    """The value is a handicap in seconds: Submits go first, but nothing waits behind them for ever."""

    SUBMIT = 0
    RUN = 1
    CONSOLE = 3
    BACKGROUND = 20


@dataclass(order=True)
class _Job:
    due: float
    number: int
    owner: Hashable = field(compare=False)
    key: Hashable = field(compare=False)
    lane: Lane = field(compare=False)
    work: Callable[[], Any] = field(compare=False)
    future: Future[Any] = field(compare=False, default_factory=Future)


def _wake_without_preempting() -> None:
    """On a busy machine, a job's thread then reads a run of its child's replies, and does not stop it at each."""
    with suppress(AttributeError, OSError):  # Only Linux has it.
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


class Scheduler:
    def __init__(
        self, *, workers: int, max_running: int, queue_size: int, jobs_per_owner: int, turns: "Turns | None" = None
    ) -> None:
        self.workers, self._max_running = workers, max_running
        self._queue_size, self._jobs_per_owner = queue_size, jobs_per_owner
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._places: Counter[Hashable] = Counter()
        """Jobs admitted and not yet finished, by owner."""
        self._places_taken = 0
        self._ready: list[_Job] = []
        """The first job of each owner with none running, soonest due first."""
        self._behind: dict[Hashable, deque[_Job]] = {}
        """For each owner with a job ready or running, the jobs after it."""
        self._started: dict[int, float] = {}
        self._max_slow = max(max_running - 2 * workers, 1)
        self._slow: set[int] = set()
        self._postponed: deque[_Job] = deque()
        self._turns = turns
        self._out_of_turn: list[_Job] = []
        """Their owners have a job running on another server. They ask again at the next tick."""
        self._by_key: dict[Hashable, _Job] = {}
        self._threads = ThreadPoolExecutor(max_running, thread_name_prefix="job", initializer=_wake_without_preempting)
        self._last_served = -math.inf
        self._closed = threading.Event()
        threading.Thread(target=self._tick, name="scheduler", daemon=True).start()

    @property
    def is_serving_people(self) -> bool:
        return time.monotonic() - self._last_served < _QUIET_SECONDS

    @property
    def is_stopped(self) -> bool:
        return self._closed.is_set()

    def admit(self, owner: Hashable, *, force: bool = False) -> None:
        """Take a place in the queue, to be used by `start` or given back by `release`."""
        with self._lock:
            if not force:
                self.check_room(self._places_taken, self._places[owner])
            self._places[owner] += 1
            self._places_taken += 1

    def check_room(self, taken: int, by_owner: int) -> None:
        if by_owner >= self._jobs_per_owner:
            raise BusyError("Your earlier code is still running. Try again when it has finished.", 2)
        if taken >= self._queue_size or self._closed.is_set():
            raise BusyError("The grader is full right now. Your code is safe: try again in a moment.", 5)

    def release(self, owner: Hashable) -> None:
        with self._lock:
            self._release(owner)

    def start(self, owner: Hashable, lane: Lane, work: Callable[[], T], key: Hashable = None) -> Future[T]:
        """Queue an admitted job. A `key` lets `find` and `position` ask after it."""
        with self._lock:
            job = _Job(time.monotonic() + lane.value, next(self._numbers), owner, key, lane, work)
            if self._closed.is_set():
                self._drop(job)
                return job.future
            if lane is not Lane.BACKGROUND:
                self._last_served = time.monotonic()
            if key is not None:
                self._by_key[key] = job
            if owner in self._behind:
                self._behind[owner].append(job)
            else:
                self._behind[owner] = deque()
                bisect.insort(self._ready, job)
                self._dispatch()
        return job.future

    def submit(self, owner: Hashable, lane: Lane, work: Callable[[], T]) -> Future[T]:
        self.admit(owner)
        return self.start(owner, lane, work)

    def find(self, key: Hashable) -> Future[Any] | None:
        with self._lock:
            return job.future if (job := self._by_key.get(key)) else None

    def position(self, key: Hashable) -> int | None:
        """0 while the job runs, 1 when it is next, and None if it is not here."""
        with self._lock:
            if (job := self._by_key.get(key)) is None:
                return None
            if job.number in self._started:
                return 0
            if job in self._postponed:
                return self._postponed.index(job) + 1
            if job in (behind := self._behind[job.owner]):
                return len(self._ready) + behind.index(job) + 1
            return bisect.bisect_left(self._ready, job) + 1

    def stop(self) -> None:
        """Starts no more jobs. Attempts that wait are in the database."""
        with self._lock:
            self._closed.set()
            for waiting in (self._ready, self._out_of_turn, self._postponed, *self._behind.values()):
                while waiting:
                    self._drop(waiting.pop())

    def close(self) -> None:
        """Lets running jobs finish."""
        self.stop()
        self._threads.shutdown()
        if self._turns:
            self._turns.close()

    def _drop(self, job: _Job) -> None:
        self._by_key.pop(job.key, None)
        if job.lane in (Lane.RUN, Lane.CONSOLE):
            failure: BaseException = BusyError("The server is restarting. Your code is safe: try again shortly.", 5)
        else:
            failure = CancelledError()
            job.future.cancel()  # It has no effect on a job that was postponed.
        if job.future.running() or job.future.set_running_or_notify_cancel():
            job.future.set_exception(failure)

    def _tick(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            with self._lock:
                while self._out_of_turn:
                    self._to_the_back(self._out_of_turn.pop())
                self._dispatch()

    def _dispatch(self) -> None:
        now = time.monotonic()
        while self._postponed and len(self._slow) < self._max_slow and not self._closed.is_set():
            self._slow.add(self._postponed[0].number)
            self._launch(self._postponed.popleft(), now - SLOW_AFTER_SECONDS)
        free = self.workers - sum(now - started < SLOW_AFTER_SECONDS for started in self._started.values())
        while self._ready and free > 0 and len(self._started) < self._max_running and not self._closed.is_set():
            job = self._ready.pop(0)
            # Background work limits itself, and takes no worker from people.
            self._launch(job, now - SLOW_AFTER_SECONDS if job.lane is Lane.BACKGROUND else now)
            free -= 1

    def _launch(self, job: _Job, started: float) -> None:
        self._started[job.number] = started
        self._threads.submit(self._run, job)

    def _take_slow_place(self, job: _Job) -> bool:
        with self._lock:
            if len(self._slow) < self._max_slow:
                self._slow.add(job.number)
            return job.number in self._slow

    def _run(self, job: _Job) -> None:
        turns = None if job.lane is Lane.BACKGROUND else self._turns
        if turns and not turns.take(job.owner):
            self._put_off(job, self._out_of_turn)
            return
        wanted = job.future.running() or job.future.set_running_or_notify_cancel()
        result = failure = None
        may_run_long.set(lambda: self._take_slow_place(job))
        try:
            result = job.work() if wanted else None
        except Postponed:
            self._put_off(job, self._postponed)
            return
        except BaseException as error:
            failure = error
        if turns:
            turns.leave(job.owner)
        self._finish(job)  # First, so that whoever is waiting finds their place free.
        if failure:
            job.future.set_exception(failure)
        elif wanted:
            job.future.set_result(result)

    def _put_off(self, job: _Job, waiting: MutableSequence[_Job]) -> None:
        with self._lock:
            del self._started[job.number]
            self._slow.discard(job.number)
            if self._closed.is_set():
                self._drop(job)
            else:
                waiting.append(job)
                self._dispatch()

    def _finish(self, job: _Job) -> None:
        with self._lock:
            del self._started[job.number]
            self._slow.discard(job.number)
            if self._by_key.get(job.key) is job:
                del self._by_key[job.key]
            self._release(job.owner)
            if behind := self._behind[job.owner]:
                self._to_the_back(behind.popleft())  # Owners take turns.
            else:
                del self._behind[job.owner]
            self._dispatch()

    def _to_the_back(self, job: _Job) -> None:
        job.due = time.monotonic() + job.lane.value
        bisect.insort(self._ready, job)

    def _release(self, owner: Hashable) -> None:
        self._places_taken -= 1
        self._places[owner] -= 1
        if not self._places[owner]:
            del self._places[owner]
