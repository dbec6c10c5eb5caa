"""What a new entry starts as. It is valid, and of a piece with the pack that it joins."""

from itertools import count
from statistics import median_low
from typing import Any

from desktop.pages.packs import words
from desktop.pages.packs.references import choices, free_id
from desktop.pages.packs.shape import Part, blank
from geometry.squares import Square
from operations.aetherium.model.abilities import Condition, Passive, Result
from operations.aetherium.model.dice import NamedDie, Symbol
from operations.aetherium.model.emblems import Emblem
from operations.aetherium.model.pack import (
    Card,
    Exe,
    Faction,
    Operation,
    Placed,
    Term,
    Trigger,
    Weapon,
)
from operations.aetherium.model.tiles import Tile
from operations.coiled.pack import Naming

Data = dict[str, Any]


def _cards(pack: Part) -> list[Part]:
    return [card for faction in pack["factions"].inside() for card in faction["cards"].inside()]


def _attack(pack: Part) -> Data:
    """With dice that the pack's cards already throw, so that it can reach their firewalls."""
    known = [attack for card in _cards(pack) for attack in card["attacks"].value]
    throw = {
        k: v for each in known[:1] for k, v in each.items() if k in ("dice", "symbol", "accuracy")
    }
    return {"id": "strike", "title": "Strike", "range": 1, "damage": 2} | throw


def _card(pack: Part, kind: str) -> Data:
    usual = {"points": 4, "cs": 5, "oc": 2, "stability": 6, "firewall": 8, "ram": 0}
    if alike := [card for card in _cards(pack) if card["kind"].value == kind]:
        usual = {key: median_low(card[key].value for card in alike) for key in usual}
    usual["points"] = min(usual["points"], pack["house"]["point_limit"].value)
    shown = [card["emblem"].value for card in _cards(pack)]
    emblem = min(Emblem, key=shown.count).value
    return {"kind": kind, "emblem": emblem, **usual, "attacks": [_attack(pack)]}


def _unused(listed: Part, key: str) -> Any:
    options = listed.fields[key].options
    used = [entry[key].value for entry in listed.inside()]
    return min(options, key=used.count)


def _placed(listed: Part) -> Data:
    """The next program of whoever was placed last."""
    factions = listed.pack["factions"].inside()
    last = listed.value[-1] if listed.value else {"player": 1, "faction": ""}
    faction = next((f for f in factions if f["id"].value == last["faction"]), factions[0])
    used = [each["program"] for each in listed.value if each["player"] == last["player"]]
    card = min(faction["cards"].inside(), key=lambda card: card["id"].value in used)
    at = [str(Square(x, len(listed.value))) for x in range(card["models"].value)]
    return last | {"faction": faction["id"].value, "program": card["id"].value, "at": at}


def _values(listed: Part) -> Data:
    kind, pack = listed.kind, listed.pack
    if kind is Faction:
        avatar = {"id": "new-avatar", "title": "New Avatar"} | _card(pack, "avatar")
        return {"starter": [avatar["id"]], "cards": [avatar]}
    if kind is Card:
        return _card(pack, "function")
    if kind is Weapon:
        return _attack(pack)
    if kind is Placed:
        return _placed(listed)
    if kind in (Symbol, Condition):
        return {"glyph": _unused(listed, "glyph")}
    if kind is Naming:
        return {"kind": _unused(listed, "kind"), "first": ["Nameless"]}
    if kind is NamedDie:
        symbols = list(choices(listed[0]["faces"][0]["symbols"]))[:1]
        return {"faces": [{"symbols": symbols} if symbols else {"number": 1}, {}, {}, {}, {}, {}]}
    if (passive := listed.within(Passive)) and passive["when"].value == "always":
        return {"do": "status"}
    plain: dict[Any, Data] = {
        Operation: {
            "summary": "Control the Node at the end.",
            "pool": {"large": 1, "medium": 2, "small": 2},
            "triggers": [{"when": "recalibrations", "count": 5}],
            "scoring": [{"per": "node", "points": 1}],
        },
        Trigger: {"when": "avatar-deleted"},
        Term: {"points": 1},
        Exe: {"cs": 2, "target": "enemy", "range": 3, "effects": [{"do": "damage"}]},
        Passive: {"when": "activates", "effects": [{"do": "cs"}]},
        Result: {"do": "push"},
        Tile: {"size": 7},
    }
    return plain.get(kind, {})


def named(listed: Part, entry: Data, stem: str) -> Data:
    """With a name, and an id, that no other entry has."""
    key = listed.name_key
    if not key or listed.fields[key].options:
        return entry
    taken = {each.name for each in listed.inside()}
    name = next(name for n in count(1) if (name := f"{stem}{f' {n}' * (n > 1)}") not in taken)
    return entry | {key: name} | ({"id": free_id(listed, name)} if "id" in listed.fields else {})


def fresh(listed: Part) -> Data:
    return named(listed, blank(listed.kind) | _values(listed), f"New {words.noun(listed)}")
