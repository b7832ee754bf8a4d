"""What an experiment measures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import inf

import msgspec
import numpy as np
from msgspec.structs import replace

from ..errors import PuzzleError, quoted
from ..search.contract import Method, SettingValue
from ..search.job import checked_seed
from ..search.registry import AUTO, methods_for
from ..search.run import checked_settings
from ..types.catalog import puzzle_type
from .instances import Family, Pins, family_of
from .variants import split_variant, variant_text, varied

MOST_RUNS = 100_000
MOST_METHODS = 32  # the plots can tell no more apart
_MORE_DOUBLINGS = 3


class Plan(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`checked` fills in what is left open. Without `sizes` they double for as long as they can."""

    type: str
    methods: tuple[str, ...] = (AUTO,)  # names, or variants such as "evolution population=8"
    sizes: tuple[int, ...] = ()
    runs: int = 30
    time_limit: float = 60.0  # seconds for one run
    seed: int | None = None
    pins: Pins | None = None
    share: float | None = None  # of the cells, from 0 to 1, where `pins` is a share
    settings: dict[str, SettingValue] = {}  # each goes to the methods that have it

    @property
    def family(self) -> Family:
        return family_of(puzzle_type(self.type))

    @property
    def compares_settings(self) -> bool:
        return any(split_variant(each)[1] for each in self.methods)

    def varying(self, values: Mapping[str, Sequence[SettingValue]]) -> "Plan":
        """With each method once for every combination of the values of its settings.

        >>> Plan("sudoku", ("exact", "evolution")).varying({"population": (8, 32)}).methods
        ('exact', 'evolution population=8', 'evolution population=32')
        """
        self._require_settings(values)
        values = {name: list(dict.fromkeys(each)) for name, each in values.items()}
        methods: list[str] = []
        for method in self.methods:
            own = {name: each for name, each in values.items() if name in self._defaults(method)}
            methods += islice(varied(method, own), MOST_METHODS + 1)  # `checked` refuses more
        return replace(self, methods=tuple(methods))

    def checked(self) -> "Plan":
        """The plan made complete, or a PuzzleError that says what is wrong with it."""
        if not 1 <= self.runs <= MOST_RUNS:
            raise PuzzleError(f"the number of runs is 1 to {MOST_RUNS:,}, not {self.runs}")
        if not 0 < self.time_limit < inf:
            raise PuzzleError("the limit for a run must be more than 0 seconds, and finite")
        if not self.methods:
            raise PuzzleError("choose at least one method")
        methods = tuple(dict.fromkeys(map(self._checked_variant, self.methods)))
        if len(methods) > MOST_METHODS:
            raise PuzzleError(f"an experiment compares up to {MOST_METHODS} methods and settings")
        pins, share = self._checked_pins()
        for size in self.sizes:
            self.family.require_size(size, pins)
        return replace(
            self,
            methods=methods,
            sizes=tuple(sorted(set(self.sizes))),
            seed=checked_seed(self.seed),
            pins=pins,
            share=share,
            settings=self._checked_settings(),
        )

    def _checked_pins(self) -> tuple[Pins, float | None]:
        family = self.family
        pins = self.pins or (family.pins[0] if self.share is None else Pins.SHARE)
        if pins not in family.pins:
            offer = " or ".join(family.pins)
            raise PuzzleError(f"the pins of a {self.type} experiment are {offer}, not {pins}")
        if pins != Pins.SHARE:
            if self.share is not None:
                raise PuzzleError(f"a share does not go with the pins {quoted(pins)}")
            return Pins(pins), None
        share = family.usual_share if self.share is None else self.share
        if not 0 <= share <= 1:
            raise PuzzleError(f"the share of pinned cells is 0 to 100%, not {share:.0%}")
        return Pins.SHARE, share

    def _checked_variant(self, variant: str) -> str:
        """Its one spelling, under which its runs are kept."""
        method = self._method(variant)
        given = checked_settings(method, split_variant(variant)[1])
        values = self._defaults(variant) | checked_settings(method, self.settings_of(variant))
        own = [each for each in method.settings if each.name in given]
        for each in own:
            if not each.applies(values):
                raise PuzzleError(f"the setting {each.name} has no effect without {each.condition}")
        return variant_text(method.name, {each.name: given[each.name] for each in own})

    def _checked_settings(self) -> dict[str, SettingValue]:
        self._require_settings(self.settings)
        checked: dict[str, SettingValue] = {}
        for variant in self.methods:
            checked |= checked_settings(self._method(variant), self._shared_settings(variant))
        return checked

    def _require_settings(self, names: Iterable[str]) -> None:
        for name in names:
            if not any(name in self._defaults(each) for each in self.methods):
                raise PuzzleError(f"none of the chosen methods has a setting {quoted(name)}")

    def _method(self, variant: str) -> Method:
        methods = {each.name: each for each in methods_for(puzzle_type(self.type))}
        if (name := split_variant(variant)[0]) not in methods:
            offer = f"its methods are {', '.join(methods)}"
            raise PuzzleError(f"there is no method {quoted(name)} for {self.type}; {offer}")
        return methods[name]

    def _defaults(self, variant: str) -> dict[str, SettingValue]:
        return {setting.name: setting.default for setting in self._method(variant).settings}

    def _shared_settings(self, variant: str) -> dict[str, SettingValue]:
        known = self._defaults(variant)
        return {name: value for name, value in self.settings.items() if name in known}

    def settings_of(self, method: str) -> dict[str, SettingValue]:
        """A variant's own settings go before those of the plan."""
        own = checked_settings(self._method(method), split_variant(method)[1])
        return self._shared_settings(method) | own

    def all_settings_of(self, method: str) -> dict[str, SettingValue]:
        """Those that are left at their defaults too."""
        return self._defaults(method) | self.settings_of(method)

    def sizes_beyond(self) -> tuple[int, ...]:
        """A few more doublings, as far as the type goes.

        >>> Plan("sudoku", sizes=(8, 16)).sizes_beyond()
        (32, 64, 100)
        """
        last, largest = max(self.each_size()), self.family.type.sizes.largest
        sizes = {min(last << step, largest) for step in range(1, _MORE_DOUBLINGS + 1)}
        return tuple(sorted(size for size in sizes if size > last))

    def each_size(self) -> Iterator[int]:
        yield from self.sizes
        size = self.family.first_size(self.pins)
        while not self.sizes and size <= self.family.type.sizes.largest:
            yield size
            size *= 2

    def seeds(self, size: int, run: int) -> tuple[int, int]:
        """For a run's instance and for its search. All methods meet the same instances."""
        instance, search = np.random.SeedSequence([self.seed or 0, size, run]).generate_state(2)
        return int(instance), int(search)

    def __str__(self) -> str:
        pins = {
            Pins.ONE: "one pin",
            Pins.BLOCK: "the block 1–9 pinned",
            Pins.SHARE: f"{100 * (self.share or 0):g}% of the cells pinned",
        }.get(self.pins or Pins.NONE)
        settings = (f"{name}={value}" for name, value in self.settings.items())
        limit = f"{self.runs} run{'s' * (self.runs != 1)} a size of up to {self.time_limit:g} s"
        parts = [self.family.type.label, pins, limit, *settings, f"seed {self.seed}"]
        return ", ".join(filter(None, parts))
