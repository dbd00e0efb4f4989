"""The parent's side of one child: feed it a job, and hold the clock and the caps while reading what it says."""

import os
import select
import signal
import socket
import time
from contextlib import suppress

from fairladder_grader.harness import protocol
from fairladder_grader.results import Usage
from fairladder_grader.sandbox.jobs import Ending, Job, Outcome
from fairladder_grader.sandbox.meter import Meter
from fairladder_grader.sandbox.policy import KB, Limits

_READ_BYTES = 256 * KB
_START_SECONDS = 120
"""The first child waits for its fork server to load the libraries."""
_END_SECONDS = 30
_STARVED_FACTOR = 60
"""After this many time limits on the clock without using one up, the machine is at fault."""

_EXIT_ENDINGS = {
    protocol.EXIT_OUT_OF_MEMORY: Ending.MEMORY_LIMIT,
    protocol.EXIT_NEEDS_LIBRARY: Ending.NEEDS_LIBRARY,
    -signal.SIGXCPU: Ending.TIME_LIMIT,
    # A confined child can send no signals, so these came from outside.
    -signal.SIGKILL: Ending.FAULT,
    -signal.SIGTERM: Ending.FAULT,
}


class Child:
    """The descriptors that lead to one single-use child."""

    def __init__(self, fork_server: socket.socket, *, at_leisure: bool) -> None:
        """Asks for the fork, and does not wait for it."""
        self.channel, their_channel = socket.socketpair()
        self.leash, their_leash = socket.socketpair()
        self.stdout, their_stdout = os.pipe()
        self.stderr, their_stderr = os.pipe()
        # A child can reopen its pipes through /proc and take back what `poll` has just promised us.
        os.set_blocking(self.stdout, False)
        os.set_blocking(self.stderr, False)
        theirs = [their_channel.detach(), their_stdout, their_stderr, their_leash.detach()]
        try:
            socket.send_fds(fork_server, [protocol.FORK_AT_LEISURE if at_leisure else protocol.FORK], theirs)
        except OSError:
            self.close()
            raise
        finally:
            for fd in theirs:
                os.close(fd)

    def close(self) -> None:
        """Lets go of the leash. The kill and the teardown happen off the caller's path."""
        self.leash.close()
        self.channel.close()
        os.close(self.stdout)
        os.close(self.stderr)


def supervise(child: Child, job: Job, limits: Limits) -> Outcome:
    ready = _receive(child.channel, protocol.READY.size, _START_SECONDS)
    if not ready:
        reason = ""
        with suppress(OSError):
            reason = os.read(child.stderr, KB).decode(errors="replace")
        return Outcome(Ending.FAULT, fault=reason or "the fork server gave no child")
    pid, cpu_before, megabytes_before = protocol.READY.unpack(ready)
    meter = Meter(pid, cpu_before)
    exchange = _Exchange(child, job, limits)
    ending = exchange.run(meter)
    wall_seconds = time.monotonic() - meter.started
    # A large process takes milliseconds to end, so one that is still there is measured as it stands.
    used = meter.used() if job.shown and ending is not Ending.EXITED else None
    if ending is Ending.EXITED or (job.shown and used is None):
        child.leash.shutdown(socket.SHUT_WR)
        ended = _receive(child.leash, protocol.ENDED.size, _END_SECONDS)
        if not ended:
            return Outcome(Ending.FAULT, fault="the fork server ended during a job")
        exit_code, cpu_seconds, megabytes = protocol.ENDED.unpack(ended)
        used = cpu_seconds, megabytes
        if ending is Ending.EXITED:
            ending = _ending_of(exit_code, megabytes - megabytes_before, limits)
    usage = Usage()
    if job.shown and used:
        usage = Usage(
            wall_ms=round(wall_seconds * 1000, 1),
            cpu_ms=round(max(used[0] - cpu_before, 0) * 1000, 1),
            peak_mb=round(max(used[1] - megabytes_before, 0), 1),
        )
    return Outcome(
        ending,
        exchange.replies(),
        exchange.output[child.stdout].decode(errors="replace"),
        exchange.output[child.stderr].decode(errors="replace"),
        usage,
        "a child was starved, or killed from outside" if ending is Ending.FAULT else "",
    )


def _ending_of(exit_code: int, megabytes: float, limits: Limits) -> Ending:
    if exit_code in _EXIT_ENDINGS:
        return _EXIT_ENDINGS[exit_code]
    if exit_code >= 0:
        return Ending.EXITED
    # C code aborts when an allocation fails.
    return Ending.MEMORY_LIMIT if megabytes > limits.memory_mb * 0.8 else Ending.CRASHED


