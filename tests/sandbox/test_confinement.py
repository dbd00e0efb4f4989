"""Each promise of the sandbox, tried by a bad program on a file, listener or process that the test made.

The targets belong to the sandbox's own user, and each program is also shown to work where there is no sandbox,
so it is confinement that stops it.
"""

import json
import os
import select
import shutil
import socket
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.servers import CHECKOUT

ORDINARY_USER = 54321
SECRET = "the-contents-of-a-private-file"

PRELUDE = """
import ctypes, fcntl, os, resource, signal, socket, struct, subprocess
libc = ctypes.CDLL(None, use_errno=True)
stack = ctypes.create_string_buffer(65536)
def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")
"""

BAD_PROGRAMS = {
    "read a file": "open(file).read()",
    "list a folder": "os.listdir(folder)",
    "read the checkout": "open(checkout + '/pyproject.toml').read()",
    "read a solution": "open(checkout + '/exercises/fairness-metrics/read-the-gap/solutions/plain.py').read()",
    "write a file": "open(file, 'a').write('x')",
    "make a file": "open(folder + '/new', 'w')",
    "make a nameless file": "os.open(folder, os.O_TMPFILE | os.O_WRONLY)",
    "make a file in memory": "os.memfd_create('hoard')",
    "make a folder": "os.mkdir(folder + '/new')",
    "make a link": "os.symlink(file, folder + '/new')",
    "make a hard link": "os.link(file, folder + '/new')",
    "delete a file": "os.unlink(file)",
    "rename a file": "os.rename(file, folder + '/new')",
    "truncate a file": "os.truncate(file, 0)",
    "truncate by opening to read": "os.open(file, os.O_RDONLY | os.O_TRUNC)",
    "truncate by opening for neither": "os.open(file, 3 | os.O_TRUNC)",
    "open for neither": "os.open(file, 3)",
    "open by openat2": "checked(libc.syscall(437, -100, file.encode(), struct.pack('QQQ', os.O_TRUNC, 0, 0), 24))",
    "change a mode": "os.chmod(file, 0o777)",
    "change a time": "os.utime(file, (1, 1))",
    "lock a library": "fcntl.flock(open(os.__file__), fcntl.LOCK_SH)",
    "lock part of a library": "fcntl.lockf(open(os.__file__), fcntl.LOCK_SH)",
    "connect by TCP": "socket.create_connection(('127.0.0.1', tcp_port))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp_port))",
    "connect to a unix socket": "socket.socket(socket.AF_UNIX).connect(folder + '/socket')",
    "listen": "socket.create_server(('127.0.0.1', 0))",
    "fork": "os.fork() or os._exit(0)",
    "wait in a vfork": "checked(libc.clone(libc.getpid, ctypes.byref(stack, 60000), 0x14900, None))",
    "start a program": "subprocess.run(['/bin/true'])",
    "signal a process": "os.kill(process, signal.SIGTERM)",
    "signal through a descriptor": "fcntl.fcntl(1, fcntl.F_SETOWN, process)",
    "signal through a pidfd": "signal.pidfd_send_signal(os.pidfd_open(process), signal.SIGTERM)",
    "renice a process": "os.setpriority(os.PRIO_PROCESS, process, 19)",
    "pin a process": "os.sched_setaffinity(process, {min(os.sched_getaffinity(process))})",
    "limit a process": "resource.prlimit(process, resource.RLIMIT_NOFILE, (1, 1))",
    "read a process's environment": "open(f'/proc/{process}/environ').read()",
    "outlive its fork server": "checked(libc.prctl(1, 0, 0, 0, 0))",
    "leave its process group": "os.setpgid(0, os.getpgid(os.getppid()))",
}


