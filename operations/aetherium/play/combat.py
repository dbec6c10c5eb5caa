"""Attacks."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from operations.aetherium.model.abilities import Condition, Trait
from operations.aetherium.model.cards import Weapon
from operations.aetherium.model.dice import MAX_DICE, PLAIN_DICE, NamedDie
from operations.aetherium.play import passives, throws
from operations.aetherium.play.actions import Attack
from operations.aetherium.play.aiming import check_line, turn_needed
from operations.aetherium.play.effects import carry_out
from operations.aetherium.play.events import Attacked, Log, Struck
from operations.aetherium.play.moving import face
from operations.aetherium.play.spending import actor, check_able, pay
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import Model, Play, Strike
from operations.core.rules import refuse

Dice = tuple[NamedDie, ...]


def attack_dice(
    state: Play, weapon: Weapon, team: int, conditions: Iterable[Condition]
) -> tuple[Dice, Dice]:
    """The dice that an attack throws, and those that set its need and its critical."""
    changes = [state.house.linked_dice * (team - 1), *[each.dice for each in conditions]]
    thrown = _thrown(weapon.dice, sum(changes), state.pack.dice)
    if not state.rules.lost_dice_never_help:
        return thrown, thrown
    return thrown, _thrown(weapon.dice, sum([n for n in changes if n > 0]), state.pack.dice)


@lru_cache(maxsize=512)
def _thrown(ids: tuple[str, ...], more: int, known: Dice) -> Dice:
    """An attack's dice, with more of the first or fewer of the last, but always one."""
    ids = (*ids, *ids[:1] * more)[: min(max(len(ids) + more, 1), MAX_DICE)]
    dice = {die.id: die for die in known} | PLAIN_DICE
    return tuple(dice[id] for id in ids)


def strike_of(state: Play, model: Model, weapon: Weapon, target: Model, team: int) -> Strike:
    """An attack by one of `team` linked models, with all that changes its dice and its need."""
    house, conditions, damage = state.house, state.conditions(model), weapon.damage
    accuracy = weapon.accuracy + house.linked_accuracy * (team - 1)
    for own in conditions:
        accuracy, damage = accuracy + own.accuracy, damage + own.damage
    firewall, armour = target.card.firewall, 0
    for held in state.conditions(target):
        firewall, armour = firewall + held.firewall, armour + held.armour
    dice, full = attack_dice(state, weapon, team, conditions)
    needs = throws.least_to_hit(full, weapon.symbol, firewall - accuracy)
    _, critical = throws.bounds(full, weapon.symbol)
    terms = throws.AttackTerms(weapon, dice, needs, critical, damage, house.critical_damage, armour)
    return Strike(model.id, target.id, terms)


def aimed(state: Play, model: Model, weapon: Weapon, target: Model) -> Play:
    """The position with an attack waiting for its dice."""
    strike = strike_of(state, model, weapon, target, len(state.team(model)))
    return state.with_activation(strike=strike)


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
    check_able(state, model, Trait.DISARMED, "attack")
    check_line(state, model, target.footprint, target.name, weapon)
    if facing := turn_needed(model, target):
        state = face(state, model, facing, log)
    state = pay(state, model, 0, "Attacking", log)
    budget = state.budget(model)
    state = state.with_budget(model, replace(budget, attacks=budget.attacks - 1))
    strike = strike_of(state, model, weapon, target, len(state.team(model)))
    squares, ids = (model.at, target.at), {"attacker": model.id, "model": target.id}
    log.append(Attacked(model.player, squares, weapon=weapon, needs=strike.terms.needs, **ids))
    return state.with_activation(strike=strike)


def resolve(state: Play, strike: Strike, faces: throws.Faces, log: Log) -> Play:
    attacker, target, since = state.models[strike.attacker], state.models[strike.target], len(log)
    score, hit, critical, damage, results = throws.blow(strike.terms, faces)
    event = Struck(
        attacker.player,
        (attacker.at, target.at),
        model=target.id,
        attacker=attacker.id,
        weapon=strike.terms.weapon,
        rolled=score,
        hit=hit,
        critical=critical,
        damage=damage,
        stability=max(0, target.stability - damage),
    )
    log.append(event)
    state = state.with_activation(strike=None)
    if state.watchful:
        state = replace(state, attacked=state.attacked | 1 << target.id)
    if damage:
        state = hurt(state, target, damage, log)
    return passives.react(carry_out(state, attacker.id, target, results, log), log, since)
