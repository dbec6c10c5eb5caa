"""Making docks, and keeping them where they can be found."""

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from desktop.settings import settings


def dock(title: str, content: QWidget, *, closable: bool = True) -> QDockWidget:
    made = QDockWidget(title)
    made.setObjectName(title)
    made.setWidget(content)
    if not closable:
        made.setFeatures(made.features() & ~QDockWidget.DockWidgetFeature.DockWidgetClosable)
    return made


def rescue(window: QMainWindow) -> None:
    """Bring back any floating dock that is on a monitor which has gone."""
    for each in window.findChildren(QDockWidget):
        corner = each.geometry().topLeft()
        if each.isFloating() and QGuiApplication.screenAt(corner) is None:
            each.move(window.screen().availableGeometry().center() - each.rect().center())


def remember(window: QMainWindow, name: str) -> None:
    settings().arrangement[name] = bytes(window.saveState().data())


def restore(window: QMainWindow, name: str) -> None:
    window.restoreState(QByteArray(settings().arrangement.get(name, b"")))
    rescue(window)
