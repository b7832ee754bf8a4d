"""Parses a formula to a program, by recursive descent. Nothing in it is ever run as Python.

Precedence is Python's.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import lru_cache

from ... import limits
from ...errors import PuzzleError, TextError
from ..cells import Cell, Shape, parse_block
from .evaluation import TooLargeNumberError
from .program import Op, Program
from .terms import Term, TermBuilder
from .tokens import Sort, Token, require_meaningful, tokens

FUNCTIONS = ("abs", "min", "max", "sum", "product", "count")
FIRST_CELLS = ("a", "b", "c", "d")
_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_LEFT_OVER = {")": "it closes nothing", "x": "write * to multiply", ",": "join conditions with and"}
_ANY_LENGTH = -1  # of the list, while only the spelling is checked
_MOST_DIGITS = 30


@lru_cache(maxsize=1024)
def parse_formula(
    text: str, shape: Shape, length: int, holes: frozenset[int]
) -> tuple[Program, tuple[int, ...]]:
    """For a list of that `length`: the program, and the cells that follow the list in its group."""
    try:
        parser = _Parser(text, 0, shape, length, holes)
        return parser.program(), tuple(parser.named)
    except TextError as error:  # this text is tidied, so its places are not those that were typed
        raise PuzzleError(error.cause.partition(", ")[2] or error.cause) from None


def cells_in_formula(text: str, start: int, shape: Shape, has_list: bool) -> list[int]:
    """Check the formula from `start` on, and give the cells that it names."""
    parser = _Parser(text, start, shape, _ANY_LENGTH if has_list else 0, frozenset())
    parser.program()
    if not (parser.named or parser.uses_list):
        raise TextError("it names no cell, such as r1c1", (start, len(text)))
    if has_list and not parser.uses_list:
        raise TextError("it makes no use of its list: write cells, or a to d", (start, len(text)))
    return list(parser.named)


def cells_named(text: str, shape: Shape) -> list[Cell]:
    """The cells that a rule's text names, however unfinished it is."""
    cells: dict[Cell, None] = {}
    for token in tokens(text[: limits.FORMULA_LENGTH]):
        if token.sort in (Sort.CELL, Sort.BLOCK):
            with suppress(PuzzleError):
                rows, columns = parse_block(token.text, shape)
                if len(cells) + len(rows) * len(columns) <= 2 * limits.FORMULA_CELLS:
                    cells |= {(row, column): None for row in rows for column in columns}
    return list(cells)


