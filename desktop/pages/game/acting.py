"""An activation: the active program's card, and whatever is not a click on the board."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QLayout, QPushButton, QWidget

from desktop import theme
from desktop.pages.game.cards import data_card
from desktop.pages.game.commanding import Commanding, price
from desktop.pages.game.deploying import Picking
from desktop.pages.game.phase import Phase
from desktop.pages.game.shifting import Shifting
from desktop.widgets.gauge import Gauge
from desktop.widgets.parts import button, clear, fill, label, row
from geometry.sight import FACINGS
from operations.aetherium.model.pack import Weapon
from operations.aetherium.play import capturing, moving, options
from operations.aetherium.play.actions import Adjust, EndActivation, RunExe
from operations.aetherium.play.options import Option, Run
from operations.aetherium.play.state import Model, Play

_ARROWS = dict(zip(FACINGS, "↑→↓←", strict=True))


def has_work(state: Play, model: Model) -> bool:
    return bool(state.budget(model).cs) or any(not s.fault for s in options.shots(state, model))


def _hint(state: Play, model: Model, clickable: list[str]) -> str:
    if downloader := capturing.downloader(state):
        return f"End now, with {downloader.name} doing nothing, and it downloads the cache."
    *most, last = clickable or [""]
    if not last:
        return f"{model.name} can neither move nor attack now."
    if not has_work(state, model):
        return "Its CS is spent. Anything more overclocks, for RAM."
    return f"Click {', '.join(most)}{', or ' * bool(most)}{last}."


class ActingPhase(Phase[Play]):
    _chosen: tuple[int, int] | None = None  # an activation, and a model in it
    _weapon: Weapon | None = None
    _seen: frozenset[int] = frozenset()  # the models that have been in hand in this activation

    def present(self, state: Play) -> None:
        self._state = state
        movers = moving.movers(state) or state.acting
        kept = [model for model in movers if (state.activations, model.id) == self._chosen]
        if not kept:
            self._weapon, self._seen = None, frozenset()
        # When one segmented model is spent, the next is ready without a click.
        busy = (model for model in (*kept, *movers) if has_work(state, model))
        self._command(next(busy, (kept or movers)[0]))

    def _choose(self, model: Model) -> None:
        state = self._state
        if squares := options.adjustments(state, model):
            self._mode(f"place {model.name}", "Click a lit square beside the model that moved.")
            self.view.use(Picking(self, state, squares, partial(Adjust, model.at), self._resume))
        else:
            self._command(model)

    def _resume(self) -> None:
        self._command(self.model)

    def _mode(self, doing: str, hint: str) -> None:
        self.banner.say(f"{self._state.name}: {doing}", hint, self._state.player)
        self.banner.offer(button("Cancel", self._resume, tip="Escape"))
        self.view.setFocus()

    def _command(self, model: Model) -> None:
        state, self.model = self._state, model
        self._chosen = state.activations, model.id
        self._seen |= {model.id}
        name = model.card.title if model.card.linked else model.name
        tool = Commanding(self, state, model, self._weapon, self._choose)
        hint = _hint(state, model, tool.clickable())
        self.banner.say(f"{state.name}: act with {name}", hint, state.player)
        self.banner.offer(*self._ways_on())
        clear(self.panel)
        fill(self.panel, data_card(model.card, state.player, self._gauges()), *self._controls())
        self.view.use(tool)
        if self.view.has_attention():
            self.view.setFocus()

    def _ways_on(self) -> Iterator[QPushButton]:
        """The main button visits each segmented model, so that none loses its turn by oversight."""
        state, card = self._state, self.model.card
        others = () if card.linked else state.acting
        due = [each for each in others if each.id not in self._seen and has_work(state, each)]
        yield button("End activation", partial(self.act, EndActivation()), primary=not due)
        if due:
            tip = f"Each of the {card.title} acts by itself. Click any of them to switch."
            yield button("Next model", partial(self._command, due[0]), primary=True, tip=tip)

    def _gauges(self) -> QLayout:
        state, model = self._state, self.model
        budget, card, colour = state.budget(model), model.card, theme.player_colour(model.player)
        left = ("CS", budget.cs, card.cs), ("OC", budget.oc, card.oc), ("Attack", budget.attacks, 1)
        gauges = (
            Gauge(name, colour).set(now, max(now, full), str(now)) for name, now, full in left
        )
        return row(*gauges, gap=10)

    def _controls(self) -> Iterator[QLayout | QWidget]:
        state, model = self._state, self.model
        if len(model.card.attacks) > 1:
            yield self._weapons()
        runs = options.exes(state, model)
        for exe in model.card.exes:
            ways = sorted(
                (run for run in runs if run.exe == exe),
                key=lambda run: (bool(run.fault), [*map(model.at.distance, run.squares)]),
            )
            named = replace(ways[0], label=f"{exe.title}.EXE")
            yield self._option(named, exe.effect, partial(self._run, ways))
        for option in options.cache_options(state, model):
            yield self._option(option)
        yield self._facings()
        tip = "Spend RAM to slide or turn a Schema, with everything on it."
        shift = button("Shift a Schema…", self._shift, tip=tip)
        shift.setEnabled(state.side(state.player).ram > 0)
        yield shift

    def _option(
        self, option: Option, effect: str = "", run: "partial[None] | None" = None
    ) -> QPushButton:
        tip = option.fault.message if option.fault else price(option)
        made = button(
            f"{option.label} · {option.cs} CS",
            run or partial(self.act, option.action),
            tip=f"{effect}.\n{tip}" if effect else tip,
        )
        made.setEnabled(option.fault is None)
        return made

    def _weapons(self) -> QComboBox:
        weapons = [None, *self.model.card.attacks]
        choice = QComboBox()
        choice.setAccessibleName("Attack with")
        choice.addItems([f"Attack with {w.title if w else 'the best weapon'}" for w in weapons])
        choice.setCurrentIndex(weapons.index(self._weapon))

        def arm(index: int) -> None:
            self._weapon = weapons[index]
            self._resume()

        choice.activated.connect(arm)
        return choice

    def _facings(self) -> QLayout:
        turns = options.facings(self._state, self.model)
        cost = next(iter(turns.values())).cs
        made = row(label(f"Face ({cost} CS)" if cost else "Face (free)", wrap=False), gap=3)
        for facing in FACINGS:
            option = turns.get(facing)
            tip = f"Face {facing}. A right click on the board does the same."
            arrow = button(_ARROWS[facing], partial(self._turn, option), tip=tip)
            arrow.setAccessibleName(f"Face {facing}")
            arrow.setEnabled(option is not None and option.fault is None)
            made.addWidget(arrow)
        return made

    def _turn(self, option: Option | None) -> None:
        if option:
            self.act(option.action)

    def _run(self, ways: list[Run]) -> None:
        exe = ways[0].exe
        if not exe.targeted:
            self.act(ways[0].action)
            return
        aimed = {way.squares[0]: way.action for way in ways}
        lit = [way.squares[0] for way in ways if way.fault is None]
        self._mode(f"aim {exe.title}", f"{exe.effect}. Click a ringed model.")
        self.view.use(
            Picking(
                self,
                self._state,
                lit,
                lambda at: aimed.get(at, RunExe(self.model.at, exe.id, at)),
                self._resume,
            )
        )

    def _shift(self) -> None:
        house = self._state.house
        costs = f"{house.shift_small}, {house.shift_medium} or {house.shift_large} RAM, by its size"
        self._mode("shift a Schema", f"Click an arrow to slide or turn a Schema, for {costs}.")
        self.view.use(Shifting(self, self._state, self._resume))
