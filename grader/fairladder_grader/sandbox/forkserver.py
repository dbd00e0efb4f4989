"""A process that loads libraries once and then forks a child for each job.

It is handed only descriptors. It never holds code, a cohort or a secret, because freed memory stays readable
in a child. Each child comes with a leash, a socket to the parent: when the parent lets go of it the child is
killed, and when the child ends its exit status goes back along it.
"""

import fcntl
import gc
import os
import resource
import select
import signal
import site
import socket
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from importlib.machinery import FileFinder
from importlib.util import find_spec
from typing import Any, NoReturn

from fairladder_grader.harness import calls, child, protocol
from fairladder_grader.sandbox import policy, stacks, view
from fairladder_grader.sandbox.confine import Confinement, ResourceLimits


def main(config: dict[str, Any]) -> None:
    os.nice(policy.NICENESS)
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:  # noqa: PTH123
        score.write("1000")  # When the machine runs out of memory, a child goes before the server does.
    site.setquit()
    site.sethelper()
    level = config["stack"]
    confined = config["ruleset"] is not None
    with view.sealed_afterwards() if config["own_view"] else nullcontext():
        for stack in stacks.STACKS[: level + 1]:
            stack.warm()
        calls.warm()
        limits = ResourceLimits(policy.Limits(**config["limits"]), confined=confined)
    sys.path[:] = config["path"]
    _pin_package_listings()
    sys.meta_path.insert(0, _HeavierLibraries(level))
    confinement = None
    if confined:
        ruleset = fcntl.fcntl(config["ruleset"], fcntl.F_DUPFD, protocol.CHANNEL + 1)
        confinement = Confinement(ruleset, bytes.fromhex(config["filter"]))
    gc.collect()
    gc.freeze()  # A child's collector would otherwise touch, and so copy, every page.
    rehearsals = {protocol.FORK: None, protocol.FORK_AT_LEISURE: stacks.STACKS[level].rehearse}
    control = socket.socket(fileno=config["control"])
    _serve(control, lambda request, fds: _become_child(fds, limits, confinement, rehearsals[request]))
    os._exit(0)


class _HeavierLibraries:
    """Ends a child that imports a library from a heavier stack, so that the job starts again there."""

    def __init__(self, level: int) -> None:
        self._level = level

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if stacks.LIBRARIES.get(name, stacks.PLAIN) > self._level:
            os._exit(protocol.EXIT_NEEDS_LIBRARY)


def _pin_package_listings() -> None:
    """A child may read packages but not list the folders that hold them, which also hold ours.

    Python lists them again whenever they change, so without this one `pip install` would break every import.
    """
    find_spec("a_name_that_makes_every_finder_list_its_folder")
    for folder in sys.path:
        if isinstance(finder := sys.path_importer_cache.get(folder), FileFinder):
            finder._fill_cache = lambda: None  # type: ignore[attr-defined]


def _serve(control: socket.socket, become_child: Callable[[bytes, list[int]], NoReturn]) -> None:
    """Keep it spare: after each fork, every page that it touches has to be copied."""
    leashes: dict[int, int] = {}
    held: dict[int, int] = {}
    """The process on each leash that the parent still holds."""
    woken, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    events = select.poll()
    events.register(control, select.POLLIN)
    events.register(woken, select.POLLIN)
    while True:
        ready = dict(events.poll())
        for leash in ready.keys() & held.keys():
            events.unregister(leash)
            _kill(held.pop(leash))
        if woken in ready:
            os.read(woken, 256)
            _reap(leashes, held, events)
        if control.fileno() in ready:
            request, fds, _, _ = socket.recv_fds(control, 1, 4)
            if not request:
                break
            *child_fds, leash = fds
            if (pid := os.fork()) == 0:
                become_child(request, child_fds)
            for fd in child_fds:
                os.close(fd)
            leashes[pid], held[leash] = leash, pid
            events.register(leash, select.POLLIN)
    for pid in leashes:
        _kill(pid)


def _kill(pid: int) -> None:
    """The child is not reaped yet, so its id is still its own."""
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)  # In solo mode it can have started processes.


def _reap(leashes: dict[int, int], held: dict[int, int], events: "select.poll") -> None:
    while leashes:
        pid, status, usage = os.wait4(-1, os.WNOHANG)
        if not pid:
            return
        leash = leashes.pop(pid)
        if held.pop(leash, None):
            events.unregister(leash)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL)
        with suppress(OSError):
            os.write(leash, protocol.ENDED.pack(os.waitstatus_to_exitcode(status), *_used(usage)))
        os.close(leash)


def _used(usage: resource.struct_rusage) -> tuple[float, float]:
    """Processor seconds and peak megabytes. macOS counts the peak in bytes, and Linux in kilobytes."""
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (policy.MB if sys.platform == "darwin" else policy.KB)


def _become_child(
    fds: list[int], limits: ResourceLimits, confinement: Confinement | None, rehearse: Callable[[], None] | None
) -> NoReturn:
    try:
        channel, stdout, stderr = fds
        signal.set_wakeup_fd(-1)
        os.setpgid(0, 0)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        os.dup2(channel, protocol.CHANNEL)
        _close_all_but(protocol.CHANNEL, *([confinement.ruleset] if confinement else []))
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(int.from_bytes(os.urandom(4)))
        limits.apply()
        if confinement:
            confinement.apply()
        if rehearse:
            with suppress(Exception):  # It only saves time. A font out of reach must not fail jobs that draw nothing.
                rehearse()
        os.write(
            protocol.CHANNEL,
            protocol.READY.pack(os.getpid(), *_used(resource.getrusage(resource.RUSAGE_SELF))),
        )
    except BaseException as error:
        os.write(2, f"{type(error).__name__}: {error}".encode())
        os._exit(1)
    child.serve()


def _close_all_but(*kept: int) -> None:
    start = 3
    for fd in sorted(kept):
        os.closerange(start, fd)
        start = fd + 1
    os.closerange(start, os.sysconf("SC_OPEN_MAX"))
