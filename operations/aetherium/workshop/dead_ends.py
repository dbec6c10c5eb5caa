"""Seeing a dead end coming, quickly enough to warn of it under the pointer."""

from msgspec.structs import replace

from geometry.masks import Grid, grid_of
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.placement import USUAL
from operations.aetherium.setup.laying import Laying, Placement
from operations.aetherium.setup.places import Stage, need_of, spaced

BOUND = 150  # positions looked at before giving up


def _most_pylons(grid: Grid, free: int, enough: int, spacing: int) -> int:
    """At most how many Pylons fit: cover the free squares with blocks that hold one each."""
    blocks = 0
    while free and blocks < enough:
        top = ((free & -free).bit_length() - 1) // grid.stride
        columns = 0
        for y in range(top, top + spacing + 1):
            columns |= free >> y * grid.stride
        left = (columns & -columns).bit_length() - 1
        free &= ~grid.rectangle(left, top, left + spacing, top + spacing)
        blocks += 1
    return blocks


def dooms(state: Laying, action: Placement, bound: int = BOUND) -> bool:
    """Whether, after this legal placement, a Pylon meets a dead end however both players go on.

    False also when `bound` positions are not enough to be sure.
    """
    grid, pack = grid_of(state.layout.mat), state.table.pack
    operation = pack.operation_of(state.layout)
    spacing, pylons = operation.quota if operation else USUAL
    hopeless: set[tuple[object, int, int]] = set()

    def doomed(layout: Layout) -> bool:
        nonlocal bound
        missing = sum(pylons) - len(layout.pylons)
        if missing <= 0:
            return False
        free = spaced(layout, 1, spacing)
        key = (frozenset(layout.schemas), len(layout.fixtures), free)
        if key in hopeless or _most_pylons(grid, free, missing, spacing) < missing:
            return True
        bound -= 1
        need = need_of(layout, pack)
        if need is None or bound < 0:
            return False
        if need.dead_end and need.stage is Stage.PYLON:
            return True
        if missing == 1 and need.stage in (Stage.PYLON, Stage.ADDED_SCHEMA):
            return False
        turn = replace(state, layout=layout, need=need)
        if all(doomed(layout.adding(turn.piece(each))) for each in turn.actions()):
            hopeless.add(key)
            return True
        return False

    return doomed(state.layout.adding(state.piece(action)))
