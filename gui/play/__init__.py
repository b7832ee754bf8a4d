"""Play mode: pencil marks, aids, the clock and hints."""
