"""The language of goals: who does what, where and when, and whether it scores, wins or ends.

These are only data. `play.objectives` judges them, and `goal_text` puts them into words.
"""

from enum import StrEnum
from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

from geometry.sight import Facing
from operations.aetherium.model.fields import CardId, ZoneId, about, entries, number
from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.storage.files import FieldError

MAX_ROUNDS = 20
MAX_COUNT = 99


class What(StrEnum):
    CONTROLS = "controls"
    IS_IN = "is-in"
    DELETES = "deletes"
    DAMAGES = "damages"
    ATTACKS = "attacks"
    SURVIVES = "survives"
    CARRIES = "carries"
    ESCAPES = "escapes"
    BY_HAND = "by-hand"


class Fixture(StrEnum):
    NODE = "node"
    PYLON = "pylon"


class Moment(StrEnum):
    """When a goal is judged."""

    END = "end"
    AT_ONCE = "at-once"
    RECALIBRATION = "recalibration"


class Then(StrEnum):
    SCORES = "scores"
    WINS = "wins"
    ENDS = "ends"


HOSTILE = frozenset({What.DELETES, What.DAMAGES, What.ATTACKS})
OF_THE_CACHE = frozenset({What.CARRIES, What.ESCAPES})
_WHO = "kind", "program"
# The keys that each verb takes.
TAKES: dict[What, tuple[str, ...]] = {
    What.CONTROLS: ("piece", "zone", "least", "all"),
    What.IS_IN: (*_WHO, "enemy", "zone", "facing", "least", "all"),
    What.DELETES: (*_WHO, "least", "all"),
    What.DAMAGES: (*_WHO, "least"),
    What.ATTACKS: (*_WHO, "least", "all"),
    What.SURVIVES: (*_WHO, "least", "all"),
    What.CARRIES: _WHO,
    What.ESCAPES: _WHO,
    What.BY_HAND: ("text", "least"),
}
DETAILS = tuple(dict.fromkeys(key for keys in TAKES.values() for key in keys))


