"""The page on which a puzzle is picked: by its type, and then empty, fresh or stored."""
