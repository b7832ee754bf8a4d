"""Every published figure, measured beside its peer: `python -m benchmarks`."""
