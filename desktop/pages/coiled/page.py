"""Coiled.Spæce as a page."""

from functools import partial

from PySide6.QtWidgets import QApplication

from desktop.long_work import Cancelled, run_long
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.panel import VoyagePanel
from desktop.pages.coiled.publishing.dialog import BookDialog
from desktop.pages.coiled.publishing.edition import excerpt
from desktop.pages.coiled.publishing.pages import poster
from desktop.pages.coiled.toolbar import Toolbar
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import NewVoyage, PlayPack, Request
from desktop.widgets.objection import rule_offer
from desktop.widgets.parts import em, row
from desktop.widgets.rules_window import RulesWindow
from desktop.widgets.statistics import show_statistics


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
        return commands | {
            "export": self.export,
            "copy-picture": self.copy_page,
            "statistics": partial(show_statistics, self, self.document),
            "next-question": logbook.next_question,
            "step-back": partial(logbook.turn, -1),
            "step-forward": partial(logbook.turn, 1),
            "add-note": logbook.add_note,
            "spark": logbook.spark,
            "search": logbook.start_search,
            "full-page": lambda: panel.set_full_page(not panel.full_page),
        }

    def export(self) -> None:
        self.document.commit()
        dialog = BookDialog(self, self.document.book, self.document.title)
        dialog.exported.connect(lambda path: self.host.say(f"Exported to {path}"))
        dialog.open()
        dialog.set_pages()

    def copy_page(self) -> None:
        self.document.commit()
        book, page = self.document.book, self.panel.logbook.page
        work = partial(poster, excerpt(book, page))
        try:
            QApplication.clipboard().setImage(run_long(self, "Drawing the page…", work))
        except Cancelled:
            return
        self.host.say(f"“{book.heading(page)}” is copied as a picture.")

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
