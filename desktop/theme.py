"""The colours and shapes of the panels: dark as the board is, or light."""

import re
from functools import cache
from string import Template
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QLabel, QProxyStyle, QStyleOption, QWidget

import resources
from desktop.settings import settings

_Role = QPalette.ColorRole

_LIGHT = {
    _Role.Window: "#f0f2f5",
    _Role.Base: "#ffffff",
    _Role.AlternateBase: "#e6e9ef",
    _Role.Button: "#fbfcfd",
    _Role.Mid: "#c9cfda",
    _Role.Text: "#1b2130",
    _Role.PlaceholderText: "#596378",
    _Role.Highlight: "#1f66d1",
    _Role.HighlightedText: "#ffffff",
    _Role.Link: "#1a5cc0",
    _Role.BrightText: "#b3261e",
}
_DARK = {
    _Role.Window: "#0b0e18",
    _Role.Base: "#131827",
    _Role.AlternateBase: "#1e2639",
    _Role.Button: "#1b2234",
    _Role.Mid: "#2e3851",
    _Role.Text: "#e4e9f2",
    _Role.PlaceholderText: "#9ba7bd",
    _Role.Highlight: "#2f74dd",
    _Role.HighlightedText: "#ffffff",
    _Role.Link: "#7db4ff",
    _Role.BrightText: "#ff8f87",
}
_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}


def is_dark(widget: QWidget | None = None) -> bool:
    """Whether the theme is, or the look of one widget."""
    return (widget or QApplication).palette().window().color().lightness() < 128


def player_colour(player: int, dark: bool = True) -> QColor:
    """A player's colour. Blue and orange stay apart under common colour blindness."""
    return QColor((("#086f99", "#b05300"), ("#62d4ff", "#ff9a3d"))[dark][player - 1])


def tinted(label: QLabel, player: int | None) -> QLabel:
    """A label in a player's colour, for the board's look."""
    style = f"color: {player_colour(player).name()}" if player else ""
    if style != label.styleSheet():  # slow to set
        label.setStyleSheet(style)
    return label


def player_glyph(player: int) -> str:
    """The shape of a player's pieces, for use in text."""
    return "●■"[player - 1]


def _palette(colours: dict[QPalette.ColorRole, str]) -> QPalette:
    palette = QPalette(QColor(colours[_Role.Button]), QColor(colours[_Role.Window]))
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    palette.setColor(_Role.Accent, QColor(colours[_Role.Highlight]))
    palette.setColor(_Role.ToolTipBase, QColor(colours[_Role.Base]))
    faint = "#98a1b2" if colours is _LIGHT else "#6b768b"
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText):
        palette.setColor(role, QColor(colours[_Role.Text]))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(faint))
    return palette


@cache
def _sheet(*, dark: bool) -> str:
    """The style sheet with its colours filled in, since Qt would take them from the theme."""
    colours = _DARK if dark else _LIGHT
    inks = {re.sub("(?<=.)(?=[A-Z])", "_", role.name).lower(): c for role, c in colours.items()}
    inks["faint"] = _palette(colours).color(QPalette.ColorGroup.Disabled, _Role.Text).name()
    inks["muted"], inks["ring"] = colours[_Role.PlaceholderText], "#a9ccff" if dark else "#123f8a"
    inks["good"], inks["paper"] = ("#5fdc9b", "#151a29") if dark else ("#12744a", "#fbf8f1")
    style = Template((resources.FOLDER / "style.qss").read_text(encoding="utf-8"))
    return style.substitute(inks, icons=(resources.FOLDER / "icons").as_posix())


class _Style(QProxyStyle):
    def __init__(self) -> None:
        super().__init__("Fusion")
        self._dark = _palette(_DARK)

    def polish(self, subject: Any) -> Any:
        """Qt passes no palette down under a style sheet, so give it to all that is kept dark."""
        above = subject if isinstance(subject, QWidget) and not is_dark() else None
        while above and above.property("dark") is None:
            above = above.parentWidget()
        if above:
            subject.setPalette(self._dark if above.property("dark") else QPalette())
        return super().polish(subject)

    def generatedIconPixmap(
        self, mode: QIcon.Mode, pixmap: QPixmap | QImage, option: QStyleOption
    ) -> QPixmap:
        """Fade a disabled icon. Qt's grey suits the light look, and outshines the board's icons."""
        if mode is not QIcon.Mode.Disabled:
            return super().generatedIconPixmap(mode, pixmap, option)
        faded = QPixmap(pixmap)
        with QPainter(faded) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(faded.rect(), QColor(0, 0, 0, 90))
        return faded


def apply(app: QApplication) -> None:
    if not app.styleSheet():
        app.setStyle(_Style())
    chosen = settings().theme
    app.styleHints().setColorScheme(_SCHEMES[chosen])  # for title bars and the system's dialogs
    app.setPalette(QPalette())  # the system's own again
    dark = is_dark() if chosen == "system" else chosen == "dark"
    app.setPalette(_palette(_DARK if dark else _LIGHT))
    app.setStyleSheet(_sheet(dark=dark))
    for widget in [each for each in app.allWidgets() if each.property("wants_dark")]:
        keep_dark(widget)


def keep_dark(widget: QWidget, wanted: bool = True) -> None:
    """Keep a widget and all within it dark in the light theme too, or take that off again."""
    widget.setProperty("wants_dark", wanted)
    needed = wanted and not is_dark()
    if needed != bool(widget.property("dark")):
        widget.setProperty("dark", needed)
        widget.setStyleSheet(_sheet(dark=True) if needed else "")
        widget.setAutoFillBackground(needed)
