"""Attacks and .EXEs."""

from fractions import Fraction

from msgspec.structs import replace

from geometry.sight import ahead, away, towards
from geometry.squares import Square
from operations.aetherium.model.pack import Exe, Weapon
from operations.aetherium.play.actions import Attack, RunExe
from operations.aetherium.play.events import Log, Moved, Struck
from operations.aetherium.play.moving import face, occupant, turn_cost
from operations.aetherium.play.spending import actor, disturbed, pay
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import Model, Play, Strike
from operations.core.dice import Die
from operations.core.rules import Event, Fault, Refusal, refuse
from operations.core.text import counted

CRITICAL = Die.D12.faces[-1]


def needs(state: Play, model: Model, weapon: Weapon, target: Model) -> int:
    """The lowest face that hits. A 1 always misses, and a 12 always hits."""
    accuracy = weapon.accuracy + state.house.linked_accuracy * (len(state.team(model)) - 1)
    return min(max(target.card.firewall - accuracy, 2), CRITICAL)


def chance(lowest: int) -> Fraction:
    return Fraction(CRITICAL + 1 - lowest, CRITICAL)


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
    strike = Strike(model.id, target.id, weapon, needs(state, model, weapon, target))
    text = f"{model.name} attacks {target.name} with {weapon.title}, needing {strike.needs}+."
    log.append(Event(text, model.player, (model.at, target.at)))
    state = state.with_budget(model, replace(budget, attacks=budget.attacks - 1))
    return state.with_activation(strike=strike)


def resolve(state: Play, strike: Strike, rolled: int, log: Log) -> Play:
    attacker, target = state.models[strike.attacker], state.models[strike.target]
    hit = rolled >= strike.needs
    damage = strike.weapon.damage * hit + state.house.critical_damage * (rolled == CRITICAL)
    left = max(0, target.stability - damage)
    how = "a critical hit" if rolled == CRITICAL else "a hit"
    result = f"{how} for {damage}, leaving {target.name} with {left} stability" if hit else "a miss"
    text, squares = f"{attacker.name} rolls {rolled}: {result}.", (attacker.at, target.at)
    ids = {"attacker": attacker.id, "model": target.id}
    log.append(Struck(text, attacker.player, squares, hit=hit, damage=damage, **ids))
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
        log.append(Event(f"{target.name} has nowhere to be pushed.", model.player, (target.at,)))
        return state
    text, paths = f"{target.name} is pushed to {path[-1]}.", ((target.id, tuple(path)),)
    log.append(Moved(text, model.player, (target.at, path[-1]), paths=paths))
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
    gains = []
    if exe.attacks:
        budget = state.budget(model)
        state = state.with_budget(model, replace(budget, attacks=budget.attacks + exe.attacks))
        gains.append(f"it gains {counted(exe.attacks, 'attack')}")
    if exe.ram:
        side = state.side(model.player)
        state = state.with_side(model.player, replace(side, ram=side.ram + exe.ram))
        gains.append(f"{state.name} gains {exe.ram} RAM")
    if exe.repair:
        stability = min(target.stability + exe.repair, target.card.stability)
        target = replace(target, stability=stability)
        state = state.with_models(target)
        gains.append(f"{target.name} is repaired to {stability} stability")
    text = f"{model.name} runs {exe.title} for {exe.cs} CS{': ' * bool(gains)}{', '.join(gains)}."
    log.append(Event(text, model.player, (target.at,)))
    return _pushed(state, model, target, exe.push, log) if exe.push else state
