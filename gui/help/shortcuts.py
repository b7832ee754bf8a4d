"""Help's page of keys: those of the board, and those of each menu."""

from collections.abc import Iterator, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from ..commands import CONTROL, keys_of
from .page import Page, escaped

_BOARD_KEYS = {
    "On the board, in every mode": {
        "Arrows, Home, End, Page Up, Page Down": "Move; with Shift, select a block",
        f"{CONTROL} and an arrow or a click": "Add a cell to the selection",
        "Digits": "Type a value, of one digit or several",
        "Shift and a digit": "Corner pencil mark",
        f"{CONTROL} and a digit": "Centre pencil mark",
        "Delete, Backspace": "Clear the selected cells",
        f"{CONTROL} and the wheel": "Zoom",
        "The middle button": "Drag the board around",
    },
    "On the board, in Solve and Set": {
        "Space": "Go to the next cell",
        "Enter": "After typing across, begin the next line; otherwise go down",
        "F2, or a double click": "Edit a symbol, a sum or a grid's number",
        "x": "Cut holes or fill them, where the type has any",
    },
    "On the board, in Play": {
        "Space": "Change between values, corner marks, centre marks and colours",
        "Shift+Space": "The same, backwards",
        "Space, in a number grid": "Choose the cell",
        "A double click": "Select all cells with the same digit",
    },
    "With a rule or a tool in hand, in Set": {
        "Digits": "Type the clue's number; F2 edits it",
        "Tab": "Go to the next clue that is missing",
        "Shift and an arrow": "Trace a line, a cage or a region; for a dot, go to that side",
        "Space": "Lead the line to this cell, aslant too; or mark the cell",
        "Enter": "End a line, cage or number; put a dot; or open the rule here",
        "A double click": "End a line of clicked cells, or a cage of selected ones",
        "Backspace": "Take a step of the line back; or remove the rule that is here",
        "R": "Turn the line round",
        "/": "Take a little killer's other slant",
        "< > ^ v": "In a Futoshiki, the sign right of the cell, or below it",
        "The right button": "Remove a drawn rule; with no tool in hand, a cell's menu offers that",
        "Esc": "Drop what is half drawn; then put the tool down",
        f"{CONTROL}+Enter": "In the Rules tab, add the formula, or the rule for each group",
    },
}
_WHERE = {
    "Edit": "In every mode, except that Play has no Pin and Unpin.",
    "Solve": "In Solve. Solve itself works from every mode, and Resume and Step from Set too.",
    "Set": "In Set, and from Solve too.",
    "Play": "In Play. The command Play enters it from any mode, and leaves it.",
}


def shortcuts(window: QMainWindow) -> Page:
    return Page("\n".join(["# Shortcuts", *_board_keys(), *_menu_keys(window)]))


def _board_keys() -> Iterator[str]:
    for heading, effects in _BOARD_KEYS.items():
        yield f"\n## {heading}\n\n| Keys | What they do |\n|---|---|"
        yield from (f"| {escaped(keys)} | {effect} |" for keys, effect in effects.items())


def _menu_keys(window: QMainWindow) -> Iterator[str]:
    menus = {menu.menuAction(): menu for menu in window.findChildren(QMenu)}
    for top in window.menuBar().actions():
        title = top.iconText()
        yield f"\n## The {title} menu\n\n{_WHERE.get(title, 'In every mode.')}\n"
        yield "| Keys | Command | What it does |\n|---|---|---|"
        for action in _commands_under(top, menus):
            if keys := keys_of(action):
                yield f"| {escaped(keys)} | {action.iconText()} | {action.statusTip()} |"


def _commands_under(action: QAction, menus: Mapping[QAction, QMenu]) -> Iterator[QAction]:
    if action not in menus:
        yield action
        return
    for entry in menus[action].actions():
        yield from _commands_under(entry, menus)
