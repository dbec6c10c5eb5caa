"""The end of a game: who won, why, and the ways on."""

from functools import partial

from desktop import theme
from desktop.pages.game.panels.score import Tally
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.page import Host
from desktop.pages.requests import NewGame
from desktop.widgets.parts import button, card, em, heading, label, link, row
from desktop.widgets.shortened import shortened, wrappable
from operations.aetherium.learn.lessons import TUTORIAL
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.table import Seat
from operations.aetherium.play import wording
from operations.aetherium.play.state import Play


class ResultPhase(PhaseScreen[Play]):
    def __init__(self, screen: Screen, host: Host) -> None:
        super().__init__(screen)
        self._host = host

    def _run(self, command: str) -> None:
        self._host.show_page("game")
        self._host.action(command).trigger()

    def present(self, state: Play) -> None:
        outcome, table, curtain = state.outcome, state.table, self.screen.curtain
        assert outcome
        cause = wording.why_ended(outcome.cause, table)
        title = wording.result(outcome, table)
        tally = Tally()
        names = [f"{theme.player_glyph(p)} {shortened(table.name(p), 5.5)}" for p in PLAYERS]
        tally.line("", names, bold=True)
        tally.scores(outcome.items)
        tally.line("Total", outcome.score, bold=True)
        main = button("Rematch on this Server", partial(self._run, "rematch"), primary=True)
        tip = "The chance to win from start to end, and the moments that decided it."
        review = button("Review the game", partial(self._run, "review"), tip=tip)
        other = button("New game", partial(self._run, "new-game"))
        if table.operation.id == TUTORIAL and Seat.EASY in table.seats:
            real_game = partial(self._host.go, NewGame(Seat.EASY))
            other, main = (
                button("Rematch", partial(self._run, "rematch")),
                button("Now play a real game", real_game, primary=True),
            )
        more = {"statistics": "Dice statistics", "save-layout-as": "Save layout…"}
        result = card(
            row(
                heading(table.operation.title),
                None,
                *(link(text, partial(self._run, id)) for id, text in more.items()),
                gap=12,
            ),
            theme.tinted(label(wrappable(title), scale=1.8, bold=True), outcome.winner),
            label(wrappable(cause), muted=True),
            tally,
            row(button("See the board", curtain.lift), review, None, other, main),
            margin=18,
            gap=8,
        )
        result.setMinimumWidth(min(em(35), self.view.width() - 40))
        curtain.draw(result, main)
        self.banner.say(title, cause, outcome.winner)
        self.banner.offer(
            button("Result", curtain.show), button("Review", partial(self._run, "review"))
        )
