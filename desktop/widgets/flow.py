"""A row that carries on below when it runs out of width."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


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

    def _lines(self, width: int) -> Iterator[list[QLayoutItem]]:
        line: list[QLayoutItem] = []
        for item in (item for item in self._items if not item.isEmpty()):
            if line and self._size([*line, item]).width() > width:
                yield line
                line = []
            line.append(item)
        yield line

    def _size(self, line: list[QLayoutItem]) -> QSize:
        sizes = [item.sizeHint() for item in line if not item.isEmpty()]
        width = sum(size.width() + self._gap for size in sizes) - self._gap
        return QSize(max(width, 0), max((size.height() for size in sizes), default=0))

    def sizeHint(self) -> QSize:
        return self._size(self._items)

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return sum(self._size(line).height() + self._gap for line in self._lines(width)) - self._gap

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        top = area.top()
        for line in self._lines(area.width()):
            left, height = area.left(), self._size(line).height()
            for item in line:
                width = min(item.sizeHint().width(), area.width())
                item.setGeometry(QRect(left, top, width, height))
                left += width + self._gap
            top += height + self._gap
