"""The objectives as they stand."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout

from desktop import theme
from desktop.pages.game.panels.inspecting import Inspector
from desktop.widgets.parts import (
    alert,
    button,
    column,
    em,
    label,
    row,
    set_tip,
)
from geometry.squares import Square
from operations.aetherium.model.goal_text import outcome
from operations.aetherium.model.goals import Goal, What
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.table import Table
from operations.aetherium.play import guidance, objectives, referee, wording
from operations.aetherium.play.actions import OverrideCounter
from operations.aetherium.play.state import Play
from operations.core.rules import Action

_ENDS = "How it ends"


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


def _aims(table: Table) -> list[QLabel]:
    """The Operation's aim or, where the sides differ, each side's."""
    operation = table.operation
    own = [
        theme.tinted(label(f"{theme.player_glyph(role.player)} {role.aim}", scale=0.9), role.player)
        for role in sorted(operation.sides, key=lambda role: role.player)
        if role.aim
    ]
    shared = operation.summary and len(own) < len(PLAYERS)
    return [label(operation.summary, scale=0.9, muted=True), *own] if shared else own


def _caption(goal: Goal, table: Table) -> str:
    return f"{table.words.label(goal)} (wins)" if goal.wins else table.words.label(goal)


def _whose(goal: Goal) -> str:
    return f"{theme.player_glyph(goal.player)} " if goal.player else ""


def briefing_panel(table: Table) -> QLayout:
    """The Operation's goals, to show before play in place of the score."""
    operation, tally = table.operation, Tally(0.88)
    for goal in operation.goals:
        if goal.scores:
            worth = outcome(goal) if goal.points else "Optional"
            line = tally.line(_whose(goal) + _caption(goal, table), [worth])
            set_tip(line, guidance.for_goal(goal, table))
    ends = [_whose(goal) + _caption(goal, table) for goal in objectives.deciding(operation)]
    ends.append(wording.rounds_label(operation))
    lines = label(_ENDS, scale=0.9, bold=True), *(label(end, scale=0.9) for end in ends)
    return column(*_aims(table), tally, *lines, gap=3)


class _Pointing(QObject):
    """Rings an objective's pieces and says how to take it, while the pointer is on its row."""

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


def _counters(state: Play, act: Callable[[Action], object]) -> Iterator[QLayout]:
    """A counter for each side of each goal that the players judge by hand."""
    for number, goal in enumerate(state.table.operation.goals, 1):
        for player in goal.players if goal.what is What.BY_HAND else ():
            count, name = objectives.amount(state, goal, player), state.table.name(player)
            steps = []
            for sign, word, to in (("−", "Lower", count - 1), ("+", "Raise", count + 1)):
                action = OverrideCounter(player, number, to)
                steps.append(step := button(sign, partial(act, action)))
                step.setAccessibleName(f"{word} {goal.text} for {name}")
                step.setFixedWidth(em(2))
                step.setEnabled(not referee.fault(state, action))
            caption = label(f"{theme.player_glyph(player)} {goal.text}: {count}", scale=0.88)
            yield row(caption, *steps, gap=3, grow=0)


def _coming(state: Play, goal: Goal, player: Player) -> int:
    """The points that a player's next recalibration would add, as things stand."""
    number = state.side(player).recalibrations + 1
    due = goal.banked and goal.first <= number <= state.table.operation.last_scoring(goal)
    return (
        goal.points * objectives.count_now(state, goal, player) if due and not state.outcome else 0
    )


def standing_of(state: Play, asked: Player) -> object:
    """All that `objectives_panel` takes from a position. While it is equal, so is the panel."""
    goals = state.table.operation.goals
    if any(goal.what is What.BY_HAND for goal in goals):
        return state, asked
    return (
        objectives.itemised(state),
        list(objectives.progress(state)),
        [_coming(state, goal, player) for goal in goals for player in PLAYERS],
        [guidance.squares_for(state, goal, asked) for goal in goals],
        [side.recalibrations for side in state.sides],
        state.layout,
    )


def objectives_panel(state: Play, inspector: Inspector, act: Callable[[Action], object]) -> QLayout:
    """The aim and each goal's progress. `act` is for the counters of goals that are by hand."""
    table, tally = state.table, Tally(0.88)

    def show(goal: Goal, figures: Sequence[object]) -> None:
        pairs = zip(PLAYERS, figures, strict=True)
        line = tally.line(_caption(goal, table), [n if p in goal.players else "" for p, n in pairs])
        squares = guidance.squares_for(state, goal, inspector.player)
        _Pointing(line, guidance.for_goal(goal, table), squares, inspector)

    glyphs, items = [theme.player_glyph(player) for player in PLAYERS], objectives.itemised(state)
    if items:
        tally.line("Points", glyphs, bold=True)
    for item in items:
        if item.goal and not item.goal.points:
            show(item.goal, ["★" if count else "☆" for count in item.counts])
        elif item.goal:
            coming = (_coming(state, item.goal, player) for player in PLAYERS)
            pairs = zip(item.points, coming, strict=True)
            show(item.goal, [f"{had} ({more:+})" if more else had or "·" for had, more in pairs])
        else:
            tally.line(wording.score_label(None, table), [each or "·" for each in item.points])
    tally.line(_ENDS, ("", "") if items else glyphs, bold=True)
    for each in objectives.progress(state):
        pairs = zip(each.have, each.need, strict=True)
        show(each.goal, [f"{min(have, need)}/{need}" for have, need in pairs])
    last = table.operation.rounds
    done = [f"{min(side.recalibrations, last)}/{last}" for side in state.sides]
    _Pointing(
        tally.line(wording.rounds_label(table.operation), done), guidance.ROUND, (), inspector
    )
    notices = map(alert, wording.notices(table.operation, state.layout, table.pack))
    return column(*_aims(table), tally, *_counters(state, act), *notices, gap=3)
