"""A worker: runs servers' jobs in its own sandbox. It opens no database, and is never sent an expected answer."""

import logging
import signal
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import closing, suppress
from typing import Any

from celery.signals import setup_logging, worker_shutting_down
from redis import RedisError

from fairladder.cluster.broker import (
    TASK,
    Broker,
    GoneError,
    Line,
    describe_stack,
    pack_outcome,
    stack_difference,
    unpack_stage,
)
from fairladder.logs import start_logging
from fairladder.services.errors import InvalidError
from fairladder.services.machine import limits_of, local_sandbox, new_scheduler
from fairladder.services.scheduler import Lane
from fairladder.services.stopping import exit_in_time
from fairladder.settings import Settings
from fairladder_grader.sandbox.jobs import Job, Outcome, Stage

log = logging.getLogger(__name__)

_ANSWER_SECONDS = 20
_BEAT_SECONDS = 5
_PRESENCE_SECONDS = 0.5


class Worker:
    def __init__(self, settings: Settings) -> None:
        if settings.broker_url is None:
            raise InvalidError("A worker needs FAIRLADDER_BROKER_URL.")
        self._broker = Broker(settings.broker_url.get_secret_value())
        self._stack = describe_stack(limits_of(settings))
        try:
            self._check_stack(self._broker.announced_stack() or self._stack)
        except RedisError as error:
            raise InvalidError(f"Cannot reach the broker: {error}") from error
        self._sandbox = local_sandbox(settings)
        if reason := self._sandbox.unconfined_reason:
            self._sandbox.close()
            raise InvalidError(f"A worker must confine code, and here it cannot, because {reason}.")
        self._scheduler = new_scheduler(settings, local=True)
        self._log_level = settings.log_level
        self._stopping = threading.Event()
        self._refusal: InvalidError | None = None

    def _check_stack(self, servers: Mapping[str, str]) -> None:
        if difference := stack_difference(self._stack, servers):
            raise InvalidError(f"This worker would not grade as the server does: {difference}.")

    def work(self, say: Callable[[str], None]) -> None:
        """Until a stop signal, after which it finishes the jobs that it holds."""
        start_logging(self._log_level)
        self._sandbox.warm()
        celery = self._broker.celery

        @celery.task(name=TASK, shared=False)
        def run(name: str, stack: Mapping[str, str]) -> None:
            self._take(name, stack)

        threading.Thread(target=self._be_present, name="presence", daemon=True).start()
        say(f"The worker is ready, for {self._scheduler.workers} jobs at a time.")
        setup_logging.connect(lambda **_: None, weak=False)  # Otherwise Celery sets up its own.
        worker_shutting_down.connect(lambda **_: exit_in_time(), weak=False)
        without: dict[str, Any] = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
        without["use_eventloop"] = False  # The plain loop starts afresh after any error of the broker's.
        try:
            celery.Worker(pool="solo", concurrency=1, quiet=True, loglevel=logging.WARNING, **without).start()
        finally:
            self._stopping.set()
            for part in (self._scheduler, self._sandbox):
                part.close()
        if self._refusal:
            raise self._refusal

    def _be_present(self) -> None:
        """Servers count the listeners on one channel to know whether there is a worker."""
        while not self._stopping.wait(0):
            with suppress(RedisError), closing(self._broker.redis.pubsub()) as presence:
                presence.subscribe(self._broker.name("workers"))
                while not self._stopping.is_set():
                    presence.get_message(timeout=_PRESENCE_SECONDS)
            self._stopping.wait(_PRESENCE_SECONDS)

    def _take(self, name: str, stack: Mapping[str, str]) -> None:
        """Returns once the job has started, so that a busy worker leaves the next one to others."""
        try:
            self._check_stack(stack)
        except InvalidError as refusal:
            self._refusal = refusal
            self._broker.celery.send_task(TASK, (name, stack))
            signal.raise_signal(signal.SIGTERM)
            return
        started = threading.Event()
        threading.Thread(target=self._serve, args=(name, started), name=f"job {name}").start()
        started.wait()

    def _serve(self, name: str, started: threading.Event) -> None:
        try:
            with (
                suppress(GoneError, RedisError, CancelledError),
                closing(Line(self._broker, f"{name}:worker", f"{name}:server")) as line,
            ):
                line.send({})
                running = self._start(name, line, started)
                while not wait([running], _BEAT_SECONDS).done:
                    line.send({})
                if not running.cancelled():
                    line.send({"outcome": pack_outcome(running.result())})
        finally:
            started.set()

    def _start(self, name: str, line: Line, started: threading.Event) -> Future[Outcome]:
        def follow(replies: Sequence[bytes]) -> Stage | None:
            line.send({"replies": replies})
            return unpack_stage(line.receive(_ANSWER_SECONDS)["stage"])

        sent = line.receive(_ANSWER_SECONDS)
        stages = [Stage(*stage) for stage in sent["stages"]]
        job = Job(sent["stack"], stages, sent["shown"], follow if sent["follows"] else None)

        def run() -> Outcome:
            started.set()
            return self._sandbox.run(job)

        self._scheduler.admit(name, force=True)
        return self._scheduler.start(name, Lane.SUBMIT, run)
