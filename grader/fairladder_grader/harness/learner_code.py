"""Gives learner code a module to live in, and tells its errors through its own lines."""

import errno
import linecache
import sys
import traceback
from contextlib import suppress
from types import ModuleType
from typing import Any

from fairladder_grader.harness.protocol import LEARNER_FILE
from fairladder_grader.harness.values import printable

_MAX_FRAMES = 8
_MAX_MESSAGE = 2000
_MAX_SOURCE = 300
_MAX_NAME = 60


def new_module(name: str, code: str) -> dict[str, Any]:
    """The globals of a fresh module. It is registered, as dataclasses and `inspect` expect."""
    # Python ends lines at \r and \n only; `splitlines` would also end them at form feeds and the like.
    lines = code.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    linecache.cache[LEARNER_FILE] = (len(code), None, [line + "\n" for line in lines], LEARNER_FILE)
    sys.argv = [LEARNER_FILE]
    module = sys.modules[name] = ModuleType(name)
    return vars(module)


def describe_error(error: BaseException) -> dict[str, Any]:
    """The fields of `results.CodeError`. Running out of memory is a verdict of its own, so that is raised again."""
    if isinstance(error, MemoryError):
        raise error
    places = [
        (line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == LEARNER_FILE and line
    ]
    column = None
    if isinstance(error, SyntaxError) and error.filename == LEARNER_FILE and error.lineno:
        places, column, message = [(error.lineno, "<module>")], error.offset, error.msg
    elif isinstance(error, SystemExit):
        message = "the code called exit() before it had finished"
    elif type(error) is EOFError and error.args == ("EOF when reading a line",):
        message = "input() has no keyboard to read here, so write the value in the code"
    else:
        # Python's own last line, which copes with a broken __str__, without the type in front.
        message = "".join(traceback.format_exception_only(error)).strip().partition(": ")[2]
    places = [place for at, place in enumerate(places) if place != places[at - 1] or at == 0]
    # A write is refused by a read-only mount on some systems and by Landlock on others. It has one name on all.
    kind = PermissionError if type(error) is OSError and error.errno == errno.EROFS else type(error)
    return {
        "type": printable(kind.__name__[:_MAX_SOURCE]),
        "message": printable(message[:_MAX_MESSAGE]),
        "line": places[-1][0] if places else None,
        "column": column,
        "near_name": _near_name(error),
        "frames": [
            {
                "line": line,
                "function": printable(function[:_MAX_SOURCE]),
                "source": linecache.getline(LEARNER_FILE, line).strip()[:_MAX_SOURCE],
            }
            for line, function in places[-_MAX_FRAMES:]
        ],
    }


def _near_name(error: BaseException) -> str | None:
    """Python's own suggestion is out of reach before 3.12."""
    if not isinstance(error, NameError | AttributeError):
        return None
    with suppress(Exception):  # `dir` may run the learner's code.
        from difflib import get_close_matches

        known = dir(error.obj) if isinstance(error, AttributeError) else _names_in_reach(error)
        names = {name.lower(): name for name in known if name != error.name and len(name) <= _MAX_NAME}
        if error.name and (near := get_close_matches(error.name[:_MAX_NAME].lower(), names, n=1, cutoff=0.8)):
            return printable(names[near[0]])
    return None


def _names_in_reach(error: NameError) -> list[str]:
    names: list[str] = []
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_code.co_filename == LEARNER_FILE:
            names += [*frame.f_builtins, *frame.f_globals, *frame.f_locals]
            if not frame.f_code.co_name.startswith("<"):  # A comprehension also sees the function around it.
                break
    return names
