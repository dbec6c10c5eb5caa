"""The packs page: choose a pack, copy it, edit its parts, and play with it."""

import itertools
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QFile, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QComboBox, QLayout, QScrollArea, QWidget

from desktop import dialogs
from desktop.documents.packs import own_packs, pack_titles
from desktop.export.printing import PrintingDialog
from desktop.pages.packs import sending
from desktop.pages.packs.document import PackDocument, built_in, stranding
from desktop.pages.packs.form import PartForm, focus_on, reveal
from desktop.pages.packs.grid import EntryGrid
from desktop.pages.packs.operation_form import OperationForm
from desktop.pages.packs.outline import Outline
from desktop.pages.packs.preview import CardPreview
from desktop.pages.packs.printouts import printouts
from desktop.pages.packs.trying import try_operation
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import NewOperation, OpenFile, PageId, PlayPack, Request
from desktop.settings import folder
from desktop.widgets.flow import Flow
from desktop.widgets.parts import (
    alert,
    button,
    clear,
    column,
    em,
    holding,
    label,
    row,
    scrolling,
    set_tip,
)
from desktop.widgets.shortened import Shortened
from operations.aetherium.model import pack as aetherium
from operations.aetherium.model.cards import Card, Faction
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.operation import Operation
from operations.coiled import pack as coiled
from operations.pack_editor import captions, operation_board
from operations.pack_editor.cells import has_faces
from operations.pack_editor.new_entries import can_add
from operations.pack_editor.parts import Part
from operations.storage.files import FileError, Route
from operations.storage.reader import Format

_FOR_OPERATIONS = "My Operations"  # the pack that is made for one, if none of your own is open
_GAMES: dict[Format[Any], str] = {aetherium.PACK: "Aetherium", coiled.PACK: "Coiled.Spæce"}


def _in_order(within: QWidget | QLayout | None) -> Iterator[QWidget]:
    """The widgets that take the focus, in the order of the layout."""
    if isinstance(within, QLayout):
        for item in filter(None, map(within.itemAt, range(within.count()))):
            yield from _in_order(item.widget() or item.layout())
    elif isinstance(within, QScrollArea):
        yield from _in_order(within.widget())
    elif within and within.focusPolicy() is not Qt.FocusPolicy.NoFocus:
        yield within
    elif within:
        yield from _in_order(within.layout())


