"""One server's counts and timings, for Prometheus."""

import logging
from collections.abc import Collection

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, generate_latest

from fairladder.db.database import Database
from fairladder.db.models import Attempt, now
from fairladder.services.backlog import read_backlog

log = logging.getLogger(__name__)

_SECONDS = (0.01, 0.03, 0.1, 0.25, 1, 3, 12, 60)


class Metrics:
    def __init__(self, database: Database, rungs: Collection[str]) -> None:
        self._database, self._rungs, self._registry = database, rungs, CollectorRegistry()
        registry = self._registry
        ProcessCollector(registry=registry)
        self._requests = Histogram(
            "fairladder_request_seconds", "Time to reply", ["route", "status"], buckets=_SECONDS, registry=registry
        )
        self._gradings = Histogram(
            "fairladder_grading_seconds", "From receipt to verdict", ["verdict"], buckets=_SECONDS, registry=registry
        )
        self._queued = Gauge("fairladder_queued_attempts", "On all servers", registry=registry)
        self._oldest = Gauge("fairladder_oldest_queued_seconds", "How long it has waited", registry=registry)
        self._kept_aside = Gauge("fairladder_attempts_without_rung", "Kept until it returns", registry=registry)
        self._can_grade = Gauge("fairladder_can_grade", "0 while there is no worker", registry=registry)

    def replied(self, route: str, status: int, seconds: float) -> None:
        """`route` is a pattern, never a path, which can hold a link's secret."""
        self._requests.labels(route, status).observe(seconds)
        log.debug("Replied", extra={"fields": {"route": route, "status": status, "ms": round(seconds * 1000, 1)}})

    def graded(self, attempt: Attempt, verdict: str) -> None:
        seconds = (now() - attempt.received_at).total_seconds()
        self._gradings.labels(verdict).observe(seconds)
        fields = {"attempt": attempt.id, "rung": attempt.rung, "verdict": verdict, "ms": round(seconds * 1000, 1)}
        log.info("Graded", extra={"fields": fields})

    def report(self, *, can_grade: bool) -> bytes:
        with self._database.engine.connect() as connection:
            backlog = read_backlog(connection, self._rungs)
        self._queued.set(backlog.queued)
        self._oldest.set(backlog.longest_wait.total_seconds())
        self._kept_aside.set(sum(backlog.kept_aside.values()))
        self._can_grade.set(can_grade)
        return generate_latest(self._registry)
