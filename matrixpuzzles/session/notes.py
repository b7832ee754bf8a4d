"""What a player jots into a cell."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..model.units import Unit

COLOURS = 9


class Note(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The player's pencil marks in a cell, and its colour (0 for none).
    From version 2 on, a cell that has a colour may have `more_colours`."""

    corner: tuple[int, ...] = ()
    centre: tuple[int, ...] = ()
    colour: Annotated[int, Meta(ge=0, le=COLOURS)] = 0
    ruled_out: tuple[int, ...] = ()  # by hints, so that the next one carries on from there
    more_colours: tuple[Annotated[int, Meta(ge=1, le=COLOURS)], ...] = ()

    @property
    def colours(self) -> tuple[int, ...]:
        return tuple(sorted({self.colour, *self.more_colours} - {0}))

    def with_colours(self, colours: Iterable[int]) -> "Note":
        first, *more = sorted(set(colours)) or [0]
        return replace(self, colour=first, more_colours=tuple(more))

    def recounted(self, old: Unit, new: Unit) -> "Note":
        """For a board whose unit has changed. Marks that the new one does not measure are gone."""

        def marks(counts: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(n for each in counts if (n := new.count(old.number(each))) is not None)

        return replace(self, corner=marks(self.corner), centre=marks(self.centre), ruled_out=())


NO_NOTE = Note()
