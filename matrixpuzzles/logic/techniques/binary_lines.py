"""Lines of two values: never three alike, so many of each, and no line like another."""

from collections.abc import Iterator
from functools import partial

from ...model.cells import capitalised, in_words
from ..masks.binary_lines import BalancedLine
from ..masks.bits import bits, lowest, union
from ..masks.position import Position
from ..masks.wording import either, number_word, together
from ..step import Step
from ..technique import Example, Findings, technique

_technique = partial(technique, needs=lambda layout: layout.balanced)


def _binary(board: str, *rules: str) -> Example:
    return Example(board, *rules, type_name="binary")


@_technique(
    "Two alike",
    1.0,
    _binary(".11..." + "." * 30),
    about="No line may have three alike in a row. So the cells at both ends of a pair take the "
    "other value.",
)
def two_alike(position: Position) -> Findings:
    layout, say = position.layout, position.say
    for line in _open(position):
        held = position.placed & line.mask
        for node in bits(held & held >> line.stride):
            pair = 1 << node | 1 << node + line.stride
            if remove := line.beside_pairs(pair) & position.open:
                value = layout.value_of(node)
                text = f"{say.slots(pair)} are two {value}s in a row, and a third is not allowed."
                yield _step(
                    position, line, f"Look for two alike in {line.name}.", text, remove, pair
                )


@_technique(
    "Between two alike",
    1.0,
    _binary("1.1..." + "." * 30),
    about="No line may have three alike in a row. So a cell between two alike takes the other "
    "value.",
)
def between_two_alike(position: Position) -> Findings:
    for line in _open(position):
        for node in bits(line.in_gaps(position.placed & line.mask) & position.open):
            ends, value = (
                1 << node - line.stride | 1 << node + line.stride,
                position.layout.value_of(node),
            )
            text = (
                f"A {value} between those in {position.say.slots(ends)} would make three in a row."
            )
            look = f"Look for a gap between two alike in {line.name}."
            yield _step(position, line, look, text, 1 << node, ends)


@_technique(
    "Count reached",
    1.5,
    _binary("1..1" + "." * 12),
    about="A line holds as many of one value as of the other. Once it has all of one, its empty "
    "cells take the other.",
)
def count_reached(position: Position) -> Findings:
    layout = position.layout
    for line in _open(position):
        for rank, need in enumerate(_needs(position, line)):
            if not need:
                plane, value = line.mask & layout.value_masks[rank], layout.values[rank]
                text = (
                    f"{capitalised(line.name)} already has its {_amount(line.quotas[rank], value)}."
                )
                look = f"Count the {value}s in {line.name}."
                yield _step(
                    position, line, look, text, plane & position.open, plane & position.placed
                )


@_technique(
    "Last of a value",
    2.6,
    _binary("1....1" + "." * 30),
    is_last=True,
    about="A line needs just one more of a value. Try it in each empty cell: wherever the rest "
    "would run to three alike, it cannot go.",
)
@_technique(
    "Room in a line",
    3.8,
    _binary("1.......11" + "." * 90),
    is_last=False,
    about="A line has only a few of a value left, and they must break up every run of the "
    "other. A cell in which one would be wasted takes the other value.",
)
def room_in_a_line(position: Position, *, is_last: bool) -> Findings:
    layout, say = position.layout, position.say
    for line in sorted(_open(position), key=lambda each: min(_needs(position, each))):
        needs = _needs(position, line)
        if (min(needs) <= 1) != is_last:
            continue
        if not (remove := position.supports.unsupported(line, position.alive) & position.open):
            continue
        rank = needs.index(min(needs))
        value, other = layout.values[rank], layout.values[1 - rank]
        if is_last and (places := position.open & line.mask & layout.value_masks[rank] & ~remove):
            text = (
                f"{capitalised(line.name)} needs just one more {value}. Unless it goes in "
                f"{say.any_slot(places)}, there will be three {other}s in a row."
            )
        else:
            text = (
                f"{capitalised(line.name)} needs {_amount(needs[rank], value, 'more ')}, which "
                f"must keep its {other}s from running to three. With {say.any_of(remove)}, that "
                "cannot be done."
            )
        look = f"Where can the missing {value}s of {line.name} go?"
        yield _step(position, line, look, text, remove, position.placed & line.mask)


@technique(
    "Unlike lines",
    2.6,
    Example("121.", "values any 1-3", "distinct-lines", type_name="custom"),
    about="No two rows, and no two columns, may be the same. A value goes if it would complete "
    "a copy.",
)
def unlike_lines(position: Position) -> Findings:
    for rule in position.layout.unlike_lines:
        for full, line, remove in rule.copies(position.layout, position.alive):
            if remove := remove & position.open:
                names, both = (
                    (rule.lines[line], rule.lines[full]),
                    rule.shape << full | rule.shape << line,
                )
                yield position.narrowing(
                    f"Compare {together(sorted(names))}.",
                    f"With {position.say.any_of(remove)}, {names[0]} would copy {names[1]}.",
                    area=both,
                    pattern=both,
                    remove=remove,
                )


@_technique(
    "Twin lines",
    2.8,
    _binary("1010" + "10.." + "." * 8, "distinct-lines"),
    is_last=True,
    about="An unfinished line agrees so far with a full one, which it must not copy. Leave out "
    "that way of completing it, and see what the other ways have in common.",
    home="binary distinct-lines",
)
@_technique(
    "Twin lines", 4.0, _binary("110010" + "1.0..." + "." * 24, "distinct-lines"), is_last=False
)
def twin_lines(position: Position, *, is_last: bool) -> Findings:
    """Of the ways to complete a line, those go that copy a full one."""
    layout, say = position.layout, position.say
    for rule in layout.unlike_lines:
        full = rule.full_lines(layout, position.alive)
        for line in _open(position) if full else ():
            first, left = lowest(line.mask), position.open & line.mask
            if line.mask != rule.shape << first or (min(_needs(position, line)) <= 1) != is_last:
                continue
            copies = {
                held << first: rule.lines[start] for start, held in full.items() if start != first
            }
            copies = {way: name for way, name in copies.items() if not way & ~position.alive}
            ways = line.ways(layout, position.alive) if copies else None
            if ways and (remove := left & ~union(way for way in ways if way not in copies)):
                twins = together(list(copies.values()))
                others = [say.in_order(way, line.slots, "") for way in ways if way not in copies]
                text = f"So far {line.name} agrees with {twins}, which it must not copy."
                if len(others) <= 3:
                    text += f" That leaves {either(others)}."
                else:
                    text += f" But with {say.any_of(remove)} it would have to."
                area = line.mask | union(
                    rule.shape << s for s in full if rule.lines[s] in copies.values()
                )
                look = f"Compare {in_words([line.name, twins])}."
                yield position.step(look, text, area=area, pattern=left, remove=remove)


def _open(position: Position) -> Iterator[BalancedLine]:
    return (line for line in position.layout.balanced if line.mask & position.open)


def _needs(position: Position, line: BalancedLine) -> list[int]:
    held, planes = position.placed & line.mask, position.layout.value_masks
    return [
        quota - (held & plane).bit_count() for quota, plane in zip(line.quotas, planes, strict=True)
    ]


def _amount(count: int, value: int, more: str = "") -> str:
    return f"{number_word(count)} {more}{value}{'s' * (count != 1)}"


def _step(
    position: Position, line: BalancedLine, look: str, text: str, remove: int, pattern: int
) -> Step | None:
    if not remove:
        return None
    return position.step(look, text, area=line.mask, pattern=pattern or remove, remove=remove)
