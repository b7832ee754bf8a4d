"""Help's pages, their pictures and the links between them."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage

from matrixpuzzles.gui.help.catalogue import catalogue, write
from matrixpuzzles.gui.modes import Mode

DOCS = Path(__file__).parents[3] / "docs"
FOR_DEVELOPERS = {"design.md", "performance.md", "measurements.md", "growth.md", "glossary.md"}


@pytest.fixture
def window(user):
    user.press("manual")
    return user.window.side_windows.help


def follow(window, link):
    window.page.anchorClicked.emit(QUrl(link))
    return window.page.toPlainText().partition("\n")[0]


def test_every_page_that_the_manual_links_to_opens_and_is_a_topic(window):
    manual = (DOCS / "manual.md").read_text(encoding="utf-8")
    for name in set(re.findall(r"\]\(([\w-]+\.md)", manual)) | {"design.md"}:
        title = (DOCS / name).read_text(encoding="utf-8").partition("\n")[0]
        assert f"# {follow(window, name)}" == title
        assert window.topics.currentRow() >= 0 or name in FOR_DEVELOPERS, name


def test_a_link_leads_to_its_heading(window):
    for link, heading in (("reference.md#json", "JSON"), ("#rules", "Rules")):
        follow(window, link)
        top = window.page.cursorForPosition(window.page.viewport().rect().topLeft()).block()
        assert heading in (top.text(), top.next().text())
    assert follow(window, "puzzle-types.md#binary-puzzle") == "Binary puzzle"


def test_the_catalogues_pictures_follow_the_theme(user, window, qapp):
    def paper(theme):
        next(
            each for each in user.window.commands.themes.actions() if each.data() == theme
        ).trigger()
        qapp.processEvents()
        document, address = window.page.document(), QUrl("pictures/rule-cage.png")
        picture = document.resource(document.ResourceType.ImageResource, address)
        return picture.pixelColor(picture.width() * 3 // 4, picture.height() // 2).lightness()

    follow(window, "catalogue.md")
    assert paper("dark") < 60 and paper("light") > 240


def test_the_catalogue_is_written_with_no_blank_or_stale_picture(qapp, tmp_path):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures" / "rule-gone.png").touch()
    write(tmp_path, qapp.palette())
    written = {f"pictures/{each.name}" for each in (tmp_path / "pictures").iterdir()}
    assert written == set(catalogue().pictures)
    for address in written:
        grey = QImage(tmp_path / address).convertToFormat(QImage.Format.Format_Grayscale8)
        assert len(set(bytes(grey.constBits()))) > 2, address


def test_the_shortcuts_say_in_which_modes_the_keys_work(user, window):
    main, c = user.window, user.window.commands

    def works(action):
        menus = [each for each in action.associatedObjects() if hasattr(each, "menuAction")]
        is_reached = action in main.actions() or any(m.menuAction().isVisible() for m in menus)
        return is_reached and action.isEnabled()

    keys = {"Solve": c.solve, "Step": c.step, "Draw": c.draw, "Pin": c.pin}
    working = {}
    for mode in Mode:
        main.modes.enter(mode)
        working[mode] = {name for name, action in keys.items() if works(action)}
    assert working == {Mode.SOLVE: set(keys), Mode.SET: set(keys), Mode.PLAY: {"Solve"}}
    window.show_topic("Shortcuts")
    text = window.page.toPlainText()
    in_order = ("The Solve menu", "Ctrl+R", "The Set menu", "Ctrl+]", "The Play menu", "Ctrl+I")
    assert sorted(in_order, key=text.index) == list(in_order)
