"""What stands for a program: the emblem that its card picks, or one that suits it."""

from zlib import crc32

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from desktop.board import sprites
from operations.aetherium.model.cards import Card, Kind
from operations.aetherium.model.emblems import Emblem

_LEADERS = Emblem.SAMURAI, Emblem.SKULL, Emblem.BIRD, Emblem.EYE
_SWARMS = Emblem.DRONE, Emblem.SPIDER, Emblem.ROBOT, Emblem.SHURIKEN, Emblem.WOLF
_SHOOTERS = Emblem.PISTOL, Emblem.CROSSHAIR, Emblem.ROCKET, Emblem.TURRET, Emblem.WALKER
_FIGHTERS = Emblem.SWORDS, Emblem.RONIN, Emblem.SHIELD, Emblem.SERPENT, Emblem.FLAME


def emblem_of(card: Card) -> Emblem:
    """A card's own emblem, or else one that suits its role and is the same every time."""
    suited: tuple[Emblem, ...] = _FIGHTERS
    if card.kind is Kind.AVATAR:
        suited = _LEADERS
    elif card.models > 1:
        suited = _SWARMS
    elif any(weapon.range > 1 for weapon in card.attacks):
        suited = _SHOOTERS
    return card.own_emblem or suited[crc32(card.id.encode()) % len(suited)]


def initials(card: Card) -> str:
    words = [word for word in card.title.split() if word.casefold() not in ("the", "lady")]
    if len(words) > 1:
        return (words[0][0] + words[1][0]).upper()
    return (words[0] if words else card.id)[:2].capitalize()


def draw_emblem(painter: QPainter, emblem: Emblem, area: QRectF, tones: sprites.Tones) -> None:
    sprites.draw(painter, f"emblems/{emblem}", area, tones)
