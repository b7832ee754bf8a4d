"""The contract for solving methods, and the loops that drive them."""
