"""Child processes that work for a method, such as its compiler.

A child ends with its parent, however that ends, since it watches a pipe that only the parent holds.
The exception is a command that ran its course: it calls `carry_on`, so that those who only ever
run short commands get their solvers compiled too.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import suppress

from .job import current_job

_YIELD, _CARRY_ON = b"y", b"c"  # what a parent can say
_NICENESS = 3  # half a share of a busy core: a search may come to wait for it, and cannot undo it
_GRACE_SECONDS = 1.0

UNINTERRUPTED = threading.Lock()
"""A child holds this for what its parent's end must not cut short, such as writing a file."""

_children: list["ChildProcess"] = []
_left_for_later = defaultdict[str, dict[str, None]](dict)


class ChildProcess:
    """`python -m PROGRAM ARGUMENTS`, for a program that makes a `Parent` as it starts."""

    def __init__(self, program: str, arguments: list[str]) -> None:
        self.program, self.arguments = program, arguments
        self.share_done = 0.0
        self._ended = threading.Event()
        try:
            self._process = subprocess.Popen(
                # -P keeps the user's own files, in the current folder, off the import path.
                [sys.executable, "-P", "-m", program, *arguments],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError:  # to its caller, that is a child which got nothing done
            self._ended.set()
            return
        _children.append(self)
        threading.Thread(target=self._listen, name="child", daemon=True).start()
        if (job := current_job.get()) and job.is_unhurried:
            self._say(_YIELD)

    def wait(self, seconds: float) -> bool:
        """Whether it has ended."""
        return self._ended.wait(seconds)

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process:
            for line in self._process.stdout:
                with suppress(ValueError):
                    self.share_done = float(line)
        self._ended.set()

    def _say(self, word: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has ended
            self._process.stdin.write(word)

    def _end(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        if not self.wait(_GRACE_SECONDS):
            self._process.kill()
            self.wait(_GRACE_SECONDS)


class Parent:
    """A child's side of the pipes."""

    def __init__(self) -> None:
        self.has_left = False  # and the child is to carry on
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
        threading.Thread(target=self._listen, daemon=True).start()

    def report(self, share_done: float) -> None:
        with suppress(OSError):
            os.write(sys.stdout.fileno(), b"%.3f\n" % share_done)

    def _listen(self) -> None:
        while word := os.read(sys.stdin.fileno(), 1):
            _make_way()
            if word == _CARRY_ON:
                self.has_left = True
                return
        with UNINTERRUPTED:
            os._exit(1)


def _make_way() -> None:
    """Lower this process's priority. Linux keeps one for each thread, and means the main one."""
    with suppress(OSError):
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), 0x4000)  # below normal
        else:
            os.setpriority(os.PRIO_PROCESS, os.getpid(), _NICENESS)


def shares_done() -> list[float]:
    """How far each child has come that is at work."""
    return [child.share_done for child in _children if not child.wait(0)]


def leave_for_later(program: str, argument: str) -> None:
    """Note work that is not worth a child while the user waits."""
    _left_for_later[program][argument] = None


def carry_on() -> None:
    """Let the children outlive this process, at a low priority, and start what was left."""
    for program, arguments in _left_for_later.items():
        begun = {
            word for child in _children if child.program == program for word in child.arguments
        }
        if left := [word for word in arguments if word not in begun]:
            ChildProcess(program, left)
    _left_for_later.clear()
    while _children:
        _children.pop()._say(_CARRY_ON)


@atexit.register
def _end_children() -> None:
    for child in _children:
        child._end()
