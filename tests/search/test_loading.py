"""Compiling, the cache and the compiler's life, in real processes with a tiny kernel."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest

from matrixpuzzles.search.job import Job
from matrixpuzzles.solvers.jit import loading

HELPER = """
from matrixpuzzles.solvers.jit.decorators import helper

@helper
def factor():
    return {}
"""

KERNELS = """
import os, time
from pathlib import Path
from numba.core import event
from matrixpuzzles.solvers.jit.decorators import kernel
from .helpers import factor

HERE = Path(__file__).parents[1]

class Log(event.Listener):
    def on_start(self, started):
        if started.data["dispatcher"].py_func.__name__ == "factor":
            with open(HERE / "compilers", "a") as log:
                print(os.getpid(), file=log)
            while (HERE / "hold").exists():
                time.sleep(0.02)

    def on_end(self, _):
        pass

event.register("numba:compile", Log())

@kernel("int64(int64)", interpretable=True)
def scaled(number):
    return factor() * number
"""

LOAD = """
import os
from concurrent.futures import ThreadPoolExecutor
from matrixpuzzles.solvers.jit.loading import load
with ThreadPoolExecutor(3) as pool:
    list(pool.map(list, [load("own.kernels", compiled=True) for _ in range(3)]))
from own.kernels import scaled
print(scaled(7), scaled.is_cached)
"""

ANSWER = """
from matrixpuzzles.search import background
from matrixpuzzles.solvers.jit.loading import done_before_compiling, load
list(load("own.kernels"))
from own.kernels import scaled
print(done_before_compiling("own.kernels", lambda: scaled(7) == 14), scaled.is_compiled)
"""

IN_A_JOB = """
from matrixpuzzles.search.job import Job
from matrixpuzzles.solvers.jit.loading import load

class Loading(Job):
    {} = True

    def _work(self):
        yield from (each.preparing for each in load("own.kernels", {}))

