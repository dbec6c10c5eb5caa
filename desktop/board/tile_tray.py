"""Choosing the tile for a Schema, and its turn."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from desktop.board import ink
from desktop.board.picture import tile_icon
from desktop.board.tray import TrayButton
from desktop.board.view import BoardView
from desktop.widgets.flow import Flow
from desktop.widgets.parts import announce, button, clear, column, em, key_name, label, row, set_tip
from desktop.widgets.shortened import Shortened
from operations.aetherium.model.layout import SMALL, Schema, Size
from operations.aetherium.model.tiles import Tile
from operations.core.text import isolated


class TileChoice(QObject):
    """The tile in hand, and its turn. `blank` lasts until the player picks a tile."""

    offered = Signal()
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.size: Size = SMALL
        self.tiles: Sequence[Tile] = ()
        self.tile: Tile | None = None
        self.turns, self.blank = 0, False

    def offer(self, size: Size, tiles: Sequence[Tile]) -> None:
        """Offer the tiles. One is already in hand, so it takes no more clicks than a blank."""
        self.size, self.tiles = size, tiles
        if self.blank or self.tile not in tiles:
            self.tile, self.turns = tiles[0] if tiles and not self.blank else None, 0
        self.offered.emit()

    def show(self, schema: Schema, tiles: Sequence[Tile]) -> None:
        """What a Schema that is down already is, among the tiles that it could be."""
        self.size, self.tiles, self.turns = schema.size, tiles, schema.turns
        self.tile = next((tile for tile in tiles if tile.id == schema.tile), None)
        self.offered.emit()

    def pick(self, tile: Tile | None) -> None:
        if tile != self.tile:
            self.tile, self.blank = tile, tile is None
            self.changed.emit()

    def turn(self, quarters: int) -> bool:
        """Turn the tile in hand. False for a blank, which is the same every way up."""
        if self.tile:
            self.turns = (self.turns + quarters) % 4
            self.changed.emit()
        return self.tile is not None


class TileTray(QWidget):
    """The pictures of the tiles on offer, and a blank."""

    def __init__(self, view: BoardView, choice: TileChoice) -> None:
        super().__init__()
        self._view, self._choice = view, choice
        self.buttons: dict[Tile | None, TrayButton] = {}
        self._pictures, self._name = Flow(gap=2), Shortened(bold=True)
        self._group = QButtonGroup(self)  # or Qt takes them and the sizes above for one choice
        self._turners = []
        for sign, way, quarters in (("↺", "left", -1), ("↻", "right", 1)):
            keys = key_name("Ctrl+Right" if quarters > 0 else "Ctrl+Left")
            tip = f"Turn it. The wheel, or {keys}."
            turner = button(sign, partial(choice.turn, quarters), tip=tip)
            turner.setAccessibleName(f"Turn the tile {way}")
            turner.setProperty("chip", True)
            turner.setFixedSize(em(1.7), em(1.5))
            self._turners.append(turner)
        self.setLayout(
            column(self._pictures, row(self._name, *self._turners, gap=3, grow=0), gap=3)
        )
        choice.offered.connect(self._fill)
        choice.changed.connect(self._mark)

    def _fill(self) -> None:
        choice = self._choice
        if [*self.buttons] != [*choice.tiles, None]:
            clear(self._pictures)
            self.buttons = {tile: self._button(tile) for tile in (*choice.tiles, None)}
            for first, second in pairwise([*self._turners, *self.buttons.values()]):
                self.setTabOrder(first, second)
        self._mark()

    def _button(self, tile: Tile | None) -> TrayButton:
        icon = tile_icon(self._choice.size, tile)
        made = TrayButton(self._view, icon, "", partial(self._choice.pick, tile))
        made.setStyleSheet("padding: 0")
        made.setIconSize(QSize(em(2.85), em(2.85)))
        made.setFixedSize(em(2.85) + 6, em(2.85) + 6)
        made.setAccessibleName(tile.title if tile else "Blank")
        blank = "Blank: no terrain, as for a real table. It stays chosen until you pick a tile."
        set_tip(made, isolated(f"{tile.title} ({tile.mark.label})") if tile else blank)
        if tile is None:
            made.setLayout(row(words := label("Blank", scale=0.75, wrap=False)))
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            words.setStyleSheet(f"color: {ink.PALE.name()}")
        self._group.addButton(made)
        self._pictures.addWidget(made)
        made.show()
        return made

    def _mark(self) -> None:
        choice = self._choice
        for tile, each in self.buttons.items():
            each.setIcon(tile_icon(choice.size, tile, choice.turns if tile == choice.tile else 0))
            if tile == choice.tile:
                each.setChecked(True)
        turned = f", {90 * choice.turns}°" if choice.turns else ""
        self._name.setText(f"{choice.tile.title}{turned}" if choice.tile else "Blank")
        announce(self, self._name.text())
        for turner in self._turners:
            turner.setEnabled(choice.tile is not None)
