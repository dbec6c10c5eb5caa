"""Whole layouts from random legal choices."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import decisive
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.aetherium.setup.places import pool_left
from operations.core.dice import Rolled

ATTEMPTS = 400
_WORK = 100_000  # an attempt costs about the square of its Schemas and Nodes


class MatTooSmall(Exception):
    def __init__(self, operation: Operation, mat: Mat) -> None:
        super().__init__(
            f"the {mat} mat is too small for {operation.title}: no layout was found "
            "that keeps every Node and Pylon apart. Try a larger mat"
        )


def affordable(operation: Operation) -> int:
    """How many attempts at a layout can be made before the wait grows long."""
    return _WORK // (sum(operation.pool.sizes.values()) + operation.pool.large) ** 2


def attempts(pack: Pack, operation: Operation, mat: Mat, random: Random) -> Iterator[Layout | None]:
    """Random setups without end: each a complete layout, or None if it met a dead end."""
    start, _ = Boot(pack).apply(default_begin(pack, operation.id, Layout(mat=mat, schemas=())))
    state: Boot | Laying | Loading
    while True:
        state, _ = start.apply(Rolled(random.choice(decisive(pack))))
        while isinstance(state, Laying) and state.need and not state.need.dead_end:
            state = state.imagined(state.random_action(random))
        yield state.layout if isinstance(state, Loading) else None


def generate(pack: Pack, operation: Operation, mat: Mat, random: Random) -> Layout:
    """A layout that uses the whole pool, if one is found. Raises MatTooSmall."""
    if operation.layout:
        return pack.claimed(replace(operation.layout, operation=operation.id))
    partial = None
    most = min(ATTEMPTS, affordable(operation))
    for layout in filter(None, islice(attempts(pack, operation, mat, random), most)):
        if not pool_left(layout, pack):
            return layout
        partial = partial or layout
    if partial is None:
        raise MatTooSmall(operation, mat)
    return partial
