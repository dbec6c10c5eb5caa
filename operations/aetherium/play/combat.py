"""Attacks and .EXEs."""

from msgspec.structs import replace

from geometry.sight import ahead, away, towards
from geometry.squares import Square
from operations.aetherium.model.pack import Exe, Weapon
from operations.aetherium.play.actions import Attack, RunExe
from operations.aetherium.play.events import (
    Attacked,
    Log,
    PushBlocked,
    Pushed,
    Ran,
    Repaired,
    Struck,
)
from operations.aetherium.play.moving import face, occupant, turn_cost
from operations.aetherium.play.spending import actor, disturbed, pay
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import Model, Play, Strike
from operations.core.dice import Die
from operations.core.rules import Fault, Refusal, refuse
from operations.core.text import counted

CRITICAL = Die.D12.faces[-1]


def needs(state: Play, model: Model, weapon: Weapon, target: Model) -> int:
    """The lowest face that hits. A 1 always misses, and a 12 always hits."""
    accuracy = weapon.accuracy + state.house.linked_accuracy * (len(state.team(model)) - 1)
    return min(max(target.card.firewall - accuracy, 2), CRITICAL)


def aimed(state: Play, model: Model, weapon: Weapon, target: Model) -> Play:
    """With an attack waiting for its die."""
    strike = Strike(model.id, target.id, weapon, needs(state, model, weapon, target))
    return state.with_activation(strike=strike)


def blow(state: Play, strike: Strike, rolled: int) -> tuple[bool, int]:
    """Whether a face hits, and its damage."""
    if rolled < strike.needs:
        return False, 0
    return True, strike.weapon.damage + (state.house.critical_damage if rolled == CRITICAL else 0)


def in_line(state: Play, start: Square, end: Square, reach: int) -> bool:
    """In range, with nothing between."""
    return start.distance(end) <= reach and not state.server.grid.between(start, end) & state.taken


def _check_line(state: Play, model: Model, target: Model, title: str, reach: int) -> None:
    if in_line(state, model.at, target.at, reach):
        return
    grid, span, apart = state.server.grid, (model.at, target.at), model.at.distance(target.at)
    if apart > reach:
        message = f"{target.name} is {counted(apart, 'square')} away; {title} reaches {reach}."
        raise Refusal(Fault("range", message, (target.at,), span))
    blocks = tuple(grid.squares(grid.between(*span) & state.taken))
    things: dict[str, list[str]] = {}
    for square in blocks:
        things.setdefault(occupant(state, square), []).append(str(square))
    named = " and ".join(f"{thing} at {', '.join(squares)}" for thing, squares in things.items())
    message = f"The line to {target.name} is blocked by {named}."
    raise Refusal(Fault("sight", message, blocks, span))


def aiming_cost(state: Play, model: Model, target: Square) -> int:
    return 0 if ahead(model.at, model.facing, target) else turn_cost(state, model)


def attack(state: Play, action: Attack, log: Log) -> Play:
    model, target = actor(state, action.model), state.model_at(action.target)
    weapon = next((each for each in model.card.attacks if each.id == action.attack), None)
    if weapon is None:
        raise refuse("attack", f"{model.name} has no such attack.", model.at)
    if target is None or target.player == model.player:
        raise refuse("attack", "Only an enemy model can be attacked.", action.target)
    if not state.budget(model).attacks:
        who = model.card.title if model.card.linked else model.name
        raise refuse("attack", f"{who} has attacked already in this activation.", model.at)
    _check_line(state, model, target, weapon.title, weapon.range)
    if not ahead(model.at, model.facing, target.at):
        state = face(state, model, towards(model.at, target.at), log)
    state = pay(state, model, 0, "Attacking", log)
    budget = state.budget(model)
    lowest = needs(state, model, weapon, target)
    squares, ids = (model.at, target.at), {"attacker": model.id, "model": target.id}
    log.append(Attacked(model.player, squares, weapon=weapon, needs=lowest, **ids))
    state = state.with_budget(model, replace(budget, attacks=budget.attacks - 1))
    return aimed(state, model, weapon, target)


def resolve(state: Play, strike: Strike, rolled: int, log: Log) -> Play:
    attacker, target = state.models[strike.attacker], state.models[strike.target]
    hit, damage = blow(state, strike, rolled)
    event = Struck(
        attacker.player,
        (attacker.at, target.at),
        model=target.id,
        attacker=attacker.id,
        rolled=rolled,
        hit=hit,
        critical=rolled == CRITICAL,
        damage=damage,
        stability=max(0, target.stability - damage),
    )
    log.append(event)
    state = state.with_activation(strike=None)
    return hurt(state, target, damage, log) if damage else state


def suits(exe: Exe, model: Model, target: Model) -> bool:
    """A repair is for a damaged friend, and a push for any other model."""
    if exe.push and target.id == model.id:
        return False
    return not exe.repair or (
        target.player == model.player and target.stability < target.card.stability
    )


def _pushed(state: Play, model: Model, target: Model, squares: int, log: Log) -> Play:
    step, path = away(model.at, target.at), [target.at]
    free = state.server.grid.all & ~state.taken
    while len(path) <= squares and state.server.grid.bit(path[-1].shifted(*step)) & free:
        path.append(path[-1].shifted(*step))
    if len(path) == 1:
        log.append(PushBlocked(model.player, (target.at,), model=target.id))
        return state
    paths = ((target.id, tuple(path)),)
    log.append(Pushed(model.player, (target.at, path[-1]), model=target.id, paths=paths))
    return disturbed(state.with_models(state.placed(target, path[-1])), [target])


def _aimed(state: Play, model: Model, exe: Exe, square: Square | None) -> Model:
    target = state.model_at(square) if square else None
    if target is None or not suits(exe, model, target):
        whom = "a friendly model that has lost stability" if exe.repair else "another model"
        raise refuse("exe", f"{exe.title} is run on {whom}.", square or model.at)
    _check_line(state, model, target, exe.title, exe.range)
    return target


def run_exe(state: Play, action: RunExe, log: Log) -> Play:
    model = actor(state, action.model)
    exe = next((each for each in model.card.exes if each.id == action.exe), None)
    if exe is None:
        raise refuse("exe", f"{model.name} has no such .EXE.", model.at)
    if state.active.ran.count(exe.id) >= exe.uses:
        often = "once" if exe.uses == 1 else f"{exe.uses} times"
        raise refuse("exe", f"{exe.title} runs only {often} in an activation.", model.at)
    if action.target and not exe.targeted:
        raise refuse("exe", f"{exe.title} takes no target.", action.target)
    target = _aimed(state, model, exe, action.target) if exe.targeted else model
    state = pay(state, model, exe.cs, exe.title, log, model.at)
    state = state.with_activation(ran=(*state.active.ran, exe.id))
    if exe.attacks:
        budget = state.budget(model)
        state = state.with_budget(model, replace(budget, attacks=budget.attacks + exe.attacks))
    if exe.ram:
        side = state.side(model.player)
        state = state.with_side(model.player, replace(side, ram=side.ram + exe.ram))
    squares, ids = (target.at,), {"model": model.id, "target": target.id}
    if exe.repair:
        amount = min(exe.repair, target.card.stability - target.stability)
        target = replace(target, stability=target.stability + amount)
        state = state.with_models(target)
        log.append(
            Repaired(
                model.player, squares, exe=exe, amount=amount, stability=target.stability, **ids
            )
        )
    else:
        log.append(Ran(model.player, squares, exe=exe, **ids))
    return _pushed(state, model, target, exe.push, log) if exe.push else state
