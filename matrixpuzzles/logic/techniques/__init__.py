"""The techniques. Each takes a position, and yields the steps that it finds there."""
