"""`experiment`: time methods on boards of doubling size."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...errors import PuzzleError
from ...lab import journal
from ...lab.experiment import Experiment
from ...lab.export import KINDS, export, export_all, require_kind
from ...lab.findings import COLUMNS, Findings, row_as_json, row_as_text
from ...lab.instances import Pins
from ...lab.plan import Plan
from ...lab.trial import process_pool
from ...search.job import checked_workers
from .. import arguments as options
from ..console import Console
from ..output import Exit, print_json, print_table


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_type(parser, required=True)
    add("--method", action="append", metavar="M", help="repeatable; auto by default")
    add("--sizes", type=_sizes, metavar="5,10,20", help="by default they double up to the limit")
    add("--runs", type=options.positive, metavar="K", help="for each size; 30 by default")
    add("--time-limit", type=options.seconds, metavar="SECONDS", help="for a run; 60 by default")
    add("--pins", choices=[each.value for each in Pins], help="what is pinned in each instance")
    add("--share", type=_share, metavar="45%", help="pin this share of the cells")
    add("--predict", type=_sizes, default=(), metavar="N,N", help="sizes for the model to predict")
    options.add_settings(parser)
    text = "compare these values of a setting; repeatable"
    add("--vary", type=options.assignment, action="append", metavar="NAME=A,B", help=text)
    options.add_seed(parser)
    options.add_workers_or_cluster(parser, "runs at the same time; 1 by default")
    add("--output", type=Path, metavar="FOLDER", help="keeps the results; name it again to resume")
    add("--export", type=Path, action="append", metavar="FILE", help=f"as {', '.join(KINDS)}")
    options.add_json(parser)


def _sizes(text: str) -> tuple[int, ...]:
    return tuple(options.positive(word) for word in text.replace(",", " ").split() or [text])


def _share(text: str) -> float:
    """`45%`, `45` and `0.45` are the same."""
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a share such as 45%") from None
    return number / 100 if text.endswith("%") or number > 1 else number


def run(arguments: Namespace) -> int:
    folder, files = arguments.output, arguments.export or ()
    for file in files:
        require_kind(file)
    plan = _plan(arguments, folder)
    with _executor(arguments) as executor:
        folder = folder or journal.fresh_folder(plan)
        with closing(Experiment(plan, folder, executor)) as experiment:
            try:
                printed = _drive(experiment, arguments.json)
            except PuzzleError as error:
                if arguments.cluster and error.source == arguments.cluster:
                    _say_how_to_go_on(experiment, experiment.findings(), folder)
                raise
    findings = experiment.findings()
    export_all(findings, folder, arguments.predict)
    if arguments.json:
        for row in findings.rows:
            if row not in experiment.finished[:printed]:
                print_json(row_as_json(row))
        for series in findings.series:
            settings = plan.all_settings_of(series.method)
            print_json(series.model_as_json(arguments.predict) | {"settings": settings})
    else:
        _print_tables(findings, arguments.predict)
    _say_how_to_go_on(experiment, findings, folder)
    for file in files:
        export(findings, file, arguments.predict)
    return Exit.DONE if experiment.done else Exit.STOPPED


def _executor(arguments: Namespace) -> AbstractContextManager[Executor | None]:
    if arguments.cluster is not None:
        from ...search.cluster import connect  # only now, since it loads Dask

        return connect(arguments.cluster)
    workers = checked_workers(arguments.workers or 1)
    return process_pool(workers) if workers > 1 else nullcontext()


def _say_how_to_go_on(experiment: Experiment, findings: Findings, folder: Path) -> None:
    again = f'run this again with --output "{folder}"'
    if not experiment.done:
        print(f"Stopped. To resume, {again}", file=sys.stderr)
        return
    print(f"The runs, tables and plot are in {folder}", file=sys.stderr)
    if sizes := ",".join(map(str, findings.extended_sizes)):
        print(f"To add larger sizes, {again} --sizes {sizes}", file=sys.stderr)


def _plan(arguments: Namespace, folder: Path | None) -> Plan:
    """What the command line leaves open is as in the folder's experiment, if there is one."""
    given: dict[str, Any] = {
        "type": arguments.type,
        "methods": arguments.method and tuple(arguments.method),
        "settings": dict(arguments.settings) or None,
        **{name: getattr(arguments, name) for name in ("sizes", "runs", "time_limit", "seed")},
    }
    given = {name: value for name, value in given.items() if value is not None}
    if arguments.pins or arguments.share is not None:
        given |= {"pins": arguments.pins and Pins(arguments.pins), "share": arguments.share}
    stored = journal.stored_plan(folder) if folder else None
    base = stored if stored and stored.type == arguments.type else Plan(arguments.type)
    varied: dict[str, list[str]] = {}
    for name, values in arguments.vary or ():
        varied.setdefault(name, []).extend(each.strip() for each in values.split(","))
    return replace(base, **given).varying(varied).checked()


def _drive(experiment: Experiment, as_json: bool) -> int:
    """Run until done or interrupted, telling of each finished size. Gives how many were told."""
    console, told = Console(), 0
    with console.catching_interrupt(), closing(console):
        while not (experiment.done or console.interrupted):
            experiment.step()
            for row in experiment.finished[told:]:
                console.close()
                if as_json:
                    print_json(row_as_json(row))
                    sys.stdout.flush()
                else:
                    size, mean, *_, completed = row_as_text(row)
                    print(f"{row.method}, size {size}: {mean}, {completed} runs", file=sys.stderr)
                told += 1
            console.show(lambda: experiment.activity, experiment.share_done)
    return told


def _print_tables(findings: Findings, predict: tuple[int, ...]) -> None:
    print(f"{findings.plan}.")
    for series in findings.series:
        print(f"\n{series.method}")
        if findings.plan.all_settings_of(series.method):
            print(findings.settings_text(series.method))
        print_table([COLUMNS, *map(row_as_text, series.rows)])
        print(*series.sentences(predict), sep="\n")
    if findings.comparison:
        print("", *findings.comparison, sep="\n")
    for note in findings.footnotes:
        print(f"\n{note}")
