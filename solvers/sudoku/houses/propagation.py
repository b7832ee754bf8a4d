"""The trail of a clause-learning search: assigning literals, drawing consequences, undoing.

Items need no clauses. A chosen option rules out its rivals directly, and each item counts the
options that it has left. Only learned clauses are watched.
"""

from ...jit.decorators import helper, view
from .cover import Ints, options_of
from .learning_state import (
    CLAUSE,
    FALSE,
    HEADER,
    LAST_OPTION,
    RIVAL,
    TRUE,
    UNKNOWN,
    Learner,
)
from .problem import NONE

Conflict = tuple[int, int, int]
"""A literal that must hold but is false, and the kind and index of its reason; or three NONEs."""

NO_CONFLICT = (NONE, NONE, NONE)


@view
def literals_of(clauses: Ints, clause: int) -> Ints:
    """View a stored clause's literals; the first two are the watched ones."""
    return clauses[clause + HEADER : clause + HEADER + clauses[clause]]


@helper
def assign(learner: Learner, literal: int, reason_kind: int, reason_index: int) -> None:
    """Make a literal true at the current level."""
    counters, option = learner.counters[0], learner.options[literal >> 1]
    learner.values[literal], learner.values[literal ^ 1] = TRUE, FALSE
    option.level, option.reason_kind, option.reason_index = (
        counters.level,
        reason_kind,
        reason_index,
    )
    learner.trail[counters.assigned] = literal
    counters.assigned += 1


@helper
def watch(learner: Learner, literal: int, clause: int, blocker: int) -> None:
    """Have the clause looked at when the literal turns false, unless the blocker is true."""
    watching, watches = learner.watch_lists[literal], learner.watches
    if watching.length == watching.room:
        counters = learner.counters[0]
        for index in range(watching.length):
            watches[counters.watches_end + index] = watches[watching.start + index]
        watching.start, watching.room = counters.watches_end, max(2, 2 * watching.room)
        counters.watches_end += watching.room
    entry = watches[watching.start + watching.length]
    entry.clause, entry.blocker = clause, blocker
    watching.length += 1


@helper
def _rule_out_rivals(learner: Learner, option: int) -> Conflict:
    for item in learner.cover.items[option]:
        if item == NONE:
            continue
        rivals = options_of(learner.cover, item)
        learner.counters[0].work += len(rivals)
        for rival in rivals:
            if learner.values[2 * rival] == UNKNOWN:
                assign(learner, 2 * rival + 1, RIVAL, option)
            elif learner.values[2 * rival] == TRUE and rival != option:
                return 2 * rival + 1, RIVAL, option
    return NO_CONFLICT


@helper
def choose_last_option(learner: Learner, item: int) -> Conflict:
    """Choose the one option that a required item has left."""
    options = options_of(learner.cover, item)
    for option in options:
        if learner.values[2 * option] != FALSE:
            if learner.values[2 * option] == UNKNOWN:
                assign(learner, 2 * option, LAST_OPTION, item)
            return NO_CONFLICT
    return 2 * options[0], LAST_OPTION, item


@helper
def _count_out(learner: Learner, option: int) -> Conflict:
    """Take an option from its items' counts: from all, even after a conflict, so undo is simple."""
    conflict = NO_CONFLICT
    for item in learner.cover.items[option]:
        if item != NONE:
            learner.items[item].left -= 1
            is_forced = learner.items[item].left == 1 and item < learner.cover.required
            if is_forced and conflict[0] == NONE:
                conflict = choose_last_option(learner, item)
    return conflict


@helper
def _move_watch(learner: Learner, clause: int, literals: Ints) -> bool:
    """Replace the false second literal by one that is not false, if there is one."""
    for index in range(2, len(literals)):
        if learner.values[literals[index]] != FALSE:
            literals[1], literals[index] = literals[index], literals[1]
            watch(learner, literals[1], clause, literals[0])
            return True
    return False


@helper
def _visit_clauses(learner: Learner, falsified: int) -> Conflict:
    watching, values = learner.watch_lists[falsified], learner.values
    learner.counters[0].work += 8 + 2 * watching.length
    index = 0
    while index < watching.length:
        entry = learner.watches[watching.start + index]
        index += 1
        if values[entry.blocker] == TRUE:
            continue
        literals = literals_of(learner.clauses, entry.clause)
        other = literals[0] ^ literals[1] ^ falsified
        literals[0], literals[1], entry.blocker = other, falsified, other
        if values[other] == TRUE:
            continue
        if _move_watch(learner, entry.clause, literals):
            index -= 1
            watching.length -= 1
            last = watching.start + watching.length
            learner.watches[watching.start + index] = learner.watches[last]
        elif values[other] == FALSE:
            return other, CLAUSE, entry.clause
        else:
            assign(learner, other, CLAUSE, entry.clause)
    return NO_CONFLICT


@helper
def propagate(learner: Learner) -> Conflict:
    """Draw the consequences of the trail, up to the first conflict."""
    counters = learner.counters[0]
    conflict = NO_CONFLICT
    while conflict[0] == NONE and counters.propagated < counters.assigned:
        literal = learner.trail[counters.propagated]
        counters.propagated += 1
        if literal & 1:
            conflict = _count_out(learner, literal >> 1)
        else:
            conflict = _rule_out_rivals(learner, literal >> 1)
        if conflict[0] == NONE:
            conflict = _visit_clauses(learner, literal ^ 1)
    return conflict


@helper
def backtrack(learner: Learner, level: int) -> None:
    """Undo all that was assigned above a level."""
    counters = learner.counters[0]
    if level == counters.level:
        return
    keep = learner.levels[level + 1].start
    for position in range(keep, counters.assigned):
        literal = learner.trail[position]
        learner.values[literal] = learner.values[literal ^ 1] = UNKNOWN
        if literal & 1 and position < counters.propagated:
            for item in learner.cover.items[literal >> 1]:
                if item != NONE:
                    learner.items[item].left += 1
    counters.level, counters.assigned, counters.propagated = level, keep, keep
