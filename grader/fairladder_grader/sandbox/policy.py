"""What a child may use, as data. Whatever is not listed here is refused."""

import os
from dataclasses import dataclass

KB = 1024
MB = 1024 * KB


@dataclass(frozen=True)
class Limits:
    seconds: float = 5
    """For a whole job. Time spent waiting for a processor is not counted."""
    memory_mb: int = 512
    """Beyond what Python and the libraries already hold."""
    code_bytes: int = 64 * KB
    shown_output_bytes: int = 256 * KB
    discarded_output_bytes: int = 8 * MB
    """Hidden cohorts are larger than visible ones, and a forgotten `print` must not fail a right answer."""
    reply_bytes: int = 16 * MB
    threads: int = 64


ENVIRONMENT = {
    "HOME": "/nonexistent",
    "JOBLIB_MULTIPROCESSING": "0",
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "Agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
INHERITED_VARIABLES = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
"""Some machines need these to start Python, or for OpenBLAS to compute correctly."""

READABLE_SYSTEM_PATHS = ("/dev/urandom", "/etc/ld.so.cache", "/usr/share/zoneinfo")
WRITABLE_PATHS = ("/dev/null",)
COVERED_PATHS = ("/proc", "/sys")
"""Empty, where a fork server has its own view of the files."""

OPEN_FILES = 64
USER_TASKS = 4096
"""A backstop behind `Limits.threads`. It is high because the kernel counts all of the user's threads."""

NICENESS = 5
SLOW_NICENESS = 12
SLOW_AFTER_SECONDS = 0.25
"""A job that has run this long gives way to newer ones, so endless loops cannot starve right answers."""

SYSTEM_CALLS = (
    # Memory
    *("brk", "madvise", "mmap", "mprotect", "mremap", "munmap"),
    # Descriptors that are already open
    *("close", "dup", "dup2", "dup3", "lseek", "pread64", "read", "readv", "write", "writev"),
    *("poll", "ppoll", "pselect6", "select"),
    # Looking at files. Landlock decides which ones open.
    *("access", "faccessat", "faccessat2", "getcwd", "getdents64", "readlink", "readlinkat"),
    *("fstat", "lstat", "newfstatat", "stat", "statx"),
    # Time
    *("alarm", "clock_getres", "clock_gettime", "clock_nanosleep", "getitimer", "gettimeofday"),
    *("nanosleep", "pause", "setitimer", "time", "times"),
    # Its own threads and signal handlers
    *("exit", "exit_group", "restart_syscall", "rseq", "sched_yield", "set_robust_list"),
    *("rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack"),
    # Facts about itself
    *("getegid", "geteuid", "getgid", "getpid", "getppid", "getrandom", "getrlimit", "getrusage"),
    *("gettid", "getuid", "sched_getaffinity", "sysinfo", "uname"),
)

MISSING_SYSTEM_CALLS = ("clone3", "openat2")
"""Their flags are behind a pointer, where seccomp cannot look. On ENOSYS, libc uses the older call."""

_ALL_BITS = 2**64 - 1
_INT_BITS = 2**32 - 1
_CLONE_THREAD, _CLONE_VFORK, _CLONE_NAMESPACES = 0x10000, 0x4000, 0x7E020000
_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_DUPFD_CLOEXEC = 0, 1, 2, 3, 1030
_FIONCLEX, _FIOCLEX = 0x5450, 0x5451
_FUTEX_PRIVATE, _FUTEX_COMMAND, _FUTEX_WAIT, _FUTEX_WAIT_BITSET = 128, 127, 0, 9

# Before Landlock ABI 3, a read-only open could truncate. Access mode 3 is checked by no Landlock rule at all.
_OPEN_FLAGS = (
    (os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY),
    (os.O_ACCMODE, os.O_WRONLY),
    (os.O_ACCMODE, os.O_RDWR),
)

Condition = tuple[int, int, int]
"""Argument position, mask and value: holds when `argument & mask == value`."""

CONDITIONAL_SYSTEM_CALLS: tuple[tuple[str, tuple[Condition, ...]], ...] = (
    *(("open", ((1, *flags),)) for flags in _OPEN_FLAGS),
    *(("openat", ((2, *flags),)) for flags in _OPEN_FLAGS),
    # Threads, never processes. A vfork's wait looks like waiting for the disk, which the meter does not charge.
    ("clone", ((0, _CLONE_THREAD | _CLONE_VFORK | _CLONE_NAMESPACES, _CLONE_THREAD),)),
    # No locks, leases or signal owners: they reach other processes.
    *(("fcntl", ((1, _INT_BITS, use),)) for use in (_F_DUPFD, _F_GETFD, _F_SETFD, _F_GETFL, _F_DUPFD_CLOEXEC)),
    *(("ioctl", ((1, _INT_BITS, use),)) for use in (_FIONCLEX, _FIOCLEX)),
    # Waking a shared futex in a library's pages would let one child talk to another. Joining a thread only waits.
    ("futex", ((1, _FUTEX_PRIVATE, _FUTEX_PRIVATE),)),
    *(("futex", ((1, _FUTEX_COMMAND, wait),)) for wait in (_FUTEX_WAIT, _FUTEX_WAIT_BITSET)),
    # Reading its own limits.
    ("prlimit64", ((0, _INT_BITS, 0), (2, _ALL_BITS, 0))),
)
