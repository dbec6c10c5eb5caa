"""Where the models start, in an Operation that places its own programs."""

from typing import NamedTuple

from msgspec.structs import replace

from geometry.squares import Footprint, Square
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import Ground, Layout, ModelPlace, Player
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack


class PlacedModel(NamedTuple):
    player: Player
    card: Card
    at: Square


def _own(operation: Operation | None, pack: Pack) -> list[PlacedModel]:
    """The models where the Operation itself has them."""
    return [
        PlacedModel(placed.player, pack.given_card(placed), at)
        for placed in (operation.programs if operation else ())
        for at in placed.at
    ]


def _cleared(layout: Layout, wanted: list[Footprint]) -> list[Footprint]:
    """Each base where it is wanted or, if that is taken, at the nearest place that is free."""
    squares = [Square(x, y) for y in range(layout.mat.height) for x in range(layout.mat.width)]
    free = set(squares).difference(*(each.footprint.squares() for each in layout.fixtures))
    free -= {terrain.at for terrain in layout.terrain if terrain.kind is Ground.OBSTACLE}
    found: dict[int, Footprint] = {}
    for index, base in enumerate(wanted):  # first, so that none is moved aside for another
        if free.issuperset(base.squares()):
            found[index] = base
            free.difference_update(base.squares())
    for index, ((x, y), size) in enumerate(wanted):
        if index not in found:
            places = (at for at in squares if free.issuperset(Footprint(at, size).squares()))
            at = min(places, key=lambda at: (at.x - x) ** 2 + (at.y - y) ** 2, default=None)
            if at is None:
                return []
            found[index] = Footprint(at, size)
            free.difference_update(found[index].squares())
    return [found[index] for index in range(len(wanted))]


def placed_models(layout: Layout, operation: Operation | None, pack: Pack) -> list[PlacedModel]:
    """An Operation's models on a layout that has a place for each, or that is its own Server.

    On any other there are none, and the players load them.
    """
    models = _own(operation, pack)
    if models and len(layout.models) == len(models):
        pairs = zip(layout.models, models, strict=True)
        bases = _cleared(layout, [Footprint(place.at, model.card.base) for place, model in pairs])
        return [model._replace(at=base.at) for model, base in zip(models, bases, strict=False)]
    return models if operation and operation.layout and operation.layout.same_server(layout) else []


def with_models(layout: Layout, pack: Pack) -> Layout:
    """The layout with its models' places written into it, so that edits can carry them."""
    models = placed_models(layout, pack.operation_of(layout), pack)
    return replace(layout, models=tuple(ModelPlace(each.at, each.card.base) for each in models))
