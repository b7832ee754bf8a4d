"""How soon the window appears, how long it ever stalls, and how soon Stop answers."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from .harness import Table

_HOW = (
    "The real application in a fresh process, drawn off screen. A stall is the longest gap between "
    "the ticks of a 1 ms timer on the GUI thread. Stop is timed until the best board is the "
    "session's. Each search is followed by its autosave."
)


def run(quick: bool) -> Iterator[Table]:
    table = Table("The window", ["while", "longest stall", "Stop"], method=_HOW)
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "MATRIXPUZZLES_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        if not quick:
            environment["NUMBA_CACHE_DIR"] = home  # as on the very first launch
        start = time.time()
        command = [sys.executable, "-m", f"{__package__}.probes.window"]
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout
    shown_at, *rows = map(json.loads, output.splitlines())
    for name, stall, stop in rows:
        table.add(name, f"{stall * 1000:.0f} ms", f"{stop * 1000:.0f} ms" if stop else "")
    launch = "A launch" if quick else "The first launch"
    table.method += f" {launch} had the window on screen in {shown_at - start:.2f} s."
    yield table
