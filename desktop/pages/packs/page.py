"""The packs page: choose a pack, copy it, edit its parts, and play with it."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import inspect
from PySide6.QtCore import QFile, Qt
from PySide6.QtWidgets import QComboBox, QTreeWidget, QTreeWidgetItem, QWidget

from desktop import dialogs
from desktop.documents.library import stranded_by
from desktop.documents.packs import own_packs
from desktop.pages.packs.document import PackDocument, Route, built_in, stranding
from desktop.pages.packs.form import PartForm
from desktop.pages.packs.shape import Part, bare, blank
from desktop.pages.page import Host, Page
from desktop.pages.requests import PageId, PlayPack
from desktop.settings import folder
from desktop.widgets.parts import alert, button, column, em, holding, label, row, scrolling
from operations.aetherium.model import pack as aetherium
from operations.coiled import pack as coiled
from operations.storage.files import FileError, write
from operations.storage.reader import Format

_GAMES: dict[Format[Any], str] = {aetherium.PACK: "Aetherium", coiled.PACK: "Coiled.Spæce"}


class PacksPage(Page):
    id = "packs"
    document: PackDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = PackDocument(self)
        self._listed: list[tuple[Format[Any], Path | None]] = []
        self._parts: dict[Route, tuple[Part, QTreeWidgetItem]] = {}
        self._route: Route = ()
        self.packs = QComboBox()
        self.packs.setAccessibleName("Pack")
        self.packs.setMinimumWidth(em(10))
        self.packs.setMaximumWidth(em(20))
        self.packs.activated.connect(self._switch)
        tip = "Copy this pack to your own folder, where it can be edited."
        self.customise = button("Customise", self._customise, tip=tip)
        self.delete = button("Delete", self._delete, tip="Move this pack to the trash.")
        self.save = button("Save", self.document.save)
        self.start = button("Play with this pack", self._play, primary=True)
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("Parts of the pack")
        self.tree.currentItemChanged.connect(self._pick)
        self.add, self.remove = button("Add", self._add), button("Remove", self._remove)
        self._note, self.problem = label(muted=True), alert()
        self._find = button("Show me", self._go_to_problem)
        self._scroller = scrolling(QWidget())

        top = row(
            label("Content packs", scale=1.3, bold=True, wrap=False),
            self.packs,
            self.customise,
            self.delete,
            None,
            self.save,
            self.start,
            gap=10,
        )
        top.setStretch(1, 100)
        side = holding(column(self.tree, row(self.add, self.remove)))
        side.setFixedWidth(em(19))
        fault = row(self.problem, self._find, grow=0)
        self.setLayout(column(top, self._note, row(side, self._scroller), fault, margin=12))
        self.document.changed.connect(self._refresh)
        self.document.restored.connect(self._rebuild)
        self.document.opened.connect(self._opened)
        self._opened()

    def _opened(self) -> None:
        self._route, self._parts = (), {}
        self._rebuild()

    def _switch(self, index: int) -> None:
        kind, path = self._listed[index]
        try:
            self.document.open_file(path) if path else self.document.open(built_in(kind))
        except FileError as error:
            dialogs.complain(self, "That pack cannot be opened.", error)
        self._list_packs()

    def _list_packs(self) -> None:
        now = self.document.kind, self.document.target.path
        listed = [(kind, path) for kind in _GAMES for path in (None, *own_packs(kind))]
        self._listed = list(dict.fromkeys([*listed, now]))
        self.packs.clear()
        self.packs.addItems(
            [f"{_GAMES[kind]}: {path.stem if path else 'built-in'}" for kind, path in self._listed]
        )
        self.packs.setCurrentIndex(self._listed.index(now))

    def _customise(self) -> None:
        if self.document.dirty and not self.document.save():
            return
        game = _GAMES[self.document.kind]
        names = (f"My {game} pack{f' {n}' * (n > 1)}.toml" for n in count(1))
        path = next(path for name in names if not (path := folder("packs") / name).exists())
        try:
            write(path, self.document.text(name=path.stem))
            self.document.open_file(path, ask=False)
            self.tree.setFocus()
        except FileError as error:
            dialogs.complain(self, "The pack was not copied.", error)

    def _delete(self) -> None:
        path = self.document.target.path
        kept = "Saved games keep their own copy."
        if path and (names := stranded_by(path, None)):
            kept += f" Layouts do not. {stranding(names)}"
        if path and dialogs.confirm(self, f"Move {path.name} to the trash?", kept, "Delete"):
            if QFile(str(path)).moveToTrash():
                self.document.discard()
                self.document.open(built_in(self.document.kind))
            else:
                dialogs.complain(self, "There is no trash for it.", f"Delete {path} yourself.")

    def _play(self) -> None:
        if not self.document.dirty or self.document.save():
            page: PageId = "coiled" if self.document.kind is coiled.PACK else "game"
            self.host.go(PlayPack(page, self.document.target.path))

    def _walk(self, part: Part) -> Iterator[Part]:
        yield part
        for child in part.children():
            yield from self._walk(child)

    def _rebuild(self) -> None:
        """After the pack's shape may have changed."""
        self._list_packs()
        opened = {route for route, (_, item) in self._parts.items() if item.isExpanded()} | {()}
        route, self._parts = self._route, {}
        self.tree.clear()
        for part in self._walk(self.document.root):
            holder = self._parts[part.path[:-1]][1] if part.path else self.tree.invisibleRootItem()
            item = QTreeWidgetItem(holder, [part.title])
            item.setData(0, Qt.ItemDataRole.UserRole, len(self._parts))
            item.setExpanded(part.path in opened)
            self._parts[part.path] = part, item
        while route not in self._parts:
            route = route[:-1]
        self.show_part(route)

    def show_part(self, route: Route) -> None:
        self.tree.setCurrentItem(self._parts[route][1])

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item and self._parts:
            self._route = list(self._parts)[item.data(0, Qt.ItemDataRole.UserRole)]
            self.form = PartForm(self.document, self._parts[self._route][0])
            self._scroller.setWidget(self.form)
            self._refresh()

    def _refresh(self) -> None:
        draft, own = self.document, self.document.target.path is not None
        for part in self._walk(draft.root):
            if part.path in self._parts:
                item = self._parts[part.path][1]
                item.setText(0, part.title)
                self._parts[part.path] = part, item
        self._note.setText(
            "Mark what you copy from a rulebook as Book. Saved games keep their own content."
            if own
            else "This pack is built in. Customise makes a copy that you can change."
        )
        self.problem.setText(
            f"Not yet playable, because of {draft.problem}" if draft.problem else ""
        )
        self._find.setVisible(draft.problem is not None)
        self.delete.setEnabled(own)
        self.save.setEnabled(draft.dirty and not draft.problem)
        self.start.setEnabled(not draft.problem)
        self.add.setEnabled(own and self._list() is not None)
        self.remove.setEnabled(own and bool(self._route) and isinstance(self._route[-1], int))

    def _list(self) -> Part | None:
        """The list that is chosen, or that the chosen entry is in."""
        for route in (self._route, self._route[:-1]):
            if route in self._parts and isinstance(self._parts[route][0].data, list):
                chosen = route == self._route or isinstance(self._route[-1], int)
                return self._parts[route][0] if chosen else None
        return None

    def _add(self) -> None:
        """A copy of the chosen entry is usually nearer to what is wanted than a blank one."""
        part = self._list()
        assert part
        info = bare(part.info)
        assert isinstance(info, inspect.CollectionType)
        entry = blank(info.item_type)
        if part.path != self._route:
            entry = dict(self._parts[self._route][0].data)
            entry.pop("book", None)
            for key, suffix in (("id", "-copy"), ("title", " copy")):
                entry |= {key: entry[key] + suffix} if key in entry else {}
        self.document.set(part.path, [*part.data, entry])
        self._route = (*part.path, len(part.data))
        self._rebuild()

    def _remove(self) -> None:
        part = self._list()
        assert part
        self.document.set(part.path, [e for i, e in enumerate(part.data) if i != self._route[-1]])
        self._rebuild()

    def _go_to_problem(self) -> None:
        route = self.document.problem.path if self.document.problem else ()
        while route not in self._parts:
            route = route[:-1]
        self.show_part(route)
