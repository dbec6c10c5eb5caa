"""A Collective that a player has named and kept, and its file."""

import json
from typing import Annotated

from msgspec import Meta, Struct

from operations.aetherium.model.cards import MAX_PROGRAMS, Card
from operations.aetherium.model.fields import Title
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Collective
from operations.core.text import Id
from operations.storage import formats
from operations.storage.reader import Format
from operations.storage.typed import plain


class Listed(Struct, frozen=True):
    """A card on a list. Its title is kept so that it can be named after it leaves the pack."""

    id: Id
    title: Annotated[str, Meta(max_length=80)] = ""

    @classmethod
    def of(cls, card: Card) -> "Listed":
        return cls(card.id, card.title)


class KeptList(Struct, frozen=True, kw_only=True):
    name: Title
    pack: Annotated[str, Meta(max_length=80)] = ""  # its name; none for the built-in one
    faction: Id
    programs: Annotated[tuple[Listed, ...], Meta(max_length=2 * MAX_PROGRAMS)]

    @property
    def collective(self) -> Collective:
        return Collective(self.faction, tuple(each.id for each in self.programs))

    def missing(self, pack: Pack) -> tuple[Listed, ...]:
        cards = {card.id for f in pack.factions if f.id == self.faction for card in f.cards}
        return tuple(each for each in self.programs if each.id not in cards)

    def fielded(self, pack: Pack) -> Collective | None:
        """The part of the list that a pack has. None if the pack lacks its faction."""
        if all(faction.id != self.faction for faction in pack.factions):
            return None
        gone = self.missing(pack)
        return Collective(self.faction, tuple(p.id for p in self.programs if p not in gone))

    def text(self) -> str:
        heading = {"format": KEPT_LIST.name, "version": KEPT_LIST.version}
        return json.dumps(heading | plain(self), ensure_ascii=False, indent=2) + "\n"


KEPT_LIST = Format(formats.COLLECTIVE, 1, "Collective", "JSON", KeptList)
