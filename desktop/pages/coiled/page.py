"""Coiled.Spæce as a page."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from desktop.long_work import Cancelled, run_long
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.options import TEXT_SIZES, OptionsDialog
from desktop.pages.coiled.panel import VoyagePanel
from desktop.pages.coiled.publishing.dialog import BookDialog
from desktop.pages.coiled.publishing.edition import excerpt
from desktop.pages.coiled.publishing.pages import poster
from desktop.pages.coiled.toolbar import Toolbar
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import NewVoyage, PlayPack, Request
from desktop.settings import settings
from desktop.widgets.objection import rule_offer
from desktop.widgets.parts import em, row
from desktop.widgets.rules_window import RulesWindow
from desktop.widgets.statistics import show_statistics
from operations.coiled import titles
from operations.coiled.keepsakes import Keep


class CoiledPage(Page):
    id = "coiled"
    document: VoyageDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = VoyageDocument(self)
        self.panel = panel = VoyagePanel(self.document)
        panel.logbook.bar.addWidget(Toolbar(panel.logbook, host))
        panel.setMinimumWidth(em(24))  # its narrow arrangement, whichever is in use
        self.setLayout(row(panel, margin=2))
        panel.changed.connect(self.document.status_changed)
        panel.logbook.turned.connect(self.document.status_changed)
        # Later, or the window would take down a notice about the very change that it is showing.
        panel.logbook.editor.said.connect(
            lambda text: QTimer.singleShot(0, self, partial(host.say, text))
        )
        panel.controls.wants_export.connect(self.export)
        self.document.refused.connect(
            lambda fault: host.say(fault.message, rule_offer(self, fault, "coiled"))
        )

    def commands(self) -> Commands:
        panel, logbook = self.panel, self.panel.logbook
        commands: Commands = {
            "rules": lambda: RulesWindow.of(self).look_up("", "coiled"),
            "go-on": panel.go_on,
            "reset-panels": panel.reset_divider,
        }
        if not (self.document.record and panel.playing):
            return commands
        if pool := panel.controls.pool:
            commands |= {"earn-die": pool.earn_next, "boost": pool.toggle_boost}
        if self.document.record.undoable():
            commands["take-back"] = self.document.take_back
        if not logbook.editor.isReadOnly():
            commands["ask-next"] = panel.instruments.questions.drop_next
            commands |= {f"keep-{kind}": partial(logbook.editor.marker.mark, kind) for kind in Keep}
        return commands | {
            "export": self.export,
            "copy-picture": self.copy_page,
            "statistics": partial(show_statistics, self, self.document),
            "step-back": partial(logbook.turn, -1),
            "step-forward": partial(logbook.turn, 1),
            "spark": panel.spark,
            "yes-or-no": partial(panel.spark, yes_or_no=True),
            "search": logbook.start_search,
            "zoom-in": partial(self._resize_text, 1),
            "zoom-out": partial(self._resize_text, -1),
            "voyage-options": self._show_options,
            "full-page": lambda: panel.set_full_page(not panel.full_page),
        }

    def _resize_text(self, steps: int) -> None:
        size = round(100 * settings().text_scale) + steps * TEXT_SIZES.step
        settings().text_scale = max(TEXT_SIZES[0], min(size, TEXT_SIZES[-1])) / 100
        settings().store()
        self.panel.follow_settings()

    def _show_options(self) -> None:
        dialog = OptionsDialog(self, self.document)
        dialog.changed.connect(self.panel.follow_settings)
        dialog.open()

    def export(self) -> None:
        self.document.commit()
        dialog = BookDialog(self, self.document)
        dialog.exported.connect(lambda path: self.host.say(f"Exported to {path}"))
        dialog.open()
        dialog.set_pages()

    def copy_page(self) -> None:
        self.document.commit()
        book, scene = self.document.book, self.panel.logbook.scene
        work = partial(poster, excerpt(book, scene))
        try:
            QApplication.clipboard().setImage(run_long(self, "Drawing the chapter…", work))
        except Cancelled:
            return
        self.host.say(f"“{titles.of_chapter(book, scene.chapter).whole}” is copied as a picture.")

    def receive(self, request: Request) -> bool:
        if not isinstance(request, NewVoyage | PlayPack):
            return super().receive(request)
        self.host.show_page(self.id)
        self.panel.new_voyage()
        if isinstance(request, PlayPack):
            self.panel.form.packs.choose(request.path)
        return True

    def enter(self) -> None:
        focus = QApplication.focusWidget()
        if not (focus and focus.isVisible() and self.isAncestorOf(focus)):
            self.panel.take_focus()
