"""Tries the sandbox, the database and the broker, and says what it finds. It changes nothing."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from fairladder import paths
from fairladder.curriculum import Curriculum, CurriculumError
from fairladder.db.database import FILE_NAME
from fairladder.db.migrate import known_formats, stored_format
from fairladder.services.backlog import read_backlog
from fairladder.services.machine import limits_of, local_sandbox
from fairladder.services.storage import open_database
from fairladder.settings import Settings
from fairladder_grader.console import run_console
from fairladder_grader.sandbox.jobs import Runner
from fairladder_grader.sandbox.policy import MB

_LONG_WAIT = timedelta(minutes=5)
_LEAST_FREE_BYTES = 200 * MB
_TRIAL = "import pandas, sklearn.linear_model as m\nint(m.LinearRegression().fit([[0], [1]], [0, 2]).coef_[0] + 0.5)"


class Finding(NamedTuple):
    part: Literal["sandbox", "database", "broker"]
    state: Literal["ok", "note", "fault"]
    text: str


def examine(settings: Settings) -> Iterator[Finding]:
    yield from _sandbox(settings)
    try:
        yield from _database(settings)
    except (OSError, DBAPIError) as error:
        yield Finding("database", "fault", str(error.orig if isinstance(error, DBAPIError) else error).strip())
    yield from _broker(settings)


def _sandbox(settings: Settings) -> Iterator[Finding]:
    with closing(local_sandbox(settings)) as sandbox:
        if reason := sandbox.unconfined_reason:
            state: Literal["note", "fault"] = "note" if settings.broker_url else "fault"
            yield Finding("sandbox", state, f"Code cannot be confined on this machine, because {reason}.")
        else:
            yield Finding("sandbox", "ok", "A child could not read private files, write, connect, fork or signal.")
            yield _trial("sandbox", sandbox)


def _trial(part: Literal["sandbox", "broker"], runner: Runner) -> Finding:
    result = run_console(runner, _TRIAL, {})
    if result.value == "2":
        return Finding(part, "ok", "A job that uses pandas and scikit-learn gave the right result.")
    return Finding(
        part, "fault", f"A trial job ended with {result.verdict}. {result.error.message if result.error else ''}"
    )


def _database(settings: Settings) -> Iterator[Finding]:
    if not (settings.database_url or (settings.data_dir / FILE_NAME).exists()):
        yield Finding("database", "note", f"There is none in {settings.data_dir} yet. The first start makes it.")
        return
    with closing(open_database(settings)) as database, database.engine.connect() as connection:
        stored, known = stored_format(connection), known_formats()
        if stored == known[-1]:
            yield Finding("database", "ok", f"{database} is in the present format, {stored}.")
            yield from _queue(connection, settings)
        elif stored is None or stored in known:
            yield Finding("database", "note", f"The next start migrates {database} to format {known[-1]}.")
        else:
            yield Finding("database", "fault", f"{database} was written by a newer Fairladder.")
        if database.path:
            check, free = connection.scalar(text("PRAGMA quick_check")), shutil.disk_usage(database.path).free
            yield Finding("database", "ok" if check == "ok" else "fault", f"SQLite's own check says: {check}.")
            roomy = free > _LEAST_FREE_BYTES + 2 * database.path.stat().st_size
            yield Finding("database", "ok" if roomy else "fault", f"Its disk has {free // MB:,} MB free.")


def _queue(connection: Connection, settings: Settings) -> Iterator[Finding]:
    try:
        rungs = Curriculum.load([paths.EXERCISES, *settings.exercises]).rungs
    except CurriculumError as error:
        yield Finding("database", "fault", f"No attempt can be graded, because the exercises do not load: {error}")
        return
    queued, wait, kept_aside = read_backlog(connection, rungs)
    if wait > _LONG_WAIT:
        minutes = wait // timedelta(minutes=1)
        yield Finding("database", "fault", f"Attempts in the queue: {queued:,}. One has waited {minutes:,} minutes.")
    else:
        yield Finding("database", "ok", f"Attempts in the queue: {queued:,}.")
    for rung, count in kept_aside.items():
        yield Finding("database", "note", f"Attempts kept until the rung {rung} is back in the exercises: {count:,}.")


def _broker(settings: Settings) -> Iterator[Finding]:
    if settings.broker_url is None:
        yield Finding("broker", "ok", "None is set, so jobs run on this machine.")
        return
    from redis import RedisError

    from fairladder.cluster.broker import describe_stack, stack_difference
    from fairladder.cluster.remote import RemoteSandbox

    with closing(RemoteSandbox(settings.broker_url.get_secret_value(), limits_of(settings))) as remote:
        try:
            announced, ours = remote.broker.announced_stack(), describe_stack(remote.limits)
        except RedisError as error:
            yield Finding("broker", "fault", str(error))
            return
        workers = remote.workers()
        yield Finding("broker", "ok" if workers else "fault", f"It answers. Workers listening: {workers}.")
        if announced is None:
            yield Finding("broker", "note", "No server is running.")
        elif difference := stack_difference(ours, announced):
            yield Finding("broker", "fault", f"This machine differs: {difference}.")
        elif workers:  # Only now, since a worker stops when it is sent a job for another stack.
            yield _trial("broker", remote)
