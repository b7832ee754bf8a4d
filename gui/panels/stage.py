"""The middle of the window: the puzzle's name, the board, and messages about it."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QVBoxLayout

from ..board.view import BoardView
from ..document import Document, title_of, type_and_size_of
from ..tools.strip import ToolStrip
from ..widgets import ElidedLabel, emphasise
from .notice import Notice


class Stage(QFrame):
    def __init__(self, document: Document, board: BoardView, tools: list[QAction]) -> None:
        super().__init__()
        self.setObjectName("Stage")
        self.notice, self.strip = Notice(document), ToolStrip(board)
        self._document = document
        self._title, self._details = ElidedLabel(), ElidedLabel("muted")
        emphasise(self._title, 1.25)
        header = QHBoxLayout()
        header.setSpacing(2)
        header.addWidget(self._title)
        header.addSpacing(10)
        header.addWidget(self._details, 1)
        for action in tools:
            tool = QToolButton(autoRaise=True)
            tool.setDefaultAction(action)
            header.addWidget(tool)
        self.setFocusProxy(board)
        self.strip.prompted.connect(self.notice.set_prompt)
        self.notice.set_prompt(self.strip.prompt)
        board.setFrameShape(QFrame.Shape.NoFrame)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 8, 14, 10)
        layout.setSpacing(4)
        layout.addLayout(header)
        layout.addWidget(board, 1)
        layout.addWidget(self.notice)
        document.changed.connect(self._name_puzzle)
        self._name_puzzle()

    def _name_puzzle(self) -> None:
        session = self._document.session
        puzzle, about = session.puzzle, session.puzzle.about
        title = title_of(puzzle)
        details = (
            *(
                each
                for each in (type_and_size_of(puzzle), about.level)
                if each.lower() not in title.lower()
            ),
            about.author and f"by {about.author}",
        )
        self._title.setText(title)
        self._details.setText(" · ".join(" ".join(each.split()) for each in details if each))
