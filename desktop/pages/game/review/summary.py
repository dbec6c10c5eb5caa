"""What a review adds up to: accuracy, luck, the marks, and the moments that decided the game."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from desktop import theme
from desktop.pages.game.panels.signs import Sign
from desktop.pages.page import Host
from desktop.widgets.parts import (
    Part,
    button,
    clear,
    column,
    fill,
    heading,
    holding,
    label,
    link,
    row,
    set_tip,
)
from desktop.widgets.shortened import Shortened, wrappable
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.table import Table
from operations.aetherium.review import wording
from operations.aetherium.review.judging import LOSSES, Grade
from operations.aetherium.review.moments import Swing, TurningPoint
from operations.aetherium.review.summary import ESTIMATES, Review

_ACCURACY = "How much of the way each player went from doing nothing to the best line, dice apart."
_SCALE = "The best line earns 100% accuracy. Doing nothing earns 0%, unless it is best."
_LUCK = "The points of chance to win that each player’s own dice gave or took."


class MomentButton(QPushButton):
    """A turning point, as a card to press."""

    def __init__(self, moment: TurningPoint) -> None:
        super().__init__()
        self.moment, judged, why = moment, moment.judged, wording.account(moment)
        played, title = judged.played, wording.title(moment)
        top: list[Part] = (
            [Sign(judged.mark, 1.15)] if judged.mark and moment.kind is Swing.ERROR else []
        )
        facts = f"Round {played.round} · {played.card.title}"
        name = theme.tinted(
            Shortened(f"{theme.player_glyph(played.player)} {title}", scale=0.95, bold=True),
            played.player,
        )
        top.append(column(name, Shortened(facts, scale=0.85, muted=True), gap=0))
        self._parts = column(row(*top), label(wrappable(why), scale=0.88), margin=6, gap=2)
        self.setLayout(self._parts)
        for each in self.findChildren(QWidget):
            each.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setProperty("chip", True)
        self.setCheckable(True)
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(f"{title} with {played.card.title}, round {played.round}")
        self.setAccessibleDescription(why)

    def sizeHint(self) -> QSize:
        return self._parts.sizeHint()

    def nextCheckState(self) -> None:
        """It is checked while its activation is on show, and not by a click."""


class ReviewSummary(QWidget):
    def __init__(self, host: Host, show: Callable[[int], object]) -> None:
        super().__init__()
        self._show, self._shown = show, object()
        self.moments: list[MomentButton] = []
        self._figures, self._moments = column(), column(gap=4)
        again = button("Try your mistakes again", host.action("try-mistakes").trigger)
        set_tip(again, "Play each of them again, with the answer hidden.")
        again.setEnabled(host.action("try-mistakes").isEnabled())
        host.action("try-mistakes").enabledChanged.connect(again.setEnabled)
        tip = "This game and its review, with pictures, as one HTML file."
        report = link("Export a battle report…", host.action("battle-report").trigger, tip)
        note = label(f"{_SCALE} {ESTIMATES}", scale=0.85, muted=True)
        parts = self._figures, note, again, self._moments, row(report, None), None
        self.setLayout(column(*parts, margin=8, gap=7))

    def present(self, review: Review, table: Table, *, whole: bool, over: bool) -> None:
        """Show a review. It is `whole` once all is judged, and `over` if the game is."""
        shown = review, whole, over
        if shown == self._shown:
            return
        self._shown = shown
        clear(self._figures)
        self._figures.addWidget(holding(_figures(review, table, whole=whole)))
        clear(self._moments)
        self.moments = [MomentButton(each) for each in review.moments] if whole else []
        for each in self.moments:
            each.clicked.connect(partial(self._show, each.moment.start))
        none = "This comes when every activation is judged."
        if whole:
            none = (
                "No one activation made a great difference."
                if review.activations
                else "Nothing yet."
            )
        title = heading("What decided the game" if over else "Turning points so far")
        fill(self._moments, title)
        fill(self._moments, *self.moments)
        if not self.moments:
            self._moments.addWidget(label(none, scale=0.9, muted=True))

    def point_at(self, moment: TurningPoint | None) -> None:
        for each in self.moments:
            each.setChecked(each.moment is moment)


def _figures(review: Review, table: Table, *, whole: bool) -> QGridLayout:
    """A player to each side, and what is counted between them."""
    grid, left, centre = QGridLayout(), Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignCenter
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(0)
    names = (f"{theme.player_glyph(player)} {table.name(player)}" for player in PLAYERS)
    first, second = (theme.tinted(Shortened(n, bold=True), p) for p, n in enumerate(names, 1))
    second.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    grid.addLayout(row(first, second), 0, 0, 1, 3)
    grid.setColumnStretch(0, 1)
    grid.setColumnStretch(2, 1)

    def line(text: str, tip: str, figures: Sequence[str], *sign: Part, large: bool = False) -> None:
        place = grid.rowCount()
        set_tip(words := label(text, scale=0.9, wrap=False), tip)
        grid.addLayout(row(*sign, words, gap=3), place, 1, left if sign else centre)
        sides = left, Qt.AlignmentFlag.AlignRight
        for player, figure, side in zip(PLAYERS, figures, sides, strict=True):
            cell = label(figure, scale=1.6 if large else 0.95, bold=large, wrap=False)
            cell.setAccessibleName(f"{text}, {table.name(player)}: {figure}")
            grid.addWidget(
                theme.tinted(cell, player if large else None), place, 2 * player - 2, side
            )

    scores = [wording.accuracy(review, player) if whole else "…" for player in PLAYERS]
    line("Accuracy", _ACCURACY, scores, large=True)
    line("Luck", _LUCK, [wording.points(review.luck(player)) for player in PLAYERS])
    for mark in Grade:
        plural = wording.marks_noun(mark, 2).capitalize()
        tip = f"Activations that gave up {100 * LOSSES[mark]:.0f} points of chance to win, or more."
        line(plural, tip, [str(review.count(p, mark)) for p in PLAYERS], Sign(mark, 0.9))
    return grid
