"""The objectives as they stand."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout

from desktop import theme
from desktop.pages.game.panels.inspecting import Inspector
from desktop.widgets.parts import (
    alert,
    column,
    em,
    label,
    set_tip,
)
from geometry.squares import Square
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.table import Table
from operations.aetherium.play import guidance, objectives, wording
from operations.aetherium.play.state import Play, Scored

_ENDS = "The game ends when…"


class Tally(QGridLayout):
    """A caption and a figure for each player, row by row."""

    def __init__(self, scale: float = 1) -> None:
        super().__init__()
        self._scale = scale
        self.setColumnStretch(0, 1)
        self.setVerticalSpacing(2)
        self.setHorizontalSpacing(em(0.5 * scale))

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

    def scores(self, items: Sequence[Scored]) -> list[QLabel]:
        return [
            self.line(wording.term_label(item.term), [points or "·" for points in item.points])
            for item in items
        ]


def briefing_panel(table: Table) -> QLayout:
    """Before play, when there is no score yet."""
    operation, tally = table.operation, Tally(0.88)
    for term in operation.scoring:
        line = tally.line(wording.term_label(term), [wording.worth(term)])
        set_tip(line, guidance.for_term(term, table))
    ends = (_ending(wording.trigger_label(t), t.wins) for t in objectives.triggers(operation))
    lines = label(_ENDS, scale=0.9, bold=True), *(label(end, scale=0.9) for end in ends)
    return column(tally, *lines, gap=3)


def _ending(trigger: str, wins: bool) -> str:
    return f"{trigger} (wins)" if wins else trigger


class _Pointing(QObject):
    """While the pointer is on an objective, the board rings its pieces and says how to take it."""

    def __init__(
        self, line: QLabel, advice: str, squares: Sequence[Square], inspector: Inspector
    ) -> None:
        super().__init__(line)
        self._line, self._advice, self._squares, self._inspector = line, advice, squares, inspector
        line.setAccessibleDescription(advice)
        line.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter:
            text = f"{self._line.text()}\n{self._advice}"
            self._inspector.explain(self._line, text, self._squares)
        elif event.type() == QEvent.Type.Leave:
            self._inspector.point_out(())
        return False


def objectives_panel(state: Play, inspector: Inspector) -> QLayout:
    table, tally = state.table, Tally(0.88)
    tally.line("Points", [theme.player_glyph(player) for player in PLAYERS], bold=True)
    items = objectives.itemised(state)
    for item, line in zip(items, tally.scores(items), strict=True):
        if item.term:
            squares = guidance.squares_for(state, item.term.per, inspector.player)
            _Pointing(line, guidance.for_term(item.term, table), squares, inspector)
    tally.line(_ENDS, ("", ""), bold=True)
    for each in objectives.progress(state):
        caption = _ending(wording.trigger_label(each.trigger), each.trigger.wins)
        pairs = zip(each.have, each.need, strict=True)
        line = tally.line(caption, [f"{min(have, need)}/{need}" for have, need in pairs])
        squares = guidance.squares_to_end(state, each.trigger, inspector.player)
        _Pointing(line, guidance.for_trigger(each.trigger, table), squares, inspector)
    notices = map(alert, wording.notices(table.operation, state.layout))
    return column(tally, *notices, gap=3)
