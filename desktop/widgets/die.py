"""A die, drawn as its shape."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF

from desktop.widgets.drawing import regular
from desktop.widgets.glyphs import draw_glyph
from operations.core.dice import Die, Printed, PrintedFace

_RADIUS = 50


def _regular(corners: int, radius: float, turn: float = 0, drop: float = 0) -> list[QPointF]:
    return regular(QPointF(0, drop), corners, radius, turn).toList()


def _points(*pairs: tuple[int, int]) -> list[QPointF]:
    return [QPointF(x, y) for x, y in pairs]


_TEN = (
    _points((0, -50), (48, -6), (48, 16), (0, 48), (-48, 16), (-48, -6)),
    _points((0, -50), (33, 14), (0, 33), (-33, 14)),
)
# Each die's outline, the face that is read, and its colour.
_SHAPES = {
    Die.D4: (_regular(3, 56, drop=10), _regular(3, 56, drop=10), "#b8453f"),
    Die.D6: (_regular(4, 56, 45), _regular(4, 48, 45), "#a8690f"),
    Die.D8: (_regular(6, 50), _regular(3, 50), "#33803f"),
    Die.D10: (*_TEN, "#167d86"),
    Die.D00: (*_TEN, "#56657f"),
    Die.D00_FROM_ZERO: (*_TEN, "#56657f"),
    Die.D12: (_regular(10, 50), _regular(5, 36), "#3666c4"),
    Die.D20: (_regular(6, 52), _regular(3, 36), "#7a4dbd"),
}
_PRINTED, _SCORED = "#414c68", "#ffd05a"
# For one mark on a face, then two, three and four: where each lies, and its share of the width.
_SPOTS = (
    ((0, 0, 0.86),),
    ((-0.25, -0.2, 0.58), (0.25, 0.2, 0.58)),
    ((0, -0.28, 0.48), (-0.27, 0.2, 0.48), (0.27, 0.2, 0.48)),
    tuple((x, y, 0.44) for y in (-0.24, 0.24) for x in (-0.24, 0.24)),
)


def face_text(die: Die, face: int) -> str:
    return f"{face:02}" if die is Die.D00_FROM_ZERO else str(face)


def face_name(die: Die, printed: Printed | None, face: int) -> str:
    return printed.faces[face - 1].text if printed else face_text(die, face)


def draw_printing(painter: QPainter, area: QRectF, face: PrintedFace, colour: QColor) -> None:
    """A face's number and symbols, as large as they fit. A blank has a dash."""
    marks: list[int | str] = [face.number, *face.glyphs] if face.number else [*face.glyphs]
    side = min(area.width(), area.height())
    for mark, (x, y, part) in zip(marks or [0], _SPOTS[max(len(marks), 1) - 1], strict=True):
        spot = QRectF(0, 0, side * part, side * part)
        spot.moveCenter(area.center() + QPointF(x, y) * side)
        if isinstance(mark, str):
            draw_glyph(painter, mark, spot, colour)
            continue
        painter.save()
        font = painter.font()
        font.setPixelSize(max(round(spot.height() * 0.85), 1))
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(colour)
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        painter.drawText(spot, centred, str(mark or "–"))
        painter.restore()


def draw_die(
    painter: QPainter,
    box: QRectF,
    die: Die,
    shown: str | PrintedFace | None,
    turn: float = 0,
    *,
    scored: bool = False,
) -> None:
    """Draw a die in `box`, dark on gold if it `scored`. With None it is printed, and unrolled."""
    outline, face, name = _SHAPES[die]
    if not isinstance(shown, str):
        face = _regular(5, 45) if die is Die.D12 else [corner * 0.84 for corner in outline]
        name = _PRINTED
    colour = QColor(_SCORED if scored else name)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.rotate(turn)
    scale = min(box.width(), box.height()) / (2 * _RADIUS + 8)
    painter.scale(scale, scale)
    edge = QPen(colour.lighter(150), 2.5)
    edge.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(edge)
    painter.setBrush(colour.darker(135))
    painter.drawPolygon(QPolygonF(outline))
    for corner in face:
        for far in outline:
            if (far - corner).manhattanLength() < (62 if die is Die.D20 else 24):
                painter.drawLine(corner, far)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF(face))

    middle = QRectF(-_RADIUS, -_RADIUS + (12 if die is Die.D4 else 0), 2 * _RADIUS, 2 * _RADIUS)
    lettering = QColor("#1c1402" if scored else "white")
    if isinstance(shown, PrintedFace):
        inset = 29 if die is Die.D4 else 21
        draw_printing(painter, middle.adjusted(inset, inset, -inset, -inset), shown, lettering)
    elif shown:
        font = painter.font()
        font.setPixelSize(36 if len(shown) < 3 else 28)
        font.setWeight(QFont.Weight.Bold)
        painter.setFont(font)
        painter.setPen(lettering)
        painter.drawText(middle, Qt.AlignmentFlag.AlignCenter, shown)
    painter.restore()
