"""The main window: a stack of pages, with Coiled.Spæce in a dock beside them.

Each page is imported and built when it is first wanted, so that the window appears at once.
"""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from desktop import dialogs, theme
from desktop.documents.save_target import Desk
from desktop.pages.home.page import Welcome
from desktop.pages.sharing import Sharing
from desktop.settings import Theme, settings
from desktop.shell import opening
from desktop.shell.menus import Menus
from desktop.widgets.parts import em
from operations.storage.files import FileError

if TYPE_CHECKING:
    from desktop.board.view import BoardView
    from desktop.documents.autosave import Autosave
    from desktop.documents.playthrough import Playthrough
    from desktop.pages.coiled.dock import VoyageDock
    from desktop.pages.game.page import GamePage
    from desktop.pages.library.page import LibraryPage
    from desktop.pages.packs.page import PacksPage
    from desktop.pages.workshop.page import WorkshopPage
    from desktop.widgets.notice import Notice
    from desktop.widgets.rules_window import RulesWindow
    from operations.aetherium.model.layout import Layout
    from operations.aetherium.model.pack import Pack
    from operations.core.rules import Fault


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.autosaves: dict[Playthrough[Any], Autosave] = {}
        self._voyage_has_focus = False
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        # Stated, or the widest arrangement of any page would push the window off the screen.
        self._pages.setMinimumWidth(em(30))
        self.setMinimumSize(800, 560)
        self.sharing = Sharing(self)
        self.welcome = Welcome(self)
        self.menus = Menus(self)
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray(settings().arrangement.get("window", b"")))
        self.show_welcome()
        application().screenRemoved.connect(self._rescue_docks)
        application().focusChanged.connect(self._follow_focus)

    def built(self, name: str) -> Any:
        """One of the parts below, or None if it has not been needed yet."""
        return vars(self).get(name)

    def _keep(self, document: "Playthrough[Any]", rules: str) -> None:
        from desktop.documents.autosave import Autosave

        autosave = self.autosaves[document] = Autosave(document)
        autosave.failed.connect(partial(self.notice.say, lasting=True))
        document.refused.connect(partial(self._explain, rules))
        document.changed.connect(self.notice.expire)
        for signal in (document.changed, document.wrote, document.filed):
            signal.connect(self.refresh)

    @cached_property
    def notice(self) -> "Notice":
        from desktop.widgets.notice import Notice

        return Notice(self)

    @cached_property
    def game(self) -> "GamePage":
        from desktop.pages.game.page import GamePage

        page = GamePage()
        self._keep(page.document, "setup")
        page.boot.browse.connect(self.show_library)
        page.boot.browse.connect(lambda: self.library.choose_for_form())
        page.boot.edit.connect(self.sharing.edit)
        page.save_layout.connect(partial(self.sharing.save_layout, ask=True))
        page.notice.connect(self.notice.say)
        page.again.connect(self.new_game)
        page.document.opened.connect(lambda: self.sharing.target.follow(None))
        return page

    @cached_property
    def voyage(self) -> "VoyageDock":
        from desktop.pages.coiled.dock import VoyageDock

        dock = VoyageDock(self, self._pages)
        dock.hide()
        self._keep(dock.document, "coiled")
        dock.moved.connect(self.refresh)
        dock.panel.exported.connect(self.sharing.exported)
        return dock

    @cached_property
    def workshop(self) -> "WorkshopPage":
        from desktop.pages.workshop.page import WorkshopPage

        page = WorkshopPage()
        page.document.changed.connect(self.refresh)
        page.notice.connect(self.notice.say)
        self.sharing.fill(page.share_menu)
        page.play.connect(lambda layout: self.new_game(None, layout, page.current()[1]))
        return page

    @cached_property
    def library(self) -> "LibraryPage":
        from desktop.documents.packs import pack_for
        from desktop.pages.library.page import LibraryPage

        page = LibraryPage()
        page.notice.connect(self.notice.say)
        page.play.connect(lambda layout: self._play_layout(layout, pack_for(layout)))
        page.offer.connect(lambda layout: self.new_game(None, layout, pack_for(layout)))
        page.edit.connect(lambda layout, path: self.edit_layout(layout, path, pack_for(layout)))
        return page

    @cached_property
    def packs(self) -> "PacksPage":
        from desktop.pages.packs.page import PacksPage

        page = PacksPage()
        page.document.changed.connect(self.refresh)
        page.play.connect(self._play_pack)
        return page

    @cached_property
    def rules(self) -> "RulesWindow":
        from desktop.widgets.rules_window import RulesWindow

        return RulesWindow.of(self)

    # What the menus act on

    @property
    def page(self) -> QWidget:
        return self._pages.currentWidget() or self.welcome

    @property
    def in_voyage(self) -> bool:
        dock = self.built("voyage")
        return bool(dock and dock.isVisible() and (dock.filling or self._voyage_has_focus))

    @property
    def document(self) -> Desk | None:
        if self.in_voyage:
            return self.voyage.document if self.voyage.document.record else None
        return getattr(self.page, "document", None)

    @property
    def playthrough(self) -> "Playthrough[Any] | None":
        return next((document for document in self.autosaves if document is self.document), None)

    @property
    def view(self) -> "BoardView | None":
        return None if self.in_voyage else getattr(self.page, "view", None)

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        dock = self.built("voyage")
        if now and dock and (dock.isAncestorOf(now) or self._pages.isAncestorOf(now)):
            self._voyage_has_focus = dock.isAncestorOf(now)
            if self._voyage_has_focus and dock.isFloating():
                # Reaching for a menu activates this window, which must not wake the page.
                self.setFocus()
            self.refresh()

    def refresh(self) -> None:
        document = self.document
        title = (
            document.title.replace("[*]", "[*][*]") + "[*] — Aetherium"
            if document
            else "Aetherium[*]"
        )
        self.setWindowTitle(title)
        self.setWindowModified(bool(document and document.dirty))
        self.menus.refresh()

    # Going places

    def turn_to(self, page: QWidget) -> None:
        if (dock := self.built("voyage")) and dock.filling:
            dock.close()
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        if notice := self.built("notice"):
            notice.expire()
        self._voyage_has_focus = False
        if hasattr(page, "take_focus"):
            page.take_focus()
        self.refresh()

    def show_welcome(self) -> None:
        self.turn_to(self.welcome)
        self.welcome.offer(opening.unfinished(self))

    def show_game(self) -> None:
        if self.game.document.record:
            self.turn_to(self.game)
        else:
            self.new_game()

    def show_library(self) -> None:
        self.turn_to(self.library)

    def show_packs(self, path: Path | None = None) -> None:
        if path:
            self.packs.open(path)
        self.turn_to(self.packs)

    def show_voyage(self) -> None:
        dock = self.voyage
        if dock.isVisible() and self.page is not self.welcome:
            dock.panel.setFocus()
        elif self.page is self.welcome:
            dock.fill()
        else:
            dock.beside()

    def show_rules(self, words: str = "", page: str | None = None) -> None:
        self.rules.look_up(words, page or ("coiled" if self.in_voyage else None))

    def _explain(self, page: str, fault: "Fault") -> None:
        self.notice.say(fault.message, ("Read the rule", lambda: self.rules.cite(fault, page)))

    # Starting things

    def may_leave(self) -> bool:
        """Games are kept as they go, so this asks only where keeping one has failed."""
        for document, autosave in self.autosaves.items():
            document.flushing.emit()
            if document.dirty and not autosave.healthy:
                question, cause = f"Save {document.title}?", "It could not be kept automatically."
                answer = dialogs.choose(self, question, cause, "Save", "Go On Without Saving")
                if answer is None or (answer == "Save" and not document.save(self)):
                    return False
        return True

    def new_game(
        self,
        opponent: str | None = None,
        layout: "Layout | None" = None,
        pack: "Pack | None" = None,
    ) -> bool:
        if not self.may_leave():
            return False
        self.game.boot.prepare(opponent, layout, pack)
        self.turn_to(self.game)
        return True

    def start_tutorial(self) -> None:
        if self.may_leave():
            self.game.start_tutorial()
            self.turn_to(self.game)

    def new_voyage(self) -> None:
        if self.may_leave():
            self.show_voyage()
            self.voyage.panel.new_voyage()

    def _play_layout(self, layout: "Layout", pack: "Pack") -> None:
        if self.new_game(None, layout, pack) and layout.operation:
            self.game.boot.start.click()

    def _play_pack(self, path: Path | None, voyage: bool) -> None:
        from desktop.widgets.pack_chooser import PackChooser

        if voyage:
            self.new_voyage()
        else:
            self.new_game()
        for chooser in (self.voyage if voyage else self.game).findChildren(PackChooser):
            chooser.choose(path)

    def edit_layout(self, layout: "Layout", path: Path | None, pack: "Pack") -> None:
        if self.workshop.release():
            self.workshop.open(layout, path, pack)
            self.turn_to(self.workshop)

    def open_path(self, path: Path) -> None:
        try:
            opening.open_path(self, path)
        except FileError as error:
            dialogs.complain(self, f"{path.name} cannot be opened.", error)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in [url for url in event.mimeData().urls() if url.isLocalFile()][:1]:
            # Later, so that a message does not hold up the program that the file came from.
            QTimer.singleShot(0, self, partial(self.open_path, Path(url.toLocalFile())))

    # Preferences

    def set_theme(self, name: Theme) -> None:
        settings().theme = name
        settings().store()
        theme.apply(application())
        for document in self.autosaves:
            document.changed.emit()

    def reset_docks(self) -> None:
        if game := self.built("game"):
            game.reset_docks()
        if (dock := self.built("voyage")) and dock.isVisible():
            dock.beside()

    def _rescue_docks(self) -> None:
        from desktop.widgets.docks import rescue

        rescue(self)

    def flush(self) -> None:
        for document in self.autosaves:
            document.flushing.emit()

    def _release(self, editor: "WorkshopPage | PacksPage") -> bool:
        if editor.document.dirty:
            self.turn_to(editor)
        return editor.release()

    def closeEvent(self, event: QCloseEvent) -> None:
        editors = filter(None, map(self.built, ("workshop", "packs")))
        if not (self.may_leave() and all(map(self._release, editors))):
            event.ignore()
            return
        for autosave in self.autosaves.values():
            autosave.close()
        if game := self.built("game"):
            game.leave()
        settings().arrangement["window"] = bytes(self.saveGeometry().data())
        settings().store()
        event.accept()


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app
