"""Learning a clause from each conflict, and forgetting the poor ones."""

from ...jit.decorators import helper, view
from .cover import Ints, options_of
from .learning_state import CLAUSE, DECISION, GLUE, HEADER, LAST_OPTION, RIVAL, TRUE, Learner
from .problem import NONE
from .propagation import Conflict, assign, backtrack, literals_of, watch

_LEARNED, _MARKED, _ANTECEDENTS = range(3)  # Rows of `scratch`.


@view
def _antecedents(learner: Learner, reason_kind: int, reason_index: int) -> tuple[Ints, int]:
    """List a reason's members, and the shift that turns each of them into an option."""
    if reason_kind == CLAUSE:
        return literals_of(learner.clauses, reason_index), 1
    if reason_kind == LAST_OPTION:
        return options_of(learner.cover, reason_index), 0
    learner.scratch[_ANTECEDENTS, 0] = reason_index
    return learner.scratch[_ANTECEDENTS][:1], 0


@helper
def _false_literal(learner: Learner, option: int) -> int:
    return 2 * option + int(learner.values[2 * option] == TRUE)


@helper
def _mark(learner: Learner, option: int, marked: int) -> int:
    """Add an option to the analysis, and draw later decisions towards its items."""
    learner.options[option].seen = True
    learner.scratch[_MARKED, marked] = option
    for item in learner.cover.items[option]:
        if item != NONE:
            learner.items[item].activity += learner.counters[0].bump
    return marked + 1


@helper
def _analyse(learner: Learner, conflict: Conflict) -> tuple[int, int]:
    """Resolve back to the first unique implication point.

    Returns its option, and how many options were marked on the way.
    """
    counters, options = learner.counters[0], learner.options
    literal, reason_kind, reason_index = conflict
    marked = pending = 0
    if options[literal >> 1].level:
        marked = _mark(learner, literal >> 1, marked)
        pending += options[literal >> 1].level == counters.level
    position = counters.assigned
    while True:
        antecedents, shift = _antecedents(learner, reason_kind, reason_index)
        counters.work += 4 * len(antecedents)
        for antecedent in antecedents:
            option = antecedent >> shift
            if options[option].level and not options[option].seen:
                marked = _mark(learner, option, marked)
                pending += options[option].level == counters.level
        position -= 1
        while not options[learner.trail[position] >> 1].seen:
            position -= 1
        latest = learner.trail[position] >> 1
        pending -= 1
        if not pending:
            return latest, marked
        reason_kind, reason_index = options[latest].reason_kind, options[latest].reason_index


@helper
def _is_redundant(learner: Learner, option: int) -> bool:
    """Tell whether the other literals of the new clause imply this one."""
    options = learner.options
    if options[option].reason_kind == DECISION:
        return False
    antecedents, shift = _antecedents(
        learner, options[option].reason_kind, options[option].reason_index
    )
    for antecedent in antecedents:
        other = options[antecedent >> shift]
        is_implied = other.seen or (other.reason_kind == RIVAL and options[other.reason_index].seen)
        if other.level and not is_implied:
            return False
    return True


@helper
def _collect(learner: Learner, uip: int, marked: int) -> int:
    """Write the new clause: the UIP, the latest other literal, the rest. Returns its length."""
    options, learned = learner.options, learner.scratch[_LEARNED]
    learned[0] = _false_literal(learner, uip)
    length = 1
    for option in learner.scratch[_MARKED][:marked]:
        level = options[option].level
        if level < learner.counters[0].level and not _is_redundant(learner, option):
            learned[length] = _false_literal(learner, option)
            if level > options[learned[1] >> 1].level:
                learned[1], learned[length] = learned[length], learned[1]
            length += 1
    for option in learner.scratch[_MARKED][:marked]:
        options[option].seen = False
    return length


@helper
def _glue(learner: Learner, literals: Ints) -> int:
    glue, stamp = 0, learner.counters[0].conflicts
    for literal in literals:
        level = learner.levels[learner.options[literal >> 1].level]
        glue += level.stamp != stamp
        level.stamp = stamp
    return glue


@helper
def _store(learner: Learner, literals: Ints, glue: int) -> int:
    """Append a clause and watch it; the literals may lie further on in the same array."""
    counters, clauses = learner.counters[0], learner.clauses
    clause: int = counters.clauses_end
    clauses[clause], clauses[clause + GLUE] = len(literals), glue
    for index in range(len(literals)):
        clauses[clause + HEADER + index] = literals[index]
    counters.clauses_end += HEADER + len(literals)
    counters.clause_count += 1
    for index in range(2):
        watched = clause + HEADER + index
        watch(learner, clauses[watched], clause, clauses[watched + 1 - 2 * index])
    return clause


@helper
def learn(learner: Learner, conflict: Conflict) -> None:
    """Learn why the conflict came, jump back to where that first matters, and act on it."""
    uip, marked = _analyse(learner, conflict)
    literals = learner.scratch[_LEARNED][: _collect(learner, uip, marked)]
    level, reason_kind, reason_index = 0, DECISION, NONE
    if len(literals) > 1:
        level = learner.options[literals[1] >> 1].level
        reason_kind, reason_index = CLAUSE, _store(learner, literals, _glue(learner, literals))
    backtrack(learner, max(level, learner.counters[0].floor))
    assign(learner, literals[0], reason_kind, reason_index)


@helper
def _median_glue(learner: Learner) -> int:
    """Find the glue below which the clauses make up less than half of the store."""
    counters, clauses = learner.counters[0], learner.clauses
    low, high = 0, len(learner.levels)
    while low < high:
        middle = (low + high + 1) // 2
        clause = words = 0
        while clause < counters.clauses_end:
            words += (HEADER + clauses[clause]) * (clauses[clause + GLUE] < middle)
            clause += HEADER + clauses[clause]
        low, high = (middle, high) if 2 * words <= counters.clauses_end else (low, middle - 1)
    return low


@helper
def reduce_clauses(learner: Learner) -> None:
    """Drop the worse half of the clauses. Only at the floor, where no reason is needed any more."""
    counters, clauses = learner.counters[0], learner.clauses
    threshold, end = _median_glue(learner), counters.clauses_end
    for literal in learner.trail[: counters.assigned]:
        learner.options[literal >> 1].reason_kind = DECISION
    for literal in range(len(learner.watch_lists)):
        learner.watch_lists[literal].length = learner.watch_lists[literal].room = 0
    counters.clauses_end = counters.clause_count = counters.watches_end = clause = 0
    while clause < end:
        literals, glue = literals_of(clauses, clause), clauses[clause + GLUE]
        clause += HEADER + len(literals)
        if glue < threshold or (glue == threshold and 2 * clause > end + end // 2):
            _store(learner, literals, glue)
    counters.work += end
