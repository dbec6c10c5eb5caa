"""A model as the computer sees it: what it is worth, and what it could do to another."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from geometry.squares import Square
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.model.abilities import Condition, Trait, Verb, Who
from operations.aetherium.model.cards import Card, Kind, Weapon
from operations.aetherium.model.layout import opponent
from operations.aetherium.play import combat, throws
from operations.aetherium.play.state import Model, Play

_FIREWALLS = range(31)
_TRAITS = {Trait.PINNED: -1, Trait.DISARMED: -1, Trait.SILENCED: -1, Trait.ANCHORED: 0.3}
_SURE = 3  # so far inside its reach, nothing is likely to be in an attacker's way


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
    """The chance of getting an attack in, from a target `_SURE` squares inside reach outwards."""
    return [1, 0.97, 0.92, 0.8, *[0.6] * min(oc, 3), *(0.35 * 0.88**n for n in range(140))]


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

    reach: int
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
        self.boon = sum(map(boon, model.conditions))
        self.cs = max(0, card.cs + sum([each.cs for each in held]))
        self.pinned = Trait.PINNED in traits
        self.takes_nodes = card.cs + card.oc >= state.rules.node_cs + state.rules.contested_cs
        firewall = card.firewall + sum([each.firewall for each in held])
        self.firewall = min(max(firewall, 0), _FIREWALLS[-1])
        self.armour = sum([each.armour for each in held])
        self.closing = _closing(0 if self.pinned else card.oc)
        weapons = () if Trait.DISARMED in traits else card.attacks
        self.arms = [self._arm(state, card, weapon, held) for weapon in weapons if punch(weapon)]
        self.reach = max([arm.reach for arm in self.arms], default=0)
        enemies = table.cards(opponent(model.player))
        self.power = max([_power(arm, enemies) for arm in self.arms], default=0)

    def _arm(self, state: Play, card: Card, weapon: Weapon, held: tuple[Condition, ...]) -> Arm:
        dice, full = combat.attack_dice(state, weapon, card.models if card.linked else 1, held)
        accuracy = weapon.accuracy + sum([each.accuracy for each in held])
        return Arm(
            (0 if self.pinned else self.cs) + weapon.range + card.base - 1,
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
    frail_prize: float


class Fighter:
    """A model on one square with one stability, and what it is worth there.

    The appraiser reuses these, so the harm between each pair is worked out only once.
    """

    def __init__(self, model: Model, profile: Profile, stakes: Stakes, carrier: bool) -> None:
        card, share, life, there = model.card, profile.share, profile.life, model.in_play
        lost, avatar = max(0, 1 - model.stability / card.stability), card.kind is Kind.AVATAR
        prize, doom = stakes.avatar_damage * avatar, profile.doom
        fit, frail = there * (1 - lost / 2), 1 / max(1, model.stability / 2)
        self.model, self.profile = model, profile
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
            -(life + doom) * frail,
        )
        # What deleting it would gain.
        self.worth = share * (1 - 0.75 * lost) + (life + doom) * (1 - lost / 2) / 2
        self.worth += (prize * model.stability + stakes.cache_held * carrier) / 2
        self.worth = max(self.worth, 1e-6)
        self.harm = _Harm(profile, model.at)


class _Harm(dict[Fighter, float]):
    """How much of each enemy's worth one model could expect to take in its next activation."""

    def __init__(self, profile: Profile, at: Square) -> None:
        self._profile, self._at = profile, at

    def __missing__(self, target: Fighter) -> float:
        profile, guard, model = self._profile, target.profile, target.model
        # This is the hottest code of the search, and abs, min and max take twice as long.
        (x, y), (tx, ty), stability = self._at, model.at, model.stability
        dx, dy = x - tx if x > tx else tx - x, y - ty if y > ty else ty - y
        apart, best = (dx if dx > dy else dy) + _SURE, 0.0
        for reach, damage, hits in profile.arms:
            damage = max(1, damage - guard.armour) if guard.armour else damage
            harm = hits[guard.firewall] * (damage / stability if damage < stability else 1)
            harm *= profile.closing[apart - reach] if apart > reach else 1
            best = harm if harm > best else best
        self[target] = best = best * target.worth
        return best


class Threats(NamedTuple):
    undrawn_threats: float
    later_threats: float
    crossfire: float  # it grows with the square of all that is aimed at one model


def threats(undrawn: list[Fighter], later: list[Fighter], targets: list[Fighter]) -> Threats:
    """The harm that some attackers threaten, if each picks its best target."""
    rows = [list(map(each.harm.__getitem__, targets)) for each in undrawn + later]
    if not (rows and targets):
        return Threats(0, 0, 0)
    best, crossfire = list(map(max, rows)), 0.0
    for target, harm in zip(targets, map(sum, zip(*rows, strict=True)), strict=True):
        crossfire += harm * harm / target.worth if harm < target.worth else target.worth
    return Threats(sum(best[: len(undrawn)]), sum(best[len(undrawn) :]), crossfire)
