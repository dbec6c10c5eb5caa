"""Loading programs: the player's Collective, and the model that follows the pointer."""

import dataclasses

from PySide6.QtGui import QPainter

from desktop.board import art, ink, marks, regions
from desktop.board.picture import figure_icon
from desktop.board.positions import scenery_of
from desktop.board.scene import Layer
from desktop.board.scenery import Figure
from desktop.board.tray import TrayButton
from desktop.board.view import Tool
from desktop.pages.game.panels.cards import set_card_tip
from desktop.pages.game.phases.auto_setup import setup_buttons
from desktop.pages.game.phases.base import PhaseScreen
from desktop.widgets.fitted_scroll import FittedScroll
from desktop.widgets.parts import button, column, holding
from desktop.widgets.shortened import shortened
from geometry.masks import grid_of
from geometry.sight import STEPS, Facing, towards
from geometry.squares import Footprint, Square
from operations.aetherium.computer import fair_setup
from operations.aetherium.model.card_text import Glossary, kind_text
from operations.aetherium.model.cards import Card
from operations.aetherium.setup.loading import ConfirmLoad, Load, Loaded, Loading, Unload
from operations.aetherium.setup.places import solid


class _Loader(Tool):
    """A model that is `lifted` is in hand, but the record hears of it only once it is put down."""

    def __init__(
        self, phase: "LoadingPhase", state: Loading, card: Card | None, lifted: Loaded | None = None
    ) -> None:
        self._phase, self._card, self._lifted = phase, card, lifted
        self._recorded = state
        self._state = state.apply(Unload(lifted.at))[0] if lifted else state
        self._facing = lifted.facing if lifted else None
        self._dragged = bool(lifted)  # until the press that lifted it is released
        self._anchor: Square | None = None  # pressed on; a drag from it chooses the facing

    def start(self) -> None:
        state, grid = self._state, grid_of(self._state.layout.mat)
        size = self._card.base if self._card else 1
        self._places = set(grid.squares(state.places(self._card) if self._card else 0))
        pieces = [square for model in state.models for square in model.footprint.squares()]
        pieces += grid.squares(solid(state.layout))
        safe = (at for at in self._places if not state.caution(at, size))
        ground = regions.closed_over(regions.covered(safe, size), pieces)
        whole = regions.closed_over(regions.covered(self._places, size), pieces)
        self._phase.view.show_scenery(scenery_of(state))
        self._phase.view.draw(Layer.LIT, lambda p: regions.draw_reach(p, ground, whole))

    def stops(self) -> list[Square]:
        """The safe place that is nearest to each of the player's Pylons."""
        state, size = self._state, self._card.base if self._card else 1

        def nearest(to: Square) -> Square:
            return min(
                self._places, key=lambda at: (bool(state.caution(at, size)), at.separation(to))
            )

        pylons = state.layout.pylons_of(state.player) if self._places else ()
        return list(dict.fromkeys(nearest(pylon.at) for pylon in pylons))

    def _own(self, square: Square) -> Loaded | None:
        return next(
            (model for model in self._state.own_models if model.footprint.covers(square)), None
        )

    def named(self, square: Square) -> Square:
        size = self._card.base if self._card else 1
        return regions.place_over(square, size, self._places, square)

    def _load(self, card: Card, square: Square) -> Load:
        base = Footprint(self._anchor or self.named(square), card.base)
        facing = self._facing if base.covers(square) else towards(base.nearest(square), square)
        return Load(card.id, base.at, facing)

    def _with_fellows(self, card: Card, load: Load) -> list[Load]:
        """The loads for a click: the whole program, unless Shift is held or it is being moved."""
        state = self._state
        alone = self._lifted or self._phase.view.detailed or state.squares_of(card)
        return [load] if alone or state.fault(card, load.at) else fair_setup.formation(state, load)

    def hover(self, square: Square) -> None:
        state, card, view = self._state, self._card, self._phase.view
        if not (self._anchor or self._lifted) and (model := self._own(square)):
            view.say(f"{model.card.title}\nClick or drag to move it.", model.footprint)
        elif card and (self._anchor or state.layout.mat.holds(square)):
            load = self._load(card, square)
            fault = state.fault(card, load.at)
            figure = Figure(
                None, state.player, card, load.at, STEPS[load.facing] if load.facing else None
            )

            fellows = self._with_fellows(card, load)[1:]

            def preview(painter: QPainter) -> None:
                painter.setOpacity(0.6)
                for each in fellows:
                    art.draw_figure(painter, dataclasses.replace(figure, at=each.at))
                painter.setOpacity(0.45 if fault else 0.9)
                art.draw_figure(painter, figure)
                painter.setOpacity(1)
                if fault:
                    marks.draw_fault(painter, fault)

            view.draw_for_now(Layer.PREVIEW, preview)
            if warning := fault or state.caution(load.at, card.base):
                view.explain(warning, figure.footprint, ink.ILLEGAL if fault else ink.CAUTION)
            elif load.facing:
                view.say(f"Facing {load.facing}", figure.footprint, ink.LEGAL)

    def press(self, square: Square) -> None:
        if not self._lifted and (model := self._own(square)):
            self._phase.view.use(_Loader(self._phase, self._state, model.card, model))
        elif self._card and not self._state.fault(self._card, self.named(square)):
            self._anchor = self.named(square)

    def release(self, square: Square) -> None:
        card, lifted, dragged = self._card, self._lifted, self._dragged
        load = self._load(card, square) if card else None
        self._dragged, self._anchor = False, None
        if load is None or (dragged and lifted and lifted.footprint.covers(square)):
            return
        if lifted and (load.at, load.facing) == (lifted.at, lifted.facing):
            self.cancel()
        elif lifted and (fault := self._state.fault(lifted.card, load.at)):
            self.cancel()
            self._phase.screen.refuse(fault)
        elif lifted:
            self._phase.act(Unload(lifted.at), load)
        elif card and self._state.layout.mat.holds(load.at):
            self._phase.act(*self._with_fellows(card, load))

    def secondary(self, square: Square) -> None:
        if model := self._lifted or self._own(square):
            self._phase.wanted = model.card
            self._phase.act(Unload(model.at))

    def face(self, facing: Facing) -> None:
        self._facing = None if facing == self._facing else facing
        self._phase.view.preview()

    def cancel(self) -> None:
        self._anchor = None
        if self._lifted:
            self._phase.view.use(_Loader(self._phase, self._recorded, self._phase.wanted))


