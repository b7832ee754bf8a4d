"""What the methods start from: a full board, and the demands that it has yet to meet."""
