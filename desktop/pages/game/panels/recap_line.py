"""The opponent's last activation in one line, with a way to see it again."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.board.playback import Playback
from desktop.documents.playthrough import Playthrough
from desktop.pages.game.panels.overlays import Plate
from desktop.settings import settings
from desktop.widgets.parts import announce, holding, key_name, label, link, row
from desktop.widgets.shortened import Shortened
from operations.aetherium.model.layout import Player
from operations.aetherium.play.game import Position
from operations.aetherium.play.recap import Recap, last_activation
from operations.core.tree import Step


class RecapLine:
    def __init__(self, plate: Plate, playback: Playback, document: Playthrough[Position]) -> None:
        self._plate, self._playback, self._document = plate, playback, document
        self.recap: Recap | None = None
        self._shown: Recap | None = None
        self._replaying = False

    def follow(self, steps: Sequence[Step[Position]]) -> None:
        self.recap = last_activation(steps)

    def show_to(self, player: Player | None) -> None:
        """Show the recap to a player, unless it tells what they have just done."""
        recap = self.recap if player and self.recap and self.recap.player != player else None
        fresh = (recap and recap.before) is not (self._shown and self._shown.before)
        if recap == self._shown and not self._replaying:
            return
        self._shown, self._replaying = recap, False
        if recap is None:
            self._plate.hold()
            return
        again = link("↻ Replay", self.replay, f"Show that activation again ({key_name('Ctrl+R')})")
        again.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the board
        self._show(recap, again)
        if fresh:
            announce(self._plate, recap.line)

    def _show(self, recap: Recap, beside: QWidget) -> None:
        line = Shortened(f"{theme.player_glyph(recap.player)} {recap.line}")
        self._plate.hold(holding(row(theme.tinted(line, recap.player), beside, gap=12, grow=0)))

    def replay(self) -> None:
        """Replay the last activation. With motion off, go back to it, to be stepped through."""
        if self.recap and settings().animation:
            self._playback.replay(self.recap.before, self.recap.steps)
            if self._shown:
                self._replaying = True
                self._show(self._shown, label("Replaying…", muted=True, wrap=False))
        elif self.recap:
            self._document.view(self.recap.start)
