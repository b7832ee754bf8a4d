"""Cutting, copying and pasting blocks of cells."""

from PySide6.QtGui import QGuiApplication

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.session.moves import Draft

from ..work.worker import Worker
from . import cell_text
from .editor import Editor
from .state import BoardState

_COPIED_AT_ONCE = 40_000


class Clipboard:
    def __init__(self, view: BoardState, editor: Editor) -> None:
        self._view, self._editor, self._copier = view, editor, Worker(view)

    def copy(self) -> None:
        self._view.finish_typing()
        puzzle, block = self._view.puzzle, self._view.selection.bounds()
        keep = QGuiApplication.clipboard().setText
        if len(block) <= _COPIED_AT_ONCE:
            self._copier.cancel()
            keep(cell_text.block_text(puzzle, block))
        else:
            self._copier.call(lambda: cell_text.block_text(puzzle, block), keep)

    def cut(self) -> None:
        self.copy()
        self._editor.clear()

    def paste(self) -> None:
        view, text = self._view, QGuiApplication.clipboard().text()
        rows = cell_text.read_block(text, view.puzzle)
        if rows is None:
            view.puzzle_pasted.emit(text)
            return
        (height, width), corner = view.puzzle.shape, view.selection.bounds().start
        is_whole = len(rows) >= height and max(map(len, rows)) >= width
        if is_whole:
            corner = (0, 0)  # a whole board has only one place to go
        last = min(corner[0] + len(rows), height), min(corner[1] + max(map(len, rows)), width)

        news: list[str] = []

        def write(draft: Draft) -> None:
            if not is_whole or len(rows) == 1:  # a whole board may be a puzzle of another type
                news.extend(self._editor.admit(draft.puzzle, cell_text.by_cell(corner, rows)))
            news.extend(
                cell_text.write_block(
                    draft, corner, rows, self._editor.origin, view.session.playing
                )
            )

        try:
            self._editor.attempt("Paste", write)
        except PuzzleError as error:
            if is_whole and len(rows) > 1 and not view.session.playing:  # it may be another puzzle
                view.puzzle_pasted.emit(text)
            else:
                view.message.emit(str(error))
            return
        if news:
            view.remark.emit(" ".join(news))
        if view.selection.blocks:
            view.select_block(corner, (last[0] - 1, last[1] - 1))
