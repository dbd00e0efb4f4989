"""Job after job of every kind, watching for anything that grows."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.answers import HALF_RIGHT, RIGHT, RUNG, SOLUTIONS
from tests.benchmarks.submit import distinct
from tests.benchmarks.timing import Client
from tests.processes import children, descendants, memory_mb
from tests.servers import Server

JOBS, WARM_UP, CLIENTS = 50_000, 10_000, 4
_SPARE_MB = 2
"""For holes in the heap, and for one more thread or connection in a pool. A leak of 60 bytes a job is more."""

RUN, SUBMIT, CONSOLE = f"/api/rungs/{RUNG}/run", f"/api/rungs/{RUNG}/submit", "/api/console"
RARE = [
    (SUBMIT, (SOLUTIONS / "with_pandas.py").read_text(), "passed"),
    (SUBMIT, HALF_RIGHT, "failed"),
    (SUBMIT, "import os; os._exit(1)", "error"),
    (CONSOLE, "while True: print('x' * 999)", "output_limit"),
    (CONSOLE, "bytearray(2**31)", "memory_limit"),
]
MIX = [*RARE, *[(SUBMIT, RIGHT, "passed")] * 15, *[(RUN, RIGHT, "passed")] * 20, *[(CONSOLE, "1", "ok")] * 60]


def holdings(server, scratch):
    time.sleep(2)  # Children are reaped off the reply's path.
    processes = [server.process.pid, *descendants(server.process.pid)]
    lasting = [server.process.pid, *children(server.process.pid)]
    return {
        # Of the server and fork servers. Spare children are new each time, and larger if they have rehearsed.
        "memory": round(sum(memory_mb(pid, "Anonymous") for pid in lasting), 1),
        "descriptors": sum(len(list(Path(f"/proc/{pid}/fd").iterdir())) for pid in processes),
        "processes": len(processes),
        "files": len([*server.data_dir.rglob("*"), *scratch.rglob("*")]),
    }


def run(folder):
    scratch = Path(tempfile.mkdtemp(dir=folder))
    with Server(folder / "data", env={"TMPDIR": str(scratch), "FAIRLADDER_LOG_LEVEL": "warning"}) as server:
        clients = [Client(server.port) for _ in range(CLIENTS)]

        def work(at, jobs):
            for number in range(at, jobs, CLIENTS):
                path, code, verdict = MIX[number % len(MIX)]
                assert clients[at].post(path, {"code": distinct(code)})["verdict"] == verdict, code

        def after(jobs):
            with ThreadPoolExecutor(CLIENTS) as threads:
                list(threads.map(work, range(CLIENTS), [jobs] * CLIENTS))
            for client in clients:
                client.close()
            return holdings(server, scratch)

        before, end = after(WARM_UP), after(JOBS - WARM_UP)
    # The pool of database connections may still grow by a few, at two descriptors each.
    spare = {"memory": _SPARE_MB, "descriptors": 8}
    for name, first in before.items():
        yield (
            end[name] <= first + spare.get(name, 0),
            f"{name}: {first} after {WARM_UP:,} jobs, {end[name]} after {JOBS:,}",
        )
