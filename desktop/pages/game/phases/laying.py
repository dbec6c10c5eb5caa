"""Laying the Server: the tray of pieces, and the piece that follows the pointer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from desktop.board import art, ink, marks, regions
from desktop.board.picture import piece_icon
from desktop.board.scene import Layer
from desktop.board.tile_tray import TileChoice, TileTray
from desktop.board.tray import TrayButton
from desktop.board.view import Tool
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.phases.auto_setup import setup_buttons
from desktop.pages.game.phases.base import PhaseScreen
from desktop.widgets.parts import em, label
from desktop.widgets.shortened import shortened
from geometry.masks import grid_of
from geometry.squares import Square
from operations.aetherium.model.layout import (
    CONTACT,
    PLAYERS,
    SIZE_NAMES,
    Node,
    Pylon,
    Schema,
)
from operations.aetherium.model.table import Table
from operations.aetherium.play import prospects
from operations.aetherium.setup.laying import Laying, Placement, PlacePylon, PlaceSchema
from operations.aetherium.setup.places import Need, Stage, ground, pool_left
from operations.aetherium.workshop.dead_ends import dooms
from operations.core.rules import Fault
from operations.core.text import counted

_ORIGIN = Square(0, 0)
_SNAP = 2  # squares
_STOPS = 12


def _instruction(state: Laying, need: Need) -> tuple[str, str]:
    apart = f"{state.table.operation.spacing + 1} or more from every Node and Pylon"
    if need.dead_end:
        piece = "Node" if need.stage is Stage.NODE else "Pylon"
        far = "The lit squares are the farthest there are"
        return f"place a crowded {piece}", f"Dead end: no place is {apart}. {far}."
    if need.stage is Stage.NODE:
        return "place a Node", f"It goes on a large Schema, {apart}. Click a lit place."
    if need.stage is Stage.PYLON:
        return "place a Pylon", f"It goes on any Schema, {apart}. Click a lit square."
    if need.stage is Stage.ADDED_SCHEMA:
        room = "Join this to a lit edge to make room; then you place the Pylon"
        return "add a small Schema", f"Your Pylon has no legal square. {room}."
    turning = " A right click turns it." if state.table.pack.tiles else ""
    if not state.layout.schemas:
        return "place the first Schema", f"Pick one from the tray, and click the mat.{turning}"
    edge = f"Join it to a lit edge, along {CONTACT} squares or more"
    return "place a Schema", f"{edge}.{turning or ' It snaps into place, unless you hold Shift.'}"


class _Meaning(NamedTuple):
    """What a piece would mean, in words and on the board. The words keep off `squares`."""

    text: str
    squares: list[Square]
    draw: Callable[[QPainter], None]


class _Placing(Tool):
    def __init__(self, phase: "LayingPhase", state: Laying, size: int) -> None:
        assert state.need
        self._phase, self._state, self._size = phase, state, size
        self._grid, self._places = grid_of(state.layout.mat), state.need.places.get(size, 0)
        self.grip = (size - 1) // 2
        self.even = size % 2 == 0

    def start(self) -> None:
        grid, places = self._grid, self._places
        if self._size in SIZE_NAMES:
            down = ground(self._state.layout)
            edges = ink.outline(
                set(grid.squares(down)), grid.squares(grid.all & ~grid.spread(places, self._size))
            )
            mat = QRectF(0, 0, *grid.mat).adjusted(0.1, 0.1, -0.1, -0.1)
            inner = [edge for edge in edges if mat.contains(edge.center())]
            self._phase.view.draw(Layer.LIT, partial(marks.draw_edges, edges=inner))
        else:
            lit = frozenset(grid.squares(grid.spread(places, self._size)))
            self._phase.view.draw(Layer.LIT, lambda p: regions.draw_reach(p, lit, lit))

    def stops(self) -> list[Square]:
        """A spread of legal places, for the keyboard to step through."""
        places = list(self._grid.squares(self._places))
        return [at.shifted(self.grip, self.grip) for at in places[:: len(places) // _STOPS + 1]]

    def named(self, square: Square) -> Square:
        """A piece snaps to a legal place, unless it is placed by key or Shift is held."""
        view, at = self._phase.view, super().named(square)
        if not (view.by_key or view.detailed):
            return self._grid.nearest(self._places, at, _SNAP) or at
        return at

    def _placement(self, square: Square) -> Placement:
        action, choice = self._state.placement(self._size, self.named(square)), self._phase.choice
        if isinstance(action, PlaceSchema) and choice.tile:
            return replace(action, tile=choice.tile.id, turns=choice.turns)
        return action

    def turn(self, quarters: int) -> bool:
        return self._size in SIZE_NAMES and self._phase.choice.turn(quarters)

    def secondary(self, square: Square) -> None:
        self.turn(1)

    def hover(self, square: Square) -> None:
        state, view = self._state, self._phase.view
        if not state.layout.mat.holds(square):
            return
        action = self._placement(square)
        piece, fault = state.piece(action), state.fault(action)
        owner = state.player if isinstance(piece, Pylon) else None

        meaning = None if fault else self._meaning(action)

        def preview(painter: QPainter) -> None:
            if meaning and not isinstance(piece, Schema):
                meaning.draw(painter)
            painter.setOpacity(0.45 if fault else 0.88)
            if isinstance(piece, Schema):
                art.draw_tile(painter, piece, self._phase.choice.tile)
            else:
                art.draw_piece(painter, piece, owner)
            painter.setOpacity(1)
            painter.setBrush(ink.NO_BRUSH)
            painter.setPen(ink.pen(ink.ILLEGAL if fault else ink.PALE, 0.12, dashed=bool(fault)))
            painter.drawRect(ink.box(piece.footprint))
            if fault:
                marks.draw_fault(painter, fault)
            elif meaning and isinstance(piece, Schema):
                meaning.draw(painter)

        view.board.overlay(Layer.PREVIEW, preview)
        if fault:
            view.explain(fault, piece.footprint)
        elif dooms(state, action):
            after = "after this, a Pylon is sure to find no legal square, and will be crowded"
            view.explain(Fault("dead-end", f"Legal, but {after}."), piece.footprint, ink.CAUTION)
        elif meaning and meaning.text:
            view.say(meaning.text, piece.footprint, ink.LEGAL, meaning.squares)

    def _meaning(self, action: Placement) -> _Meaning:
        state, piece = self._state, self._state.piece(action)
        if isinstance(piece, Schema):
            beside = set(prospects.seam(state.layout, piece))
            free = ink.outline(own := piece.footprint.squares(), beside)
            edges = [each for each in ink.outline(own) if each not in free]
            text = f"It shares {counted(len(edges), 'square')} of edge." if edges else ""
            return _Meaning(text, [], partial(marks.draw_edges, edges=edges, colour=ink.CAUTION))
        if not isinstance(action, PlacePylon):
            mat, spacing = state.layout.mat, state.table.operation.spacing
            zone = partial(marks.draw_spacing, fixture=piece, mat=mat, spacing=spacing)
            return _Meaning("No Pylon can go inside the dashed line.", [], zone)
        zone_squares, walk, cs = prospects.foothold(state, action)
        colour, lines = ink.colour_of(state.player), ["Your programs start in this zone."]
        if cs is not None:
            lines.append(f"From there a Node is {cs} CS away.")

        def draw(painter: QPainter) -> None:
            shape = regions.closed_over(zone_squares, piece.footprint.squares())
            safe = frozenset(filter(state.layout.schema_under, shape))
            regions.draw_reach(painter, safe, shape, colour)
            if len(walk) > 1:
                marks.draw_arrow(painter, walk, colour=colour)

        return _Meaning("\n".join(lines), [*zone_squares, *walk], draw)

    def release(self, square: Square) -> None:
        if self._state.layout.mat.holds(square):
            self._phase.act(self._placement(square))


class LayingPhase(PhaseScreen[Laying]):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._size = 0
        self._table: Table | None = None
        self.choice = TileChoice(screen)
        self.choice.changed.connect(self.view.preview)

    def present(self, state: Laying) -> None:
        if state.table is not self._table:
            self._table, self.choice.blank = state.table, False
        self.tray: dict[int, TrayButton] = {}
        need = state.need
        assert need
        doing, hint = _instruction(state, need)
        self.banner.say(f"{state.table.name(state.player)}: {doing}", hint, state.player)
        if self.screen.assists:
            blank = partial(getattr, self.choice, "blank")
            self.banner.offer(*setup_buttons(self.screen, state, self.act, blank))
        if need.stage is Stage.SCHEMA:
            for size, count in pool_left(state.layout, state.table.pack).items():
                left = f"{count} left" if size in need.places else "no place for it"
                name = f"{SIZE_NAMES[size].capitalize()}, {size}×{size}"
                self._offer(state, Schema(size, _ORIGIN), f"{name}\n{left}")
        else:
            piece = state.piece(state.placement(max(need.places), _ORIGIN))
            self._offer(state, piece, "Small Schema" if need.stage is Stage.ADDED_SCHEMA else "")
        if state.table.pack.tiles and need.stage in (Stage.SCHEMA, Stage.ADDED_SCHEMA):
            self.more: QWidget = TileTray(self.view, self.choice)
        else:
            self.more = label(self._remaining(state), scale=0.92, muted=True)
        self.more.setFixedWidth(em(10.4))
        self.tray_plate.hold(*self.tray.values(), self.more)
        self.tray_plate.setVisible(self.screen.assists)  # a lesson has one kind of piece
        self.tray[self._size if self._size in need.places else max(need.places)].setChecked(True)

    def _offer(self, state: Laying, piece: Schema | Node | Pylon, text: str) -> None:
        def choose() -> None:
            self._size = piece.size
            if isinstance(piece, Schema):
                self.choice.offer(piece.size, state.tray(piece.size))
            self.view.use(_Placing(self, state, piece.size))

        icon = piece_icon(piece, state.player if isinstance(piece, Pylon) else None)
        made = TrayButton(self.view, icon, text or type(piece).__name__, choose)
        made.setEnabled(bool(state.need and piece.size in state.need.places))
        self.tray[piece.size] = made

    def _remaining(self, state: Laying) -> str:
        if state.need and state.need.stage is Stage.SCHEMA:
            return "Schemas come first, then a Node for each large one, then the Pylons."
        layout = state.layout
        lines = [f"Nodes: {len(layout.nodes)} of {len(layout.larges)}"] if layout.larges else []
        for player in PLAYERS:
            name = shortened(state.table.name(player), 4.5)
            laid, due = len(layout.pylons_of(player)), state.table.operation.role(player).pylons
            lines.append(f"{name}: {laid} of {counted(due, 'Pylon')}")
        return "\n".join(lines)
