"""An activation: the active program's card, and whatever is not a click on the board."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QPushButton, QWidget

from desktop.board import ink
from desktop.board.scene import Layer
from desktop.pages.game.panels.cards import (
    Chip,
    card_strip,
    exe_chip,
    facing_pad,
    left_to_spend,
    passive_chips,
    weapon_chip,
)
from desktop.pages.game.panels.screen import Orders
from desktop.pages.game.phases.aiming import Aiming, draw_choices, preview_run, price
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.game.phases.commanding import Commanding
from desktop.pages.game.phases.consequences import Toll, toll_of_ending
from desktop.pages.game.phases.deploying import Picking
from desktop.pages.game.phases.shifting import Shifting
from desktop.widgets.parts import button, em, set_tip
from operations.aetherium.model.abilities import Aim
from operations.aetherium.model.card_text import Glossary, exe_text
from operations.aetherium.model.cards import Weapon
from operations.aetherium.play import capturing, foregone, moving, options, seats, wording
from operations.aetherium.play.actions import Adjust, EndActivation, OverrideEnd
from operations.aetherium.play.game import Position
from operations.aetherium.play.options import ExeOption, Option
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Action


def has_work(state: Play, model: Model) -> bool:
    return bool(state.budget(model).cs) or any(not s.fault for s in options.shots(state, model))


def _hint(state: Play, model: Model, clickable: list[str]) -> str:
    if downloader := capturing.downloader(state):
        return f"End now, with {downloader.name} doing nothing, and it downloads the cache."
    *most, last = clickable or [""]
    if not last:
        return f"{model.name} can neither move nor attack now."
    if not has_work(state, model):
        more = state.budget(model).oc and state.side(state.player).ram
        return "Its CS is spent. Anything more overclocks, for RAM." if more else "Its CS is spent."
    return f"Click {', '.join(most)}, or {last}." if most else f"Click {last}."


def _shift_prices(state: Play) -> list[int]:
    house = state.house
    return sorted({house.shift_small, house.shift_medium, house.shift_large})


def _passing(state: Position) -> list[Action]:
    """Pass, but leave it to the player to end an activation that would delete a model."""
    actions = seats.passing(state)
    toll = toll_of_ending(state) if actions and isinstance(state, Play) else None
    return [] if toll and toll.deletes else actions


def _terms(option: Option) -> str:
    return option.fault.message if option.fault else price(option)


class ActingPhase(PhaseScreen[Play]):
    _chosen: tuple[int, int] | None = None  # an activation, and a model in it
    _weapon: Weapon | None = None
    _seen: frozenset[int] = frozenset()  # the models that have been in hand in this activation

    def forget(self) -> None:
        """Another game has been opened, whose activations are counted afresh."""
        self._chosen = None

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
            self.view.use(
                Picking(self, state, squares, partial(Adjust, model.at), self._resume, model)
            )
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
        if self.view.by_key and self._chosen != (state.activations, model.id):
            self.view.point_at(None, by_key=True)  # so that the cursor starts from this model
        self._chosen = state.activations, model.id
        self._seen |= {model.id}
        name = model.card.title if model.card.linked else model.name
        tool = Commanding(self, state, model, self._weapon, self._choose)
        hint, toll = _hint(state, model, tool.clickable()), toll_of_ending(state)
        if toll:
            hint = f"{toll.warning} {hint}"
        if winner := self.screen.assists and foregone.certain_winner(state):
            hint = f"The result can no longer change: {wording.victory(winner, state.table)}."
        self.banner.say(f"{state.name}: act with {name}", hint, state.player)
        self.banner.offer(*self._ways_on(toll, settled=bool(winner)))
        self.hand.hold(card_strip(state, model, left_to_spend(state, model), list(self._chips())))
        self.screen.follow(model)
        self.view.use(tool)
        if self.view.has_attention():
            self.view.setFocus()

    def _ways_on(self, toll: Toll | None, *, settled: bool) -> Iterator[QPushButton]:
        """The buttons, which end at the right. Those that come and go are first, so none moves.

        The main one visits each segmented model, so that none loses its turn by oversight.
        """
        state, card = self._state, self.model.card
        others = () if card.linked else state.acting
        due = [each for each in others if each.id not in self._seen and has_work(state, each)]
        if settled:
            tip = "The score decides, as it stands."
            yield button("End the game", partial(self.act, OverrideEnd()), tip=tip)
        if len(others) > 1:
            tip = f"Each of the {card.title} acts by itself. Click any of them to switch."
            onward = button("Next model", lambda: self._command(due[0]), primary=bool(due), tip=tip)
            onward.setEnabled(bool(due))
            yield onward
        if self.screen.assists:
            tip = "End each of your activations until you recalibrate, unless that deletes a model."
            passing = button("Pass the round", self._pass, tip=tip)
            passing.setEnabled(not (toll and toll.deletes))
            yield passing
        end = button("End activation", partial(self.act, EndActivation()), primary=not due)
        end.setFixedWidth(em(9.5))
        if toll:
            end.setText(f"End activation\n{toll.brief}")
            end.setProperty("toll", "deletes" if toll.deletes else "hurts")
            set_tip(end, toll.warning)
        yield end

    def _pass(self) -> None:
        player, made = self._state.player, self._state.side(self._state.player).recalibrations

        def stand(now: Position) -> bool:
            return isinstance(now, Play) and now.side(player).recalibrations == made

        self.screen.deputised.emit(Orders(f"{self._state.name} is passing.", stand, _passing))

    def _chips(self) -> Iterator[QWidget]:
        state, model, card = self._state, self.model, self.model.card
        words = Glossary.of(state.pack)
        for weapon in card.attacks:
            several = len(card.attacks) > 1
            chip = weapon_chip(card, weapon, words, partial(self._arm, weapon) if several else None)
            chip.setCheckable(several)
            chip.setChecked(weapon == self._weapon)
            chip.setEnabled(state.budget(model).attacks > 0)
            yield self._explaining(chip)
        runs = options.exes(state, model)
        for exe in card.exes:
            ways = sorted(
                (run for run in runs if run.exe == exe),
                key=lambda run: (bool(run.fault), [*map(model.at.distance, run.squares)]),
            )
            chip = exe_chip(card, exe, words, partial(self._run, ways))
            chip.setEnabled(ways[0].fault is None)
            yield self._explaining(chip, ways)
        yield from map(self._explaining, passive_chips(card, words, self.screen.override))
        for option in options.cache_options(state, model):
            chip = Chip(
                option.label, f"{option.cs} CS", _terms(option), partial(self.act, option.action)
            )
            chip.setEnabled(option.fault is None)
            yield chip
        tip = "Spend RAM to slide or turn a Schema, with everything on it."
        shift = Chip("Shift", "a Schema", tip, self._shift)
        shift.setEnabled(state.side(state.player).ram >= _shift_prices(state)[0])
        yield shift
        if options.facing_matters(state, model):
            yield self._facings()

    def _explaining(self, chip: Chip, ways: Sequence[ExeOption] = ()) -> Chip:
        """Have a control explain itself on the board when pointed at, sooner than a tooltip."""
        chip.setToolTip("")
        chip.pointed.connect(partial(self._explain, chip, ways))
        return chip

    def _explain(self, chip: Chip, ways: Sequence[ExeOption], pointed: bool) -> None:
        state, model, view = self._state, self.model, self.view
        if not (chip.isVisible() and isinstance(view.tool, Commanding)):
            return
        view.point_at(None)
        view.preview()
        if pointed and ways:
            view.draw_for_now(Layer.LIT, None)
        if pointed and ways and not (ways[0].fault or ways[0].exe.targeted):
            preview_run(view, state, model, ways[0], chip.about)
        elif pointed:
            if ways:
                view.draw_for_now(Layer.MARKS, lambda p: draw_choices(p, state, model, ways))
            lines = [chip.title, chip.about, *map(_terms, ways[:1])]
            above = QRect(chip.mapTo(view, QPoint()), chip.size())
            view.callout.say("\n".join(lines), ink.ZONE, above, [(self.hand.geometry(), 50)])

    def _arm(self, weapon: Weapon) -> None:
        self._weapon = None if weapon == self._weapon else weapon
        self._resume()

    def _facings(self) -> QWidget:
        turns = options.facings(self._state, self.model)
        cs = next(iter(turns.values())).cs
        free = {
            way: partial(self.act, turn.action) for way, turn in turns.items() if not turn.fault
        }
        return facing_pad(free, f"for {cs} CS" if cs else "for nothing")

    def _run(self, ways: list[ExeOption]) -> None:
        exe = ways[0].exe
        if not exe.targeted:
            self.act(ways[0].action)
            return
        where = "a lit square" if exe.target is Aim.SQUARE else "a ringed model"
        text = exe_text(exe, Glossary.of(self._state.pack))
        self._mode(f"aim {exe.title}", f"Click {where}. {text}")
        self.view.use(Aiming(self, self._state, self.model, ways, self._resume))

    def _shift(self) -> None:
        least, *more = _shift_prices(self._state)
        costs = f"{least} to {more[-1]} RAM, by its size" if more else f"{least} RAM"
        self._mode("shift a Schema", f"Click an arrow to slide or turn a Schema, for {costs}.")
        self.screen.survey()
        self.view.use(Shifting(self, self._state, self._resume))
