"""The page of all types and rules, made from their declarations.

Help shows it. `python -m matrixpuzzles.gui.help.catalogue docs` writes it into that folder.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter, QPalette
from PySide6.QtWidgets import QApplication

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.logic.masks.wording import either
from matrixpuzzles.model.geometry import GROUPS
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument, RuleKind
from matrixpuzzles.types.catalog import puzzle_types
from matrixpuzzles.types.custom import Custom

from ..gallery.type_tiles import showcase_of
from ..painting.thumbnail import thumbnail
from ..rules.explanations import FORMULA_EXAMPLES, FORMULA_PARTS, GROUP_MEANINGS, WINDOW
from ..rules.offer import by_group
from ..rules.samples import sample_picture
from ..size_fields import Kind
from ..theme import ColourScheme, apply_theme
from .page import Page, Picture, anchor_of, escaped

FILE, _FOLDER = "catalogue.md", "pictures"
_TYPE_SIDE, _RULE_SIZE = 150, QSize(80, 40)
_BOXED_SIDE = 9  # some rules need a side that is a square number
_PLACEHOLDERS = {Argument.NUMBER: "N", Argument.VALUES: "LIST"}
_RULES = """\
In Set, choose a rule's picture in the Rules tab and draw it. In a file or after `--rule`, write its
text. N is a number, LIST is values such as `1,3,5-9`, A and B are cells, and CELLS is several, in
the order of their line; an outside clue lists them from the clue inwards. The
[reference](reference.md#rules) has the details. A rule suits every type whose cells hold values,
unless it names some. A drawing binds nothing.
"""


def catalogue() -> Page:
    pictures: dict[str, Picture] = {
        **{_address(kind): partial(_type_picture, kind) for kind in puzzle_types().values()},
        **{_address(kind): partial(_rule_picture, kind) for kind in rule_kinds().values()},
    }
    headings = ["Types", "Rules", "Groups", "Formulas"]
    lines = [
        f"# Puzzles and rules\n\n{_links_to(headings)}",
        *_types(),
        *_rules(),
        *_groups_and_formulas(),
    ]
    return Page("\n".join(lines) + "\n", pictures)


def _links_to(headings: Iterable[str]) -> str:
    return " · ".join(f"[{each}](#{anchor_of(each)})" for each in headings)


def _types() -> Iterator[str]:
    yield "\n## Types\n\n| Picture | Type |\n|---|---|"
    for kind in puzzle_types().values():
        least, most = kind.sizes.smallest, kind.sizes.largest
        sides = f"Sides {least} to {most:,}" if least < most else f"Side {most}"
        text = f"{escaped(kind.instructions)} {sides}; in files and commands, `{kind.type_name}`."
        yield f"| {_image(kind)} | **{escaped(kind.label)}.** {text} |"


def _rules() -> Iterator[str]:
    yield f"\n## Rules\n\n{_RULES}\n{_links_to(by_group())}"
    boards = [board for kind in puzzle_types().values() for board in _boards_of(kind)]
    for group, kinds in by_group().items():
        yield f"\n### {group}\n\n| Picture | Rule | As text |\n|---|---|---|"
        for kind in kinds:
            meaning = escaped(" ".join([kind.help, *_limits(kind, boards)]))
            yield f"| {_image(kind)} | **{escaped(kind.label)}.** {meaning} | {_spelling(kind)} |"


def _boards_of(kind: Kind) -> Iterator[MatrixPuzzle]:
    for side in (kind.sizes.usual, _BOXED_SIDE) if kind.has_values else ():
        with suppress(PuzzleError):
            yield kind.blank(side)


def _limits(kind: RuleKind, boards: list[MatrixPuzzle]) -> Iterator[str]:
    suited = list(dict.fromkeys(board.noun() for board in boards if kind.suits(board)))
    if suited and len(suited) < len({board.noun() for board in boards}):
        yield f"Only for a {either(suited, most=len(suited))}."
    if kind.suits(Custom(4, 4)) and not kind.suits(Custom(4, 6)):
        yield "On a square board."
    if (most := kind.most_cells or 0) > 2:
        yield f"Up to {most:,} cells."


def _spelling(kind: RuleKind) -> str:
    """Its form, its example and its other names."""
    texts = [kind.example]
    if placeholder := _PLACEHOLDERS.get(kind.argument):
        texts.insert(0, kind.usage.replace(f" {kind.argument.value}", f" {placeholder}"))
    elif kind.argument is Argument.NONE and kind.fewest_cells:
        texts.insert(0, kind.usage)
    written = ", as in ".join(f"`{text}`" for text in texts).replace("|", r"\|")
    aliases = " or ".join(f"`{alias}`" for alias in kind.aliases)
    return f"{written}. Also called {aliases}" if aliases else written


def _groups_and_formulas() -> Iterator[str]:
    yield "\n## Groups\n\nIn place of CELLS, `each` states a rule once for every such group.\n"
    yield "| As text | One group is |\n|---|---|"
    for group in (*GROUPS, WINDOW):
        yield f"| `each {'2x3' if group == WINDOW else group}` | {GROUP_MEANINGS[group]} |"
    yield "\n## Formulas\n\nWhile you write [one](custom-puzzles.md#formulas), click or drag on the"
    yield "board to name cells.\n\n| Write | For |\n|---|---|"
    yield from (f"| `{part}` | {meaning} |" for part, meaning in FORMULA_PARTS.items())
    yield "\n| Example | Meaning |\n|---|---|"
    yield from (f"| `{text}` | {meaning} |" for text, meaning in FORMULA_EXAMPLES.items())


def _address(kind: Kind | RuleKind) -> str:
    name = f"rule {kind.name}" if isinstance(kind, RuleKind) else f"type {kind.type_name}"
    return f"{_FOLDER}/{anchor_of(name)}.png"


def _image(kind: Kind | RuleKind) -> str:
    return f"![{escaped(kind.label)}]({_address(kind)})"


def _type_picture(kind: Kind, palette: QPalette, scale: float) -> QImage:
    picture = thumbnail(showcase_of(kind), round(_TYPE_SIDE * scale), palette)
    picture.setDevicePixelRatio(scale)
    return picture


def _rule_picture(kind: RuleKind, palette: QPalette, scale: float) -> QImage:
    picture = sample_picture(kind, palette, _RULE_SIZE * scale).toImage()
    picture.setDevicePixelRatio(scale)
    return picture


def write(folder: Path, palette: QPalette) -> None:
    page = catalogue()
    (folder / _FOLDER).mkdir(parents=True, exist_ok=True)
    for pattern in ("type-*.png", "rule-*.png"):
        for old in (folder / _FOLDER).glob(pattern):
            old.unlink()
    (folder / FILE).write_text(page.markdown, encoding="utf-8", newline="\n")
    for address, paint in page.pictures.items():
        picture = paint(palette, 1)
        with QPainter(picture) as painter:  # on paper, since a reader's page may be dark
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.fillRect(picture.rect(), palette.base())
        picture.save(str(folder / address))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m matrixpuzzles.gui.help.catalogue FOLDER")
    application = QApplication(["matrixpuzzles", "-platform", "offscreen"])
    apply_theme(application, ColourScheme.LIGHT)
    write(Path(sys.argv[1]), application.palette())
