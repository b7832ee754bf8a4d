"""The window's commands: names, shortcuts, icons and tips. What they do is wired elsewhere."""

import sys
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence

from matrixpuzzles.model.turns import Turn

from .board.hand import NEXT_TOOL_KEY
from .icons import set_icon
from .modes import Mode
from .theme import ColourScheme

_Key = QKeySequence.StandardKey
Keys = str | _Key
CONTROL = "⌘" if sys.platform == "darwin" else "Ctrl"  # the key that Qt calls Ctrl, for texts


class Commands(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._declare_file()
        self._declare_edit()
        self._declare_puzzle()
        self._declare_solve()
        self._declare_view()
        self._declare_help()
        self.on_the_board = (  # these need it in sight, whatever else they may need
            *(self.save, self.save_as, self.store, self.print, self.describe),
            *(self.cut, self.copy, self.clear, self.clear_unpinned, self.swap),
            *(self.select_all, self.go_to, self.zoom_in, self.zoom_out, self.fit),
        )

    def _declare_file(self) -> None:
        add = partial(command, self)
        self.new = add("&New…", "Pick a type, and start a puzzle of it", _Key.New, icon="new")
        self.library = add("L&ibrary", "Search the stored puzzles", "F8", icon="library")
        self.generate = add(
            "&Generate…", "Make a puzzle that has one solution", "Ctrl+Shift+G", icon="generate"
        )
        self.new_window = add("New &Window", "Work on another puzzle as well", "Ctrl+Shift+N")
        self.open = add("&Open…", "Open a puzzle file in any format", _Key.Open, icon="open")
        self.save = add("&Save", "Save the puzzle and your work on it", _Key.Save, icon="save")
        self.save_as = add("Save &As…", "Save under another name", "Ctrl+Shift+S")
        self.store = add("Save to &Library…", "Keep the pins and rules as a puzzle of your own")
        self.save_type = add(
            "Save as a T&ype…", "Keep a custom puzzle's shape, values and general rules for New"
        )
        self.save_result = add("Save Result as &Text…", "Store the last search's board and figures")
        self.copy_line = add("Copy as &One Line", "Copy a Sudoku as the usual 81 characters")
        self.copy_link = add("Copy as f-puzzles Lin&k", "Copy a link, to go on setting there")
        self.copy_pad_link = add("Copy as Su&dokuPad Link", "Copy a link for players")
        self.print = add("&Print…", "Print this puzzle", _Key.Print, icon="print")
        self.worksheet = add("Make a Wor&ksheet…", "Print pages of new puzzles, with answer keys")
        self.print_booklet = add("Print a &Booklet…", "Print the puzzles of one or several files")
        self.close = add("&Close Window", "Close this window", "Ctrl+W")
        self.quit = add("&Quit", "Close all windows", "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _declare_edit(self) -> None:
        add = partial(command, self)
        self.undo = add("&Undo", "Take back the last change", _Key.Undo, icon="undo")
        self.redo = add(
            "&Redo", "Make that change again", _Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y", icon="redo"
        )
        self.cut = add("Cu&t", "Copy the selected cells, and clear them", _Key.Cut)
        self.copy = add("&Copy", "Copy the selected cells, as a spreadsheet does", _Key.Copy)
        self.paste = add("&Paste", "Paste a block of cells, a whole puzzle or a link", _Key.Paste)
        self.clear = add("C&lear Cells", "Empty the selected cells")
        self.select_all = add("Select &All", "Select every cell", _Key.SelectAll)
        self.go_to = add("&Go to Cell…", "Jump to a cell, or select a block, by name", "Ctrl+G")
        self.type_pins = add("Type Pi&ns", "Numbers that you type are pinned, unless you play")
        self.type_ahead = add("Ad&vance While Typing", "Move on after each value; 0 skips a cell")
        self.type_pins.setCheckable(True)
        self.type_ahead.setCheckable(True)

    def _declare_puzzle(self) -> None:
        add = partial(command, self)
        self.pin = add("&Pin", "Pin the selected values, or unpin them", "Ctrl+K", icon="pin")
        self.unpin = add("&Unpin", "Turn the selected pins into entries", "Ctrl+Shift+K")
        self.swap = add("&Swap", "Exchange the values of two selected cells", "Ctrl+T")
        self.clear_unpinned = add("&Clear All but Pins", "Empty every cell that is not pinned")
        self.loosen = add("&Loosen All", "Make every value a mere starting point for Solve")
        self.fill = add("&Fill in Order", "Put the unused values into the empty cells, in order")
        self.scramble = add("Scra&mble", "Shuffle the values that are not pinned")
        self.turns = {
            Turn.RIGHT: add("Rotate &Right", "Turn the whole puzzle clockwise", "Ctrl+]"),
            Turn.LEFT: add("Rotate &Left", "Turn the whole puzzle anticlockwise", "Ctrl+["),
            Turn.HALF: add("Rotate &Half a Turn", "Turn the whole puzzle upside down"),
            Turn.LEFT_RIGHT: add("Reflect Left to Ri&ght", "Reverse the order of the columns"),
            Turn.TOP_BOTTOM: add("Reflect &Top to Bottom", "Reverse the order of the rows"),
            Turn.DIAGONAL: add("Reflect in the &Diagonal", "Make the rows into columns"),
            Turn.OTHER_DIAGONAL: add(
                "Reflect in the &Other Diagonal", "Exchange the top left and the bottom right"
            ),
        }
        self.make_puzzle = add("M&ake a Puzzle…", "Pin just enough cells to leave one solution")
        self.holes = add(
            "Cut or Fill &Holes", "Cut the selected cells out, or put them back", "Ctrl+Shift+H"
        )
        self.next_tool = add("&Next Tool", "Type in another sort of clue", NEXT_TOOL_KEY)
        self.draw = add("&Draw a Rule…", "Find a rule by its name, and draw it", "Ctrl+F")
        self.regions = add("Paint &Regions…", "Part the board into areas, by dragging over it")
        self.formula = add("Write a F&ormula…", "State a rule of your own", "Ctrl+Shift+F")
        self.describe = add(
            "&Title and Note…", "Give the puzzle a title, an author and a note", icon="pencil"
        )
        self.describe.setIconText("Title")

    def _declare_solve(self) -> None:
        add = partial(command, self)
        self.solve = add(
            "&Solve", "Finish the board, keeping the pins", "Ctrl+R", "F5", icon="solve"
        )
        self.stop = add("S&top", "Stop, and keep the best board", "Esc", "Ctrl+.", icon="stop")
        self.resume = add("&Resume", "Go on with the stopped search", "Ctrl+Shift+R", icon="resume")
        self.step = add("St&ep", "Advance the search by one step", "F7", icon="step")
        self.nearest = add("Find the &Nearest Board", "Improve an impossible board until you stop")
        self.lab = add("&Lab…", "Time and compare methods as the size doubles", icon="lab")

    def _declare_view(self) -> None:
        add = partial(command, self)
        self.modes = {
            Mode.SOLVE: add("&Solve", "Solve mode: have the computer finish the board", "Alt+1"),
            Mode.SET: add("S&et", "Set mode: put in clues and rules, and check them", "Alt+2"),
            Mode.PLAY: add("Pl&ay", "Play mode: solve it yourself, with nothing spoiled", "Alt+3"),
        }
        for action in self.modes.values():
            action.setCheckable(True)
        self.zoom_in = add("Zoom &In", "Enlarge the cells", _Key.ZoomIn, "Ctrl+=", icon="zoom-in")
        self.zoom_out = add("Zoom &Out", "Show more of the board", _Key.ZoomOut, icon="zoom-out")
        self.fit = add("&Fit to Window", "Show the whole board", "Ctrl+0", icon="fit")
        self.next_area = add("&Next Area", "Move between the board and the panel", "F6")
        self.themes = QActionGroup(self)
        for theme in ColourScheme:
            action = self.themes.addAction(add(f"&{theme.title()}", f"Use {theme} colours"))
            action.setCheckable(True)
            action.setData(theme.value)

    def _declare_help(self) -> None:
        add = partial(command, self)
        self.manual = add("&Manual", "Read how the program works", "F1")
        self.type_help = add(
            "&This Type of Puzzle", "Read its rule, and how to type one in", "Shift+F1"
        )
        self.puzzle_help = add("&Puzzles and Rules", "Read what each puzzle and rule asks for")
        self.techniques = add("T&echniques", "See the ways of solving that hints use")
        self.shortcuts = add("&Keyboard Shortcuts", "List the keys")
        self.about = add("&About Matrix Puzzles", "Show the version")
        self.about.setMenuRole(QAction.MenuRole.AboutRole)


def command(parent: QObject, text: str, tip: str, *keys: Keys, icon: str = "") -> QAction:
    """A standard key stands for all the bindings that the system has for it."""
    action = QAction(text, parent)
    action.setIconText(text.replace("&", "").rstrip("…"))
    action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would move it by guessing from its text
    bindings = (
        QKeySequence.keyBindings(key) if isinstance(key, _Key) else [QKeySequence(key)]
        for key in keys
    )
    action.setShortcuts(list({each.toString(): each for each in chain(*bindings)}.values()))
    action.setStatusTip(tip)
    action.setToolTip(f"{tip} ({keys_of(action)})" if keys else tip)
    if icon:
        set_icon(action, icon)
    return action


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
