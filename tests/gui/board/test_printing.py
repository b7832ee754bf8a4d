import os
import re
import subprocess
import sys
from contextlib import nullcontext
from itertools import combinations

import pytest
from defusedxml import ElementTree
from PySide6.QtGui import QImage, QPageRanges
from PySide6.QtPrintSupport import QPrinter

import matrixpuzzles as mp
from board_driver import SOLVED_4, pixels, printed, small_sudoku
from matrixpuzzles import Cryptosum, PuzzleError, Sudoku
from matrixpuzzles.gui.dialogs import questions
from matrixpuzzles.gui.printing import pages_dialog, print_dialog, printer
from matrixpuzzles.gui.printing.pictures import page_for, print_to_file, room_on, write_pictures
from matrixpuzzles.gui.printing.sheets import Design, sheets_of
from matrixpuzzles.gui.printing.worksheet import WorksheetDialog
from matrixpuzzles.gui.work.waiting import Cancelled
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.saved_types import save_type
from window_user import until

pytestmark = pytest.mark.usefixtures("qapp")


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def laid_out(puzzles, per_page=1, paper="a4"):
    room = room_on(page_for(puzzles, per_page, paper))
    return sheets_of(puzzles, None, Design(per_page, "Friday"), room)


def test_titles_and_symbols_stay_text_in_an_svg(tmp_path):
    puzzle = Cryptosum([["<b>", "&"], ["&", "&"]], [3, 4], [3, 4])
    puzzle.about = About(title="</text><script>x</script>\x01")
    write_pictures([puzzle], tmp_path / "a.svg")
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert not any(each.tag.endswith("script") for each in root.iter())
    assert {"</text><script>x</script>", "<b>", "&"} <= {text.strip() for text in root.itertext()}


def test_a_png_is_black_and_white_and_shows_the_rules(tmp_path):
    puzzle, pictures = Sudoku(4), []
    for rule in ("odd r4c4", "whisper r1c1 r2c2"):
        puzzle.add_rule(rule)
        write_pictures([puzzle], tmp_path / "a.png")
        pictures.append(pixels(QImage(str(tmp_path / "a.png"))))
    assert (pictures[1].min(axis=-1) == pictures[1].max(axis=-1)).all()
    assert (pictures[0][:500] != pictures[1][:500]).any()


def test_a_booklet_has_its_solutions_at_the_back(tmp_path):
    puzzles, solutions = [small_sudoku((0, 0))] * 9, [Sudoku(4).with_board(SOLVED_4)] * 9
    write_pictures(puzzles, tmp_path / "a.pdf", per_page=4, solutions=solutions)
    assert pages(tmp_path / "a.pdf") == 3 + 1


@pytest.mark.parametrize(
    ("count", "name", "per_page"),
    [(0, "a.pdf", 1), (1, "a.gif", 1), (1, "a.pdf", 0), (1, "no/a.png", 1)],
)
def test_what_cannot_be_written_is_refused(tmp_path, count, name, per_page):
    with pytest.raises(PuzzleError):
        write_pictures([Sudoku(4)] * count, tmp_path / name, per_page=per_page)
    assert not (tmp_path / name).exists()


