"""What a battle report says, for its template to lay out. It shows only what an onlooker saw."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from desktop.board.positions import scenery_of
from desktop.export import report_pictures as pictures
from desktop.export.html import render
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Play
from operations.aetherium.play.wording import score_label, tell, victory, why_ended
from operations.aetherium.review import wording
from operations.aetherium.review.activations import Steps
from operations.aetherium.review.judging import Grade, Judged
from operations.aetherium.review.summary import ESTIMATES, Review
from operations.aetherium.setup.boot import Boot
from operations.core.text import isolated

_NOTABLE = 0.05  # the luck of a roll that is worth a line in the story


def _score(state: Play) -> str:
    return "{}–{}".format(*objectives.score(state))


class ReportPage:
    def __init__(self, steps: Steps, review: Review, comments: Mapping[int, str]) -> None:
        state = steps[-1].state
        assert not isinstance(state, Boot)
        self._steps, self._review, self._comments, self._state = steps, review, comments, state
        rounds = groupby(review.activations, lambda each: each.played.round)
        self.rounds = [(number, list(judged)) for number, judged in rounds]
        self.result, self.cause, self.over = "Being set up", "", False
        self.scores: list[tuple[str, object]] = []
        if isinstance(state, Play):
            items = objectives.itemised(state)
            self.scores = [(score_label(each.goal, state.table), each.points) for each in items]
            self.scores.append(("Total", objectives.score(state)))
            self.result = f"Still being played, at {_score(state)}"
            if outcome := state.outcome:
                how = " outright" if outcome.outright and outcome.winner else f", {_score(state)}"
                self.result, self.over = victory(outcome.winner, state.table) + how, True
                self.cause = why_ended(outcome.cause, state.table)

    def html(self) -> Iterator[str]:
        table = self._state.table
        return render(
            "battle-report.html",
            title=isolated(f"{' v '.join(table.names)}: {table.operation.title}"),
            report=self,
            review=self._review,
            table=table,
            players=PLAYERS,
            marks=Grade,
            estimates=ESTIMATES,
            wording=wording,
            pictures=pictures,
        )

    def last_board(self) -> bytes:
        return pictures.board(scenery_of(self._state), whole=True)

    def board_after(self, judged: Judged) -> bytes:
        return pictures.board(scenery_of(judged.played.after))

    def score_after(self, judged: Judged) -> str:
        return _score(judged.played.after)

    def graph(self) -> list[tuple[float, float]]:
        """Player 1's chance at first and after each activation, in hundredths across and down."""
        judged = self._review.activations
        chances = [judged[0].before, *(each.chance for each in judged)]
        return [
            (round(100 * number / len(judged), 2), round(100 * (1 - each), 2))
            for number, each in enumerate(chances)
        ]

    def comments(self, judged: Judged | None) -> list[str]:
        """The players' comments on an activation, or else on the setup."""
        start = judged.played.start if judged else 0
        later = (each.played.start for each in self._review.activations)
        end = next((at for at in later if at > start or not judged), len(self._steps) + 1)
        return [text for count, text in sorted(self._comments.items()) if start <= count < end]

    def lucky_rolls(self, judged: Judged) -> Iterator[str]:
        for throw, luck in zip(judged.played.throws, judged.weighed.lucks, strict=True):
            if abs(luck) >= _NOTABLE:
                step, kind = self._steps[throw.start], "Good" if luck > 0 else "Bad"
                yield f"{kind} luck, {wording.points(luck)}. {tell(step.events[0], step.state)}"
