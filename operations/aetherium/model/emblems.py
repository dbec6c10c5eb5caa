"""The silhouettes that a data card can pick for its models."""

from enum import StrEnum, auto


class Emblem(StrEnum):
    """A silhouette. Packs and saves hold these names, so none is ever renamed or removed."""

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


# By card id, so that they hold in every pack and save that was made from the built-in pack.
BUILT_IN_EMBLEMS = {
    "aemelia": Emblem.QUEEN,
    "grenadier": Emblem.BOMB,
    "praetorians": Emblem.HELM,
    "censor": Emblem.CENSOR,
    "bailiffs": Emblem.GAVEL,
    "archivist": Emblem.BOOK,
    "masque": Emblem.MASK,
    "tov": Emblem.FIST,
    "riot-grlz": Emblem.MOLOTOV,
    "picketers": Emblem.PLACARD,
    "glitch": Emblem.GLITCH,
    "tinker": Emblem.WRENCH,
}
