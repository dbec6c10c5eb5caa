"""A position in play. The rules that change it are in the modules beside this one.

Immutable structs cannot refer to each other in a circle, so `gc=False` saves collecting them.
"""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from geometry.sight import Facing
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Condition, Effect, Trait, Who
from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.cards import Card, Exe
from operations.aetherium.model.goals import Goal
from operations.aetherium.model.layout import PLAYERS, Layout, Player, opponent
from operations.aetherium.model.pack import House, Pack
from operations.aetherium.model.rule_sets import RuleSet
from operations.aetherium.model.table import Table
from operations.aetherium.play.server import Server
from operations.aetherium.play.throws import AttackTerms
from operations.core.dice import Roll

NO_TOKEN = 0
FACE_DOWN = -1

# The reasons for an end that no goal brought about.
OUT_OF_ROUNDS = "recalibrations"
OVERRIDE = "override"
NO_PROGRAM = "escaped"


class Phase(StrEnum):
    TOKENS = "tokens"
    SHOWING = "showing"  # this and DRAWING come only in a sealed game
    ORDERING = "ordering"
    DRAWING = "drawing"
    ENTERING = "entering"
    ACTING = "acting"
    OVER = "over"


class Status(StrEnum):
    WAITING = "waiting"
    PRESENT = "present"
    DELETED = "deleted"
    ESCAPED = "escaped"


class Model(Struct, frozen=True, gc=False):
    """A model in `Play.models`, at index `id`. `at` is its base's top left, and `bit` its mask.

    Off the Server `bit` is 0, and `at` means nothing. `Play.conditions` adds to those given here.
    """

    id: int
    player: Player
    card: Card
    number: int
    stability: int
    status: Status = Status.WAITING
    at: Square = Square(0, 0)
    bit: int = 0
    facing: Facing = Facing.NORTH
    conditions: tuple[Condition, ...] = ()

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at, self.card.base)

    @property
    def name(self) -> str:
        return self.card.title if self.card.models == 1 else f"{self.card.title} {self.number}"

    @property
    def in_play(self) -> bool:
        return bool(self.bit) or self.status is Status.WAITING


def of_group(model: Model, source: Model, who: Who) -> bool:
    side = Who.FRIENDS if model.player == source.player else Who.ENEMIES
    return model.id != source.id and who in (side, Who.EVERYONE)


class Aura(Struct, frozen=True, gc=False):
    """A status that a model has while it is within `area` of the `source`, which may be itself."""

    source: int
    area: int
    condition: Condition


class Side(Struct, frozen=True, gc=False):
    """All that belongs to one player.

    `order` holds the programs in play as they were last ordered, and `pad` those still to be drawn.
    """

    order: tuple[str, ...]
    pad: tuple[str, ...]
    ram: int = 0
    ordered: bool = False
    deleted: tuple[Card, ...] = ()
    # At each recalibration: the Nodes and Pylons held, and then what any other goal counted.
    tallies: tuple[tuple[int, ...], ...] = ()
    tokens: tuple[int, ...] = ()  # a symbol for each Pylon
    awarded: int = 0  # victory points given by override
    counters: tuple[int, ...] = ()  # for each goal: the count by hand, or the best reached at once

    @property
    def recalibrations(self) -> int:
        return len(self.tallies)


class Budget(Struct, frozen=True, gc=False):
    """What a model has left in this activation. Linked models share one."""

    cs: int
    oc: int
    attacks: int = 1


class Strike(Struct, frozen=True, gc=False):
    """An attack that waits for its dice."""

    attacker: int
    target: int
    terms: AttackTerms


class Activation(Struct, frozen=True, gc=False):
    """The program that is acting, and what it has done so far. Models are given by id."""

    card: Card
    models: tuple[int, ...]
    budgets: tuple[Budget, ...]
    pylon: int | None = None  # where the combat die lets the program enter
    ran: tuple[str, ...] = ()
    leader: int | None = None  # the one linked model that moves in this activation
    just_moved: int | None = None  # it may still choose its facing, and its followers their squares
    idle: tuple[int, ...] = ()  # began beside the cache's Node, and have done nothing
    strike: Strike | None = None
    fired: tuple[tuple[int, str], ...] = ()  # each model's passives that have been set off
    fresh: tuple[tuple[int, str], ...] = ()  # each model's statuses that have been given
    by_hand: Exe | None = None  # it has just been run, and overrides now carry it out


class Cache(Struct, frozen=True):
    """The data cache: in the Node until it has a `carrier` (who may escape) or is `dropped`."""

    carrier: int | None = None
    dropped: Square | None = None

    @property
    def in_node(self) -> bool:
        return self.carrier is None and self.dropped is None


