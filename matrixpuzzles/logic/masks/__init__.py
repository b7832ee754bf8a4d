"""A puzzle and its candidates as bit masks, which the techniques and the generator work on."""
