"""The colours and shapes of the panels, light or dark as the system is."""

from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QLabel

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


def is_dark() -> bool:
    return QApplication.palette().window().color().lightness() < 128


def player_colour(player: int, dark: bool | None = None) -> QColor:
    """Blue and orange stay apart under the common kinds of colour blindness."""
    on_dark = is_dark() if dark is None else dark
    return QColor((("#086f99", "#b05300"), ("#62d4ff", "#ff9a3d"))[on_dark][player - 1])


def tinted(label: QLabel, player: int | None) -> QLabel:
    label.setStyleSheet(f"color: {player_colour(player).name()}" if player else "")
    return label


def player_glyph(player: int) -> str:
    """The shape of a player's pieces, for use in text."""
    return "●■"[player - 1]


def apply(app: QApplication) -> None:
    app.setPalette(QPalette())  # the system's own again, which follows its colour scheme
    dark = is_dark() if settings().theme == "system" else settings().theme == "dark"
    colours = _DARK if dark else _LIGHT
    palette = QPalette(QColor(colours[_Role.Button]), QColor(colours[_Role.Window]))
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    palette.setColor(_Role.Accent, QColor(colours[_Role.Highlight]))
    palette.setColor(_Role.ToolTipBase, QColor(colours[_Role.Base]))
    faint = "#6b768b" if dark else "#98a1b2"
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText):
        palette.setColor(role, QColor(colours[_Role.Text]))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(faint))
    app.setPalette(palette)
    style = Template((resources.FOLDER / "style.qss").read_text(encoding="utf-8"))
    icons = (resources.FOLDER / "icons").as_posix()
    muted, ring = colours[_Role.PlaceholderText], "#a9ccff" if dark else "#123f8a"
    good, paper = ("#5fdc9b", "#1b202b") if dark else ("#12744a", "#fbf8f1")
    inks = {"good": good, "muted": muted, "faint": faint, "ring": ring, "paper": paper}
    app.setStyleSheet(style.substitute(inks, icons=icons))
