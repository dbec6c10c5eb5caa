"""Small widgets that the book and the console share."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

from desktop import theme
from desktop.pages.coiled.style import ink
from desktop.widgets.parts import em, font, label, literal_tip
from operations.coiled.titles import Tone
from operations.core.rules import Mark
from resources import FOLDER


def words(text: str = "", *, scale: float = 1, muted: bool = False, bold: bool = False) -> QLabel:
    """A label that one long word cannot widen."""
    made = label(text, scale=scale, muted=muted, bold=bold)
    made.setMinimumWidth(1)
    return made


def inked(shown: QLabel, tone: Tone) -> QLabel:
    """The same label, in the colour of a kind of scene."""
    if shown.styleSheet() != (style := f"color: {ink(tone, theme.is_dark())}"):  # slow to set
        shown.setStyleSheet(style)
    return shown


def kicker(text: str = "") -> QLabel:
    """The small capitals over a title."""
    made, capitals = words(text), font(0.78, bold=True)
    capitals.setCapitalization(capitals.Capitalization.AllUppercase)
    capitals.setLetterSpacing(capitals.SpacingType.AbsoluteSpacing, 1)
    made.setFont(capitals)
    return made


def house_tag() -> QLabel:
    """The mark beside words that are ours."""
    tag = label(Mark.HOUSE.label, scale=0.78, muted=True, wrap=False)
    tag.setToolTip("Our own words, and not the Book’s")
    return tag


def show_at_once(parent: QWidget) -> None:
    """Show new children now. They would wait for the event loop, and miss a frame's layout."""
    for child in parent.children():
        if isinstance(child, QWidget) and not child.testAttribute(
            Qt.WidgetAttribute.WA_WState_ExplicitShowHide
        ):
            child.show()


@cache
def _glyph(picture: str, side: int, ratio: float, colour: str) -> QIcon:
    drawing = QIcon(str(FOLDER / "icons" / "book" / f"{picture}.svg"))
    pixmap = drawing.pixmap(QSize(side, side), ratio)
    with QPainter(pixmap) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(pixmap.rect(), colour)
    return QIcon(pixmap)


class GlyphButton(QToolButton):
    """A button with a picture in the colour of the text. It leaves the focus in the writing."""

    def __init__(
        self, picture: str, name: str, pressed: Callable[[], object], keys: str = ""
    ) -> None:
        super().__init__()
        self._picture = picture
        self.setProperty("tool", True)
        self.setText(name)
        self.setAccessibleName(name)
        self.setToolTip(literal_tip(f"{name}  ({keys})" if keys else name, wrap=False))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setIconSize(QSize(em(1.1), em(1.1)))
        self.clicked.connect(lambda: pressed())
        self._tint()

    def show_instead(self, icon: QIcon, side: int) -> None:
        """Show a picture in its own colours."""
        self._picture = ""
        self.setIcon(icon)
        self.setIconSize(QSize(side, side))

    def _tint(self) -> None:
        colours, side = self.palette(), self.iconSize().width()
        colour = colours.color(colours.ColorGroup.Active, colours.ColorRole.Text).name()
        self.setIcon(_glyph(self._picture, side, self.devicePixelRatioF(), colour))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._picture:
            self._tint()
