"""The pieces and the models, told apart by shape as well as colour."""

from collections.abc import Iterable
from functools import lru_cache
from math import atan2, degrees

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QRadialGradient

from desktop.board import badges, bases, emblems, ground, ink, marks, portraits, sprites
from desktop.board.scenery import CornerToken, Figure
from desktop.board.sprites import Tones
from desktop.widgets.drawing import faded
from desktop.widgets.glyphs import draw_glyph
from geometry.squares import Square
from operations.aetherium.model.cards import Card, Kind
from operations.aetherium.model.layout import Ground, Node, Piece, Player, Pylon, Schema, Terrain
from operations.aetherium.model.tiles import Tile

LIGHT = 1.9  # how far a Node or Pylon casts its controller's light
HALO = 0.42

_LAMPS = {
    None: Tones("#ffffff", "#b9c4dc", "#2b3348"),
    1: Tones("#eafaff", "#4cc8ff", "#0a3a66"),
    2: Tones("#fff3dc", "#ff9a3d", "#5e2606"),
}
_FACES = {1: QColor("#0e4784"), 2: QColor("#772a06")}
_EMBLEMS = {1: Tones("#ffffff", "#9fe2ff", "#06203c"), 2: Tones("#ffffff", "#ffc582", "#2e1002")}
_AVATAR = Tones("#ffe9a3", "#e0a832", "#120e08")
_HURT = QColor("#c2182f")
_EMBLEM = QRectF(-0.325, -0.325, 0.65, 0.65)


def draw_owner(painter: QPainter, player: Player, at: QPointF, radius: float) -> None:
    """Player 1's circle or player 2's square, in the painter's pen and brush."""
    painter.drawPath(bases.outline(player, radius).translated(at))


def draw_light(painter: QPainter, fixture: Node | Pylon, owner: Player) -> None:
    colour, area = ink.colour_of(owner), ink.box(fixture.footprint, LIGHT)
    glow = QRadialGradient(area.center(), area.width() / 2)
    fall = ((0.15, 0.55), (0.45, 0.24), (0.75, 0.06), (1, 0))
    glow.setStops([(at, faded(colour, alpha)) for at, alpha in fall])
    painter.fillRect(area, glow)


def _fixture(painter: QPainter, fixture: Node | Pylon, owner: Player | None) -> None:
    area, node = ink.box(fixture.footprint), isinstance(fixture, Node)
    sprites.draw(painter, "pieces/node" if node else "pieces/pylon", area, _LAMPS[owner])
    if owner:
        painter.setPen(ink.pen(ink.VOID, 0.07) if node else ink.NO_PEN)
        painter.setBrush(ink.PALE if node else ink.VOID)
        middle = area.center() + QPointF(0, -0.047 if node else 0.05)
        draw_owner(painter, owner, middle, 0.23 if node else 0.125)
    if fixture.crowded:
        ink.tag(painter, area.topRight() + QPointF(-0.22, 0.22), "!", ink.CAUTION, 0.3)


def draw_terrain(painter: QPainter, terrain: Iterable[Terrain]) -> None:
    squares: dict[Ground, list[tuple[int, int]]] = {}
    for each in terrain:
        squares.setdefault(each.kind, []).append(each.at)
    for kind, places in squares.items():
        sprites.stamp(painter, f"pieces/{kind}", places)


def draw_cleared_resistor(painter: QPainter, square: Square) -> None:
    """Draw a resistor dimmed, to make room for a number."""
    painter.setPen(ink.NO_PEN)
    painter.setBrush(faded(ink.NOISE, 0.75))
    painter.drawEllipse(ink.centre(square), 0.28, 0.28)


def draw_tile(painter: QPainter, schema: Schema, tile: Tile | None) -> None:
    """Draw a Schema with the terrain that is printed on it."""
    ground.draw_schema(painter, schema)
    draw_terrain(painter, tile.terrain(schema.at, schema.turns) if tile else ())


def draw_piece(painter: QPainter, piece: Piece, owner: Player | None = None) -> None:
    match piece:
        case Schema():
            ground.draw_schema(painter, piece)
        case Terrain():
            draw_terrain(painter, [piece])
        case _:
            _fixture(painter, piece, owner)


def _face(painter: QPainter, card: Card, player: Player) -> None:
    """Draw a model's face: gold on black for an Avatar, or else white on its owner's colour."""
    avatar = card.kind is Kind.AVATAR
    colour, tones = _FACES[player], _AVATAR if avatar else _EMBLEMS[player]
    colour = colour.darker(280) if avatar else colour
    sheen = QLinearGradient(0, -bases.FACE, 0, bases.FACE)
    sheen.setStops([(0, colour.lighter(112)), (1, colour.darker(140))])
    painter.fillPath(bases.outline(player, bases.FACE), sheen)
    emblem, shadow = emblems.emblem_of(card), Tones(*[tones.dark] * 3)
    emblems.draw_emblem(painter, emblem, _EMBLEM.translated(0, 0.028), shadow)
    emblems.draw_emblem(painter, emblem, _EMBLEM, tones)


@lru_cache(maxsize=64)
def _cameo(picture: str, player: Player, side: int) -> QImage:
    """A sound picture, cut to the shape of a base."""
    cameo = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    cameo.fill(Qt.GlobalColor.transparent)
    with QPainter(cameo) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shape = bases.outline(player, side / 2).translated(side / 2, side / 2)
        painter.fillPath(shape, portraits.squared(portraits.unpacked(picture) or cameo, side))
    return cameo


