"""`balance`: trades between rows, then between columns."""
