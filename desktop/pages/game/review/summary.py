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
from operations.aetherium.review.judging import LOSSES, Grade, Judged
from operations.aetherium.review.summary import ESTIMATES, Review
from operations.aetherium.review.wording import accuracy, cost, marks_noun, name_of, points, stroke

_ACCURACY = "How near each activation came to the best that the computer found, dice apart."
_LUCK = "The points of chance to win that each player’s own dice gave or took."


class MomentButton(QPushButton):
    """A card to press."""

    def __init__(self, judged: Judged) -> None:
        super().__init__()
        assert judged.better
        self.judged, played, why = judged, judged.played, judged.better.reason.text
        self.start = judged.better.decision.start
        title = f"{theme.player_glyph(played.player)} {played.card.title}"
        facts = f"Round {played.round} · {name_of(judged)} · {cost(judged)}"
        top: list[Part] = [Sign(judged.mark, 1.15)] if judged.mark else []
        name = theme.tinted(Shortened(title, scale=0.95, bold=True), played.player)
        top.append(column(name, Shortened(facts, scale=0.85, muted=True), gap=0))
        self._parts = column(row(*top), label(wrappable(why), scale=0.88), margin=6, gap=2)
        self.setLayout(self._parts)
        for each in self.findChildren(QWidget):
            each.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setProperty("chip", True)
        self.setCheckable(True)
        self.setAutoDefault(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(f"{name_of(judged)} with {played.card.title}, round {played.round}")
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
        note = label(ESTIMATES, scale=0.85, muted=True)
        parts = self._figures, note, again, self._moments, row(report, None), None
        self.setLayout(column(*parts, margin=8, gap=7))

    def present(self, review: Review, table: Table, *, whole: bool, over: bool) -> None:
        """`whole` once every activation has been judged, and `over` if the game is."""
        shown = [id(each) for each in review.activations], whole, over
        if shown == self._shown:
            return
        self._shown = shown
        clear(self._figures)
        self._figures.addWidget(holding(_figures(review, table)))
        clear(self._moments)
        self.moments = [MomentButton(each) for each in review.moments] if whole else []
        for each in self.moments:
            each.clicked.connect(partial(self._show, each.start))
        none = "This comes when every activation is judged."
        if whole:
            none = "The computer found nothing better." if review.activations else "Nothing yet."
        title = heading("What decided the game" if over else "Turning points so far")
        fill(self._moments, title)
        if whole and (dice := review.stroke):
            see = link("See the roll", partial(self._show, dice.decisive_roll))
            told = column(label(wrappable(stroke(dice)), scale=0.88), row(see, None), gap=0)
            fill(self._moments, holding(told))
        fill(self._moments, *self.moments)
        if not self.moments:
            self._moments.addWidget(label(none, scale=0.9, muted=True))

    def point_at(self, judged: Judged | None) -> None:
        for each in self.moments:
            each.setChecked(each.judged is judged)


def _figures(review: Review, table: Table) -> QGridLayout:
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

    line("Accuracy", _ACCURACY, [accuracy(review, player) for player in PLAYERS], large=True)
    line("Luck", _LUCK, [points(review.luck(player)) for player in PLAYERS])
    for mark in Grade:
        plural = marks_noun(mark, 2).capitalize()
        tip = f"Activations that gave up {100 * LOSSES[mark]:.0f} points of chance to win, or more."
        line(plural, tip, [str(review.count(p, mark)) for p in PLAYERS], Sign(mark, 0.9))
    return grid
