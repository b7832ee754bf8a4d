"""Shows a window's gallery in place of its board."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QObject

from ..panels.docks import Docks
from ..play.game import Game
from .page import GalleryPage


class Gallery(QObject):
    """The page is made when it is first shown. A game waits while it is."""

    def __init__(self, docks: Docks, game: Game, make_page: Callable[[], GalleryPage]) -> None:
        super().__init__(docks)
        self._docks, self._game, self._make_page = docks, game, make_page
        self._has_paused = False

    @cached_property
    def page(self) -> GalleryPage:
        page = self._make_page()
        page.dismissed.connect(self._return_to_board)
        return page

    def show_types(self) -> None:
        self._cover()
        self.page.show_types()

    def show_library(self) -> None:
        self._cover()
        self.page.show_library()

    def _cover(self) -> None:
        if not self._docks.is_covered:
            self._has_paused = self._game.is_running
            if self._has_paused:
                self._game.set_paused(True)
            self._docks.cover(self.page)

    def _return_to_board(self) -> None:
        if self._has_paused:
            self._game.set_paused(False)
        self._docks.uncover()
