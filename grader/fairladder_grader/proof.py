"""Opens the sandbox, and shows with a real child that it confines before anyone relies on it."""

import json
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from fairladder_grader.sandbox.jobs import Ending, Job, Stage
from fairladder_grader.sandbox.policy import Limits
from fairladder_grader.sandbox.pool import CannotConfineError, Rules, Sandbox
from fairladder_grader.sandbox.stacks import PLAIN

_PROBE = """
import _socket, os

def faults(canary, hidden, libraries):
    def works(action):
        try:
            action()
        except OSError:
            return False
        return True

    forbidden = {
        "read a private file": lambda: open(canary).close(),
        "write to a file": lambda: open(canary, "a").close(),
        "truncate a file": lambda: os.truncate(canary, 0),
        "open a socket": lambda: _socket.socket(_socket.AF_UNIX),
        "start a process": lambda: os.fork() or os._exit(0),
        "signal a process": lambda: os.kill(os.getppid(), 0),
        **{f"read {path}": lambda path=path: os.close(os.open(path, os.O_RDONLY)) for path in hidden},
    }
    return [f"a child could {name}" for name, action in forbidden.items() if works(action)] + [
        f"a child could not read {path}" for path in libraries if not works(lambda: open(path).close())
    ]
"""


def open_sandbox(
    hidden: Sequence[Path], limits: Limits, max_landlock_abi: int | None = None, *, own_view: bool = True
) -> Sandbox:
    """A sandbox in which `hidden` cannot be read or, failing that, one whose `unconfined_reason` says why not."""
    try:
        sandbox = Sandbox(Rules.build(hidden, max_landlock_abi, own_view=own_view), limits)
    except CannotConfineError as error:
        return Sandbox(None, limits, str(error))
    if reason := find_fault(sandbox, hidden):
        sandbox.close()
        return Sandbox(None, limits, reason)
    return sandbox


def find_fault(sandbox: Sandbox, hidden: Sequence[Path]) -> str | None:
    """Why this sandbox cannot be relied on, if it cannot."""
    libraries = [spec.origin for name in ("json", "numpy") if (spec := find_spec(name))]
    with tempfile.NamedTemporaryFile(prefix="fairladder-canary-") as canary:
        messages = (
            {"kind": "calls", "code": _PROBE, "shown": False},
            ["faults", [canary.name, [str(path.resolve()) for path in hidden], libraries]],
        )
        request = "".join(json.dumps(message) + "\n" for message in messages).encode()
        outcome = sandbox.run(Job(PLAIN, [Stage(request, len(messages))], shown=False))
    if outcome.ending is not Ending.COMPLETE:
        return f"a child could not confine itself ({outcome.fault or outcome.ending.name.lower()})"
    reply = json.loads(outcome.replies[-1])
    if "error" in reply:
        return f"the check failed ({reply['error']['message']})"
    return "; ".join(reply["value"]) or None
