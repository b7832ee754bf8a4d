"""`hint`: the next logical step, or all of them and a rating."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from typing import Any

from ...formats.scan_results import Single
from ...logic.hints import HINT_SECONDS, Hint, Walkthrough
from ...logic.step import Kind, Step
from .. import arguments as options
from ..answerer import Answerer
from ..output import Exit


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser)
    parser.add_argument("--all", action="store_true", help="every step, and a rating")
    parser.add_argument("--reveal", action="store_true", help="show a cell where logic runs out")
    options.add_time_limit(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    return _Hinter(arguments).run()


class _Hinter(Answerer):
    def answer(self, single: Single) -> Exit:
        arguments, session = self.arguments, single.session
        limit = arguments.time_limit
        if arguments.all:
            job = Walkthrough(session.puzzle, session.notes, reveal=arguments.reveal)
        else:
            # A longer limit lets a hint think longer; a shorter one stops it, as it does any job.
            seconds = max(HINT_SECONDS, limit or 0)
            job = Hint(session.puzzle, session.notes, reveal=arguments.reveal, seconds=seconds)
            limit = limit if seconds == HINT_SECONDS else None
        with closing(job):
            self.console.drive(job, limit, lambda: f"{len(job.steps):,} steps")
        steps = [self._shown(step.for_people(job.puzzle.unit)) for step in job.steps]
        self.say(single, self._data(job, steps) if arguments.json else self._text(job, steps))
        if job.judgement.impossible:
            return Exit.IMPOSSIBLE
        return Exit.DONE if job.done else Exit.STOPPED

    def _shown(self, step: Step) -> Step:
        if step.kind is not Kind.REVEAL:
            return step
        if self.arguments.reveal:
            return replace(step, text=f"{step.text} It is {step.place[0]}.")
        return replace(step, text=f"{step.text} Add --reveal to see it.", place=())

    def _data(self, job: Walkthrough, steps: list[Step]) -> dict[str, Any]:
        listed = [step.as_json() for step in steps]
        if not self.arguments.all:
            return (listed[0] if listed else {}) | {"steps": listed}
        return {
            "level": job.level,
            "rating": job.rating,
            "solved": job.puzzle.is_solved,
            "unique": job.judgement.unique,
            "steps": listed,
        }

    def _text(self, job: Walkthrough, steps: list[Step]) -> str:
        lines = [f"{step.technique}: {step.text}" for step in steps]
        if self.arguments.all:
            lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
        elif steps and steps[0].kind in (Kind.DEDUCTION, Kind.MISTAKE):
            lines.insert(0, steps[0].look)
        if job.wants_more_time:
            lines.append("With --time-limit SECONDS it thinks for longer.")
        if job.level:
            lines.append(f"Level: {job.level} (rating {job.rating})")
        return "\n".join(lines if job.done else [*lines, "Stopped before the end."])
