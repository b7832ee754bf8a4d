"""The manual, shipped so that Help can show it."""
