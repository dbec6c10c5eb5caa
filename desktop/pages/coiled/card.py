"""The card that holds what the player can do now."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.console import Console
from desktop.pages.coiled.pool import Pool
from desktop.widgets.parts import (
    Part,
    alert,
    announce,
    button,
    clear,
    column,
    fill,
    holding,
    label,
    row,
)
from operations.coiled.actions import Role
from operations.coiled.book import Book
from operations.coiled.state import Voyage
from operations.core.rules import Action


class Card(QFrame):
    """`lead` is the control that a player most likely wants next."""

    wants_focus = Signal(QWidget)
    wants_export = Signal()

    def __init__(self, document: Playthrough[Voyage], console: Console) -> None:
        super().__init__()
        self.setProperty("card", True)
        self.document, self._console = document, console
        self.lead: QWidget | None = None
        self.title = label(scale=1.15, bold=True)
        self.task, self._warning = column(gap=4), column(gap=4)
        self.body = column(self.task)
        self._choices = holding(self.body)
        self.setLayout(column(self.title, self._choices, self._warning, margin=10, gap=4))

    @property
    def state(self) -> Voyage:
        assert self.document.record
        return self.document.record.state

    def put(self, title: str, hint: str, *parts: Part) -> None:
        self.title.setText(title)
        fill(self.task, *([label(hint, muted=True)] if hint else []), *parts)

    def button(self, text: str, pressed: Callable[[], object], leads: bool = True) -> QPushButton:
        """The first that `leads` is the primary button."""
        made = button(text, pressed, primary=leads and not self.lead)
        self.lead = self.lead or (made if leads else None)
        return made

    def act(self, text: str, action: Action, leads: bool = True) -> QPushButton:
        return self.button(text, partial(self.document.act, action), leads)

    def pool(self, book: Book, eeb: int) -> Pool:
        pool = Pool(self.document, book, eeb)
        pool.roll.setProperty("primary", not self.lead)
        self.lead = self.lead or pool.roll
        return pool

    def last_word(self, role: Role, matter: str) -> list[QLabel]:
        said = f"{self.state.holder(role)} ({role.label}) has the last word {matter}."
        return [label(said, muted=True)] if self.state.start.multiplayer else []

    def confirm(self, danger: str, go: Callable[[], object]) -> None:
        if not danger:
            go()
            return
        self.dismiss()
        back = button("Think again", self._think_again, primary=True)
        back.setAccessibleDescription(danger)
        fill(self._warning, alert(danger), row(back, button("Go ahead", go), None))
        back.show()
        self.wants_focus.emit(back)
        self._choices.hide()
        announce(self, danger)

    def _think_again(self) -> None:
        self.dismiss()
        self.wants_focus.emit(self.lead or self._console)

    def dismiss(self) -> None:
        self._choices.show()
        clear(self._warning)
