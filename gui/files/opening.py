"""Every way in which another puzzle comes into the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMimeData, QObject, QUrl, Signal
from PySide6.QtWidgets import QWidget

from matrixpuzzles import library
from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.formats.overwriting import is_one_session
from matrixpuzzles.formats.scan_results import Found, Single
from matrixpuzzles.model.assumed_values import assumption
from matrixpuzzles.model.authors_solution import Intended
from matrixpuzzles.model.cells import Shape
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.printable import printable
from matrixpuzzles.session.session import HIDE_SOLUTION, Session
from matrixpuzzles.types.custom import Custom

from ..dialogs import type_questions
from ..dialogs.pick_from_file import FoundPuzzles, PickFromFileDialog
from ..dialogs.questions import answered, ask, files_to_open
from ..document import Document, MessageTone, Source, Standing, as_sentence, local_path
from ..preferences import Preferences
from ..work.waiting import wait_for
from .pasting import PASTED, read_pasted
from .reading import read_all
from .saving import Saver

STORED_NAME = "library.name"  # among a session's preferences: the stored puzzle that it is

_HOW_TO_TYPE = (
    "Type in the puzzle, or paste it. Space moves to the next cell, and Enter ends a line; with "
    "Edit > Advance While Typing, each value moves on. Then choose Solve or Play, above."
)
_HOW_TO_BUILD = (
    "This board has no rule but yours. In the Rules tab, cut holes where cells are selected, paint "
    "regions, and add rules: for some cells, for each row or region, or as a formula."
)
_ADD_TYPE = "Add the Type"


class FreshChoices(NamedTuple):
    kind: type[MatrixPuzzle]
    shape: Shape
    variant: str | None
    level: str | None


class Opener(QObject):
    """The new puzzle is read first, so that a bad file never costs the open one."""

    started_empty = Signal()

    def __init__(
        self, window: QWidget, document: Document, preferences: Preferences, saver: Saver
    ) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._preferences, self._saver = preferences, saver

    def start_empty(self, puzzle: MatrixPuzzle, *, is_of_saved_type: bool) -> None:
        self._show(Session(puzzle))
        if not puzzle.clue_tools:  # which have prompts of their own
            is_bare = isinstance(puzzle, Custom) and not is_of_saved_type
            self._document.say(_HOW_TO_BUILD if is_bare else _how_to_fill(puzzle))
        self.started_empty.emit()

    def start_fresh(self, puzzle: MatrixPuzzle, *, to_play: bool = True) -> None:
        self._show(self._in_mode(Session(puzzle), to_play), Standing.ONLY_HERE)

    def generate(self, choices: FreshChoices | None = None) -> None:
        """With `choices`, it goes on from the gallery, whose puzzles are played."""
        from ..dialogs.generator import GeneratorDialog  # slow to load, and seldom needed

        kind = choices.kind if choices else type(self._document.session.puzzle)
        dialog = GeneratorDialog(self._window, kind)
        if choices:
            dialog.choose(choices.shape, choices.variant, choices.level)
        with answered(dialog):
            puzzle = dialog.puzzle
        assert puzzle
        self.start_fresh(puzzle, to_play=choices is not None)

    def open(self) -> None:
        self.open_file(files_to_open(self._window, self._preferences.folder)[0])

    def open_named(self, name: str) -> None:
        """A file or a stored puzzle, as the command line names them."""
        path = library.locate(name)
        if path == Path(name):
            self.open_file(path)
        else:
            self.open_stored(path)

    def open_stored(self, path: Path, *, to_play: bool = False) -> None:
        """It has no source, so that Save does not write over the library."""
        session = self._pick(path, path.name).session
        session.prefer(STORED_NAME, printable(path.stem))
        self._show(self._in_mode(session, to_play))

    def open_file(self, path: Path) -> None:
        source = self._source_at(path)
        single = self._pick(path, path.name)
        if source.is_native and self._adds_type(single.session, path):
            return
        self._saver.secure()
        if source.was_changed:  # as it is when the open work was just saved to this very file
            source = self._source_at(path)
            single = self._pick(path, path.name)
        self._replace(single, source)
        self._preferences.note_recent_file(source.path)

    def open_text(self, text: str, *, anew: bool = False) -> None:
        """Unless it is read `anew`, the open board helps to tell its type."""
        if not text.strip():
            raise PuzzleError("there is no text to open")
        if text.startswith("file://"):  # as a file manager copies it
            self.open_file(local_path(QUrl(text.splitlines()[0])))
        else:
            window, board = self._window, self._document.session.puzzle
            found = read_all(window, text, PASTED) if anew else read_pasted(window, text, board)
            single = self._pick_among(found, PASTED)
            self._saver.secure()
            self._replace(single, None)

    def command_for(self, dropped: QMimeData) -> Callable[[], None]:
        files = [local_path(url) for url in dropped.urls() if url.isLocalFile()]
        if files:
            return partial(self.open_file, files[0])
        return partial(self.open_text, dropped.text())

    def _adds_type(self, session: Session, path: Path) -> bool:
        """A shared type joins those in New, and the open puzzle stays."""
        if not type_questions.is_a_new_type(session, path):
            return False
        name, detail = session.puzzle.about.title, type_questions.summary(session.puzzle)
        question = f"Add {name[:80]} to the types in New?"
        if ask(self._window, question, detail, _ADD_TYPE, "Only Open It") != _ADD_TYPE:
            return False
        saved = type_questions.take_in(self._window, path, name)
        self._document.say(f"{saved.name} is now among the types in New.", MessageTone.GOOD)
        return True

    def _source_at(self, path: Path) -> Source:
        is_native = wait_for(self._window, f"Reading {path.name}…", lambda _: is_one_session(path))
        return Source.of(path, is_native=is_native)

    def _pick(self, path: Path, name: str) -> Single:
        return self._pick_among(read_all(self._window, path, name), name)

    def _pick_among(self, found: list[Found], name: str) -> Single:
        puzzles = FoundPuzzles(found)
        picked = puzzles.at(0)
        if puzzles.rowCount() > 1:
            with answered(PickFromFileDialog(self._window, name, puzzles)) as dialog:
                picked = dialog.picked
        if isinstance(picked, PuzzleError):
            raise picked
        return picked

    def _in_mode(self, session: Session, to_play: bool) -> Session:
        """A player who takes the next puzzle goes on playing."""
        session.set_playing(to_play or self._document.session.playing)
        return session

    def _show(self, session: Session, standing: Standing = Standing.SAFE) -> None:
        self._saver.secure()
        self._document.replace(session, None, standing)

    def _replace(self, single: Single, source: Source | None) -> None:
        standing = Standing.SAFE if source else Standing.ONLY_HERE
        remarks = list(single.warnings)
        if not (source and source.is_native) and _hides_solution(single.session):
            remarks.append("The file's grid was filled in with its solution: Undo shows it.")
        self._document.replace(single.session, source, standing)
        if remarks:
            # Assumed values are news, as they are when the numbers are typed.
            is_news = all(each.startswith(assumption("")) for each in single.warnings)
            tone = MessageTone.INFO if is_news else MessageTone.PROBLEM
            self._document.say(" ".join(map(as_sentence, remarks)), tone)


def _hides_solution(session: Session) -> bool:
    """Setters often publish a grid as they left it, solved."""
    intended = Intended.of(session.puzzle)
    if not (intended and intended.is_reached_in(session.puzzle) and session.puzzle.entered.any()):
        return False
    with session.edit(HIDE_SOLUTION) as draft:
        draft.puzzle = draft.puzzle.pins_only()
        draft.notes.clear()
    return True


def _how_to_fill(puzzle: MatrixPuzzle) -> str:
    if puzzle.geometry.awaits_regions:
        return "This type's rules are in place. Paint the regions, then choose Solve or Play."
    return _HOW_TO_TYPE