class _Program(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def kind(self) -> str: ...


class Feat(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """Something that a player can bring about, and that can be counted in any position."""

    what: Annotated[What, about("What is counted")]
    kind: Annotated[
        Literal["avatar", "function", "subroutine"] | None, about("Only programs of this kind")
    ] = None
    program: Annotated[CardId | None, about("Only this program, which the Operation gives")] = None
    enemy: Annotated[bool, about("It is the enemy's programs that must be there")] = False
    piece: Annotated[Fixture | None, about("Nodes or Pylons; with neither, the zone")] = None
    zone: Annotated[ZoneId | None, about("Where")] = None
    facing: Annotated[Facing | None, about("The way that a model must face")] = None
    least: Annotated[int, number(0, MAX_COUNT, "How many it takes; with 0, each one counts")] = 0
    all: Annotated[bool, about("It takes every one that there is")] = False
    text: Annotated[str, Meta(max_length=120, description="What the players count")] = ""

    def __post_init__(self) -> None:
        for key in DETAILS:
            if getattr(self, key) and key not in TAKES[self.what]:
                raise FieldError((key,), f'"{self.what}" takes no "{key}"')
        for one, other in (_WHO, ("least", "all")):
            if getattr(self, one) and getattr(self, other):
                raise FieldError((other,), f'give "{one}" or "{other}", not both')
        if self.what is What.IS_IN and not self.zone:
            raise FieldError(("zone",), '"is-in" needs a "zone"')
        if self.what is What.CONTROLS and not (self.piece or self.zone):
            raise FieldError(("piece",), '"controls" needs a "piece" or a "zone"')
        if self.what is What.BY_HAND and not self.text.strip():
            raise FieldError(("text",), '"by-hand" needs a "text" that says what is counted')

    def names(self, card: _Program) -> bool:
        return self.kind in (None, card.kind) and self.program in (None, card.id)

    def whose(self, player: Player) -> Player:
        """The side whose programs it counts, when it is this player's to do."""
        return opponent(player) if self.enemy or self.what in HOSTILE else player

    @property
    def nodes_needed(self) -> int:
        """On a Server with fewer, it does not apply."""
        return self.least or 1 if self.piece is Fixture.NODE else self.what in OF_THE_CACHE


class Goal(Feat, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A feat, with whose it is, when it is judged and what comes of it."""

    player: Annotated[Player | None, about("Whose goal it is; with none, each player's")] = None
    when: Annotated[Moment, about("When it is judged")] = Moment.END
    then: Annotated[Then, about("What comes of it")] = Then.SCORES
    points: Annotated[int, number(-99, 99, "Victory points")] = 0
    first: Annotated[int, number(1, MAX_ROUNDS, "The first recalibration that scores")] = 1
    last: Annotated[int, number(0, MAX_ROUNDS, "The last that scores; 0 is the last round's")] = 0
    in_a_row: Annotated[int, number(1, MAX_ROUNDS, "Recalibrations in a row that it takes")] = 1
    also: Annotated[tuple[Feat, ...], entries(0, 4, "What must hold at the same time")] = ()

    def __post_init__(self) -> None:
        Feat.__post_init__(self)
        if self.points and not self.scores:
            raise FieldError(("points",), f'a goal that {self.then} takes no "points"')
        if (self.first > 1 or self.last) and not self.banked:
            cause = 'only a goal that is scored at recalibrations takes "first" or "last"'
            raise FieldError(("last" if self.last else "first",), cause)
        if 0 < self.last < self.first:
            raise FieldError(("last",), "the last recalibration comes before the first")
        if self.in_a_row > 1 and not self.streak:
            cause = 'only a goal that wins or ends at recalibrations takes "in_a_row"'
            raise FieldError(("in_a_row",), cause)
        if self.then is Then.ENDS and self.when is Moment.END:
            raise FieldError(("when",), 'a goal that ends the game needs a "when" before the end')
        if any(feat.what is What.BY_HAND for feat in self.also):
            raise FieldError(("also",), "what is counted by hand comes first in its goal")
        if self.what is What.BY_HAND and self.latched:
            raise FieldError(("when",), "what is counted by hand scores at the end, not at once")

    @property
    def feats(self) -> tuple[Feat, ...]:
        return (self, *self.also)

    @property
    def players(self) -> tuple[Player, ...]:
        return (self.player,) if self.player else PLAYERS

    @property
    def scores(self) -> bool:
        return self.then is Then.SCORES

    @property
    def wins(self) -> bool:
        return self.then is Then.WINS

    @property
    def each(self) -> bool:
        """Whether it scores for each one counted, rather than once for being met."""
        return self.then is Then.SCORES and not (self.least or self.all or self.also)

    @property
    def banked(self) -> bool:
        return self.when is Moment.RECALIBRATION and self.then is Then.SCORES

    @property
    def streak(self) -> bool:
        return self.when is Moment.RECALIBRATION and self.then is not Then.SCORES

    @property
    def latched(self) -> bool:
        """Whether its points are kept, once they have been reached."""
        return self.when is Moment.AT_ONCE and self.then is Then.SCORES

    @property
    def plain_piece(self) -> Fixture | None:
        """Nodes or Pylons, if it only counts those that a player controls anywhere."""
        return None if self.zone or self.also or self.least or self.all else self.piece

    @property
    def wipes_out(self) -> bool:
        return self.what is What.DELETES and self.all and not (self.kind or self.program)

    @property
    def reason(self) -> str:
        """What `simulate` and `replay` call an end by this goal."""
        if self.what is What.CONTROLS:
            return "node-held" if self.streak and self.piece is Fixture.NODE else "control"
        if self.what is What.DELETES and self.kind == "avatar":
            return "avatar-deleted"
        if self.wipes_out:
            return "collective-deleted"
        return "cache-escaped" if self.what is What.ESCAPES else "goal"


# Every Operation has this goal, whether it lists it or not.
WIPE_OUT = Goal(what=What.DELETES, all=True, when=Moment.AT_ONCE, then=Then.ENDS)
