"""The colours and shapes of the panels, light or dark as the system is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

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

# Widgets opt in by property: `primary` buttons, `card` frames, `muted` and `alert` labels.
_STYLE = """
QPushButton {
    background: palette(button); border: 1px solid palette(mid); border-radius: 5px;
    padding: 5px 11px; outline: none;
}
QPushButton:hover { border-color: palette(link); }
QPushButton:pressed { background: palette(mid); }
QPushButton:checked { background: palette(alternate-base); border: 2px solid palette(link);
    padding: 4px 10px; }
QPushButton[primary="true"] {
    background: palette(highlight); border-color: palette(highlight);
    color: palette(highlighted-text); font-weight: 600;
}
QPushButton:focus { border: 2px solid palette(text); padding: 4px 10px; }
QPushButton:disabled { background: palette(window); border-color: palette(mid); color: $faint; }
QFrame[card="true"] { background: palette(base);
    border: 1px solid palette(mid); border-radius: 7px; }
QLabel[muted="true"] { color: $muted; }
QLabel[alert="true"] { color: palette(bright-text); }
QLineEdit { border: 1px solid $faint; border-radius: 4px; padding: 3px 4px; }
QLineEdit:focus { border-color: palette(link); }
QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; }
QCheckBox::indicator:unchecked { width: 12px; height: 12px; background: palette(base);
    border: 1px solid $faint; border-radius: 2px; }
QToolBar { background: palette(window); border: none; border-bottom: 1px solid palette(mid);
    spacing: 2px; padding: 1px 4px; }
QDockWidget::title { padding: 5px 8px; background: palette(window); }
QMainWindow::separator { background: palette(mid); width: 1px; height: 1px; }
QToolTip { color: palette(text); background: palette(base); border: 1px solid palette(mid);
    padding: 4px; }
"""


def is_dark() -> bool:
    if settings().theme != "system":
        return settings().theme == "dark"
    return QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def player_colour(player: int, dark: bool | None = None) -> QColor:
    """Blue and orange stay apart under the common kinds of colour blindness."""
    on_dark = is_dark() if dark is None else dark
    return QColor((("#086f99", "#b05300"), ("#62d4ff", "#ff9a3d"))[on_dark][player - 1])


def player_glyph(player: int) -> str:
    """The shape of a player's pieces, for use in text."""
    return "●◆"[player - 1]


def apply(app: QApplication) -> None:
    colours = _DARK if is_dark() else _LIGHT
    palette = QPalette(QColor(colours[_Role.Button]), QColor(colours[_Role.Window]))
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    palette.setColor(_Role.Accent, QColor(colours[_Role.Highlight]))
    palette.setColor(_Role.ToolTipBase, QColor(colours[_Role.Base]))
    faint = "#6b768b" if is_dark() else "#98a1b2"
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText):
        palette.setColor(role, QColor(colours[_Role.Text]))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(faint))
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(
        _STYLE.replace("$muted", colours[_Role.PlaceholderText]).replace("$faint", faint)
    )
