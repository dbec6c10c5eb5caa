"""The colours and shapes of the panels: light or dark as the system is, or the board's own."""

import re
from string import Template
from typing import Any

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
    _Role.Window: "#171b24",
    _Role.Base: "#1f2531",
    _Role.AlternateBase: "#2a3242",
    _Role.Button: "#2a3242",
    _Role.Mid: "#3b4559",
    _Role.Text: "#e4e9f2",
    _Role.PlaceholderText: "#9ba7bd",
    _Role.Highlight: "#2f74dd",
    _Role.HighlightedText: "#ffffff",
    _Role.Link: "#7db4ff",
    _Role.BrightText: "#ff8f87",
}


# The board's own look, which the game's screens wear in either theme.
_NIGHT = _DARK | {
    _Role.Window: "#0b0e18",
    _Role.Base: "#131827",
    _Role.AlternateBase: "#1e2639",
    _Role.Button: "#1b2234",
    _Role.Mid: "#2e3851",
}


def is_dark(widget: QWidget | None = None) -> bool:
    """Whether the theme is, or the look of one widget."""
    return (widget or QApplication).palette().window().color().lightness() < 128


def player_colour(player: int, dark: bool = True) -> QColor:
    """A player's colour. Blue and orange stay apart under common colour blindness."""
    return QColor((("#086f99", "#b05300"), ("#62d4ff", "#ff9a3d"))[dark][player - 1])


def tinted(label: QLabel, player: int | None) -> QLabel:
    """A label in a player's colour, for the board's look."""
    label.setStyleSheet(f"color: {player_colour(player).name()}" if player else "")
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


def _sheet(colours: dict[QPalette.ColorRole, str]) -> str:
    """The style sheet with its colours filled in, since Qt would take them from the theme."""
    dark = colours is not _LIGHT
    inks = {re.sub("(?<=.)(?=[A-Z])", "_", role.name).lower(): c for role, c in colours.items()}
    inks["faint"] = _palette(colours).color(QPalette.ColorGroup.Disabled, _Role.Text).name()
    inks["muted"], inks["ring"] = colours[_Role.PlaceholderText], "#a9ccff" if dark else "#123f8a"
    inks["good"], inks["paper"] = ("#5fdc9b", "#1b202b") if dark else ("#12744a", "#fbf8f1")
    style = Template((resources.FOLDER / "style.qss").read_text(encoding="utf-8"))
    return style.substitute(inks, icons=(resources.FOLDER / "icons").as_posix())


class _Style(QProxyStyle):
    """Qt passes no palette down under a style sheet, so this gives each widget the board's."""

    def __init__(self) -> None:
        super().__init__("Fusion")
        self._night = _palette(_NIGHT)

    def polish(self, subject: Any) -> Any:
        above = subject if isinstance(subject, QWidget) else None
        while above and above.property("night") is None:
            above = above.parentWidget()
        if above:
            subject.setPalette(self._night if above.property("night") else QPalette())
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
    app.setPalette(QPalette())  # the system's own again, which follows its colour scheme
    dark = is_dark() if settings().theme == "system" else settings().theme == "dark"
    colours = _DARK if dark else _LIGHT
    app.setPalette(_palette(colours))
    app.setStyleSheet(_sheet(colours))


def wear_night(widget: QWidget, night: bool = True) -> None:
    """Give a widget and all within it the board's look, or take that off again."""
    if night != bool(widget.property("night")):
        widget.setProperty("night", night)
        widget.setStyleSheet(_sheet(_NIGHT) if night else "")
        widget.setAutoFillBackground(night)
