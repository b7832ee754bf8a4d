"""What each command does, and how the window's parts hear of each other."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from matrixpuzzles.model.rules.rule import Argument

from .availability import Availability
from .board.state import InputMode
from .dialogs.questions import ask
from .editing import Editing, go_to_cell
from .help import topics
from .modes import Mode
from .window import MainWindow
from .work.search_run import Request

Bindings = dict[QAction, Callable[[], object]]


class Wiring(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        for bindings in (self._files(), self._editing(), self._solving(), self._viewing()):
            for action, command in bindings.items():
                action.triggered.connect(partial(self._trigger, command))
        self._connect_board()
        self._connect_panels()
        self._bind_switch(
            window.commands.type_pins, "type_pins", window.board.set_typing_pins, True
        )
        self._bind_switch(window.commands.type_ahead, "type_ahead", window.board.set_typing_ahead)
        self._availability = Availability(window)
        self._connect_modes()

    def _trigger(self, command: Callable[[], object], _checked: bool = False) -> None:
        self._window.run(command)

    def _files(self) -> Bindings:
        window, c = self._window, self._window.commands
        return {
            c.new: window.gallery.show_types,
            c.library: window.gallery.show_library,
            c.generate: window.opener.generate,
            c.open: window.opener.open,
            c.save: window.saver.save,
            c.save_as: window.saver.save_as,
            c.store: window.saver.save_to_library,
            c.save_type: window.saver.save_as_type,
            c.save_result: window.exporter.save_result,
            c.copy_line: window.exporter.copy_line,
            c.copy_link: partial(window.exporter.copy_link, for_sudokupad=False),
            c.copy_pad_link: partial(window.exporter.copy_link, for_sudokupad=True),
            c.print: window.exporter.print_puzzle,
            c.print_booklet: window.exporter.print_booklet,
            c.worksheet: window.exporter.make_worksheet,
            c.close: window.close,
        }

    def _editing(self) -> Bindings:
        window, c = self._window, self._window.commands
        editing, editor = Editing(window.document, window.solving), window.board.editor
        return {
            c.undo: editing.undo,
            c.redo: editing.redo,
            c.cut: window.board.clipboard.cut,
            c.copy: window.board.clipboard.copy,
            c.paste: self._paste,
            c.clear: editor.clear,
            c.select_all: window.board.select_all,
            c.go_to: partial(go_to_cell, window, window.board),
            c.pin: editor.toggle_pin,
            c.unpin: editor.unpin,
            c.swap: editor.swap,
            c.clear_unpinned: editor.clear_unpinned,
            c.loosen: editing.loosen,
            c.fill: editing.fill,
            c.scramble: editing.scramble,
            **{action: partial(editing.turn, turn) for turn, action in c.turns.items()},
            c.make_puzzle: partial(editing.make_puzzle, window),
            c.next_tool: self._take_next_tool,
            c.holes: editor.toggle_holes,
            c.draw: self._find_rule,
            c.regions: partial(self._begin_rule, Argument.LABELS),
            c.formula: partial(self._begin_rule, Argument.FORMULA),
            c.describe: window.title_dialog.begin,
        }

    def _solving(self) -> Bindings:
        window, c = self._window, self._window.commands
        solving = window.solving
        return {
            c.solve: partial(self._search, solving.solve),
            c.stop: solving.stop,
            c.resume: partial(self._search, solving.resume),
            c.step: partial(self._search, solving.step),
            c.nearest: partial(self._search, solving.solve, nearest=True),
            c.lab: lambda: window.side_windows.show_lab(
                window.document.session.puzzle.type_name,
                window.progress.chooser.currentText(),
                window.preferences.folder,
            ),
        }

    def _viewing(self) -> Bindings:
        window, c = self._window, self._window.commands
        return {
            **{action: partial(self._switch_to, mode) for mode, action in c.modes.items()},
            c.zoom_in: window.board.zoom_in,
            c.zoom_out: window.board.zoom_out,
            c.fit: window.board.zoom_to_fit,
            c.next_area: window.docks.focus_next_area,
            c.manual: partial(window.side_windows.show_help, topics.MANUAL),
            c.type_help: self._show_type_help,
            c.puzzle_help: partial(window.side_windows.show_help, topics.PUZZLES),
            c.techniques: partial(window.side_windows.show_help, topics.TECHNIQUES),
            c.shortcuts: partial(window.side_windows.show_help, topics.SHORTCUTS),
            c.about: window.side_windows.show_about,
        }

    def _connect_modes(self) -> None:
        window, c = self._window, self._window.commands
        # Their keys work from another mode too, though their menu is away.
        window.addActions([c.solve, c.resume, c.step, c.draw, c.formula, c.next_tool, c.holes])
        window.addActions([*c.turns.values(), window.play.commands.play])
        window.modes.leaving.connect(window.solving.settle)  # Stop is about to go out of sight
        window.modes.leaving.connect(window.stage.notice.clear)  # it may tell the answer
        window.modes.changed.connect(self._show_mode)
        self._show_mode(window.modes.current)

    def _connect_board(self) -> None:
        window, board, c = self._window, self._window.board, self._window.commands
        board.addActions([c.pin, c.unpin, c.swap, c.cut, c.copy, c.paste, c.clear, c.holes])
        board.about_to_edit.connect(window.solving.settle)
        board.message.connect(window.document.complain)
        board.remark.connect(window.document.say)
        board.puzzle_pasted.connect(self._open_text)
        window.document.flushing.connect(board.finish_typing)
        window.document.replaced.connect(self._return_to_board)

    def _connect_panels(self) -> None:
        window = self._window
        window.opener.started_empty.connect(self._offer_regions)
        window.play.game.won.connect(window.solved.note_win)
        window.stage.strip.wants_help.connect(window.commands.type_help.trigger)
        window.rules.wants_saving_as_type.connect(window.commands.save_type.trigger)
        window.solving.state_changed.connect(self._clear_old_news)
        window.progress.details.population.chosen.connect(window.stage.notice.clear)
        window.progress.details.wants_export.connect(window.run)
        window.document.replaced.connect(window.set_panel.show_tools_for)
        window.check.judged.connect(window.status.show_verdict)
        window.check.refuted.connect(window.stage.notice.warn_if_idle)
        window.side_windows.lab_busy_changed.connect(window.check.give_way_to_lab)
        window.side_windows.lab_busy_changed.connect(window.path.give_way_to_lab)
        window.play.card.wants_lesson.connect(window.side_windows.show_technique)
        window.play.wants_another.connect(window.commands.generate.trigger)
        window.play.wants_attention.connect(partial(window.docks.reveal, window.play))

    def _bind_switch(
        self, action: QAction, key: str, apply: Callable[[bool], object], default: bool = False
    ) -> None:
        preferences = self._window.preferences
        action.setChecked((preferences.text(key) or str(default)) == str(True))
        apply(action.isChecked())
        action.toggled.connect(apply)
        action.toggled.connect(lambda is_on: preferences.store(key, str(is_on)))

    def _paste(self) -> None:
        window = self._window
        (window.gallery.page if window.docks.is_covered else window.board).paste()

    def _offer_regions(self) -> None:
        if self._window.document.session.puzzle.geometry.awaits_regions:
            self._begin_rule(Argument.LABELS)

    def _switch_to(self, mode: Mode) -> None:
        self._window.docks.uncover()
        self._window.modes.enter(mode)
        self._availability.show_mode()  # which may have been refused
        self._window.board.setFocus()

    def _show_mode(self, mode: Mode) -> None:
        board = self._window.board
        board.hand.set_enabled(mode is Mode.SET)
        board.set_input_mode(InputMode.VALUE)
        self._window.check.show_mode(mode)
        if mode is not Mode.PLAY:
            self._window.play.coach.dismiss()

    def _search(self, begin: Callable[[Request], object], *, nearest: bool = False) -> None:
        window = self._window
        if window.modes.current is Mode.PLAY:
            detail = "The clock stops. Your entries and marks are there when you return to Play."
            ask(window, "Leave Play, and show the solution?", detail, "Show the Solution")
        window.modes.enter(Mode.SOLVE)
        begin(window.progress.request(nearest=nearest))

    def _take_next_tool(self) -> None:
        self._window.modes.enter(Mode.SET)
        self._window.board.hand.take_next()
        self._window.board.setFocus()

    def _find_rule(self) -> None:
        self._window.docks.reveal(self._window.rules)
        self._window.rules.find_rule()

    def _begin_rule(self, argument: Argument) -> None:
        self._window.docks.reveal(self._window.rules)
        self._window.rules.begin_rule(argument)

    def _open_text(self, text: str) -> None:
        self._window.run(partial(self._window.opener.open_text, text))

    def _clear_old_news(self) -> None:
        if self._window.solving.is_active:
            self._window.stage.notice.clear()

    def _return_to_board(self) -> None:
        self._window.docks.uncover()
        self._window.board.setFocus()

    def _show_type_help(self) -> None:
        self._window.side_windows.show_type_help(self._window.board.puzzle)
