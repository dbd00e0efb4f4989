"""Counts the time that a job is charged for, and what it has used."""

import os
import random
import re
import time
from contextlib import suppress

from fairladder_grader.sandbox import policy
from fairladder_grader.sandbox.jobs import Postponed, may_run_long

_TICK_SECONDS = 0.05
_PAUSE_SECONDS = 0.002

_STATE, _USER_TICKS, _SYSTEM_TICKS, _THREADS = 0, 11, 12, 17
"""Fields of /proc/PID/stat, counted from after the command's name."""
_PROCESS_CLOCK = 2


class Meter:
    """Charges for running and for sleeping, but not for waiting for a processor.

    That way a busy machine cannot turn a right answer into a time limit. Sleep is found by sampling, at moments
    that a child can neither foresee nor cause.
    """

    def __init__(self, pid: int, cpu_seconds: float) -> None:
        self.started = self._sampled = time.monotonic()
        self._due = self.started + _TICK_SECONDS
        self.charged = 0.0
        self.threads = 1
        self._pid = pid
        self._cpu_seconds = cpu_seconds
        self._demoted = False

    def seconds_to_sample(self) -> float:
        return max(self._due - time.monotonic(), 0)

    def used(self) -> tuple[float, float] | None:
        """Processor seconds and peak megabytes since the fork. None if the child has ended, or there is no /proc."""
        with suppress(OSError):
            if peak := re.search(rb"^VmHWM:\s*(\d+)", self._read("status"), re.MULTILINE):
                # The clock that clock_getcpuclockid(3) names. /proc counts only hundredths of a second.
                return time.clock_gettime(~self._pid << 3 | _PROCESS_CLOCK), int(peak[1]) / policy.KB
        return None

    def _read(self, name: str) -> bytes:
        # pathlib would intern each process id, and the churn doubles Python's table of interned strings.
        with open(f"/proc/{self._pid}/{name}", "rb", buffering=0) as entry:  # noqa: PTH123
            return entry.read()

    def sample(self) -> None:
        if self._sampled - self.started > policy.SLOW_AFTER_SECONDS:
            # A child that has just woken us is still awake. This also makes a drip of output cheap to read.
            time.sleep(_PAUSE_SECONDS)
        now = time.monotonic()
        if now < self._due:
            return
        elapsed = now - self._sampled
        self._sampled, self._due = now, now + _TICK_SECONDS * random.uniform(0.5, 1.5)
        try:
            fields = self._read("stat").rpartition(b")")[2].split()
        except OSError:
            self.charged += elapsed  # Without /proc there is only the clock.
        else:
            cpu_seconds = (int(fields[_USER_TICKS]) + int(fields[_SYSTEM_TICKS])) / os.sysconf("SC_CLK_TCK")
            # After a long gap it was the parent that stalled, and the child may have been waiting for it.
            asleep = 0 if fields[_STATE] in (b"R", b"D") else min(elapsed, 2 * _TICK_SECONDS)
            self.charged += max(cpu_seconds - self._cpu_seconds, asleep)
            self._cpu_seconds, self.threads = cpu_seconds, int(fields[_THREADS])
        if self.charged > policy.SLOW_AFTER_SECONDS and not self._demoted:
            if not may_run_long.get()():
                raise Postponed
            self._demoted = True
            with suppress(OSError):
                os.setpriority(os.PRIO_PGRP, self._pid, os.nice(0) + policy.SLOW_NICENESS)
