"""A model as the computer sees it: what it is worth, and what it could do to another."""

from collections.abc import Container
from functools import lru_cache
from math import prod
from typing import NamedTuple

from operations.aetherium.computer.distances import Stand
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.model.abilities import Condition, Trait, Verb, Who
from operations.aetherium.model.cards import Card, Kind, Weapon
from operations.aetherium.model.layout import opponent
from operations.aetherium.play import combat, throws
from operations.aetherium.play.state import Model, Play

_FIREWALLS = range(31)
_TRAITS = {Trait.PINNED: -1, Trait.DISARMED: -1, Trait.SILENCED: -1, Trait.ANCHORED: 0.3}
_SURE = 3  # with so many CS to spare, no model is likely to be in an attacker's way
_RIDING = 0.55  # the chance of an attack that first needs a Schema turned


@lru_cache(maxsize=1024)
def _hitting(weapon: Weapon, dice: combat.Dice, full: combat.Dice, accuracy: int) -> list[float]:
    """The chance to hit each firewall."""
    scores = [
        (throws.score(dice, throw.faces, weapon.symbol), throw.ways)
        for throw in throws.distinct(weapon, dice)
    ]
    needs = (throws.least_to_hit(full, weapon.symbol, each - accuracy) for each in _FIREWALLS)
    every = prod(len(die.faces) for die in dice)
    return [sum(ways for score, ways in scores if score >= least) / every for least in needs]


@lru_cache(maxsize=64)
def _closing(oc: int) -> list[float]:
    """The chance of getting an attack in, with `_SURE` CS to spare and then with ever fewer."""
    return [1, 0.98, 0.95, 0.85, *[0.6] * min(oc, 3), *(0.25 * 0.75**n for n in range(140))]


def punch(weapon: Weapon) -> float:
    """A hit's damage, plus a share of any damage that its further results may do."""
    harms = (r for r in weapon.results if r.do is Verb.DAMAGE and r.who is not Who.SELF)
    return weapon.damage + sum([each.amount * 0.3 for each in harms])


def _volley(card: Card) -> float:
    """How many attacks each model of a program makes in an activation, on average."""
    again = 1 + 0.5 * sum([exe.total(Verb.ATTACKS) for exe in card.exes])
    return again * 1.2 / card.models if card.linked else again


def boon(status: Condition) -> float:
    """Roughly how much a status helps its model. It is negative for one that harms."""
    attack = status.dice + status.accuracy + status.damage
    defence = status.firewall + status.armour - 3 * status.harm
    return (status.cs + attack) / 2 + defence + sum(_TRAITS.get(t, 0) for t in status.traits)


class Arm(NamedTuple):
    """A weapon as the computer sees it. `hits` is those expected in an activation, by firewall."""

    range: int
    indirect: bool
    damage: float
    hits: list[float]


def _power(arm: Arm, enemies: tuple[Card, ...]) -> float:
    """The share of the enemy that an attack wears down in an activation."""
    hits = [arm.hits[min(card.firewall, _FIREWALLS[-1])] for card in enemies]
    if not all(hits):  # it has lost the dice that it would need
        return 0
    tries = [c.models * c.stability / hit for c, hit in zip(enemies, hits, strict=True)]
    return arm.damage / sum(tries)


