"""Run by test_installing.py with the example package installed: prints what the window offers."""

if __name__ == "__main__":
    import json
    import re

    from PySide6.QtWidgets import QApplication, QComboBox

    from matrixpuzzles.gui.painting.catalog import painter_for
    from matrixpuzzles.gui.preferences import Preferences
    from matrixpuzzles.gui.window import MainWindow
    from matrixpuzzles.session.session import Session
    from matrixpuzzles.types.catalog import puzzle_type

    application = QApplication([])
    window, ladder = MainWindow(Preferences()), puzzle_type("ladder").blank(4)
    window.document.replace(Session(ladder))
    window.grab()
    offered = [
        box.itemText(i) for box in window.findChildren(QComboBox) for i in range(box.count())
    ]
    offered += [kind.label for kind in window.rules.choices.kinds]
    window.gallery.show_types()
    offered += [f"{tile.title} {tile.puzzle().size}" for tile in window.gallery.page.types.tiles]
    window.side_windows.show_technique("Rung of the ladder")
    offered += window.side_windows.help.page.toPlainText().splitlines()[:1]
    window.side_windows.show_help("Puzzles and rules")
    offered += re.findall(r'<img src="(.*?)"', window.side_windows.help.page.toHtml())
    print(json.dumps([*offered, type(painter_for(window.board.puzzle)).__name__]))
    window.close()
