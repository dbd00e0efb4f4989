"""The attempts that have no verdict yet. One whose rung has left the exercises is kept aside until it returns."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from fairladder.db.models import Attempt, now


class Backlog(NamedTuple):
    queued: int
    longest_wait: timedelta
    kept_aside: dict[str, int]
    """By missing rung. They are no part of the two above."""


def is_queued(rungs: Collection[str]) -> ColumnElement[bool]:
    return Attempt.verdict.is_(None) & Attempt.rung.in_(list(rungs))


def read_backlog(connection: Connection, rungs: Collection[str]) -> Backlog:
    query = select(Attempt.rung, func.count(), func.min(Attempt.received_at)).where(Attempt.verdict.is_(None))
    rows, moment = connection.execute(query.group_by(Attempt.rung).order_by(Attempt.rung)).all(), now()
    return Backlog(
        queued=sum(count for rung, count, _ in rows if rung in rungs),
        longest_wait=max((moment - oldest for rung, _, oldest in rows if rung in rungs), default=timedelta(0)),
        kept_aside={rung: count for rung, count, _ in rows if rung not in rungs},
    )
