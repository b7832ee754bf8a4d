"""A *variant* is a method with settings of its own, written `evolution selection=rank`.

A plan lists variants among its methods, and their runs are kept under that text.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from ..errors import PuzzleError, quoted
from ..search.contract import SettingValue, settings_text


def split_variant(text: str) -> tuple[str, dict[str, SettingValue]]:
    """The method's name and its own settings, which are not checked yet.

    >>> split_variant("evolution population=8, selection = rank")
    ('evolution', {'population': '8', 'selection': 'rank'})
    """
    tidy = "=".join(part.strip() for part in text.split("="))
    name, *words = tidy.replace(",", " ").split() or [""]
    settings: dict[str, SettingValue] = {}
    for word in words:
        setting, sign, value = word.partition("=")
        if not sign or setting in settings:
            raise PuzzleError(f"{quoted(text)} must give each setting once, as NAME=VALUE")
        settings[setting] = value
    return name, settings


def variant_text(method: str, settings: Mapping[str, SettingValue]) -> str:
    return " ".join([method, *settings_text(settings)])


def varied(variant: str, values: Mapping[str, Sequence[SettingValue]]) -> Iterator[str]:
    """One variant for each combination of the values.

    >>> list(varied("evolution", {"population": [8, 32]}))
    ['evolution population=8', 'evolution population=32']
    """
    name, own = split_variant(variant)
    for chosen in product(*values.values()):
        yield variant_text(name, own | dict(zip(values, chosen, strict=True)))
