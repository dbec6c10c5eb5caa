"""A lesson: a challenge with a coach, who knows the next step and calls a dead end."""

from desktop.pages.game.modes.challenge import InChallenge
from desktop.pages.game.prompts import Coaching, Press, Prompt
from desktop.pages.page import Commands
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.learn.lessons import Lesson, lessons
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import Question
from operations.core.rules import Action
from operations.core.tree import Step


class InLesson(InChallenge[Lesson]):
    _solved: tuple[Step[Position] | None, Action | None] = None, None
    _hinted = False

    @property
    def done(self) -> bool:
        return not self.challenge.lacking(self.line.state)

    @property
    def next_step(self) -> Action | None:
        if (tip := self.line.tip) is not self._solved[0]:
            self._solved = tip, self.challenge.next_step(tip.state)
        return self._solved[1]

    def keep(self) -> None:
        if self.done:
            self._course.achieve(self.challenge)

    def undo(self) -> None:
        """Right out of a dead end, since one click may have taken several steps into it."""
        super().undo()
        while self.can_undo and self.next_step is None and not self.done:
            super().undo()

    def show_me(self) -> None:
        if self.next_step:
            self.document.act(self.next_step)

    def _help(self) -> None:
        """First in words, and then by taking the next step."""
        if self._hinted:
            self.show_me()
        else:
            self._hinted = True
            self.document.view(None)

    def commands(self, usual: Commands) -> Commands:
        return super().commands(usual) | ({"hint": self._help} if "hint" in usual else {})

    @property
    def _dead_end(self) -> str:
        passed = isinstance(self.line.tip.action, EndActivation) and not self.challenge.needs_ending
        return "Ending the activation gave up the turn." if passed else self.challenge.stuck

    def prompt(self) -> Prompt | None:
        if self.done:
            ways = [Press("Again", self.restart), *self._course.ways_on(self.challenge)]
            return Prompt("Lesson done", "", PLAYER, ways)
        if self.next_step is None:
            return Prompt("A dead end", self._dead_end, PLAYER, self._mending())
        return None

    def coaching(self, question: Question | None) -> Coaching:
        lesson, links = self.challenge, self._links("All lessons")
        card = Coaching(
            f"{self.name} of {len(lessons())}",
            lesson.title,
            lesson.teaches,
            lesson.task,
            links=links[-1:],
            squares=lesson.squares(self.line.state),
        )
        if self.done:
            return card._replace(text=lesson.learnt, task="", advice="✓ Done", success=True)
        if self.next_step is None:
            return card._replace(advice=self._dead_end, success=False)
        if question is None:
            return card
        if not self._hinted:
            return card._replace(links=[Press("Hint", self._help), *links])
        show = Press("Show me", self.show_me, tip="Have the coach take the next step.")
        return card._replace(advice=lesson.hint, links=[show, *links])
