"""The bar under the book, which holds what the player can do now."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import words
from desktop.widgets.flow import Flow
from desktop.widgets.parts import (
    Part,
    alert,
    announce,
    button,
    clear,
    column,
    fill,
    holding,
    key_name,
    label,
    literal,
    row,
)
from desktop.widgets.shortened import Shortened
from operations.coiled.actions import Station
from operations.coiled.state import Voyage
from operations.core.rules import Action


class ActionBar(QFrame):
    """A title and some buttons. `lead` is the one that goes on, and typing goes to any `field`."""

    wants_focus = Signal()
    wants_export = Signal()

    def __init__(self, document: VoyageDocument) -> None:
        super().__init__()
        self.setProperty("bar", True)
        self.document = document
        self.lead: QPushButton | None = None
        self.field: QWidget | None = None
        self._back: QPushButton | None = None
        self.title = Shortened(scale=1.1, bold=True)
        keys = key_name("Ctrl+Return").replace("Return", "Enter")
        self._keys = label(f"{keys} goes on", scale=0.85, muted=True, wrap=False)
        self.body, self.buttons, self._warning = column(gap=3), Flow(gap=5), column(gap=4)
        self.choices = holding(column(self.body, self.buttons, gap=5))
        self.top = top = row(self.title, self._keys, gap=10, grow=0)
        self.setLayout(parts := column(top, self.choices, self._warning, gap=2))
        parts.setContentsMargins(12, 6, 12, 8)

    @property
    def state(self) -> Voyage:
        """The position, with the crew called by their names."""
        book = self.document.book
        return book.names.aboard(book.record.state)

    def _park_focus(self) -> None:
        """Hold the focus, or Qt would hand it to whatever follows a control that is going."""
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.setFocus()

    def reset(self) -> None:
        self._park_focus()
        self.lead = self.field = None
        self._keys.hide()
        clear(self.body)
        clear(self.buttons)
        self.dismiss()

    def put(self, title: str, hint: str = "", *parts: Part) -> None:
        self.title.setText(title)
        fill(self.body, *([words(hint, scale=0.95, muted=True)] if hint else []), *parts)

    def _button(
        self, text: str, pressed: Callable[[], object], primary: bool, tip: str
    ) -> QPushButton:
        made = button(text, pressed, primary=primary, tip=tip)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the writing
        return made

    def button(
        self, text: str, pressed: Callable[[], object], leads: bool = True, tip: str = ""
    ) -> QPushButton:
        """Add a button. The first that `leads` is the primary one."""
        made = self._button(text, pressed, leads and not self.lead, tip)
        self.lead = self.lead or (made if leads else None)
        self._keys.setVisible(self.lead is not None and not self.document.finished)
        self.buttons.addWidget(made)
        return made

    def act(self, text: str, action: Action, leads: bool = True, tip: str = "") -> QPushButton:
        return self.button(text, partial(self.document.act, action), leads, tip)

    def menu(self, text: str, choices: Iterable[tuple[str, Callable[[], object]]]) -> None:
        made = self.button(text, lambda: None, leads=False)
        made.setMenu(menu := QMenu(made))
        made.setProperty("opens", True)
        for caption, chosen in choices:
            menu.addAction(literal(caption), chosen)

    def last_word(self, role: Station, matter: str) -> str:
        said = f"{self.state.holder(role)} ({role.label}) has the last word {matter}."
        return said if self.state.start.multiplayer else ""

    def go_on(self) -> None:
        if lead := self._back or self.lead:
            lead.click()

    def confirm(self, danger: str, go: Callable[[], object]) -> None:
        """Do `go`, but if there is any danger, ask first."""
        if not danger:
            go()
            return
        self.dismiss()
        self._back = back = self._button("Think again", self._think_again, True, "")
        back.setAccessibleDescription(danger)
        ahead = self._button("Go ahead", go, False, "")
        fill(self._warning, alert(danger), row(back, ahead, None))
        back.show()
        back.setFocus()
        self.choices.hide()
        announce(self, danger)

    def _think_again(self) -> None:
        self.wants_focus.emit()
        self.dismiss()

    def dismiss(self) -> None:
        if self._back:
            self._park_focus()
        self._back = None
        self.choices.show()
        clear(self._warning)
