"""What would be lost if a file were written over with one puzzle."""

import codecs
from itertools import islice
from pathlib import Path

import msgspec

from ..errors import PuzzleError
from ..session.schema import FORMAT
from .reading import scan
from .scan_results import Batch

_HEAD_BYTES = 65_536


class _Marked(msgspec.Struct):
    format: str


def is_one_session(path: Path) -> bool:
    """Whether the file holds one session of ours, and nothing before or after it."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
            if FORMAT.encode() not in head:  # which spares reading a huge list of another kind
                return False
            return msgspec.json.decode(head + file.read(), type=_Marked).format == FORMAT
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return False


def holds_several(path: Path, type_name: str) -> bool:
    """`type_name` settles a doubt about the type. A damaged puzzle counts too."""
    try:
        found = list(islice(scan(path, type=type_name), 2)) if path.is_file() else []
    except PuzzleError:
        return False
    return sum(len(each) if isinstance(each, Batch) else 1 for each in found) > 1
