"""The few demands on cells that every type and every rule reduces to."""
