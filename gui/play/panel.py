"""The Play panel, which also owns the commands of play."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.times import time_text
from matrixpuzzles.session.session import Change

from ..board.state import InputMode
from ..board.view import BoardView
from ..painting.theme import Tone
from ..stated_rules import StatedRules
from ..widgets import emphasise, label, scrolling
from ..work.worker import Worker
from .advice_card import AdviceCard
from .assists import Assists
from .coach import Advice, Coach
from .commands import PlayCommands
from .game import Game
from .keypad import Keypad
from .options import AUTOMATIC_MARKS, is_on


class PlayPanel(QWidget):
    wants_attention = Signal()
    wants_another = Signal()  # puzzle, after a win

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board = board
        self._last_pencil = InputMode.CORNER
        self.setObjectName("play")
        self.commands = PlayCommands(self)
        self.game, self.coach = Game(board, self), Coach(board, self)
        self._assists = Assists(board, self.coach, self)
        self.card, self.keypad = AdviceCard(self.coach), Keypad(board)
        self._words = QWidget()
        self._reading = scrolling(self._words)
        self.stated_rules = StatedRules()
        self._note_heading, self.note = label("From the setter", "heading"), label()
        self.note.setMinimumWidth(1)  # a long word must not widen the panel
        self.tip = QPushButton("Show the Setter's Tip")
        self.tip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clock = label(wrap=False)
        self._ticker = QTimer(self, interval=250)
        self._lay_out()
        self._connect_commands()
        self._ticker.timeout.connect(self._show_time)
        self.coach.advised.connect(self._on_advice)
        self.game.won.connect(self._congratulate, Qt.ConnectionType.QueuedConnection)
        board.session_changed.connect(self._on_change)
        board.mode_changed.connect(self._show_mode)
        self._on_change(~Change(0))
        self._show_mode()

    def shutdown(self) -> None:
        """End all work in the background."""
        for timer in self.findChildren(QTimer):
            timer.stop()
        for worker in self.findChildren(Worker):
            worker.cancel()

    def _lay_out(self) -> None:
        """The keys stay put and in sight. A hint and the rules share the rest, and scroll."""
        commands, layout = self.commands, QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 4)
        layout.setSpacing(6)
        emphasise(self.clock, 1.7)
        self.clock.setAccessibleName("Clock")
        top = _row(commands.pause, commands.restart)
        top.insertWidget(0, self.clock, 1)
        helping = _row(commands.check)
        helping.addWidget(self._assistance())
        layout.addLayout(top)
        layout.addLayout(_row(*commands.modes.values()))
        layout.addWidget(self.keypad)
        layout.addLayout(helping)
        layout.addWidget(self._reading, 1)
        words = QVBoxLayout(self._words)
        words.setContentsMargins(0, 2, 0, 8)
        rules = label("Rules", "heading"), self.stated_rules, self._note_heading, self.note
        for widget in (self.card, *rules):
            words.addWidget(widget)
        words.addWidget(self.tip, alignment=Qt.AlignmentFlag.AlignLeft)
        words.addStretch(1)

    def _assistance(self) -> QToolButton:
        commands, menu, button = self.commands, QMenu(self, toolTipsVisible=True), _button()
        menu.addActions([*commands.options.values()])
        menu.addSeparator()
        menu.addActions([commands.fill_marks, commands.tidy_marks, commands.rewind])
        button.setText("Assistance")
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return button

    def _connect_commands(self) -> None:
        commands, board = self.commands, self._board
        commands.play.triggered.connect(self._play)
        commands.pause.triggered.connect(self.game.set_paused)
        commands.restart.triggered.connect(self.game.restart)
        commands.hint.triggered.connect(self.coach.hint)
        commands.check.triggered.connect(self.coach.check)
        commands.rewind.triggered.connect(self.coach.rewind)
        commands.fill_marks.triggered.connect(self.coach.fill_marks)
        commands.tidy_marks.triggered.connect(self._assists.tidy_marks)
        self.tip.clicked.connect(self._give_tip)
        commands.pencil.triggered.connect(self._take_pencil)
        for mode, action in commands.modes.items():
            action.triggered.connect(lambda _=False, mode=mode: board.set_input_mode(mode))
        for name, action in commands.options.items():
            action.triggered.connect(lambda on, name=name: board.session.prefer(name, on))

    def _play(self, playing: bool) -> None:
        self.game.set_playing(playing)
        self.commands.play.setChecked(self._board.session.playing)
        if self._board.session.playing:
            self.wants_attention.emit()
        else:
            self.coach.dismiss()
        self._board.setFocus()

    def _take_pencil(self, on: bool) -> None:
        self._board.set_input_mode(self._last_pencil if on else InputMode.VALUE)

    def _show_mode(self) -> None:
        mode = self._board.input_mode
        pencil = mode in (InputMode.CORNER, InputMode.CENTRE)
        self._last_pencil = mode if pencil else self._last_pencil
        self.commands.pencil.setChecked(pencil)
        self.commands.modes[mode].setChecked(True)

    def _on_change(self, change: Change) -> None:
        commands, session = self.commands, self._board.session
        commands.play.setChecked(session.playing)
        commands.pause.setChecked(self.game.is_paused)
        commands.pause.setEnabled(session.playing)
        if change & (Change.PUZZLE | Change.ABOUT):
            self._state_rules(session.puzzle)
        for name, action in commands.options.items():
            action.setChecked(is_on(session, name))
        marking = (commands.modes[InputMode.CORNER], commands.modes[InputMode.CENTRE])
        for action in (
            commands.pencil,
            commands.fill_marks,
            commands.tidy_marks,
            commands.options[AUTOMATIC_MARKS],
            *marking,
        ):
            action.setEnabled(self._board.puzzle.has_values)
        self._ticker.start() if session.playing else self._ticker.stop()
        self._show_time()

    def _state_rules(self, puzzle: MatrixPuzzle) -> None:
        """The note stands apart, since it may be a further rule or only advice."""
        self.stated_rules.state(puzzle)
        self.note.setText(puzzle.about.note_for_players)
        for each in (self._note_heading, self.note):
            each.setVisible(bool(self.note.text()))
        self.tip.setVisible(bool(puzzle.about.tip))

    def _give_tip(self) -> None:
        self.coach.say(Advice("The setter's tip", self._board.puzzle.about.tip))

    def showEvent(self, event: QShowEvent) -> None:
        self._board.set_rules_beside(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._board.set_rules_beside(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.keypad.fit_within(self.height())

    def _show_time(self) -> None:
        self.clock.setText(time_text(int(self._board.session.clock.seconds)))
        self.clock.setEnabled(self._board.session.playing)

    def _on_advice(self) -> None:
        if self.coach.advice:
            self._reading.verticalScrollBar().setValue(0)
            self.wants_attention.emit()

    def _congratulate(self, text: str) -> None:
        if self.game.is_won:
            again = "Another puzzle…" if self._board.puzzle.generator else ""
            self.coach.say(Advice("Solved!", f"{text}.", Tone.GOOD, again, self.wants_another.emit))


def _button() -> QToolButton:
    """It leaves the focus on the board, unless it is reached by Tab."""
    button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextOnly)
    button.setMinimumHeight(28)
    button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return button


def _row(*actions: QAction) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(4)
    for action in actions:
        row.addWidget(button := _button())
        button.setDefaultAction(action)
    return row
