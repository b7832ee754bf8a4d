import matrixpuzzles as mp

SYMBOLS, COLUMN_SUMS = ["ABCD", "EFGH", "DIHF", "BCIA"], [18, 16, 22, 19]


def example(first_sum=10):
    return mp.Cryptosum(SYMBOLS, [first_sum, 28, 22, 15], COLUMN_SUMS)


def test_auto_counts_the_failures_in_dictionary_order():
    result = mp.solve(example())
    assert (result.worked_by, result.invalid, result.unique) == ("permutations", 131_137, True)
    assert result.as_json()["answer"] == 21


def test_without_a_solution_every_candidate_fails():
    result = mp.solve(example(first_sum=11))
    assert (result.status, result.invalid) == ("impossible", 362_880)


def test_symbols_are_taken_in_sorted_order():
    # A=1 goes with B=2 to 9, and then A=2, B=1 is the ninth candidate.
    assert mp.solve(mp.Cryptosum(["BA"], [3], [1, 2])).tested == 9


def test_a_pin_leaves_only_the_other_symbols_to_try():
    puzzle = example()
    puzzle.pin(0, 0, 4)
    assert mp.solve(puzzle, "permutations").invalid == 131_137 - 3 * 40_320


def test_several_solutions_are_reported():
    result = mp.solve(mp.Cryptosum(["AB", "BA"], [5, 5], [5, 5]))
    assert (result.unique, result.same_answer) == (False, False)


def test_the_largest_board():
    symbols = [["ABCDEFGHI"[row * column % 9] for column in range(100)] for row in range(100)]
    sums = [sum(9 - row * column % 9 for column in range(100)) for row in range(100)]
    for method in ("permutations", "exact"):
        assert mp.solve(mp.Cryptosum(symbols, sums, sums), method).status == "solved"
