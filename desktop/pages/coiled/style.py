"""The log book's type and inks, on the screen and on paper."""

from PySide6.QtGui import QFont

from operations.coiled.titles import Tone

# Palatino or its nearest relative, one of which every system has.
_SERIFS = ("Iowan Old Style", "Palatino Linotype", "Palatino", "P052", "Georgia", "Noto Serif")

# Each on a light ground, and on a dark one.
_INKS = {
    Tone.PLAIN: ("#596378", "#9ba7bd"),
    Tone.CREW: ("#0f6f78", "#5fd0d9"),
    Tone.SYSTEM: ("#2b56b3", "#8db8ff"),
    Tone.EEB: ("#935a00", "#ffc55c"),
    Tone.ENCOUNTER: ("#a1347c", "#f39ccb"),
    Tone.WON: ("#1d7347", "#6fdba4"),
    Tone.LOST: ("#b3261e", "#ff8f87"),
}


def ink(tone: Tone, dark: bool = False) -> str:
    return _INKS[tone][dark]


def serif(font: QFont) -> QFont:
    """The same size and weight, in the book's face."""
    made = QFont(font)
    made.setFamilies([*_SERIFS, "serif"])
    made.setStyleHint(QFont.StyleHint.Serif)
    return made
