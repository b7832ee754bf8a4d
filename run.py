"""Sets Matrix Puzzles up in .venv beside this file, and then starts it.

python run.py [ARGUMENTS]        the window, or any command of `matrixpuzzles`
python run.py test [ARGUMENTS]   the tests, without a display
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What Qt needs on Linux and its wheel does not bring, with Debian's and Ubuntu's package for each.
QT_LIBRARIES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def is_present(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_qt_libraries() -> None:
    missing = [name for name in QT_LIBRARIES if sys.platform == "linux" and not is_present(name)]
    if not missing:
        return
    print(f"Qt needs these system libraries: {', '.join(missing)}", file=sys.stderr)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if all(map(shutil.which, [*sudo, "apt-get"])):
        packages = [QT_LIBRARIES[name] for name in missing]
        subprocess.call([*sudo, "apt-get", "update"], stdout=sys.stderr)
        subprocess.call([*sudo, "apt-get", "install", "-y", *packages], stdout=sys.stderr)


def install_package(with_tests: bool) -> None:
    """Install once for each version of pyproject.toml."""
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    for_tests, for_app = ENVIRONMENT / f"tests-{version}", ENVIRONMENT / f"app-{version}"
    if for_tests.exists() or (for_app.exists() and not with_tests):
        return
    print(f"Installing into {ENVIRONMENT}, which takes a minute or two…", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [str(PYTHON), "-m", "pip", "install", "-q", "-e", ".[dev]" if with_tests else "."]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message above says why.")
    # pip leaves an editable package uncompiled, and Python may be set to write no cache itself.
    subprocess.call([PYTHON, "-m", "compileall", "-q", "matrixpuzzles", "gui", "solvers"], cwd=ROOT)
    (for_tests if with_tests else for_app).touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  # any Python may be asked to run this file
        sys.exit("Matrix Puzzles needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    install_qt_libraries()
    install_package(testing)
    if testing:
        in_parallel = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", *in_parallel, *arguments[1:]], cwd=ROOT)
    with subprocess.Popen([PYTHON, "-P", "-m", "matrixpuzzles", *arguments]) as program:
        while True:
            try:
                return program.wait()
            except KeyboardInterrupt:  # the program has had it too, and prints its best board
                continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
