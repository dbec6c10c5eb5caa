import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QPushButton

from desktop.pages.requests import EditLayout
from desktop.pages.workshop.page import WorkshopPage
from tests.desktop.app import Host
from tests.operations.aetherium.workshop.servers import PACK, at


class Hands:
    """A player at the workshop, with a mouse and a keyboard."""

    def __init__(self, qtbot, page):
        self.qtbot, self.page, self.viewport = qtbot, page, page.view.viewport()

    @property
    def layout(self):
        return self.page.document.layout

    def open(self, layout, path=None):
        self.page.document.discard()
        self.page.receive(EditLayout(layout, path, PACK))

    def point(self, name, within=(0.5, 0.5)):
        x, y = at(name)
        scene = QPointF(x + within[0], y + within[1])
        return self.page.view.viewportTransform().map(scene).toPoint()

    def button(self, text):
        found = self.page.findChildren(QPushButton)
        return next(each for each in found if each.text() == text and each.isVisible())

    def press(self, text):
        self.qtbot.mouseClick(self.button(text), Qt.MouseButton.LeftButton)

    def hover(self, name):
        self.qtbot.mouseMove(self.viewport, self.point(name))

    def click(self, name, button=Qt.MouseButton.LeftButton):
        self.qtbot.mouseClick(self.viewport, button, pos=self.point(name))

    def drag(self, *stops):
        points = [self.point(stop) if isinstance(stop, str) else stop for stop in stops]
        self.qtbot.mousePress(self.viewport, Qt.MouseButton.LeftButton, pos=points[0])
        for point in points[1:]:
            self.qtbot.mouseMove(self.viewport, point)
        self.qtbot.mouseRelease(self.viewport, Qt.MouseButton.LeftButton, pos=points[-1])

    def keys(self, *keys):
        for key in keys:
            (self.qtbot.keyClicks if isinstance(key, str) else self.qtbot.keyClick)(
                self.page.view, key
            )


def shown(qtbot, page):
    qtbot.addWidget(page)
    page.resize(1280, 660)
    with qtbot.waitActive(page):
        page.show()
        page.activateWindow()
    return page


@pytest.fixture
def hands(qtbot):
    """They lay blank Schemas."""
    page = WorkshopPage(Host())
    page.canvas.choice.blank = True
    return Hands(qtbot, shown(qtbot, page))
