"""`candidates`: the values that each cell takes in some solution."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from ...answers import Candidates
from ...formats.scan_results import Single
from ...search.analysis.candidates import TrueCandidates
from .. import arguments as options
from ..answerer import Answerer
from ..output import Exit


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser, to_fill=True)
    options.add_time_limit(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    return _Lister(arguments).run()


class _Lister(Answerer):
    def answer(self, single: Single) -> Exit:
        with closing(TrueCandidates(single.session.puzzle, exhaustive=True)) as job:
            self.console.drive(job, self.arguments.time_limit, lambda: job.text)
        found = Candidates.of(job)
        if found.complete and not any(job.possible.values()):
            self.explain_lack(single)
        self.say(single, found.as_json() if self.arguments.json else str(found))
        return Exit.DONE if found.complete else Exit.STOPPED
