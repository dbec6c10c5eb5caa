"""The app, playing a person's seat on their orders: to finish their setup, or to pass a round."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer

from desktop.pages.game.document import GameDocument, Mode
from desktop.pages.game.panels.screen import Orders
from desktop.pages.game.phases.base import SendActions
from operations.aetherium.model.layout import Player
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.core.rules import Action
from operations.core.tree import Step


class Deputy(QTimer):
    """Passes or sets up for a person, for as long as the first step so made is not undone.

    All the later ones are `joined` to what came before, so that one undo takes them back.
    """

    def __init__(self, document: GameDocument) -> None:
        super().__init__(document, singleShot=True)
        self._document = document
        self._standing: dict[tuple[Mode, Step[Position]], tuple[Player, Orders]] = {}
        self._given: tuple[Player, Orders] | None = None  # and yet to be acted on
        self._due: Sequence[Action] = ()
        self._acting = False
        self.timeout.connect(self._act)
        document.acted.connect(self._note)
        document.opened.connect(self._standing.clear)

    def take_orders(self, orders: Orders) -> None:
        """Take over for the person who is being asked now."""
        if question := self._document.mode.question():
            self._given, self._due = (question.player, orders), orders.actions(question.view)
            self._act()
            self._given = None

    def _in_force(self, state: Position) -> dict[Player, Orders]:
        """The orders given in this mode: a variation or an attempt is there to do otherwise."""
        now, standing = self._document.mode, self._standing.items()
        given = (each for (mode, step), each in standing if mode is now and now.line.holds(step))
        return {player: orders for player, orders in given if orders.stand(state)}

    def news(self, state: Position) -> str:
        return " ".join(orders.news for orders in self._in_force(state).values())

    def answers(self, question: Question) -> bool:
        """Whether it has orders for this. If so, it should be asked next."""
        orders = self._in_force(question.view).get(question.player)
        self._due = orders.actions(question.view) if orders else ()
        return bool(self._due)

    def ask(self, question: Question, act: SendActions) -> None:
        self.start()

    def _act(self) -> None:
        self._acting = True
        try:
            self._document.act(*self._due)
        finally:
            self._acting = False

    def _note(self, steps: list[Step[Position]]) -> None:
        """Join the steps that one click makes in setup, whoever makes them, to be undone as one."""
        first, *rest = steps
        self._standing.pop(key := (self._document.mode, first), None)
        first.joined = self._acting and self._given is None
        if self._given:
            self._standing[key] = self._given
        for before, step in zip(steps, rest, strict=False):
            step.joined = self._acting or not isinstance(before.state, Play)