def _receive(source: socket.socket, size: int, seconds: float) -> bytes | None:
    source.settimeout(seconds)
    try:
        received = source.recv(size)
    except OSError:
        return None
    return received if len(received) == size else None


class _Exchange:
    def __init__(self, child: Child, job: Job, limits: Limits) -> None:
        self.output = {child.stdout: bytearray(), child.stderr: bytearray()}
        self._child, self._job, self._limits = child, job, limits
        self._output_limit = limits.shown_output_bytes if job.shown else limits.discarded_output_bytes
        self._output_bytes = 0
        self._received = bytearray()
        self._lines = self._lines_due = 0
        self._stages_sent = self._stage_start = 0
        self._unsent = memoryview(b"")
        self._events = select.poll()
        for fd in (child.channel.fileno(), child.leash.fileno(), *self.output):
            self._events.register(fd, select.POLLIN)
        child.channel.setblocking(False)

    def replies(self) -> list[bytes]:
        return bytes(self._received).split(b"\n", self._lines_due)[: min(self._lines, self._lines_due)]

    def run(self, meter: Meter) -> Ending:
        ending = None
        while ending is None:
            if self._lines == self._lines_due and not self._next_stage():
                ending = Ending.COMPLETE
                break
            if self._unsent:
                self._send()
            ending = self._read(meter.seconds_to_sample()) or self._over_limit(meter)
        # Output was written before the last reply or the exit, so it is all in the pipes by now.
        while self._job.shown and self._read_output(self._events.poll(0)):
            if self._output_bytes > self._output_limit:
                return Ending.OUTPUT_LIMIT
        return ending

    def _next_stage(self) -> bool:
        stages = self._job.stages
        if self._stages_sent == len(stages) and self._job.follow:
            lines = bytes(self._received[self._stage_start :]).split(b"\n")[:-1]
            stages += filter(None, [self._job.follow(lines)])
        if self._stages_sent == len(stages):
            return False
        self._unsent = memoryview(bytes(self._unsent) + stages[self._stages_sent].request)
        self._lines_due += stages[self._stages_sent].replies
        self._stages_sent, self._stage_start = self._stages_sent + 1, self._received.rfind(b"\n") + 1
        return True

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[self._child.channel.send(self._unsent) :]
        except BlockingIOError:
            pass
        except ConnectionError:
            self._unsent = memoryview(b"")
        self._events.modify(self._child.channel, select.POLLIN | (select.POLLOUT if self._unsent else 0))

    def _read(self, seconds: float) -> Ending | None:
        events = self._events.poll(seconds * 1000)
        self._read_output(events)
        ready = {fd for fd, kind in events if kind != select.POLLOUT}
        if self._child.channel.fileno() in ready:
            try:
                chunk = self._child.channel.recv(_READ_BYTES)
            except ConnectionError:
                chunk = b""
            self._received += chunk
            self._lines += chunk.count(b"\n")
            if self._lines > self._lines_due:
                return Ending.CRASHED  # The harness never replies out of turn.
            if not chunk:
                # It may only have closed the channel. The leash tells when it has ended.
                self._events.unregister(self._child.channel)
                self._unsent = memoryview(b"")
        elif self._child.leash.fileno() in ready:
            return Ending.EXITED
        return None

    def _read_output(self, events: list[tuple[int, int]]) -> bool:
        read_any = False
        for fd, _ in events:
            if fd not in self.output:
                continue
            try:
                chunk = os.read(fd, _READ_BYTES)
            except BlockingIOError:
                continue
            if not chunk:
                self._events.unregister(fd)
                continue
            if self._job.shown:
                self.output[fd] += chunk[: max(self._output_limit - self._output_bytes, 0)]
            self._output_bytes += len(chunk)
            read_any = True
        return read_any

    def _over_limit(self, meter: Meter) -> Ending | None:
        limits = self._limits
        if self._output_bytes > self._output_limit or len(self._received) > limits.reply_bytes:
            return Ending.OUTPUT_LIMIT
        meter.sample()
        if meter.threads > limits.threads:
            return Ending.MEMORY_LIMIT
        if meter.charged > limits.seconds:
            flooded = self._output_bytes > limits.shown_output_bytes
            return Ending.OUTPUT_LIMIT if flooded else Ending.TIME_LIMIT
        if time.monotonic() - meter.started > limits.seconds * _STARVED_FACTOR:
            return Ending.FAULT
        return None
