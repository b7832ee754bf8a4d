"""The doubling experiment: how a method's time grows with the size of the board."""
