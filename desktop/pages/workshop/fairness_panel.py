"""The fairness panel: who is favoured, and the costs that say so."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from desktop import theme
from desktop.board.drafting.canvas import Canvas, huge
from desktop.widgets.parts import card, clear, column, heading, label, row, set_tip
from operations.aetherium.model.layout import PLAYERS, Node
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.play.server import Server
from operations.aetherium.workshop.chokes import WIDEST, choke_points
from operations.aetherium.workshop.fairness import Cost, EntryCosts, Race

_MOST_ROWS = 14
_SETTLE = 60  # milliseconds without an edit before the choke points are looked for
_OVERLAYS = {
    "heat": ("Heat map", "Who reaches each square first or, where tokens decide the entry, its CS"),
    "chokes": ("Chokes", f"Mark the ways through that are {WIDEST} squares wide or less"),
    "zones": ("Spacing", "Show the zone that each Node and Pylon keeps clear"),
}


def _cs(cost: Cost) -> str:
    return "no way" if cost is None else str(cost)


def _race_rows(race: Race) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [
        ("CS from load zone to", *(f"{theme.player_glyph(p)} P{p}" for p in PLAYERS))
    ]
    listed = sorted(race.costs(), key=lambda row: getattr(row[0], "player", 0))
    for fixture, costs in listed[:_MOST_ROWS]:
        if isinstance(fixture, Node):
            rows.append((str(fixture), *map(_cs, costs)))
        else:
            cells = ("–" if p == fixture.player else _cs(costs[p - 1]) for p in PLAYERS)
            rows.append((f"{fixture} {theme.player_glyph(fixture.player)}", *cells))
    return [*rows, ("Squares reached first", *(f"{share:.0%}" for share in race.shares()))]


def _entry_rows(entries: EntryCosts) -> list[tuple[str, ...]]:
    costs = entries.costs()[:_MOST_ROWS]
    return [("To the nearest Node from", "CS"), *((str(p), _cs(cost)) for p, cost in costs)]


class FairnessPanel(QWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.verdict = label(bold=True)
        self.chokes = label(muted=True)
        self.table = QGridLayout()
        self.table.setVerticalSpacing(2)
        self.table.setHorizontalSpacing(14)
        self.table.setColumnStretch(0, 1)
        self.switches: dict[str, QCheckBox] = {}
        for key, (text, tip) in _OVERLAYS.items():
            switch = self.switches[key] = QCheckBox(text)
            set_tip(switch, tip)
            switch.toggled.connect(partial(self._switch, key))
        report = card(self.verdict, self.table, self.chokes, margin=8)
        self.setLayout(column(heading("Fairness"), row(*self.switches.values(), None), report))
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE)
        self._timer.timeout.connect(self._find_chokes)
        canvas.judged.connect(self._weigh)

    def _switch(self, key: str, on: bool) -> None:
        overlays = self._canvas.overlays
        self._canvas.overlays = overlays | {key} if on else overlays - {key}
        self._canvas.draw_analysis()
        if key == "chokes" and on and huge(self._canvas.document.layout):
            self._timer.start()

    def _weigh(self) -> None:
        found = self._canvas.fairness
        clear(self.table)
        self._timer.start()
        self.switches["heat"].setEnabled(found is not None)
        if found is None:
            self.verdict.setText("Give each player a Pylon to see who is favoured.")
            return
        self.verdict.setText(found.verdict().sentence)
        rows = _race_rows(found) if isinstance(found, Race) else _entry_rows(found)
        for y, cells in enumerate(rows):
            for x, text in enumerate(cells):
                cell = label(text, muted=y == 0, wrap=False)
                if x and y:
                    cell.setAccessibleName(f"{cells[0]}, {rows[0][x]}: {text}")
                side = Qt.AlignmentFlag.AlignRight if x else Qt.AlignmentFlag.AlignLeft
                self.table.addWidget(cell, y, x, side)

    def _find_chokes(self) -> None:
        canvas = self._canvas
        if huge(canvas.document.layout) and "chokes" not in canvas.overlays:
            self.chokes.setText("On a layout this large, tick Chokes to look for them.")
            return
        canvas.chokes = choke_points(
            Server.of(canvas.document.layout, canvas.document.pack.house, newest())
        )
        canvas.draw_analysis()
        named = "; ".join(map(str, canvas.chokes[:4]))
        more = f"; and {len(canvas.chokes) - 4} more" if len(canvas.chokes) > 4 else ""
        self.chokes.setText(f"Choke points: {named or 'none'}{more}.")
        self.chokes.setVisible(bool(canvas.document.layout.schemas))
