"""`python -m tests.tools.title_art` redraws Home's picture from the board's art."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QLinearGradient,
    QPainter,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

import resources
from desktop.board import ink
from desktop.board.picture import paint_board
from desktop.board.scenery import Figure, Scenery
from desktop.widgets.drawing import faded
from geometry.squares import Square
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.loading import starting_control

SIZE, SQUARE = (1920, 1080), 170
EAST, WEST, NORTH, SOUTH = (1, 0), (-1, 0), (0, -1), (0, 1)
CAST = (
    (1, "aemelia", "L11", EAST),
    (1, "grenadier", "K8", EAST),
    (1, "praetorians", "M13", EAST),
    (1, "praetorians", "L13", EAST),
    (1, "censor", "J10", EAST),
    (2, "masque", "O11", WEST),
    (2, "tov", "O8", WEST),
    (2, "riot-grlz", "M6", SOUTH),
    (2, "riot-grlz", "Q10", WEST),
    (2, "glitch", "O13", WEST),
    (2, "riot-grlz", "S7", WEST),
)
# Where the corners of the large Schema fall in the picture.
TILE = QRectF(8, 4, 9, 9), ((760, 170), (1510, 300), (1500, 1060), (390, 760))


def flat():
    pack = built_in()
    operation = pack.operation("tutorial")
    layout = operation.layout
    figures = tuple(
        Figure(at, player, pack.factions[player - 1].card(card), Square.named(at), facing)
        for player, card, at, facing in CAST
    )
    control = starting_control(layout, operation) | {layout.nodes[0].at: 1}
    image = QImage(layout.mat.width * SQUARE, layout.mat.height * SQUARE, QImage.Format_RGB32)
    with QPainter(image) as painter:
        paint_board(painter, QRectF(image.rect()), Scenery(layout, control, figures), 0)
    return image


def title():
    image = QImage(2 * SIZE[0], 2 * SIZE[1], QImage.Format_RGB32)
    image.fill(ink.VOID)
    tile, corners = TILE
    square = [tile.topLeft(), tile.topRight(), tile.bottomRight(), tile.bottomLeft()]
    tilt = QTransform()
    QTransform.quadToQuad(
        QPolygonF([corner * SQUARE for corner in square]),
        QPolygonF([QPointF(*corner) for corner in corners]),
        tilt,
    )
    whole = QRectF(0, 0, *SIZE)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.SmoothPixmapTransform)
        painter.scale(2, 2)
        painter.save()
        painter.setTransform(tilt, combine=True)
        painter.drawImage(0, 0, flat())
        painter.restore()
        distance = QLinearGradient(0, 0, 0, 380)
        distance.setStops([(0, faded(ink.VOID, 0.9)), (1, faded(ink.VOID, 0))])
        painter.fillRect(whole, distance)
        painter.setCompositionMode(QPainter.CompositionMode_Screen)
        for x, y, colour in ((520, 620, "#1b7fe0"), (1500, 520, "#e06a14")):
            glow = QRadialGradient(x, y, 760)
            glow.setStops([(0, faded(QColor(colour), 0.3)), (1, faded(QColor(colour), 0))])
            painter.fillRect(whole, glow)
    return image.scaled(*SIZE, mode=Qt.SmoothTransformation)


if __name__ == "__main__":
    application = QGuiApplication([])
    title().save(str(resources.FOLDER / "art" / "title.jpg"), quality=86)
