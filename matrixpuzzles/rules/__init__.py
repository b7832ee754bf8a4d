"""Rules that people add by hand, and their text form."""
