"""What the pointer does while a Server is drawn."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from PySide6.QtGui import QColor, QPainter

from desktop.board import art, ink, marks
from desktop.board.drafting.canvas import Canvas, huge
from desktop.board.items import Draw
from desktop.board.scene import Layer
from desktop.board.view import Tool
from geometry.masks import grid_of
from geometry.squares import Footprint, Square, stroke
from operations.aetherium.model import tiles
from operations.aetherium.model.layout import (
    MAX_PIECES,
    Ground,
    Layout,
    ModelPlace,
    Node,
    Piece,
    Pylon,
    Schema,
    Terrain,
)
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.play.wording import printing
from operations.aetherium.setup.loading import starting_control
from operations.aetherium.workshop import editing, quick_fixes

_KEPT_MODEL = "The Operation places this model. It can be moved, but not removed."


class CanvasTool(Tool):
    """A drawing tool. `start` runs after every change, and drops what was in hand."""

    hint = ""
    tiled = False  # it has a use for the tray of tiles

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.document, self.view = canvas, canvas.document, canvas.view

    def secondary(self, square: Square) -> None:
        layout = self.document.layout
        if (model := editing.model_at(layout, square)) and self.document.keeps_models:
            self.view.say(_KEPT_MODEL, Footprint(square))
        elif model:
            self._commit(replace(layout, models=tuple(m for m in layout.models if m != model)))
        elif piece := editing.piece_at(layout, square):
            self._commit(editing.without(layout, self._with_riders(piece)))

    @property
    def _spacing(self) -> int:
        return quick_fixes.spacing_of(self.document.layout, self.document.pack)

    def _with_riders(self, piece: Piece) -> list[Piece]:
        return editing.with_riders(self.document.layout, [piece], self.document.homes)

    def rechoose(self) -> None:
        """Called when the player has picked or turned a tile."""
        self.view.preview()

    def turn(self, quarters: int) -> bool:
        return self.tiled and self.canvas.choice.turn(quarters)

    def cancel(self) -> None:
        self.canvas.put_down.emit()

    def _commit(self, layout: Layout) -> None:
        if layout == self.document.layout:
            self.canvas.restart()
        else:
            self.document.edit(editing.repooled(layout, self.document.pack))

    def _light(self, lit: list[Square]) -> None:
        """Light the squares at which the piece in hand would land legally."""
        self.view.board.overlay(Layer.LIT, lambda painter: marks.draw_lit(painter, lit))

    def _show(self, draw: Draw, squares: Iterable[Square]) -> None:
        """Draw a preview, repainting only the board round these squares."""
        self.view.board.overlay(Layer.PREVIEW, draw, ink.bounds(squares))

    def _outline(self, pieces: Sequence[Piece], colour: QColor) -> None:
        def draw(painter: QPainter) -> None:
            for piece in pieces:
                marks.draw_brackets(painter, ink.box(piece.footprint, 0.05), colour)

        self._show(draw, pieces[0].footprint.squares())

    def _preview(self, pieces: Sequence[Piece], after: Layout) -> None:
        """Draw the pieces in hand, and the rules that they would break there."""
        after, canvas = editing.repooled(after, self.document.pack), self.canvas
        faults = [] if huge(after) else self.document.faults_in(after)
        own = [f for f in faults if any(piece in f.culprits for piece in pieces)]
        faults = own + [f for f in faults if f not in own and f not in canvas.faults]
        area, owners = (
            pieces[0].footprint,
            starting_control(after, self.document.pack.operation_of(after)),
        )

        def draw(painter: QPainter) -> None:
            painter.setOpacity(0.55 if faults else 0.9)
            for piece in pieces:
                art.draw_piece(
                    painter, piece, owners.get(piece.at) if isinstance(piece, Pylon) else None
                )
            painter.setOpacity(1)
            painter.setBrush(ink.NO_BRUSH)
            painter.setPen(ink.pen(ink.ILLEGAL if faults else ink.LEGAL, 0.12, dashed=bool(faults)))
            painter.drawRect(ink.box(area))
            for fault in faults:
                marks.draw_fault(painter, fault)

        self._show(draw, [*area.squares(), *(s for fault in faults for s in fault.squares)])
        if faults:
            self.view.explain(faults[0], area)


class MovePiece(CanvasTool):
    hint = "Drag a piece, or click it and then its new place. A right click removes it."

    def start(self) -> None:
        self._cargo: list[Piece] = []
        self._model: ModelPlace | None = None  # in hand, in place of any cargo
        self._grabbed = Square(0, 0)
        self._fresh = False  # the button that picked the piece up is still down, on the same square

    def _shift(self, square: Square) -> tuple[int, int]:
        piece, (x, y) = self._model or self._cargo[0], self._grabbed
        if square == self._grabbed:
            return 0, 0
        wanted = Footprint(piece.at.shifted(square.x - x, square.y - y), piece.size)
        to = editing.onto_mat(wanted, self.document.layout.mat)
        return to.x - piece.at.x, to.y - piece.at.y

    def hover(self, square: Square) -> None:
        layout = self.document.layout
        self._fresh &= square == self._grabbed
        if self._model:
            base = Footprint(self._model.at.shifted(*self._shift(square)), self._model.size)
            free = self._dropped(self._model, square) is not None
            self._bracket(base, ink.LEGAL if free else ink.ILLEGAL)
            if not free:
                self.view.say("A model needs squares with nothing solid on them.", base)
            return
        if self._cargo:
            shift = self._shift(square)
            pieces = [editing.shifted(piece, *shift) for piece in self._cargo]
            layout = editing.terrain_only_under(layout, (*self._cargo, *pieces))
            self._preview(pieces, editing.moved(layout, self._cargo, *shift, self._spacing))
            return
        if found := editing.model_at(layout, square) or editing.piece_at(layout, square):
            self._bracket(found.footprint, ink.PALE)
        self.canvas.describe(square)

    def _bracket(self, area: Footprint, colour: QColor) -> None:
        self._show(lambda p: marks.draw_brackets(p, ink.box(area, 0.05), colour), area.squares())

    def _dropped(self, model: ModelPlace, square: Square) -> Layout | None:
        """The layout with the model in hand put down here, or None if it has no room."""
        at = model.at.shifted(*self._shift(square))
        layout = self.document.layout
        free = editing.standing_room(layout, model).issuperset(Footprint(at, model.size).squares())
        return editing.model_moved(layout, model, at) if free else None

    def press(self, square: Square) -> None:
        layout = self.document.layout
        if self._cargo or self._model:
            return
        if model := editing.model_at(layout, square):
            self._model, self._grabbed, self._fresh = model, square, True
            self.hover(square)
            return
        if not (piece := editing.piece_at(layout, square)):
            return
        self._cargo, self._grabbed, self._fresh = self._with_riders(piece), square, True
        self.canvas.show_only(editing.without(layout, self._cargo))
        shifts = quick_fixes.legal_shifts(layout, piece, self.document.homes, self._spacing)
        self._light([square.shifted(*shift) for shift in shifts])
        self.view.callout.hide()
        self.hover(square)

    def release(self, square: Square) -> None:
        if self._fresh and square == self._grabbed:
            self._fresh = False
        elif self._model:
            self._commit(self._dropped(self._model, square) or self.document.layout)
        elif self._cargo:
            layout, shift = self.document.layout, self._shift(square)
            self._commit(editing.moved(layout, self._cargo, *shift, self._spacing))

    def secondary(self, square: Square) -> None:
        if self._cargo:
            self._commit(editing.without(self.document.layout, self._cargo))
        elif self._model:
            self.cancel()
        else:
            super().secondary(square)

    def cancel(self) -> None:
        self.canvas.restart()


class Add(CanvasTool):
    hint = "Click to place it anywhere; any legal places are lit. A right click removes a piece."

    def __init__(self, canvas: Canvas, piece: Schema | Node | Pylon) -> None:
        super().__init__(canvas)
        self._piece = piece
        self.grip, self.tiled = (piece.size - 1) // 2, isinstance(piece, Schema)
        if self.tiled:
            self.hint = "Click to place it; legal places are lit. The wheel turns its tile."

    def start(self) -> None:
        layout, pack = replace(self.document.layout, terrain=()), self.document.pack
        if isinstance(self._piece, Schema):
            size = self._piece.size
            self.canvas.choice.offer(size, tiles.tray(pack.tiles, layout, size))
        mask = quick_fixes.places(layout, self._piece, self._spacing)
        places = list(grid_of(layout.mat).squares(mask))
        if places:
            # With none of its kind left, no place is legal.
            after = editing.added(layout, replace(self._piece, at=places[0]))
            before = sum(fault.rule != "terrain" for fault in self.canvas.faults)
            if len(self.document.faults_in(editing.repooled(after, pack))) <= before:
                self._light([at.shifted(self.grip, self.grip) for at in places])

    def _at(self, square: Square) -> Schema | Node | Pylon | None:
        layout = self.document.layout
        wanted = Footprint(square.shifted(-self.grip, -self.grip), self._piece.size)
        piece = replace(self._piece, at=editing.onto_mat(wanted, layout.mat))
        kin = [other for other in (*layout.schemas, *layout.fixtures) if type(other) is type(piece)]
        # A double click must not hide a second piece under the first.
        twin = any(other.footprint == piece.footprint for other in kin)
        return piece if layout.mat.holds(square) and not twin and len(kin) < MAX_PIECES else None

    def _added(self, layout: Layout, piece: Schema | Node | Pylon) -> Layout:
        layout, choice = editing.added(layout, piece), self.canvas.choice
        if isinstance(piece, Schema) and choice.tile:
            return editing.tiled(layout, piece, choice.tile, choice.turns)
        return layout

    def hover(self, square: Square) -> None:
        if piece := self._at(square):
            after = self._added(editing.terrain_only_under(self.document.layout, [piece]), piece)
            tiled = self.tiled and self.canvas.choice.tile
            self._preview([after.schemas[-1], *after.terrain] if tiled else [piece], after)

    def release(self, square: Square) -> None:
        if piece := self._at(square):
            self._commit(self._added(self.document.layout, piece))


class Retile(CanvasTool):
    hint = "Click a Schema, and pick another tile for it on the right. A right click turns it."

    _at: Square | None = None  # the top left of the Schema that is chosen

    @property
    def _schema(self) -> Schema | None:
        return next((s for s in reversed(self.document.layout.schemas) if s.at == self._at), None)

    def start(self) -> None:
        schema, choice, pack = self._schema, self.canvas.choice, self.document.pack
        self.tiled = schema is not None
        if schema:
            others = editing.without(self.document.layout, [schema])
            choice.show(schema, tiles.tray(pack.tiles, others, schema.size))
            area = ink.box(schema.footprint, 0.06)
            self.view.draw(Layer.MARKS, lambda p: marks.draw_rings(p, [area], ink.CAUTION, 0.14))

    def rechoose(self) -> None:
        schema, layout, choice = self._schema, self.document.layout, self.canvas.choice
        if schema and schema.tile == (choice.tile and choice.tile.id):
            self._turn(schema, choice.turns - schema.turns)
        elif schema:
            self._commit(editing.tiled(layout, schema, choice.tile, choice.turns))

    def _turn(self, schema: Schema, quarters: int) -> None:
        self._commit(editing.turned(self.document.layout, schema, quarters, self.document.homes))

    def turn(self, quarters: int) -> bool:
        if (schema := self._schema) and quarters:
            self._turn(schema, quarters)
        return schema is not None

    def hover(self, square: Square) -> None:
        if schema := self.document.layout.schema_under(square):
            self._outline([schema], ink.PALE)
            self.view.say(printing(schema, self.document.pack) or "Blank", schema.footprint)

    def release(self, square: Square) -> None:
        schema = self.document.layout.schema_under(square)
        self._at = schema.at if schema else None
        self.canvas.restart()

    def secondary(self, square: Square) -> None:
        self.release(square)
        self.turn(1)


class Paint(CanvasTool):
    hint = "Click or drag over the Schemas to paint. Start on the same terrain to rub it out."

    def __init__(self, canvas: Canvas, kind: Ground) -> None:
        super().__init__(canvas)
        self._kind = kind

    def start(self) -> None:
        self._stroke: list[Square] = []
        self._open = editing.paintable(self.document.layout)
        self._painted = {t.at for t in self.document.layout.terrain if t.kind is self._kind}

    def _extended(self, square: Square) -> tuple[set[Square], Ground | None]:
        """The squares that the stroke changes, and what they become."""
        if self._stroke:
            self._stroke += stroke(self._stroke[-1], square)
        squares = self._stroke or [square]
        if squares[0] in self._painted:
            return self._painted.intersection(squares), None
        return self._open.intersection(squares), self._kind

    def hover(self, square: Square) -> None:
        squares, kind = self._extended(square)

        def draw(painter: QPainter) -> None:
            for at in squares if kind else ():
                art.draw_piece(painter, Terrain(at, self._kind))
            marks.draw_area(painter, squares, ink.LEGAL if kind else ink.PALE, 0.1)

        self._show(draw, [square, *squares])
        if not squares and self.document.layout.mat.holds(square):
            self.view.say("Terrain goes on a Schema, clear of Nodes and Pylons.", Footprint(square))

    def press(self, square: Square) -> None:
        self._stroke = [square]

    def release(self, square: Square) -> None:
        self._commit(editing.painted(self.document.layout, *self._extended(square)))

    def cancel(self) -> None:
        if self._stroke:
            self.canvas.restart()
        else:
            super().cancel()


class Remove(CanvasTool):
    hint = "Click a piece to remove it. What stands on a Schema goes with it."

    def hover(self, square: Square) -> None:
        if editing.model_at(self.document.layout, square):
            said = _KEPT_MODEL if self.document.keeps_models else "Take this program off the board."
            self.view.say(said, Footprint(square))
        elif piece := editing.piece_at(self.document.layout, square):
            _, *riders = pieces = self._with_riders(piece)
            self._outline(pieces, ink.ILLEGAL)
            also = " and what stands on it" if riders else ""
            self.view.say(f"Remove the {piece}{also}.", piece.footprint)

    def release(self, square: Square) -> None:
        self.secondary(square)


class Ruler(CanvasTool):
    hint = (
        "Drag, or click both ends. A diagonal counts 1; a Node is measured at its nearest square."
    )

    def start(self) -> None:
        self._from: Square | None = None
        self._to: Square | None = None

    def _end(self, square: Square) -> Footprint:
        layout = self.document.layout
        square = editing.onto_mat(Footprint(square), layout.mat)
        nodes = (node.footprint for node in layout.nodes if node.footprint.covers(square))
        return next(nodes, Footprint(square))

    def hover(self, square: Square) -> None:
        start, end = self._end(self._from or square), self._end(self._to or square)
        span, apart = start.span(end), start.distance(end)

        def draw(painter: QPainter) -> None:
            marks.draw_area(painter, {*start.squares(), *end.squares()}, ink.CAUTION)
            marks.draw_span(painter, *span, ink.CAUTION)

        self.view.board.overlay(Layer.PREVIEW, draw)
        if apart:
            spacing = "far enough" if apart > self._spacing else "too close"
            load = ", and within load range" if apart <= newest().load_range else ""
            told = f"{span[0]} to {span[1]} is {apart}: {spacing} for Nodes and Pylons{load}."
            self.view.say(told, max(start, end, key=lambda each: each.last.y), ink.CAUTION)

    def press(self, square: Square) -> None:
        if self._from is None or self._to is not None:
            self._from, self._to = square, None
            self.view.callout.hide()
            self.hover(square)

    def release(self, square: Square) -> None:
        if self._from is not None and square != self._from:
            self._to = square

    def secondary(self, square: Square) -> None:
        self.canvas.restart()

    def cancel(self) -> None:
        if self._from is None:
            super().cancel()
        else:
            self.canvas.restart()
