"""A lesson: an attempt at a prepared position, with a coach who knows the next step."""

from collections.abc import Callable
from functools import partial

from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.attempt import Attempt
from desktop.pages.game.prompts import Coaching, Press, Prompt
from desktop.pages.page import Commands
from desktop.settings import settings
from operations.aetherium.learn.lessons import PUPIL, Lesson, lessons
from operations.aetherium.learn.solving import next_step
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import Question
from operations.core.rules import Action
from operations.core.tree import Step


class InLesson(Attempt):
    """`begin` opens a lesson, or with None their menu. `tutorial` is what follows the last."""

    def __init__(
        self,
        document: GameDocument,
        lesson: Lesson,
        begin: Callable[[Lesson | None], object],
        tutorial: Callable[[], object],
    ) -> None:
        super().__init__(document, document.played)
        self.lesson, self._begin, self._tutorial = lesson, begin, tutorial
        self._solved: tuple[Step[Position] | None, Action | None] = None, None

    @property
    def worth_keeping(self) -> bool:
        return False

    @property
    def title(self) -> str:
        return self.lesson.title

    @property
    def done(self) -> bool:
        return not self.lesson.lacking(self.line.state)

    @property
    def next_step(self) -> Action | None:
        """Towards the goal. There is none once it is met, or at a dead end."""
        if (tip := self.line.tip) is not self._solved[0]:
            self._solved = tip, None if self.done else next_step(self.lesson, tip.state)
        return self._solved[1]

    def keep(self) -> None:
        if self.done:
            settings().learn(self.lesson.id)

    def show_me(self) -> None:
        if self.next_step:
            self.document.act(self.next_step)

    def commands(self, usual: Commands) -> Commands:
        return super().commands(usual) | ({"hint": self.show_me} if "hint" in usual else {})

    @property
    def _dead_end(self) -> str:
        passed = isinstance(self.line.tip.action, EndActivation)
        return "Ending the activation gave up the turn." if passed else self.lesson.stuck

    def prompt(self) -> Prompt | None:
        lesson, again = self.lesson, partial(self._begin, self.lesson)
        if self.done:
            onward = Press("Play the Tutorial", self._tutorial, primary=True)
            if later := lessons()[lessons().index(lesson) + 1 :]:
                onward = Press("Next lesson", partial(self._begin, later[0]), primary=True)
            return Prompt("Lesson done", lesson.learnt, PUPIL, [Press("Again", again), onward])
        if self.next_step is None:
            ways = Press("Undo", self.document.undo), Press("Try again", again, primary=True)
            return Prompt("A dead end", self._dead_end, PUPIL, ways)
        return None

    def coaching(self, question: Question | None) -> Coaching:
        lesson, step = self.lesson, self.next_step
        menu = Press("All lessons", partial(self._begin, None))
        card = Coaching(
            f"Lesson {lessons().index(lesson) + 1} of {len(lessons())}",
            lesson.title,
            lesson.teaches,
            lesson.task,
            links=[menu],
            squares=lesson.squares(self.line.state),
        )
        if self.done:
            return card._replace(text=lesson.learnt, task="", advice="✓ Done", success=True)
        if step is None:
            return card._replace(advice=self._dead_end, success=False)
        if question is None:
            return card
        links = [Press("Show me", self.show_me, tip="Have the coach take the next step.")]
        if self.can_undo:
            links.append(Press("Start again", partial(self._begin, lesson)))
        return card._replace(advice=lesson.advice_on(step), links=[*links, menu])