Loading().run()
from own.kernels import scaled
print(scaled.is_compiled)
"""


class Place:
    def __init__(self, folder):
        self.folder = folder
        self.environment = os.environ | {
            "PYTHONPATH": str(folder),
            "PYTHONDONTWRITEBYTECODE": "1",
            "NUMBA_CACHE_DIR": str(folder / "cache"),
        }
        (folder / "own").mkdir()
        (folder / "own" / "kernels.py").write_text(KERNELS)
        (folder / "own" / "helpers.py").write_text(HELPER.format(2))
        (folder / "compilers").touch()

    def start(self, script):
        command = [sys.executable, "-c", script]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, text=True
        )

    def run(self, script):
        return self.start(script).communicate()[0].strip()

    @property
    def compilers(self):
        return [int(word) for word in (self.folder / "compilers").read_text().split()]

    def cached(self, pattern):
        return list((self.folder / "cache").rglob(pattern))


@pytest.fixture
def place(tmp_path):
    yield Place(tmp_path)
    (tmp_path / "hold").unlink(missing_ok=True)


def wait_until(condition):
    while not condition():
        time.sleep(0.02)


def is_running(process):
    with suppress(OSError), open(f"/proc/{process}/stat") as status:  # noqa: PTH123
        return status.read().rpartition(")")[2].split()[0] != "Z"
    return False


def test_threads_and_processes_share_one_compile_in_a_child_process(place):
    users = [place.start(LOAD) for _ in range(2)]
    assert [user.communicate()[0] for user in users] == ["14 True\n"] * 2
    assert len(place.compilers) == 1
    assert place.compilers[0] not in [user.pid for user in users]


def test_a_kernel_is_cached_until_a_helper_in_another_file_changes(place):
    assert (place.run(LOAD), place.run(LOAD), len(place.compilers)) == ("14 True", "14 True", 1)
    (place.folder / "own" / "helpers.py").write_text(HELPER.format(3))
    assert place.run(LOAD) == "21 True"


def flip_the_middle(data):
    middle = len(data) // 4
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def test_a_damaged_cache_is_rebuilt(place):
    place.run(LOAD)
    damages = [("*.nbi", lambda _: b"garbage"), ("*.nbc", lambda data: data[:999])]
    for pattern, damage in [*damages, ("*.nbc", flip_the_middle)]:
        (file,) = place.cached(pattern)
        file.write_bytes(damage(file.read_bytes()))
        before = len(place.compilers)
        assert (place.run(LOAD), len(place.compilers)) == ("14 True", before + 1)


def test_with_nowhere_to_write_it_compiles_for_itself(place):
    blocked = place.folder / "own" / "__pycache__"
    blocked.touch()
    place.environment |= dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(blocked))
    assert place.run(LOAD) == "14 False"
    assert place.run(IN_A_JOB.format("is_unhurried", "compiled=True")) == "False"


def test_it_does_without_the_private_names_of_numba(place):
    hide = "import sys; sys.modules['matrixpuzzles.solvers.jit.numba_internals'] = None\n"
    use = "from own.kernels import scaled; scaled.compile(); print(scaled(7), scaled.is_cached)"
    assert (place.run(hide + use), place.run(hide + use)) == ("14 False", "14 True")
    place.cached("*.nbi")[0].write_bytes(b"garbage")
    assert place.run(hide + use) == "14 False"


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at /proc")
def test_a_compiler_ends_with_its_parent_even_if_that_is_killed(place):
    (place.folder / "hold").touch()
    with place.start(LOAD) as user:
        wait_until(lambda: place.compilers)
        assert is_running(place.compilers[0])
        user.kill()
    wait_until(lambda: not is_running(place.compilers[0]))
    assert not place.cached("*.nb*")


def test_a_short_command_starts_no_compiler_until_it_has_run_its_course(place):
    assert (place.run(ANSWER), place.compilers) == ("True False", [])
    (place.folder / "hold").touch()
    assert place.run(ANSWER + "background.carry_on()") == "True False"
    (place.folder / "hold").unlink()
    wait_until(lambda: place.cached("*.nbc"))
    assert place.run(ANSWER).endswith(" True")


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at /proc")
def test_a_compiler_that_carries_on_leaves_the_folder_but_not_its_cache(place):
    place.environment |= {"NUMBA_CACHE_DIR": "cache", "PYTHONPATH": "."}
    (place.folder / "hold").touch()
    place.run(ANSWER + "background.carry_on()")
    wait_until(lambda: place.compilers)
    assert os.path.realpath(f"/proc/{place.compilers[0]}/cwd") == "/"
    (place.folder / "hold").unlink()
    wait_until(lambda: place.cached("*.nbc"))


def test_what_is_interpreted_waits_for_the_compiler_that_is_at_work(monkeypatch):
    class Compiler:
        def __init__(self, _program, _modules):
            self.has_ended = False

        def wait(self, _seconds):
            return self.has_ended

    monkeypatch.setattr(loading.background, "ChildProcess", Compiler)
    monkeypatch.setattr(loading, "_compilers", {})
    monkeypatch.setattr(loading, "_needed", {})
    monkeypatch.setattr(loading, "_seconds_interpreted", {"first": 9, "second": 9})
    first = loading._compiler_if_overdue("first")
    assert loading._compiler_if_overdue("second") is None
    first.has_ended = True
    assert loading._compiler_if_overdue("second") not in (None, first)


def test_interpreted_time_is_reported_but_spends_no_time_limit(monkeypatch):
    ticks = count()
    clock = SimpleNamespace(perf_counter=lambda: next(ticks))
    monkeypatch.setattr(loading, "time", clock)
    monkeypatch.setattr(loading, "_missing", lambda _: ["a kernel"])
    monkeypatch.setattr(loading, "_note_interpreted", lambda *_: None)

    def slices():
        while job.seconds < 100 and next(ticks) < 1000:
            time.sleep(0.005)
        yield False

    class Interpreted(Job):
        def _work(self):
            yield from loading._pausable(["module"], slices(), True)

    (job := Interpreted()).run(time_limit=50)
    assert job.done
    assert job.seconds >= 100


def test_a_job_that_is_timed_waits_for_compiled_code(place):
    assert place.run(IN_A_JOB.format("needs_full_speed", "compiled=False")) == "True"
