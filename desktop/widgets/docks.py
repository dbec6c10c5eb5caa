"""A page with docks round it, which stay where they can be found."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from desktop.settings import settings
from desktop.widgets.parts import em, font

_Area = Qt.DockWidgetArea
_NARROW = 60  # lines of text


def rescue(window: QMainWindow) -> None:
    """Bring back any floating dock that is on a monitor which has gone."""
    for dock in window.findChildren(QDockWidget):
        if dock.isFloating() and QGuiApplication.screenAt(dock.geometry().topLeft()) is None:
            dock.move(window.screen().availableGeometry().center() - dock.rect().center())


class Docks(QMainWindow):
    """A window within the window, so that a page's docks come and go with it.

    The first dock is on the left and the others on the right. When the page is narrow, as it is
    beside a voyage, they all become tabs of one column.
    """

    def __init__(self, name: str) -> None:
        super().__init__(flags=Qt.WindowType.Widget)
        self._docks: dict[str, QDockWidget] = {}
        self._name = name
        self._heights: dict[QDockWidget, int] = {}
        self._hidden: frozenset[str] = frozenset()
        self.narrow: bool | None = None

    def __getitem__(self, id: str) -> QDockWidget:
        return self._docks[id]

    def add_dock(self, id: str, title: str, content: QWidget, height: float = 0) -> None:
        dock = self._docks[id] = QDockWidget(title, self)
        dock.setObjectName(id.capitalize())  # as in the arrangements that players have stored
        dock.setWidget(content)
        dock.setFont(font(0.88, bold=True))
        content.setFont(font())
        dock.setMinimumWidth(em(16))
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self._heights[dock] = em(height)

    def hide_docks(self, *ids: str) -> None:
        """And show all the others."""
        if frozenset(ids) != self._hidden:
            self._hidden = frozenset(ids)
            self._show_docks()
            self._share_height()

    def _show_docks(self) -> None:
        for id, dock in self._docks.items():
            dock.setVisible(id not in self._hidden)

    def _share_height(self) -> None:
        if self.narrow is False:
            heights = {dock: height for dock, height in self._heights.items() if height}
            self.resizeDocks(list(heights), list(heights.values()), Qt.Orientation.Vertical)

    def reset_docks(self) -> None:
        first, *others = docks = list(self._docks.values())
        for dock in docks:
            dock.setFloating(False)
            self.removeDockWidget(dock)
        self.addDockWidget(_Area.LeftDockWidgetArea, first)
        for dock in others:
            if self.narrow:
                self.tabifyDockWidget(first, dock)
            else:
                self.addDockWidget(_Area.RightDockWidgetArea, dock)
        self._show_docks()
        first.raise_()
        self.resizeDocks(docks, [em(16)] * len(docks), Qt.Orientation.Horizontal)
        self._share_height()

    def remember_docks(self) -> None:
        if self.narrow is False:
            settings().arrangement[self._name] = bytes(self.saveState().data())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow = self.width() < em(_NARROW)
        if narrow == self.narrow:
            return
        self.remember_docks()
        self.narrow = narrow
        self.reset_docks()
        if not narrow and self.restoreState(
            QByteArray(settings().arrangement.get(self._name, b""))
        ):
            self._show_docks()
            rescue(self)
