"""Laying the Server: the tray of pieces, and the piece that follows the pointer."""

from PySide6.QtGui import QPainter

from desktop.board import art, ink, marks
from desktop.board.picture import piece_icon
from desktop.board.scene import Layer
from desktop.board.tray import TrayButton
from desktop.board.view import Tool
from desktop.pages.game.auto_setup import finish_for_me, place_for_me
from desktop.pages.game.phase import Phase
from desktop.widgets.parts import label
from geometry.masks import grid_of
from geometry.squares import Square
from operations.aetherium.model.layout import (
    CONTACT,
    PLAYERS,
    PYLONS_EACH,
    SIZE_NAMES,
    SPACING,
    Node,
    Pylon,
    Schema,
)
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.places import Need, Stage, pool_left
from operations.aetherium.workshop.dead_ends import dooms
from operations.core.rules import Fault

_APART = f"{SPACING + 1} or more from every Node and Pylon"
_ORIGIN = Square(0, 0)


def _instruction(state: Laying, need: Need) -> tuple[str, str]:
    if need.dead_end:
        piece = "Node" if need.stage is Stage.NODE else "Pylon"
        far = "The lit squares are the farthest there are"
        return f"place a crowded {piece}", f"Dead end: no place is {_APART}. {far}."
    if need.stage is Stage.NODE:
        return (
            "place a Node",
            f"It goes on a large Schema, {_APART}. Click for its top-left square.",
        )
    if need.stage is Stage.PYLON:
        return "place a Pylon", f"It goes on any Schema, {_APART}. Click a lit square."
    if need.stage is Stage.ADDED_SCHEMA:
        room = "Centre it on a lit square to make room; then you place the Pylon"
        return "add a small Schema", f"Your Pylon has no legal square. {room}."
    if not state.layout.schemas:
        return "place the first Schema", "Pick one from the tray, and click anywhere that is lit."
    edge = f"It must share {CONTACT} squares of edge with one that is down"
    return "place a Schema", f"{edge}. Centre it on a lit square."


class _Placing(Tool):
    def __init__(self, phase: "LayingPhase", state: Laying, size: int) -> None:
        self._phase, self._state, self._size = phase, state, size
        self.grip = (size - 1) // 2

    def start(self) -> None:
        assert self._state.need
        places = grid_of(self._state.layout.mat).squares(self._state.need.places.get(self._size, 0))
        lit = [at.shifted(self.grip, self.grip) for at in places]
        self._phase.view.board.overlay(Layer.LIT, lambda painter: marks.draw_lit(painter, lit))

    def hover(self, square: Square) -> None:
        state, view = self._state, self._phase.view
        if not state.layout.mat.holds(square):
            return
        action = state.placement(self._size, square.shifted(-self.grip, -self.grip))
        piece, fault = state.piece(action), state.fault(action)
        owner = state.player if isinstance(piece, Pylon) else None

        def preview(painter: QPainter) -> None:
            painter.setOpacity(0.45 if fault else 0.88)
            art.draw_piece(painter, piece, owner)
            painter.setOpacity(1)
            painter.setBrush(ink.NO_BRUSH)
            painter.setPen(ink.pen(ink.ILLEGAL if fault else ink.LEGAL, 0.12, dashed=bool(fault)))
            painter.drawRect(ink.box(piece.footprint))
            if fault:
                marks.draw_fault(painter, fault)

        view.board.overlay(Layer.PREVIEW, preview)
        if fault:
            view.explain(fault, piece.footprint)
        elif dooms(state, action):
            after = "after this, a Pylon is sure to find no legal square, and will be crowded"
            view.explain(Fault("dead-end", f"Legal, but {after}."), piece.footprint, ink.CAUTION)

    def release(self, square: Square) -> None:
        if self._state.layout.mat.holds(square):
            at = square.shifted(-self.grip, -self.grip)
            self._phase.act(self._state.placement(self._size, at))


class LayingPhase(Phase[Laying]):
    _size = 0

    def present(self, state: Laying) -> None:
        self.tray: dict[int, TrayButton] = {}
        need = state.need
        assert need
        doing, hint = _instruction(state, need)
        self.banner.say(f"{state.table.name(state.player)}: {doing}", hint, state.player)
        self.banner.offer(place_for_me(state, self.act), finish_for_me(state, self.act))

        if need.stage is Stage.SCHEMA:
            for size, count in pool_left(state.layout, state.table.pack).items():
                left = f"{count} left" if size in need.places else "no place for it"
                name = f"{SIZE_NAMES[size].capitalize()}, {size}×{size}"
                self._offer(state, Schema(size, _ORIGIN), f"{name}\n{left}")
        else:
            piece = state.piece(state.placement(max(need.places), _ORIGIN))
            self._offer(state, piece, "Small Schema" if need.stage is Stage.ADDED_SCHEMA else "")
        remaining = label(self._remaining(state), muted=True)
        self.tray_plate.hold(*self.tray.values(), remaining)
        self.tray[self._size if self._size in need.places else max(need.places)].setChecked(True)

    def _offer(self, state: Laying, piece: Schema | Node | Pylon, text: str) -> None:
        def choose() -> None:
            self._size = piece.size
            self.view.use(_Placing(self, state, piece.size))

        icon = piece_icon(piece, state.player if isinstance(piece, Pylon) else None)
        made = TrayButton(self.view, icon, text or type(piece).__name__, choose)
        made.setEnabled(bool(state.need and piece.size in state.need.places))
        self.tray[piece.size] = made

    def _remaining(self, state: Laying) -> str:
        layout = state.layout
        lines = ["\nSchemas come first, then a Node for each large one, then the Pylons.\n"]
        if layout.larges:
            lines.append(f"Nodes: {len(layout.nodes)} of {len(layout.larges)} placed")
        for player in PLAYERS:
            placed = f"{len(layout.pylons_of(player))} of {PYLONS_EACH} Pylons"
            lines.append(f"{state.table.name(player)}: {placed}")
        if layout.fixtures:
            lines.append("\nA dashed violet square is the zone that a Node or Pylon keeps clear.")
        return "\n".join(lines) + "\n"
