"""An Operation's board: its own Server with the workshop's tools, or else an example Server."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from desktop.board import ink, marks
from desktop.board.drafting.canvas import Canvas
from desktop.board.drafting.toolbox import Toolbox
from desktop.board.drafting.tools import CanvasTool
from desktop.board.scenery import Figure, Scenery, ZoneArea
from desktop.board.tile_tray import TileTray
from desktop.board.view import BoardView, Tool
from desktop.pages.packs.binding import Binding
from desktop.pages.packs.sentence import Sentence
from desktop.pages.requests import PickLayout
from desktop.widgets.flow import Flow
from desktop.widgets.mat_sides import MatSides
from desktop.widgets.parts import button, column, em, holding, label, link, row, scrolling
from geometry.masks import grid_of
from geometry.squares import Footprint, Square
from operations.aetherium.model import placement
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.zones import Anchor
from operations.aetherium.workshop import editing
from operations.core.rules import Fault
from operations.pack_editor import captions, operation_board, sentences
from operations.pack_editor.faults import built, sound
from operations.pack_editor.operation_board import GivenModel


class OperationDrawing:
    """An Operation in a pack, as the workshop's tools see it. The pack may have faults."""

    keeps_models = False

    def __init__(self, at: Binding) -> None:
        self._at = at
        self.layout, self.pack = operation_board.EMPTY, built_in()
        self.homes: editing.Homes = {}
        self.fixed = False
        self.cards: list[Card | None] = []  # of the given programs

    def read(self) -> None:
        part = self._at.part
        drawn = operation_board.drawn(part)
        layout, self.fixed = drawn or operation_board.example(part), drawn is not None
        self.layout, self.homes = layout, editing.homes_of(layout, self.layout, self.homes)
        self.cards = [operation_board.card_of(given) for given in part["programs"].inside()]
        if (tiles := tuple(sound(part.pack["tiles"]))) != self.pack.tiles:
            self.pack = replace(self.pack, tiles=tuple({each.id: each for each in tiles}.values()))

    def edit(self, layout: Layout) -> None:
        self._at.change(lambda change: operation_board.redraw(change, self._at.route, layout))

    def faults_in(self, layout: Layout) -> list[Fault]:
        return placement.impossibilities(layout) if layout.pieces else []

    def scenery_of(self, layout: Layout) -> Scenery:
        part, grid = self._at.part, grid_of(layout.mat)
        figures = tuple(
            Figure(model.at, part["programs"][model.program]["player"].value, card, model.at)
            for model in layout.models
            if isinstance(model, GivenModel) and (card := self.cards[model.program])
        )
        for_goals, for_loading = operation_board.zones_in_use(part)
        zones = []
        for index, entry in enumerate(part["zones"].inside()):
            squares = operation_board.painted(layout, index)
            if (zone := built(entry)) and zone.of is not Anchor.SQUARES:
                squares = list(grid.squares(zone.mask(layout, None)))
            if squares:
                for_goal = entry["id"].value not in for_loading - for_goals
                zones.append(ZoneArea(captions.title(entry), frozenset(squares), for_goal))
        control = {pylon.at: pylon.player for pylon in layout.pylons}
        return Scenery(layout, control, figures, zones=tuple(zones))


class PaintZone(CanvasTool):
    def __init__(self, canvas: Canvas, zone: int) -> None:
        super().__init__(canvas)
        self._zone = zone
        self.hint = "Drag over the zone’s squares. Start inside it to rub some out. Esc finishes."

    def start(self) -> None:
        self._corner: Square | None = None
        self._squares = set(operation_board.painted(self.document.layout, self._zone))

    def _box(self, square: Square) -> tuple[set[Square], bool]:
        """The squares of the drag, and whether it rubs them out."""
        corner, mat = self._corner or square, self.document.layout.mat
        xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(corner, square, strict=True))
        box = {at for x in xs for y in ys if mat.holds(at := Square(x, y))}
        return box, corner in self._squares

    def hover(self, square: Square) -> None:
        box, rubs = self._box(square)
        colour = ink.ILLEGAL if rubs else ink.ZONE
        self._show(lambda painter: marks.draw_area(painter, box, colour, 0.3), [square, *box])

    def press(self, square: Square) -> None:
        self._corner = square

    def release(self, square: Square) -> None:
        box, rubs = self._box(square)
        self._keep(self._squares - box if rubs else self._squares | box)

    def secondary(self, square: Square) -> None:
        self._keep(self._squares - {square})

    def _keep(self, squares: set[Square]) -> None:
        self._commit(operation_board.with_zone(self.document.layout, self._zone, squares))


class PlaceProgram(CanvasTool):
    def __init__(self, canvas: Canvas, program: int, card: Card) -> None:
        super().__init__(canvas)
        self._program, self._card = program, card
        self.hint = f"Click where {card.title} starts. Each model can then be dragged."

    def _placed(self, square: Square) -> Layout | None:
        return operation_board.with_program(self.document.layout, self._program, self._card, square)

    def hover(self, square: Square) -> None:
        if after := self._placed(square):
            bases = [model.footprint for model in after.models[-self._card.models :]]
            squares = {at for base in bases for at in base.squares()}
            self._show(lambda painter: marks.draw_area(painter, squares, ink.LEGAL), squares)
        else:
            self.view.say("A model needs squares with nothing solid on them.", Footprint(square))

    def release(self, square: Square) -> None:
        if after := self._placed(square):
            self._commit(after)
            self.cancel()

    def secondary(self, square: Square) -> None:
        self.cancel()


