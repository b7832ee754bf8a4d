"""A paste keeps the board's type where it can, and asks where it cannot."""

import pytest

import matrixpuzzles as mp

LO_SHU = "8 1 6\n3 5 7\n4 9 2"
OWN_NUMBERS = "23 8 29\n26 20 14\n11 32 17"
BIRTHDAY = "22 12 18 87\n88 17 9 25\n10 24 89 16\n19 86 23 11"
COSTS = "10 25 40\n7 7 19\n30 2 11"
SUDOKU = "1 . . 2\n. 2 1 .\n2 . . 1\n. 1 2 ."


def numbers(text):
    return [
        [None if word == "." else int(word) for word in line.split()] for line in text.split("\n")
    ]


@pytest.mark.parametrize("text", [LO_SHU, OWN_NUMBERS, BIRTHDAY])
def test_a_magic_square_stays_one(user, text):
    for difference in (0, -1):
        for separator in " \t,":
            user.show(mp.MagicSquare(len(numbers(text)) + difference))
            user.paste(text.replace(" ", separator))
            assert type(user.puzzle) is mp.MagicSquare
            assert user.puzzle.grid.tolist() == numbers(text)


@pytest.mark.parametrize(
    ("board", "text"),
    [
        (mp.MagicSquare(3), "1 2 3\n4 5 6\n7 8 9"),
        (mp.MagicSquare(3), "8 1 6\n3 3 7\n4 4 1"),
        (mp.MagicSquare(4), "1 . . .\n. 2 . .\n. . . .\n. . . ."),
        (mp.Sudoku(4), "1 . . .\n. 2 . .\n. . . .\n. . . ."),
        (mp.NumberGrid.blank(2), LO_SHU),
    ],
)
def test_a_grid_that_fits_several_types_takes_the_boards(user, board, text):
    user.show(board)
    user.paste(text)
    assert type(user.puzzle) is type(board) and user.puzzle.grid.tolist() == numbers(text)


def test_the_boards_values_go_with_its_type(user):
    square = mp.MagicSquare(4)
    square.add_rule("values from 1-99")
    user.show(square)
    user.paste("22 12 18 87\n. . . .\n. . . .\n. . . .")
    assert user.puzzle.rules == square.rules and user.puzzle.get(0, 3) == 87


@pytest.mark.parametrize("kind", [mp.MagicSquare, mp.NumberGrid])
def test_own_numbers_that_are_not_magic_are_asked_about(user, kind):
    user.show(mp.MagicSquare(3))
    user.paste(COSTS, kind.label)
    assert type(user.puzzle) is kind and user.puzzle.grid.tolist() == numbers(COSTS)


@pytest.mark.parametrize(
    ("text", "answer", "kind"),
    [
        ("1.5 2\n3 4", "Number grid", mp.NumberGrid),
        (f"# type: number-grid\n{LO_SHU}", "Open", mp.NumberGrid),
        ("A B 3\nB B 4\n3 4 ?", "Open", mp.Cryptosum),
        (SUDOKU, "Sudoku", mp.Sudoku),
    ],
)
def test_another_type_replaces_a_puzzle_only_if_the_user_agrees(user, text, answer, kind):
    square = mp.MagicSquare(3)
    square.pin(0, 0, 8)
    user.show(square)
    user.paste(text, "Cancel")
    assert user.puzzle == square
    user.paste(text, answer)
    assert type(user.puzzle) is kind


def test_a_bare_table_is_asked_about_even_on_an_empty_board(user):
    user.show(mp.Sudoku(9))
    user.paste(LO_SHU, "Open")
    assert type(user.puzzle) is mp.MagicSquare


@pytest.mark.parametrize("board", ["sudoku", "futoshiki", "calcudoku"])
def test_a_game_id_opens_as_its_own_type(user, board):
    game_id = "4:_a_6ac_a_a3,m6a5d2s1s1m3d2"
    user.show(mp.new(board, 4))
    user.paste(game_id)
    assert user.puzzle == mp.loads(game_id, type="calcudoku")


def test_a_square_with_its_own_numbers_says_which_values_it_gained(user):
    user.show(mp.MagicSquare(3))
    user.type((0, 0), "2/3")
    assert user.puzzle.values_rule.text in user.message
    user.show(mp.MagicSquare(3))
    user.paste("23 . .\n. 20 .\n. 32 17")
    assert "values from 2..89 step 3" in user.message


def test_a_pasted_square_keeps_the_boards_own_values(user):
    user.show(mp.from_rows([[None] * 3] * 3, "magic-square", rules=["values from 1-50"]))
    user.paste("23 . .\n. 20 .\n. 32 17")
    assert (user.puzzle.get(0, 0), user.puzzle.values_rule.text) == (23, "values from 1-50")
