"""The lines between the cells, and the board's border."""

from PySide6.QtGui import QColor

from ..canvas import Canvas, pen


def paint_lines(canvas: Canvas, colour: QColor) -> None:
    rows, columns = canvas.layout.rows, canvas.layout.columns
    for row in rows[1:]:
        canvas.ruled_line((row, columns.start), (row, columns.stop), colour)
    for column in columns[1:]:
        canvas.ruled_line((rows.start, column), (rows.stop, column), colour)


def paint_border(canvas: Canvas) -> None:
    """Heavy where the board ends, and faint where it only scrolls out of sight."""
    frame, (height, width) = canvas.layout.frame, canvas.layout.shape
    canvas.tile(frame.adjusted(-0.5, -0.5, 0.5, 0.5), 0, None, pen(canvas.theme.shade(0.3), 1))
    sides = [((row, 0), (row, width)) for row in (0, height)]
    sides += [((0, column), (height, column)) for column in (0, width)]
    with canvas.clipped(frame.adjusted(-3, -3, 3, 3)):
        for start, end in sides:
            canvas.ruled_line(start, end, canvas.theme.border, heavy=True)
