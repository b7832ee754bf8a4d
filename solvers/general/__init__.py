"""`exact` for any puzzle whose cells hold values. It knows the primitives, and no type."""

from .exact import Exact

METHODS = (Exact(),)
