"""The lab: the doubling experiment in a window."""
