"""Learning a clause from each conflict, and forgetting the poor ones."""

from ...jit.decorators import helper, view
from .cover import Ints, options_of
from .learning_state import CLAUSE, GLUE, GUESS, HEADER, LAST_OPTION, RIVAL, TRUE, Learner
from .problem import NONE
from .propagation import Conflict, assign, backtrack, literals_of, watch

_LEARNED, _MARKED, _CAUSES = range(3)  # Rows of `scratch`.


@view
def _causes(learner: Learner, why: int, source: int) -> tuple[Ints, int]:
    """List a reason's members, and the shift that turns each of them into an option."""
    if why == CLAUSE:
        return literals_of(learner.clauses, source), 1
    if why == LAST_OPTION:
        return options_of(learner.cover, source), 0
    learner.scratch[_CAUSES, 0] = source
    return learner.scratch[_CAUSES][:1], 0


@helper
def _false_literal(learner: Learner, option: int) -> int:
    return 2 * option + int(learner.values[2 * option] == TRUE)


@helper
def _mark(learner: Learner, option: int, marked: int) -> int:
    """Add an option to the analysis, and draw later guesses towards its items."""
    learner.options[option].seen = True
    learner.scratch[_MARKED, marked] = option
    for item in learner.cover.items[option]:
        if item != NONE:
            learner.items[item].activity += learner.counters[0].bump
    return marked + 1


@helper
def _trace(learner: Learner, conflict: Conflict) -> tuple[int, int]:
    """Resolve back to the first unique implication point.

    Returns that option, and how many options were marked on the way.
    """
    counters, options = learner.counters[0], learner.options
    literal, why, source = conflict
    marked = pending = 0
    if options[literal >> 1].level:
        marked = _mark(learner, literal >> 1, marked)
        pending += options[literal >> 1].level == counters.level
    position = counters.assigned
    while True:
        causes, shift = _causes(learner, why, source)
        counters.work += 4 * len(causes)
        for cause in causes:
            option = cause >> shift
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
        why, source = options[latest].why, options[latest].source


@helper
def _is_redundant(learner: Learner, option: int) -> bool:
    """Tell whether the other literals of the new clause imply this one."""
    options = learner.options
    if options[option].why == GUESS:
        return False
    causes, shift = _causes(learner, options[option].why, options[option].source)
    for cause in causes:
        other = options[cause >> shift]
        is_implied = other.seen or (other.why == RIVAL and options[other.source].seen)
        if other.level and not is_implied:
            return False
    return True


@helper
def _collect(learner: Learner, culprit: int, marked: int) -> int:
    """Write the new clause: the culprit, the latest other literal, the rest. Returns its length."""
    options, learned = learner.options, learner.scratch[_LEARNED]
    learned[0] = _false_literal(learner, culprit)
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
    culprit, marked = _trace(learner, conflict)
    literals = learner.scratch[_LEARNED][: _collect(learner, culprit, marked)]
    level, why, source = 0, GUESS, NONE
    if len(literals) > 1:
        level = learner.options[literals[1] >> 1].level
        why, source = CLAUSE, _store(learner, literals, _glue(learner, literals))
    backtrack(learner, max(level, learner.counters[0].floor))
    assign(learner, literals[0], why, source)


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
def forget(learner: Learner) -> None:
    """Drop the worse half of the clauses. Only at the floor, where no reason is needed any more."""
    counters, clauses = learner.counters[0], learner.clauses
    threshold, end = _median_glue(learner), counters.clauses_end
    for literal in learner.trail[: counters.assigned]:
        learner.options[literal >> 1].why = GUESS
    for literal in range(len(learner.watch_lists)):
        learner.watch_lists[literal].length = learner.watch_lists[literal].room = 0
    counters.clauses_end = counters.clause_count = counters.watches_end = clause = 0
    while clause < end:
        literals, glue = literals_of(clauses, clause), clauses[clause + GLUE]
        clause += HEADER + len(literals)
        if glue < threshold or (glue == threshold and 2 * clause > end + end // 2):
            _store(learner, literals, glue)
    counters.work += end
