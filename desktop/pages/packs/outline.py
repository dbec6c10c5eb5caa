"""The tree of a pack's tables and their entries. Each has a form or a grid of its own."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from desktop.pages.packs.document import PackDocument
from operations.pack_editor import captions
from operations.pack_editor.parts import Part, branches
from operations.storage.files import Route


class Outline(QTreeWidget):
    picked = Signal(tuple)

    def __init__(self, document: PackDocument) -> None:
        super().__init__()
        self._document = document
        self.items: dict[Route, QTreeWidgetItem] = {}
        self.setHeaderHidden(True)
        self.setIndentation(13)
        self.setUniformRowHeights(True)
        self.setAccessibleName("Parts of the pack")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentItemChanged.connect(self._pick)

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        for route in [route for route, each in self.items.items() if each is item]:
            self.items[route].setExpanded(self.items[route].isExpanded() or len(route) > 1)
            self.picked.emit(route)

    def refresh(self) -> None:
        parts = list(branches(self._document.root))
        if [part.route for part in parts] != list(self.items):
            self._rebuild(parts)
        faulty = {route[:n] for route, _ in self._document.faults for n in range(1, len(route) + 1)}
        for part, item in zip(parts, self.items.values(), strict=True):
            title = captions.title(part) if part.parent else "This pack"
            item.setText(0, f"⚠ {title}" if part.route in faulty else title)

    def _rebuild(self, parts: list[Part]) -> None:
        opened = {route for route, item in self.items.items() if item.isExpanded()}
        scrolled, self.items = self.verticalScrollBar().value(), {}
        self.clear()
        for route in (part.route for part in parts):
            holder = self.items[route[:-1]] if len(route) > 1 else self.invisibleRootItem()
            self.items[route] = QTreeWidgetItem(holder, ["…"])
            self.items[route].setExpanded(route in opened or route[-1:] == ("cards",))
        self.ensurePolished()  # or rows would keep the height that they have with no style
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def nearest(self, route: Route) -> Route:
        """The branch that holds a route or, if that has gone, the one before it."""
        if route in self.items:
            return route
        last = route[-1]
        return self.nearest(
            (*route[:-1], last - 1) if isinstance(last, int) and last else route[:-1]
        )
