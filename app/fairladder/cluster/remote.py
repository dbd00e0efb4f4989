"""A server's side: the sandbox's `run`, done by some worker."""

import logging
import secrets
import threading
from contextlib import closing

from kombu.exceptions import KombuError
from redis import RedisError

from fairladder.cluster.broker import TASK, Broker, GoneError, Line, describe_stack, pack_stage, unpack_outcome
from fairladder_grader.sandbox.jobs import Ending, Job, Outcome
from fairladder_grader.sandbox.policy import Limits

log = logging.getLogger(__name__)

_TRIES = 3
_TAKE_SECONDS = 30
_SILENT_SECONDS = 20
"""A worker that holds a job speaks more often than this."""


class RemoteSandbox:
    unconfined_reason = None
    """A worker that cannot confine does not start."""

    def __init__(self, url: str, limits: Limits) -> None:
        self.limits = limits
        self.broker = Broker(url)
        self._stack = describe_stack(limits)
        self._running, self._ended = 0, threading.Condition()

    def workers(self) -> int:
        """How many are listening. None are while the broker is down."""
        try:
            return self.broker.listeners(self.broker.name("workers"))
        except RedisError:
            return 0

    def warm(self) -> bool:
        """Tells workers what they must match, again each time, since the broker may have lost it."""
        try:
            self.broker.announce_stack(self._stack)
        except RedisError:
            return False
        return self.workers() > 0

    def run(self, job: Job) -> Outcome:
        with self._ended:
            self._running += 1
        try:
            return self._run(job)
        finally:
            with self._ended:
                self._running -= 1
                self._ended.notify_all()

    def _run(self, job: Job) -> Outcome:
        fault = "no worker is running"
        for _ in range(_TRIES):
            if self.broker.closed.is_set() or not self.workers():
                break
            try:
                return self._run_once(job)
            except (GoneError, KombuError, RedisError) as error:
                log.warning("A worker or the broker was lost: %s", fault := str(error))
        return Outcome(Ending.FAULT, fault=fault)

    def _run_once(self, job: Job) -> Outcome:
        name = secrets.token_hex(12)
        with closing(Line(self.broker, f"{name}:server", f"{name}:worker")) as line:
            self.broker.celery.send_task(TASK, (name, self._stack), ignore_result=True)
            line.receive(_TAKE_SECONDS, watching=self.broker.name("workers"))
            stages = [pack_stage(stage) for stage in job.stages]
            line.send({"stack": job.stack, "stages": stages, "shown": job.shown, "follows": job.follow is not None})
            while "outcome" not in (message := line.receive(_SILENT_SECONDS)):
                if job.follow and "replies" in message:
                    stage = job.follow(message["replies"])
                    job.stages.extend(filter(None, [stage]))
                    line.send({"stage": pack_stage(stage)})
            return unpack_outcome(message["outcome"])

    def close(self) -> None:
        """Jobs that are still out end as faults, before their connections are closed under them."""
        self.broker.closed.set()
        with self._ended:
            self._ended.wait_for(lambda: not self._running)
        self.broker.close()
