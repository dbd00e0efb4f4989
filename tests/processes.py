"""What /proc says of the processes that a test started."""

import re
from contextlib import suppress
from pathlib import Path


def children(pid):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # It has ended.
            found += [int(status.parent.name)] * (f"\nPPid:\t{pid}\n" in status.read_text())
    return found


def descendants(pid):
    return [each for child in children(pid) for each in (child, *descendants(child))]


def memory_mb(pid, part="Pss"):
    """By default, with shared pages split among those that share them."""
    return int(re.search(rf"^{part}:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)[1]) / 1024


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
