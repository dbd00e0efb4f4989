"""`make bench`: every figure is a ratio between two things timed in this one run."""

import argparse
import os
import platform

from rich.console import Console
from rich.table import Table

from tests.benchmarks import console, course, feedback, files, inputs, peers, regrade, rungs, start, submit, sweep, wide

BENCHMARKS = {
    "submit": submit.measure,
    "peers": peers.measure,
    "console": console.measure,
    "regrade": regrade.measure,
    "start": start.measure,
    "rungs": rungs.measure,
    "feedback": feedback.measure,
    "files": files.measure,
    "course": course.measure,
    "sweep": sweep.measure,
    "inputs": inputs.measure,
    "wide": wide.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help=f"any of: {', '.join(BENCHMARKS)}; all by default")
parser.add_argument("--seconds", type=float, default=3, help="how long each side runs in each round")
options = parser.parse_args()

table = Table("Work", "Fairladder", "Against", "That", "Ratio", box=None)
for name in options.names or BENCHMARKS:
    for row in BENCHMARKS[name](options.seconds):
        table.add_row(*row)
screen = Console(width=150)
screen.print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
screen.print(table)
