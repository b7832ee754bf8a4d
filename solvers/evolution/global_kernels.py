"""Kernels that tell how far a diagram, a table, a formula or a chain is from being met."""

from matrixpuzzles.model.formula.program import Op

from ..jit.decorators import routine
from .global_terms import CHAIN, DIAGRAM, TABLE, GlobalTerms
from .terms import Numbers, Places, Word

_CELL, _LINEAR, _PRODUCT, _MIN, _MAX = (
    each.value for each in (Op.CELL, Op.LINEAR, Op.PRODUCT, Op.MIN, Op.MAX)
)
_QUOTIENT, _POWER, _ABS, _ZERO, _NONZERO = (
    each.value for each in (Op.QUOTIENT, Op.POWER, Op.ABS, Op.ZERO, Op.NONZERO)
)
_FARTHEST = 2**30  # so that weights cannot make an excess overflow


@routine
def global_excess(
    globals_: GlobalTerms, index: int, gene: Places, value: Numbers, rank: Places, penalty: int
) -> Word:
    """0 if it is met. Else `penalty` for each cell to change, or more the further off it is."""
    term = globals_.terms[index]
    if term.kind == DIAGRAM:
        return penalty * _fewest_changes(globals_, index, gene, value)
    if term.kind == TABLE:
        first, second = gene[globals_.loci[term.loci]], gene[globals_.loci[term.loci + 1]]
        return penalty * (1 - globals_.code[term.code + rank[first] * term.size + rank[second]])
    if term.kind == CHAIN:
        own = value[gene[globals_.loci[term.loci]]]
        lacks_before, lacks_after = own > term.low, own < term.high
        for at in range(term.loci + 1, term.loci_end):
            lacks_before &= value[gene[globals_.loci[at]]] != own - 1
            lacks_after &= value[gene[globals_.loci[at]]] != own + 1
        return penalty * (int(lacks_before) + int(lacks_after))
    result = _run(globals_, index, gene, value)
    miss = min(max(term.low - result, result - term.high), _FARTHEST)
    return penalty + miss - 1 if miss > 0 else 0


@routine
def _fewest_changes(globals_: GlobalTerms, index: int, gene: Places, value: Numbers) -> Word:
    term, code, fewest = globals_.terms[index], globals_.code, globals_.scratch
    for node in range(term.size):
        fewest[node] = _FARTHEST if node else 0
    for at in range(term.code, term.code_end, 4):
        differs = value[gene[globals_.loci[term.loci + code[at]]]] != code[at + 2]
        fewest[code[at + 3]] = min(fewest[code[at + 3]], fewest[code[at + 1]] + differs)
    return fewest[term.size - 1]


@routine
def _run(globals_: GlobalTerms, index: int, gene: Places, value: Numbers) -> Word:
    term, code, known = globals_.terms[index], globals_.code, globals_.scratch
    at = term.code
    for step in range(term.size):
        op, result, beyond = code[at], code[at + 1], at + 3 + 2 * code[at + 2]
        if op == _CELL:
            result = value[gene[globals_.loci[term.loci + result]]]
        elif op == _LINEAR:
            for operand in range(at + 3, beyond, 2):
                result += code[operand + 1] * known[code[operand]]
        elif beyond == at + 5:
            result = _of_one(op, known[code[at + 3]])
        else:
            result = known[code[at + 3]]
            for operand in range(at + 5, beyond, 2):
                result = _of_two(op, result, known[code[operand]])
        known[step], at = result, beyond
    return known[term.size - 1]


@routine
def _of_one(op: int, number: int) -> Word:
    if op == _ABS:
        return abs(number)
    return int(number == 0 if op == _ZERO else number != 0 if op == _NONZERO else number <= 0)


@routine
def _of_two(op: int, left: int, right: int) -> Word:
    if op == _PRODUCT:
        return left * right
    if op in (_MIN, _MAX):
        return min(left, right) if op == _MIN else max(left, right)
    if op == _POWER:
        result = int(right >= 0)
        for _ in range(right if abs(left) > 1 else min(right, 2 + right % 2)):
            result *= left
        return result
    if right == 0:
        return 0
    return left // right if op == _QUOTIENT else left % right
