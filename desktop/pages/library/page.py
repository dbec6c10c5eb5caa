"""The library: every layout at a glance, one click from a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic

from msgspec import structs
from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QFileSystemWatcher,
    QPoint,
    Qt,
    QTimer,
    QUrl,
    Signal,
)
from PySide6.QtGui import (
    QAction,
    QDesktopServices,
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QListView, QMenu, QPushButton

from desktop import dialogs
from desktop.documents import library
from desktop.documents.document import ask_about_changes
from desktop.documents.library import LibraryFile
from desktop.documents.packs import Fit, every_operation, fit
from desktop.documents.save_target import SaveTarget
from desktop.pages.library.cards import CardPainter, LayoutList, suits, summary_of
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import (
    EditLayout,
    LayoutRenamed,
    NewGame,
    OpenFile,
    OpenPasted,
    PickLayout,
    Request,
    pasted,
)
from desktop.settings import folder
from desktop.widgets.flow import Flow
from desktop.widgets.parts import button, column, em, holding, key_name, label, row
from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.workshop.share_code import HEADING, from_code, share_code
from operations.core.text import counted
from operations.storage.files import FileError, reason
from operations.storage.originals import keep_typed

# Seconds of reading ahead
_SLICE = 0.008  # between events
_PATIENCE = 0.2  # before a search shows what it has found so far


class _Grid(QListView):
    """The grid of layouts, whose cards stretch to fill each row."""

    entered_on = Signal()

    def __init__(self, cards: LayoutList) -> None:
        super().__init__()
        self.painter = CardPainter(cards)
        self.setModel(cards)
        self.setItemDelegate(self.painter)
        self.setAccessibleName("Layouts")
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMouseTracking(True)
        self.setStyleSheet("QListView { background: palette(window) }")

    def resizeEvent(self, event: QResizeEvent) -> None:
        width, low = self.viewport().width() - 2, self.height() < em(26)
        self.painter.cell.setWidth(width // max(width // em(13 if low else 14), 1))
        self.painter.cell.setHeight(em(13 if low else 17))
        self.setGridSize(self.painter.cell)
        super().resizeEvent(event)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        bar = self.verticalScrollBar()  # always there, so that the cards keep their width
        bar.setSingleStep(em(2))
        bar.setEnabled(bar.maximum() > 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and self.hasFocus():
            self.entered_on.emit()
        else:
            super().keyPressEvent(event)


class LibraryPage(Page):
    id = "library"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._entries: list[LibraryFile] = []
        self._unread: list[LibraryFile] = []
        self._searching = False  # what is listed leaves out the unread
        self.cards = LayoutList()
        self.cards.setParent(self)
        self.grid = _Grid(self.cards)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the layouts")
        self.search.setMinimumWidth(em(7))
        self.search.setMaximumWidth(em(13))
        self.operation = QComboBox()
        self.operation.setAccessibleName("Show one Operation")
        self.operation.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.count = label(muted=True, wrap=False)
        self.nothing = label("No layout matches. Try fewer words, or All Operations.", muted=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._menu = QMenu(self)
        self._commands: list[tuple[QAction, QPushButton, Callable[[LibraryFile], bool]]] = []

        def readable(entry: LibraryFile) -> bool:
            return not isinstance(entry.contents, str)

        def playable(entry: LibraryFile) -> bool:
            return summary_of(entry).playable

        self._command("Edit", ["Ctrl+Return"], lambda entry: self._open(entry, "edit"), readable)
        self._command(
            "Choose players…", ["Shift+Return"], lambda entry: self._open(entry, "offer"), playable
        )
        self._command("Rename", ["F2"], self._ask_name, lambda e: e.own and readable(e))
        self._command("Duplicate", ["Ctrl+D"], self._duplicate, readable)
        self._command("Copy code", [], self._copy_code, readable)
        self._command("Delete", ["Del", "Ctrl+Backspace"], self._delete, lambda entry: entry.own)

        self._picking: PickLayout | None = None
        self._title = label("Layouts", scale=1.5, bold=True, wrap=False)
        self.notice_place = self._title  # at the foot it would cover the buttons
        self._new_button = button("New layout", self._new, primary=True)
        self._back = button("Cancel", self._give_up)
        self._back.hide()
        tip = f"Keep the layout whose share code is on the clipboard ({key_name('Ctrl+V')})"
        paste = button("Paste a code", self._paste, tip=tip)
        show = button("Show folder", self._show_folder, tip="The library is a folder of files")
        finding = self._title, self.count, None, self.search, self.operation
        top = row(*finding, self._new_button, self._back, gap=10, margin=5)
        foot = row(holding(Flow(paste, *(made for _, made, _ in self._commands), show)), margin=5)
        self.setLayout(layout := column(top, self.nothing, self.grid, foot, margin=10, gap=4))
        for filling in (self.nothing, self.grid):
            layout.setStretchFactor(filling, 1)

        self._reader = QTimer(self)
        self._reader.timeout.connect(self._read_ahead)
        self._settled = QTimer(self, singleShot=True, interval=200)
        self._settled.timeout.connect(self.refresh)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(lambda: self._settled.start())
        self.search.textChanged.connect(lambda: self._filter())
        self.search.textEdited.connect(self._catch_code)
        self.search.returnPressed.connect(self.grid.setFocus)
        self.operation.activated.connect(lambda: self._filter())
        self.grid.selectionModel().currentChanged.connect(self._enable)
        self.grid.customContextMenuRequested.connect(self._pop_up)
        self.grid.entered_on.connect(self._enter)
        self.grid.doubleClicked.connect(self._double_click)
        self.grid.painter.pressed.connect(self._open)
        self.grid.painter.warned.connect(partial(host.say, lasting=True))
        # Queued, because the list cannot be rebuilt while its editor is closing.
        self.cards.renamed.connect(self._rename, Qt.ConnectionType.QueuedConnection)
        self.grid.painter.editor_closed.connect(self._drop_note, Qt.ConnectionType.QueuedConnection)
        if unfinished := library.take_noted_rename():  # the app was killed while it was typed
            self.cards.renamed.emit(*unfinished)

    def _command(
        self,
        text: str,
        keys: list[str],
        act: Callable[[LibraryFile], None],
        fits: Callable[[LibraryFile], bool],
    ) -> None:
        """One thing to do to the chosen layout: a button, a key and a menu item."""
        action = self._menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act(entry) if (entry := self.chosen) else None)
        self.grid.addAction(action)
        tip = key_name(keys[0] if keys else "Ctrl+C")  # which the window passes on
        self._commands.append((action, button(text, action.trigger, tip=tip), fits))

    @property
    def chosen(self) -> LibraryFile | None:
        index = self.grid.currentIndex()
        return self.cards.entries[index.row()] if index.isValid() else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Beside a docked voyage on a small screen there is room only for the controls."""
        for each in (self._title, self.count):
            each.setVisible(self.width() >= em(44))

    def showEvent(self, event: QShowEvent) -> None:
        wanted = self.operation.currentData()
        self.operation.clear()
        self.operation.addItem("All Operations", None)
        for operation in every_operation():
            self.operation.addItem(operation.title, operation.id)
        self.operation.addItem("No Operation", "")
        self.operation.setCurrentIndex(max(self.operation.findData(wanted), 0))
        self._watcher.addPath(str(folder("layouts")))
        self.refresh()

    def enter(self) -> None:
        self.grid.setFocus()

    def commands(self) -> Commands:
        commands: Commands = {"paste-code": self._paste}
        if (entry := self.chosen) and not isinstance(entry.contents, str):
            commands["copy-code"] = partial(self._copy_code, entry)
            commands["save-as"] = partial(self._save_as, entry.name, entry.contents.layout)
        return commands

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._picking:
            self._give_up()
        else:
            super().keyPressEvent(event)

    def receive(self, request: Request) -> bool:
        if isinstance(request, OpenFile):
            return self._open_file(request)
        if isinstance(request, OpenPasted):
            if not (found := self._decoded(request.text)):
                return False
            kept, entry = library.receive(found.layout, found.pack), library.holding(found.layout)
            opened = self._offer(found, entry.path if entry and entry.own else None)
            if kept:
                self.host.say(kept)
            return opened
        assert isinstance(request, PickLayout)
        self.host.show_page(self.id)
        self._pick_for(request)
        return True

    def _open_file(self, request: OpenFile) -> bool:
        path, warnings = request.path, list[str]()
        found = fit(LAYOUT.read(path, warnings))
        opened = self._offer(found, path)
        named = structs.replace(found.layout, name=found.layout.name.strip() or path.stem[:80])
        kept = library.receive(named, found.pack) if opened and request.ask else ""
        if opened and warnings:
            self.host.say(f"{path.name}: {'; '.join(warnings[:3])}", lasting=True)
        elif kept:
            self.host.say(kept)
        return opened

    def _decoded(self, code: str) -> Fit | None:
        try:
            return fit(from_code(code))
        except FileError as error:
            self.host.say(str(error))
            return None

    def _catch_code(self, text: str) -> None:
        if HEADING.search(text):
            self._paste()

    def _paste(self) -> None:
        """Keep the layout on the clipboard, and show it among the others."""
        request = pasted(QGuiApplication.clipboard().text())
        if not isinstance(request, OpenPasted):
            self.host.go(request)
        elif not request.text.strip():
            self.host.say("Copy a layout’s share code first, from a chat or a page. Then paste it.")
        elif found := self._decoded(request.text):
            kept, entry = library.receive(found.layout, found.pack), library.holding(found.layout)
            if entry:
                self.search.clear()
                self.refresh(entry.path)
                self.grid.setFocus()
                self.host.say(kept or f"You have that layout already, as “{entry.name}”.")
            else:
                self.host.say(kept or "That code holds no Server to keep.")

    def _offer(self, found: Fit, path: Path | None, *, start: bool = False) -> bool:
        """Offer a legal layout for a game, or else open it in the workshop to be put right."""
        layout, pack, warning = found
        draft = self.host.documents().get("workshop")
        if path and draft and draft.has_changes_to(path):
            answer = ask_about_changes(self, path)
            if answer == "resume":
                self.host.show_page("workshop")
            if answer != "open":
                return answer == "resume"
        if warning or judge.faults(layout, pack):
            return self.host.go(EditLayout(layout, path))
        return self.host.go(NewGame(None, layout, pack, path, start))

    def _pick_for(self, request: PickLayout | None) -> None:
        """Have the player pick a layout for another page or, with None, browse freely."""
        if request is not self._picking:
            self._picking = request
            self._title.setText(request.title if request else "Layouts")
            self.grid.painter.verb = request.verb if request else ""
            self._new_button.setVisible(request is None)
            self._back.setVisible(request is not None)
            self._unread = self._entries[::-1]
            self._filter()

    def _give_up(self) -> None:
        assert self._picking
        self.host.show_page(self._picking.back)

    def _suits(self, entry: LibraryFile) -> bool:
        if self._picking is None:
            return True
        pack = self._picking.pack
        return suits(entry, pack) if pack else not isinstance(entry.contents, str)

    def leave(self) -> None:
        """Finish a rename that is still being typed."""
        if field := self.grid.indexWidget(self.grid.currentIndex()):
            self.grid.commitData(field)
            self.grid.closeEditor(field, CardPainter.EndEditHint.NoHint)
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pick_for(None)
        self._reader.stop()
        self._settled.stop()
        for path in self._watcher.directories():
            self._watcher.removePath(path)

    def refresh(self, choose: Path | None = None) -> None:
        """List the folder again. Only the files that have changed are read."""
        known = {entry: entry for entry in self._entries}
        listed = [known.get(entry, entry) for entry in library.entries()]
        if known and listed and listed[0].own and listed[0] not in known and not self.search.text():
            choose = choose or listed[0].path  # it has just been saved
        self._unread = listed[::-1]
        if listed != self._entries or choose:
            self._entries = listed
            self._filter(choose)
        self._reader.start()

    def _read_for(self, seconds: float) -> None:
        end = monotonic() + seconds
        while self._unread and monotonic() < end:
            entry = self._unread.pop()
            _ = entry.contents, self._suits(entry)

    def _read_ahead(self) -> None:
        """Read files between events, so that the first search need not wait for them."""
        self._read_for(_SLICE)
        if not self._unread:
            self._reader.stop()
            if self._searching:
                self._filter()

    def _filter(self, choose: Path | None = None) -> None:
        words, operation = self.search.text().split(), self.operation.currentData()
        if field := self.grid.indexWidget(self.grid.currentIndex()):
            self.grid.commitData(field)  # a name that is being typed, before its card goes
        chosen, place = self.chosen, max(self.grid.currentIndex().row(), 0)
        narrowed = bool(words or operation is not None or self._picking)
        self._read_for(_PATIENCE if narrowed else 0)
        unread = set(self._unread if narrowed else ())
        self._searching = bool(unread)
        if unread:
            self._reader.start()
        shown = [
            entry
            for entry in self._entries
            if entry not in unread or entry.path == choose
            if (entry.matches(words, operation) or entry.path == choose) and self._suits(entry)
        ]
        rows = {entry.path: number for number, entry in enumerate(shown)}
        if chosen and any(entry.path == chosen.path for entry in self._entries):
            place = rows.get(chosen.path, 0)
        place = rows.get(choose, place) if choose else place
        self.cards.hold(shown)
        self.grid.setCurrentIndex(self.cards.index(min(place, len(shown) - 1)))
        total = counted(len(self._entries), "layout")
        some = total if len(shown) == len(self._entries) else f"{len(shown)} of {total}"
        self.count.setText(f"Searching {total}…" if unread else some)
        self.nothing.setVisible(not (shown or unread))
        self._enable()

    def _enable(self) -> None:
        entry = self.chosen
        for action, made, fits in self._commands:
            action.setEnabled(entry is not None and fits(entry))
            made.setEnabled(action.isEnabled())

    def _pop_up(self, at: QPoint) -> None:
        if self.chosen:
            self._menu.popup(self.grid.viewport().mapToGlobal(at))

    def _enter(self) -> None:
        if entry := self.chosen:
            usual = "play" if summary_of(entry).playable else "edit"
            self._open(entry, self._picking.verb if self._picking else usual)

    def _double_click(self) -> None:
        if entry := self.chosen:
            self._open(entry, self._picking.verb if self._picking else "edit")

    def _open(self, entry: LibraryFile, action: str) -> None:
        # Read afresh: the file may have been changed since it was listed.
        found, path = replace(entry).contents, entry.path if entry.own else None
        if isinstance(found, str):
            self.host.say(f"{entry.path.name} cannot be opened: {found}.")
        elif self._picking and action in (self._picking.verb, "offer"):
            self._picking.use(found.layout, path)
        elif action not in ("play", "offer"):
            self.host.go(EditLayout(found.layout, path))
        else:
            self._offer(found, path, start=action == "play")

    def _new(self) -> None:
        operation = self.operation.currentData() or None
        layout = Layout(operation=operation, mat=Mat(), schemas=())
        self.host.go(EditLayout(fit(layout).pack.claimed(layout), None))

    def _show_folder(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder("layouts"))):
            self.host.say(f"The layouts are in {folder('layouts')}.")

    def _ask_name(self, entry: LibraryFile) -> None:
        self.grid.scrollTo(self.grid.currentIndex())
        self.grid.edit(self.grid.currentIndex())

    def _attempt(self, failed: str, change: Callable[[], Path]) -> None:
        try:
            self.refresh(change())
        except FileError as error:
            self.refresh()
            dialogs.complain(self, failed, error)

    def _rename(self, entry: LibraryFile, name: str) -> None:
        def rename() -> Path:
            if remark := keep_typed(entry.path, LAYOUT):
                self.host.say(remark, lasting=True)
            draft, path = self.host.documents().get("workshop"), library.rename(entry, name)
            if draft and draft.target.path == entry.path.absolute():
                self.host.go(LayoutRenamed(name[: library.NAME_LIMIT], path))
            return path

        self._attempt("The layout was not renamed.", rename)

    def _drop_note(self) -> None:
        """The note of a name that was being typed goes only once the rename has been made."""
        library.take_noted_rename()

    def _duplicate(self, entry: LibraryFile) -> None:
        self._attempt("The layout was not duplicated.", lambda: library.duplicate(entry))

    def _save_as(self, name: str, layout: Layout) -> None:
        target = SaveTarget("layout", ".json", typed=LAYOUT)
        if target.save(self, name, layout_text(layout)):
            self.host.say(target.remark or f"A copy is saved as {target.path}.")

    def _copy_code(self, entry: LibraryFile) -> None:
        if not isinstance(entry.contents, str):
            QGuiApplication.clipboard().setText(share_code(entry.contents.layout))
            self.host.say(f"The share code for “{entry.name}” is copied.")

    def _delete(self, entry: LibraryFile) -> None:
        name, no_trash = entry.name, "It cannot be moved to the trash, so this cannot be undone."
        if library.trash(entry):
            self.host.say(f"“{name}” is in the trash.")
        elif entry.path.exists() and dialogs.confirm(
            self, f"Delete “{name}” for good?", no_trash, "Delete"
        ):
            try:
                entry.path.unlink()
            except OSError as error:
                dialogs.complain(self, "It was not deleted.", f"{entry.path}: {reason(error)}")
        self.refresh()
