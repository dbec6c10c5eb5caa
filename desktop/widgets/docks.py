"""A page with one dock at its side, which folds away and stays where it can be found."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from desktop.settings import settings
from desktop.widgets.parts import em, font

_Area = Qt.DockWidgetArea
_NARROW = 50  # lines of text


def rescue(window: QMainWindow) -> None:
    """Bring back any floating dock that is on a monitor which has gone."""
    for dock in window.findChildren(QDockWidget):
        if dock.isFloating() and QGuiApplication.screenAt(dock.geometry().topLeft()) is None:
            dock.move(window.screen().availableGeometry().center() - dock.rect().center())


class Docked(QMainWindow):
    """A window within the window, so that a page's dock comes and goes with it.

    When the page is narrow, as it is beside a voyage, the dock starts folded.
    """

    def __init__(self, name: str, centre: QWidget, side: QWidget) -> None:
        super().__init__(flags=Qt.WindowType.Widget)
        self._name = name
        self.wanted = True  # unless it has nothing to show yet, and so starts folded
        self._narrow: bool | None = None
        self.setCentralWidget(centre)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.dock = dock = QDockWidget(self)
        dock.setObjectName(name)
        dock.setWidget(side)
        dock.setFont(font(0.92, bold=True))
        side.setFont(font())
        side.setMinimumWidth(em(15))  # stated, so that nothing in it can widen it
        dock.setMinimumWidth(em(15))
        dock.setAllowedAreas(_Area.LeftDockWidgetArea | _Area.RightDockWidgetArea)
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.reset()

    def fold(self) -> None:
        """Hide the dock, or show it again."""
        self.dock.setVisible(self.dock.isHidden())

    def reset(self) -> None:
        self.dock.setFloating(False)
        self.addDockWidget(_Area.RightDockWidgetArea, self.dock)
        self.dock.setVisible(self.wanted and not self._narrow)
        width = max(self.dock.minimumWidth(), self.width() * 3 // 16)
        self.resizeDocks([self.dock], [width], Qt.Orientation.Horizontal)

    def remember(self) -> None:
        if self.wanted and self._narrow is False:
            settings().arrangement[self._name] = bytes(self.saveState().data())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        narrow = self.width() < em(_NARROW)
        if narrow == self._narrow:
            return
        self.remember()
        self._narrow = narrow
        self.reset()
        if (
            self.wanted
            and not narrow
            and self.restoreState(QByteArray(settings().arrangement.get(self._name, b"")))
        ):
            rescue(self)
