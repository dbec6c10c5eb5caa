"""An Operation's board as one layout, with its placed programs and painted zones, and back."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from random import Random

from msgspec.structs import replace

from geometry.squares import Footprint, Mat, Square
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import PLAYERS, PYLONS_EACH, Layout, ModelPlace
from operations.aetherium.model.operation import Operation, Pool, Role
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.generate import affordable, attempts
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.editing import ZoneSquare
from operations.core.rules import Mark
from operations.pack_editor import references
from operations.pack_editor.change import Change
from operations.pack_editor.faults import built, draft_card
from operations.pack_editor.parts import Part
from operations.storage.files import Route
from operations.storage.typed import convert, plain

EMPTY = Layout(mat=Mat(), schemas=())


class GivenModel(ModelPlace, frozen=True):
    """A model of the given program at this place in the Operation's list."""

    program: int = 0


def card_of(given: Part) -> Card | None:
    """A given program's card. None if it has been removed, or has a fault."""
    cards = references.picked_from(given["program"])
    for card in cards.inside() if cards else ():
        if references.id_of(card) == given["program"].value and (found := draft_card(card)):
            return found[0]
    return None


def _squares(listed: Part) -> Iterable[Square]:
    return map(Square.named, listed.value)


def drawn(operation: Part) -> Layout | None:
    """The Operation's own Server, if any. Its `models` hold all that is placed or painted."""
    if (data := operation["layout"].value) is None:
        return None
    models: list[ModelPlace] = []
    for index, given in enumerate(operation["programs"].inside()):
        base = card.base if given["at"].value and (card := card_of(given)) else 1
        models += [GivenModel(at, base, index) for at in _squares(given["at"])]
    for index, zone in enumerate(operation["zones"].inside()):
        models += [ZoneSquare(at, 1, index) for at in _squares(zone["squares"])]
    return replace(convert(data, Layout, []), operation=None, models=tuple(models))


def redraw(change: Change, route: Route, layout: Layout) -> None:
    """Make a layout from `drawn` the Operation's. A program short of a model is unplaced."""
    operation = change.pack.at(route)
    if operation["layout"].value is None:
        change.set(operation["as_drawn"].route, True)
    bare = replace(layout, pack="", operation=None, models=())
    change.set(operation["layout"].route, plain(bare))
    for index, given in enumerate(operation["programs"].inside()):
        own = [m for m in layout.models if isinstance(m, GivenModel) and m.program == index]
        whole = len(own) >= len(given["at"].value)
        at = [str(editing.onto_mat(model.footprint, layout.mat)) for model in own]
        change.set(given["at"].route, at if whole else [])
    for index, zone in enumerate(operation["zones"].inside()):
        squares = [str(at) for at in painted(layout, index) if layout.mat.holds(at)]
        if squares:
            change.set(operation["as_drawn"].route, True)
            change.set(zone["of"].route, "squares")
        change.set(zone["squares"].route, squares)


def lay_by_turns(change: Change, route: Route) -> None:
    """Drop the Operation's own Server. A painted zone is left, as a fault to mend."""
    operation = change.pack.at(route)
    change.set(operation["layout"].route, None)
    change.set(operation["as_drawn"].route, False)
    for given in operation["programs"].inside():
        change.set(given["at"].route, [])


def zones_in_use(operation: Part) -> tuple[set[str | None], set[str | None]]:
    """The ids of the zones that goals name, and of those that sides or programs load in."""
    feats = (feat for goal in operation["goals"].value for feat in (goal, *goal.get("also", ())))
    loaders = (*operation["sides"].value, *operation["programs"].value)
    return {feat.get("zone") for feat in feats}, {each.get("zone") for each in loaders}


def painted(layout: Layout, zone: int) -> list[Square]:
    return [m.at for m in layout.models if isinstance(m, ZoneSquare) and m.zone == zone]


def with_zone(layout: Layout, zone: int, squares: Iterable[Square]) -> Layout:
    rest = (m for m in layout.models if not (isinstance(m, ZoneSquare) and m.zone == zone))
    return replace(layout, models=(*rest, *(ZoneSquare(at, 1, zone) for at in sorted(squares))))


def with_program(layout: Layout, program: int, card: Card, at: Square) -> Layout | None:
    """Place one model `at` a square and the rest close by. None if there is no room."""
    rest = (m for m in layout.models if not (isinstance(m, GivenModel) and m.program == program))
    layout = replace(layout, models=tuple(rest))
    free, models = editing.standing_room(layout), list[GivenModel]()
    near = Footprint(at.shifted(-4, -4), 9).squares()
    for place in sorted(near, key=lambda s: (not layout.schema_under(s) and s != at, _far(s, at))):
        base = Footprint(place, card.base).squares()
        if len(models) < card.models and free.issuperset(base):
            free.difference_update(base)
            models.append(GivenModel(place, card.base, program))
    placed = len(models) == card.models and models[0].at == at
    return replace(layout, models=(*layout.models, *models)) if placed else None


def _far(one: Square, other: Square) -> int:
    return (one.x - other.x) ** 2 + (one.y - other.y) ** 2


def example(operation: Part) -> Layout:
    """One way in which the players might lay the Server. It is empty if none is soon found."""
    counts = {role["player"].value: role["pylons"].value for role in operation["sides"].inside()}
    pylons = tuple(counts.get(player, PYLONS_EACH) for player in PLAYERS)
    pool = built(operation["pool"])
    return _example(pool, operation["spacing"].value, pylons) if pool else EMPTY


@lru_cache(maxsize=16)
def _example(pool: Pool, spacing: int, pylons: tuple[int, ...]) -> Layout:
    sides = tuple(Role(player=p, pylons=n) for p, n in zip(PLAYERS, pylons, strict=True))
    plan = Operation(
        id="a", title="A", mark=Mark.HOUSE, summary="", rounds=1, pool=pool, spacing=spacing,
        sides=sides,
    )  # fmt: skip
    pack = replace(built_in(), operations=(plan,))
    tries = islice(attempts(pack, plan, Mat(), Random(3)), min(affordable(plan) // 50 + 1, 12))
    layout = next(filter(None, tries), EMPTY)
    # Each player gets the Pylons of one end, which shows their zones most plainly.
    owners = (player for player, count in zip(PLAYERS, pylons, strict=True) for _ in range(count))
    pairs = zip(sorted(layout.pylons, key=lambda pylon: pylon.at), owners, strict=False)
    dealt = tuple(replace(pylon, player=player) for pylon, player in pairs)
    return editing.centred(replace(layout, pack="", operation=None, pylons=dealt))


def on_another(board: Layout, layout: Layout) -> Layout:
    """Another Server under a board's zones and programs. Those move, if it has a place for each."""
    given = [model for model in board.models if isinstance(model, GivenModel)]
    if len(layout.models) == len(given):
        pairs = zip(given, layout.models, strict=True)
        given = [replace(model, at=place.at) for model, place in pairs]
    zones = (each for each in board.models if isinstance(each, ZoneSquare))
    return replace(layout, models=(*given, *zones))
