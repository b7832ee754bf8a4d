"""Imports CP-SAT without stalling other threads."""

import ctypes
import os
import sys
from importlib.util import find_spec

# Python holds the interpreter while it loads a library, which for this one takes long enough to
# stall the window. ctypes lets go of it, and the import then finds the library loaded.
if sys.platform == "linux":
    _spec = find_spec("ortools.sat.python.cp_model_helper")
    if _spec and _spec.origin:
        ctypes.CDLL(None).dlopen(os.fsencode(_spec.origin), sys.getdlopenflags())

from ortools.sat.python import cp_model

__all__ = ["cp_model"]
