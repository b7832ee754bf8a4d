"""The LZW variant, in base64, with which f-puzzles packs its links.

The Python ports on offer set no bound on what they unpack, and a short link can hold gigabytes.
"""

import struct
from collections.abc import Iterator
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

from ...errors import PuzzleError
from .. import bounds

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_SIXES = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_BYTE, _WIDE, _END = range(3)  # the codes before the dictionary's own


def pack(text: str) -> str:
    """
    >>> unpack(pack("one row, one column"))
    'one row, one column'
    """
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in _codes(text))
    bits += "0" * (6 - len(bits) % 6)
    letters = "".join(_ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    return letters + "=" * (-len(letters) % 4)


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Each code with its width in bits, which grows with the reader's dictionary."""
    data = text.encode("utf-16-le")
    units = "".join(map(chr, struct.unpack(f"<{len(data) // 2}H", data)))  # as JavaScript counts
    known = dict.fromkeys(units[:1], _END + 1)
    spelt: set[str] = set()
    start, highest = 0, _END
    while start < len(units):
        end = start + 1
        while end < len(units) and units[start : end + 1] in known:
            end += 1
        if units[start] in spelt:
            yield known[units[start:end]], highest.bit_length()
        else:
            unit = ord(units[start])
            yield _BYTE if unit < 256 else _WIDE, highest.bit_length()
            yield unit, 8 if unit < 256 else 16
            spelt.add(units[start])
            highest += 1
        for entry in (units[end : end + 1], units[start : end + 1]):
            known.setdefault(entry, _END + 1 + len(known))
        start, highest = end, highest + 1
    yield _END, highest.bit_length()


def unpack(letters: str) -> str:
    bits = (bit for letter in letters.rstrip("=") for bit in _SIXES.get(letter, "?"))

    def take(width: int) -> int:
        taken = "".join(islice(bits, width))
        if len(taken) < width or "?" in taken:
            raise _damaged()
        return int(taken[::-1], 2)

    entries, parts, size = ["", "", ""], [""], 0
    while (code := take((len(entries) - (len(parts) == 1)).bit_length())) != _END:
        if code in (_BYTE, _WIDE):
            entries.append(chr(take(8 if code == _BYTE else 16)))
            code = len(entries) - 1
        last = parts[-1]
        if code > len(entries) - (not last):
            raise _damaged()
        parts.append(entries[code] if code < len(entries) else last + last[0])
        if last:
            entries.append(last + parts[-1][0])
        if (size := size + len(parts[-1])) > bounds.DOCUMENT_BYTES:
            raise bounds.too_large("a link's puzzle", bounds.DOCUMENT_BYTES)
    return "".join(parts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _damaged() -> PuzzleError:
    return PuzzleError("the link is damaged or cut short: copy all of it")
