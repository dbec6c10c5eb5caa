"""The board as a layout shows it before play."""

from desktop.board.scenery import Figure, Scenery, starting_control
from operations.setup.layout import Layout
from operations.setup.pack import Pack


def layout_scenery(layout: Layout, pack: Pack) -> Scenery:
    """With the programs, where this is the fixed layout that places them."""
    operation = pack.operation_of(layout)
    fixed = operation and operation.layout and operation.layout.same_server(layout)
    figures = tuple(
        Figure(at, placed.player, pack.faction(placed.faction).card(placed.program), at)
        for placed in (operation.programs if operation and fixed else ())
        for at in placed.at
    )
    return Scenery(layout, starting_control(layout, operation), figures)
