"""Starting, and sitting idle."""

import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.console import WORK, console
from tests.benchmarks.timing import Client, median_ms, side_by_side
from tests.processes import descendants, memory_mb
from tests.servers import COMMAND, Server

TARGET = "the target"


def measure(seconds):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server:
        client = Client(server.port)
        for code, _ in WORK.values():
            console(client, code)
        time.sleep(1)
        memory = sum(map(memory_mb, [server.process.pid, *descendants(server.process.pid)]))

        def start():
            server.stop()
            started = time.perf_counter()
            server.start()
            return time.perf_counter() - started

        (healthy,) = side_by_side(start)
    helped = median_ms(lambda: subprocess.run([COMMAND, "--help"], capture_output=True, check=True), seconds / 2) / 1000
    for work, ours, target in (("Start to healthy", healthy, 2), ("--help", helped, 0.3)):
        yield work, f"{ours:.2f} s", TARGET, f"{target} s", f"{ours / target:.2f}x as long"
    yield "Idle memory (PSS)", f"{memory:.0f} MB", TARGET, "400 MB", f"{memory / 400:.2f}x as much"
