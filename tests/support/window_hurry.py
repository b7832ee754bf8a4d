"""The real program, worked in a hurry. It prints what it got done, and what died on a worker."""

import faulthandler
import json
import sys
import time
from collections import Counter

from matrixpuzzles.gui import app  # isort: skip  # first, as in the real program

from PySide6.QtCore import QTimer

import matrixpuzzles as mp
from matrixpuzzles.session.session import Session
from thread_watch import ThreadWatch

done = Counter()


def until(condition):
    while not condition():
        yield


def use_the_lab(window):
    """Until the plot has been drawn again a few times in mid-experiment."""
    window.commands.lab.trigger()
    lab = window.side_windows.lab
    lab.form.choose_type("number-grid")
    lab.form.sizes.setText("3, 4")
    lab.form.runs.setValue(100_000)
    lab.start_button.click()
    for _ in range(2):
        yield from until(lambda shown=lab.results.findings: lab.results.findings != shown)
        done["plots"] += 1
    lab.stop_button.click()
    yield from until(lambda: not lab.busy)


def search_and_check(window):
    """A search that ends, a check that ends, and one of each that is left running."""
    window.document.replace(Session(mp.Sudoku(4)))
    window.docks.reveal(window.check)
    window.check.shows_values.setChecked(True)
    yield from until(lambda: not window.check.survey.is_working)
    done["checks"] += window.check.survey.seen is not None
    window.commands.solve.trigger()
    yield from until(lambda: not window.solving.is_busy)
    done["searches"] += window.document.session.puzzle.is_solved
    window.document.replace(Session(mp.MagicSquare(400)))
    window.commands.solve.trigger()
    yield
    window.document.replace(Session(mp.MagicSquare(6)))
    yield


def close_a_window_at_work(workbench):
    window = workbench.open_window()
    window.commands.solve.trigger()
    window.document.replace(Session(mp.MagicSquare(40)))
    yield
    done["windows"] += window.close()


def work(workbench, seconds):
    window, end = workbench.windows[0], time.monotonic() + seconds
    while not done or time.monotonic() < end:
        yield from use_the_lab(window)
        yield from search_and_check(window)
        yield from close_a_window_at_work(workbench)
    window.side_windows.lab.start_button.click()  # the program ends with work under way
    yield
    workbench.close_windows()


def main(seconds):
    faulthandler.enable()
    watch, launch = ThreadWatch(), app.launch

    def launch_and_work(application, file):
        workbench = launch(application, file)
        watch.watch_the_collector()
        steps, timer = work(workbench, seconds), QTimer(application, singleShot=True, interval=10)

        def step():
            watch.look_around()
            try:
                next(steps, None)
            except Exception:
                application.exit(1)
                raise
            timer.start()

        timer.timeout.connect(step)
        timer.start()
        return workbench

    app.launch = launch_and_work
    status = app.main()
    print(json.dumps({"done": done, "strays": watch.strays}))
    return status


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
