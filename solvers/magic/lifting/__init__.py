"""`lifting`: a search bit by bit, for small squares with many sums."""