class Profile:
    """A model's strengths that follow from its card and statuses, whatever its square."""

    def __init__(self, state: Play, model: Model, stakes: Stakes) -> None:
        card, table = model.card, state.table
        always = [each.condition for each in state.auras[model.id] if each.source == model.id]
        held = (*model.conditions, *always)
        traits = [trait for each in held for trait in each.traits]
        self.share = (card.points + 1) / sum(c.points + 1 for c in table.cards(model.player))
        self.share /= card.models
        self.life, self.doom = stakes.life(model) / card.models, stakes.is_doom(model)
        self.prize = stakes.avatar_damage if card.kind is Kind.AVATAR else 0  # for each damage
        self.boon = sum(map(boon, model.conditions))
        self.cs = max(0, card.cs + sum([each.cs for each in held]))
        self.pinned = Trait.PINNED in traits
        self.takes_nodes = card.cs + card.oc >= state.rules.node_cs + state.rules.contested_cs
        firewall = card.firewall + sum([each.firewall for each in held])
        self.firewall = min(max(firewall, 0), _FIREWALLS[-1])
        self.armour = sum([each.armour for each in held])
        self.oc, self.pace = 0 if self.pinned else card.oc, max(card.cs, 0.1)
        self.as_taker = self.takes_nodes * stakes.fixtures[0] / card.models  # its worth for that
        self._shots: dict[object, Shots] = {}
        weapons = () if Trait.DISARMED in traits else card.attacks
        self.arms = [self._arm(state, card, weapon, held) for weapon in weapons if punch(weapon)]
        self.stride = 0 if self.pinned else self.cs
        self.reach = max([self.stride + arm.range + card.base - 1 for arm in self.arms], default=0)
        enemies = table.cards(opponent(model.player))
        self.power = max([_power(arm, enemies) for arm in self.arms], default=0)

    def shots(self, stand: Stand, ram: int, locked: Container[int | None]) -> "Shots":
        """What it could do from a square, with so much RAM and with these Schemas `locked`."""
        key = stand, min(ram, self.oc), stand.fare <= ram and stand.schema not in locked
        if (shots := self._shots.get(key)) is None:
            shots = self._shots[key] = Shots(self, *key)
        return shots

    def _arm(self, state: Play, card: Card, weapon: Weapon, held: tuple[Condition, ...]) -> Arm:
        dice, full = combat.attack_dice(state, weapon, card.models if card.linked else 1, held)
        accuracy = weapon.accuracy + sum([each.accuracy for each in held])
        return Arm(
            weapon.range,
            weapon.indirect,
            max(0, punch(weapon) + sum([each.damage for each in held])),
            [_volley(card) * each for each in _hitting(weapon, dice, full, accuracy)],
        )


class Measures(NamedTuple):
    """What one model adds to its side's measures. Losses are negative."""

    standing: float
    health: float
    power: float
    statuses: float
    taker: float  # of a Node, from the opponent
    wounds: float  # in the points that its deletion would give
    grave_wounds: float
    avatar_damage: float
    doom: float  # of an Avatar whose deletion loses the game
    near_doom: float
    frailty: float  # of what is about to be deleted


class Fighter:
    """A model on one square with one stability, and what it is worth there.

    The appraiser reuses these, so the harm between each pair is worked out only once.
    """

    def __init__(self, model: Model, profile: Profile, stand: Stand, cargo: float) -> None:
        """`cargo` is the worth of what it carries."""
        card, share, life, there = model.card, profile.share, profile.life, model.in_play
        lost, prize, doom = (
            max(0, 1 - model.stability / card.stability),
            profile.prize,
            profile.doom,
        )
        fit, frail = there * (1 - lost / 2), 1 / max(1, model.stability / 2)
        self.model, self.profile, self.stand = model, profile, stand
        self.body = Measures(
            share * there,
            share * there * (1 - lost),
            profile.power * fit,
            (share + abs(life) / 2 + doom / 4) * profile.boon,
            profile.takes_nodes * fit / card.models,
            -life * lost,
            -life * lost * lost,
            -prize * lost * card.stability,
            -doom * lost,
            -doom * lost * lost,
            -share * frail,
        )
        # What deleting it would gain.
        self.worth = share * (1 - 0.75 * lost) + (life + doom) * (1 - lost / 2) / 2
        self.worth += (prize * model.stability + cargo) / 2 + profile.as_taker * 0.15 * (
            1 - lost / 2
        )
        self.worth = max(self.worth, 1e-6)


class Shots(dict[Fighter, tuple[float, float, float]]):
    """What one model could do to each enemy.

    That is the worth that it could take in its next activation, its damage in an activation once
    it is there, and the activations that getting there takes.
    """

    def __init__(self, profile: Profile, stand: Stand, overclock: int, rides: bool) -> None:
        self._profile, self._stand, self._closing = profile, stand, _closing(overclock)
        self._riding = stand.after_a_ride(profile.stride) if rides else 0

    def __missing__(self, target: Fighter) -> tuple[float, float, float]:
        profile, guard, stability = self._profile, target.profile, target.model.stability
        best, own, other = (-1.0, 0.0, 0.0), self._stand, target.stand
        for reach, indirect, damage, hits in profile.arms:
            damage = max(1, damage - guard.armour) if guard.armour else damage
            damage = hits[guard.firewall] * (damage if damage < stability else stability)
            posts = other.posts(reach, indirect)
            short = own.steps(other, reach, posts) - profile.stride
            closing = self._closing[short + _SURE] if short > -_SURE else 1
            if closing < _RIDING and posts & self._riding and own.schema != other.schema:
                closing = _RIDING
            if (harm := closing * damage / stability * target.worth) > best[0]:
                best = harm, damage, (short + 1) / profile.pace if short >= 0 else 0
        self[target] = best
        return best
