"""The product's limits. Input beyond them is refused before anything is allocated."""

MAGIC_ORDER = 5_200
SUDOKU_SIDE = 100
CRYPTOSUM_SIDE = 100
GRID_SIDE = 5_000

CELL_VALUE = 10**12  # the sum of any line then fits in 64 bits with room to spare
RULE_TOTAL = 10**18
RULE_CELLS = 1_000_000
GRID_DIGITS = 1_000  # of one number in a number grid, decimals included
HISTORY_CELLS = 60_000_000  # changed by all steps of undo together: the oldest steps go first
SEED = 2**63 - 1
