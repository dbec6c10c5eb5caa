"""The silhouettes that a data card can pick for its models."""

from enum import StrEnum, auto


class Emblem(StrEnum):
    """Packs and saves hold these names, so none is ever renamed or removed."""

    QUEEN = auto()
    BOMB = auto()
    HELM = auto()
    CENSOR = auto()
    GAVEL = auto()
    BOOK = auto()
    MASK = auto()
    FIST = auto()
    MOLOTOV = auto()
    PLACARD = auto()
    GLITCH = auto()
    WRENCH = auto()
    ROBOT = auto()
    DRONE = auto()
    SPIDER = auto()
    WALKER = auto()
    TURRET = auto()
    RONIN = auto()
    SAMURAI = auto()
    SWORDS = auto()
    SHURIKEN = auto()
    PISTOL = auto()
    CROSSHAIR = auto()
    ROCKET = auto()
    SKULL = auto()
    WOLF = auto()
    BIRD = auto()
    SERPENT = auto()
    SHIELD = auto()
    EYE = auto()
    FLAME = auto()
    BOLT = auto()
