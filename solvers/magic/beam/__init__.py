"""`beam`: beam search, for boards with many pins."""
