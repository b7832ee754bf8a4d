"""The words of rules, as Help and the Rules panel explain them."""

from matrixpuzzles.model.formula.parser import FIRST_CELLS

WINDOW = "window"
GROUP_MEANINGS = {
    "row": "Its cells from left to right, less the holes",
    "column": "Its cells from top to bottom, less the holes",
    "diagonal": "The two long ones of a square",
    "box": "The boxes of a Sudoku",
    "region": "The regions that are painted on the board",
    "neighbours": "Two cells that share an edge",
    "touching": "Two cells that share an edge or a corner",
    WINDOW: "So many rows and columns, wherever they cover no hole",
}

FORMULA_PARTS = {
    "r1c2": "a cell",
    "r1c1:r1c4": "a list of cells",
    "+ - * // % **": "whole-number arithmetic",
    "= != < <= > >=": "they chain, and count as 1 or 0",
    "and or not": "join conditions",
    "sum product min max": "of a list, in brackets",
    "abs(x)": "x without its sign",
    "count(2, LIST)": "how many are 2",
    "for each row": "gives it a list, called cells",
    f"{' '.join(FIRST_CELLS)} cells[-1]": "its first four, and its last",
}
FORMULA_EXAMPLES = {
    "r1c1 + r2c2 = 2 * r3c3": "r3c3 is the mean of the other two.",
    "product(r1c1:r1c3) = 24": "The three cells multiply to 24.",
    "count(1, cells) = 2 for each row": "Every row holds exactly two ones.",
    "abs(a - b) > 1 for each neighbours": "Neighbours differ by 2 or more.",
    "a < b < c or a > b > c for r1c1 r2c2 r3c3": "The three cells rise or fall.",
}
