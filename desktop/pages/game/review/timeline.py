"""The strip under the board: the track, and the buttons that move along it."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.pages.game.panels.bar import tool, tool_icon
from desktop.pages.game.review.analysis import Analysis
from desktop.pages.game.review.track import Track
from desktop.pages.page import Host
from desktop.widgets.parts import column, em, label, link, row, rule, set_tip
from desktop.widgets.shortened import Shortened, shortened
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.table import Table
from operations.core.text import percent

_TOOLS = {
    "round-back": "first",
    "activation-back": "earlier",
    "play-through": "play",
    "activation-forward": "later",
    "round-forward": "last",
}


class Timeline(QWidget):
    closed = Signal()
    left_variation = Signal()

    def __init__(self, host: Host, analysis: Analysis) -> None:
        super().__init__()
        self.setObjectName("timeline")
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self._analysis, self.track = analysis, Track()
        self.tools = {id: tool(host.action(id), picture) for id, picture in _TOOLS.items()}
        self.chances = [Shortened(scale=0.95, bold=True) for _ in PLAYERS]
        for each in self.chances:
            set_tip(each, "The chance to win, as the computer estimates it.")
        self._aside = label("Variation", scale=0.92, bold=True, wrap=False)
        self._aside.setObjectName("variation")
        set_tip(self._aside, "What you play here leaves the game itself as it is.")
        self.status = Shortened(scale=0.92, muted=True)
        self._stop, self._resume = link("Stop", analysis.stop), link("Resume", analysis.resume)
        tip = "Have the computer judge each activation."
        self._review = link("Review", host.action("review").trigger, tip)
        self._back = link("Back to the game", self.left_variation.emit, "The variation is kept.")
        close = link("Close", self.closed.emit)
        ways = self._stop, self._resume, self._review, self._aside, self._back, close
        top = row(row(*self.tools.values(), gap=0), *self.chances, None, self.status, *ways, gap=12)
        top.setContentsMargins(4, 0, em(0.9), 0)
        self.setLayout(column(rule(across=True), top, self.track, gap=0))
        self.track.commanded.connect(lambda id: host.action(id).trigger())
        self.setFocusProxy(self.track)
        self.hide()

    def show_playing(self, playing: bool) -> None:
        self.tools["play-through"].setIcon(tool_icon("pause" if playing else "play"))

    def present(self, table: Table | None) -> None:
        """Show the chances and the progress. The track must be up to date first."""
        track, analysis = self.track, self._analysis
        chance = track.model.chance_at(track.count) if track.graphed else None
        for player, each in zip(PLAYERS, self.chances, strict=True):
            each.setVisible(bool(table) and chance is not None)
            if table and chance is not None:
                own = percent(chance if player == 1 else 1 - chance)
                name = shortened(table.name(player), 6)
                theme.tinted(each, player).setText(f"{theme.player_glyph(player)} {name} {own}")
        done, total = analysis.progress
        unfinished, aside = track.graphed and done < total, track.model.parting is not None
        judging = f"{'Stopped at' if analysis.stopped else 'Judged'} {done} of {total}"
        self.status.setText(judging if unfinished else "")
        for part, shown in (
            (self._stop, unfinished and not analysis.stopped),
            (self._resume, unfinished and analysis.stopped),
            (self._review, not track.graphed and bool(track.model.played)),
            (self._aside, aside),
            (self._back, aside),
        ):
            if part.hasFocus() and not shown:
                track.setFocus()  # or it would pass to Close, and Space would press that
            part.setVisible(shown)
