"""Running .EXEs."""

from collections.abc import Iterator

from msgspec.structs import replace

from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Aim, Trait, Verb
from operations.aetherium.model.cards import Exe
from operations.aetherium.play import passives
from operations.aetherium.play.actions import RunExe
from operations.aetherium.play.aiming import check_line, in_line
from operations.aetherium.play.effects import Target, carry_out, room_for
from operations.aetherium.play.events import Log, Ran
from operations.aetherium.play.spending import actor, check_able, pay
from operations.aetherium.play.state import Model, Play
from operations.core.rules import refuse

_WHOM = {Aim.FRIEND: "a friendly model", Aim.ENEMY: "an enemy model", Aim.MODEL: "a model"}


def suits(exe: Exe, model: Model, target: Model) -> bool:
    """Whether an .EXE may target a model: a repair needs damage, and a move another model."""
    if exe.target not in (Aim.MODEL, Aim.FRIEND if target.player == model.player else Aim.ENEMY):
        return False
    if target.id == model.id and exe.needs_another:
        return False
    return not exe.mends or target.stability < target.card.stability


def _squares(state: Play, model: Model, exe: Exe) -> int:
    """The squares that an .EXE may be run on. A jump needs somewhere else to land."""
    grid = state.server.grid
    if not exe.total(Verb.JUMP):
        return grid.all
    return 0 if state.has(model, Trait.PINNED) else room_for(state, model) & ~grid.bit(model.at)


def targets(state: Play, model: Model, exe: Exe, among: int = -1) -> Iterator[Square]:
    """Where a model could aim a targeted .EXE, if it could pay; `among` is a mask to look in."""
    grid, start = state.server.grid, model.footprint
    near = grid.around(model.at, exe.range, model.card.base) & among
    if exe.target is Aim.SQUARE:
        spots = map(Footprint, grid.squares(near & _squares(state, model, exe)))
        return (spot.at for spot in spots if in_line(state, start, spot, exe))
    suited = (each for each in state.models if each.bit & near and suits(exe, model, each))
    return (each.at for each in suited if in_line(state, start, each.footprint, exe))


def affordable(state: Play, model: Model, exe: Exe) -> bool:
    budget, spare = state.budget(model), state.side(model.player).ram - exe.ram_cost
    return spare >= 0 and exe.cs <= budget.cs + min(budget.oc, spare)


def _aimed(state: Play, model: Model, exe: Exe, square: Square | None) -> Target:
    if exe.target is Aim.SQUARE:
        if square is None or not state.server.grid.bit(square) & _squares(state, model, exe):
            which = "that the model can jump to" if exe.total(Verb.JUMP) else "of the mat"
            raise refuse("exe", f"{exe.title} is run on a square {which}.", square or model.at)
        check_line(state, model, Footprint(square), str(square), exe)
        return square
    target = state.model_at(square) if square else None
    if target is None or not suits(exe, model, target):
        whom = _WHOM[exe.target]
        if exe.needs_another and exe.target is not Aim.ENEMY:
            whom += " other than itself"
        if exe.mends:
            whom += " that has lost stability"
        raise refuse("exe", f"{exe.title} is run on {whom}.", square or model.at)
    check_line(state, model, target.footprint, target.name, exe)
    return target


def run_exe(state: Play, action: RunExe, log: Log) -> Play:
    model = actor(state, action.model)
    exe = next((each for each in model.card.exes if each.id == action.exe), None)
    if exe is None:
        raise refuse("exe", f"{model.name} has no such .EXE.", model.at)
    if state.active.ran.count(exe.id) >= exe.uses:
        often = "once" if exe.uses == 1 else f"{exe.uses} times"
        raise refuse("exe", f"{exe.title} runs only {often} in an activation.", model.at)
    check_able(state, model, Trait.SILENCED, "run an .EXE")
    if action.target and not exe.targeted:
        raise refuse("exe", f"{exe.title} takes no target.", action.target)
    target = _aimed(state, model, exe, action.target) if exe.targeted else model
    if exe.ram_cost:
        side = state.side(model.player)
        if exe.ram_cost > side.ram:
            raise refuse("ram", f"{exe.title} costs {exe.ram_cost} RAM; you have {side.ram}.")
        state = state.with_side(model.player, replace(side, ram=side.ram - exe.ram_cost))
    state = pay(state, model, exe.cs, exe.title, log, model.at)
    state = state.with_activation(
        ran=(*state.active.ran, exe.id), by_hand=exe if exe.by_hand else None
    )
    at, id = (target.at, target.id) if isinstance(target, Model) else (target, None)
    log.append(Ran(model.player, (at,), model=model.id, exe=exe, target=id))
    since = len(log)
    return passives.react(carry_out(state, model.id, target, exe.effects, log), log, since)
