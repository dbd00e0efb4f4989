import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import matplotlib as mpl
import pytest

from fairladder_grader.console import run_console
from fairladder_grader.proof import find_fault, open_sandbox
from fairladder_grader.sandbox.policy import Limits
from fairladder_grader.sandbox.pool import Rules, Sandbox
from tests.processes import descendants, is_running
from tests.servers import wait_for

LIMITS = Limits(seconds=0.5, memory_mb=64)


@pytest.fixture(scope="module")
def tight():
    """Its children can see /proc, as they do where the system grants no mount namespace."""
    with closing(open_sandbox([], LIMITS, own_view=False)) as opened:
        yield opened


def run(sandbox, code):
    return run_console(sandbox, code, {})


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("while True: pass", "time_limit"),
        ("import time; time.sleep(60)", "time_limit"),
        ("import os, time; os.close(3); os.close(1); os.close(2); time.sleep(60)", "time_limit"),
        ("import signal\nsignal.signal(signal.SIGXCPU, signal.SIG_IGN)\nwhile True: pass", "time_limit"),
        ("hoard = []\nwhile True: hoard.append(bytearray(2**20))", "memory_limit"),
        ("while True: print('spam')", "output_limit"),
        ("import os\nwhile True: os.write(2, b'x' * 9999)", "output_limit"),
        ("import os\nwhile True: os.write(3, b'x' * 99999)", "output_limit"),
        ("import ctypes; ctypes.string_at(0)", "error"),
        ("def down(): down()\ndown()", "error"),
    ],
)
def test_each_limit_has_its_own_verdict_and_keeps_earlier_output(tight, code, verdict):
    result = run(tight, f"print('before', end='')\n{code}")
    assert result.verdict == verdict
    assert result.stdout.startswith("before")
    assert len(result.stdout) + len(result.stderr) <= LIMITS.shown_output_bytes


def test_sleep_is_charged_though_the_child_is_awake_whenever_it_prints(tight):
    code = """
import os, time
for _ in range(50):
    time.sleep(0.04)
    os.write(1, b'x')
    end = time.monotonic() + 0.001
    while time.monotonic() < end: pass
"""
    assert run(tight, code).verdict == "time_limit"


def test_output_that_a_child_takes_back_does_not_hang_the_parent(tight, monkeypatch):
    """A real child must win a race for this. Here the parent is slowed between `poll` and `read`, so it does."""
    read = os.read

    def late_read(fd, size):
        monkeypatch.undo()
        wait_for(lambda: not select.select([fd], [], [], 0)[0])
        return read(fd, size)

    code = """
import os, time
own_output = os.open('/proc/self/fd/1', os.O_RDONLY)
os.write(1, b'x')
time.sleep(0.1)
os.read(own_output, 1)
time.sleep(5)
print('outlived the limit')
"""
    monkeypatch.setattr(os, "read", late_read)
    result = run(tight, code)
    assert (result.verdict, result.stdout) == ("time_limit", "")


def test_waiting_for_a_processor_is_not_charged(tight):
    """Three rivals share the one core that the fork server may use, so this takes well over the limit."""
    fork_server = int(run(tight, "import os; os.getppid()").value)
    core = {min(os.sched_getaffinity(0))}
    os.sched_setaffinity(fork_server, core)
    for _ in range(3):
        run(tight, "'uses up the children that were forked earlier'")
    spin = "import time\nend = time.monotonic() + 20\nwhile time.monotonic() < end: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(3)]
    try:
        for rival in rivals:
            os.sched_setaffinity(rival.pid, core)
        result = run(tight, "import time\nwhile time.process_time() < 0.2: pass")
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
        os.sched_setaffinity(fork_server, os.sched_getaffinity(0))
    assert result.verdict == "ok"


def test_a_stopped_child_is_gone(tight):
    pid = int(run(tight, "import os\nprint(os.getpid())\nwhile True: pass").stdout)
    wait_for(lambda: not is_running(pid))


def test_a_fork_server_that_dies_is_replaced_and_the_job_is_run_again(tight):
    fork_server = int(run(tight, "import os; os.getppid()").value)
    with ThreadPoolExecutor() as threads:
        job = threads.submit(run, tight, "import os, time; time.sleep(0.2); os.getppid()")
        os.kill(fork_server, signal.SIGKILL)
    assert job.result().verdict == "ok"
    assert int(job.result().value) != fork_server


def test_nothing_outlives_the_process_that_holds_the_sandbox():
    driver = [sys.executable, Path(__file__).with_name("driver.py"), str(os.getuid()), "all"]
    with subprocess.Popen(driver, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        holder.stdout.readline()
        print('"while True: pass"', file=holder.stdin, flush=True)
        wait_for(lambda: len(descendants(holder.pid)) >= 4)
        family = descendants(holder.pid)
        holder.kill()
    wait_for(lambda: not any(map(is_running, family)))


def test_the_check_at_start_notices_when_nothing_is_confined(tmp_path):
    with closing(Sandbox(None, LIMITS)) as unconfined:
        fault = find_fault(unconfined, [tmp_path])
    for escape in ("read a private file", "open a socket", "start a process", f"read {tmp_path}"):
        assert escape in fault


def test_a_child_that_cannot_confine_itself_runs_nothing(tmp_path):
    broken = Rules(Rules.build([]).ruleset, seccomp_filter=b"\xff" * 8)
    with closing(Sandbox(broken, LIMITS)) as sandbox:
        result = run(sandbox, "print('ran')")
    assert (result.verdict, result.stdout) == ("grader_fault", "")


def test_a_hidden_folder_inside_a_readable_one_is_closed():
    hidden = Path(pytest.__file__).parent
    with closing(open_sandbox([hidden], LIMITS)) as sandbox:
        assert sandbox.unconfined_reason is None
        assert run(sandbox, f"open({pytest.__file__!r})").error.type == "PermissionError"
        assert run(sandbox, "import pluggy").verdict == "ok"


def test_a_rehearsal_that_fails_costs_the_job_nothing_and_leaves_no_figure():
    with closing(open_sandbox([Path(mpl.get_data_path(), "fonts")], Limits())) as sandbox:
        result = run(sandbox, "import matplotlib.pyplot as plt; plt.get_fignums()")
    assert (result.verdict, result.value, result.stdout, result.stderr) == ("ok", "[]", "", "")
