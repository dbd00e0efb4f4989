"""The compiled filter, run as the kernel would run it, decides as the policy says."""

import errno
import itertools
import operator
import struct

import pyseccomp
import pytest

from fairladder_grader.sandbox import policy, seccomp

NATIVE = pyseccomp.system_arch()
X32_BIT, NO_CALL = 0x40000000, 0xFFFFFFFF
ALL_BITS = 2**64 - 1
LOAD, AND, JUMP, RETURN = 0x20, 0x54, 0x05, 0x06
TESTS = {0x15: operator.eq, 0x25: operator.gt, 0x35: operator.ge, 0x45: operator.and_}


@pytest.fixture(scope="module", params=[1, 2], ids=["list", "tree"])
def program(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seccomp, "_BINARY_TREE", request.param)
        return list(struct.iter_unpack("HBBI", seccomp.compile_filter()))


def decide(program, number, arguments=(0,) * 6, architecture=NATIVE):
    """An interpreter of classic BPF, for the instructions that libseccomp writes."""
    words = struct.unpack("16I", struct.pack("IIQ6Q", number, architecture, 0, *arguments))
    at = held = 0
    while True:
        code, if_true, if_false, constant = program[at]
        at += 1
        if code == RETURN:
            return constant
        if code == LOAD:
            held = words[constant // 4]
        elif code == AND:
            held &= constant
        elif code == JUMP:
            at += constant
        else:
            at += if_true if TESTS[code](held, constant) else if_false


def number_of(name):
    return pyseccomp.resolve_syscall(NATIVE, name)


def arguments_around(rules):
    """Each rule's own values and their extremes, and all that differ from those by one bit or in the lowest byte."""
    for conditions, free_bits in itertools.product(rules, (0, ALL_BITS)):
        allowed = [free_bits] * 6
        for position, mask, value in conditions:
            allowed[position] = value | (free_bits & ~mask)
        for position, change in itertools.product(range(3), [*range(256), *(1 << bit for bit in range(8, 64))]):
            yield [value ^ change if at == position else value for at, value in enumerate(allowed)]


def test_every_call_number(program):
    expected = {number_of(name): pyseccomp.ALLOW for name in policy.SYSTEM_CALLS}
    expected |= {number_of(name): pyseccomp.ERRNO(errno.ENOSYS) for name in policy.MISSING_SYSTEM_CALLS}
    conditional = {number_of(name) for name, _ in policy.CONDITIONAL_SYSTEM_CALLS}
    for number in {*range(2048), X32_BIT - 1, NO_CALL} - conditional:
        for arguments in ([0] * 6, [ALL_BITS] * 6):
            assert decide(program, number, arguments) == expected.get(number, pyseccomp.ERRNO(errno.EPERM)), number


@pytest.mark.parametrize("name", dict(policy.CONDITIONAL_SYSTEM_CALLS))
def test_conditional_arguments(program, name):
    if (number := number_of(name)) < 0:
        pytest.skip("this architecture has no such call")
    rules = [conditions for call, conditions in policy.CONDITIONAL_SYSTEM_CALLS if call == name]
    for arguments in arguments_around(rules):
        allowed = any(all(arguments[at] & mask == value for at, mask, value in rule) for rule in rules)
        expected = pyseccomp.ALLOW if allowed else pyseccomp.ERRNO(errno.EPERM)
        assert decide(program, number, arguments) == expected, arguments


def test_no_call_is_allowed_by_another_numbering(program):
    others = {pyseccomp.Arch.X86, pyseccomp.Arch.X86_64, pyseccomp.Arch.ARM, pyseccomp.Arch.AARCH64} - {NATIVE}
    for number in range(1024):
        assert decide(program, X32_BIT | number) in (pyseccomp.KILL, pyseccomp.ERRNO(errno.EPERM))
        assert {decide(program, number, architecture=other) for other in others} == {pyseccomp.KILL}
