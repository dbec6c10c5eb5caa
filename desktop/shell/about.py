"""The About box, and the licences behind it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from desktop.shell.release import release
from desktop.widgets.parts import button, column, em, icon, label, row
from desktop.widgets.screen import resize_within_screen

_ABOUT = (
    "An unofficial companion to Aetherium, by Anvil Eight Games, and to Coiled.Spæce, published at "
    "coiled.space. It is not made or endorsed by either publisher.",
    "Rules marked House are ours, and stand in for published ones that we do not have.",
    "Free software under the MIT licence. It uses Qt and PySide6 under the LGPL.",
)


class LicenceDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        from desktop.shell.licences import licences  # slow to import, and seldom wanted

        super().__init__(parent)
        self.setWindowTitle("Licences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        texts = licences()
        self.titles, self.text = QListWidget(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.titles.setAccessibleName("Parts of the app")
        self.text.setAccessibleName("Licence")
        self.titles.addItems(sorted(texts, key=str.casefold))
        self.titles.setFixedWidth(em(13))
        self.titles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.titles.currentTextChanged.connect(lambda title: self.text.setPlainText(texts[title]))
        self.titles.setCurrentRow(0)
        close = row(None, button("Close", self.accept, primary=True))
        self.setLayout(column(row(self.titles, self.text), close, margin=16, gap=10))
        resize_within_screen(self, QSize(em(58), em(30)))


def show_about(parent: QWidget) -> None:
    if shown := parent.findChild(QDialog, "about"):
        shown.close()
    box = QDialog(parent)
    box.setObjectName("about")
    box.setWindowTitle("About Aetherium")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    name = label("Aetherium", scale=1.8, bold=True)
    version = label(f"Version {release()}", muted=True)
    top = row(icon("app", em(4)), column(None, name, version, None, gap=0), gap=14)
    show = button("Licences", lambda: LicenceDialog(box).show())
    close = row(show, None, button("Close", box.accept, primary=True))
    box.setLayout(column(top, *map(label, _ABOUT), close, margin=20, gap=12))
    box.resize(em(28), box.heightForWidth(em(28)))
    box.show()
