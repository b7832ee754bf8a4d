"""The first engine: our own propagation and search on bit masks."""
