"""The painter of custom puzzles."""

from collections.abc import Iterator
from functools import cached_property

from matrixpuzzles.model.rules.looks import Cage, Look, OutsideClue
from matrixpuzzles.model.rules.naming import equation_of
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.model.wording import values_caption
from matrixpuzzles.types.custom import Custom

from ..layers.edges import Caption
from ..painter import PuzzlePainter
from ..scene import Scene
from ..theme import Theme


class CustomPainter(PuzzlePainter[Custom]):
    type_name = Custom.type_name

    def looks_of(self, rule: Rule) -> Iterator[Look]:
        """What a whole row or column comes to stands at its end."""
        if total := _total_look(rule):
            yield total
        elif equation := equation_of(rule):
            yield OutsideClue("=" * self._has_totals + equation[1], is_total=True)
        yield from super().looks_of(rule)

    @cached_property
    def _has_totals(self) -> bool:
        """Then a formula's number must look different, even without colour."""
        return any(map(_total_look, self.puzzle.active_rules))

    def captions(self, scene: Scene, theme: Theme) -> list[Caption]:
        stated = self.puzzle.values_rule or scene.states_rules
        values = [] if stated else [Caption(values_caption(self.puzzle.domain), theme.muted)]
        return [*values, *super().captions(scene, theme)]


def _total_look(rule: Rule) -> OutsideClue | None:
    look = rule.kind.look
    if isinstance(look, Cage) and look.in_margin:
        return OutsideClue(look.in_margin, is_total=True, hue=look.hue)
    return None
