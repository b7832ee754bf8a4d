"""The doubling experiment."""
