"""The sandbox as its users see it: hand it a job from any thread, and get the outcome."""

import json
import logging
import os
import socket
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import platformdirs

import fairladder_grader
from fairladder_grader.sandbox import landlock, policy, readable, seccomp
from fairladder_grader.sandbox.jobs import Ending, Job, Outcome
from fairladder_grader.sandbox.stacks import STACKS
from fairladder_grader.sandbox.supervise import Child, supervise

log = logging.getLogger(__name__)

_SPARES = 2
_TRIES = 3

# Without `site`, nothing but what is named here can be imported.
_BOOT = """
import json, sys
config = json.loads(sys.argv[1])
config["path"] = sys.path + config["packages"]
sys.path = [*config["path"], config["grader"]]
from fairladder_grader.sandbox.forkserver import main
main(config)
"""


class CannotConfineError(Exception):
    """This system cannot confine a child. The message says why."""


@dataclass(frozen=True)
class Rules:
    """The Landlock rule set and the seccomp program that every child applies to itself."""

    ruleset: int
    seccomp_filter: bytes
    own_view: bool = True
    """Whether fork servers ask for a mount namespace. Tests also go without, as some systems must."""

    @classmethod
    def build(cls, hidden: Iterable[Path], max_landlock_abi: int | None = None, *, own_view: bool = True) -> Self:
        if sys.platform != "linux":
            raise CannotConfineError("the sandbox needs Linux")
        try:
            seccomp_filter = seccomp.compile_filter()
        except (OSError, RuntimeError) as error:
            raise CannotConfineError(f"libseccomp is not usable ({error}); install libseccomp2") from error
        try:
            paths = readable.readable_paths(hidden)
            ruleset = landlock.create_ruleset(paths, policy.WRITABLE_PATHS, max_landlock_abi)
        except OSError as error:
            raise CannotConfineError(
                f"Landlock is not available ({error.strerror}); it needs Linux 5.13 or newer, with Landlock enabled"
            ) from error
        return cls(ruleset, seccomp_filter, own_view)


class Sandbox:
    def __init__(self, rules: Rules | None, limits: policy.Limits, unconfined_reason: str | None = None) -> None:
        """Use `proof.open_sandbox`, which shows that the rules hold. Without rules only the limits apply."""
        self.limits = limits
        self.unconfined_reason = unconfined_reason
        self._rules = rules
        self._running: set[int] = set()
        self._servers = [_ForkServer(level, rules, limits) for level in range(len(STACKS))]

    def warm(self) -> bool:
        """Starts any fork server that is not running, in the background. Otherwise each starts with its first job."""
        for server in self._servers:
            server.warm()
        return True

    def run(self, job: Job) -> Outcome:
        level, faults = job.stack, 0
        while True:
            outcome = self._run_once(job, self._servers[level])
            if outcome.ending is Ending.NEEDS_LIBRARY and level + 1 < len(self._servers):
                level += 1
            elif outcome.ending is Ending.FAULT and (faults := faults + 1) < _TRIES:
                log.warning("Trying a job again: %s", outcome.fault)
            else:
                return outcome

    def _run_once(self, job: Job, server: "_ForkServer") -> Outcome:
        self._running.add(id(job))
        try:
            with closing(server.take_child(at_leisure=len(self._running) == 1)) as child:
                outcome = supervise(child, job, self.limits)
        except OSError as error:
            outcome = Outcome(Ending.FAULT, fault=str(error))
        finally:
            self._running.discard(id(job))
        if outcome.ending is Ending.FAULT:
            server.drop_spares()
        return outcome

    def close(self) -> None:
        for server in self._servers:
            server.close()
        if self._rules:
            os.close(self._rules.ruleset)
            self._rules = None


class _ForkServer:
    """One fork server, replaced if it dies, and its spare children."""

    def __init__(self, level: int, rules: Rules | None, limits: policy.Limits) -> None:
        self._level, self._rules, self._limits = level, rules, limits
        self._lock = threading.RLock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._spares: deque[Child] = deque()
        self._closed = False

    def warm(self, children: int = _SPARES, *, at_leisure: bool = True) -> None:
        with self._lock:
            if self._closed:
                raise OSError("the sandbox is closed")
            if self._running is None or self._running[0].poll() is not None:
                self._stop()
                self._running = self._start()
            while len(self._spares) < children:
                self._spares.append(Child(self._running[1], at_leisure=at_leisure))

    def take_child(self, *, at_leisure: bool) -> Child:
        with self._lock:
            try:
                self.warm(_SPARES + 1, at_leisure=at_leisure)
            except ConnectionError:
                self._stop()
                raise
            return self._spares.popleft()

    def drop_spares(self) -> None:
        with self._lock:
            while self._spares:
                self._spares.pop().close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _start(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        control, theirs = socket.socketpair()
        config = {
            "stack": self._level,
            "control": theirs.fileno(),
            "packages": [str(folder) for folder in readable.package_folders()],
            "grader": str(Path(fairladder_grader.__file__).parent.parent),
            "limits": asdict(self._limits),
            "ruleset": self._rules and self._rules.ruleset,
            "filter": self._rules and self._rules.seccomp_filter.hex(),
            "own_view": self._rules and self._rules.own_view,
        }
        environment = {
            **{name: os.environ[name] for name in policy.INHERITED_VARIABLES if name in os.environ},
            **policy.ENVIRONMENT,
            "MPLCONFIGDIR": str(platformdirs.user_cache_path("fairladder") / "matplotlib"),
        }
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-X", "utf8", "-c", _BOOT, json.dumps(config)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno(), *([self._rules.ruleset] if self._rules else [])],
                env=environment,
                cwd="/",
                process_group=0,  # Ctrl+C is for the server, which lets running jobs finish.
            )
        return process, control

    def _stop(self) -> None:
        self.drop_spares()
        if self._running:
            process, control = self._running
            self._running = None
            control.close()  # It kills its children and ends.
            try:
                process.wait(0.2)
            except subprocess.TimeoutExpired:  # Still loading libraries.
                process.kill()
                process.wait()
