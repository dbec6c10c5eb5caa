"""Trying mistakes again: attempts at marked decisions, with the answer hidden."""

from collections.abc import Callable, Sequence
from functools import partial

from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.attempt import Attempt
from desktop.pages.game.modes.variation import InVariation
from desktop.pages.game.prompts import Coaching, Press, Prompt
from desktop.pages.page import Commands
from desktop.worker_pool import Thinker
from operations.aetherium.play import stand_ins
from operations.aetherium.play.actions import Override
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import Question
from operations.aetherium.review import wording
from operations.aetherium.review.judging import Judged
from operations.aetherium.review.lines import Line, line_of
from operations.aetherium.review.weighing import Better, RetryResult, try_again
from operations.core.dice import Rolled
from operations.core.record import Record
from operations.core.rules import Action, Refusal, refuse
from operations.core.text import percent
from operations.core.tree import Cursor


class Retry(Attempt):
    """An answer is judged before the move that completes it is made, so no die or card is seen.

    `done` is told how it went, once the player is back in the game.
    """

    def __init__(
        self,
        document: GameDocument,
        mistakes: Sequence[Judged],
        index: int,
        done: Callable[[str], object],
    ) -> None:
        self._mistakes, self._index, self._done = mistakes, index, done
        super().__init__(document, self._position(document.played))
        self._solved: set[int] = set()
        self._answer: Line | None = None
        self.verdict: RetryResult | None = None
        self._revealed = False
        self._thinker = Thinker(document)
        self._thinker.answered.connect(self._hear)
        self._thinker.gave_up.connect(self._restart)

    @property
    def mistake(self) -> Judged:
        return self._mistakes[self._index]

    @property
    def _better(self) -> Better:
        assert self.mistake.better
        return self.mistake.better

    def _position(self, game: Record[Position]) -> Cursor[Position]:
        return stand_ins.beside(game, game.step_after(self._better.decision.start))

    def _show_position(self) -> None:
        self._set(self._position(self.document.played))
        self.document.view(None)

    def _restart(self) -> None:
        self._thinker.cancel()
        self._answer, self.verdict, self._revealed = None, None, False
        self._show_position()

    def act(self, actions: Sequence[Action]) -> bool:
        moves = *self.moves, *actions
        if self._answer or self._revealed:
            return False
        try:
            if any(isinstance(move, Override | Rolled) for move in moves):
                raise refuse("turn", "The computer cannot judge what is set by hand.")
            line = line_of(self._better.decision.view, moves)
        except Refusal as refusal:
            self.document.refused.emit(refusal.fault)
            return False
        if not line.complete:
            return super().act(actions)
        self._answer = line
        self._thinker.work(partial(try_again, self._better, moves))
        self._show_position()
        return True

    def _hear(self, verdict: RetryResult) -> None:
        self.verdict = verdict
        if verdict.accepted:
            self._solved.add(self._index)
        self._show_position()

    def _reveal(self) -> None:
        self._thinker.cancel()
        self._answer, self._revealed = self._answer if self.verdict else None, True
        self._show_position()

    def _go_on(self) -> None:
        """To the next mistake, if there is one."""
        if self._index + 1 == len(self._mistakes):
            self._stop(f"You found a better line for {len(self._solved)} of {self._index + 1}.")
        else:
            self._index += 1
            self._restart()

    def _stop(self, news: str = "") -> None:
        self.document.back_to_game(self._better.decision.start)
        self._done(news)

    def _play_it_out(self, line: Line) -> None:
        document = self.document
        self._stop()
        document.enter(InVariation(document, document.played.step_after(document.count)))
        document.act(*line.actions)

    def leave(self) -> None:
        self._thinker.cancel()
        self._thinker.deleteLater()

    def commands(self, usual: Commands) -> Commands:
        return super().commands(usual) | {"hint": self._reveal, "mark-forward": self._go_on}

    @property
    def _accepted(self) -> bool:
        return bool(self.verdict and self.verdict.accepted)

    def _news(self) -> tuple[str, str]:
        better, verdict = self._better, self.verdict
        if self._revealed:
            return "The answer", wording.why(self.mistake)  # the line is at the board's foot
        if verdict is None:
            played = self.mistake.played
            begun = better.decision.start > played.start
            rest = "Its attack is made: find a better finish." if begun else "Play it better."
            task = f"In the game, {played.story} {rest}"
            return ("Judging your line…", "") if self._answer else ("Find a better line", task)
        mistake = self.mistake
        best = mistake.had
        own = max(best - verdict.shortfall * mistake.loss, 0)
        chances = (
            f"The game’s line left {percent(mistake.left)} to win, the computer’s keeps "
            f"{percent(best)}, and yours {percent(own)}."
        )
        title = "✓ Well played" if verdict.accepted else "✗ There is better"
        return title, f"{chances} {verdict.remark}".strip()

    def prompt(self) -> Prompt | None:
        if not (self._answer or self._revealed):
            return None
        played = self.mistake.played
        said = Prompt(self._news()[0], f"In the game, {played.story}", played.player)
        if self._revealed:
            good = self._better.line
            return said._replace(
                buttons=self._ways_on(good), good=good, poor=self._answer, stepped=True
            )
        if self._answer and self._accepted:
            return said._replace(buttons=self._ways_on(self._answer), good=self._answer)
        if self.verdict:
            again = Press("Try again", self._restart, primary=True)
            return said._replace(buttons=[again], poor=self._answer)
        return said

    def _ways_on(self, line: Line) -> list[Press]:
        last = self._index + 1 == len(self._mistakes)
        onward = Press("Finish" if last else "Next mistake", self._go_on, primary=True)
        tip = "Play this line, and go on from it in a variation."
        out = Press("Play it out", partial(self._play_it_out, line), tip=tip)
        return [out, onward] if self.document.can_annotate else [onward]

    def coaching(self, question: Question | None) -> Coaching:
        links = [] if self._revealed else [Press("Show the answer", self._reveal)]
        if not (self._revealed or self._accepted):
            links.append(Press("Skip", self._go_on))
        return Coaching(
            f"{str(self.mistake.mark).capitalize()} · {self._index + 1} of {len(self._mistakes)}",
            *self._news(),
            success=self._accepted if self.verdict and not self._revealed else None,
            links=[*links, Press("Stop", self._stop)],
            mark=self.mistake.mark,
        )
