"""What the dock holds: the game's own panel, and tabs to any others that are on offer."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from desktop.widgets.parts import column


class SideTabs(QWidget):
    def __init__(self, game: QWidget) -> None:
        super().__init__()
        self.tabs, self._stack = QTabBar(), QStackedWidget()
        self.tabs.setAccessibleName("Side panel")
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self.setLayout(column(self.tabs, self._stack, gap=0))
        self.add("Game", game)
        self.offer(())

    def add(self, title: str, panel: QWidget) -> None:
        self._stack.addWidget(panel)
        self.tabs.addTab(title)

    def offer(self, panels: Sequence[QWidget]) -> None:
        """Show these tabs, besides the game's own."""
        offered = {0, *map(self._stack.indexOf, panels)}
        if self.tabs.currentIndex() not in offered:
            self.tabs.setCurrentIndex(0)
        for index in range(self.tabs.count()):
            if self.tabs.isTabVisible(index) != (index in offered):
                self.tabs.setTabVisible(index, index in offered)
        self.tabs.setVisible(bool(panels))

    def turn_to(self, panel: QWidget) -> None:
        self.tabs.setCurrentIndex(self._stack.indexOf(panel))