class PacksPage(Page):
    id = "packs"
    document: PackDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = PackDocument(self)
        self._listed: list[tuple[Format[Any], Path | None]] = []
        self._route: Route = ()
        self._reusable: type | None = None  # the kind of part that the form can turn to
        self._tabbed: list[QWidget] = []
        self.form: PartForm | EntryGrid | None = None
        self.packs = QComboBox()
        self.packs.setAccessibleName("Pack")
        self.packs.activated.connect(self._switch)
        tip = "Make a copy of this pack, which you can change."
        self.customise = button("Customise", self._customise, tip=tip)
        self.delete = button("Delete", self._delete, tip="Move this pack to the trash.")
        tip = "Save this pack as one file, to attach to a message."
        self.send = button("Send to a friend…", self._send, tip=tip)
        self.print = button("Print…", self._print, tip="Data cards, tiles, rosters and briefings.")
        self.save = button("Save", self.document.save)
        self.start = button("Play with this pack", self._play, primary=True)
        tip = "Write an Operation of your own: its goals, zones and sides."
        self.new_operation = button("New Operation", self._new_operation, tip=tip)
        tip = "Play this Operation as the other side, in hot-seat, or with other programs."
        self.players = button("Choose players…", partial(self._try, at_once=False), tip=tip)
        self.tree = Outline(self.document)
        self.contents = button("Contents", self._arrange, tip="Choose a part of the pack.")
        self.contents.setCheckable(True)
        self.tree.itemClicked.connect(self._close_contents)
        self.tree.itemActivated.connect(self._close_contents)
        self.tree.picked.connect(self._show)
        self._title = Shortened(scale=1.25, bold=True)
        self.add, self.remove = (
            button("Add", self._add, primary=True),
            button("Remove", self._remove),
        )
        self.duplicate = button("Duplicate", self._duplicate)
        self._note, self.problem = label(muted=True), alert()
        self._find = button("Show me", self._go_to_problem)
        self._place, self.preview = column(), CardPreview()  # the first is for the form
        self._beside = scrolling(self.preview)
        self._beside.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        ways_out = self.send, self.print, self.save, self.start
        whole_pack = self.packs, self.customise, self.delete, self.new_operation
        top = holding(Flow(self.contents, *whole_pack, *ways_out))
        head = row(self._title, self.add, self.players, self.duplicate, self.remove, grow=0)
        self._middle = holding(column(head, row(self._place, self._beside, grow=0)))
        foot = row(self._note, self.problem, self._find, grow=1)
        foot.setStretch(0, 1)
        self.setLayout(
            whole := column(top, row(self.tree, self._middle, gap=12), foot, margin=10, gap=8)
        )
        whole.setStretch(1, 1)
        self.document.changed.connect(self._refresh)
        self.document.status_changed.connect(self._list_packs)
        self.document.opened.connect(self._opened)
        self._opened()

    # Whole packs

    def receive(self, request: Request) -> bool:
        if isinstance(request, OpenFile) and request.ask:
            path, play = sending.offer_to_add(self.document, request.path)
            if not (path and super().receive(OpenFile(self.id, path))):
                return False
            if len(self.document.data.get("operations", ())) == 1:
                self.show_part(("operations", 0))
            if play:
                self._try(at_once=False)
            return True
        if isinstance(request, NewOperation):
            return self._begin_operation(request.pack, request.layout)
        return super().receive(request)

    def _new_operation(self) -> None:
        own = self.document.target.path if self.document.kind is aetherium.PACK else None
        self._begin_operation(own, None)

    def _begin_operation(self, pack: Path | None, layout: Layout | None) -> bool:
        document, path = self.document, (pack or folder("packs") / f"{_FOR_OPERATIONS}.toml")
        if document.target.path != path.absolute() and not sending.open_or_make(document, path):
            return False
        self.host.show_page(self.id)
        if not can_add(listed := document.root["operations"]):
            self.host.say(f"{document.title} has as many Operations as a pack can hold.")
            return False
        with document.changing() as change:
            route = change.add(listed.route)
            if layout:
                operation_board.redraw(change, route, layout)
        self._go_to(route)
        return True

    def commands(self) -> Commands:
        commands: Commands = {"new-operation": self._new_operation}
        if self.print.isEnabled():
            commands["export"] = self._print
        if isinstance(self.form, OperationForm):
            view = self.form.board.view
            zooms = {"zoom-in": partial(view.zoom_in, 1), "zoom-out": partial(view.zoom_in, -1)}
            commands |= zooms | {"fit": view.fit}
        return commands

    def enter(self) -> None:
        self._list_packs()
        (self.contents if self.tree.isHidden() else self.tree).setFocus()

    def _opened(self) -> None:
        self._list_packs()
        self._close_form()
        self.tree.refresh()
        self.show_part(self._route if self._route in self.tree.items else ())

    def _switch(self, index: int) -> None:
        self.document.turn_to(*self._listed[index])
        self._list_packs()

    def _list_packs(self) -> None:
        now = self.document.kind, self.document.target.path
        listed = [(kind, path) for kind in _GAMES for path in (None, *own_packs(kind))]
        self._listed = list(dict.fromkeys([*listed, now]))
        self.packs.clear()
        for kind, path in self._listed:
            titles = pack_titles(kind, [p for k, p in self._listed if p and k is kind])
            self.packs.addItem(f"{_GAMES[kind]}: {titles[path] if path else 'built-in'}")
        self.packs.setCurrentIndex(self._listed.index(now))

    def _customise(self) -> None:
        path = sending.new_pack_path(f"My {_GAMES[self.document.kind]} pack")
        try:
            self.document.carry_on_as(path)
            self.tree.setFocus()
        except FileError as error:
            dialogs.complain(self, "The pack was not copied.", error)

    def _delete(self) -> None:
        path = self.document.target.path
        if path is None or (names := self.document.stranded(path, None)) is None:
            return
        kept = "Saved games keep their own copy."
        if names:
            kept += f" Layouts do not. {stranding(names)}"
        question = f"Move “{self.document.title}” to the trash?"
        if dialogs.confirm(self, question, kept, "Delete"):
            if QFile(str(path)).moveToTrash():
                self.document.discard()
                self.document.open(built_in(self.document.kind))
            else:
                dialogs.complain(self, "There is no trash for it.", f"Delete {path} yourself.")

    @property
    def _operation(self) -> Part | None:
        """The one on show."""
        return self.form.binding.part if isinstance(self.form, OperationForm) else None

    def _try(self, *, at_once: bool = True) -> None:
        self.document.commit()
        if (pack := self.document.pack) and (shown := self._operation):
            try_operation(self, pack, pack.operations[int(shown.step)], at_once=at_once)

    def _play(self) -> None:
        self.document.commit()
        if self._operation:
            self._try()
        elif not self.document.dirty or self.document.save():
            page: PageId = "coiled" if self.document.kind is coiled.PACK else "game"
            self.host.go(PlayPack(page, self.document.target.path))

    def _offer(self, text: str, caption: str, path: Path) -> None:
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path))
        self.host.say(text, (caption, show))

    def _send(self) -> None:
        self.document.commit()
        if not self.document.faults and (path := sending.send(self.document, self._operation)):
            text = f"Attach {path.name} to a message. Your friend drops it on their window."
            self._offer(text, "Show the Folder", path.parent)

    def _print(self) -> None:
        self.document.commit()
        if self.document.faults:  # it has only now been typed
            return
        dialog = PrintingDialog(self, printouts(self.document.root.at(self._route)))
        dialog.written.connect(lambda path: self._offer(f"Saved {path.name}.", "Open It", path))
        dialog.open()

    # Their parts

    def show_part(self, route: Route) -> None:
        self.tree.setCurrentItem(self.tree.items[route])
        self._show(route)

    def _close_form(self) -> None:
        if isinstance(self.form, PartForm):
            self.form.binding.close()
        self.form = None
        # With its scroller, since taking it out of that would style all its controls again.
        clear(self._place)

    def _show(self, route: Route) -> None:
        if self.form and route == self._route:
            return
        self.document.commit()
        self._route, part = route, self.document.root.at(route)
        kind = part.kind if part.is_entry and part.kind in (Card, Operation) else None
        if kind and kind is self._reusable and isinstance(self.form, PartForm):
            self.form.turn_to(route)
        else:
            self._make_form(part)
        self._reusable = kind
        self._describe()

    def _make_form(self, part: Part) -> None:
        self._close_form()
        if part.is_list:
            self.form = EntryGrid(self.document, part.route)
            self.form.view.selectionModel().selectionChanged.connect(self._offer_edits)
        else:
            maker = OperationForm if part.kind is Operation else PartForm
            self.form = maker(self.document, part.route)
        self.form.opened.connect(self._go_to)
        self._place.addWidget(scroller := scrolling(self.form))
        self.form.refresh()  # while it is hidden, or each control would lay it out again
        scroller.show()

    def _go_to(self, route: Route) -> None:
        """Show a field, or an entry's first field, and give it the focus."""
        self._close_contents()
        self.show_part(self.tree.nearest(route))
        if isinstance(self.form, PartForm):
            holders = (route[:n] for n in range(len(route), len(self._route) - 1, -1))
            found = (
                made
                for start in holders
                for key, made in self.form.controls.items()
                if key[: len(start)] == start
            )
            if control := next(found, None):
                focus_on(next(_in_order(control), None))
                reveal(control)

    def _refresh(self) -> None:
        self.tree.refresh()
        if not (self.form and self.tree.currentItem()):
            self.show_part(self.tree.nearest(self._route))
        assert self.form
        self.form.refresh()
        self._describe()

    def _describe(self) -> None:
        """Bring all that stands round the form up to date."""
        draft = self.document
        part = draft.root.at(self._route)
        self._title.setText(captions.trail(part) or draft.title)
        self._fit_preview()
        self._note.setText(
            "What you add or change is marked House, until you say that it is from the rulebook."
            if draft.editable
            else "This pack is built in. Customise makes a copy that you can change."
        )
        more = f" (and {len(draft.faults) - 1} more)" if len(draft.faults) > 1 else ""
        self.problem.setText(f"Not yet playable. {draft.objection}{more}" if draft.faults else "")
        self._note.setVisible(not draft.faults)
        for each in (self.problem, self._find):
            each.setVisible(bool(draft.faults))
        self.delete.setEnabled(draft.editable)
        self.customise.setText("Make a copy" if draft.editable else "Customise")
        self.save.setEnabled(draft.dirty and not draft.faults)
        self.send.setEnabled((draft.editable or bool(self._operation)) and not draft.faults)
        self.send.setText("Send this Operation…" if self._operation else "Send to a friend…")
        self.players.setVisible(bool(self._operation))
        self.players.setEnabled(not draft.faults)
        self._name_start()
        self.print.setEnabled(draft.kind is aetherium.PACK and not draft.faults)
        self.start.setEnabled(not draft.faults)
        self._offer_edits()
        if (tabbed := list(_in_order(self))) != self._tabbed:
            self._tabbed = tabbed
            for before, after in itertools.pairwise(tabbed):
                self.setTabOrder(before, after)

    def _fit_preview(self) -> None:
        part = self.document.root.at(self._route)
        shown = part.is_entry and part.kind is Card and not self._narrow
        self._beside.setVisible(shown)
        if shown:
            width = min(self.width() // 4, int((self.height() - em(8)) / 1.4), em(26))
            self._beside.setFixedWidth(max(width, em(11)) + 12)
            faulty = any(at[: len(part.route)] == part.route for at, _ in self.document.faults)
            self.preview.present(part, max(width, em(11)), faulty=faulty)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self._fit_preview()

    @property
    def _narrow(self) -> bool:
        return self.width() < em(46)

    def _arrange(self) -> None:
        """Lay out the page. If it is narrow, the outline and the form take turns."""
        narrow, choosing = self._narrow, self.contents.isChecked()
        self.contents.setVisible(narrow)
        self.packs.setFixedWidth(em(22 if self.width() > em(80) else 14))
        self._name_start()
        self.tree.setVisible(choosing or not narrow)
        self._middle.setVisible(not (choosing and narrow))
        self.tree.setMinimumWidth(em(12.5))
        self.tree.setMaximumWidth(self.width() if narrow else em(12.5))

    def _name_start(self) -> None:
        whole = "Play" if self._narrow else "Play with this pack"
        self.start.setText("Try" if self._operation else whole)
        tip = "Play it now as player 1, against the easy computer. It need not be saved."
        set_tip(self.start, tip if self._operation else "")

    def _close_contents(self) -> None:
        self.contents.setChecked(False)
        self._arrange()

    def _entry(self) -> Part | None:
        route = self.form.entry if isinstance(self.form, EntryGrid) else self._route
        part = self.document.root.at(route or ())
        return part if part.is_entry else None

    def _list(self) -> Part | None:
        """The list that Add adds to. On a faction, that is its cards."""
        part = self.document.root.at(self._route)
        if part.is_entry and part.kind is Faction:
            return part["cards"]
        listed = part.parent if part.is_entry else part
        return listed if listed and listed.is_list and not has_faces(listed) else None

    def _offer_edits(self) -> None:
        listed, entry, own = self._list(), self._entry(), self.document.editable
        for each in (self.add, self.duplicate, self.remove):
            each.setVisible(listed is not None)
        if self._operation:  # New Operation is above
            self.add.hide()
        self.add.setText(captions.one_more(listed) if listed else "")
        self.add.setEnabled(own and listed is not None and can_add(listed))
        holder = entry and entry.parent
        self.duplicate.setEnabled(own and holder is not None and can_add(holder))
        self.remove.setEnabled(
            own and bool(holder and holder.field and len(holder.value) > holder.field.least)
        )

    def _add(self) -> None:
        listed = self._list()
        assert listed
        with self.document.changing() as change:
            route = change.add(listed.route)
        self._go_to(route)

    def _duplicate(self) -> None:
        entry = self._entry()
        assert entry
        with self.document.changing() as change:
            route = change.duplicate(entry.route)
        self._go_to(route)

    def _remove(self) -> None:
        entry = self._entry()
        assert entry
        title = captions.title(entry)
        with self.document.changing() as change:
            change.remove(entry.route)
        self.host.say(f"Removed “{title[:80]}”.", ("Undo", self.document.undo))

    def _go_to_problem(self) -> None:
        for fault in self.document.faults[:1]:
            self._go_to(fault.route)

    def event(self, event: QEvent) -> bool:
        """Over a grid, Copy and Paste are for its rows, and not for the window's share codes."""
        keys = QKeySequence.StandardKey
        if isinstance(event, QKeyEvent) and isinstance(self.form, EntryGrid):
            pasting = event.matches(keys.Paste) and self.document.editable
            if event.type() is QEvent.Type.KeyPress and pasting:
                self.form.paste()
                return True
            if event.type() is QEvent.Type.ShortcutOverride and (
                pasting or event.matches(keys.Copy)
            ):
                event.accept()
                return True
        return super().event(event)
