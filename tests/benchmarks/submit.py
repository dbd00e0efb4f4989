"""Submit over HTTP, stored durably, beside a new Python under bubblewrap and beside the bare work."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import platformdirs

from fairladder.services.installation import Installation
from fairladder.settings import Settings
from fairladder_grader.sandbox.policy import ENVIRONMENT, INHERITED_VARIABLES
from tests.benchmarks.timing import Client, median_ms, side_by_side, throughput
from tests.servers import Server

RUNG = "group-confusion-matrices"
ANSWERS = {"pandas": "with_pandas", "plain": "plain"}
CLIENTS = 4 * os.cpu_count()

# The least that a grader of this kind must do. It has no HTTP, no database and no seccomp to pay for.
BASELINE = """
import json, sys
code, calls = json.load(sys.stdin)
answer = {}
exec(code, answer)
json.dump([answer[name](*args) for name, args in calls], sys.stdout, default=lambda value: value.item())
"""

_distinct = itertools.count()


def distinct(code):
    return f"{code}\nATTEMPT = {next(_distinct)}\n"


def submit(client, code, rung=RUNG):
    attempt = client.post(f"/api/rungs/{rung}/submit", {"code": distinct(code)})
    assert attempt["verdict"] == "passed", attempt


def under_bubblewrap(script, stdin):
    trees = {"/usr", "/lib", "/lib64", sys.prefix, sys.base_prefix}
    binds = [word for tree in sorted(trees) for word in ("--ro-bind-try", tree, tree)]
    fonts = str(platformdirs.user_cache_path("fairladder") / "matplotlib")  # It has the list of fonts that we have.
    binds += ["--bind-try", fonts, fonts]
    command = ["bwrap", "--unshare-all", "--die-with-parent", *binds, "--dev", "/dev", "--proc", "/proc"]
    inherited = {name: os.environ[name] for name in ("PATH", *INHERITED_VARIABLES) if name in os.environ}
    return subprocess.run(
        [*command, sys.executable, "-I", "-c", script],
        input=stdin,
        env=ENVIRONMENT | inherited | {"MPLCONFIGDIR": fonts},
        capture_output=True,
        check=True,
    ).stdout


def baseline(code, cases):
    calls = b",".join(b'["%b",%b]' % (case.function.encode(), case.encoded_args) for case in cases)
    reply = under_bubblewrap(BASELINE, b"[%b,[%b]]" % (json.dumps(distinct(code)).encode(), calls))
    results = json.loads(reply, parse_constant=lambda _nan: None)
    assert not any(case.judge(got, case.expected) for case, got in zip(cases, results, strict=True))


def bare(code, cases):
    answer = {}
    exec(distinct(code), answer)
    for case in cases:
        answer[case.function](*case.args.values())


def measure(seconds):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        clients = [Client(server.port) for _ in range(CLIENTS)]
        with closing(Installation(Settings(data_dir=server.data_dir))) as site:
            rung = site.rung(RUNG)
            # The clients are the first guests, so these are the very calls that their Submits make.
            case_sets = [site.generated.cases_for(rung, user_id) for user_id in range(1, CLIENTS + 1)]
        clients[0].post("/api/console", {"code": "import sklearn"})  # Returns once every fork server is loaded.
        for name, solution in ANSWERS.items():
            code = rung.solutions[solution]
            submits = [partial(submit, client, code) for client in clients]
            baselines = [partial(baseline, code, cases) for cases in case_sets]
            floor = partial(bare, code, case_sets[0])
            for job in (*submits, baselines[0], floor):
                job()
            ours, theirs, latency, least = side_by_side(
                partial(throughput, submits, seconds),
                partial(throughput, baselines, seconds),
                partial(median_ms, submits[0], seconds / 3),
                partial(median_ms, floor, seconds / 3),
            )
            work = f"Submit, {name} answer"
            against = "a new Python under bubblewrap"
            yield (
                f"{work}, throughput",
                f"{ours:.0f}/s",
                against,
                f"{theirs:.1f}/s",
                f"{ours / theirs:.1f}x faster",
            )
            against = "the same calls, warm, unconfined"
            yield (
                f"{work}, latency",
                f"{latency:.1f} ms",
                against,
                f"{least:.1f} ms",
                f"{latency / least:.1f}x as long",
            )
