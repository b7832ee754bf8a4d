"""Work in the background: threads, the search, warming up, and garbage collection."""
