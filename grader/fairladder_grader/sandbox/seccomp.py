"""Compiles the policy's system calls to a seccomp program, once, for every child to load."""

import errno
import os

from fairladder_grader.sandbox import policy

_BINARY_TREE = 2


def compile_filter() -> bytes:
    import pyseccomp  # Importing it fails where libseccomp is missing, which the caller reports.

    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    # As it loads a filter, the kernel runs it on every system call. A tree takes a third of the time that a list does.
    rules.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, _BINARY_TREE)
    for name in policy.SYSTEM_CALLS:
        rules.add_rule(pyseccomp.ALLOW, name)
    for name, conditions in policy.CONDITIONAL_SYSTEM_CALLS:
        checks = [pyseccomp.Arg(position, pyseccomp.MASKED_EQ, mask, value) for position, mask, value in conditions]
        rules.add_rule(pyseccomp.ALLOW, name, *checks)
    for name in policy.MISSING_SYSTEM_CALLS:
        rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), name)
    with os.fdopen(os.memfd_create("filter"), "w+b") as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()
