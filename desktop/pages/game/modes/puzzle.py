"""A puzzle: a challenge that says nothing until it is asked, or until the activation is over."""

from datetime import date

from desktop.pages.game.modes.challenge import InChallenge
from desktop.pages.game.prompts import Coaching, Press, Prompt
from desktop.pages.page import Commands
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.learn.course import caption_of
from operations.aetherium.learn.puzzles import THEME_NAMES, Puzzle
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.core.text import listed

_HINTS = "Hint: the piece", "Hint: the idea", "Hint: the line"


class InPuzzle(InChallenge[Puzzle]):
    _hints = 0  # that have been given

    @property
    def title(self) -> str:
        return caption_of(self.challenge, date.today())

    @property
    def _state(self) -> Play:
        state = self.line.state
        assert isinstance(state, Play)
        return state

    @property
    def done(self) -> bool:
        return not self.challenge.lacking(self._state)

    def keep(self) -> None:
        if self.done:
            self._course.achieve(self.challenge)

    @property
    def _strayed(self) -> bool:
        return self.moves != self.challenge.solution[: len(self.moves)]

    def _help(self) -> None:
        if self._hints < len(_HINTS):
            self._hints += 1
            self.document.view(None)
        elif self._strayed:
            self.restart()
        else:
            self.document.act(*self.challenge.solution[len(self.moves) :][:1])

    @property
    def _help_caption(self) -> str:
        if self._hints < len(_HINTS):
            return _HINTS[self._hints]
        return "Go back to play it" if self._strayed else "Play the next step"

    def _numbered_line(self) -> str:
        return "\n".join(f"{n}. {step}" for n, step in enumerate(self.challenge.line(), 1))

    def commands(self, usual: Commands) -> Commands:
        return super().commands(usual) | ({} if self.done else {"hint": self._help})

    @property
    def _why_not(self) -> str:
        if attackers := {threat.attacker.name: 0 for threat in self.challenge.dangers(self._state)}:
            return f"{listed(list(attackers))} could still hit your Avatar."
        return "The activation is over, and the goal is not met."

    def prompt(self) -> Prompt | None:
        if self.done:
            return Prompt("Solved", "", PLAYER, self._course.ways_on(self.challenge))
        if self.challenge.is_over(self._state):
            return Prompt("Not this time", self._why_not, PLAYER, self._mending())
        return None

    def coaching(self, question: Question | None) -> Coaching:
        puzzle, state, links = self.challenge, self._state, self._links("All puzzles")
        heading = f"{caption_of(puzzle, date.today())} · {puzzle.difficulty.name.lower()}"
        if self.done:
            theme, idea = THEME_NAMES[puzzle.theme], puzzle.idea()
            own = f"Your own line works. The hinted one:\n{self._numbered_line()}"
            said = idea if puzzle.ends_as_hinted(state) else own
            solved = f"✓ {self._course.tally(puzzle) or 'Solved.'}"
            return Coaching(heading, theme, said, advice=solved, success=True, links=links)
        text = (
            f"One activation, with {puzzle.operation.role(PLAYER).ram or 'no'} RAM and no attack."
        )
        text = f"{text} {puzzle.how(state)}".strip()
        links.insert(0, Press(self._help_caption, self._help))
        card = Coaching(heading, puzzle.task, text, links=links, squares=puzzle.squares(state))
        if puzzle.is_over(state):
            return card._replace(advice=self._why_not, success=False)
        if puzzle.is_lost(state):
            return card._replace(advice="No way is left. Undo, or start again.", success=False)
        if self._hints == 0:
            return card
        piece, squares = puzzle.piece(state)
        if self._hints == 1:
            return card._replace(advice=piece, squares=squares)
        start = "From the start:\n" if self._strayed else ""
        return card._replace(
            advice=f"{piece} {puzzle.idea()}" if self._hints == 2 else start + self._numbered_line()
        )
