"""The place of a page that has its own dock: beside the others, floating, or filling the window."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from desktop.pages.page import Page
from desktop.widgets.parts import em, heading, holding, link, row


class SideDock(QDockWidget):
    moved = Signal()

    def __init__(self, title: str, page: Page, window: QMainWindow, pages: QWidget) -> None:
        super().__init__(title, window)
        self.page, self._window, self._pages = page, window, pages
        self._last = "fill"  # the place that it was last in
        self.setObjectName(page.id)
        self.setProperty("apart", True)  # the board leaves the focus here alone
        self.setAllowedAreas(
            Qt.DockWidgetArea.LeftDockWidgetArea | Qt.DockWidgetArea.RightDockWidgetArea
        )
        self.setWidget(page)
        self.places = {
            "dock": link("Dock", self.beside, tip="Beside the rest of the window"),
            "float": link("Float", self.afloat, tip="In a window of its own"),
            "fill": link("Fill", self.fill, tip="Filling the window"),
            "hide": link("Hide", self.close, tip="It stays open"),
        }
        bar = row(heading(title), None, *self.places.values(), gap=12)
        bar.setContentsMargins(11, 4, 12, 0)
        self.setTitleBarWidget(holding(bar))
        for place in self.places.values():
            place.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the page
        self.topLevelChanged.connect(lambda: self._share(page=True))
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self.hide()

    @property
    def filling(self) -> bool:
        return self._pages.isHidden()

    def _share(self, *, page: bool) -> None:
        """Divide the window between dock and page. With the page hidden, the dock has all."""
        self._pages.setVisible(page)
        now = "float" if self.isFloating() else "dock" if page else "fill"
        if not self.isHidden():
            self._last = now
        for name, place in self.places.items():
            place.setVisible(name != now)
        self.moved.emit()

    def _come(self, *, floating: bool, page: bool) -> None:
        focus = self.page.focusWidget()
        self.setFloating(floating)
        self.show()
        self._share(page=page)
        self.raise_()
        if focus and focus.isVisible():  # or Qt gives it to whatever comes next, such as a move
            focus.setFocus()
        self.page.enter()

    def reopen(self) -> None:
        """Come into sight, where the player last had it."""
        if self.isHidden():
            self.places[self._last].click()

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
        """Draw a frame when afloat: Qt gives none to a dock with its own title bar."""
        if self.isFloating():
            painter = QPainter(self)
            painter.setPen(QPen(self.palette().placeholderText(), 3))
            painter.drawRect(self.rect())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self._share(page=True)
        super().closeEvent(event)
