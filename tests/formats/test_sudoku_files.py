import io
import json

import numpy as np
import pytest

import matrixpuzzles as mp
import shared_data
from file_cases import (
    as_one_line,
    digits,
    drawn,
    everything_in,
    full_sudoku,
    puzzle_in,
    single,
    sparse_sudoku,
)
from matrixpuzzles.formats.reading import scan
from matrixpuzzles.formats.scan_results import Batch

ROWS = sparse_sudoku()
LINE = as_one_line(ROWS)
SOLUTION = as_one_line(full_sudoku(3, 3))
NINE = drawn(ROWS, "").split()


def in_boxes(between, bar, ruler):
    rows = [bar.join(between.join(row[at : at + 3]) for at in (0, 3, 6)) for row in NINE]
    return f"\n{ruler}\n".join("\n".join(rows[at : at + 3]) for at in (0, 3, 6))


ONE_LINERS = [
    *(LINE.replace(".", blank) for blank in ".0*-xX_"),
    f"{LINE} #Hard",
    f"{LINE}#1",
    f"00ab12 {LINE}  7.2",
    f"17\t{LINE}\tED=1.2/1.2",
    f"{LINE}:1:{SOLUTION}",
    f"{LINE},{SOLUTION}",
    f'"{SOLUTION}";"{LINE}"',
    f"  {LINE},",
]


@pytest.mark.parametrize(
    "text",
    [
        *ONE_LINERS,
        f"Today's puzzle\n{LINE}",
        f"puzzle,solution\n{LINE},{SOLUTION}",
        " ".join(LINE),
        " ".join(NINE),
        ",".join(LINE.replace(".", "0")),
        str([int(each) for each in LINE.replace(".", "0")]),
        drawn(ROWS, ""),
        drawn(ROWS, "", "0"),
        drawn(ROWS, "", "X"),
        drawn(ROWS, "", "-"),
        drawn(ROWS, "", "*").replace("\n", ",\n"),
        drawn(ROWS, " ", "-"),
        "Grid 01\n" + drawn(ROWS, "", "0"),
        "Very easy\n" + drawn(ROWS, ""),
        "[Puzzle]\n" + drawn(ROWS, ""),
        str(NINE),
        in_boxes("", "|", "-----------"),
        in_boxes("", "!", "---!---!---"),
        in_boxes("", " ", ""),
        in_boxes("", " ", "").replace(".", "0"),
        in_boxes(" ", " | ", "------+-------+------"),
        in_boxes(" ", "|", "- - -+- - -+- - -"),
        in_boxes(",", " | ", ""),
        in_boxes("|", "||", "=" * 19),
        in_boxes(" | ", " || ", "=" * 19).replace(".", " "),
        in_boxes("\t", "\t\t", "\t" * 10),
        "    1 2 3   4 5 6   7 8 9\n"
        + "".join(
            f"{name} | {' '.join(row)}\n" for name, row in zip("ABCDEFGHI", NINE, strict=True)
        ),
        "3\n1\n" + drawn(ROWS, "\t", "-1"),
        drawn(ROWS, " ", "-1"),
    ],
)
def test_one_puzzle_however_it_is_written(text):
    found = single(text)
    assert isinstance(found.session.puzzle, mp.Sudoku)
    assert (digits(found.session.puzzle), found.line) == (ROWS, None)


@pytest.mark.parametrize(
    ("alphabet", "blank"),
    [
        ("123456789ABCDEFG", "."),
        ("123456789abcdefg", "0"),
        ("0123456789ABCDEF", "."),
        ("ABCDEFGHIJKLMNOP", "."),
        ("abcdefghijklmnop", "0"),
    ],
)
@pytest.mark.parametrize("between", ["", " ", ",", None])
def test_sixteen_by_sixteen_in_letters(alphabet, blank, between):
    rows = sparse_sudoku(4, 4)
    letters = [[cell and alphabet[cell - 1] for cell in row] for row in rows]
    text = as_one_line(letters, blank) if between is None else drawn(letters, between, blank)
    assert digits(puzzle_in("Big one\n" + text)) == rows


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (2, 4)])
def test_smaller_sizes_without_separators(box):
    rows = sparse_sudoku(*box)
    for text in (drawn(rows, ""), as_one_line(rows), drawn(rows, "", "0")):
        assert digits(puzzle_in(text)) == rows


def test_pencil_marks_become_notes():
    cells = [[cell or "159" for cell in row] for row in ROWS]
    row, column = map(int, np.argwhere(np.array(ROWS) == 0)[0])
    cells[row][column] = "u4"
    found = single(drawn(cells))
    puzzle = found.session.puzzle
    assert digits(puzzle.pins_only()) == ROWS
    assert puzzle.entered[row, column] and puzzle.get(row, column) == 4
    assert {note.centre for note in found.session.notes.values()} == {(1, 5, 9)}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (LINE[:-1], 1, "80 cells"),
        (LINE.replace(".", "0")[:-1], 1, "80 cells"),
        (LINE + "1", 1, "82 cells"),
        (LINE[:40] + "k" + LINE[41:], 1, "'k'"),
        ("\n".join(NINE[:8]), 8, "9 rows, not 8"),
        ("\n".join(NINE[:8]).replace(".", "0"), 8, "9 rows, not 8"),
        ("\n".join([*NINE[:4], NINE[4][:8], *NINE[5:]]), 5, "8 cells"),
        ("\n".join([NINE[0][:8] + "o", *NINE[1:]]), 1, "'o'"),
        ("1...\n..5.\n....\n.2..", 2, "1 to 4"),
        (drawn([*ROWS[:8], [10, *ROWS[8][1:]]]), 9, "10"),
    ],
)
def test_a_faulty_grid_is_refused(text, line, cause):
    with pytest.raises(mp.PuzzleError, match=cause) as caught:
        everything_in(text)
    assert caught.value.line == line