class Scored(Struct, frozen=True):
    """One line of the score. The pairs are for players 1 and 2."""

    goal: Goal | None  # None for the points that were set by override
    each: int
    counts: tuple[int, int]

    @property
    def points(self) -> tuple[int, int]:
        return self.each * self.counts[0], self.each * self.counts[1]


class Cause(Struct, frozen=True):
    """Why a game ended. `player` met the goal, or has no program left."""

    reason: str
    player: Player = 1
    goal: Goal | None = None


class Outcome(Struct, frozen=True):
    winner: Player | None
    cause: Cause
    outright: bool
    score: tuple[int, int]
    items: tuple[Scored, ...]
    won_by: Goal | None = None  # a goal that was judged at the end, and settled it

    @property
    def reason(self) -> str:
        return self.cause.reason


class Play(Struct, frozen=True, gc=False):
    """A position. `player` acts now, `drawer` draws next; `control` follows `server.fixtures`.

    In a `sealed` game one side's secrets are elsewhere, so play waits for each to be turned over.
    """

    table: Table
    server: Server
    phase: Phase
    player: Player
    drawer: Player
    models: tuple[Model, ...]
    sides: tuple[Side, Side]
    control: tuple[Player | None, ...]
    crowds: tuple[int, int] = (0, 0)  # the squares of each player's models
    cache: Cache | None = None
    activation: Activation | None = None
    activations: int = 0
    outcome: Outcome | None = None
    turns: tuple[tuple[int, int], ...] = ()  # each turned Schema, and its quarters clockwise
    sealed: bool = False
    auras: tuple[tuple[Aura, ...], ...] = ()  # for each model, the statuses that passives may give
    aura_traits: frozenset[Trait] = frozenset()  # the traits of those; usually none, to skip them
    zones: tuple[int, ...] = ()  # the squares of each of the Operation's zones
    attacked: int = 0  # a bit for each model that has been attacked, in a `watchful` game
    watchful: bool = False  # whether its goals read more than who holds what, and who is in play

    @property
    def roll(self) -> Roll | None:
        activation = self.activation
        if activation is None:
            return None
        if strike := activation.strike:
            attacker, target = self.models[strike.attacker], self.models[strike.target]
            purpose = f"{self.name_of(attacker)} attacks {self.name_of(target)}"
            (weapon, dice, needs, *_), words = strike.terms, Glossary.of(self.pack)
            labels = (f"Hits on {needs}+",) if len(dice) == 1 and not weapon.symbol else ()
            if len(dice) > 1 and not weapon.symbol:
                purpose += f", needing {needs}+"
            roll = self.pack.roll(purpose, dice, labels, (self.name,) * len(dice))
            ids = dict.fromkeys([weapon.symbol, *(each.symbol for each in weapon.results)])
            wanted = tuple([words.symbol(id) for id in ids if id])
            return replace(roll, wanted=wanted, needs=needs if weapon.symbol else 0)
        if activation.pylon is None and self.sides[0].tokens and self.phase is Phase.ENTERING:
            purpose, die = f"{activation.card.title} enters", self.pack.die(self.house.token_die)
            return self.pack.roll(purpose, (die,), ("Combat die",), (self.name,))
        return None

    @property
    def pack(self) -> Pack:
        return self.table.pack

    @property
    def name(self) -> str:
        """The name of the player who acts."""
        return self.table.names[self.player - 1]

    def name_of(self, model: Model, *, whole: bool = False) -> str:
        """A model's name or its `whole` program's, with its owner's if both sides field it."""
        twin = model.card in self.table.cards(opponent(model.player))
        name = model.card.title if whole else model.name
        return f"{self.table.name(model.player)}’s {name}" if twin else name

    @property
    def layout(self) -> Layout:
        return self.server.layout

    @property
    def house(self) -> House:
        return self.table.pack.house

    @property
    def rules(self) -> RuleSet:
        return self.table.rules

    @property
    def active(self) -> Activation:
        assert self.activation
        return self.activation

    @property
    def present(self) -> list[Model]:
        """The models that stand on the mat."""
        return [model for model in self.models if model.bit]

    @property
    def acting(self) -> list[Model]:
        """The models of the active program that stand on the mat."""
        found = []  # a comprehension takes twice as long, and nothing is asked for more often
        for id in self.activation.models if self.activation else ():
            if (model := self.models[id]).bit:
                found.append(model)
        return found

    @property
    def taken(self) -> int:
        """The squares that block a move or a line of sight."""
        return self.server.solid | self.crowds[0] | self.crowds[1]

    def side(self, player: Player) -> Side:
        return self.sides[player - 1]

    def zone(self, id: str | None) -> int:
        """The squares of a zone."""
        return self.zones[[zone.id for zone in self.table.operation.zones].index(id or "")]

    def enemies(self, player: Player) -> list[Model]:
        return [model for model in self.models if model.bit and model.player != player]

    def models_of(self, player: Player, program: str) -> list[Model]:
        return [m for m in self.models if m.card.id == program and m.player == player]

    def model_at(self, square: Square) -> Model | None:
        bit = self.server.grid.bit(square)
        for model in self.models:
            if model.bit & bit:
                return model
        return None

    def group(self, source: Model, effect: Effect, spot: Footprint) -> list[Model]:
        """The models that an area effect reaches from a spot, apart from its source."""
        near = self.server.grid.near([spot], effect.area)
        return [m for m in self.models if m.bit & near and of_group(m, source, effect.who)]

    def conditions(self, model: Model) -> tuple[Condition, ...]:
        """A model's statuses and tokens, and those that passives always give it. None twice."""
        held = model.conditions
        for aura in self.auras[model.id]:
            source = self.models[aura.source]
            applies = source.id == model.id or (
                source.bit
                and model.bit & self.server.grid.around(source.at, aura.area, source.card.base)
            )
            if applies and not (held and any(each.id == aura.condition.id for each in held)):
                held += (aura.condition,)
        return held

    def has(self, model: Model, trait: Trait) -> bool:
        return self.source_of(model, trait) is not None

    def source_of(self, model: Model, trait: Trait) -> Condition | None:
        """The status that gives a model a trait."""
        for condition in self.conditions(model) if trait in self.aura_traits else model.conditions:
            if trait in condition.traits:
                return condition
        return None

    def hindrance(self, model: Model, trait: Trait) -> Condition | None:
        """The status that gives a trait to an acting model, or to one that is linked to it."""
        for member in self.team(model):
            if condition := self.source_of(member, trait):
                return condition
        return None

    def in_noise(self, model: Model) -> bool:
        """Whether any part of a model's base is in the noise."""
        return model.bit & self.server.ground != model.bit

    def fixture_at(self, square: Square) -> int | None:
        """An index into `server.fixtures` and `control`."""
        for index, fixture in enumerate(self.server.fixtures):
            if fixture.footprint.covers(square):
                return index
        return None

    def team(self, model: Model) -> list[Model]:
        """An acting model and those that are linked to it."""
        return self.acting if model.card.linked else [model]

    def budget(self, model: Model) -> Budget:
        """What a model has left to spend. A linked program's models share one."""
        assert self.activation
        budgets = self.activation.budgets
        return budgets[model.number - 1 if len(budgets) > 1 else 0]

    def holdings(self, player: Player) -> tuple[int, int]:
        """How many Nodes and Pylons a player controls."""
        nodes = self.control[: self.server.node_count].count(player)
        return nodes, self.control.count(player) - nodes

    def view(self, player: Player | None) -> "Play":
        """The position without the secrets that this player may not see. None is an onlooker.

        A hidden PAD lists its cards by id, and a hidden token reads FACE_DOWN. A view is not
        sealed, so that the computer can imagine play going on from it.
        """

        def seen(owner: Player) -> Side:
            side = self.side(owner)
            if owner == player:
                return side
            shown = owner != self.drawer == self.player
            if self.phase is Phase.TOKENS or (self.phase is Phase.SHOWING and not shown):
                side = replace(side, tokens=tuple(token and FACE_DOWN for token in side.tokens))
            return replace(side, order=tuple(sorted(side.order)), pad=tuple(sorted(side.pad)))

        return replace(self, sides=(seen(PLAYERS[0]), seen(PLAYERS[1])), sealed=False)

    def with_side(self, player: Player, side: Side) -> "Play":
        return replace(self, sides=(side, self.sides[1]) if player == 1 else (self.sides[0], side))

    def with_models(self, *changed: Model) -> "Play":
        models, crowds = list(self.models), list(self.crowds)
        for model in changed:
            crowds[model.player - 1] ^= models[model.id].bit ^ model.bit
            models[model.id] = model
        return replace(self, models=tuple(models), crowds=(crowds[0], crowds[1]))

    def with_activation(self, **changes: object) -> "Play":
        assert self.activation
        return replace(self, activation=replace(self.activation, **changes))

    def with_budget(self, model: Model, budget: Budget) -> "Play":
        budgets = list(self.active.budgets)
        budgets[model.number - 1 if len(budgets) > 1 else 0] = budget
        return self.with_activation(budgets=tuple(budgets))

    def with_control(self, index: int, player: Player | None) -> "Play":
        return replace(self, control=(*self.control[:index], player, *self.control[index + 1 :]))

    def placed(self, model: Model, at: Square, facing: Facing | None = None) -> Model:
        """The model on a square, ready for `with_models`."""
        bit, facing = self.server.grid.block(at, model.card.base), facing or model.facing
        return replace(model, at=at, bit=bit, facing=facing, status=Status.PRESENT)
