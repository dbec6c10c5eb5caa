"""Trying a mistake again, with the answer hidden."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton

from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.review.document import ReviewDocument
from desktop.pages.game.review.past import show_lines
from desktop.pages.game.review.signs import Sign, name_of
from desktop.pages.game.seats.person import Here
from desktop.pages.game.thinker import Thinker
from desktop.widgets.parts import (
    Part,
    announce,
    button,
    column,
    em,
    heading,
    holding,
    label,
    link,
    row,
)
from desktop.widgets.shortened import wrappable
from operations.aetherium.play import seats
from operations.aetherium.play.actions import Override
from operations.aetherium.review.judging import Attempt, Better, Judged, try_again
from operations.aetherium.review.lines import Line, line_of
from operations.core.dice import Rolled
from operations.core.margin import Moves
from operations.core.rules import Refusal, refuse


class Retry:
    """An answer is taken before the move that completes it is made, so no die or card is seen."""

    def __init__(
        self, screen: Screen, document: ReviewDocument, here: Here, done: Callable[[str], object]
    ) -> None:
        self._screen, self._document, self._here, self._done = screen, document, here, done
        self._mistakes: Sequence[Judged] = ()
        self._index = 0
        self._solved: set[int] = set()
        self._answer: Line | None = None
        self.attempt: Attempt | None = None
        self._revealed = False
        self.thinker = Thinker(screen)
        self.thinker.answered.connect(self._hear)
        self.thinker.gave_up.connect(self._restart)

    @property
    def active(self) -> bool:
        return self._document.examiner is not None

    @property
    def mistake(self) -> Judged:
        return self._mistakes[self._index]

    @property
    def _better(self) -> Better:
        assert self.mistake.better
        return self.mistake.better

    def begin(self, mistakes: Sequence[Judged], index: int = 0) -> None:
        self._mistakes, self._index, self._solved = mistakes, index, set()
        self._restart()

    def _restart(self) -> None:
        self.thinker.forget()
        self._answer, self.attempt, self._revealed = None, None, False
        self._set()

    def _set(self) -> None:
        self._screen.playback.skip()
        self._document.examine(self._better.decision.start, self._examine)

    def _examine(self, moves: Moves) -> bool:
        if self._answer or self._revealed:
            return True
        try:
            if any(isinstance(move, Override | Rolled) for move in moves):
                raise refuse("turn", "The computer cannot judge what is set by hand.")
            line = line_of(self._better.decision.view, moves)
        except Refusal as refusal:
            self._document.refused.emit(refusal.fault)
            return True
        if line.complete:
            self._answer = line
            self.thinker.work(partial(try_again, self._better, moves))
            self._set()
        return line.complete

    def _hear(self, attempt: Attempt) -> None:
        if self.active:
            self.attempt = attempt
            self._solved |= {self._index} if attempt.accepted else set()
            self._set()

    def reveal(self) -> None:
        self.thinker.forget()
        self._answer, self._revealed = self._answer if self.attempt else None, True
        self._set()

    def go_on(self) -> None:
        """To the next mistake, if there is one."""
        if self._index + 1 == len(self._mistakes):
            return self.stop(
                f"You found a better line for {len(self._solved)} of {self._index + 1}."
            )
        self._index += 1
        return self._restart()

    def stop(self, news: str = "") -> None:
        self.thinker.close()
        self._document.back_to_game(self._better.decision.start)
        self._done(news)

    def _play_it_out(self, line: Line) -> None:
        self.stop()
        self._document.play_on()
        self._document.act(*line.actions)

    # On screen

    def prompt(self) -> None:
        played, better, document = self.mistake.played, self._better, self._document
        if not (self._answer or self._revealed):
            if turn := document.aside and seats.question_of(document.aside):
                self._here.ask(turn, document.act)
            return
        accepted = bool(self.attempt and self.attempt.accepted)
        if self._revealed:
            show_lines(self._screen, better.line, self._answer)
        elif self.attempt:
            show_lines(self._screen, *(self._answer, None) if accepted else (None, self._answer))
        self._screen.overlays.hand.hold()
        self._screen.recap_line.follow(())
        self._screen.banner.say(self._news()[0], f"In the game, {played.story}", played.player)
        self._screen.banner.offer(*(ways := self._ways(accepted)))
        if ways:
            self._screen.wait_at(ways[-1])

    def _ways(self, accepted: bool) -> list[QPushButton]:
        last = self._index + 1 == len(self._mistakes)
        if accepted or self._revealed:
            line = self._answer if self._answer and not self._revealed else self._better.line
            tip = "Play this line, and go on from it in a variation."
            out = [button("Play it out", partial(self._play_it_out, line), tip=tip)]
            onward = button("Finish" if last else "Next mistake", self.go_on, primary=True)
            return [*out * self._document.can_annotate, onward]
        return [button("Try again", self._restart, primary=True)] if self.attempt else []

    def _news(self) -> tuple[str, str]:
        better, attempt = self._better, self.attempt
        if self._revealed:
            return "The answer", f"{better.plan}\n\n{better.reason.text}"
        if attempt is None:
            story = self.mistake.played.story
            task = f"In the game, {story} Play this activation better."
            return ("Judging your line…", "") if self._answer else ("Find a better line", task)
        chances = (
            f"Your line has {attempt.chance:.0%} to win. The game’s had "
            f"{better.played_chance:.0%}, and the best has {better.best_chance:.0%}."
        )
        title = "✓ Well played" if attempt.accepted else "✗ There is better"
        return title, f"{chances} {attempt.remark}".strip()

    def show_card(self) -> None:
        """Beside the board, in the coach's place."""
        (title, text), mistake = self._news(), self.mistake
        top: list[Part] = [Sign(mistake.mark)] if mistake.mark else []
        top.append(heading(f"{name_of(mistake)} · {self._index + 1} of {len(self._mistakes)}"))
        headline = label(title, scale=1.15, bold=True)
        if self.attempt and not self._revealed:
            headline.setProperty("good" if self.attempt.accepted else "alert", True)
        links = [] if self._revealed else [link("Show the answer", self.reveal)]
        if not (self._revealed or (self.attempt and self.attempt.accepted)):
            links.append(link("Skip", self.go_on))
        ways = row(*links, None, link("Stop", self.stop), gap=12)
        words = label(wrappable(text), scale=0.95)
        card = holding(column(row(*top, None, gap=4), headline, words, ways, margin=2, gap=3))
        card.setFixedWidth(em(14))  # or the board would move with each sentence
        self._screen.overlays.coach.hold(card)
        announce(self._screen, f"{title}. {text}")
