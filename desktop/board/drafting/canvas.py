"""The board being drawn on: the layout with its faults, and whichever overlays are on."""

from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QPainter

from desktop import theme
from desktop.board import art, ink, marks
from desktop.board.scene import Layer
from desktop.board.scenery import Scenery
from desktop.board.tile_tray import TileChoice
from desktop.board.view import BoardView
from desktop.widgets.drawing import faded
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout import PLAYERS, Layout
from operations.aetherium.model.pack import Pack
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.chokes import Choke
from operations.aetherium.workshop.fairness import EntryCosts, Race, fairness
from operations.aetherium.workshop.quick_fixes import spacing_of
from operations.core.rules import Fault

_HUGE = 80  # Schemas, Nodes and Pylons
_TERRAIN_TO_A_PIECE = 20  # squares, which take about as long to judge
_LEADS = (1, 3, 5, 8)  # CS ahead, at which the tint deepens
_OVERHANG = 12  # squares beyond the mat that Fit will show, to take in a piece that is off it


class Drawing(Protocol):
    """What holds the Server that is drawn: a layout's document, or an Operation in a pack."""

    keeps_models: bool  # they can be moved, but not taken off

    @property
    def layout(self) -> Layout: ...
    @property
    def pack(self) -> Pack: ...
    @property
    def homes(self) -> editing.Homes: ...
    def edit(self, layout: Layout) -> None: ...
    def faults_in(self, layout: Layout) -> list[Fault]: ...
    def scenery_of(self, layout: Layout) -> Scenery: ...


def huge(layout: Layout) -> bool:
    """Whether a layout has too many pieces to judge previews without freezing the window."""
    terrain = len(layout.terrain) // _TERRAIN_TO_A_PIECE
    return len(layout.schemas) + len(layout.fixtures) + terrain > _HUGE


def _draw_faults(painter: QPainter, faults: list[Fault]) -> None:
    marks.draw_crossed(painter, {square for f in faults if not f.span for square in f.squares})
    for fault in faults:
        if fault.span:
            marks.draw_fault(painter, fault)


def _draw_race(painter: QPainter, race: Race) -> None:
    """Tint each square for whoever reaches it first, more deeply for a greater lead."""
    server = race.server
    painter.setPen(ink.NO_PEN)
    for player in PLAYERS:
        colour = ink.colour_of(player)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for lead in _LEADS:
            ahead = race.ahead(player, lead)
            for squares, alpha in ((ahead & server.ground, 0.08), (ahead & ~server.ground, 0.025)):
                painter.setBrush(faded(colour, alpha))
                painter.drawRects([QRectF(*at, 1, 1) for at in server.grid.squares(squares)])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(colour.lighter(115))
        for square in server.grid.squares(race.ahead(player) & server.ground & ~server.resistors):
            art.draw_owner(painter, player, ink.centre(square), 0.11)


def _draw_entries(painter: QPainter, entries: EntryCosts) -> None:
    server = entries.server
    for cost, layer in enumerate(entries.layers()):
        for square in server.grid.squares(layer & server.ground):
            painter.fillRect(QRectF(*square, 1, 1), faded(ink.ZONE, max(0.5 - cost * 0.06, 0)))
            ink.write(painter, ink.centre(square), str(cost), 0.5, ink.PALE, bold=False)


def _draw_chokes(painter: QPainter, chokes: list[Choke]) -> None:
    for choke in chokes:
        area = ink.bounds(choke.squares)
        painter.setPen(ink.pen(ink.CAUTION, 0.1))
        painter.setBrush(faded(ink.CAUTION, 0.2))
        painter.drawRoundedRect(area, 0.45, 0.45)
        ink.tag(painter, area.center(), str(choke.width), ink.CAUTION, 0.55)


class Canvas(QObject):
    """Shows the layout on the board. Its owner calls `judge` after each change."""

    judged = Signal()
    restarted = Signal()
    put_down = Signal()  # the player has finished with the tool in hand

    def __init__(self, document: Drawing, view: BoardView) -> None:
        super().__init__(view)
        self.document, self.view = document, view
        self.choice = TileChoice(self)
        self.faults: list[Fault] = []
        self.fairness: Race | EntryCosts | None = None
        self.chokes: list[Choke] = []
        self.overlays: set[str] = set()  # of "heat", "chokes" and "zones"

    def judge(self) -> None:
        self.faults = self.document.faults_in(self.document.layout)
        self.fairness = fairness(self.document.layout, self.document.pack)
        self.chokes = []
        self.restart()
        self.judged.emit()

    def show_only(self, layout: Layout, faults: list[Fault] | None = None) -> None:
        """Show a layout with no analysis, such as the rest of the Server under a piece in hand."""
        _, last = editing.extent(self.document.layout)
        sides = zip(layout.mat, last, strict=True)
        width, height = (min(max(side, end + 1), side + _OVERHANG) for side, end in sides)
        subject = QRectF(0, 0, width, height)
        self.view.present(self.document.scenery_of(layout), subject=subject)
        spacing = spacing_of(layout, self.document.pack)
        zones = partial(marks.draw_all_spacing, layout=layout, spacing=spacing)
        self.view.board.overlay(Layer.ZONES, zones if "zones" in self.overlays else None)
        draw = partial(_draw_faults, faults=faults) if faults else None
        self.view.board.overlay(Layer.FAULTS, draw, subject)

    def restart(self) -> None:
        """Show the layout as it is, with nothing in hand."""
        self.view.use(self.view.tool)
        self.show_only(self.document.layout, self.faults)
        self.draw_analysis()
        self.restarted.emit()

    def draw_analysis(self) -> None:
        layout, found, chokes, on = self.document.layout, self.fairness, self.chokes, self.overlays

        def draw(painter: QPainter) -> None:
            if "heat" in on and isinstance(found, Race):
                _draw_race(painter, found)
            if "heat" in on and isinstance(found, EntryCosts):
                _draw_entries(painter, found)
            if "zones" in on:
                marks.draw_all_spacing(painter, layout, spacing_of(layout, self.document.pack))
            if "chokes" in on:
                _draw_chokes(painter, chokes)

        self.view.board.overlay(Layer.ZONES, draw if on else None)

    def describe(self, square: Square) -> None:
        """Say what is wrong at a square or, on the heat map, what it costs to get there."""
        for fault in self.faults:
            if square in fault.squares:
                self.view.explain(fault, Footprint(square))
                return
        if "heat" in self.overlays and isinstance(self.fairness, Race):
            bit = self.fairness.server.grid.bit(square)
            costs = zip(PLAYERS, self.fairness.to(bit), strict=True)
            told = [f"{theme.player_glyph(p)} {cs} CS" for p, cs in costs if cs is not None]
            if told:
                self.view.say(f"{square}:  {'   '.join(told)}", Footprint(square))
