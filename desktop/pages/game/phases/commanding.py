"""The board during an activation: one click moves, attacks or captures."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QColor, QPainter

from desktop.board import art, ink, marks, regions
from desktop.board.positions import figure_of
from desktop.board.scene import Layer
from desktop.board.scenery import Figure
from desktop.board.tags import Tag, draw_tags
from desktop.board.view import Tool
from desktop.pages.game.panels.inspecting import named, reach_regions
from desktop.pages.game.phases.aiming import price
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.game.phases.consequences import Forecast
from geometry.sight import Facing, towards
from geometry.squares import Footprint, Square
from operations.aetherium.model.cards import Weapon
from operations.aetherium.play import options, threats, wording
from operations.aetherium.play.actions import Capture, Turn
from operations.aetherium.play.options import MoveOption, Option, Shot
from operations.aetherium.play.spending import overclock
from operations.aetherium.play.state import Model, Play
from operations.core.text import percent


def _odds(shot: Shot, forecast: Forecast) -> Iterator[str]:
    yield f"Attack {shot.target.name}: {percent(shot.chance)}"
    yield from forecast.lines()
    if shot.cs:
        yield f"Turning to it costs {price(shot)}."


def _sights(state: Play, shots: Iterable[Shot]) -> list[tuple[Figure, QColor, str]]:
    possible = (shot for shot in shots if not shot.fault)
    return [(figure_of(state, shot.target), ink.LEGAL, percent(shot.chance)) for shot in possible]


def _surcharges(route: MoveOption) -> list[str]:
    extra: Counter[str] = Counter()
    for step in route.steps:
        extra.update(dict(step.surcharges))
    lines = [", ".join(f"+{cs} {cause}" for cause, cs in extra.items()), route.caution]
    return [line for line in lines if line]


def _colour(route: MoveOption) -> QColor:
    return ink.ILLEGAL if route.fault else ink.CAUTION if route.ram or route.caution else ink.LEGAL


class Commanding(Tool):
    """The board's tool for an activation. A click on another acting model goes to `choose`."""

    def __init__(
        self,
        phase: PhaseScreen[Play],
        state: Play,
        model: Model,
        weapon: Weapon | None,
        choose: Callable[[Model], None],
    ) -> None:
        self._view, self._inspector, self._act = phase.view, phase.screen.inspector, phase.act
        self._state, self._model, self._weapon, self._choose = state, model, weapon, choose
        self.home = model.at
        self._figures = [figure_of(state, each) for each in state.present]
        self._shots = {shot.target.id: shot for shot in options.shots(state, model, weapon)}
        self._captures = {
            at: each for each in options.captures(state, model) for at in each.squares
        }
        self._reach = options.reach(state, model)
        self._approaches = options.takeable(state, model)
        self._charges = {
            id: way
            for id, shot in self._shots.items()
            if shot.fault and (way := options.vantage(state, model, shot.target, weapon))
        }

    def clickable(self) -> list[str]:
        """What a click can do now, in words."""
        state = self._state
        deeds = {
            "a square to move": self._reach,
            "a marked enemy to attack": self._charges
            or not all(s.fault for s in self._shots.values()),
            "a tagged Node or Pylon to capture": self._approaches,
            "a follower to place it": any(options.adjustments(state, m) for m in state.acting),
        }
        return [deed for deed, possible in deeds.items() if possible]

    def stops(self) -> Iterator[Square]:
        """What can be attacked from here, or after a walk; what can be captured; its fellows."""
        yield from (shot.target.at for shot in self._shots.values() if not shot.fault)
        yield from (shot.target.at for _, shot in self._charges.values())
        yield from (capture.squares[0] for capture in self._approaches)
        yield from (model.at for model in self._state.acting if model != self._model and model.bit)

    def start(self) -> None:
        """Light up what the model in hand can do."""
        scenery, team = self._view.board.scenery, {m.id for m in self._state.team(self._model)}
        figures = tuple(dataclasses.replace(f, active=f.key in team) for f in scenery.figures)
        self._view.show_scenery(dataclasses.replace(scenery, figures=figures))
        self._view.draw(Layer.LIT, self._draw_reach)
        self._view.draw(Layer.MARKS, self._draw_targets)

    def _draw_reach(self, painter: QPainter) -> None:
        regions.draw_reach(painter, *reach_regions(self._state, self._model, self._reach))
        for model in self._state.acting:
            if model not in self._state.team(self._model):
                marks.draw_waiting(painter, figure_of(self._state, model))
        server = self._state.server
        for at, cost in self._reach.items() if self._view.detailed else ():
            if server.grid.bit(at) & server.resistors:
                art.draw_cleared_resistor(painter, at)
            marks.draw_cost(painter, at, cost.cs, dear=bool(cost.ram))

    def _draw_targets(self, painter: QPainter) -> None:
        """What a click would capture or attack, with its cost or chance."""
        for capture, route in self._approaches.items():
            cs = capture.cs + (route.cs if route else 0)
            ram, area = overclock(self._state, self._model, cs), ink.bounds(capture.squares)
            colour = ink.CAUTION if ram else ink.LEGAL
            marks.draw_rings(painter, [area.adjusted(0.03, 0.03, -0.03, -0.03)], colour, 0.05)
            cost = f"{cs} CS, {ram} RAM" if ram and len(capture.squares) > 1 else f"{cs} CS"
            ink.corner_tag(painter, area, cost, colour)
        charges = [
            (figure_of(self._state, shot.target), _colour(way), "")
            for way, shot in self._charges.values()
        ]
        marks.draw_targets(
            painter, charges + _sights(self._state, self._shots.values()), self._figures
        )

    # Pointing

    def _model_at(self, square: Square) -> Model | None:
        """The keys name a move by its top left, which may lie under a large base."""
        moving = self._view.by_key and square in self._reach
        return None if moving else self._state.model_at(square)

    def _route(self, square: Square) -> MoveOption:
        model = self._model
        near = square if self._view.by_key else model.at
        to = regions.place_over(square, model.card.base, self._reach, near)
        return options.route(self._state, model, to)

    def hover(self, square: Square) -> None:
        state, model = self._state, self._model_at(square)
        if model and (shot := self._shots.get(model.id)):
            self._hover_enemy(shot)
        elif capture := self._captures.get(square):
            self._hover_capture(capture, square)
        elif model == self._model:
            self._inspector.show_card(state, model)
            lines = [
                model.name,
                *self._consequences(state),
                *self._inspector.about_ground(state, square),
            ]
            self._view.say("\n".join(lines), model.footprint, ink.colour_of(model.player))
        elif model and model in state.acting:
            deed = (
                "put it on another square" if options.adjustments(state, model) else "act with it"
            )
            self._view.say(f"{model.name}\nClick to {deed}.", model.footprint, ink.LEGAL)
        elif model or state.server.grid.bit(square) & state.server.solid:
            self._inspector.hover(state, square)
        elif state.layout.mat.holds(square):
            self._hover_route(self._route(square))

    def _hover_enemy(self, shot: Shot) -> None:
        view, target = self._view, shot.target
        faintly = target.id in self._charges or not shot.fault  # the attack matters more
        about = self._inspector.show_model(self._state, target, faintly=faintly)
        if charge := self._charges.get(target.id):
            route, shot = charge
            forecast = Forecast(options.after(self._state, route), shot)
            heading, *odds = _odds(shot, forecast)
            lines = [
                heading,
                f"First move to {route.squares[0]}: {price(route)}.",
                *_surcharges(route),
                *odds,
                "",
                forecast.throw(),
            ]
            self._preview(route, forecast.draw)
            clear = [*self._path(route), *forecast.likeliest.squares]
            view.say("\n".join([*lines, *about]), target.footprint, _colour(route), clear)
        elif fault := shot.fault:
            if fault.rule != "range":
                view.draw_for_now(Layer.PREVIEW, partial(marks.draw_fault, fault=fault))
            lines = [target.name, fault.message, *about]
            view.say("\n".join(lines), target.footprint, ink.colour_of(target.player))
        else:
            forecast = Forecast(self._state, shot)
            view.draw_for_now(Layer.PREVIEW, forecast.draw)
            lines = [*_odds(shot, forecast), "", forecast.throw(), *about]
            view.say("\n".join(lines), target.footprint, ink.LEGAL, forecast.likeliest.squares)

    def _hover_capture(self, capture: Option, square: Square) -> None:
        state, first, last = self._state, capture.squares[0], capture.squares[-1]
        here, about = (
            Footprint(first, last.x - first.x + 1),
            self._inspector.about_fixture(state, square),
        )
        if capture not in self._approaches:
            short = capture.fault and capture.fault.rule == "cs"
            self._inspector.hover(
                state, square, [capture.fault.message] if capture.fault and short else []
            )
        elif route := self._approaches[capture]:
            cs = route.cs + capture.cs
            whole = replace(capture, cs=cs, ram=overclock(state, self._model, cs))
            walk = f"Move to {route.squares[0]} for {route.cs}, then capture it for {capture.cs}."
            self._preview(route)
            danger = self._consequences(options.after(state, route), attacking=False)
            lines = [
                f"{capture.label}: {price(whole)}",
                walk,
                *_surcharges(route),
                *about[1:],
                *danger,
            ]
            colour = ink.CAUTION if whole.ram else _colour(route)
            self._view.say("\n".join(lines), here, colour, self._path(route))
        else:
            lines = [f"{capture.label}: {price(capture)}", *about[1:]]
            self._view.say("\n".join(lines), here, ink.CAUTION if capture.ram else ink.LEGAL)

    def _hover_route(self, route: MoveOption) -> None:
        state, to = self._state, route.squares[0]
        if route.fault:
            lines = [route.fault.message]
        else:
            after = self._consequences(options.after(state, route))
            lines = [f"{route.label}: {price(route)}", *_surcharges(route), *after]
        self._preview(route)
        lines += (
            self._inspector.about_ground(state, to)
            if state.cache and state.cache.dropped == to
            else []
        )
        self._view.say(
            "\n".join(lines),
            Footprint(to, self._model.card.base),
            _colour(route),
            self._path(route),
        )

    def _consequences(self, state: Play, *, attacking: bool = True) -> list[str]:
        """Mark whom the model could hit from where it then stands, and who could hit it there."""
        if state.outcome:
            return [f"That ends the game. {wording.victory(state.outcome.winner, state.table)}."]
        model = state.models[self._model.id]
        shots = [s for s in options.shots(state, model, self._weapon) if attacking and not s.fault]
        faced = [threat.attacker for threat in threats.faced_by(state, model)]

        def draw(painter: QPainter) -> None:
            for enemy in faced:
                marks.draw_danger(painter, enemy.footprint, model.footprint)
            marks.draw_targets(
                painter, _sights(state, shots), [figure_of(state, m) for m in state.present]
            )

        self._view.draw_for_now(Layer.MARKS, draw)
        lines = [f"Can attack {named([shot.target for shot in shots])}."] if shots else []
        return [
            *lines,
            f"⚠ {named(faced)} could hit it." if faced else "Nobody could hit it here.",
        ]

    def _path(self, route: MoveOption) -> list[Square]:
        return [self._model.at, *(step.at for step in route.steps)]

    def _preview(self, route: MoveOption, *more: Callable[[QPainter], None]) -> None:
        state, model, end = self._state, self._model, route.squares[0]

        def preview(painter: QPainter) -> None:
            if route.fault:
                marks.draw_crossed(painter, Footprint(end, model.card.base).squares())
                return
            marks.draw_path(painter, self._path(route), _colour(route), model.card.base)
            for square in (*route.followers, end):
                painter.setOpacity(0.8 if square == end else 0.35)
                art.draw_figure(
                    painter, figure_of(state, state.placed(model, square, route.facing))
                )
            painter.setOpacity(1)
            for draw in more:
                draw(painter)
            price_tag = Tag(Footprint(end, model.card.base), f"{route.cs} CS", _colour(route))
            draw_tags(painter, [price_tag], self._figures, above=True)

        self._view.draw_for_now(Layer.PREVIEW, preview)

    # Clicking

    def release(self, square: Square) -> None:
        state, model = self._state, self._model_at(square)
        capture, shot = self._captures.get(square), model and self._shots.get(model.id)
        if charge := model and self._charges.get(model.id):
            self._act(*(option.action for option in charge))
        elif capture and (route := self._approaches.get(capture)):
            self._act(route.action, Capture(route.squares[0], square))
        elif option := capture or shot:
            self._act(option.action)
        elif model and model in state.acting:
            self._choose(model)
        elif not model and state.fixture_at(square) is None and state.layout.mat.holds(square):
            self._act(self._route(square).action)

    def secondary(self, square: Square) -> None:
        if not (base := self._model.footprint).covers(square):
            self.face(towards(base.nearest(square), square))

    def face(self, facing: Facing) -> None:
        self._act(Turn(self._model.at, facing))
