"""Solving as people do, a step at a time. It works on the model's primitives, so on any type."""
