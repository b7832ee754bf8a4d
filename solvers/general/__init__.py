"""`exact` for any puzzle whose cells hold values. It knows the five primitives and no type."""

from .exact import Exact

METHODS = (Exact(),)
