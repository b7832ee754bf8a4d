"""The board widget: selection, typing, dragging and zoom."""
