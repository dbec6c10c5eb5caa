"""The coach of the Tutorial Operation."""

from functools import partial

from desktop.pages.game.document import GameDocument
from desktop.pages.game.prompts import Coaching, Press
from desktop.settings import settings
from operations.aetherium.learn.coach import advice
from operations.aetherium.learn.lessons import TUTORIAL
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play

_AIM = "Whoever holds the Node after the last round wins."


class TutorialCoach:
    def __init__(self, document: GameDocument) -> None:
        self._document, self._wanted = document, True
        document.opened.connect(partial(setattr, self, "_wanted", True))

    def _dismiss(self) -> None:
        self._wanted = False
        self._document.changed.emit()

    def coaching(self, question: Question | None) -> Coaching | None:
        """`question` is what a person here is being asked, if anything."""
        document, state = self._document, self._document.state
        if not (isinstance(state, Play) and state.table.operation.id == TUTORIAL):
            return None
        if state.outcome:
            settings().learn(TUTORIAL)
        if state.outcome or not (self._wanted and document.aids_allowed):
            return None
        hide = Press("Hide", self._dismiss, tip="For the rest of this game.")
        if not (given := question and isinstance(question.view, Play) and advice(question.view)):
            return Coaching("Coach", text=_AIM, links=[hide])
        show = Press(
            "Show me", partial(document.act, *given.actions), tip="Have the coach do this."
        )
        text = given.text if state.activations else f"{_AIM} {given.text}"
        return Coaching("Coach", text=text, links=[show, hide])
