"""What pointing at a piece tells anyone: its card, its reach, its threats, how to take it."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from desktop.board import ink, marks, regions
from desktop.board.items import Draw
from desktop.board.positions import figure_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.pages.game.panels.cards import left_to_spend, open_card
from desktop.pages.game.panels.overlays import Plate
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout import Ground, Player
from operations.aetherium.play import guidance, options, threats
from operations.aetherium.play.options import Price
from operations.aetherium.play.state import Model, Play
from operations.core.text import listed, percent

_NAMED = 3  # in a list; any others are counted


def named(models: Sequence[Model]) -> str:
    """Models in words, by their programs' names."""
    titles = list(dict.fromkeys(model.card.title for model in models))
    more = len(titles) - _NAMED
    return listed(titles if more < 2 else [*titles[:_NAMED], f"{more} more"])


def reach_regions(
    state: Play, model: Model, prices: dict[Square, Price]
) -> tuple[frozenset[Square], frozenset[Square]]:
    """The squares that a model can reach without overclocking, and with it."""
    pieces, size = list(state.server.grid.squares(state.taken)), model.card.base
    free = [at for at, price in prices.items() if not price.ram]
    inner, whole = (
        regions.closed_over(regions.covered([*squares, model.at], size) if squares else [], pieces)
        for squares in (free, list(prices))
    )
    return inner, whole


def _draw_faintly(draw: Draw, painter: QPainter) -> None:
    painter.setOpacity(0.4)
    draw(painter)
    painter.setOpacity(1)


class Inspector:
    """Explains the piece under the pointer to `player`, by what both players may know."""

    def __init__(self, view: BoardView, peek: Plate) -> None:
        self._view, self._peek = view, peek
        self.player: Player = 1
        self.showing_threats = False
        view.cleared.connect(peek.hold)

    def show_threats(self, state: Play | None, in_hand: Model | None) -> None:
        """Shade the squares under threat. The model in hand will move, so shields nothing."""
        draw = None
        if state and self.showing_threats:
            danger = threats.danger(state, self.player, *state.team(in_hand) if in_hand else ())
            ground = state.server.grid.squares(state.server.ground)
            draw = partial(
                regions.draw_danger, damage={at: danger[at] for at in ground if at in danger}
            )
        self._view.board.overlay(Layer.THREATS, draw)

    def point_out(self, squares: Iterable[Square]) -> None:
        """Ring some pieces while the pointer is on a panel that speaks of them."""
        self._view.point_at(None)
        self._view.preview()
        outline = ink.outline(set(squares))
        self._view.draw_for_now(Layer.PREVIEW, lambda p: marks.draw_edges(p, outline, ink.PALE))

    def explain(self, line: QWidget, text: str, squares: Sequence[Square]) -> None:
        """A line of a panel, on the part of the board that is nearest to it."""
        view = self._view
        self.point_out(squares)
        beside = QRect(view.mapFromGlobal(line.mapToGlobal(QPoint())), line.size())
        view.say_at(text, beside, ink.PALE, squares)

    def find(self, model: Model) -> None:
        if model.bit:
            self._view.keep_in_sight(ink.box(model.footprint, 3))

    def show_card(self, state: Play, model: Model) -> None:
        """Show a model's card, until the pointer moves on."""
        left = left_to_spend(state, model) if model in state.acting else None
        self._peek.hold(open_card(state, model, left))
        self._peek.place()

    def show_model(self, state: Play, model: Model, *, faintly: bool = False) -> list[str]:
        """Show a model's card, reach and targets for now, and give them in words."""
        self.show_card(state, model)
        if not model.bit or state.outcome:
            return []
        then = threats.next_activation(state, model)
        free, whole = reach_regions(state, model, options.reach(then, model))
        colour = ink.PALE if model.player == self.player else ink.ILLEGAL.lighter(125)
        posed = threats.posed_by(state, model)
        odds = self._view.detailed
        sights = [
            (figure_of(state, each.target), ink.ILLEGAL, percent(each.chance) if odds else "")
            for each in posed
        ]
        for layer, draw in (
            (Layer.LIT, partial(regions.draw_reach, free=free, whole=whole, colour=colour)),
            (
                Layer.MARKS,
                partial(marks.draw_targets, targets=sights, among=self._view.board.scenery.figures),
            ),
        ):
            faint = faintly and not self._view.detailed
            self._view.draw_for_now(layer, partial(_draw_faintly, draw) if faint else draw)
        targets = named([threat.target for threat in posed])
        lines = [
            f"Next time it could hit {targets}." if posed else "Next time it could hit nobody."
        ]
        held = [each.title for each in state.conditions(model)]
        if held:
            lines.insert(0, f"It is {listed(held)}.")
        return lines + self._about_cache(state, model.at)

    def _about_cache(self, state: Play, square: Square) -> list[str]:
        here = square in guidance.cache_squares(state)
        return [guidance.for_cache(state, self.player)] if here else []

    def about_fixture(self, state: Play, square: Square) -> list[str]:
        index = state.fixture_at(square)
        assert index is not None
        return guidance.for_fixture(state, index, self.player) + self._about_cache(state, square)

    def about_ground(self, state: Play, square: Square) -> list[str]:
        kinds = {terrain.kind for terrain in state.layout.terrain if terrain.at == square}
        words = {
            Ground.OBSTACLE: "An obstacle blocks moves and lines of sight.",
            Ground.RESISTOR: f"A resistor costs {state.rules.resistor_cs} more CS to enter.",
        }
        return [words[kind] for kind in kinds] + self._about_cache(state, square)

    def hover(self, state: Play, square: Square, more: Iterable[str] = ()) -> None:
        here, colour = Footprint(square), ink.FAINT
        if model := state.model_at(square):
            lines = [model.name, *self.show_model(state, model)]
            here, colour = model.footprint, ink.colour_of(model.player)
        elif (index := state.fixture_at(square)) is not None:
            fixture, owner = state.server.fixtures[index], state.control[index]
            held = f"{state.table.name(owner)} controls" if owner else "Nobody controls"
            lines = [f"{held} the {fixture}", *self.about_fixture(state, square)]
            here, colour = fixture.footprint, ink.colour_of(owner) if owner else ink.PALE
        else:
            lines = self.about_ground(state, square)
        if lines:
            self._view.say("\n".join([*lines, *more]), here, colour)


class Looking(Tool):
    """The board's tool while there is nothing to click: it only inspects."""

    def __init__(self, inspector: Inspector, state: Play) -> None:
        self._inspector, self._state = inspector, state

    def hover(self, square: Square) -> None:
        self._inspector.hover(self._state, square)
