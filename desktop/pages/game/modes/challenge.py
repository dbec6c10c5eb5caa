"""What lessons, puzzles and missions share: each is an attempt at a challenge."""

from typing import Generic, Protocol, TypeVar

from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.attempt import Attempt
from desktop.pages.game.prompts import Press
from operations.aetherium.learn.challenges import Challenge
from operations.aetherium.learn.course import name_of

C = TypeVar("C", bound=Challenge)


class Course(Protocol):
    """The page that a challenge is played on, which knows what comes before and after it."""

    def begin(self, challenge: Challenge) -> bool: ...

    def show_menu(self) -> bool: ...

    def achieve(self, challenge: Challenge, *ids: str) -> None:
        """Keep that it has been done, with the `ids` of any optional goals."""

    def tally(self, puzzle: Challenge) -> str:
        """What solving a puzzle has brought the player to."""

    def ways_on(self, challenge: Challenge) -> list[Press]:
        """What to do once it is done. The last is what to play next."""


class InChallenge(Attempt, Generic[C]):
    def __init__(self, document: GameDocument, challenge: C, course: Course) -> None:
        super().__init__(document, document.played)
        self.challenge, self._course = challenge, course
        self.name = name_of(challenge)

    @property
    def worth_keeping(self) -> bool:
        return False

    @property
    def title(self) -> str:
        return self.challenge.title

    def restart(self) -> None:
        """From the start, with any hints that have been given."""
        self.line.rewind(self._start)
        self.document.view(None)

    def _mending(self) -> tuple[Press, Press]:
        return Press("Undo", self.document.undo), Press("Try again", self.restart, primary=True)

    def _links(self, menu: str) -> list[Press]:
        again = [Press("Start again", self.restart)] if self.can_undo else []
        return [*again, Press(menu, self._course.show_menu)]
