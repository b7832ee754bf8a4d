"""The entry point. It imports next to nothing, so that it can set the process up first."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

_STOPPED = 3  # as in `output.Exit`, which is not loaded yet
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # imports make very many, and almost no garbage


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line. Without one, run the process's own, and then expect to exit."""
    if argv is not None:
        from .dispatch import dispatch

        return dispatch(list(argv))
    # An import that Ctrl+C cuts short fails in odd ways, and there is nothing to keep yet.
    on_interrupt = signal.signal(signal.SIGINT, lambda *_: os._exit(_STOPPED))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here would use the others
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from .dispatch import dispatch

    signal.signal(signal.SIGINT, on_interrupt)
    status = dispatch(sys.argv[1:])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()  # or Python searches every object for garbage on its way out
    return status