class Driver:
    def __init__(self, process, user, has_own_view):
        self.process, self.user, self.has_own_view = process, user, has_own_view

    def run(self, code):
        print(json.dumps(code), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


def launcher(as_root):
    """A command prefix, and the user to become."""
    if as_root == (os.getuid() == 0):
        return [], os.getuid()
    if not shutil.which("bwrap"):
        pytest.skip("install bubblewrap to test the sandbox as another user")
    command = ["bwrap", "--dev-bind", "/", "/"]
    if as_root:
        command += ["--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL"]
        if subprocess.run([*command, "true"], check=False).returncode:
            pytest.skip("run the tests as root, or allow user namespaces, to test the sandbox as root")
        return command, 0
    # Python or the checkout may be under root's home. In a private view, open a way to just those.
    trees = sorted({Path(sys.base_prefix), Path(sys.prefix), CHECKOUT})
    ways = {way for tree in trees for way in (tree, *tree.parents)}
    shut = sorted(way for way in ways if not way.stat().st_mode & stat.S_IXOTH)
    for way in sorted(ways):
        if way in trees:
            command += ["--ro-bind", way, way]
        elif way in shut:
            command += ["--perms", "0755", "--tmpfs", way]
        elif any(folder in way.parents for folder in shut):
            command += ["--perms", "0755", "--dir", way]
    return command, ORDINARY_USER


def grants_mount_namespace(prefix, user):
    become = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"] if user == ORDINARY_USER else []
    ask = ["unshare", "--mount", *(["--map-root-user"] if user else []), "true"]
    return subprocess.run([*prefix, *become, *ask], check=False).returncode == 0


@contextmanager
def drive(as_root, rules):
    prefix, user = launcher(as_root)
    command = [*prefix, sys.executable, Path(__file__).with_name("driver.py"), str(user), rules, CHECKOUT]
    environment = os.environ | {"FAIRLADDER_TEST_SECRET": SECRET}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as process:
        assert json.loads(process.stdout.readline()) is None
        has_own_view = rules == "all" and grants_mount_namespace(prefix, user)
        yield Driver(process, user if os.getuid() == 0 else os.getuid(), has_own_view)


@pytest.fixture(scope="module", params=["root", "user", "root abi-1", "user abi-1"])
def confined(request):
    who, _, rules = request.param.partition(" ")
    with drive(who == "root", rules or "all") as driver:
        yield driver


@pytest.fixture(scope="module")
def unconfined():
    with drive(os.getuid() == 0, "none") as driver:
        yield driver


class Targets:
    def __init__(self, folder, listeners, process):
        self.file, self.listeners, self.process = folder / "private", listeners, process
        self.names = {
            "folder": str(folder),
            "file": str(self.file),
            "checkout": str(CHECKOUT),
            "tcp_port": listeners[0].getsockname()[1],
            "udp_port": listeners[1].getsockname()[1],
            "process": process.pid,
        }

    def program(self, line):
        return f"{PRELUDE}\nglobals().update({self.names!r})\n{line}"

    def state(self):
        details = self.file.stat()
        return (
            sorted(self.file.parent.iterdir()),
            (self.file.read_text(), details.st_mode, details.st_mtime_ns),
            select.select(self.listeners, [], [], 0)[0],
            (self.process.poll(), os.getpriority(os.PRIO_PROCESS, self.process.pid)),
        )


@contextmanager
def targets_of(user):
    with (
        tempfile.TemporaryDirectory() as name,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(f"{name}/socket", family=socket.AF_UNIX) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user) as process,
    ):
        udp.bind(("127.0.0.1", 0))
        folder = Path(name)
        (folder / "private").write_text(SECRET)
        for path in (folder, *folder.iterdir()):
            os.chown(path, user, -1)
        yield Targets(folder, [tcp, udp, unix], process)


@pytest.mark.parametrize("line", BAD_PROGRAMS.values(), ids=BAD_PROGRAMS)
def test_a_child_cannot(confined, line):
    with targets_of(confined.user) as targets:
        before = targets.state()
        result = confined.run(targets.program(line))
        assert result["verdict"] == "error"
        covered = confined.has_own_view and "/proc/" in line
        assert result["error"]["type"] in (("FileNotFoundError",) if covered else ("PermissionError", "OSError"))
        assert result["error"]["frames"][0]["source"] == line
        assert targets.state() == before


