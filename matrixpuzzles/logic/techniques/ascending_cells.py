"""Cells that must grow from one to the next: chains of signs, and thermometers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ...model.cells import capitalised, in_words
from ...model.constraints.relations import LESS
from ..masks.bits import lowest, union
from ..masks.layout import Layout
from ..masks.position import Position
from ..masks.wording import either
from ..step import Step
from ..technique import Example, Findings, technique

_technique = partial(technique, needs=lambda layout: layout.rising)


@_technique(
    "Place between signs",
    2.4,
    Example("." * 9, "less r1c1 r1c2", "less r2c3 r1c3", type_name="futoshiki"),
    about="A cell that must be less than another cannot hold a value too high for that, and "
    "likewise the other way. Often that leaves a high or low value one place in its row, "
    "column or box.",
)
def place_between_signs(position: Position) -> Findings:
    """A value has one place in a house, but for cells that must exceed or stay below another."""
    layout, say = position.layout, position.say
    lost = {pair: out for pair in _open_pairs(position) if (out := _squeezed_out(position, pair))}
    barred = union(lost.values())
    for unit, house in layout.house_of.items() if barred else ():
        if not unit & barred or (place := unit & position.open & ~barred).bit_count() != 1:
            continue
        left, reasons = unit & barred, []
        for (low, high), out in lost.items():
            for slot, other, word in ((low, high, "less"), (high, low, "greater")):
                if own := left & out & layout.slot_masks[slot]:
                    left ^= own
                    reasons.append(
                        f"{say.slot(slot)} ({word} than {_bound(position, other, word)})"
                    )
        step = position.step(
            f"Where can {say.values(place)} go in {house.name}?",
            f"{capitalised(house.name)} needs its {say.values(place)}, which cannot go in "
            f"{either(reasons)}. So {say.placing(place)}.",
            area=house.mask,
            pattern=unit & position.open,
            place=place,
        )
        clues = _clues_on(position, (pair for pair, out in lost.items() if out & unit))
        yield replace(step, rules=layout.names.rules_in(*clues))


def _clues_on(position: Position, pairs: Iterable[tuple[int, int]]) -> list[str]:
    """The names of those that make the pairs rise."""
    ties = (tie for pair in pairs for tie in position.layout.ties[frozenset(pair)])
    return list(dict.fromkeys(tie.rule for tie in ties if tie.wants in (LESS.wanted, "")))


def _bound(position: Position, slot: int, word: str) -> str:
    """The slot's name, with the end of its range that matters unless that goes without saying."""
    layout, options, name = position.layout, position.options[slot], position.say.slot(slot)
    if word == "less":
        rank = options.bit_length() - 1
        return (
            name if rank == layout.width - 1 else f"{name}, which is at most {_value(layout, rank)}"
        )
    rank = lowest(options)
    return f"{name}, which is at least {_value(layout, rank)}" if rank else name


@_technique(
    "Rising cells",
    2.4,
    Example("." * 16, "less r1c1 r1c2", "less r1c2 r2c2", type_name="futoshiki"),
    about="Along a thermometer or a chain of signs, each cell is at least one more than the "
    "last. Count up from the low end and down from the high end, and every cell has its "
    "range.",
)
def rising_cells(position: Position) -> Findings:
    chains = sorted(dict.fromkeys(_chains(position)), key=len, reverse=True)
    found = ((_squeezed_out(position, chain), chain) for chain in chains)
    for remove, chain in position.paying_first(found):
        yield _step(position, chain, remove)


def _open_pairs(position: Position) -> list[tuple[int, int]]:
    """Empty cells, the first of which must be the smaller."""
    return [
        (a, b) for a, b in position.layout.rising if position.options[a] and position.options[b]
    ]


def _chains(position: Position) -> Iterator[tuple[int, ...]]:
    """Through each pair of empty cells that bound each other, along the tightest neighbours."""
    pairs = _open_pairs(position)
    options = position.options if pairs else []
    above: dict[int, list[int]] = {}
    below: dict[int, list[int]] = {}
    for low, high in pairs:
        above.setdefault(low, []).append(high)
        below.setdefault(high, []).append(low)
    for pair in (each for each in pairs if _squeezed_out(position, each)):
        chain = list(pair)
        while onward := [slot for slot in above.get(chain[-1], ()) if slot not in chain]:
            chain.append(min(onward, key=lambda s: (options[s].bit_length(), s not in above)))
        while onward := [slot for slot in below.get(chain[0], ()) if slot not in chain]:
            chain.insert(0, max(onward, key=lambda s: (lowest(options[s]), s in below)))
        whole, remove = tuple(chain), _squeezed_out(position, tuple(chain))
        while _squeezed_out(position, whole[1:]) == remove:
            whole = whole[1:]
        while _squeezed_out(position, whole[:-1]) == remove:
            whole = whole[:-1]
        yield whole


def _squeezed_out(position: Position, chain: tuple[int, ...]) -> int:
    options, width = position.options, position.layout.width
    kept = [options[slot] for slot in chain]
    for index in range(1, len(kept)):
        kept[index] &= -1 << lowest(kept[index - 1]) + 1
    for index in reversed(range(len(kept) - 1)):
        kept[index] &= (1 << kept[index + 1].bit_length()) - 1 >> 1
    return union((options[s] ^ ranks) << s * width for s, ranks in zip(chain, kept, strict=True))


def _step(position: Position, chain: tuple[int, ...], remove: int) -> Step:
    layout, say, options = position.layout, position.say, position.options
    names = _clues_on(position, pairwise(chain))
    if len(names) > 1 and all(name.startswith("the sign ") for name in names):
        source = f"the signs from {say.slot(chain[0])} to {say.slot(chain[-1])}"
    else:
        source = in_words(names)
    is_sign = len(chain) == 2 and " between " in source
    order = f"{say.slot(chain[0])} the smaller" if is_sign else " < ".join(map(say.slot, chain))
    lows, highs = lowest(options[chain[0]]), options[chain[-1]].bit_length() - 1
    bounds = [f"{say.slot(chain[0])} is at least {_value(layout, lows)}"] if lows else []
    if highs < layout.width - 1:
        bounds.append(f"{say.slot(chain[-1])} is at most {_value(layout, highs)}")
    text = f"{capitalised(source)} make{'s' * (len(names) == 1)} {order}"
    text += f". {in_words(bounds)}." if bounds else "."
    cells = layout.covering(chain)
    step = position.narrowing(f"Look at {source}.", text, area=cells, pattern=cells, remove=remove)
    return replace(step, rules=layout.names.rules_in(*names))


def _value(layout: Layout, rank: int) -> str:
    return layout.puzzle.unit.text(layout.values[rank])
