"""The board during an activation: one click moves, attacks or captures."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.board import art, ink, marks
from desktop.board.scene import Layer
from desktop.board.view import Tool
from desktop.game.cards import stats_text
from desktop.game.phase import Phase
from desktop.game.scenery import figure_of
from geometry.sight import towards
from geometry.squares import Footprint, Square
from operations.play import options, referee
from operations.play.actions import Capture, Turn
from operations.play.options import Option, Route, Shot
from operations.play.state import Model, Play
from operations.setup.pack import Weapon


def price(option: Option) -> str:
    return f"{option.cs} CS" + (f", overclocking for {option.ram} RAM" if option.ram else "")


def _odds(shot: Shot) -> str:
    turning = f"\nTurning to it costs {price(shot)}" if shot.cs else ""
    return (
        f"{shot.label}, stability {shot.target.stability}\n"
        f"{shot.weapon.title}: {shot.weapon.damage} damage\n"
        f"Hits on {shot.needs}+: {shot.chance} ({float(shot.chance):.0%}){turning}"
    )


def _itinerary(route: Route) -> str:
    extra: Counter[str] = Counter()
    for step in route.steps:
        extra.update(dict(step.surcharges))
    lines = [f"{route.label}: {price(route)}", *(f"+{cs} {cause}" for cause, cs in extra.items())]
    return "\n".join(filter(None, [*lines, route.caution]))


class Commanding(Tool):
    """`choose` is told when another model of the active program is clicked."""

    def __init__(
        self,
        phase: Phase[Play],
        state: Play,
        model: Model,
        weapon: Weapon | None,
        choose: Callable[[Model], None],
    ) -> None:
        self._view, self._act, self._choose = phase.view, phase.sitting.act, choose
        self._state, self._model = state, model
        self._shots = options.shots(state, model, weapon)
        self._captures = options.captures(state, model)
        self._aimed: dict[Square, Option] = {
            square: option
            for option in (*self._shots, *self._captures)
            for square in option.squares
        }
        self._reach = options.reach(state, model)
        self._approaches = {capture: self._approach(capture) for capture in self._captures}

    def _approach(self, capture: Option) -> Route | None:
        """The cheapest move after which a capture that is out of reach would be accepted."""
        state, target = self._state, capture.squares[0]
        beside = [at for at in self._reach if min(map(at.distance, capture.squares)) == 1]
        if not capture.fault or not beside:
            return None
        cheapest = min(
            beside, key=lambda at: (self._reach[at].cs, not state.layout.schema_under(at))
        )
        route = options.route(state, self._model, cheapest)
        moved, _ = referee.apply(state, route.action)
        return None if referee.fault(moved, Capture(cheapest, target)) else route

    def start(self) -> None:
        self._view.board.overlay(Layer.LIT, self._draw_reach)
        self._view.board.overlay(Layer.MARKS, self._draw_targets)

    def _draw_reach(self, painter: QPainter) -> None:
        grid = self._state.server.grid
        taken = list(grid.squares(self._state.taken))
        for colour, dear in ((ink.CAUTION, True), (ink.LEGAL, False)):
            squares = {at: cost for at, cost in self._reach.items() if bool(cost.ram) == dear}
            joined = (*taken, *self._reach) if dear else taken
            marks.draw_area(painter, squares, colour, 0.06 if dear else 0.13, joined)
            pale = ink.faded(colour.lighter(125), 0.75 if dear else 0.9)
            for at, cost in squares.items():
                if grid.bit(at) & self._state.server.resistors:  # whose zigzag would hide the cost
                    painter.fillRect(QRectF(at.x + 0.3, at.y + 0.22, 0.4, 0.6), ink.NOISE)
                ink.write(painter, ink.centre(at), str(cost.cs), 0.42, pale, bold=False)
                if dear:  # so that overclocking shows without its colour
                    painter.fillRect(QRectF(at.x + 0.36, at.y + 0.74, 0.28, 0.04), pale)

    def _draw_targets(self, painter: QPainter) -> None:
        def target(squares: tuple[Square, ...], text: str, colour: QColor) -> None:
            area = ink.bounds(squares)
            marks.draw_rings(painter, [area.adjusted(0.03, 0.03, -0.03, -0.03)], colour)
            ink.tag(painter, QPointF(area.center().x(), area.top() + 0.03), text, colour, 0.32)

        marks.draw_rings(painter, [ink.box(Footprint(self._model.at), -0.03)], ink.PALE)
        for capture in self._captures:
            route = self._approaches[capture]
            if route or not capture.fault:
                target(capture.squares, f"{capture.cs + (route.cs if route else 0)} CS", ink.LEGAL)
        for shot in self._shots:
            if not shot.fault:
                target(shot.squares, f"{float(shot.chance):.0%}", ink.ILLEGAL.lighter(125))

    def hover(self, square: Square) -> None:
        state, view, here = self._state, self._view, Footprint(square)
        model, index = state.model_at(square), state.fixture_at(square)
        option = self._aimed.get(square)
        if option and (route := self._approaches.get(option)):
            self._hover_route(route, f"Then capture it: {option.cs} CS", here)
        elif option:
            self._hover_target(option, here)
        elif model and model in state.acting and model != self._model:
            following = options.adjustments(state, model)
            deed = "put it on another square" if following else "act with it"
            view.say(f"{model.name}: click to {deed}.", here)
        elif model:
            view.say(f"{model.name}: {model.stability} of {model.card.stability} stability", here)
        elif index is not None:
            view.say(f"You control the {state.server.fixtures[index]}.", here)
        elif state.layout.mat.holds(square):
            self._hover_route(options.route(state, self._model, square), "", here)

    def _hover_target(self, option: Option, here: Footprint) -> None:
        view, fault = self._view, option.fault
        if fault:
            view.board.overlay(Layer.PREVIEW, partial(marks.draw_fault, fault=fault))
            if isinstance(option, Shot):
                about = stats_text(option.target.card)
                left = f"{option.target.name} has {option.target.stability} stability left"
                fault = replace(fault, message=f"{fault.message}\n{left}. {about}")
            view.explain(fault, here)
        elif isinstance(option, Shot):
            ends = option.attacker.at, option.target.at
            if Square.distance(*ends) > 1:
                view.board.overlay(Layer.PREVIEW, lambda p: marks.draw_span(p, *ends, ink.PALE))
            view.say(_odds(option), here, ink.LEGAL, above=ends[1].y < ends[0].y)
        else:
            view.say(f"{option.label}: {price(option)}", here, ink.LEGAL)

    def _hover_route(self, route: Route, then: str, here: Footprint) -> None:
        state, model, end = self._state, self._model, route.squares[0]
        warned = route.ram or route.caution
        colour = ink.ILLEGAL if route.fault else ink.CAUTION if warned else ink.LEGAL

        def preview(painter: QPainter) -> None:
            painter.setPen(ink.pen(colour, 0.11, dashed=bool(route.fault)))
            squares = (model.at, *(step.at for step in route.steps))
            painter.drawPolyline([ink.centre(square) for square in squares])
            if route.fault:
                marks.draw_crossed(painter, [end])
                return
            painter.setOpacity(0.7)
            for square in (end, *route.followers):
                art.draw_figure(painter, figure_of(state.placed(model, square, route.facing)))
                painter.setOpacity(0.35)
            painter.setOpacity(1)
            for step in route.steps:
                if step.surcharges:
                    corner = ink.centre(step.at) + QPointF(0.35, -0.35)
                    ink.tag(painter, corner, f"+{step.cs - 1}", ink.CAUTION, 0.36)

        self._view.board.overlay(Layer.PREVIEW, preview)
        text = route.fault.message if route.fault else f"{_itinerary(route)}\n{then}".strip()
        self._view.say(text, here, colour, above=end.y < model.at.y)

    def release(self, square: Square) -> None:
        state = self._state
        model = state.model_at(square)
        option = self._aimed.get(square)
        if option and (route := self._approaches.get(option)):
            self._act(route.action, Capture(route.squares[0], square))
        elif option:
            self._act(option.action)
        elif model and model in state.acting:
            self._choose(model)
        elif not model and state.fixture_at(square) is None and state.layout.mat.holds(square):
            self._act(options.route(state, self._model, square).action)

    def secondary(self, square: Square) -> None:
        if square != self._model.at:
            self._act(Turn(self._model.at, towards(self._model.at, square)))
