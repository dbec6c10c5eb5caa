"""The end of a game: who won, what decided it, and what to play next."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QRadialGradient, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from desktop import theme
from desktop.board import ink
from desktop.pages.game.panels.cards import portrait
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.page import Host
from desktop.pages.requests import Learn, NewGame
from desktop.settings import settings
from desktop.widgets.drawing import faded
from desktop.widgets.parts import button, column, em, label, link, row, set_tip
from desktop.widgets.shortened import shortened, wrappable
from operations.aetherium.learn.lessons import TUTORIAL
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.aetherium.model.table import Seat, Table
from operations.aetherium.play import wording
from operations.aetherium.play.state import Play

_COUNT_MS = 1100
_MOST_PORTRAITS = 7
_HARDER = {Seat.EASY: Seat.NORMAL, Seat.NORMAL: Seat.HARD}


def centred(text: str, scale: float = 1, *, bold: bool = False, muted: bool = False) -> QLabel:
    made = label(wrappable(text), scale=scale, bold=bold, muted=muted)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def _programs(state: Play, players: Sequence[Player], side: int) -> Iterator[QLabel]:
    """Each Avatar is the largest, and those that were deleted are faint."""
    for player in players:
        for card in state.table.cards(player)[: _MOST_PORTRAITS // len(players)]:
            made = portrait(card, player, side * 5 // 4 if card.kind is Kind.AVATAR else side)
            made.setEnabled(card not in state.side(player).deleted)
            set_tip(made, card.title)
            yield made


class _Score(QWidget):
    """Both totals, which count up as they come into sight."""

    def __init__(self, table: Table, score: tuple[int, int], scale: float) -> None:
        super().__init__()
        self._score = score
        self._totals = [theme.tinted(centred("", scale, bold=True), p) for p in PLAYERS]
        names = (f"{theme.player_glyph(p)} {shortened(table.name(p), 7)}" for p in PLAYERS)
        first, second = (theme.tinted(label(n, wrap=False), p) for p, n in enumerate(names, 1))
        dash = label("–", scale=scale * 0.7, muted=True, wrap=False)
        first.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for each in (first, second):
            each.setMinimumWidth(em(8.5))  # alike, so that the score is in the middle
        for each in self._totals:
            each.setMinimumWidth(em(1.3 * scale))
        self.setLayout(row(None, first, self._totals[0], dash, self._totals[1], second, None))
        self.setAccessibleName(f"Score: {score[0]} to {score[1]}")
        self.count = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.count.setEasingCurve(QEasingCurve.Type.OutQuad)
        self.count.valueChanged.connect(self._show)
        self._show(1)

    def _show(self, share: float) -> None:
        """At one pace, so that the winner's goes on after the other has stopped."""
        for total, points in zip(self._totals, self._score, strict=True):
            total.setText(str(min(points, round(share * max(self._score)))))

    def showEvent(self, event: QShowEvent) -> None:
        if settings().animation:
            self.count.setDuration(_COUNT_MS // settings().speed)
            self.count.start()


class Spotlight(QFrame):
    """A card that is lit from above in the winner's colour."""

    def __init__(self, winner: Player | None) -> None:
        super().__init__()
        self._light = ink.colour_of(winner) if winner else ink.FAINT

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, area = QPainter(self), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        glow = QRadialGradient(area.center().x(), area.height() * 0.14, area.width() * 0.5)
        glow.setStops([(0, faded(self._light, 0.34)), (1, faded(self._light, 0))])
        painter.setPen(ink.pen(faded(self._light, 0.6), 1.5))
        for brush in (self.palette().window(), QBrush(glow)):
            painter.setBrush(brush)
            painter.drawRoundedRect(area, 14, 14)


class ResultPhase(PhaseScreen[Play]):
    def __init__(self, screen: Screen, host: Host) -> None:
        super().__init__(screen)
        self._host = host

    def _run(self, command: str) -> None:
        self._host.show_page("game")
        self._host.action(command).trigger()

    def _ways_on(self, table: Table, winner: Player | None) -> list[QPushButton]:
        """The last is what to play next."""
        rematch, beaten = partial(self._run, "rematch"), winner and table.seat(opponent(winner))
        if table.operation.id == TUTORIAL and Seat.EASY in table.seats:
            caption, level = "Now play a real game", Seat.EASY
        elif winner and beaten and beaten in _HARDER and table.seat(winner) is Seat.HUMAN:
            caption, level = f"Take on the {_HARDER[beaten]} computer", _HARDER[beaten]
        else:
            other = button("New game", partial(self._run, "new-game"))
            return [other, button("Rematch on this Server", rematch, primary=True)]
        onward = button(caption, partial(self._host.go, NewGame(level)), primary=True)
        return [button("Rematch", rematch), onward]

    def present(self, state: Play) -> None:
        outcome, table, curtain = state.outcome, state.table, self.screen.curtain
        assert outcome
        winner, title = outcome.winner, wording.result(outcome, table)
        cause, roomy = wording.why_ended(outcome.cause, table), self.view.height() > em(30)
        review, (*others, main) = partial(self._run, "review"), self._ways_on(table, winner)
        tip = "The chance to win from start to end, and the moments that decided it."
        links = (
            link("See the board", self._look),
            link("Dice statistics", partial(self._run, "statistics")),
            link("Keep this Server…", partial(self._run, "save-layout")),
        )
        next_up = f"Next up: {settings().up_next or 'the lessons, the campaign and puzzles'}"
        onward = link(next_up, partial(self._host.go, Learn(onward=bool(settings().up_next))))
        programs = _programs(state, [winner] if winner else PLAYERS, em(3.6 if roomy else 2.2))
        stage = Spotlight(winner)
        stage.setLayout(
            column(
                row(None, *programs, None, gap=8),
                theme.tinted(centred(title, 2.3 if roomy else 1.6, bold=True), winner),
                _Score(table, outcome.score, 2.6 if roomy else 1.6),
                centred(f"{cause}\n{wording.what_decided(outcome, table)}".strip(), 1.05),
                row(None, button("Review the game", review, tip=tip), *others, main, None),
                column(row(None, *links, None, gap=18), row(None, onward, None), gap=0),
                margin=22 if roomy else 12,
                gap=12 if roomy else 6,
            )
        )
        stage.setMinimumWidth(min(em(36), self.view.width() - 24))
        curtain.draw(stage, main)
        self.banner.say(title, cause, winner)

    def _look(self) -> None:
        self.screen.curtain.lift()
        self.banner.offer(
            button("Result", self._return), button("Review", partial(self._run, "review"))
        )

    def _return(self) -> None:
        self.banner.offer()
        self.screen.curtain.show()
        self.screen.curtain.setFocus()
