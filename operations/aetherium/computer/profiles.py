"""What the computer knows of a model before its square and stability are looked at."""

from functools import lru_cache
from math import prod

from operations.aetherium.computer.goal_values import GoalValues
from operations.aetherium.model.abilities import Condition, Trait, Verb, Who
from operations.aetherium.model.dice import NamedDie
from operations.aetherium.model.pack import Card, Weapon
from operations.aetherium.play import combat, throws
from operations.aetherium.play.state import Model, Play

# These were tuned by self-play, together with those of the appraisal.
BODIES = 0.65  # a whole Collective, as a share of the span
THREATS = 0.55  # an attack that could be made, against one that has been
CLAIM = 1.7  # a model's claim on a fixture that it stands beside
STATUS = 0.04  # one step of a status, as a share of its model's worth

_FIREWALLS = range(31)
_TRAITS = {Trait.PINNED: -1, Trait.DISARMED: -1, Trait.SILENCED: -1, Trait.ANCHORED: 0.3}


@lru_cache(maxsize=1024)
def _hitting(weapon: Weapon, dice: tuple[NamedDie, ...], accuracy: int) -> list[float]:
    """The chance to hit each firewall."""
    scores = [
        (throws.score(dice, throw.faces, weapon.symbol), throw.ways)
        for throw in throws.distinct(weapon, dice)
    ]
    needs = (throws.least_to_hit(dice, weapon.symbol, each - accuracy) for each in _FIREWALLS)
    every = prod(len(die.faces) for die in dice)
    return [sum(ways for score, ways in scores if score >= least) / every for least in needs]


def punch(weapon: Weapon) -> float:
    """The damage of a hit, with something for what else it may do."""
    harms = (r for r in weapon.results if r.do is Verb.DAMAGE and r.who is not Who.SELF)
    return weapon.damage + sum([each.amount * 0.3 for each in harms])


def _volley(card: Card) -> float:
    """Attacks for each model in an activation."""
    again = 1 + 0.5 * sum([exe.total(Verb.ATTACKS) for exe in card.exes])
    return again * 1.2 / card.models if card.linked else again


def _boon(status: Condition) -> float:
    """In steps. It counts most for what the rest of a profile leaves out."""
    attack = status.dice + status.accuracy + status.damage
    defence = status.firewall + status.armour - 3 * status.harm
    return (status.cs + attack) / 2 + defence + sum(_TRAITS.get(t, 0) for t in status.traits)


class Profile:
    """`held` are its statuses, `boldness` weighs its threats, `share` is its part of its side."""

    def __init__(
        self,
        state: Play,
        model: Model,
        held: tuple[Condition, ...],
        values: GoalValues,
        sign: int,
        share: float,
        boldness: float,
    ) -> None:
        card, side = model.card, state.side(model.player)
        traits = [trait for each in held for trait in each.traits]
        cs, undrawn = max(0, card.cs + sum([each.cs for each in held])), card.id in side.pad
        later = max(0, values.draws - len(side.pad)) / (len(side.order) or 1)
        self.sign = sign
        self.left = (undrawn and values.draws > 0) + later  # activations
        self.speed = max(1, cs + min(card.oc, 2) / 2)
        self.most_cs = cs + card.oc
        self.body = BODIES * values.span * values.fade * share
        self.life = values.lives[card.kind] / card.models
        self.claim = CLAIM * (1 if card.models == 1 else (1 if card.linked else 1.6) / card.models)
        self.firewall, self.armour, self.boon = card.firewall, 0, 0.0
        if held:
            self.firewall += sum([each.firewall for each in held])
            self.firewall = min(max(self.firewall, 0), _FIREWALLS[-1])
            self.armour = sum([each.armour for each in held])
            self.boon = STATUS * (self.body + self.life / 2) * sum(map(_boon, model.conditions))
        if Trait.PINNED in traits:
            self.speed, cs = max(1, self.speed * 0.6), 0
        self.radius, self.damage, self.threat, self.hitting = 0, 0.0, 0.0, list[float]()
        if card.attacks and self.left and Trait.DISARMED not in traits:
            weapon = max(card.attacks, key=lambda each: (each.accuracy + 5) * punch(each))
            more = state.house.linked_dice * (card.models - 1) * card.linked
            dice = combat.thrown(state, weapon, more + sum([each.dice for each in held]))
            self.hitting = _hitting(weapon, dice, weapon.accuracy + sum([c.accuracy for c in held]))
            self.radius = cs + weapon.range + card.base - 1
            self.damage = max(0, punch(weapon) + sum([each.damage for each in held]))
            self.threat = THREATS * min(1, self.left) * (1 if undrawn else 0.75) * _volley(card)
            self.threat *= boldness