class LoadingPhase(PhaseScreen[Loading]):
    wanted: Card | None = None

    def present(self, state: Loading) -> None:
        name, unloaded = state.table.name(state.player), state.unloaded()
        ready = [card for card in unloaded if state.places(card)]
        if self.wanted not in ready or not state.models:
            started = (card for card in ready if state.squares_of(card))
            self.wanted = next(started, ready[0] if ready else None)

        self.tray = {card.id: self._entry(state, card, card in ready) for card in state.cards}
        self.tray_plate.hold(FittedScroll(holding(column(*self.tray.values(), gap=4))))
        if self.wanted:
            self.tray[self.wanted.id].setChecked(True)
            self.banner.offer(*setup_buttons(self.screen, state, self.act))
            return
        self.view.use(_Loader(self, state, None))
        if unloaded:
            hint = f"The rest of {unloaded[0].title} cannot fit. Click a model to move it."
            self.banner.say(f"{name}: make room", hint, state.player)
            self.banner.offer(setup_buttons(self.screen, state, self.act)[0])
        else:
            hint = "Click or drag any of your models to move it, or confirm."
            self.banner.say(f"{name}: confirm your programs", hint, state.player)
            confirm = button("Confirm", lambda: self.act(ConfirmLoad()), primary=True)
            self.banner.offer(confirm)

    def _entry(self, state: Loading, card: Card, ready: bool) -> TrayButton:
        def choose() -> None:
            self.wanted = card
            where = f"within {state.table.rules.load_range} of one of your Pylons"
            if zone := state.zone_of(card):
                where = f"in {zone.title}"
            hint = f"Click a lit square {where}. Drag from it to choose a facing."
            if card.models > 1:
                hint = "Click a lit square to load all its models. With Shift, one at a time."
            if state.squares_of(card):
                hint = "Click a lit square beside one of its other models."
            self.banner.say(
                f"{state.table.name(state.player)}: load {card.title}", hint, state.player
            )
            self.view.use(_Loader(self, state, card))

        down = len(state.squares_of(card))
        if down == card.models:
            status = "✓ loaded"
        elif not ready:
            status = "no room"
        else:
            status = (
                f"{card.formation.capitalize()}, {down} of {card.models}"
                if card.models > 1
                else kind_text(card)
            )
        icon = figure_icon(card, state.player)
        entry = TrayButton(self.view, icon, f"{shortened(card.title, 9.5)}\n{status}", choose)
        entry.setEnabled(ready)
        set_card_tip(entry, card, Glossary.of(state.table.pack))
        return entry
