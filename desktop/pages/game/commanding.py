"""The board during an activation: one click moves, attacks or captures."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.board import art, ink, marks
from desktop.board.positions import figure_of
from desktop.board.scene import Layer
from desktop.board.view import Tool
from desktop.pages.game.cards import stats_text
from desktop.pages.game.phase import Phase
from geometry.sight import towards
from geometry.squares import Footprint, Square
from operations.aetherium.model.pack import Weapon
from operations.aetherium.play import options
from operations.aetherium.play.actions import Capture, Turn
from operations.aetherium.play.options import Option, Route, Shot
from operations.aetherium.play.spending import overclock
from operations.aetherium.play.state import Model, Play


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
        self._view, self._act, self._choose = phase.view, phase.act, choose
        self._state, self._model, self._weapon = state, model, weapon
        self._shots = options.shots(state, model, weapon)
        self._aimed: dict[Square, Option] = {
            square: option
            for option in (*self._shots, *options.captures(state, model))
            for square in option.squares
        }
        self._reach = options.reach(state, model)
        self._approaches = options.takeable(state, model)

    def clickable(self) -> list[str]:
        """What a click can do now, in words."""
        state = self._state
        deeds = {
            "a square to move": self._reach,
            "an enemy to attack": any(not shot.fault for shot in self._shots),
            "a tagged Node or Pylon to capture": self._approaches,
            "a follower to place it": any(options.adjustments(state, m) for m in state.acting),
        }
        return [deed for deed, possible in deeds.items() if possible]

    def start(self) -> None:
        self._view.board.overlay(Layer.LIT, self._draw_reach)
        self._view.board.overlay(Layer.MARKS, self._draw_tags)

    def _draw_reach(self, painter: QPainter) -> None:
        grid = self._state.server.grid
        taken = list(grid.squares(self._state.taken))
        for colour, dear in ((ink.CAUTION, True), (ink.LEGAL, False)):
            squares = {at: cost for at, cost in self._reach.items() if bool(cost.ram) == dear}
            joined = (*taken, *self._reach) if dear else taken
            marks.draw_area(painter, squares, colour, 0.06 if dear else 0.13, joined)
            pale = colour.lighter(125)
            for at, cost in squares.items():
                if grid.bit(at) & self._state.server.resistors:
                    art.draw_cleared_resistor(painter, at)
                ink.write(painter, ink.centre(at), str(cost.cs), 0.42, pale, bold=False)
                if dear:  # so that overclocking shows without its colour
                    painter.fillRect(QRectF(at.x + 0.36, at.y + 0.74, 0.28, 0.04), pale)
        for area, _, colour in self._targets():
            marks.draw_rings(painter, [area.adjusted(0.03, 0.03, -0.03, -0.03)], colour)
        marks.draw_rings(painter, [ink.box(Footprint(self._model.at), 0.02)], ink.PALE, 0.12)

    def _targets(self) -> Iterator[tuple[QRectF, str, QColor]]:
        """What a click would capture or attack, with its cost or chance."""
        for capture, route in self._approaches.items():
            cs = capture.cs + (route.cs if route else 0)
            ram = overclock(self._state, self._model, cs)
            cost = f"{cs} CS" + f", {ram} RAM" * bool(ram and len(capture.squares) > 1)
            yield ink.bounds(capture.squares), cost, ink.CAUTION if ram else ink.LEGAL
        for shot in self._shots:
            if not shot.fault:
                yield (
                    ink.bounds(shot.squares),
                    f"{float(shot.chance):.0%}",
                    ink.ILLEGAL.lighter(125),
                )

    def _draw_tags(self, painter: QPainter) -> None:
        for area, text, colour in self._targets():
            ink.corner_tag(painter, area, text, colour)

    def hover(self, square: Square) -> None:
        state, view, here = self._state, self._view, Footprint(square)
        model, index = state.model_at(square), state.fixture_at(square)
        option = self._aimed.get(square)
        if option and (route := self._approaches.get(option)):
            self._hover_approach(route, option)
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
            self._hover_route(options.route(state, self._model, square), here)

    def _hover_target(self, option: Option, here: Footprint) -> None:
        view, fault = self._view, option.fault
        if fault:
            view.board.overlay(Layer.PREVIEW, partial(marks.draw_fault, fault=fault))
            if isinstance(option, Shot):
                about = stats_text(option.target.card)
                left = f"{option.target.name} has {option.target.stability} stability left"
                lines = [fault.message, f"{left}. {about}"]
                if way := options.vantage(self._state, self._model, option.target, self._weapon):
                    lines.insert(1, f"{way.label} to attack it: {price(way)}.")
                fault = replace(fault, message="\n".join(lines))
            view.explain(fault, here)
        elif isinstance(option, Shot):
            ends = option.attacker.at, option.target.at
            if Square.distance(*ends) > 1:
                view.board.overlay(Layer.PREVIEW, lambda p: marks.draw_span(p, *ends, ink.PALE))
            view.say(_odds(option), here, ink.LEGAL, above=ends[1].y < ends[0].y)
        else:
            view.say(f"{option.label}: {price(option)}", here, ink.LEGAL)

    def _hover_approach(self, route: Route, capture: Option) -> None:
        more = overclock(self._state, self._model, route.cs + capture.cs) - route.ram
        colour = ink.CAUTION if more or route.ram or route.caution else ink.LEGAL
        self._preview(route, colour)
        text = f"{_itinerary(route)}\nThen capture it: {price(replace(capture, ram=more))}"
        first, last, end = capture.squares[0], capture.squares[-1], route.squares[0]
        from_below = (end.y, self._model.at.y) > (first.y, first.y)
        self._view.say(text, Footprint(first, last.x - first.x + 1), colour, above=from_below)

    def _hover_route(self, route: Route, here: Footprint) -> None:
        warned = route.ram or route.caution
        colour = ink.ILLEGAL if route.fault else ink.CAUTION if warned else ink.LEGAL
        self._preview(route, colour)
        text = route.fault.message if route.fault else _itinerary(route)
        self._view.say(text, here, colour, above=here.at.y < self._model.at.y)

    def _preview(self, route: Route, colour: QColor) -> None:
        state, model, end = self._state, self._model, route.squares[0]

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
