"""What a player jots into a cell."""

from typing import Annotated

from msgspec import Meta, Struct

COLOURS = 9


class Note(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The player's pencil marks in a cell, and its colour (0 for none)."""

    corner: tuple[int, ...] = ()
    centre: tuple[int, ...] = ()
    colour: Annotated[int, Meta(ge=0, le=COLOURS)] = 0
    ruled_out: tuple[int, ...] = ()  # by hints, so that the next one carries on from there


NO_NOTE = Note()
