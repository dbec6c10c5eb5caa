"""Aetherium's content pack: its House numbers, and the lists of all else that a game is made of.

A pack that can be built can be played: each part checks itself as it is made.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

import resources
from operations.aetherium.model.abilities import (
    Condition,
    Verb,
)
from operations.aetherium.model.cards import Card, Faction, Kind
from operations.aetherium.model.dice import (
    PLAIN_DICE,
    PLAIN_TOKENS,
    NamedDie,
    Symbol,
    printed,
    shown,
)
from operations.aetherium.model.fields import (
    DieId,
    Title,
    about,
    blaming,
    entries,
    find,
    number,
    unique,
)
from operations.aetherium.model.layout import (
    MEDIUM,
    PLAYERS,
    SMALL,
    Layout,
    Player,
)
from operations.aetherium.model.missions import MAX_MISSIONS, Mission
from operations.aetherium.model.operation import Operation, Placed, PointLimit
from operations.aetherium.model.tiles import Tile
from operations.aetherium.model.upgrades import pack_from_1, pack_from_2
from operations.core.dice import Roll
from operations.core.limits import MAX_DOCUMENT
from operations.core.text import slug, suggestion
from operations.storage import formats
from operations.storage.files import FieldError
from operations.storage.reader import Format

# Characters: half of what a pack's file, or a save's heading, may hold.
MAX_PICTURES = MAX_DOCUMENT // 2


class House(Struct, frozen=True, kw_only=True):
    point_limit: PointLimit
    least_programs: Annotated[int, number(1, 50, "The fewest in a Collective, if points allow")] = 1
    ram: Annotated[int, number(0, 20, "RAM at the start and at each recalibration")]
    ram_without_avatar: Annotated[int, number(0, 20, "The same, with no Avatar in play")]
    ram_per_node: Annotated[int, number(0, 10, "Further RAM for each Node controlled")]
    noise_cs: Annotated[int, number(0, 10, "Further CS to enter noise")]
    noise_damage: Annotated[int, number(0, 99, "Stability lost by ending an activation in noise")]
    linked_accuracy: Annotated[int, number(0, 10, "Accuracy for each further linked model")]
    critical_damage: Annotated[int, number(0, 30, "Further damage on the best throw there is")]
    shift_small: Annotated[int, number(1, 99, "RAM to shift a small Schema")]
    shift_medium: Annotated[int, number(1, 99, "RAM to shift a medium Schema")]
    shift_large: Annotated[int, number(1, 99, "RAM to shift a large Schema")]
    pick_up_cs: Annotated[int, number(0, 20, "CS to pick up a dropped cache")]
    escape_cs: Annotated[int, number(0, 20, "CS to escape with the cache")]
    linked_dice: Annotated[int, number(0, 2, "Attack dice for each further linked model")] = 0
    diagnostics_die: Annotated[DieId, about("Each player throws it; the higher wins")] = "d12"
    token_die: Annotated[DieId, about("Picks a deployment token: the d4, or four symbols")] = "d4"

    omitted_if_default: ClassVar = ("least_programs",)  # as in `Pack`

    def shift_ram(self, size: int) -> int:
        if size == SMALL:
            return self.shift_small
        return self.shift_medium if size == MEDIUM else self.shift_large

    def complaints(self, cards: tuple[Card, ...], given: tuple[Card, ...] = ()) -> Iterable[str]:
        """Why these programs are not a legal Collective, beside those `given` for no points."""
        avatars = sum(card.kind is Kind.AVATAR for card in (*cards, *given))
        if avatars != 1:
            yield f"A Collective has exactly one Avatar, not {avatars}."
        if len({card.id for card in cards}) < len(cards):
            yield "A Collective fields each program once."
        points = sum(card.points for card in cards)
        if points > self.point_limit:
            yield f"These programs cost {points} points; the limit is {self.point_limit}."


class Pack(Struct, frozen=True):
    name: Title
    house: House
    operations: Annotated[tuple[Operation, ...], entries(1, 100, "What can be played")]
    factions: Annotated[tuple[Faction, ...], entries(1, 30, "Who can be fielded")]
    tiles: Annotated[tuple[Tile, ...], entries(0, 100, "Schemas with printed terrain")] = ()
    symbols: Annotated[tuple[Symbol, ...], entries(0, 20, "What dice can show")] = ()
    dice: Annotated[tuple[NamedDie, ...], entries(0, 20, "Dice with faces of their own")] = ()
    statuses: Annotated[tuple[Condition, ...], entries(0, 60, "What abilities can give")] = ()
    missions: Annotated[tuple[Mission, ...], entries(0, MAX_MISSIONS, "Its campaign")] = ()

    # Games are known by a digest of their pack, which a key that came later must not change.
    omitted_if_default: ClassVar = ("missions",)

    def __post_init__(self) -> None:
        unique("Operations", (operation.id for operation in self.operations))
        unique("factions", (faction.id for faction in self.factions))
        unique("tiles", (tile.id for tile in self.tiles))
        unique("symbols", (symbol.id for symbol in self.symbols))
        unique("dice", (*PLAIN_DICE, *(die.id for die in self.dice)))
        unique("statuses", (status.id for status in self.statuses))
        cards = [card for faction in self.factions for card in faction.cards]
        self._check_dice()
        if (size := sum(len(card.picture or "") for card in cards)) > MAX_PICTURES:
            most = f"{size:,} characters, and the limit is {MAX_PICTURES:,}"
            raise ValueError(f"the cards' pictures take {most}: remove some")
        for index, faction in enumerate(self.factions):
            for place, card in enumerate(faction.cards):
                with blaming("factions", index, "cards", place):
                    self._check_card(card)
            with blaming("factions", index, "starter"):
                self._fielded(f"the starter of {faction.title}", faction.id, faction.starter)
        for index, operation in enumerate(self.operations):
            with blaming("operations", index, "programs"):
                for player in PLAYERS:
                    self._check_given(operation, player)
            if operation.placed:
                with blaming("operations", index):
                    operation.check_room(self.given_card(each).base for each in operation.programs)
        with blaming("missions"):
            unique("missions", (mission.operation for mission in self.missions))
        for index, mission in enumerate(self.missions):
            with blaming("missions", index):
                self._check_mission(mission)

    def _check_mission(self, mission: Mission) -> None:
        with blaming("operation"):
            operation = find(self.operations, mission.operation, "Operation")
        for index, recruit in enumerate(mission.recruits):
            with blaming("recruits", index):
                card = self.faction(recruit.faction).card(recruit.program)
                if card.kind is Kind.AVATAR:
                    raise ValueError(f"{card.title} is an Avatar, and cannot be recruited")
        if mission.brings and operation.layout and not operation.layout.pylons_of(1):
            cause = f"recruits must load, so player 1 needs a Pylon in {operation.title}"
            raise FieldError(("brings",), cause)

    def _check_dice(self) -> None:
        for die in self.dice:
            with blaming("dice", self.dice.index(die)):
                for symbol in sorted(shown([die])):
                    find(self.symbols, symbol, "symbol", die.title)
        with blaming("house", "diagnostics_die"):
            die = self.die(self.house.diagnostics_die)
            if len({face.number for face in die.faces}) < 2:
                raise ValueError(f"{die.title} is for diagnostics, so it needs unequal numbers")
        with blaming("house", "token_die"):
            die = self.die(self.house.token_die)
            if die.id != "d4" and len(self.token_symbols) != len(PLAIN_TOKENS):
                raise ValueError(f"{die.title} picks tokens, so its faces must lead with 4 symbols")

    def _check_card(self, card: Card) -> None:
        for effect in card.effects:
            if effect.do is Verb.STATUS:
                find(self.statuses, effect.status or "", "status", card.title)
        for index, weapon in enumerate(card.attacks):
            where = f"{weapon.title} of {card.title}"
            dice = [self.die(id, where) for id in weapon.dice]
            for symbol in filter(None, (weapon.symbol, *(each.symbol for each in weapon.results))):
                if symbol not in shown(dice):
                    title = find(self.symbols, symbol, "symbol", where).title
                    cause = f"{where} counts {title}, which is on none of its dice"
                    raise FieldError(("attacks", index), cause)
            if not (weapon.symbol or any(face.number for die in dice for face in die.faces)):
                cause = f"the dice of {where} have no numbers, so it must count a symbol"
                raise FieldError(("attacks", index), cause)

    def die(self, id: str, where: str = "") -> NamedDie:
        return PLAIN_DICE.get(id) or find(self.dice, id, "die", where)

    def status(self, id: str | None) -> Condition:
        return find(self.statuses, id or "", "status")

    def tile(self, id: str) -> Tile:
        return find(self.tiles, id, "tile")

    def roll(
        self,
        purpose: str,
        dice: tuple[NamedDie, ...],
        labels: tuple[str, ...],
        rollers: tuple[str, ...],
    ) -> Roll:
        looks = tuple([printed(die, self.symbols) if self.dice else None for die in dice])
        return Roll(purpose, tuple([die.shape for die in dice]), labels, rollers, printed=looks)

    @property
    def token_symbols(self) -> tuple[Symbol, ...]:
        """What deployment tokens 1 to 4 show."""
        leading = {face.symbols[:1] for face in self.die(self.house.token_die).faces}
        found = tuple(symbol for symbol in self.symbols if (symbol.id,) in leading)
        return PLAIN_TOKENS if self.house.token_die == "d4" else found

    def token_rolled(self, rolled: int) -> int:
        """The token, from 1 to 4, that a face of the token die picks. A blank one gives 0."""
        if self.house.token_die == "d4":
            return rolled
        symbols = self.die(self.house.token_die).face(rolled).symbols
        return [each.id for each in self.token_symbols].index(symbols[0]) + 1 if symbols else 0

    def _fielded(self, where: str, faction: str, programs: Iterable[str]) -> tuple[Card, ...]:
        try:
            cards = tuple(map(self.faction(faction).card, programs))
        except LookupError as error:
            raise ValueError(f"{where}: {error}") from error
        for complaint in self.house.complaints(cards):
            raise ValueError(f"{where}: {complaint.removesuffix('.')}")
        return cards

    def given_card(self, given: Placed) -> Card:
        return self.faction(given.faction).card(given.program)

    def _check_given(self, operation: Operation, player: Player) -> None:
        where, own = (
            f"the programs of player {player} in {operation.title}",
            operation.given(player),
        )
        try:
            cards = [self.given_card(each) for each in own]
        except LookupError as error:
            raise ValueError(f"{where}: {error}") from error
        if len({card.id for card in cards}) < len(cards):
            raise ValueError(f"{where}: a Collective fields each program once")
        avatars = [each for each, c in zip(own, cards, strict=True) if c.kind is Kind.AVATAR]
        if len(avatars) > 1:
            raise ValueError(f"{where}: a Collective has exactly one Avatar, not {len(avatars)}")
        role = operation.role(player)
        if avatars and all(each.round > 1 for each in own):
            raise ValueError(f"{where}: one must start in round 1, since no Avatar can be picked")
        costs = (c.points for f in self.factions for c in f.cards if c.kind is Kind.AVATAR)
        limit = role.point_limit
        if role.picks and not avatars and limit is not None and limit < min(costs):
            raise ValueError(f"{where}: no Avatar is within {limit} points")
        for placed, card in zip(own, cards, strict=True):
            if len(placed.at) not in (0, card.models, models := card.models - placed.lost):
                squares = f"a square for each model: {models}, not {len(placed.at)}"
                route = operation.programs.index(placed), "at"
                raise FieldError(route, f"in {operation.title}, {card.title} needs {squares}")

    def operation(self, name: str) -> Operation:
        """The Operation with this id or, failing that, this title."""
        for operation in self.operations:
            if operation.id == name:
                return operation
        for operation in sorted(self.operations, key=lambda each: each.id != slug(name)):
            if slug(name) in (operation.id, slug(operation.title)):
                return operation
        ids = [operation.id for operation in self.operations]
        hint = suggestion(slug(name), ids) or f"; choose from {', '.join(ids)}"
        raise LookupError(f'there is no Operation "{name}"{hint}')

    def operation_of(self, layout: Layout) -> Operation | None:
        """A layout's Operation, or None if it names none that this pack has."""
        try:
            return self.operation(layout.operation) if layout.operation else None
        except LookupError:
            return None

    def claimed(self, layout: Layout) -> Layout:
        """The layout, as made for this pack."""
        return replace(layout, pack="" if self == built_in() else self.name)

    def faction(self, name: str) -> Faction:
        for faction in self.factions:
            if faction.id == name:
                return faction
        hint = suggestion(name, (faction.id for faction in self.factions))
        raise LookupError(f'there is no faction "{name}"{hint}')


PACK = Format(
    formats.AETHERIUM_PACK, 3, "content pack", "TOML", Pack, {1: pack_from_1, 2: pack_from_2}
)


@cache
def built_in() -> Pack:
    return PACK.read(resources.FOLDER / "packs" / "aetherium.toml")