class OperationBoard(QWidget):
    def __init__(self, at: Binding) -> None:
        super().__init__()
        self._at, self.drawing, self.view = at, OperationDrawing(at), BoardView()
        self.canvas = Canvas(self.drawing, self.view)
        self.toolbox = Toolbox(self.canvas, strip=True)
        self._shown: object = None
        self._scenery: Scenery | None = None
        tip = "The players lay it as they set up. Zones then lie round its pieces."
        self._by_turns = self._source("Laid by turns", self._lay_by_turns, tip)
        tip = "One Server for every game, on which you can paint zones and place programs."
        self._drawn = self._source("Drawn here", self.fix, tip)
        library = link("From the library…", self._browse, "Use a layout as this Operation’s Server")
        self.sides = MatSides()
        self.sides.edited.connect(self._resize)
        sources = holding(Flow(self._by_turns, self._drawn, library, self.sides, gap=6))
        sources.setEnabled(at.document.editable)
        pool = Sentence(at.inner("pool"), sentences.POOL)
        self._pool = holding(column(pool, Sentence(at, sentences.SPACING), gap=3))
        self._tiles = scrolling(holding(column(TileTray(self.view, self.canvas.choice), None)))
        self._tiles.setFixedWidth(em(11))
        self.hint = label(scale=0.9, muted=True)
        self.hint.setMinimumHeight(em(1.2))
        self.view.setMinimumSize(em(8), em(8))
        for each in (self.view, self._tiles):  # or the page would scroll to fit them whole
            each.setSizePolicy(each.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Ignored)
        board = row(self.view, self._tiles, grow=0)
        self.setLayout(whole := column(sources, self.toolbox, self._pool, board, self.hint, gap=4))
        whole.setStretch(3, 1)
        self.canvas.restarted.connect(self._describe)
        self.canvas.choice.changed.connect(self._rechoose)
        at.watch(self._present)

    def _source(self, text: str, pick: Callable[[], object], tip: str) -> QPushButton:
        made = button(text, pick, tip=tip)
        made.setCheckable(True)
        made.clicked.connect(self._describe)
        return made

    def _present(self, _: object) -> None:
        drawing, part = self.drawing, self._at.part
        drawing.read()
        # A tool holds the place of its zone or program, which a removal would give to another.
        listed = len(part["zones"].value), drawing.cards, drawing.fixed
        if listed != self._shown:
            self._shown = listed
            self._put_down()
        self.sides.show_mat(drawing.layout.mat)
        if (scenery := drawing.scenery_of(drawing.layout)) != self._scenery:
            self._scenery = scenery
            self.canvas.judge()

    def forget(self) -> None:
        """Have the next Operation that it shows start with no tool in hand."""
        self.drawing.layout, self.drawing.homes, self._shown = operation_board.EMPTY, {}, None

    def _put_down(self) -> None:
        self.toolbox.pick_up(CanvasTool(self.canvas))
        if self.drawing.fixed and self._at.document.editable:
            self.toolbox.put_down()
        else:
            self.view.use(Tool())

    def _describe(self) -> None:
        fixed, tool = self.drawing.fixed, self.view.tool
        self._by_turns.setChecked(not fixed)
        self._drawn.setChecked(fixed)
        self._pool.setVisible(not fixed)
        for each in (self.toolbox, self.sides):
            each.setVisible(fixed and self._at.document.editable)
        tiled = isinstance(tool, CanvasTool) and tool.tiled
        self._tiles.setVisible(tiled and bool(self.drawing.pack.tiles))
        if isinstance(tool, CanvasTool) and tool.hint:
            self.hint.setText(tool.hint)
        else:
            self.hint.setText("" if fixed else "An example: the players lay their own each game.")

    def _rechoose(self) -> None:
        if isinstance(self.view.tool, CanvasTool):
            self.view.tool.rechoose()

    def fix(self) -> None:
        """Make the Server on show the Operation's own."""
        if not self.drawing.fixed:
            self.drawing.edit(self.drawing.layout)

    def _lay_by_turns(self) -> None:
        at = self._at
        if self.drawing.fixed:
            at.change(lambda change: operation_board.lay_by_turns(change, at.route))
            at.document.host.say("The drawn Server is gone.", ("Undo", at.document.undo))

    def _resize(self) -> None:
        # From the mat that it had at first, or the 10 on the way to 100 would slide the Server.
        document, route = self._at.document, self._at.route
        change = document.draft_change(document.before(field := (*route, "mat")))
        if self._at.listening and (first := operation_board.drawn(change.pack.at(route))):
            operation_board.redraw(change, route, editing.resized(first, self.sides.mat))
            document.apply(change, field)

    def _browse(self) -> None:
        host = self._at.document.host

        def use(layout: Layout, path: Path | None) -> None:
            host.show_page("packs")
            self.drawing.edit(operation_board.on_another(self.drawing.layout, layout))

        host.go(PickLayout("packs", "Pick the Operation’s Server", "use", use))

    def paint(self, zone: int) -> None:
        self._take(PaintZone(self.canvas, zone))

    def place(self, program: int) -> None:
        if card := self.drawing.cards[program]:
            self._take(PlaceProgram(self.canvas, program, card))

    def _take(self, tool: CanvasTool) -> None:
        self.fix()
        self.toolbox.pick_up(tool)
        self.view.setFocus()
