"""The badge of a status or a token. One that harms is light on dark, and the rest the reverse."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.board import ink
from desktop.widgets.glyphs import draw_glyph
from operations.aetherium.model.abilities import Condition, Trait
from operations.aetherium.model.fields import Glyph

_HINDRANCES = {Trait.PINNED, Trait.DISARMED, Trait.SILENCED}
_BANE = QColor("#8a1230")
_CORNERS = (0, 0), (1, 0)  # the others are for the model's stability and number


def _changes(status: Condition) -> list[int]:
    """The changes that a status makes, each positive if it helps."""
    numbers = status.cs, status.dice, status.accuracy, status.damage, status.firewall, status.armour
    traits = (-1 if trait in _HINDRANCES else 1 for trait in status.traits)
    return [each for each in (*numbers, -status.harm, *traits) if each]


def colour_of(status: Condition) -> QColor:
    """The colour of a status's name on the dark board."""
    changes = _changes(status)
    return (
        ink.CAUTION if not changes else ink.ILLEGAL.lighter(125) if min(changes) < 0 else ink.LEGAL
    )


def _plate(painter: QPainter, area: QRectF, colour: QColor, edge: QColor = ink.VOID) -> None:
    line = area.width() / 12
    painter.setPen(ink.pen(edge, line))
    painter.setBrush(colour)
    inner = area.adjusted(line / 2, line / 2, -line / 2, -line / 2)
    painter.drawRoundedRect(inner, 3 * line, 3 * line)


def draw_status(painter: QPainter, status: Condition, area: QRectF) -> None:
    """A token that has no shape of its own shows its initial."""
    changes, inset = _changes(status), area.width() * 0.15
    harms = min(changes, default=0) < 0
    _plate(painter, area, *((_BANE, colour_of(status)) if harms else (colour_of(status),)))
    if changes or status.glyph is not Glyph.CIRCLE:
        inner = area.adjusted(inset, inset, -inset, -inset)
        draw_glyph(painter, status.glyph, inner, ink.PALE if harms else ink.VOID)
    else:
        ink.write(painter, area.center(), status.title[:1].upper(), area.width() * 0.8, ink.VOID)


def draw_statuses(painter: QPainter, statuses: Sequence[Condition], base: QRectF) -> None:
    """Draw badges in a base's corners. The last counts any that do not fit."""
    side = 0.21 + 0.13 * base.width()
    for index, (status, corner) in enumerate(zip(statuses, _CORNERS, strict=False)):
        area = QRectF(base.x(), base.y(), side, side)
        area.translate(*(far * (base.width() - side) for far in corner))
        if index == len(_CORNERS) - 1 and len(statuses) > len(_CORNERS):
            text = f"+{len(statuses) - index}"
            _plate(painter, area, ink.PALE)
            ink.write(painter, area.center(), text, 0.8 * side / ink.width_of(text), ink.VOID)
        else:
            draw_status(painter, status, area)
