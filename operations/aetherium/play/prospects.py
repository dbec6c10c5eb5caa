"""What a piece would mean for the game if it were laid, to show while it is in hand."""

from typing import NamedTuple

from geometry import shapes
from geometry.paths import cost_of
from geometry.squares import Square
from operations.aetherium.model.layout import Layout, Schema
from operations.aetherium.model.operation import Deployment
from operations.aetherium.play.server import Server
from operations.aetherium.setup.laying import Laying, PlacePylon


class Foothold(NamedTuple):
    """Where programs would come on at a Pylon, and their cheapest walk from there to a Node."""

    zone: list[Square]
    walk: tuple[Square, ...] = ()
    cs: int | None = None  # None if there is no Node, or no way to one


def foothold(state: Laying, action: PlacePylon) -> Foothold:
    table, pylon = state.table, state.piece(action)
    server = Server.of(state.imagined(action).layout, table.pack.house, table.rules)
    reach = 1 if table.operation.deployment is Deployment.TOKENS else table.rules.load_range
    grid, going = server.grid, server.going()
    zone, nodes = grid.near([pylon.footprint], reach) & ~server.solid, server.beside_nodes
    layers = going.layers(zone & server.ground or zone, goal=nodes) if nodes else []
    if (cs := cost_of(layers, nodes)) is None:
        return Foothold(list(grid.squares(zone)))
    end = grid.closest(layers[cs] & nodes, pylon.at)
    return Foothold(list(grid.squares(zone)), going.path(layers, end), cs)


def seam(layout: Layout, schema: Schema) -> list[Square]:
    """The squares of other Schemas that a new one would share an edge with."""
    contacts = (shapes.contact(schema.footprint, each.footprint) for each in layout.schemas)
    along = (square for length, squares in contacts if length for square in squares)
    return [square for square in along if not schema.footprint.covers(square)]
