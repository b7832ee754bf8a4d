"""The text of the rules: the author's note, and then our own sentences."""

from ....model.authors_solution import Intended
from ....model.puzzle import MatrixPuzzle
from ....model.rules.catalog import rule_kinds
from .houses import suits_fpuzzles
from .translation import RuleExport


def ruleset(translation: RuleExport) -> str:
    """Where the author's solution breaks the rules, our sentences would be false."""
    puzzle = translation.puzzle
    note, intended = puzzle.about.note_for_players, Intended.of(puzzle)
    needs_words = any(rule.kind.fewest_cells for rule in translation.lost)
    if note and intended and not intended.follows_rules and not needs_words:
        return note
    new = [sentence for sentence in translation.sentences() if sentence not in note]
    return "\n\n".join(filter(None, [note, "\n".join(new)]))


def own_part(puzzle: MatrixPuzzle) -> str:
    """The note of a puzzle that was just read, less what this program added in writing it."""
    note = puzzle.about.note
    before, _, last = note.rpartition("\n\n")
    first, *others = last.split("\n")
    labels = tuple(f"{kind.label}: " for kind in rule_kinds().values())
    if not before and first == puzzle.instructions and all(o.startswith(labels) for o in others):
        return ""  # as the first release wrote it
    if first != puzzle.task() or not suits_fpuzzles(puzzle):
        return note
    known = set(RuleExport(puzzle).sentences())
    of_drawings = "\n".join(each for each in others if each not in known)  # of rules that it lacks
    return "\n\n".join(filter(None, [before, of_drawings]))
