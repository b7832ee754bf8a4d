"""One painter for each built-in puzzle type."""
