"""Coiled.Spæce as a page."""

from functools import partial

from PySide6.QtCore import Qt

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.panel import VoyagePanel
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import NewVoyage, PlayPack, Request
from desktop.widgets.objection import rule_offer
from desktop.widgets.parts import em, row
from desktop.widgets.rules_window import RulesWindow
from desktop.widgets.statistics import show_statistics
from operations.coiled.game import VOYAGE, describe
from operations.coiled.state import Voyage


class VoyageDocument(Playthrough[Voyage]):
    @property
    def finished(self) -> bool:
        return bool(self.record and self.record.state.finished)

    @property
    def title(self) -> str:
        named = self.record and not self.target.path and self.record.first.start.title
        return named or super().title


class CoiledPage(Page):
    id = "coiled"
    document: VoyageDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = VoyageDocument(self, VOYAGE, describe)
        self.panel = VoyagePanel(self.document)
        self.panel.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.panel.setMinimumWidth(em(24))  # its narrow arrangement, whichever is in use
        self.setLayout(row(self.panel, margin=2))
        self.panel.exported.connect(lambda path: host.say(f"Exported to {path}"))
        self.document.refused.connect(
            lambda fault: host.say(fault.message, rule_offer(self, fault, "coiled"))
        )

    def commands(self) -> Commands:
        commands: Commands = {"rules": lambda: RulesWindow.of(self).look_up("", "coiled")}
        if self.document.record:
            commands["export"] = self.panel.export
            commands["statistics"] = partial(show_statistics, self, self.document)
        return commands

    def receive(self, request: Request) -> bool:
        if not isinstance(request, NewVoyage | PlayPack):
            return super().receive(request)
        self.host.show_page(self.id)
        self.panel.new_voyage()
        if isinstance(request, PlayPack):
            self.panel.form.packs.choose(request.path)
        return True

    def enter(self) -> None:
        self.panel.setFocus()
