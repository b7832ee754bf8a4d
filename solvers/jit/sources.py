"""The source files that a module's kernels are made from."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

_RELATIVE_IMPORT = re.compile(rb"^from (\.+)(?:([\w.]+) import| import (\w+))", re.MULTILINE)
_COMPILED = re.compile(rb"^@(?:helper|routine|kernel)", re.MULTILINE)
_DECLARATIONS = Path(__file__).with_name("decorators.py")  # what it imports is in no kernel


@cache
def sources_of(module: Path) -> dict[Path, bytes]:
    """A file, and those that it imports by relative name at its top, each with its text."""
    sources = {module: module.read_bytes()}
    imports = [] if module == _DECLARATIONS else _RELATIVE_IMPORT.findall(sources[module])
    for dots, *names in imports:
        name = b"".join(names).decode().replace(".", "/")
        if (imported := module.parents[len(dots) - 1] / f"{name}.py").is_file():
            sources |= sources_of(imported)
    return sources


def fingerprint(module: Path) -> bytes:
    return sha256(b"".join(sources_of(module).values())).digest()


def count_functions(module: Path) -> int:
    """How many functions a compiler has to get through, roughly."""
    return sum(len(_COMPILED.findall(text)) for text in sources_of(module).values())
