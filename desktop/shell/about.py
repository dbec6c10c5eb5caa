"""The About box."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from desktop.shell.release import release
from desktop.widgets.parts import button, column, em, icon, label, row

_ABOUT = (
    "An unofficial companion to Aetherium, by Anvil Eight Games, and to Coiled.Spæce, published at "
    "coiled.space. It is not made or endorsed by either publisher.",
    "Rules marked House are ours, and stand in for published ones that we do not have.",
    "Free software under the MIT licence. It uses Qt and PySide6 under the LGPL.",
)


def show_about(parent: QWidget) -> None:
    box = QDialog(parent)
    box.setWindowTitle("About Aetherium")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    name = label("Aetherium", scale=1.8, bold=True)
    version = label(f"Version {release()}", muted=True)
    top = row(icon("app", em(4)), column(None, name, version, None, gap=0), gap=14)
    close = row(None, button("Close", box.accept, primary=True))
    box.setLayout(column(top, *map(label, _ABOUT), close, margin=20, gap=12))
    box.resize(em(28), box.heightForWidth(em(28)))
    box.show()
