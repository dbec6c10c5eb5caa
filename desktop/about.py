"""The About box, and the dice statistics: windows that only tell."""

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from desktop import dialogs
from desktop.widgets.parts import column

if TYPE_CHECKING:
    from desktop.sitting import Sitting

_ABOUT = """An unofficial companion to Aetherium, by Anvil Eight Games, and to Coiled.Spæce, \
published at coiled.space. It is not made or endorsed by either publisher.

Rules marked House are ours, and stand in for published ones that we do not have.

Free software under the MIT licence. It uses Qt and PySide6 under the LGPL."""


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version

    dialogs.tell(parent, f"Aetherium {version('aetherium')}", _ABOUT)


def show_statistics(parent: QWidget, sitting: "Sitting[Any] | None") -> None:
    from desktop.widgets.statistics import DiceStatistics

    if sitting:
        dialog = QDialog(parent)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Dice statistics")
        dialog.setLayout(column(statistics := DiceStatistics(sitting)))
        dialog.resize(statistics.sizeHint())
        dialog.show()
