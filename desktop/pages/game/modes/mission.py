"""A mission: a challenge that is a whole game against the computer, and is kept until it ends."""

from desktop.pages.game.modes.challenge import InChallenge
from desktop.pages.game.prompts import Coaching, Press
from operations.aetherium.learn.campaign import Sortie
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.play import guidance, objectives
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play


class OnMission(InChallenge[Sortie]):
    assists = True
    _folded = True  # whether the card leaves out the mission's idea

    @property
    def worth_keeping(self) -> bool:
        """From its first choice, which follows the boot phase's two steps, until its end."""
        return len(self.line.steps) > 2 and not self.document.finished

    def describe(self, usual: str) -> str:
        state = self.line.state
        stands = (
            "Round {} of {}".format(*objectives.rounds(state))
            if isinstance(state, Play)
            else "Loading"
        )
        return f"{stands} · {'A mission' if self.name == self.title else self.name}"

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

    def _fold(self, folded: bool) -> None:
        self._folded = folded
        self.document.view(None)

    def coaching(self, question: Question | None) -> Coaching | None:
        sortie, state = self.challenge, self.line.state
        if not isinstance(state, Play) or state.outcome:
            return None
        optional = sortie.optional(state)
        zoned = (goal for goal, met in optional if goal.zone and not goal.piece and not met)
        card = Coaching(
            "Mission" if self.name == self.title else self.name,
            text=sortie.task,
            links=[
                Press("Tip", lambda: self._fold(False)),
                Press("Leave", self._course.show_menu, tip="It is kept, to go on with later."),
            ],
            squares={at for goal in zoned for at in guidance.squares_for(state, goal, PLAYER)},
            checks=[(state.table.words.order(goal), met) for goal, met in optional],
        )
        if not sortie.mission.idea:
            return card._replace(links=card.links[1:])
        if not self._folded:
            return card._replace(
                advice=sortie.mission.idea,
                links=[Press("Hide tip", lambda: self._fold(True)), card.links[1]],
            )
        return card