def test_a_list_gives_each_puzzle_with_its_line():
    (batch,) = scan("Title\n# comment\n\n" + "\r\n".join(ONE_LINERS), rules=["diagonals"])
    assert batch.givens.tolist() == [ROWS] * len(ONE_LINERS)
    assert batch.lines.tolist() == list(range(4, 4 + len(ONE_LINERS)))
    assert batch.template.rule("diagonals")


@pytest.mark.parametrize(
    "bad",
    [LINE[:80], LINE + "1", LINE + "k", "k" + LINE[1:], "12345", f"{LINE} {LINE}", "not a puzzle"],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_line_loses_no_other(bad, place):
    lines = [LINE, LINE]
    lines.insert(place, bad)
    found = everything_in("\n".join(lines))
    errors = [each.line for each in found if isinstance(each, mp.PuzzleError)]
    is_title = place == 0 and bad == "not a puzzle"
    assert errors == ([] if is_title else [place + 1])
    assert [digits(each) for each in found if isinstance(each, mp.Sudoku)] == [ROWS] * 2


def test_a_long_list_streams_from_a_pipe():
    class Pipe(io.RawIOBase):
        served = 0

        def read(self, size):
            self.served += 1000
            return f"{LINE}\r\n".encode() * 1000 if self.served <= 100_000 else b""

    pipe, total = Pipe(), 0
    for batch in scan(pipe):
        assert batch.lines[0] == total + 1
        total += len(batch)
        assert pipe.served - total < 40_000
    assert total == 100_000


def test_a_rule_after_a_line_belongs_to_that_puzzle():
    assert [len(each.rules) for each in everything_in(f"{LINE}\ndiagonals\n{LINE}")] == [1, 0]


@pytest.mark.parametrize("heading", ["Grid 0{}\n", "\n", "", "========\n"])
def test_grids_one_below_another(heading):
    boards = [sparse_sudoku(seed=seed) for seed in range(3)]
    text = "".join(heading.format(n) + drawn(rows, "", "0") for n, rows in enumerate(boards))
    assert list(map(digits, everything_in(text))) == boards


def test_opensudoku():
    games = "".join(f'<game data="{data}"/>\n' for data in (LINE.replace(".", "0"), "123"))
    good, bad = everything_in(
        f"<opensudoku><name>Été</name>\n{games}</opensudoku>".encode("utf-16")
    )
    assert (digits(good), good.about.title, bad.line) == (ROWS, "Été 1", 3)


def test_ipuz_with_letters_zones_and_a_rule_that_we_lack():
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/sudoku/killersudoku#1"],
        "charset": "WXYZ",
        "puzzle": [["X", 0, 0, None], [0, {"given": "Z"}, 0, 0], [0] * 4, [0] * 4],
        "zones": [{"rect": [2, 2, 3, 3]}],
        "cages": [
            {"cells": [[3, 1], [4, 1]], "value": 4},
            {"cells": [[1, 4], [2, 4]], "value": 6, "operator": "^"},
        ],
    }
    found = single(f"ipuz({json.dumps(document)})")
    puzzle = found.session.puzzle
    assert (puzzle.get(0, 0), puzzle.get(1, 1), puzzle.box) == (2, 4, (2, 2))
    assert list(map(str, puzzle.rules)) == [
        "different r2c2 r2c3 r3c2 r3c3",
        "cage 4 r1c3 r1c4",
        "different r4c1 r4c2",
    ]
    assert "'^'" in found.warnings[0] and "omits r1c4" in found.warnings[1]


@pytest.mark.parametrize(
    ("pattern", "name", "counts"),
    [
        ("formats/*", "sudoku", {1, 3, 4, 20, 100}),
        ("sudoku/*.txt", "sudoku", {43, 375, 1465, 1517, 3000}),
        ("sudoku/large/*", "sudoku", {1}),
        ("magic/*", "magic-square", {1}),
        ("assignment/*", "number-grid", {1}),
    ],
)
def test_public_samples(pattern, name, counts):
    seen = set()
    for path in shared_data.path(".").glob(pattern):
        if path.name == "technique-cases.txt":  # positions for testing hints, and no puzzle file
            continue
        found = list(scan(path))
        seen.add(sum(len(each) if isinstance(each, Batch) else 1 for each in found))
        for each in found:
            puzzle = each.puzzle(0) if isinstance(each, Batch) else each.session.puzzle
            assert (puzzle.type_name, puzzle.broken()) == (name, []), path
    assert seen == counts


def test_public_variants_accept_their_published_solutions():
    folder = shared_data.path("variants")
    for name, solution in map(str.split, (folder / "solutions.txt").read_text().splitlines()):
        text = "\n".join((folder / f"{name}.{part}").read_text() for part in ("txt", "rules"))
        puzzle = puzzle_in(text)
        assert puzzle.accepts(np.array(list(solution), dtype=int).reshape(1, *puzzle.shape)), name
