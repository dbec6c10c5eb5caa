"""Listing every legal action, by kind. A test holds the lists equal to what the referee accepts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from random import Random
from typing import Protocol

from geometry.masks import Grid
from geometry.sight import FACINGS
from geometry.squares import Square
from operations.aetherium.model.abilities import Trait
from operations.aetherium.model.cards import Exe
from operations.aetherium.play import aiming, capturing, moving, shifting, turns
from operations.aetherium.play.actions import (
    SYMBOLS,
    Adjust,
    Attack,
    Capture,
    EndActivation,
    Enter,
    Escape,
    LayToken,
    Move,
    OrderPad,
    PickUp,
    RunExe,
    Shift,
    Turn,
)
from operations.aetherium.play.exes import affordable, targets
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Phase, Play
from operations.core.rules import Action


class Listing(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Action: ...
    def __iter__(self) -> Iterator[Action]: ...


class _ToSquares:
    """Actions that take models to squares, held as masks until one is wanted."""

    def __init__(
        self, kind: Callable[[Square, Square], Action], grid: Grid, masks: list[tuple[Square, int]]
    ) -> None:
        self._kind, self._grid, self._masks = kind, grid, masks
        self._length = sum([mask.bit_count() for _, mask in masks])

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Action:
        for model, mask in self._masks:
            if index < mask.bit_count():
                return self._kind(model, self._grid.nth(mask, index))
            index -= mask.bit_count()
        raise IndexError(index)

    def __iter__(self) -> Iterator[Action]:
        for model, mask in self._masks:
            yield from (self._kind(model, to) for to in self._grid.squares(mask))


def moves(state: Play) -> Listing:
    """Every legal move, each with its default facing."""
    masks = [(model.at, sum(moving.destinations(state, model))) for model in moving.movers(state)]
    return _ToSquares(Move, state.server.grid, masks)


def adjustments(state: Play) -> Listing:
    if state.active.just_moved is None or not state.active.card.linked:
        return ()
    masks = [(model.at, moving.adjustments(state, model)) for model in state.acting]
    return _ToSquares(Adjust, state.server.grid, masks)


def facings(state: Play) -> list[Turn]:
    return [
        Turn(model.at, facing)
        for model in state.acting
        if moving.turn_cost(state, model) <= spendable(state, model)
        for facing in FACINGS
        if facing is not model.facing
    ]


def captures(state: Play) -> list[Capture]:
    server, player = state.server, state.player
    return [
        Capture(model.at, server.fixtures[index].at)
        for model in state.acting
        for index, beside in enumerate(server.beside)
        if model.bit & beside
        and state.control[index] != player
        and capturing.capture_cost(state, index, player) <= spendable(state, model)
    ]


def attacks(state: Play) -> list[Attack]:
    grid, enemies = state.server.grid, state.crowds[2 - state.player]
    return [
        Attack(model.at, target.at, weapon.id)
        for model in state.acting
        for weapon in model.card.attacks
        if (near := grid.around(model.at, weapon.range, model.card.base) & enemies)
        and state.budget(model).attacks
        and not state.hindrance(model, Trait.DISARMED)
        for target in sorted([m for m in state.models if m.bit & near], key=lambda m: m.bit)
        if aiming.in_line(state, model.footprint, target.footprint, weapon)
        and aiming.aiming_cost(state, model, target) <= spendable(state, model)
    ]


def can_run(state: Play, model: Model, exe: Exe) -> bool:
    """Whether a model could run an .EXE now, if it had a target."""
    return (
        state.active.ran.count(exe.id) < exe.uses
        and affordable(state, model, exe)
        and not state.hindrance(model, Trait.SILENCED)
    )


def exes(state: Play) -> list[RunExe]:
    return [
        RunExe(model.at, exe.id, target)
        for exe in state.active.card.exes
        for model in state.acting
        if can_run(state, model, exe)
        for target in (targets(state, model, exe) if exe.targeted else [None])
    ]


def shifts(state: Play) -> list[Shift]:
    ram, house, server = state.side(state.player).ram, state.house, state.server
    if not ram:
        return []
    fast, stride = shifting.locked(state, state.player), server.grid.stride
    fast.update(shifting.straddled(state))
    free = server.grid.all & ~shifting.in_the_way(state)
    found = []
    for index, schema in enumerate(server.layout.schemas):
        if index not in fast and house.shift_ram(schema.size) <= ram:
            tile = server.tiles[index]
            room, area = free | tile, schema.size**2
            for way, (dx, dy, _) in shifting.MOTIONS.items():
                by = dx + dy * stride
                if not by or ((tile << by if by > 0 else tile >> -by) & room).bit_count() == area:
                    found.append(Shift(schema.at, way))
    return found


def cache_actions(state: Play) -> list[PickUp | Escape]:
    found: list[PickUp | Escape] = []
    for model in state.acting if state.cache and not state.cache.in_node else ():
        cs = spendable(state, model)
        if capturing.can_pick_up(state, model) and state.house.pick_up_cs <= cs:
            found.append(PickUp(model.at))
        leaving = capturing.carries(state, model) and state.house.escape_cs <= cs
        if leaving and model.bit & capturing.exits(state, model.player):
            found.append(Escape(model.at))
    return found


def tokens(state: Play) -> list[LayToken]:
    laid = state.side(state.player).tokens
    return [
        LayToken(pylon.at, symbol)
        for pylon, token in zip(state.layout.pylons, laid, strict=True)
        if not token
        for symbol in SYMBOLS
        if symbol not in laid
    ]


KINDS: Sequence[Callable[[Play], Listing]] = (
    moves,
    adjustments,
    facings,
    captures,
    attacks,
    exes,
    shifts,
    cache_actions,
    lambda _: (EndActivation(),),
)
_NOTHING: Listing = ()


def actions(state: Play) -> Iterator[Action]:
    """Every legal action but the overrides. There is none while a roll or a reveal is due."""
    if state.roll:
        return
    match state.phase:
        case Phase.TOKENS:
            yield from tokens(state)
        case Phase.ORDERING:
            yield from map(OrderPad, permutations(state.side(state.player).order))
        case Phase.ENTERING:
            yield from map(Enter, state.server.grid.squares(turns.entry_squares(state)))
        case Phase.ACTING:
            for kind in KINDS:
                yield from kind(state)


def random_action(state: Play, random: Random) -> Action:
    """Pick a kind of action that is open, and then any action of that kind."""
    match state.phase:
        case Phase.ACTING:
            # Kinds are tried at random until one is open, so most are never listed.
            untried, listing = list(KINDS), _NOTHING
            while not listing:
                listing = untried.pop(random.randrange(len(untried)))(state)
            return listing[random.randrange(len(listing))]
        case Phase.ORDERING:
            order = state.side(state.player).order
            return OrderPad(tuple(random.sample(order, len(order))))
        case Phase.ENTERING:
            return Enter(state.server.grid.pick(turns.entry_squares(state), random))
    return random.choice(tokens(state))
