"""`--cluster`, on clusters that the tests start themselves."""

import json
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from local_cluster import WITHOUT_PACKAGE, LocalCluster, wait_until
from matrixpuzzles.search import cluster as clusters
from matrixpuzzles.search.parcels import Pace
from sudoku_cases import part_of_a_solution

GIVENS = np.array([part_of_a_solution(9, 0.5, seed) for seed in range(30)])
LINES = ["".join(map(str, each.ravel())) for each in GIVENS]
EMPTY_LINE, CLASH = "." * 81, "11" + "." * 79
FILES = {
    "listing": "\n".join([*LINES * 5, CLASH, "1" * 80, *LINES]),
    "squares": "8 . .\n. . .\n. . 2\n\n. . .\n. 1 .\n. . .\n\n. 1 .\n. . .\n. . .\nodd r2c1\n",
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LocalCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.workers = cluster.add_workers(2)
        yield cluster


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(clusters, "_CONNECTING_SECONDS", 60)  # the machine may be busy


@pytest.fixture
def impatient(patient, monkeypatch):
    monkeypatch.setattr(clusters, "_CONNECTING_SECONDS", 0.3)


def timeless(text):
    return re.sub(r'"seconds":[^,]+|Solved in [^b]+', "", text)


def assert_refused(outcome, *words):
    assert (outcome.status, outcome.out) == (2, "")
    assert len(outcome.err.splitlines()) == 1
    assert all(word in outcome.err for word in words), outcome.err


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("listing", "solve --seed 1 --json --output out.txt"),
        ("listing", "count --limit 2"),
        ("listing", "solve --method guessing"),
        ("squares", "solve --seed 1 --type magic-square --output out.txt"),
        ("squares", "count --json --type magic-square --output out.txt"),
    ],
)
def test_a_cluster_says_and_stores_what_this_machine_does(command, cluster, file, words):
    outcomes, written = [], Path("out.txt")
    for place in (["--workers", 1], ["--cluster", cluster.address]):
        outcome = command(f"{words} -", *place, stdin=FILES[file])
        # The type is stated anew for each stack of boards.
        stored = written.exists() and written.read_text("utf-8").replace("# type: sudoku\n", "")
        outcomes.append((outcome.status, timeless(outcome.out), outcome.err, stored))
        written.unlink(missing_ok=True)
    assert outcomes[0] == outcomes[1]
    assert outcome.out.count("line") >= 3 or "no method 'guessing'" in outcome.err


def test_an_experiment_makes_the_same_runs(command, cluster):
    words = "experiment --type number-grid --sizes 5,10 --runs 4 --seed 1 --json --output"
    here, there = command(words, "here"), command(words, "there", "--cluster", cluster.address)
    assert there.status == 0
    rows = [[row for row in each.objects if "size" in row] for each in (here, there)]
    assert [(row["size"], row["completed"]) for row in rows[1]] == [(5, 4), (10, 4)]
    work = [[{key: row[key] for key in row if "tested" in key} for row in each] for each in rows]
    assert work[0] == work[1] and all(work[0])


def test_solve_many_takes_dasks_own_executor(cluster):
    givens = np.tile(GIVENS, (100, 1, 1))
    answers = mp.solve_many(givens, workers=2, executor=cluster.client.get_executor())
    assert (answers.solutions == givens)[givens > 0].all()
    assert all(checker.is_sudoku(each.tolist()) for each in answers.solutions[::29])


def test_parcels_grow_to_a_fraction_of_a_second_and_shrink_again():
    pace, sizes = Pace(1, 10**6), []
    for seconds_each in [1e-5] * 6 + [10]:
        pace.note(pace.size, pace.size * seconds_each)
        sizes.append(pace.size)
    assert sizes[0] < 100 and 10_000 < sizes[-2] < 100_000 and sizes[-1] == 1


def test_a_single_puzzle_is_answered_here(command, cluster):
    outcome = command("count --type magic-square --size 3 --cluster", cluster.address)
    assert (outcome.status, outcome.out) == (0, "8 solutions\n")
    assert "answered here" in outcome.err


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize(
    "words",
    [
        "count many.txt",
        "experiment --type sudoku --method backtracking --sizes 36 --share 40% --output lab",
    ],
)
def test_ctrl_c_ends_the_command_and_its_tasks(cluster, tmp_path, words):
    (tmp_path / "many.txt").write_text("\n".join([EMPTY_LINE] * 4), "utf-8")
    words = [sys.executable, "-m", "matrixpuzzles", *words.split(), "--cluster", cluster.address]
    with subprocess.Popen(words, cwd=tmp_path, stdout=-1, stderr=-1, text=True) as process:
        try:
            wait_until(lambda: process.poll() is not None or len(cluster.busy_workers()) == 2)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 3
    assert re.fullmatch(r"(Stopped\. To resume.*\n)?", errors)
    wait_until(lambda: not cluster.busy_workers())


