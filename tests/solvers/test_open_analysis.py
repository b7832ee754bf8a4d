"""The setter's analyses on holes, oblong boards, zeros and rules for each group."""

import checker
import small_boards
from matrixpuzzles.search.analysis import Redundancy, SolutionSurvey, TrueCandidates
from small_boards import custom
from walking import ran

RULES = ["values any 0-2", "sum 2 each row", "different each column", "formula r1c1 < 3"]


def solutions_of(puzzle):
    return [board for board in small_boards.all_boards(puzzle) if checker.solves(puzzle, board)]


def test_candidates_pass_over_holes():
    puzzle = custom("0x.", "...", rules=RULES)
    boards, job = solutions_of(puzzle), ran(TrueCandidates(puzzle))
    cells = [(0, 2), (1, 0), (1, 1), (1, 2)]
    assert job.possible == {(r, c): {board[r][c] for board in boards} for r, c in cells}
    assert job.settled == set(cells)


def test_a_board_of_pins_alone_may_have_no_solution():
    assert ran(TrueCandidates(custom("0x2", rules=RULES))).text == "all cells settled"
    assert ran(TrueCandidates(custom("0x1", rules=RULES))).text == "no solution"


def test_a_rule_for_each_group_is_one_clue():
    job = ran(Redundancy(custom("0x2", "...", rules=RULES)))
    assert [str(clue) for clue in job.needed] == RULES[1:3]
    assert [str(clue) for clue in job.redundant] == ["(0, 0)", "(0, 2)", RULES[3]]


def test_a_survey_counts_and_judges_an_entry_of_zero():
    puzzle = custom("0x.", "...", rules=RULES)
    puzzle.set(1, 0, 0)
    findings = ran(SolutionSurvey(puzzle)).findings
    assert (findings.count, findings.complete) == (len(solutions_of(puzzle)), True)
    assert findings.wrong_entries == ((1, 0),)
