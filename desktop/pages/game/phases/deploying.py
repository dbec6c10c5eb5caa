"""Coming on to the Server during play: the face-down tokens, and entering programs."""

from collections import Counter
from collections.abc import Callable, Collection
from fractions import Fraction
from functools import partial
from random import Random

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox

from desktop.board import art, ink, marks, regions
from desktop.board.picture import glyph_icon
from desktop.board.positions import figure_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.pages.game.panels.cards import card_strip
from desktop.pages.game.phases.base import PhaseScreen
from desktop.widgets.parts import button, heading, label
from geometry.squares import Footprint, Square
from operations.aetherium.model.table import Seat
from operations.aetherium.play import referee
from operations.aetherium.play.actions import SYMBOLS, Enter, LayToken
from operations.aetherium.play.state import Model, Play
from operations.aetherium.play.state import Phase as Stage
from operations.aetherium.play.turns import entry_squares
from operations.aetherium.play.wording import token_name
from operations.core.rules import Action
from operations.core.text import percent


class Picking(Tool):
    """Choose one of some lit squares, which may be places for a `model`."""

    def __init__(
        self,
        phase: PhaseScreen[Play],
        state: Play,
        lit: Collection[Square],
        action: Callable[[Square], Action],
        cancel: Callable[[], None] = lambda: None,
        model: Model | None = None,
    ) -> None:
        self._view: BoardView = phase.view
        self._act, self._state, self._lit = phase.act, state, lit
        self._inspector = phase.screen.inspector
        self._action, self._cancel, self._model = action, cancel, model
        self._size = model.card.base if model else 1

    def named(self, square: Square) -> Square:
        return regions.place_over(square, self._size, self._lit, square)

    def stops(self) -> Collection[Square]:
        return self._lit

    def start(self) -> None:
        rings = [ink.box(Footprint(square), 0.12) for square in self._lit]
        taken = self._state.taken & self._state.server.grid.of(self._lit)
        if taken and not self._model:  # a tint would be hidden under the pieces
            self._view.draw(Layer.MARKS, lambda p: marks.draw_rings(p, rings, ink.LEGAL))
        else:
            lit = frozenset(regions.covered(self._lit, self._size))
            self._view.draw(Layer.LIT, lambda p: regions.draw_reach(p, lit, lit))

    def _stays(self, square: Square) -> bool:
        return bool(self._model and self._model.bit and self._model.at == self.named(square))

    def hover(self, square: Square) -> None:
        if not self._state.layout.mat.holds(square) or self._stays(square):
            return
        fault = referee.fault(self._state, self._action(self.named(square)))
        if fault and self._state.phase is not Stage.ACTING and self._state.model_at(square):
            self._inspector.hover(self._state, square)
        elif fault:
            self._view.board.overlay(Layer.PREVIEW, lambda p: marks.draw_fault(p, fault))
            self._view.explain(fault, Footprint(square))
        else:
            self._view.board.overlay(Layer.PREVIEW, partial(self._draw, at=self.named(square)))

    def _draw(self, painter: QPainter, at: Square) -> None:
        marks.draw_area(painter, Footprint(at, self._size).squares(), ink.LEGAL, 0.5)
        if self._model:
            painter.setOpacity(0.85)
            art.draw_figure(painter, figure_of(self._state, self._state.placed(self._model, at)))

    def release(self, square: Square) -> None:
        if self._stays(square):
            self._cancel()
        elif self._state.layout.mat.holds(square):
            self._act(self._action(self.named(square)))

    def cancel(self) -> None:
        self._cancel()

    def secondary(self, square: Square) -> None:
        self._cancel()


class TokensPhase(PhaseScreen[Play]):
    def present(self, state: Play) -> None:
        tokens = state.side(state.player).tokens
        left = [symbol for symbol in SYMBOLS if symbol not in tokens]
        free = [
            pylon.at for pylon, laid in zip(state.layout.pylons, tokens, strict=True) if not laid
        ]
        # The list is shut until it is opened, so an onlooker learns nothing from it.
        self.symbol = choice = QComboBox()
        choice.setAccessibleName("Which token to lay")
        choice.addItem("Any token, unseen", Random().choice(left))
        faces = state.pack.die(state.house.token_die).shape.faces
        picks = Counter(filter(None, map(state.pack.token_rolled, faces)))
        for symbol in left:
            chance = percent(Fraction(picks[symbol], picks.total()))
            icon = glyph_icon(state.pack.token_symbols[symbol - 1].glyph)
            choice.addItem(icon, f"{token_name(state.table, symbol)}, rolled {chance}", symbol)
        about = (
            "Each player lays one face-down token on every Pylon. When a program is drawn, a roll "
            "of the combat die picks the token, and so the Pylon, at which it enters."
        )
        if set(state.table.seats) == {Seat.HUMAN}:
            about += "\n\nTo pick the token yourself, have your opponent look away first."
        self.tray_plate.hold(heading("Deployment tokens"), choice, label(about, muted=True))

        def lay(square: Square) -> Action:
            return LayToken(square, choice.currentData())

        hint = "Click a ringed Pylon."
        self.banner.say(f"{state.name}: lay a token face down", hint, state.player)
        self.banner.offer(button("Place for me", lambda: self.act(lay(free[0]))))
        self.view.use(Picking(self, state, free, lay))


class EnteringPhase(PhaseScreen[Play]):
    def present(self, state: Play) -> None:
        card, grid = state.active.card, state.server.grid
        places = entry_squares(state)
        good = list(grid.squares(places & grid.fitting(state.server.ground, card.base) or places))
        model = next(m for m in (state.models[id] for id in state.active.models) if not m.bit)
        self.hand.hold(card_strip(state, model))
        hint = "Click a lit square" + (" for each of its models." if card.models > 1 else ".")
        self.banner.say(f"{state.name}: bring in {card.title}", hint, state.player)
        self.banner.offer(button("Place for me", lambda: self.act(Enter(Random().choice(good)))))
        self.view.use(Picking(self, state, list(grid.squares(places)), Enter, model=model))
