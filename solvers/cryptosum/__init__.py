"""Methods."""

METHODS = ()