def test_no_display_is_needed(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    script = (
        "import pathlib, sys, matrixpuzzles as mp, matrixpuzzles.plugins as plugins;"
        "plugins.frontend('pictures')([mp.Sudoku(4)], pathlib.Path(sys.argv[1]))"
    )
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.pdf"], env=environment, check=True)
    assert pages(tmp_path / "a.pdf") == 1


def test_the_dialog_solves_and_saves_or_says_why_not(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(pages_dialog, "file_to_write", lambda *_: tmp_path / "a.pdf")
    impossible = small_sudoku()
    impossible.pin(0, 0, 2)
    window = print_dialog.PrintDialog(None, [small_sudoku((0, 0)), impossible])
    qtbot.addWidget(window)
    window.save.click()
    assert window.status.text().startswith("Puzzle 2 has no solution")
    window.with_solutions.setChecked(False)
    window.save.click()
    assert pages(tmp_path / "a.pdf") == 1


def test_the_setters_note_is_printed(tmp_path):
    puzzle = Sudoku(4)
    puzzle.about = About(note="Happy birthday")
    write_pictures([puzzle], tmp_path / "a.svg")
    assert "Happy birthday" in (tmp_path / "a.svg").read_text("utf-8")


def test_printing_to_a_file_names_the_file(qtbot, tmp_path, monkeypatch):
    def choose_a_file(printing):
        printing.printer().setOutputFileName(str(tmp_path / "a.pdf"))
        return nullcontext()

    monkeypatch.setattr(printer, "answered", choose_a_file)
    window = print_dialog.PrintDialog(None, [Sudoku(4)])
    qtbot.addWidget(window)
    window.print.click()
    assert (window.outcome, pages(tmp_path / "a.pdf")) == ("Saved as a.pdf.", 1)


def test_printing_to_a_file_asks_first_and_a_stop_keeps_the_old_file(qtbot, tmp_path, monkeypatch):
    def choose_the_file(printing):
        printing.printer().setOutputFileName(str(path))
        return nullcontext()

    def decline(*_):
        raise Cancelled

    path = tmp_path / "a.pdf"
    path.write_text("mine")
    monkeypatch.setattr(printer, "answered", choose_the_file)
    monkeypatch.setattr(questions, "ask", decline)
    window = print_dialog.PrintDialog(None, [Sudoku(4)])
    qtbot.addWidget(window)
    window.print.click()
    print_to_file(laid_out([Sudoku(4)]), page_for([Sudoku(4)], 1), path, stop=lambda: True)
    assert path.read_text() == "mine"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_pages_are_filled_and_numbered_and_say_a_shared_instruction_once(paper):
    for count in range(1, 13):
        (sheet,) = laid_out([Sudoku(9)] * count, count, paper)
        boards = [place.board for place in sheet.places]
        assert all(sheet.room.adjusted(-1, -1, 1, 1).contains(each) for each in boards)
        assert not any(one.intersects(other) for one, other in combinations(boards, 2))
        covered = sum(each.width() * each.height() for each in boards)
        assert covered > 0.45 * sheet.room.width() * sheet.room.height()
        words = [*sheet.words, *(each for place in sheet.places for each in place.figure.legend)]
        assert (len(words), sheet.footer, sheet.points >= 9) == (1, "Page 1 of 1", True)


def test_instructions_name_their_puzzles_and_are_never_lost():
    (sheet,) = laid_out([*[Sudoku(4)] * 3, mp.MagicSquare(3), Sudoku(4), Sudoku(6)], 6)
    assert [each.text[:20] for each in sheet.words] == ["Puzzles 1–3, 5: Fill"]
    assert [bool(place.figure.legend) for place in sheet.places] == [0, 0, 0, 1, 0, 1]
    crowded = [Sudoku(9) for _ in range(12)]
    for number, puzzle in enumerate(crowded):
        puzzle.about = About(note=f"Note {number}" + " goes on and on" * 22)
    boards, *rest = laid_out(crowded, 12)
    words = [each.text for sheet in rest for each in sheet.words]
    assert len(boards.places) == 12
    assert words[1::2] == [each.about.note for each in crowded]


def test_a_long_legend_goes_on_rather_than_shrinks_the_board():
    puzzle = mp.new("custom", 4)
    for number in range(2, 62):
        puzzle.add_rule(f"formula r1c1 * {number} != r2c2")
    first, *rest = laid_out([puzzle])
    assert rest and first.places[0].board.height() > 0.4 * first.size.height()
    words = [*first.places[0].figure.legend, *(each for sheet in rest for each in sheet.words)]
    assert sum(each.is_item for each in words) == 60


def test_a_sheet_shows_no_seed_and_no_rule_twice(tmp_path):
    puzzle = mp.generate("binary", 4, "easy", 160215742132725, variant="distinct-lines")
    assert "160215742132725" in puzzle.about.note
    puzzle.about = About(note=f"{puzzle.about.note} {puzzle.task()} Good luck.")
    text = printed(puzzle, tmp_path)
    assert "seed" not in text and "Good luck." in text
    assert text.count("Distinct lines") == text.count("never three alike") == 1


@pytest.mark.parametrize(
    ("collate", "order", "ranges", "expected"),
    [
        (True, "FirstPageFirst", "", "abcdabcd"),
        (False, "FirstPageFirst", "2-3", "bbcc"),
        (True, "LastPageFirst", "1,3-9", "dcadca"),
    ],
)
def test_printing_obeys_copies_pages_and_order(tmp_path, collate, order, ranges, expected):
    device = QPrinter()
    device.setOutputFileName(str(tmp_path / "a.pdf"))
    device.setCopyCount(2)
    device.setCollateCopies(collate)
    device.setPageOrder(QPrinter.PageOrder[order])
    device.setPageRanges(QPageRanges.fromString(ranges))
    assert "".join(printer.as_ordered("abcd", device)) == expected


def test_a_worksheet_of_several_sorts_is_previewed_and_saved(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(pages_dialog, "file_to_write", lambda *_: tmp_path / "a.pdf")
    window = WorksheetDialog(None, mp.MagicSquare)
    qtbot.addWidget(window)
    window.stop.click()
    assert window.status.text().startswith("Stopped") and not window.save.isEnabled()
    window.add.click()
    squares, sudokus = window.table.rows
    squares.size.setCurrentText("3×3")
    squares.rules.setText("11-19")
    sudokus.type_box.setCurrentText("Sudoku")
    sudokus.size.setCurrentText("99")
    until(lambda: window.status.text().startswith("Row 2: "))
    sudokus.size.setCurrentText("4×4")
    sudokus.count.setValue(2)
    until(lambda: not window.preview.paper.image.isNull())
    assert [each.domain.span for each in window.puzzles()] == [(11, 19)] * 6 + [(1, 4)] * 2
    assert window.status.text() == "8 puzzles on 3 pages."
    window.save.click()
    assert pages(tmp_path / "a.pdf") == 3


def test_a_worksheet_follows_the_saved_types(qtbot):
    window = WorksheetDialog(None, mp.MagicSquare)
    qtbot.addWidget(window)
    (row,) = window.table.rows
    row.count.setValue(2)
    for low in (1, 4):
        board = mp.new("custom", (2, 3))
        board.add_rule("different each row")
        board.add_rule(f"values any {low}-{low + 2}")
        save_type(board, "Strips", replace=True)
        window.show()
        row.type_box.setCurrentText("Strips")
        until(lambda: window.made)
        made = [(each.about.title, each.domain.span) for each in window.puzzles()]
        assert made == [("Easy Strips 2×3", (low, low + 2))] * 2
        window.close()


def test_a_worksheet_keeps_its_fields_in_place_and_a_new_row_takes_the_count_above(qtbot):
    window = WorksheetDialog(None, mp.MagicSquare)
    qtbot.addWidget(window)
    window.show()
    window.layout().activate()
    while_busy = window.seed.pos()
    window.stop.click()
    window.layout().activate()
    assert window.seed.pos() == while_busy
    window.table.rows[0].count.setValue(2)
    window.add.click()
    assert window.table.rows[1].count.value() == 2
    window.close()
