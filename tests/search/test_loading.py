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
