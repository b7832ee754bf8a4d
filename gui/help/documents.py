"""The written pages of docs/, which are installed with the program."""

import re
from importlib.resources import files

from .page import Page

TYPES_FILE, TYPES_TOPIC = "puzzle-types.md", "Typing in a puzzle"


def document(name: str) -> Page:
    try:
        text = files("matrixpuzzles.docs").joinpath(name).read_text("utf-8")
    except OSError as error:
        return Page(f"This page is missing from the installation: {error.strerror}.")
    if not name.endswith(".md"):
        return Page(f"```\n{text}\n```")
    return Page(re.sub(r"!\[.*?\]\(.*?\)", "", text))  # pictures of the window are no help in it


def type_pages() -> dict[str, Page]:
    """What all types share, and then the section that is headed by each type's label."""
    shared, *sections = re.split(r"^(?=## )", document(TYPES_FILE).markdown, flags=re.MULTILINE)
    more = f"\n[{TYPES_TOPIC}]({TYPES_FILE}) has the keys that all types share."
    own = {each[3:].partition("\n")[0]: Page(each + more) for each in sections}
    return {TYPES_TOPIC: Page(shared), **own}
