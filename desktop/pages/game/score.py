"""The objectives as they stand."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout

from desktop import theme
from desktop.widgets.parts import (
    alert,
    column,
    em,
    label,
    set_tip,
)
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.pack import Operation
from operations.aetherium.play import objectives, wording
from operations.aetherium.play.state import Play, Scored
from operations.core.text import counted

_ENDS = "The game ends when…"


class Tally(QGridLayout):
    """A caption and a figure for each player, row by row."""

    def __init__(self, scale: float = 1) -> None:
        super().__init__()
        self._scale = scale
        self.setColumnStretch(0, 1)
        self.setVerticalSpacing(2)
        self.setHorizontalSpacing(em(0.7 * scale))

    def line(self, caption: str, figures: Sequence[object], *, bold: bool = False) -> QLabel:
        place = self.rowCount()
        self.addWidget(words := label(caption, scale=self._scale, bold=bold), place, 0)
        for player, figure in enumerate(figures, 1):
            cell = label(str(figure), scale=self._scale, bold=bold, wrap=False)
            self.addWidget(
                theme.tinted(cell, player) if bold else cell,
                place,
                player,
                Qt.AlignmentFlag.AlignRight,
            )
        return words

    def scores(self, items: Sequence[Scored]) -> None:
        for item in items:
            sums = [f"{n}×{item.each}" if n and item.each != 1 else n for n in item.counts]
            set_tip(
                self.line(wording.term_label(item.term), sums),
                f"Worth {counted(item.each, 'point')} each.",
            )


def briefing_panel(operation: Operation) -> QLayout:
    """Before play, when there is no score yet."""
    tally = Tally(0.9)
    for term in operation.scoring:
        tally.line(wording.term_label(term), [wording.worth(term)])
    ends = (_ending(wording.trigger_label(t), t.wins) for t in objectives.triggers(operation))
    lines = label(_ENDS, scale=0.9, bold=True), *(label(end, scale=0.9) for end in ends)
    return column(tally, *lines, gap=3)


def _ending(trigger: str, wins: bool) -> str:
    return trigger + " (wins)" * wins


def objectives_panel(state: Play) -> QLayout:
    operation, tally = state.table.operation, Tally(0.9)
    totals = zip(map(theme.player_glyph, PLAYERS), objectives.score(state), strict=True)
    tally.line(
        "Score" if state.outcome else "Score now",
        [f"{glyph} {total}" for glyph, total in totals],
        bold=True,
    )
    tally.scores(objectives.itemised(state))
    tally.line(_ENDS, ("", ""), bold=True)
    for each in objectives.progress(state):
        caption = _ending(wording.trigger_label(each.trigger), each.trigger.wins)
        pairs = zip(each.have, each.need, strict=True)
        tally.line(caption, [f"{min(have, need)}/{need}" for have, need in pairs])
    notices = map(alert, wording.notices(operation, state.layout))
    return column(tally, *notices, gap=3)
