"""A row that carries on below when it runs out of width."""

from collections.abc import Iterator
from math import inf

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


def _height(line: dict[QLayoutItem, QSize]) -> int:
    return max((size.height() for size in line.values()), default=0)


class Flow(QLayout):
    """A layout that wraps like text. Everything on a line is as high as the highest."""

    def __init__(self, *widgets: QWidget, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem:
        return self._items.pop(index)

    def _lines(self, width: float) -> Iterator[dict[QLayoutItem, QSize]]:
        """The items on each line, with the sizes that they ask for."""
        line: dict[QLayoutItem, QSize] = {}
        left = 0
        for item in (item for item in self._items if not item.isEmpty()):
            size = item.sizeHint()
            if line and left + size.width() > width:
                yield line
                line, left = {}, 0
            line[item] = size
            left += size.width() + self._gap
        yield line

    def sizeHint(self) -> QSize:
        (line,) = self._lines(inf)
        width = sum(size.width() + self._gap for size in line.values()) - self._gap
        return QSize(max(width, 0), _height(line))

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return sum(_height(line) + self._gap for line in self._lines(width)) - self._gap

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        top = area.top()
        for line in self._lines(area.width()):
            left, height = area.left(), _height(line)
            for item, size in line.items():
                width = min(size.width(), area.width())
                item.setGeometry(QRect(left, top, width, height))
                left += width + self._gap
            top += height + self._gap
