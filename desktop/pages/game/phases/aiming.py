"""Aiming an .EXE: what it can be run on, and all that would follow."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QPainter

from desktop.board import ink, marks, regions
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.game.phases.consequences import Outlook
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import GROUPS, ON_TERRAIN, Aim, Verb
from operations.aetherium.play import referee
from operations.aetherium.play.actions import RunExe
from operations.aetherium.play.options import ExeOption, Option
from operations.aetherium.play.state import Model, Play


def price(option: Option) -> str:
    ram = (
        f"{option.ram} RAM"
        if isinstance(option, ExeOption)
        else f"overclocking for {option.ram} RAM"
    )
    return f"{option.cs} CS, {ram}" if option.ram else f"{option.cs} CS"


def _spot(state: Play, model: Model, run: ExeOption) -> Footprint:
    """What it is run on."""
    if not run.squares:
        return model.footprint
    target = None if run.exe.target is Aim.SQUARE else state.model_at(run.squares[0])
    return target.footprint if target else Footprint(run.squares[0])


def draw_choices(painter: QPainter, state: Play, model: Model, ways: Sequence[ExeOption]) -> None:
    spots = [_spot(state, model, way) for way in ways if not way.fault]
    if ways[0].exe.target is Aim.SQUARE:
        size = model.card.base if ways[0].exe.total(Verb.JUMP) else 1
        lit = frozenset(regions.covered((spot.at for spot in spots), size))
        regions.draw_reach(painter, lit, lit, ink.ZONE)
    else:
        marks.draw_rings(painter, [ink.box(spot, 0.04) for spot in spots], ink.ZONE, 0.09)


def preview_run(view: BoardView, state: Play, model: Model, run: ExeOption, *about: str) -> None:
    """Show on the board what a legal .EXE would do."""
    outlook, spot, grid = Outlook(state, run.action), _spot(state, model, run), state.server.grid
    spread = [e.area for e in run.exe.effects if e.who in GROUPS or e.do in ON_TERRAIN]
    area = list(grid.squares(grid.near([spot], max(spread, default=0))))

    def draw(painter: QPainter) -> None:
        marks.draw_area(painter, area, ink.ZONE, 0.16)
        outlook.draw(painter)

    view.draw_for_now(Layer.PREVIEW, draw)
    told = outlook.lines() or ([] if run.exe.by_hand else ["It would change nothing."])
    lines = [f"{run.exe.title}: {price(run)}", *about, *told]
    view.say("\n".join(lines), spot, ink.ZONE, [*area, *outlook.squares])


class Aiming(Tool):
    def __init__(
        self,
        phase: PhaseScreen[Play],
        state: Play,
        model: Model,
        ways: Sequence[ExeOption],
        cancel: Callable[[], None],
    ) -> None:
        self._view, self._act, self._cancel = phase.view, phase.act, cancel
        self._state, self._model, self._ways, self._exe = state, model, ways, ways[0].exe
        self.home = model.at
        self._runs = {way.squares[0]: way for way in ways if way.squares}

    def stops(self) -> list[Square]:
        return [at for at, run in self._runs.items() if not run.fault]

    def start(self) -> None:
        layer = Layer.LIT if self._exe.target is Aim.SQUARE else Layer.MARKS
        self._view.draw(layer, lambda p: draw_choices(p, self._state, self._model, self._ways))

    def named(self, square: Square) -> Square:
        if self._exe.target is not Aim.SQUARE:
            target = self._state.model_at(square)
            return target.at if target else square
        size = self._model.card.base if self._exe.total(Verb.JUMP) else 1
        near = square if self._view.by_key else self._model.at
        return regions.place_over(square, size, self._runs, near)

    def _action(self, square: Square) -> RunExe:
        run = self._runs.get(at := self.named(square))
        action = run.action if run else RunExe(self._model.at, self._exe.id, at)
        assert isinstance(action, RunExe)
        return action

    def hover(self, square: Square) -> None:
        if not self._state.layout.mat.holds(square):
            return
        if fault := referee.fault(self._state, self._action(square)):
            self._view.draw_for_now(Layer.PREVIEW, lambda p: marks.draw_fault(p, fault))
            self._view.explain(fault, Footprint(square))
        elif run := self._runs.get(self.named(square)):
            preview_run(self._view, self._state, self._model, run)

    def release(self, square: Square) -> None:
        if self._state.layout.mat.holds(square):
            self._act(self._action(square))

    def cancel(self) -> None:
        self._cancel()

    def secondary(self, square: Square) -> None:
        self._cancel()
