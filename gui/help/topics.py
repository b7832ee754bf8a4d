"""The topics that the Help menu names, apart from the window that is slow to import."""

MANUAL, PUZZLES, TECHNIQUES, SHORTCUTS = "Manual", "Puzzles and rules", "Techniques", "Shortcuts"
