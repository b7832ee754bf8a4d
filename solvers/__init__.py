"""The solving methods. They are found through entry points, never imported by name."""