def test_a_worker_that_dies_loses_no_answer(command, cluster):
    """Each empty board keeps a worker busy until the time limit."""
    text = "\n".join([EMPTY_LINE] * 3 + LINES)
    words = "count - --json --time-limit 0.3 --cluster"
    wait_until(lambda: not cluster.busy_workers())
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(command, words, cluster.address, stdin=text)
        wait_until(lambda: running.done() or cluster.workers[0].pid in cluster.busy_workers())
        cluster.remove(cluster.workers.pop(0))
        assert not running.done()
    answers = running.result().objects
    assert [answer["line"] for answer in answers] == list(range(1, 34))
    assert [each["count"] for each in answers[3:]] == mp.solve_many(
        GIVENS, limit=999
    ).counts.tolist()
    cluster.workers += cluster.add_workers(1)


def test_a_cluster_through_its_troubles(command, tmp_path, monkeypatch):
    """One test, since each scheduler takes a second to start."""

    def count(text=FILES["listing"]):
        return command("count - --json --cluster", cluster.address, stdin=text)

    (tmp_path / "matrixpuzzles-0.9.dist-info").mkdir()
    (tmp_path / "matrixpuzzles-0.9.dist-info/METADATA").write_text("Version: 0.9\n", "utf-8")
    with LocalCluster(tmp_path, WITHOUT_PACKAGE) as cluster:  # a scheduler needs none
        with monkeypatch.context() as patch:  # no wait for a first worker
            find = clusters.Cluster._find_workers
            patch.setattr(clusters.Cluster, "_find_workers", lambda self, _: find(self, 0))
            assert_refused(count(), cluster.address, "no workers")

        (worker,) = cluster.add_workers(1)  # it finds that record in its folder
        assert_refused(count(), "another version of Matrix Puzzles: 0.9")
        cluster.remove(worker)

        (tmp_path / "matrixpuzzles-0.9.dist-info").rename(tmp_path / "gone")
        cluster.add_workers(1, NUMBA_CACHE_DIR=str(tmp_path / "nothing-compiled"))
        expected = mp.solve_many(GIVENS[:3], limit=999).counts.tolist()
        assert [each["count"] for each in count("\n".join(LINES[:3])).objects] == expected

        with clusters.connect(cluster.address) as executor:
            (worker,) = cluster.add_workers(1, WITHOUT_PACKAGE)
            with pytest.raises(mp.PuzzleError, match="that joined last lacks Matrix Puzzles"):
                list(executor.map(time.sleep, [0.1] * 50))
        assert_refused(count(), "the worker tcp://127.0.0.1:", "lacks Matrix Puzzles")
        cluster.remove(worker)

        # A worker may still be busy with what went before, so that alone shows no connection.
        submitted, submit = [], clusters.Cluster.submit
        monkeypatch.setattr(
            clusters.Cluster, "submit", lambda *call: submitted.append(call) or submit(*call)
        )
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(count, "\n".join([EMPTY_LINE] * 2))
            wait_until(lambda: running.done() or (submitted and cluster.busy_workers()))
            cluster.client.close()
            cluster.scheduler.kill()
        assert_refused(running.result(), "the connection to the scheduler is lost")


def test_a_worker_of_another_version_that_joins_later_is_refused(cluster, monkeypatch):
    with clusters.connect(cluster.address) as executor:
        assert executor.submit(json.loads, "1").result() == 1
        monkeypatch.setattr("matrixpuzzles.search.remote.edition", lambda: "2.0")
        with pytest.raises(mp.PuzzleError, match=r"another version .* where this is 2\.0"):
            executor.submit(json.loads, "1").result()


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_that_does_not_answer(command, impatient, listens):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        address = f"127.0.0.1:{held.getsockname()[1]}"
        outcome = command("experiment --type sudoku --output lab --cluster", address)
    assert_refused(outcome, address, "no Dask scheduler answers")
    assert not Path("lab").exists()


@pytest.mark.parametrize("address", ["", "8786", "tcp://", "pigeon://127.0.0.1:0", "127.0.0.1:x"])
def test_what_is_no_address(command, address):
    outcome = command("solve - --cluster", address, stdin=FILES["listing"])
    assert_refused(outcome, "is not a scheduler's address")


def test_a_missing_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, clusters.__name__)
    outcome = command("solve - --cluster 127.0.0.1:0", stdin=FILES["listing"])
    assert_refused(outcome, "needs Dask", "[cluster]")


def test_workers_are_for_this_machine_alone(command):
    outcome = command("solve - --workers 2 --cluster 127.0.0.1:0")
    assert outcome.status == 2
    assert "--cluster: not allowed with argument --workers" in outcome.err


def test_nothing_else_loads_dask():
    program = """
import sys
from matrixpuzzles.cli.main import main
import matrixpuzzles.cli.commands.experiment, matrixpuzzles.cli.commands.solve
assert main("count --type number-grid --size 2".split()) == 2
assert not {"dask", "distributed"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
