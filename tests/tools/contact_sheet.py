"""`python -m tests.tools.contact_sheet` redraws the manual's picture of the emblems.

Each is shown on both bases, large and at 32 and 24 pixels, the smallest in grey.
"""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from desktop.board import art, ink
from desktop.board.scenery import Figure
from geometry.squares import Square
from operations.aetherium.model.emblems import Emblem
from operations.aetherium.model.pack import built_in

COLUMNS, WIDE, HIGH = 8, 146, 142


def cell(painter, emblem):
    card = replace(built_in().factions[0].cards[1], emblem=emblem, stability=4)
    for player, left in ((1, 6), (2, 76)):
        figure = Figure(0, player, card, Square(0, 0), (0, 1))
        painter.drawImage(left, 8, art.figure_image(figure, 64))
        painter.drawImage(left, 78, art.figure_image(figure, 32))
        grey = QImage(24, 24, QImage.Format.Format_Grayscale8)
        grey.fill(QColor("#3f3f3f"))
        with QPainter(grey) as onto:
            onto.drawImage(0, 0, art.figure_image(figure, 24))
        painter.drawImage(left + 38, 82, grey)
    painter.setPen(ink.PALE)
    painter.drawText(QRect(0, 114, WIDE, 22), Qt.AlignmentFlag.AlignCenter, emblem)


if __name__ == "__main__":
    application = QGuiApplication(["", "-platform", "offscreen"])
    sheet = QImage(COLUMNS * WIDE, -(-len(Emblem) // COLUMNS) * HIGH, QImage.Format.Format_RGB32)
    sheet.fill(QColor("#2f425c"))
    with QPainter(sheet) as painter:
        for index, emblem in enumerate(Emblem):
            painter.resetTransform()
            painter.translate(QPoint(index % COLUMNS * WIDE, index // COLUMNS * HIGH))
            cell(painter, emblem)
    sheet.save(str(Path(__file__).parents[2] / "docs" / "images" / "emblems.png"))
