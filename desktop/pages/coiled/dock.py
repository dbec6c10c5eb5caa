"""Coiled.Spæce's place in the window: beside the page, floating, or filling it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.panel import VoyagePanel
from desktop.widgets.parts import em, heading, holding, link, row
from operations.coiled.game import VOYAGE, describe
from operations.coiled.state import Voyage

TITLE = "Coiled.Spæce"


class VoyageDocument(Playthrough[Voyage]):
    @property
    def title(self) -> str:
        named = self.record and not self.target.path and self.record.first.start.title
        return named or super().title


class VoyageDock(QDockWidget):
    moved = Signal()

    def __init__(self, window: QMainWindow, pages: QWidget) -> None:
        super().__init__(TITLE, window)
        self._window, self._pages = window, pages
        self.setObjectName("voyage")
        self.setProperty("apart", True)  # the board leaves the focus here alone
        self.setAllowedAreas(
            Qt.DockWidgetArea.LeftDockWidgetArea | Qt.DockWidgetArea.RightDockWidgetArea
        )
        self.document = VoyageDocument(VOYAGE, describe)
        self.document.setParent(self)
        self.panel = VoyagePanel(self.document)
        self.panel.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.panel.setMinimumWidth(em(24))  # its narrow arrangement, whichever is in use
        self.setWidget(holding(row(self.panel, margin=2)))
        self.places = {
            "Dock": link("Dock", self.beside, tip="Beside the rest of the window"),
            "Float": link("Float", self.afloat, tip="In a window of its own"),
            "Fill": link("Fill", self.fill, tip="Filling the window"),
            "Hide": link("Hide", self.close, tip="The voyage stays open"),
        }
        bar = row(heading(TITLE), None, *self.places.values(), gap=12)
        bar.setContentsMargins(11, 4, 12, 0)
        self.setTitleBarWidget(holding(bar))
        self.topLevelChanged.connect(lambda: self._share(page=True))
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)

    @property
    def filling(self) -> bool:
        return self._pages.isHidden()

    def _share(self, *, page: bool) -> None:
        """With the page hidden, the dock takes the whole window."""
        self._pages.setVisible(page)
        now = "Float" if self.isFloating() else "Dock" if page else "Fill"
        for name, place in self.places.items():
            place.setVisible(name != now)
        self.moved.emit()

    def _come(self, *, floating: bool, page: bool) -> None:
        self.setFloating(floating)
        self.show()
        self._share(page=page)
        self.raise_()
        self.panel.setFocus()

    def beside(self) -> None:
        self._come(floating=False, page=True)
        self._window.resizeDocks([self], [em(26)], Qt.Orientation.Horizontal)

    def afloat(self) -> None:
        self._come(floating=True, page=True)
        self.setGeometry(self._window.geometry().adjusted(em(8), em(3), -em(8), -em(2)))
        self.activateWindow()

    def fill(self) -> None:
        self._come(floating=False, page=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        """With a title bar of its own it gets no frame from Qt."""
        if self.isFloating():
            painter = QPainter(self)
            painter.setPen(QPen(self.palette().placeholderText(), 3))
            painter.drawRect(self.rect())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.document.flushing.emit()
        self.hide()
        self._share(page=True)
        super().closeEvent(event)
