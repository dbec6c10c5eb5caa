"""A mission: a challenge that is a whole game against the computer, and is kept until it ends."""

from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.challenge import Course, InChallenge
from desktop.pages.game.prompts import Coaching, Press
from operations.aetherium.learn.campaign import Sortie
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.play import guidance, objectives
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play

_TOO_LATE = "As things stand, too few recalibrations are left. You can leave, and start again."


class OnMission(InChallenge[Sortie]):
    assists = True
    _tip_shown = False

    def __init__(self, document: GameDocument, challenge: Sortie, course: Course) -> None:
        super().__init__(document, challenge, course)
        self._start = 2  # after the boot phase's steps, wherever it was resumed

    @property
    def worth_keeping(self) -> bool:
        """From its first choice until its end."""
        return len(self.line.steps) > self._start and not self.document.finished

    @property
    def _heading(self) -> str:
        """One of a player's own pack has no number."""
        return "Mission" if self.name == self.title else self.name

    def describe(self, usual: str) -> str:
        if not isinstance(state := self.line.state, Play):
            return f"Setting up · {self._heading}"
        number, last = objectives.rounds(state)
        return f"Round {number} of {last} · {self._heading}"

    def keep(self) -> None:
        if stars := self.challenge.stars(self.line.state):
            self._course.achieve(self.challenge, *stars)
        if self.worth_keeping:
            self.document.keep_changes()
        else:
            self.document.copy.release(drop=True)

    @property
    def can_undo(self) -> bool:
        return super().can_undo and not self.document.finished

    def undo(self) -> None:
        super().undo()
        self.keep()

    def redo(self) -> None:
        super().redo()
        self.keep()

    def _toggle_tip(self) -> None:
        self._tip_shown = not self._tip_shown
        self.document.view(None)

    def coaching(self, question: Question | None) -> Coaching | None:
        sortie, state = self.challenge, self.line.state
        if not isinstance(state, Play) or state.outcome:
            return None
        optional, idea = sortie.optional(state), sortie.mission.idea
        task, *others = sortie.progress(state)
        zoned = (goal for goal, met in optional if goal.zone and not met)
        tip = Press("Hide tip" if self._tip_shown else "Tip", self._toggle_tip)
        leave = Press("Leave", self._course.show_menu, tip="It is kept, to go on with later.")
        late = _TOO_LATE if sortie.is_too_late(state) else ""
        return Coaching(
            self._heading,
            text=task,
            advice=idea if self._tip_shown else late,
            links=[tip, leave] if idea else [leave],
            squares={at for goal in zoned for at in guidance.squares_for(state, goal, PLAYER)},
            checks=[(words, met) for words, (_, met) in zip(others, optional, strict=True)],
        )
