"""Holds a sandbox in a process of its own, so that tests can choose its user. A line in is code; a line out, JSON."""

import json
import os
import sys
from pathlib import Path

from fairladder_grader.console import run_console
from fairladder_grader.proof import open_sandbox
from fairladder_grader.sandbox.policy import Limits
from fairladder_grader.sandbox.pool import Sandbox

user, rules, *hidden = sys.argv[1:]
if int(user) != os.getuid():
    os.setgroups([])
    os.setgid(int(user))
    os.setuid(int(user))
limits = Limits(seconds=2, memory_mb=128)
if rules == "none":
    sandbox = Sandbox(None, limits)
else:
    # The oldest system also goes without read-only mounts, which would hide a gap in Landlock or seccomp.
    oldest = rules == "abi-1"
    sandbox = open_sandbox([Path(path) for path in hidden], limits, 1 if oldest else None, own_view=not oldest)
print(json.dumps(sandbox.unconfined_reason), flush=True)
for line in sys.stdin:
    print(run_console(sandbox, json.loads(line), {}).model_dump_json(), flush=True)
sandbox.close()
