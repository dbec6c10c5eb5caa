"""What can happen in play, as facts that every player may know. `wording` puts each into words.

A model is given by its index in `Play.models`. An event about one has its square in `squares`.
"""

from geometry.sight import Facing
from geometry.squares import Square
from operations.aetherium.model.abilities import Condition, Passive, Verb
from operations.aetherium.model.cards import Card, Exe, Weapon
from operations.aetherium.model.goals import Goal
from operations.aetherium.model.layout import Ground, Node, Player, Pylon, Schema
from operations.aetherium.play.actions import Way
from operations.aetherium.play.state import Outcome
from operations.core.rules import Event

Log = list[Event]


class ModelEvent(Event, frozen=True, kw_only=True):
    model: int


class Revealed(Event, frozen=True):
    """A secret came out, so taking this step back would be an advantage."""


# The course of play


class Voided(Event, frozen=True, kw_only=True):
    """The Server has too few Nodes for a part of the Operation; None is its cache."""

    part: Goal | None
    nodes: int


class TokenLaid(Event, frozen=True):
    pass


class TokensShown(Revealed, frozen=True, kw_only=True):
    tokens: tuple[tuple[int, Square], ...]  # each symbol, in order, with its Pylon's square


class Arrived(Event, frozen=True, kw_only=True):
    """A program that was held back joins its PAD."""

    card: Card


class PadOrdered(Event, frozen=True):
    pass


class Drawn(Revealed, frozen=True, kw_only=True):
    card: Card

    @property
    def program(self) -> str:
        return self.card.id


class EntryRolled(Event, frozen=True, kw_only=True):
    """The die has picked a deployment token. A `symbol` of 0 is a blank, to roll again."""

    symbol: int


class Entered(ModelEvent, frozen=True):
    pass


class ShutOut(Event, frozen=True, kw_only=True):
    """A program had no room to enter."""

    card: Card


class ActivationEnded(Event, frozen=True, kw_only=True):
    card: Card


class Recalibrated(Event, frozen=True, kw_only=True):
    number: int
    ram: int


class Ended(Event, frozen=True, kw_only=True):
    outcome: Outcome


# What models do, and what happens to them


class Overclocked(ModelEvent, frozen=True, kw_only=True):
    ram: int


class Moved(ModelEvent, frozen=True, kw_only=True):
    """Models have moved. Each path has both its ends, and the leader's comes first."""

    paths: tuple[tuple[int, tuple[Square, ...]], ...]
    cs: int = 0


class Followed(Moved, frozen=True):
    pass


class Pushed(Moved, frozen=True):
    pass


class Pulled(Pushed, frozen=True):
    pass


class Swapped(Moved, frozen=True):
    pass


class Jumped(Moved, frozen=True):
    pass


class PushBlocked(ModelEvent, frozen=True):
    """A push, a pull or a swap did not move it."""


class Turned(ModelEvent, frozen=True, kw_only=True):
    facing: Facing
    cs: int


class Captured(ModelEvent, frozen=True, kw_only=True):
    fixture: Node | Pylon
    previous: Player | None
    cs: int


class Attacked(ModelEvent, frozen=True, kw_only=True):
    """An attack on `model` is declared. The dice have yet to be rolled."""

    attacker: int
    weapon: Weapon
    needs: int


class Struck(ModelEvent, frozen=True, kw_only=True):
    """An attack on `model` was rolled, leaving it `stability`. A miss has no damage."""

    attacker: int
    weapon: Weapon
    rolled: int  # the score
    hit: bool
    critical: bool
    damage: int
    stability: int


class Ran(ModelEvent, frozen=True, kw_only=True):
    """An .EXE is run. `target` is the model itself if it takes none, and None for a square."""

    exe: Exe
    target: int | None


class Triggered(ModelEvent, frozen=True, kw_only=True):
    """A passive is set off. Its effects follow."""

    passive: Passive


class Repaired(ModelEvent, frozen=True, kw_only=True):
    amount: int
    stability: int


class Damaged(ModelEvent, frozen=True, kw_only=True):
    """A model is damaged by an effect, which may be its own."""

    by: int
    damage: int
    stability: int


class Gained(ModelEvent, frozen=True, kw_only=True):
    """Attacks or CS for the model, or RAM for `player`. A drain has a negative `amount`."""

    what: Verb
    amount: int


class StatusGained(ModelEvent, frozen=True, kw_only=True):
    status: Condition


class StatusLost(ModelEvent, frozen=True, kw_only=True):
    status: Condition


class TerrainChanged(Event, frozen=True, kw_only=True):
    """The terrain on `squares` is now `kind`. None means that it was cleared."""

    kind: Ground | None


class HurtByNoise(ModelEvent, frozen=True, kw_only=True):
    damage: int


class HurtByStatus(ModelEvent, frozen=True, kw_only=True):
    damage: int
    status: Condition


class Deleted(ModelEvent, frozen=True, kw_only=True):
    last: bool  # its whole program is now deleted


class Shifted(Event, frozen=True, kw_only=True):
    """The Schema at `index` in the layout has slid, or turned so many quarters clockwise."""

    index: int
    before: Schema
    after: Schema
    turns: int
    way: Way | None = None
    ram: int = 0


class CacheDownloaded(ModelEvent, frozen=True):
    pass


class CachePickedUp(ModelEvent, frozen=True):
    pass


class CacheDropped(ModelEvent, frozen=True):
    pass


class Escaped(ModelEvent, frozen=True):
    pass


# Overrides


RESIGNED = "resigned"  # the reason of an `Ended` whose cause's player gave up


class Overridden(Event, frozen=True):
    """The players set something by hand."""


class ModelSet(ModelEvent, Overridden, frozen=True, kw_only=True):
    """A model was changed by hand. What did not change is None."""

    at: Square | None
    facing: Facing | None
    stability: int | None


class TokenSet(ModelEvent, Overridden, frozen=True, kw_only=True):
    status: Condition
    removed: bool


class TerrainSet(TerrainChanged, Overridden, frozen=True):
    pass


class SchemaSet(Shifted, Overridden, frozen=True):
    pass


class ControlSet(Overridden, frozen=True, kw_only=True):
    fixture: Node | Pylon
    previous: Player | None


class CsSet(ModelEvent, Overridden, frozen=True, kw_only=True):
    cs: int


class RamSet(Overridden, frozen=True, kw_only=True):
    ram: int


class CounterSet(Overridden, frozen=True, kw_only=True):
    goal: Goal
    count: int


class ScoreSet(Overridden, frozen=True, kw_only=True):
    points: int


class EndSet(Overridden, frozen=True):
    pass
