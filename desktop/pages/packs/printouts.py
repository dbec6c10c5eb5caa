"""What a pack can print."""

from functools import partial

from desktop.export.briefing import briefing_pdf
from desktop.export.printing import Printout, of_cards, of_roster, of_tiles
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import SIZE_NAMES
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.tiles import Tile
from operations.pack_editor.parts import Part
from operations.storage.files import Route
from operations.storage.typed import convert


def printouts(shown: Part) -> list[Printout]:
    """All that the pack can print, beginning with the part on show."""
    pack, route = convert(shown.root, Pack, []), shown.route
    cards = [(faction, card) for faction in pack.factions for card in faction.cards]
    blanks = [Tile(id=name, title="Blank", size=size) for size, name in SIZE_NAMES.items()]
    found: dict[Route, Printout] = {(): of_cards(f"All cards of {pack.name}", pack, cards)}
    for index, faction in enumerate(pack.factions):
        own = [(faction, card) for card in faction.cards]
        found["factions", index] = of_cards(f"Cards of {faction.title}", pack, own)
        starter = [faction.card(id) for id in faction.starter]
        found["factions", index, "starter"] = of_roster(f"{faction.title} starter", pack, starter)
        if shown.kind is Card and shown.is_entry and route[1] == index:
            one = own[int(route[-1])]
            found[route] = of_cards(one[1].title, pack, [one])
    for index, operation in enumerate(pack.operations):
        briefing = partial(briefing_pdf, operation, pack)
        found["operations", index] = Printout(f"Briefing: {operation.title}", briefing)
    if pack.tiles:
        found["tiles",] = of_tiles(f"All tiles of {pack.name}", pack.tiles)
    for index, tile in enumerate(pack.tiles):
        found["tiles", index] = of_tiles(tile.title, [tile])
    nearest = sorted(found, key=lambda key: -len(key) if route[: len(key)] == key else 1)
    return [*(found[key] for key in nearest), of_tiles("A blank tile of each size", blanks)]
