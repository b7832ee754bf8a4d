"""Grids written as text: cut into blocks, split into cells, and read as one type of puzzle.

Start at `puzzle.read_text`. The words used here:

block       the lines of one puzzle: headers, titles, rows, rules and remarks
header      a comment that says something of the puzzle, such as `# title: One`
title       words above the rows; below them, words that are no rule are a remark
ruler       a drawn line, such as ---+---
plain row   a row of nothing but cells: no label and no symbol
run         cells with no separators between them, such as 53..7....
board       a puzzle whose cells are filled in, unlike a number grid
stated type one that is never guessed, and so must be named: all but the first four
newer rule  a rule that the first release lacked. There such a line was a title, so right above a
            grid it is one still
caption     `Total: 60` or `total,60`, for the rule `total 60`
"""