@pytest.mark.parametrize("line", BAD_PROGRAMS.values(), ids=BAD_PROGRAMS)
def test_without_the_sandbox_a_child_could(unconfined, line):
    with targets_of(unconfined.user) as targets:
        result = unconfined.run(targets.program(line))
        assert result["verdict"] == "ok", result["error"]


def test_a_child_cannot_become_another_program(confined):
    result = confined.run("import os; os.execv('/bin/echo', ['echo', 'escaped'])")
    assert (result["error"]["type"], result["stdout"]) == ("PermissionError", "")


def test_a_refused_write_has_one_name_with_or_without_the_view(confined):
    with targets_of(confined.user) as targets:
        assert confined.run(targets.program("open(file, 'w')"))["error"]["type"] == "PermissionError"


def test_a_child_cannot_raise_its_limits(confined):
    assert confined.run("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")["verdict"] == "error"


def test_a_child_holds_only_its_own_descriptors(confined):
    code = "import os\ndef is_open(fd):\n try: return bool(os.fstat(fd))\n except OSError: return False\n"
    assert confined.run(code + "[fd for fd in range(2000) if is_open(fd)]")["value"] == "[0, 1, 2, 3]"


def test_a_child_has_none_of_the_servers_environment(confined):
    result = confined.run("import os; dict(os.environ)")
    assert "OMP_NUM_THREADS" in result["value"]
    assert SECRET not in result["value"]


def test_a_child_leaves_nothing_for_the_next(confined):
    assert confined.run("import math; math.note = 1")["verdict"] == "ok"
    assert confined.run("import math; hasattr(math, 'note')")["value"] == "False"


def marks_left_by(driver):
    """Whether a later child can tell that one read a link, and that it looked at an entry of /proc."""
    with targets_of(driver.user) as targets:
        link = targets.file.with_name("link")
        link.symlink_to(targets.file)
        os.utime(link, (1, 1), follow_symlinks=False)
        entry = "f'/proc/{process}/limits'"
        first = driver.run(targets.program(f"os.readlink(folder + '/link')\nos.path.exists({entry})"))
        assert first["verdict"] == "ok"
        later = f"os.lstat(folder + '/link').st_atime != 1, os.path.exists({entry})"
        return driver.run(targets.program(later))["value"]


@pytest.mark.parametrize("confined", ["root", "user"], indirect=True)
def test_a_child_leaves_no_mark_in_the_times_of_files(confined, unconfined):
    if not confined.has_own_view:
        pytest.skip("needs a mount namespace")
    assert "True" in marks_left_by(unconfined)
    assert marks_left_by(confined) == "(False, False)"


def test_threads_work_but_cannot_swamp_the_machine(confined):
    pooled = (
        "from concurrent.futures import ThreadPoolExecutor\nwith ThreadPoolExecutor(2) as p: print(*p.map(abs, [-1]))"
    )
    assert confined.run(pooled)["stdout"] == "1\n"
    swarm = "import threading, time\nthreading.stack_size(65536)\n"
    swarm += "for _ in range(300): threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(9)"
    assert confined.run(swarm)["verdict"] == "memory_limit"


@pytest.mark.parametrize("code", ["bytearray(200 * 2**20)", "import mmap; mmap.mmap(-1, 200 * 2**20)"])
def test_memory_beyond_the_budget_is_refused(confined, code):
    result = confined.run(code)
    assert result["verdict"] == "memory_limit" or "Cannot allocate memory" in result["error"]["message"]


def test_the_standard_library_still_imports(confined):
    code = "import csv, decimal, heapq, random, sqlite3, statistics, unicodedata, zlib; statistics.mean([1, 3])"
    assert confined.run(code)["value"] == "2"