def _portrait(painter: QPainter, picture: str, player: Player) -> None:
    side = round(2 * bases.FACE * sprites.side_of(painter)) if ink.is_raster(painter) else 0
    area = QRectF(-bases.FACE, -bases.FACE, 2 * bases.FACE, 2 * bases.FACE)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(area, _cameo(picture, player, min(side or portraits.SIDE, portraits.SIDE)))


def _badge(painter: QPainter, area: QRectF, text: str) -> None:
    painter.setPen(ink.NO_PEN)
    painter.setBrush(ink.VOID)
    painter.drawRoundedRect(area, 0.1, 0.1)
    ink.write(
        painter, area.center(), text, min(0.25, 0.85 * area.width() / ink.width_of(text)), ink.PALE
    )


def base_of(figure: Figure) -> QPainterPath:
    base = figure.footprint
    return bases.outline(figure.player, base.size / 2).translated(ink.middle(base))


def draw_halo(painter: QPainter, figure: Figure) -> None:
    """The spotlight on an active model, which lies beneath its neighbours."""
    area = ink.box(figure.footprint, HALO)
    glow = QRadialGradient(area.center(), area.width() / 2)
    glow.setStops(
        [(0.5, faded(ink.PALE, 0.8)), (0.75, faded(ink.PALE, 0.24)), (1, faded(ink.PALE, 0))]
    )
    painter.fillRect(area, glow)
    size = figure.card.base
    middle = area.center() - QPointF(*figure.facing or (0, 0)) * bases.SET_BACK * size
    rim = bases.outline(figure.player, bases.RIM * size + 0.095)
    painter.fillPath(rim.translated(middle), ink.PALE)


def draw_figure(painter: QPainter, figure: Figure) -> None:
    """Draw a model, wholly within its own squares."""
    card, player = figure.card, figure.player
    picture = card.picture if card.picture and portraits.unpacked(card.picture) else None
    painter.save()
    painter.translate(ink.middle(figure.footprint))
    painter.scale(card.base, card.base)
    painter.save()
    painter.translate(QPointF(*figure.facing or (0, 0)) * -bases.SET_BACK)
    painter.fillPath(bases.outline(player, bases.RIM), ink.VOID)
    if picture:
        _portrait(painter, picture, player)
    else:
        _face(painter, card, player)
    if figure.facing:
        painter.rotate(degrees(atan2(figure.facing[0], -figure.facing[1])))
    bases.draw_ring(painter, player, figure.health, card.stability, wedge=bool(figure.facing))
    if figure.facing:
        bases.draw_wedge(painter, player)
    painter.restore()
    if not (picture or card.own_emblem):  # another card may have been lent the same
        _badge(painter, QRectF(-0.11, 0.25, 0.36, 0.25), emblems.initials(card))
    painter.restore()
    draw_badges(painter, figure)


def draw_badges(painter: QPainter, figure: Figure) -> None:
    """Draw a model's number, its statuses, and its stability if it is hurt."""
    base = ink.box(figure.footprint)
    if figure.health < 1:
        left, side = str(round(figure.health * figure.card.stability)), 0.26 + 0.12 * base.width()
        plate = QRectF(0.015, -side - 0.015, side, side).translated(base.bottomLeft())
        painter.setPen(ink.pen(ink.VOID, 0.03))
        painter.setBrush(_HURT)
        painter.drawRoundedRect(plate, 0.1, 0.1)
        size = side * min(0.92, 0.85 / ink.width_of(left))
        ink.write(painter, plate.center(), left, size, ink.PALE)
    if figure.number:
        corner = QRectF(-0.25, -0.28, 0.25, 0.28).translated(base.bottomRight())
        _badge(painter, corner, str(figure.number))
    badges.draw_statuses(painter, figure.statuses, base)


def draw_fallen(painter: QPainter, figure: Figure) -> None:
    """What is left, for a moment, of a model that has been deleted."""
    area = ink.box(figure.footprint, -0.14 * figure.card.base)
    shade = faded(ink.colour_of(figure.player), 0.5)
    painter.setPen(ink.pen(shade, 0.04, dashed=True))
    painter.setBrush(faded(ink.VOID, 0.45))
    draw_owner(painter, figure.player, area.center(), bases.RIM * figure.card.base - 0.03)
    painter.setOpacity(0.35)
    emblems.draw_emblem(painter, emblems.emblem_of(figure.card), area, _EMBLEMS[figure.player])
    painter.setOpacity(1)
    marks.draw_deleted(painter, figure.footprint)


@lru_cache(maxsize=8)
def figure_image(figure: Figure, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / figure.card.base, side / figure.card.base)
        painter.translate(-figure.at.x, -figure.at.y)
        draw_figure(painter, figure)
    return image


def draw_chip(painter: QPainter, chip: CornerToken) -> None:
    x, y = chip.at
    if chip.player is None:
        area = QRectF(0.1, 0.1, 0.8, 0.8) if chip.alone else QRectF(0.56, 0, 0.46, 0.46)
        sprites.draw(painter, "pieces/cache", area.translated(x, y))
        return
    # Player 1's lies on the left and player 2's on the right.
    area = QRectF(x + (-0.05 if chip.player == 1 else 0.55), y - 0.05, 0.5, 0.5)
    sprites.draw(painter, "pieces/token", area, _LAMPS[chip.player])
    if chip.glyph:
        draw_glyph(painter, chip.glyph, area.adjusted(0.095, 0.06, -0.095, -0.13), ink.VOID)
    else:
        ink.write(painter, area.center() - QPointF(0, 0.03), chip.text, 0.34, ink.VOID)
