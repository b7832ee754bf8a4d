"""Sets Matrix Puzzles up in .venv beside this file, and then starts it.

python run.py [ARGUMENTS]        the window, or any command of `matrixpuzzles`
python run.py test [ARGUMENTS]   the tests, without a display

Any Python may be asked to run this file, so it keeps to the syntax of Python 3.6, and to ASCII.
"""

import contextlib
import ctypes
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

OLDEST, NEWEST = (3, 11), (3, 15)  # the Pythons for which numba and Qt have wheels
CANNOT_START, STOPPED, FAULT = 2, 3, 70  # as the program's own; 1 would mean "proved impossible"

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
IS_WINDOWS = os.name == "nt"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if IS_WINDOWS else "bin/python")

# Run by the environment's Python. It prints where that keeps its packages, and where ours is.
PROBE = """
import importlib.util, os, sys, sysconfig
ours = importlib.util.find_spec("matrixpuzzles")
places = sysconfig.get_path("purelib"), ours and ours.origin or ""
sys.stdout.buffer.write(b"\\0".join(map(os.fsencode, places)))
sys.exit(sys.version_info < {} or sys.prefix == sys.base_prefix)
"""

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


class SetupError(Exception):
    """Something that the user must mend."""


def is_present(library: str) -> bool:  # Python 2 stops here: Matrix Puzzles needs 3.11 or newer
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


def packages_folder() -> "Path | None":
    """None if the environment is missing or stale: its Python has gone, or it has been moved."""
    try:
        probe = [str(PYTHON), "-I", "-c", PROBE.format(OLDEST)]
        said = subprocess.check_output(probe, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None
    packages, ours = map(os.fsdecode, said.split(b"\0"))
    if ours:
        is_stale = ROOT not in Path(ours).resolve().parents
    else:
        is_stale = any(Path(packages).glob("matrixpuzzles-*"))  # installed, but from where?
    return Path(packages) if Path(packages).is_dir() and not is_stale else None


def make_environment() -> Path:
    is_in_use = Path(sys.prefix).resolve() == ENVIRONMENT.resolve()
    if ENVIRONMENT.is_symlink():
        ENVIRONMENT.unlink()  # what it points to may serve others
    elif (ENVIRONMENT / "pyvenv.cfg").exists():
        if is_in_use:
            raise SetupError(f"{ENVIRONMENT} is out of date. Deactivate it, and run this again.")
        print(f"{ENVIRONMENT} is out of date, and is made anew.", file=sys.stderr)
        shutil.rmtree(ENVIRONMENT)
    with contextlib.suppress(FileNotFoundError):
        PYTHON.unlink()  # venv would leave a dead link as it is
    venv.create(ENVIRONMENT, symlinks=not IS_WINDOWS)
    packages = packages_folder()
    if packages is None:
        raise SetupError(f"{ENVIRONMENT} does not work. Delete it, and run this again.")
    return packages


def call_python(*arguments: str) -> int:
    return subprocess.call([PYTHON, "-P", *arguments], cwd=ROOT, stdout=sys.stderr)


def pip_install(packages: Path, with_tests: bool, *options: str) -> None:
    if not (packages / "pip").exists() and call_python("-m", "ensurepip"):
        raise SetupError("This Python has no pip. On Debian and Ubuntu, install python3-venv.")
    # An older wheel is better than a newer version that needs a compiler.
    wanted = ["--prefer-binary", *options, "-e", ".[dev]" if with_tests else "."]
    if call_python("-m", "pip", "install", "-q", *wanted):
        is_too_new = sys.version_info[:2] > NEWEST
        advice = " Python {}.{} is the newest that is known to work.".format(*NEWEST) * is_too_new
        raise SetupError(f"The installation failed; pip's message above says why.{advice}")
    # pip leaves an editable package uncompiled, and Python may be set to write no cache itself.
    call_python("-m", "compileall", "-q", "matrixpuzzles", "gui", "solvers")


def install_package(with_tests: bool) -> None:
    """Install unless the record of the last time still holds, for pyproject.toml and on disk."""
    packages = packages_folder() or make_environment()
    record = packages / "matrixpuzzles.installed"
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = f"{'tests' if with_tests else 'app'} {version}"
    purpose, *names = record.read_text("utf-8").split("\n") if record.exists() else [""]
    is_whole = all((packages / name).exists() for name in names)
    if is_whole and purpose in (f"tests {version}", wanted):
        return
    print(f"Installing into {ENVIRONMENT}, which takes a minute or two...", file=sys.stderr)
    pip_install(packages, with_tests, *([] if is_whole else ["--force-reinstall"]))
    names = [path.name for path in packages.iterdir() if path.name.isidentifier()]
    record.write_text("\n".join([wanted, *set(names) - {"__pycache__"}]), "utf-8")


def opens_window(arguments: "list[str]") -> bool:
    """It does with no argument or one file, but not with a command or an option."""
    commands = [path.stem for path in (ROOT / "matrixpuzzles/cli/commands").glob("*.py")]
    return len(arguments) < 2 and not any(a in commands or a.startswith("-") for a in arguments)


def start(arguments: "list[str]") -> int:
    words = ["-P", "-m", "matrixpuzzles", *arguments]
    if not IS_WINDOWS:  # become the program, so that signals reach it and its status is ours
        os.execv(PYTHON, [str(PYTHON), *words])
    if opens_window(arguments):  # not waited for, so that the console of a double click closes
        subprocess.Popen([PYTHON.with_name("pythonw.exe"), *words])
        return 0
    signal.signal(signal.SIGINT, lambda *_: None)  # the program has it too, and prints its board
    return subprocess.call([PYTHON, *words])


def set_up_and_start(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        needed = "Matrix Puzzles needs Python {}.{} or newer".format(*OLDEST)
        found = "{} is Python {}.{}".format(sys.executable, *sys.version_info)
        raise SetupError(f"{needed}, and {found}.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that pip ends with us
    testing = arguments[:1] == ["test"]
    install_qt_libraries()
    install_package(testing)
    if testing:
        in_parallel = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every run compiles every test anew
        return subprocess.call([PYTHON, "-m", "pytest", *in_parallel, *arguments[1:]], cwd=ROOT)
    return start(arguments)


def main(arguments: "list[str]") -> int:
    try:
        return set_up_and_start(arguments)
    except KeyboardInterrupt:
        return STOPPED
    except (SetupError, OSError) as error:
        print(error, file=sys.stderr)
        return CANNOT_START
    except Exception as error:
        print(f"run.py: internal error: {type(error).__name__}: {error}", file=sys.stderr)
        return FAULT


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
