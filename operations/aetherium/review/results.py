"""The results of finished games, and what they add up to for each player's name."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from hashlib import blake2b
from typing import Annotated, NamedTuple
from unicodedata import normalize

from msgspec import Meta, Struct

from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.core.record import Record
from operations.core.text import Id
from operations.storage import formats
from operations.storage.reader import Format
from operations.storage.typed import plain

_PEOPLE = Seat.HUMAN, Seat.FRIEND


class Result(Struct, frozen=True, kw_only=True):
    """A finished game. `title` is the Operation's, so that it can be named without its pack."""

    ended: Annotated[int, Meta(ge=0, le=2**37)]  # seconds since 1970, UTC
    operation: Id
    title: str
    names: tuple[str, str]
    seats: tuple[Seat, Seat]
    score: tuple[int, int]
    winner: Player | None = None
    counted: bool = True  # until a player leaves it out

    def text(self) -> str:
        heading = {"format": RESULT.name, "version": RESULT.version}
        return json.dumps(heading | plain(self), indent=2) + "\n"


RESULT = Format(formats.RESULT, 1, "result", "JSON", Result)


def result_of(record: Record[Position], ended: float) -> Result | None:
    """A game's result, or None until it is over and if no person played it."""
    state = record.state
    if not (isinstance(state, Play) and state.outcome and set(state.table.seats) & set(_PEOPLE)):
        return None
    table, outcome = state.table, state.outcome
    return Result(
        ended=max(int(ended), 0),
        operation=table.operation.id,
        title=table.operation.title,
        names=table.names,
        seats=table.seats,
        score=outcome.score,
        winner=outcome.winner,
    )


def game_id(record: Record[Position]) -> str:
    """An id that a game shares with every undo, variation and copy of it.

    A game with a friend has no seed. Its invitation, which both sides hold, tells it from others.
    """
    state = record.state
    assert isinstance(state, Play)
    invitation = [post.data for _, post in record.posts[1:2]]
    known = [record.seed, state.table.operation.id, state.table.names, invitation]
    return blake2b(json.dumps(known, sort_keys=True).encode(), digest_size=8).hexdigest()


class Ending(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Named(NamedTuple):
    """A player, an opponent or an Operation: what tells it from others, and what it is called."""

    key: tuple[str, str]
    title: str


def _who(result: Result, player: Player) -> Named:
    name, seat = result.names[player - 1], result.seats[player - 1]
    if seat in _PEOPLE:
        return Named(("person", normalize("NFKC", name).casefold()), name)
    return Named(("computer", seat), f"{seat.capitalize()} computer")


class PlayerResult(NamedTuple):
    """A game as it went for one person. `game` is its id."""

    game: str
    result: Result
    seat: Player

    @property
    def player(self) -> Named:
        return _who(self.result, self.seat)

    @property
    def opponent(self) -> Named:
        return _who(self.result, opponent(self.seat))

    @property
    def operation(self) -> Named:
        return Named(("operation", self.result.operation), self.result.title)

    @property
    def ending(self) -> Ending:
        winner = self.result.winner
        return Ending.DRAWN if not winner else Ending.WON if winner == self.seat else Ending.LOST

    @property
    def score(self) -> tuple[int, int]:
        """The score, with this person's first."""
        return self.result.score[self.seat - 1], self.result.score[2 - self.seat]


def entries(results: dict[str, Result]) -> list[PlayerResult]:
    """Each game as it went for each person in it, the latest first."""
    latest = sorted(results.items(), key=lambda item: (item[1].ended, item[0]), reverse=True)
    return [
        PlayerResult(game, result, player)
        for game, result in latest
        for player in PLAYERS
        if result.seats[player - 1] in _PEOPLE
    ]


def grouped(
    found: Iterable[PlayerResult], by: Callable[[PlayerResult], Named]
) -> dict[Named, list[PlayerResult]]:
    """Entries by player, opponent or Operation, the largest group first.

    A name is spelt as in its group's first entry.
    """
    groups: dict[tuple[str, str], list[PlayerResult]] = {}
    for entry in found:
        groups.setdefault(by(entry).key, []).append(entry)
    return {by(group[0]): group for group in sorted(groups.values(), key=len, reverse=True)}


def endings(found: Iterable[PlayerResult]) -> Counter[Ending]:
    return Counter(entry.ending for entry in found if entry.result.counted)
