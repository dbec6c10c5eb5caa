"""The parts that abilities are made of: effects, whom they touch, and the statuses they give."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from operations.aetherium.model.fields import (
    Glyph,
    StatusId,
    SymbolId,
    Title,
    about,
    entries,
    number,
)
from operations.core.rules import Mark
from operations.core.text import Id
from operations.storage.files import FieldError

MAX_EFFECTS = 6  # in an ability
MAX_COUNTED = 5


class Verb(StrEnum):
    """What an effect does."""

    DAMAGE = "damage"
    REPAIR = "repair"
    PUSH = "push"
    PULL = "pull"
    SWAP = "swap"
    STATUS = "status"
    CLEANSE = "cleanse"
    JUMP = "jump"
    ATTACKS = "attacks"
    CS = "cs"
    RAM = "ram"
    DRAIN = "drain"
    OBSTACLE = "obstacle"
    RESISTOR = "resistor"
    CLEAR = "clear"


DISPLACING = frozenset({Verb.PUSH, Verb.PULL, Verb.SWAP})
ON_MODELS = DISPLACING | {Verb.DAMAGE, Verb.REPAIR, Verb.STATUS, Verb.CLEANSE}  # these read `who`
ON_TERRAIN = frozenset({Verb.OBSTACLE, Verb.RESISTOR, Verb.CLEAR})
# The verbs that read `amount`, and the most that each takes.
AMOUNTS = {
    Verb.DAMAGE: 30,
    Verb.REPAIR: 30,
    Verb.PUSH: 10,
    Verb.PULL: 10,
    Verb.ATTACKS: 3,
    Verb.CS: 10,
    Verb.RAM: 10,
    Verb.DRAIN: 10,
}


class Who(StrEnum):
    """Whom an effect touches. A group is those near the target, but for it and the source."""

    TARGET = "target"
    SELF = "self"
    ENEMIES = "enemies"
    FRIENDS = "friends"
    EVERYONE = "everyone"


GROUPS = frozenset({Who.ENEMIES, Who.FRIENDS, Who.EVERYONE})


class Aim(StrEnum):
    """What an .EXE is run on."""

    SELF = "self"
    FRIEND = "friend"
    ENEMY = "enemy"
    MODEL = "model"
    SQUARE = "square"


class Cue(StrEnum):
    """What sets off a passive."""

    ALWAYS = "always"
    ACTIVATES = "activates"
    FINISHES = "finishes"
    HITS = "hits"
    MISSES = "misses"
    DAMAGED = "damaged"
    DELETES = "deletes"
    DELETED = "deleted"
    CAPTURES = "captures"


# With these, a passive's target is the other model involved. With the rest it is its own model.
WITH_ANOTHER = frozenset({Cue.HITS, Cue.MISSES, Cue.DAMAGED, Cue.DELETES})


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    do: Annotated[Verb, about("What happens")]
    amount: Annotated[int, number(1, 30, "Stability, squares, attacks, CS or RAM")] = 1
    who: Annotated[Who, about("Whom it happens to")] = Who.TARGET
    area: Annotated[int, number(0, 5, "How far from the target a group or terrain reaches")] = 0
    status: Annotated[StatusId | None, about("The status that it gives")] = None

    def __post_init__(self) -> None:
        if self.amount > AMOUNTS.get(self.do, self.amount):
            raise FieldError(("amount",), f"for this effect it is at most {AMOUNTS[self.do]}")
        if self.do is Verb.STATUS and not self.status:
            raise ValueError("choose the status to give")
        if self.do in DISPLACING and self.who is Who.SELF:
            raise ValueError(f"a model cannot {self.do} itself")
        if self.do is Verb.SWAP and self.who in GROUPS:
            raise ValueError("a model can swap only with its target")

    @property
    def direct(self) -> bool:
        """Whether it is done to the target itself."""
        return self.who is Who.TARGET and self.do in ON_MODELS

    @property
    def needs_another(self) -> bool:
        """Whether it means nothing when a model is its own target."""
        return self.do is Verb.JUMP or (self.direct and self.do in DISPLACING)


class AttackEffect(Effect, frozen=True, kw_only=True, omit_defaults=True):
    """An effect of an attack, with the throws that bring it about."""

    least: Annotated[int, number(0, 99, "The score that the dice must show; 0 is any")] = 0
    symbol: Annotated[SymbolId | None, about("Count this symbol, in place of the score")] = None
    miss: Annotated[bool, about("It follows a miss, and not a hit")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.symbol and self.least > MAX_COUNTED:
            raise ValueError(f"a result that names a symbol asks for at most {MAX_COUNTED} of it")


Effects = Annotated[tuple[Effect, ...], entries(0, MAX_EFFECTS, "What it does, in this order")]


def total(effects: Iterable[Effect], verb: Verb) -> int:
    return sum(effect.amount for effect in effects if effect.do is verb)


class Passive(Struct, frozen=True, kw_only=True):
    """An ability that costs nothing and sets itself off, at most once in any activation."""

    id: Id
    title: Title
    when: Annotated[Cue, about("What sets it off")]
    effects: Effects = ()

    def __post_init__(self) -> None:
        if not self.effects:
            raise FieldError(("effects",), f"{self.title} does nothing: give it an effect")
        for effect in self.effects:
            if self.when is Cue.ALWAYS and effect.do is not Verb.STATUS:
                raise ValueError(f"{self.title} is always on, so it can only give statuses")
            if effect.needs_another and self.when not in WITH_ANOTHER:
                raise ValueError(f"{self.title} involves no other model, so it cannot {effect.do}")


class Until(StrEnum):
    """When a status wears off. The next activation is that of the model which has it."""

    THIS_ENDS = "this-activation-ends"
    NEXT_BEGINS = "next-activation-begins"
    NEXT_ENDS = "next-activation-ends"
    REMOVED = "removed"


class Trait(StrEnum):
    PINNED = "pinned"
    DISARMED = "disarmed"
    SILENCED = "silenced"
    ANCHORED = "anchored"
    INSULATED = "insulated"


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A status. One that changes nothing is a token, for the players to give a meaning."""

    id: Id
    title: Title
    glyph: Annotated[Glyph, about("Its badge on a model")] = Glyph.CIRCLE
    mark: Annotated[Mark, about("Book, if its values are the rulebook's")] = Mark.HOUSE
    until: Annotated[Until, about("When it wears off")] = Until.NEXT_ENDS
    cs: Annotated[int, number(-10, 10, "Added to its CS as it activates")] = 0
    dice: Annotated[int, number(-4, 4, "Added to the dice of its attacks")] = 0
    accuracy: Annotated[int, number(-12, 12, "Added to the accuracy of its attacks")] = 0
    damage: Annotated[int, number(-10, 10, "Added to the damage of its attacks")] = 0
    firewall: Annotated[int, number(-12, 12, "Added to its firewall")] = 0
    armour: Annotated[int, number(-10, 10, "Taken from damage to it, leaving at least 1")] = 0
    harm: Annotated[int, number(0, 10, "Stability lost as its activation ends")] = 0
    traits: Annotated[tuple[Trait, ...], entries(0, len(Trait), "What else it does")] = ()
