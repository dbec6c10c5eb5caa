"""The board during an activation: one click moves, attacks or captures."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from desktop.board import art, ink, marks
from desktop.board.scene import Layer
from desktop.board.view import Tool
from desktop.game.cards import card_text
from desktop.game.phase import Phase
from desktop.game.scenery import figure_of
from geometry.sight import towards
from geometry.squares import Footprint, Square
from operations.play import options
from operations.play.actions import Turn
from operations.play.options import Option, Route, Shot
from operations.play.state import Model, Play
from operations.setup.pack import Weapon


def price(option: Option) -> str:
    return f"{option.cs} CS" + (f", {option.ram} of them for RAM" if option.ram else "")


def _odds(shot: Shot) -> str:
    turning = f" Turning to it costs {price(shot)}." if shot.cs else ""
    return (
        f"{shot.label} with {shot.weapon.title}: hits on {shot.needs}+, "
        f"a chance of {shot.chance} ({float(shot.chance):.0%}), for {shot.weapon.damage} damage. "
        f"It has {shot.target.stability} stability.{turning}"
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

    def start(self) -> None:
        self._reach = options.reach(self._state, self._model)
        self._view.board.overlay(Layer.LIT, self._draw_reach)
        self._view.board.overlay(Layer.MARKS, self._draw_targets)

    def _draw_reach(self, painter: QPainter) -> None:
        for colour, dear in ((ink.CAUTION, True), (ink.LEGAL, False)):
            squares = {at: cost for at, cost in self._reach.items() if bool(cost.ram) == dear}
            marks.draw_area(painter, squares, colour, 0.09 if dear else 0.15)
            for at, cost in squares.items():
                # The plus tells overclocking apart without its colour.
                text = f"{cost.cs}{'+' * dear}"
                ink.write(painter, ink.centre(at), text, 0.38, ink.faded(colour, 0.9), bold=False)

    def _draw_targets(self, painter: QPainter) -> None:
        marks.draw_rings(painter, [ink.box(Footprint(self._model.at), 0.1)], ink.LEGAL)
        for option in (*self._captures, *self._shots):
            if option.fault is None:
                shot = isinstance(option, Shot)
                colour, area = (
                    ink.ILLEGAL.lighter(125) if shot else ink.LEGAL,
                    ink.bounds(option.squares),
                )
                marks.draw_rings(painter, [area.adjusted(-0.08, -0.08, 0.08, 0.08)], colour)
                text = (
                    f"{float(option.chance):.0%}" if isinstance(option, Shot) else f"{option.cs} CS"
                )
                ink.tag(painter, QPointF(area.center().x(), area.top() - 0.3), text, colour, 0.42)

    def hover(self, square: Square) -> None:
        state, view, here = self._state, self._view, Footprint(square)
        model, index = state.model_at(square), state.fixture_at(square)
        if option := self._aimed.get(square):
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
            self._hover_route(options.route(state, self._model, square), here)

    def _hover_target(self, option: Option, here: Footprint) -> None:
        view, fault = self._view, option.fault
        if fault:
            view.board.overlay(Layer.PREVIEW, partial(marks.draw_fault, fault=fault))
            if isinstance(option, Shot):
                about = card_text(option.target.card).split("\n")[2]
                left = f"{option.target.name} has {option.target.stability} stability left"
                fault = replace(fault, message=f"{fault.message}\n{left}. {about}")
            view.explain(fault, here)
        elif isinstance(option, Shot):
            ends = option.attacker.at, option.target.at
            view.board.overlay(Layer.PREVIEW, lambda p: marks.draw_span(p, *ends, ink.PALE))
            view.say(_odds(option), here, ink.LEGAL)
        else:
            view.say(f"{option.label}: {price(option)}", here, ink.LEGAL)

    def _hover_route(self, route: Route, here: Footprint) -> None:
        state, model = self._state, self._model
        warned = route.ram or route.caution
        colour = ink.ILLEGAL if route.fault else ink.CAUTION if warned else ink.LEGAL

        def preview(painter: QPainter) -> None:
            painter.setPen(ink.pen(colour, 0.11, dashed=bool(route.fault)))
            squares = (model.at, *(step.at for step in route.steps))
            painter.drawPolyline([ink.centre(square) for square in squares])
            if route.fault:
                marks.draw_crossed(painter, [here.at])
                return
            painter.setOpacity(0.7)
            for square in (here.at, *route.followers):
                art.draw_figure(painter, figure_of(state.placed(model, square, route.facing)))
                painter.setOpacity(0.35)
            painter.setOpacity(1)
            for step in route.steps:
                if step.surcharges:
                    corner = ink.centre(step.at) + QPointF(0.35, -0.35)
                    ink.tag(painter, corner, f"+{step.cs - 1}", ink.CAUTION, 0.36)

        self._view.board.overlay(Layer.PREVIEW, preview)
        self._view.say(route.fault.message if route.fault else _itinerary(route), here, colour)

    def release(self, square: Square) -> None:
        state = self._state
        model = state.model_at(square)
        if option := self._aimed.get(square):
            self._act(option.action)
        elif model and model in state.acting:
            self._choose(model)
        elif not model and state.fixture_at(square) is None and state.layout.mat.holds(square):
            self._act(options.route(state, self._model, square).action)

    def secondary(self, square: Square) -> None:
        if square != self._model.at:
            self._act(Turn(self._model.at, towards(self._model.at, square)))