class _Parser:
    def __init__(
        self, text: str, start: int, shape: Shape, length: int, holes: frozenset[int]
    ) -> None:
        if len(text) - start > limits.FORMULA_LENGTH:
            raise PuzzleError(f"a formula may have {limits.FORMULA_LENGTH:,} characters at most")
        self._text, self._tokens = text, tokens(text, start)
        self._shape, self._length, self._holes = shape, length, holes
        self._listed = len(FIRST_CELLS) if length == _ANY_LENGTH else length
        self._terms, self._depth = TermBuilder(lambda cause: self._next.error(cause)), 0
        self.named: dict[int, int] = {}  # each cell's place in the group
        self.uses_list = False
        self._next = next(self._tokens)
        require_meaningful(self._next)

    def program(self) -> Program:
        first, term = self._next, self._either()
        if self._next.sort is not Sort.END:
            advice = _LEFT_OVER.get(self._next.text, "an operator is missing")
            raise self._next.error(f"{self._next.shown} cannot stand here: {advice}")
        if not term.is_condition:
            cause = "it is a number, not a condition: compare it with =, < or another sign"
            raise TextError(cause, (first.start, self._next.start))
        return self._terms.program(term)

    # Tokens

    def _take(self) -> Token:
        taken = self._next
        self._next = next(self._tokens, taken)
        require_meaningful(self._next)
        return taken

    def _takes(self, *texts: str) -> str | None:
        return self._take().text if self._next.text in texts else None

    def _expect(self, text: str) -> None:
        if not self._takes(text):
            raise self._next.error(f"{text} is missing before {self._next.shown}")

    @contextmanager
    def _nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > limits.FORMULA_DEPTH:
            raise self._next.error(f"it is nested more than {limits.FORMULA_DEPTH} deep")
        yield
        self._depth -= 1

    # Conditions

    def _either(self) -> Term:
        return self._terms.either(self._series("or", self._both))

    def _both(self) -> Term:
        return self._terms.both(self._series("and", self._negation))

    def _series(self, word: str, read: Callable[[], Term]) -> list[Term]:
        terms = [read()]
        while self._takes(word):
            terms.append(read())
        return terms

    def _negation(self) -> Term:
        if not self._takes("not"):
            return self._comparison()
        with self._nested():
            term = self._negation()
        return self._terms.negation(term)

    def _comparison(self) -> Term:
        left, links = self._sum(), []
        while sign := self._takes(*_COMPARISONS):
            right = self._sum()
            links.append(self._terms.comparison(sign, left, right))
            left = right
        return self._terms.both(links) if links else left

    # Numbers

    def _sum(self) -> Term:
        terms, weights = [self._product()], [1]
        while sign := self._takes("+", "-"):
            terms.append(self._product())
            weights.append(1 if sign == "+" else -1)
        return self._terms.weighted(terms, weights) if len(terms) > 1 else terms[0]

    def _product(self) -> Term:
        factors = [self._signed()]
        while sign := self._takes("*", "//", "%"):
            right = self._signed()
            if sign == "*":
                factors.append(right)
            else:
                op = Op.QUOTIENT if sign == "//" else Op.REMAINDER
                factors = [self._terms.division(op, self._terms.product(factors), right)]
        return self._terms.product(factors)

    def _signed(self) -> Term:
        if not (sign := self._takes("+", "-")):
            return self._power()
        with self._nested():
            term = self._signed()
        return self._terms.weighted([term], [1 if sign == "+" else -1])

    def _power(self) -> Term:
        base = self._atom()
        if not self._takes("**"):
            return base
        with self._nested():
            exponent = self._signed()
        return self._terms.power(base, exponent)

    def _atom(self) -> Term:
        items, token = self._items_or_none(), self._next
        if items is not None:
            listing, cells = items
            if listing.sort is Sort.CELL or listing.text in FIRST_CELLS:
                return cells[0]
            if listing.text == "cells" and self._takes("["):
                return self._indexed(listing)
            raise listing.error(f"{listing.shown} is a list: put it in sum, product, min or max")
        self._take()
        if token.sort is Sort.NUMBER:
            return self._terms.number(self._number(token))
        if token.text == "(":
            with self._nested():
                term = self._either()
            self._expect(")")
            return term
        if token.text in FUNCTIONS:
            return self._call(token)
        if token.sort is Sort.WORD and token.text not in ("and", "or", "not"):
            close = get_close_matches(token.text[:40], [*FUNCTIONS, "cells", "for"], n=1)
            known = f"there are cells such as r1c2, and {', '.join(FUNCTIONS)}"
            advice = f"did you mean {close[0]}?" if close else known
            if token.text in ("if", "then"):
                advice = "for 'if A then B' write: not A or B"
            raise token.error(f"{token.shown} is not known; {advice}")
        raise token.error(f"a number or a cell is missing before {token.shown}")

    def _number(self, token: Token) -> int:
        if len(token.text) > _MOST_DIGITS or int(token.text) > limits.FORMULA_VALUE:
            raise token.error(TooLargeNumberError().cause)
        return int(token.text)

    # Cells and lists

    def _items_or_none(self) -> tuple[Token, list[Term]] | None:
        """If the next token stands for cells: that token, and those cells."""
        token = self._next
        if token.sort in (Sort.CELL, Sort.BLOCK):
            members = self._named_by(self._take())
        elif token.text in FIRST_CELLS:
            members = [self._member(self._take(), FIRST_CELLS.index(token.text), token.text)]
        elif token.text == "cells":
            self._require_list(self._take())
            members = [] if self._next.text == "[" else list(range(self._listed))
        else:
            return None
        self._terms.spend(len(members))
        return token, list(map(self._terms.cell, members))

    def _named_by(self, token: Token) -> list[int]:
        try:
            rows, columns = parse_block(token.text, self._shape)
        except PuzzleError as error:
            raise token.error(error.cause) from None
        self._require_few(token, len(rows) * len(columns))
        cells = [row * self._shape[1] + column for row in rows for column in columns]
        if not (cells := [cell for cell in cells if cell not in self._holes]):
            raise token.error(f"{token.text} is a hole")
        return [self.named.setdefault(cell, self._listed + len(self.named)) for cell in cells]

    def _require_few(self, token: Token, cells: int) -> None:
        if cells > limits.FORMULA_CELLS:
            raise token.error(
                f"a list in a formula may have {limits.FORMULA_CELLS:,} cells at most"
            )

    def _require_list(self, token: Token) -> None:
        self.uses_list = True
        if not self._length:
            raise token.error(f"{token.shown} needs a list: end with for and some cells")
        self._require_few(token, self._length)

    def _member(self, token: Token, index: int, name: str) -> int:
        self._require_list(token)
        if self._length != _ANY_LENGTH and not -self._length <= index < self._length:
            raise token.error(f"the list has no {name}, since its length is {self._length:,}")
        return index % self._listed

    def _indexed(self, listing: Token) -> Term:
        sign, token = self._takes("-") or "", self._take()
        if token.sort is not Sort.NUMBER:
            raise token.error("a place in the list is a plain number, as in cells[0] or cells[-1]")
        self._expect("]")
        index = -self._number(token) if sign else self._number(token)
        member = self._member(listing, index, f"cells[{index}]")
        return self._terms.cell(member)

    def _call(self, name: Token) -> Term:
        self._expect("(")
        with self._nested():
            head = [self._either()] if name.text in ("abs", "count") else []
            if name.text == "count":
                self._expect(",")
            terms = [] if name.text == "abs" else self._arguments()
        self._expect(")")
        return self._terms.call(name.text, [*head, *terms])

    def _arguments(self) -> list[Term]:
        """Numbers and lists, in one list. As in other rules, cells need no commas between them."""
        terms: list[Term] = []
        while True:
            is_list = self._next.sort is Sort.BLOCK or self._is_whole_list()
            items = self._items_or_none() if is_list else None
            terms += items[1] if items else [self._either()]
            if not self._takes(",") and self._next.sort not in (Sort.CELL, Sort.BLOCK):
                return terms

    def _is_whole_list(self) -> bool:
        return self._next.text == "cells" and not self._text[self._next.end :].lstrip().startswith(
            "["
        )
