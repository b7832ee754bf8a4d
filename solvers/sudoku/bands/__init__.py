"""The 9×9 engine, on band-wise bit boards."""
