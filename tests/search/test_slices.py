"""Turns are counted in slices of work, and all contenders are closed at the end."""

from itertools import islice

from matrixpuzzles.search.contract import Progress
from matrixpuzzles.search.slices import ONE_SLICE, Contender, outcome_of, take_turns


def slices(letters):
    """A capital is a slice of preparation."""
    for letter in letters:
        yield Progress(method=letter, preparing=letter.isupper())
    return letters


def spelt(reports):
    return "".join(each.method for each in reports)


def test_only_work_counts_towards_a_share():
    assert (
        spelt(take_turns(Contender(slices("AAaaaaa"), 2), Contender(slices("bb")))) == "AAaabaaba"
    )


def test_one_slice_is_one_whatever_it_holds():
    turns = take_turns(Contender(slices("AAa"), ONE_SLICE), Contender(slices("bb")))
    assert spelt(turns) == "AbAba"


def test_the_end_of_a_decisive_contender_closes_the_others():
    other = slices("bbbbb")
    turns = take_turns(Contender(slices("aa"), is_decisive=True), Contender(other))
    assert spelt(turns) == "abab" and not list(other)


def test_closing_the_turns_closes_all():
    first, second = slices("aaa"), slices("bbb")
    turns = take_turns(Contender(first), Contender(second))
    assert spelt(islice(turns, 1)) == "a"
    turns.close()
    assert not [*first, *second]


def test_an_outcome_outlasts_further_turns():
    contender = Contender(slices("aa"), 5)
    assert [spelt(contender.turn()), spelt(contender.turn())] == ["aa", ""]
    assert contender.outcome == outcome_of(slices("aa")) == "aa"
