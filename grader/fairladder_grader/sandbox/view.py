"""Gives a fork server its own view of the files, in which looking at one leaves no mark for a later child to find.

Reading a file or a link sets its access time, except through a read-only mount. An entry of /proc or /sys is dated
when it is first looked up, so those are covered. This needs a mount namespace, which not every system grants.
Confinement does not rest on it, and it costs a child nothing.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fairladder_grader.sandbox import policy
from fairladder_grader.sandbox.landlock import Libc

_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_RDONLY, _MS_REC, _MS_SLAVE = 1, 0x4000, 0x80000
_MOUNT_SETATTR, _AT_FDCWD, _AT_RECURSIVE = 442, -100, 0x8000
_SET_READ_ONLY = struct.pack("QQQQ", 1, 0, 0, 0)


@contextmanager
def sealed_afterwards() -> Iterator[None]:
    """Libraries load in between: they may start threads, which bar `unshare`, and they write caches and read /proc."""
    libc = Libc()
    entered = False
    with suppress(OSError):
        if _is_granted(libc):
            _enter(libc)
            entered = True
    yield
    if entered:
        with suppress(OSError):
            _seal(libc)


def _is_granted(libc: Libc) -> bool:
    """A throwaway process tries first. Some systems kill one that asks, and some leave it halfway with no way back."""
    if (pid := os.fork()) == 0:
        try:
            _enter(libc)
            _seal(libc)
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def _enter(libc: Libc) -> None:
    user, group = os.geteuid(), os.getegid()
    if user == 0:  # In a user namespace root's children could not change their real id, which bounds their threads.
        libc.call("unshare", _CLONE_NEWNS)
    else:
        libc.call("unshare", _CLONE_NEWNS | _CLONE_NEWUSER)
        for name, text in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
            Path("/proc/self", name).write_text(text)
    libc.call("mount", None, b"/", None, _MS_REC | _MS_SLAVE, None)  # Nothing mounted here may reach the machine.


def _seal(libc: Libc) -> None:
    libc.call("syscall", _MOUNT_SETATTR, _AT_FDCWD, b"/", _AT_RECURSIVE, _SET_READ_ONLY, len(_SET_READ_ONLY))
    for path in policy.COVERED_PATHS:
        with suppress(FileNotFoundError):
            libc.call("mount", b"none", path.encode(), b"tmpfs", _MS_RDONLY, None)
