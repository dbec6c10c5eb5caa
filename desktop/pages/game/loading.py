"""Loading programs: the player's Collective, and the model that follows the pointer."""

from PySide6.QtGui import QPainter

from desktop.board import art, ink, marks
from desktop.board.picture import figure_icon
from desktop.board.scene import Layer
from desktop.board.scenery import Figure
from desktop.board.tray import TrayButton
from desktop.board.view import Tool
from desktop.pages.game.auto_setup import finish_for_me, place_for_me
from desktop.pages.game.phase import Phase
from desktop.widgets.parts import button
from geometry.masks import grid_of
from geometry.squares import Footprint, Square
from operations.aetherium.model.pack import Card
from operations.aetherium.setup.loading import ConfirmLoad, Load, Loaded, Loading, Unload


class _Loader(Tool):
    """Pressing one of the player's own models lifts it; it is then the model in hand."""

    def __init__(self, phase: "LoadingPhase", state: Loading, card: Card | None) -> None:
        self._phase, self._state, self._card = phase, state, card

    def start(self) -> None:
        state = self._state
        grid = grid_of(state.layout.mat)
        pylons = [pylon.footprint for pylon in state.layout.pylons_of(state.player)]
        zone = list(grid.squares(grid.near(pylons, state.table.rules.load_range)))
        lit = set(grid.squares(state.places(self._card) if self._card else 0))
        noise = set(filter(state.caution, lit))

        def draw(painter: QPainter) -> None:
            if not lit:
                marks.draw_area(painter, zone, ink.colour_of(state.player), 0.08)
            marks.draw_lit(painter, noise, ink.CAUTION, 0.04)
            marks.draw_lit(painter, lit - noise)

        self._phase.view.board.overlay(Layer.LIT, draw)

    def _own(self, square: Square) -> Loaded | None:
        own = (model for model in self._state.models if model.player == self._state.player)
        return next((model for model in own if model.at == square), None)

    def hover(self, square: Square) -> None:
        state, card, view = self._state, self._card, self._phase.view
        if model := self._own(square):
            view.say(f"{model.card.title}: click or drag to move it.", Footprint(square))
        elif card and state.layout.mat.holds(square):
            fault = state.fault(card, square)

            def preview(painter: QPainter) -> None:
                painter.setOpacity(0.45 if fault else 0.9)
                art.draw_figure(painter, Figure(None, state.player, card, square))
                painter.setOpacity(1)
                if fault:
                    marks.draw_fault(painter, fault)

            view.board.overlay(Layer.PREVIEW, preview)
            if warning := fault or state.caution(square):
                view.explain(warning, Footprint(square), ink.ILLEGAL if fault else ink.CAUTION)

    def press(self, square: Square) -> None:
        model = self._own(square)
        self._phase.lifted = square if model else None
        if model:
            self._phase.wanted = model.card
            self._phase.act(Unload(square))
            self._phase.view.preview()

    def release(self, square: Square) -> None:
        lifted, self._phase.lifted = self._phase.lifted, None
        if self._card and square != lifted and self._state.layout.mat.holds(square):
            loaded = self._phase.act(Load(self._card.id, square))
            if lifted and not loaded:
                self._phase.act(Load(self._card.id, lifted))

    def secondary(self, square: Square) -> None:
        self.press(square)
        self._phase.lifted = None


class LoadingPhase(Phase[Loading]):
    wanted: Card | None = None
    lifted: Square | None = None

    def present(self, state: Loading) -> None:
        name, unloaded = state.table.name(state.player), state.unloaded()
        ready = [card for card in unloaded if state.places(card)]
        if self.wanted not in ready or not (self.lifted or state.models):
            started = (card for card in ready if state.squares_of(card))
            self.wanted = next(started, ready[0] if ready else None)

        self.tray = {card.id: self._entry(state, card, card in ready) for card in state.cards}
        self.tray_plate.hold(*self.tray.values())
        if self.wanted:
            self.tray[self.wanted.id].setChecked(True)
            self.banner.offer(place_for_me(state, self.act), finish_for_me(state, self.act))
            return
        self.view.use(_Loader(self, state, None))
        if unloaded:
            hint = f"The rest of {unloaded[0].title} cannot fit. Click a model to move it."
            self.banner.say(f"{name}: make room", hint, state.player)
            self.banner.offer(place_for_me(state, self.act))
        else:
            hint = "Click or drag any of your models to move it, or confirm."
            self.banner.say(f"{name}: confirm your programs", hint, state.player)
            confirm = button("Confirm", lambda: self.act(ConfirmLoad()), primary=True)
            self.banner.offer(confirm)

    def _entry(self, state: Loading, card: Card, ready: bool) -> TrayButton:
        def choose() -> None:
            self.wanted = card
            hint = (
                f"Click a lit square, within {state.table.rules.load_range} of one of your Pylons."
            )
            if card.models > 1:
                hint += " Its models keep to one Pylon, each adjacent to another."
            title = f"{state.table.name(state.player)}: load {card.title}"
            self.banner.say(title, hint, state.player)
            self.view.use(_Loader(self, state, card))

        down = len(state.squares_of(card))
        if down == card.models:
            status = "✓ loaded"
        elif not ready:
            status = "no room"
        else:
            status = f"{card.formation}, {down} of {card.models}" if card.models > 1 else card.kind
        icon = figure_icon(card, state.player)
        entry = TrayButton(self.view, icon, f"{card.title}\n{status}", choose)
        entry.setEnabled(ready)
        return entry
