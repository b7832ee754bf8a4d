"""`solve`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...formats.scan_results import Batch, Single
from ...lab import curve_export
from ...model.puzzle import MatrixPuzzle
from ...search.registry import AUTO
from ...search.result import Result, duration_text
from ...search.run import Search
from ...session.session import Session
from ...storage import write_atomically
from .. import arguments as options
from ..answerer import Answerer
from ..batches import solve_batch
from ..cluster import run_anywhere
from ..inputs import ask_if_missing
from ..output import Exit, complain
from ..saving import OutputFile, report_of, with_output


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser)
    parser.add_argument("--method", default=AUTO, metavar="M", help="as `methods` lists them")
    options.add_settings(parser)
    options.add_seed(parser)
    options.add_workers_or_cluster(parser)
    options.add_time_limit(parser)
    text = "keep improving an impossible board until stopped"
    parser.add_argument("--nearest", action="store_true", help=text)
    text = f"the first puzzle's cost curve, as {', '.join(curve_export.KINDS)}; repeatable"
    parser.add_argument("--curve", type=Path, action="append", metavar="FILE", help=text)
    options.add_output(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    for path in arguments.curve or ():
        curve_export.require_kind(path)
    reports: list[str] | None = [] if ask_if_missing(arguments) else None
    status = with_output(arguments, lambda saver: run_anywhere(_Solver(arguments, saver, reports)))
    if reports:
        path = Path(arguments.puzzle).with_suffix(".solution.txt")
        write_atomically(path, "\n".join(reports).encode())
        complain(f"the result is stored in {path}")
    return status


class _Solver(Answerer):
    stays_here = ("saver", "reports")

    def __init__(
        self, arguments: Namespace, saver: OutputFile | None, reports: list[str] | None
    ) -> None:
        super().__init__(arguments)
        self.saver = saver
        self.reports = reports
        self._needs_curve = bool(arguments.curve)
        self._keeps = saver is not None or reports is not None
        # Plain text holds only the solutions; other formats also tell pins from placed values.
        self._keeps_results = reports is not None or bool(saver and not saver.writer.takes_text)

    def answer(self, single: Single) -> Exit:
        result = self._search(single)
        self.say(single, result.as_json() if self.arguments.json else str(result))
        if self._keeps:
            self.deliver(_Solver._keep_result, single.session, result)
        if self._needs_curve:
            self.deliver(_Solver._keep_curve, result)
        return Exit.of(result.status)

    def answer_batch(self, batch: Batch) -> Exit:
        if self._keeps_results or (self._needs_curve and len(batch) == 1):
            return super().answer_batch(batch)
        status = Exit.DONE
        if self._needs_curve:  # arrays give none
            status, batch = super().answer_batch(batch.part(slice(1))), batch.part(slice(1, None))
            if self.console.interrupted:
                return status
        save = _Solver._keep_boards if self._keeps else None
        return status.combined(solve_batch(self, batch, save))

    def _keep_result(self, session: Session, result: Result) -> None:
        if self.reports is not None:
            self.reports.append(report_of(result))
        if self.saver:
            self.saver.add_result(session, result)

    def _keep_curve(self, result: Result) -> None:
        if self._needs_curve:
            caption = curve_export.caption_of(
                result.method, dict(self.arguments.settings), result.seed
            )
            for path in self.arguments.curve:
                curve_export.export_curve(result.curve, path, caption)
        self._needs_curve = False

    def _keep_boards(self, template: MatrixPuzzle, boards: NDArray[np.uint8]) -> None:
        if self.saver:
            self.saver.add_boards(template, boards.astype(np.int64))

    def _search(self, single: Single) -> Result:
        arguments = self.arguments
        search = Search(
            single.session.puzzle,
            arguments.method,
            seed=arguments.seed,
            workers=arguments.workers,
            settings=dict(arguments.settings),
            nearest=arguments.nearest,
            observed=self._needs_curve,
        )
        with closing(search):
            self.console.drive(search, arguments.time_limit, lambda: _describe(search))
            return search.result()


def _describe(search: Search) -> str:
    cost = [] if search.cost is None else [f"best cost {search.cost:,}"]
    work = [f"{search.tested:,} tried", duration_text(search.seconds)]
    return " · ".join([search.activity, search.working, *cost, *work])
