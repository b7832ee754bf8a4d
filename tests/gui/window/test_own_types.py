from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest

import matrixpuzzles as mp
from matrixpuzzles.saved_types import save_type, saved_types
from matrixpuzzles.types.custom import Custom
from window_user import until

STARS = ["values any 0-1", "sum 1 each row", "sum 1 each region"]


def stars():
    puzzle = Custom(2, 3)
    for rule in ("regions 112122", *STARS, "odd r1c1"):
        puzzle.add_rule(rule)
    puzzle.pin(0, 0, 1)
    return puzzle


def texts(puzzle):
    return [rule.text for rule in puzzle.rules]


def names():
    return [each.name for each in saved_types()]


def test_a_custom_board_has_its_sides_and_values_and_shows_its_tools(user):
    assert not user.can("holes") and not user.can("save_type") and not user.can("regions")
    user.new("Custom", 100, 3, then=lambda d: d.options.values.start("0-1"))
    assert (user.puzzle.shape, texts(user.puzzle)) == ((100, 3), ["values any 0-1"])
    assert user.window.rules.custom_board.holes.isVisible() and "cut holes" in user.message
    user.press("holes")
    assert user.puzzle.playable_count == 299
    assert user.window.commands.holes in user.window.board.actions()
    user.session.set_playing(True)
    assert not user.can("holes") and not user.can("regions") and not user.can("formula")


def test_a_type_with_nothing_to_ask_shows_no_idle_fields_when_it_is_chosen_first(user):
    options = user.pick("Number grid").empty.options
    assert not (options.total.isVisible() or options.values.isVisible())


def test_new_asks_for_a_cryptosums_values(user):
    user.new("Cryptosum", 3)
    assert user.puzzle == mp.Cryptosum.blank(3)
    user.new("Cryptosum", 3, then=lambda d: d.options.values.start("5-50"))
    assert (user.puzzle.type_name, texts(user.puzzle)) == ("cryptosum", ["values from 5-50"])


def test_new_is_filled_in_by_keyboard_from_top_to_bottom(user):
    user.pick("Custom").empty.size_fields.rows.setFocus(Qt.TabFocusReason)
    for text in ("2\t", "3\t", "\t", "\t", "0\t", "1\r"):
        QTest.keyClicks(user.window.focusWidget(), text)
    assert (user.puzzle.shape, str(user.puzzle.domain)) == ((2, 3), "0-1")


def test_a_sudoku_takes_any_boxes_that_fit_and_its_own_digits(user):
    def choose(dialog):
        boxes = dialog.options.boxes
        offered = [tuple(boxes.itemData(row)) for row in range(boxes.count())]
        assert offered == [(2, 6), (3, 4), (4, 3), (6, 2), (1, 12)]
        assert tuple(boxes.currentData()) == (3, 4)
        boxes.setCurrentIndex(3)
        dialog.options.values.start("0-9")
        dialog.go.click()
        assert dialog.isVisible() and "needs 12 different digits" in dialog.remark.text()
        dialog.options.values.start("0-11")

    user.new("Sudoku", 12, then=choose)
    assert (user.puzzle.box, str(user.puzzle.domain)) == ((6, 2), "0-11")
    user.new("Sudoku", 7)
    assert user.puzzle == mp.Sudoku(7)


def name_it(name):
    def fill_in(dialog):
        dialog.name.setText(name)
        dialog.go.click()
        dialog.close()

    return fill_in


def test_a_saved_type_says_what_it_keeps_and_appears_in_new(user):
    def look(dialog):
        assert all(rule in dialog.kept.text() for rule in STARS)
        assert all(each in dialog.left_out.text() for each in ("numbers", "regions", "odd r1c1"))
        dialog.keeps_regions.click()
        assert "the regions" in dialog.kept.text() and "regions" not in dialog.left_out.text()
        dialog.keeps_regions.click()
        dialog.name.setText("sudoku")
        assert not dialog.go.isEnabled() and "built-in" in dialog.refusal.text()
        name_it("<b>Stars")(dialog)

    user.show(stars())
    user.press("save_type", look)
    assert user.puzzle == stars()
    user.new("<b>Stars", 1, 4)
    assert texts(user.puzzle) == ["regions ....", *STARS]
    assert user.window.rules.sketch.isVisible()
    assert user.window.windowTitle().startswith("<b>Stars")


def test_a_saved_type_gives_fresh_puzzles_unless_its_regions_are_to_be_painted(user):
    latin = Custom(3, 3)
    for rule in ("values any 1-3", "different each row", "different each column"):
        latin.add_rule(rule)
    save_type(latin, "Threes")
    save_type(stars(), "Stars", keep_regions=False)
    assert not user.pick("Stars").fresh.isVisible()
    assert user.gallery.types.tiles[-1].lines[0].endswith("…")
    form = user.pick("Threes").fresh
    form.go.click()
    until(lambda: not form.isVisible())
    assert texts(user.puzzle) == texts(latin) and user.session.playing
    assert user.puzzle.vacant.any() and mp.count(user.puzzle).count == 1
    assert user.message.startswith("No medium puzzle")


def test_a_saved_type_is_never_replaced_unasked(user):
    first = save_type(Custom(5, 5), "Stars")
    user.show(stars())
    user.press("save_type", name_it("STARS"), "Cancel")
    assert first.template().shape == (5, 5)
    user.press("save_type", name_it("STARS"), "Replace")
    assert (names(), first.template().shape) == (["STARS"], (2, 3))


def manage(user, name, button, answer):
    user.answering(getattr(user.pick(name), button).click, answer)


def test_a_type_is_shared_removed_and_taken_in_again(user, tmp_path):
    template, path = save_type(stars(), "Stars").template(), tmp_path / "stars.type.json"
    manage(user, "Stars", "share", path)
    manage(user, "Stars", "remove", "Cancel")
    assert names() == ["Stars"]
    manage(user, "Stars", "remove", "Remove")
    assert names() == []
    before, dropped = user.puzzle, QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    user.answering(user.window.opener.command_for(dropped), "Add the Type")
    assert ([each.template() for each in saved_types()], user.puzzle) == ([template], before)

    save_type(Custom(5, 5), "Stars", replace=True)
    user.press("open", path, "Add the Type", "Keep Both…", "Their stars")
    assert [(each.name, each.template().shape) for each in saved_types()] == [
        ("Stars", (5, 5)),
        ("Their stars", (2, 3)),
    ]
    user.press("open", path, "Only Open It")
    assert user.puzzle == template


def test_ones_own_work_on_an_empty_board_opens_with_no_question(user, tmp_path):
    user.show(save_type(stars(), "Stars", keep_regions=False).new())
    user.window.rules.changes.add("sum 1 each column")
    user.press("save", tmp_path / "mine.json")
    user.press("open", tmp_path / "mine.json")
    assert "sum 1 each column" in texts(user.puzzle)


def test_a_damaged_type_says_so_and_can_be_removed(user):
    save_type(stars(), "Stars").path.write_text("{")
    form = user.pick("stars").empty
    assert not form.go.isEnabled() and "stars.json" in form.remark.text()
    manage(user, "stars", "remove", "Remove")
    assert names() == []
