"""The status bar: the current cell, the broken rules, and what the search is doing."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from matrixpuzzles.model.properties import MEANINGS
from matrixpuzzles.search.background import shares_done
from matrixpuzzles.search.result import duration_text

from ..board.view import BoardView
from ..modes import Mode
from ..painting.survey import MOST_BROKEN
from ..search_report import headline_of
from ..widgets import ElidedLabel, label, named, plain_tip
from ..work.search_run import Snapshot
from ..work.solving import Solving, State

_PREPARING = "Getting the method ready. The first time, this can take some seconds…"


def search_in_words(solving: Solving) -> str:
    snapshot = solving.latest
    if solving.state is State.RUNNING:
        return _activity(snapshot) if snapshot else "Searching…"
    if snapshot is None:
        return "Stopped" if solving.state is State.STOPPED else ""
    if solving.state is State.STEPPING:
        return f"Stepping through {snapshot.working}"
    return headline_of(snapshot.result)


def member_in_words(solving: Solving) -> str:
    member = solving.member
    return "" if member is None else f"The board shows member {member + 1:,} of the population."


def _activity(snapshot: Snapshot) -> str:
    if snapshot.preparing and not snapshot.result.seconds:
        return _PREPARING
    return f"{snapshot.activity} with {snapshot.working}, {duration_text(snapshot.result.seconds)}"


class StatusBar(QStatusBar):
    def __init__(self, board: BoardView, solving: Solving) -> None:
        super().__init__(sizeGripEnabled=False)
        self._board, self._solving = board, solving
        self.cell, self.broken = ElidedLabel(), label(wrap=False)
        self.verdict = label(wrap=False)
        self.properties = named(ElidedLabel(), "Properties of the square")
        self.search = ElidedLabel()
        self._warming = label("Preparing the solvers", "muted", wrap=False)
        self._warming.setToolTip("They are compiled once. You can work meanwhile.")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedSize(110, 6)
        self._share_warm: float | None = None
        self.addWidget(self.cell)
        self.addWidget(self.broken)
        self.addWidget(self.properties)
        self.addWidget(self.search, 1)
        self.addPermanentWidget(self.verdict)
        self.addPermanentWidget(self._warming)
        self.addPermanentWidget(self._bar)
        self.setContentsMargins(0, 0, 10, 0)
        board.current_changed.connect(self._show_cell)
        board.surveyed.connect(self._show_broken)
        board.mode_changed.connect(self._show_broken)
        board.hand.changed.connect(self._show_broken)
        solving.state_changed.connect(self._show_search)
        solving.progressed.connect(self._show_search)
        self._show_cell()
        self._show_search()

    def show_warming(self, share_done: float | None) -> None:
        """None once the methods are all prepared."""
        self._share_warm = share_done
        self._show_search()

    def show_mode(self, mode: Mode | None, has_side_panel: bool) -> None:
        """None while no board is on show. The side panel of Set has the verdict itself."""
        self.clearMessage()  # the tip of the button that was pressed: the labels would lie over it
        for each in (self.cell, self.broken):
            each.setVisible(mode is not None)
        self.properties.setVisible(mode in (Mode.SOLVE, Mode.SET))
        self.verdict.setVisible(mode is Mode.SOLVE or (mode is Mode.SET and not has_side_panel))
        self.search.setVisible(mode is Mode.SOLVE)

    def show_verdict(self, verdict: str, explanation: str) -> None:
        self.verdict.setToolTip(plain_tip(explanation))
        self.verdict.setText(verdict and f"Check: {verdict}")

    def _show_cell(self) -> None:
        self.cell.setText(self._board.describe_current())

    def _show_broken(self) -> None:
        survey = self._board.survey
        count = survey.broken if self._board.shows_clashes else 0
        text = {0: "", 1: "1 rule broken", MOST_BROKEN: f"{MOST_BROKEN} or more rules broken"}
        broken = text.get(count, f"{count} rules broken")
        self.broken.setText("All rules hold" if survey.solved else broken)
        self.broken.setToolTip("".join(map(plain_tip, survey.sentences)) if count else "")
        names = survey.properties if self._board.shows_clashes else ()
        self.properties.setText(", ".join(names).capitalize())
        self.properties.setToolTip(
            "".join(plain_tip(f"{each}: {MEANINGS[each]}") for each in names)
        )

    def _show_search(self) -> None:
        is_running = self._solving.state is State.RUNNING
        share = min(shares_done(), default=None) if is_running else self._share_warm
        self.search.setText(member_in_words(self._solving) or search_in_words(self._solving))
        self._warming.setVisible(share is not None)
        self._bar.setVisible(share is not None or is_running)
        self._bar.setMaximum(0 if share is None else 100)
        self._bar.setValue(round(100 * (share or 0)))
