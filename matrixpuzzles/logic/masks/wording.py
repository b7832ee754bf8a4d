"""Masks in words."""

from collections.abc import Callable, Sequence

from ...model.cells import cell_name, in_words
from .bits import bits, lowest, union
from .layout import Layout

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_PARTS, _MOST_SETS = 5, 6  # that one sentence lists
_PLURALS = {"row": "rows", "column": "columns", "box": "boxes", "the region at": "the regions at"}


def either(items: Sequence[str], most: int = 9) -> str:
    """
    >>> either(["1", "2", "3"])
    '1, 2 or 3'
    """
    return " or ".join(in_words(items, most).rsplit(" and ", 1))


def within(name: str) -> str:
    return f"{'on' if name == 'the board' else 'in'} {name}"


def number_word(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def together(names: Sequence[str]) -> str:
    """
    >>> together(["row 1", "row 4"]), together(["row 1", "the cage at r2c1"])
    ('rows 1 and 4', 'row 1 and the cage at r2c1')
    """
    kinds = {name.rpartition(" ")[0] for name in names}
    if len(names) > 1 and len(kinds) == 1 and (plural := _PLURALS.get(kinds.pop())):
        return f"{plural} {in_words([name.split()[-1] for name in names], most=10)}"
    return in_words(names, most=9)


class MaskWording:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.number = layout.puzzle.unit.text  # a value or a sum

    def slot(self, slot: int) -> str:
        """Its symbol, where it has one, and else its cell."""
        cell = self._layout.cells[slot][0]
        return self._layout.puzzle.clue(*cell) or cell_name(cell)

    def slots(self, mask: int) -> str:
        return in_words(self._slot_names(mask), most=9)

    def any_slot(self, mask: int) -> str:
        return either(self._slot_names(mask))

    def values(self, mask: int) -> str:
        return in_words(self._value_names(mask), most=9)

    def any_value(self, mask: int) -> str:
        return either(self._value_names(mask))

    def any_of(self, mask: int) -> str:
        """Such as "4 or 5 in r1c1, or 1 in r1c2 or r1c3"."""
        alike = self._slots_by(mask, lambda own: self.any_value(mask & own))
        if len(alike) > _MOST_PARTS:
            return f"some of the candidates of {self.slots(mask)}"
        return ", or ".join(
            f"{values} in {self.any_slot(slots)}" for values, slots in alike.items()
        )

    def unused(self, mask: int) -> str:
        return f"none has {self.any_of(mask)}"

    def held(self, mask: int) -> str:
        """Its values, each as often as it has them."""
        return in_words(
            [self.number(value) for value in sorted(map(self._layout.value_of, bits(mask)))]
        )

    def in_order(self, way: int, slots: Sequence[int], between: str = "-") -> str:
        layout = self._layout
        return between.join(self.values(way & layout.slot_masks[slot]) for slot in slots)

    def combinations(self, ways: Sequence[int], sign: str) -> str:
        """Such as "1×6 or 2×3". Nothing if they are too many."""
        value_of, is_falling = self._layout.value_of, sign in ("−", "÷")
        sets = sorted({(*sorted(map(value_of, bits(way)), reverse=is_falling),) for way in ways})
        listed = [(sign or ", ").join(map(self.number, each)) for each in sets]
        return either([e if sign else f"({e})" for e in listed]) if len(sets) <= _MOST_SETS else ""

    def arrangements(self, in_use: int, remove: int) -> str:
        """A further clause, where some of the values that go are in use in other cells."""
        planes = (plane for plane in self._layout.value_masks if plane & in_use)
        return ", and not in every order" if remove & union(planes) else ""

    def unpartnered(self, pair: int, remove: int) -> str:
        """Why some candidates of two cells go, if these must suit each other."""
        if other := pair & ~self._layout.covering(self._layout.slots_in(remove)):
            known = f"{self.slots(other)} is {self.any_value(other)}"
            return f"{known}, which leaves no partner for {self.any_of(remove)}"
        return f"the other cell has no partner for {self.any_of(remove)}"

    def node(self, node: int, sign: str = "=") -> str:
        value = self.number(self._layout.value_of(node))
        return f"{self.slot(node // self._layout.width)}{sign}{value}"

    def ruling_out(self, mask: int, kept: int = 0) -> str:
        """Such as "r1c1 and r1c2 cannot be 5; r1c3 can only be 5 or 7", where less is `kept`."""

        def fate(own: int) -> str:
            if 0 < (kept & own).bit_count() <= (mask & own).bit_count():
                return f"can only be {self.any_value(kept & own)}"
            return f"cannot be {self.any_value(mask & own)}"

        alike = self._slots_by(mask, fate)
        if len(alike) > _MOST_PARTS:
            return f"{mask.bit_count()} candidates go from {self.slots(mask)}"
        return "; ".join(f"{self.slots(slots)} {words}" for words, slots in alike.items())

    def placing(self, mask: int) -> str:
        """Such as "r1c1 is 1, and r1c2 and r1c3 are 0"."""
        alike = sorted(
            filter(None, (mask & plane for plane in self._layout.value_masks)), key=lowest
        )
        parts = [
            f"{self.slots(each)} {'is' if each.bit_count() == 1 else 'are'} {self.values(each)}"
            for each in alike
        ]
        if len(parts) == mask.bit_count():
            return in_words(parts, most=len(parts))
        return ", and ".join(parts)

    def lack(self, unit: int) -> str:
        """What it means that a unit has no node left."""
        if house := self._layout.house_of.get(unit):
            return f"{house.name} has no place for {self.values(1 << lowest(unit))}"
        if self._layout.number_path:
            return f"no number can get to {self.slots(unit)}"
        return f"{self.slots(unit)} has no value left"

    def _slots_by(self, mask: int, words: Callable[[int], str]) -> dict[str, int]:
        """The slots of a mask, gathered by what is said of the nodes of each."""
        alike: dict[str, int] = {}
        for own in (self._layout.slot_masks[slot] for slot in self._layout.slots_in(mask)):
            said = words(own)
            alike[said] = alike.get(said, 0) | own
        return alike

    def _slot_names(self, mask: int) -> list[str]:
        return [self.slot(slot) for slot in self._layout.slots_in(mask)]

    def _value_names(self, mask: int) -> list[str]:
        return [self.number(value) for value in sorted(set(map(self._layout.value_of, bits(mask))))]
