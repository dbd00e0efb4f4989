"""This machine's sandbox and scheduler, as the settings ask for them."""

import os

from fairladder import paths
from fairladder.services.scheduler import Scheduler
from fairladder.settings import ENV_FILE, Settings
from fairladder_grader.proof import open_sandbox
from fairladder_grader.sandbox.policy import MB, Limits
from fairladder_grader.sandbox.pool import Sandbox

JOBS_PER_LEARNER = 4
_REMOTE_JOBS = 16
_SLOW_JOBS_PER_WORKER = 12


def limits_of(settings: Settings) -> Limits:
    return Limits(seconds=settings.time_limit, memory_mb=settings.memory_limit_mb)


def local_sandbox(settings: Settings) -> Sandbox:
    data = [settings.data_dir, *settings.data_dir.glob("*")]
    return open_sandbox([paths.ROOT, paths.EXERCISES, ENV_FILE, *data, *settings.exercises], limits_of(settings))


def new_scheduler(settings: Settings, *, local: bool) -> Scheduler:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # More than the cores, because a job also waits: for its fork, the interpreter and the disk.
    workers = settings.workers or (2 * cores + 1 if local else _REMOTE_JOBS)
    most = _SLOW_JOBS_PER_WORKER * workers
    if local:
        most = min(most, os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // (settings.memory_limit_mb * MB))
    turns = None
    if not local and settings.broker_url and settings.database_url:  # Other servers may have the same learners.
        from fairladder.cluster.turns import Turns

        turns = Turns(settings.broker_url.get_secret_value())
    return Scheduler(
        workers=workers,
        max_running=max(workers, most),
        queue_size=settings.queue_size,
        jobs_per_owner=JOBS_PER_LEARNER if settings.rate_limits else settings.queue_size,
        turns=turns,
    )
