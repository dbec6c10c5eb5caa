"""The main window: a stack of pages, with one in a dock beside them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from PySide6.QtCore import QByteArray, QSize, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QStackedWidget,
    QWidget,
)

from desktop import dialogs, theme
from desktop.documents.recovery import Kept
from desktop.pages import requests
from desktop.pages.page import Commands, Page
from desktop.pages.requests import PageId, Request
from desktop.settings import Scrolling, Theme, settings
from desktop.shell import registry
from desktop.shell.about import show_about
from desktop.shell.menus import Menus
from desktop.shell.motion_and_sound import MotionAndSound
from desktop.shell.side_dock import SideDock
from desktop.shell.text_keys import FieldFilter, text_commands
from desktop.shell.warning_bar import WarningBar
from desktop.widgets.docks import rescue
from desktop.widgets.notice import Notice, Offer
from desktop.widgets.parts import em, lay_out_now
from desktop.widgets.screen import bring_on_to_screen, resize_within_screen
from operations.storage.files import FileError
from operations.storage.formats import format_of

if TYPE_CHECKING:  # the window opens without waiting for what only documents need
    from desktop.documents.document import Document

USUAL_SIZE = 1280, 720
_CODES = {"copy": "copy-code", "paste": "paste-code"}  # what they mean away from any text
_KINDS = "Layouts, games, voyages and packs (*.json *.aetherium *.voyage *.toml);;All files (*)"


class Window(QMainWindow):
    """It is every page's `Host`."""

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.dock: SideDock | None = None
        self._dock_has_focus = False
        self._field_filter = FieldFilter(self)
        self._built: dict[PageId, Page] = {}
        self._stack = QStackedWidget()
        self.setCentralWidget(self._stack)
        # Stated, or the widest arrangement of any page would push the window off the screen.
        self._stack.setMinimumWidth(em(30))
        self.setMinimumSize(800, 420)
        self.notice, self.warning_bar, self.menus = Notice(self), WarningBar(self), Menus(self)
        self.menus.triggered.connect(self.run)
        self.menus.opening.connect(self.refresh)
        self.menus.reopened.connect(self.open_path)
        resize_within_screen(self, QSize(*USUAL_SIZE))
        if self.restoreGeometry(QByteArray(settings().arrangement.get("window", b""))):
            bring_on_to_screen(self)
        self.show_page("home")
        application().screenRemoved.connect(self._rescue_docks)
        application().focusChanged.connect(self._follow_focus)

    def page(self, id: PageId) -> Page:
        if id not in self._built:
            page = self._built[id] = registry.build(id, self)
            if title := registry.PAGES[id].dock:
                self.dock = SideDock(title, page, self, self._stack)
                self.dock.moved.connect(self.refresh)
            else:
                self._stack.addWidget(page)
            if document := page.document:
                document.status_changed.connect(self.refresh)
                document.changed.connect(self.refresh)
                document.changed.connect(self.notice.expire)
                document.changed.connect(lay_out_now)
                document.asking.connect(partial(self.show_page, id))
                document.remarked.connect(partial(self.say, lasting=True))
        return self._built[id]

    @property
    def current(self) -> Page:
        """The page that the menus act on."""
        dock = self.dock
        if dock and dock.isVisible() and (dock.filling or self._dock_has_focus):
            return dock.page
        page = self._stack.currentWidget()
        assert isinstance(page, Page)
        return page

    @property
    def document(self) -> "Document[Any] | None":
        return self.documents().get(self.current.id)

    # What a page may ask

    def go(self, request: Request) -> bool:
        return self.page(request.page).receive(request)

    def show_page(self, page: PageId) -> None:
        wanted, dock = self.page(page), self.dock
        self.notice.expire()
        if dock and wanted is dock.page:
            dock.reopen()
        else:
            if dock and dock.filling:
                dock.close()
            self._stack.setCurrentWidget(wanted)
            self._dock_has_focus = False
        wanted.enter()
        self.refresh()

    def say(self, text: str, offer: Offer | None = None, *, lasting: bool = False) -> None:
        self.notice.say(text, offer, lasting=lasting, place=self.current.notice_place)

    def action(self, command: str) -> QAction:
        return self.menus.actions[command]

    def resume(self, kept: Kept) -> None:
        self.go(requests.Resume(registry.page_for(kept.info.format), kept))

    def documents(self) -> "dict[PageId, Document[Any]]":
        found = {id: page.document for id, page in self._built.items()}
        return {id: document for id, document in found.items() if document and document.is_open}

    # Commands

    def commands(self) -> Commands:
        commands: Commands = {
            "new-game": partial(self.go, requests.NewGame()),
            "play-friend": partial(self.go, requests.PlayFriend()),
            "new-voyage": partial(self.go, requests.NewVoyage()),
            "open": self._browse,
            "quit": self.close,
            "paste-code": lambda: self.go(requests.pasted(QApplication.clipboard().text())),
            "animation": partial(self._toggle, "animation"),
            "mute": partial(self._toggle, "muted"),
            "motion-and-sound": self._set_motion_and_sound,
            "rules": self._show_rules,
            "keys": partial(self._show_rules, "keys"),
            "about": partial(show_about, self),
            **{id: partial(self.show_page, id) for id in registry.PAGES},
            **{f"theme-{name}": partial(self.set_theme, name) for name in get_args(Theme)},
            **{
                f"scrolling-{way}": partial(self._set_scrolling, way) for way in get_args(Scrolling)
            },
        }
        if document := self.document:
            saving: Commands = {"save": document.save, "save-as": partial(document.save, ask=True)}
            commands |= saving if document.saves else {}
            commands |= {"undo": document.undo} if document.can_undo else {}
            commands |= {"redo": document.redo} if document.can_redo else {}
        commands |= self.current.commands() | {"reset-panels": self._reset_panels}
        commands |= {id: commands[code] for id, code in _CODES.items() if code in commands}
        # The page's own, since the menu bar has the focus while a menu is worked by keys.
        return commands | text_commands(self.current.focusWidget())

    def run(self, command: str) -> None:
        for document in self.documents().values():
            document.commit()
        if run := self.commands().get(command):
            run()
        self.refresh()

    def refresh(self) -> None:
        document = self.document
        name = document and document.title.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] — Aetherium" if name else "Aetherium[*]")
        self.setWindowModified(bool(document and document.dirty))
        page, filled = self._stack.currentWidget(), self.dock and self.dock.filling
        self.menus.toolbar.setVisible(bool(filled) or (isinstance(page, Page) and page.toolbar))
        theme.keep_dark(self.notice, self.current.night)
        self.warning_bar.warn([each.warning for each in self.documents().values()])
        ticked = {self.current.id, f"theme-{settings().theme}", f"scrolling-{settings().scrolling}"}
        switches = {"animation": settings().animation, "mute": settings().muted}
        ticked |= {id for id, on in switches.items() if on}
        self.menus.refresh(self.current.id, self.commands(), ticked)

    def _show_rules(self, *page: str) -> None:
        from desktop.widgets.rules_window import RulesWindow  # slow to import

        RulesWindow.of(self).look_up("", *page)

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        dock = self.dock
        if isinstance(now, QLineEdit | QPlainTextEdit | QAbstractSpinBox):
            now.installEventFilter(self._field_filter)
        docked = bool(now and dock and dock.isAncestorOf(now))
        if docked or (now and self._stack.isAncestorOf(now)):
            self._dock_has_focus = docked
            if docked and dock and dock.isFloating():
                # Reaching for a menu activates this window, which must not wake the page.
                self.setFocus()
            self.refresh()

    # Files

    def show_file(self, path: Path, *, ask: bool = True) -> bool:
        """By what it says that it is, and not by its extension. Raises FileError."""
        return self.go(requests.OpenFile(registry.opener_of(format_of(path)), path, ask))

    def open_path(self, path: Path) -> None:
        try:
            if self.show_file(path):
                settings().remember(path)
        except FileError as error:
            dialogs.complain(self, f"{path.name} cannot be opened.", error)
        self.refresh()

    def _browse(self) -> None:
        if path := dialogs.path_to_open(self, "Open", _KINDS):
            self.open_path(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            # Later, so that a message does not hold up the program that the file came from.
            QTimer.singleShot(0, self, partial(self.open_path, Path(url.toLocalFile())))

    def flush(self) -> None:
        for document in self.documents().values():
            document.flush()

    def leave(self) -> None:
        for page in self._built.values():
            page.leave()
        for document in self.documents().values():
            document.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(document.may_leave() for document in self.documents().values()):
            event.ignore()
            return
        self.leave()
        settings().arrangement["window"] = bytes(self.saveGeometry().data())
        settings().store()
        event.accept()

    # Preferences

    def set_theme(self, name: Theme) -> None:
        settings().theme = name
        settings().store()
        theme.apply(application())
        for document in self.documents().values():
            document.changed.emit()

    def _set_scrolling(self, way: Scrolling) -> None:
        settings().scrolling = way
        settings().store()

    def _toggle(self, setting: Literal["animation", "muted"]) -> None:
        setattr(settings(), setting, not getattr(settings(), setting))
        settings().store()

    def _set_motion_and_sound(self) -> None:
        dialog = MotionAndSound(self)
        dialog.finished.connect(self.refresh)
        dialog.open()

    def _reset_panels(self) -> None:
        for page in self._built.values():
            if reset := page.commands().get("reset-panels"):
                reset()
        if self.dock and self.dock.isVisible():
            self.dock.beside()

    def _rescue_docks(self) -> None:
        rescue(self)


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app
