"""The life of a confined child: read one job, do it, reply, and wait to be ended."""

import io
import json
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

from fairladder_grader.harness import calls, console, protocol

_decode, _encode = json.JSONDecoder().decode, json.JSONEncoder(separators=(",", ":")).encode


def serve() -> NoReturn:
    leave = os._exit  # Learner code may replace anything in `os`, by accident as well as on purpose.
    try:
        requests = map(_decode, map(bytes.decode, io.BufferedReader(_open(protocol.CHANNEL, "r"))))
        replies = io.BufferedWriter(_open(protocol.CHANNEL, "w"))
        job = next(requests)
        if job["kind"] == "calls":
            os.dup2(1, 2)  # Warnings appear in order among what was printed.
        streams = sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__ = (  # type: ignore[misc]
            _text_stream(1, job["shown"]),
            _text_stream(2, job["shown"]),
        )

        def reply(message: dict[str, Any]) -> None:
            for stream in streams:
                with suppress(ValueError):  # The code closed it.
                    stream.flush()
            replies.write(_encode(message).encode() + b"\n")
            replies.flush()

        if job["kind"] == "console":
            reply(console.run(job["code"], job["cohorts"]))
            next(requests, None)  # The parent reads what it has used, which is quicker while it lives.
        else:
            calls.run(job["code"], requests, reply, shown=job["shown"])
    except MemoryError:
        leave(protocol.EXIT_OUT_OF_MEMORY)
    finally:
        leave(0)


def _open(fd: int, mode: str) -> io.FileIO:
    return io.FileIO(fd, mode, closefd=False)


def _text_stream(fd: int, shown: bool) -> io.TextIOWrapper:
    """Output that will be shown is not buffered, so that what came before a kill is kept."""
    raw = _open(fd, "w")
    buffer: Any = raw if shown else io.BufferedWriter(raw)
    return io.TextIOWrapper(buffer, "utf-8", "backslashreplace", write_through=shown)
