"""Sees that every stored attempt is graded: after a restart, a fault of ours, or the death of another server.

A server holds its queued attempts for a few seconds at a time. Any server takes those that nobody holds. If two
grade one attempt after all, only the first grading is stored.
"""

from collections import Counter
from datetime import timedelta

from sqlalchemy import select, update

from fairladder.db.models import Attempt, now
from fairladder.services.attempts import HOLD, start_grading
from fairladder.services.backlog import is_queued
from fairladder.services.installation import Installation

SWEEP_SECONDS = 1
_LONGEST_HOLD = timedelta(minutes=15)
_MOST_AT_ONCE = 1000


class Sweeper:
    def __init__(self, site: Installation) -> None:
        self._site = site
        self._takes: Counter[int] = Counter()

    def sweep(self, *, alone: bool = False) -> None:
        """A server that has just started `alone` need not wait for anyone's holds to end."""
        site, moment = self._site, now()
        if site.scheduler.is_stopped:
            return
        queued = select(Attempt.id, Attempt.held_until).where(is_queued(site.curriculum.rungs)).order_by(Attempt.id)
        with site.database.read() as session:
            holds = dict(session.execute(queued).all())
        self._takes = Counter({at: count for at, count in self._takes.items() if at in holds})
        ours = {at for at in holds if site.scheduler.find(at)}
        if ending := [at for at in ours if holds[at] < moment + HOLD / 2]:
            with site.database.write() as session:
                session.connection().execute(
                    update(Attempt).where(Attempt.id.in_(ending)), {"held_until": now() + HOLD}
                )
        loose = [at for at in holds if at not in ours and (alone or holds[at] < moment)]
        ready = site.sandbox.warm()
        site.has_been_ready |= ready
        if ready and loose:
            self._take(loose[:_MOST_AT_ONCE], alone)

    def _take(self, ids: list[int], alone: bool) -> None:
        still_loose = select(Attempt).where(Attempt.id.in_(ids), Attempt.verdict.is_(None)).order_by(Attempt.id)
        with self._site.database.write() as session:
            attempts = session.scalars(still_loose if alone else still_loose.where(Attempt.held_until < now())).all()
            for attempt in attempts:
                # One that keeps coming back waits longer each time.
                attempt.held_until = now() + min(HOLD * 2 ** min(self._takes[attempt.id], 10), _LONGEST_HOLD)
                self._takes[attempt.id] += 1
        for attempt in attempts:
            self._site.scheduler.admit(attempt.user_id, force=True)
            start_grading(self._site, attempt)
