import os
import subprocess
import sys

KERNEL = """
import os, numba
with open(os.path.join(os.path.dirname(__file__), "importers"), "a") as log:
    print(os.getpid(), file=log)

@numba.njit("int64(int64)", cache=True)
def twice(number):
    return 2 * number
"""

LOAD_IN_THREADS = """
from concurrent.futures import ThreadPoolExecutor
from matrixpuzzles.solvers.loading import load
with ThreadPoolExecutor(3) as pool:
    list(pool.map(list, [load("fresh_kernel") for _ in range(3)]))
from fresh_kernel import twice
print(twice(21), sum(twice.stats.cache_hits.values()))
"""


def test_threads_share_one_compile_in_a_child_process(tmp_path):
    (tmp_path / "fresh_kernel.py").write_text(KERNEL)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", LOAD_IN_THREADS], env=environment)
    assert output.split() == [b"42", b"1"]
    assert len(set((tmp_path / "importers").read_text().split())) == 2


HELPER = """
from matrixpuzzles.solvers.compiling import helper

@helper
def factor():
    return {}
"""

USES_HELPER = """
from matrixpuzzles.solvers.compiling import kernel
from .helpers import factor

@kernel("int64(int64)")
def scaled(number):
    return factor() * number

print(scaled(7), sum(scaled.stats.cache_hits.values()))
"""


def test_a_kernel_is_cached_until_a_helper_in_another_file_changes(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "kernels.py").write_text(USES_HELPER)
    seen = []
    for factor in (2, 2, 3):
        (tmp_path / "own" / "helpers.py").write_text(HELPER.format(factor))
        command = [sys.executable, "-B", "-c", "import own.kernels"]
        seen.append(subprocess.check_output(command, cwd=tmp_path, text=True).strip())
    assert seen == ["14 0", "14 1", "21 0"]
