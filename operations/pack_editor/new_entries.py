"""The values that a new entry starts with. They are valid, and like the rest of its pack."""

from statistics import median_low
from typing import Any

from operations.aetherium.model.abilities import AttackEffect, Condition, Passive
from operations.aetherium.model.cards import Card, Exe, Faction, Weapon
from operations.aetherium.model.dice import NamedDie, Symbol
from operations.aetherium.model.emblems import Emblem
from operations.aetherium.model.goals import Feat, Goal
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.missions import Mission, Recruit
from operations.aetherium.model.operation import Operation, Placed, Role
from operations.aetherium.model.tiles import Tile
from operations.aetherium.model.zones import Zone
from operations.coiled.pack import Naming
from operations.pack_editor import captions
from operations.pack_editor.parts import Part, blank
from operations.pack_editor.references import choices, free_id, id_of
from operations.storage.files import numbered

Data = dict[str, Any]


def _cards(pack: Part) -> list[Part]:
    return [card for faction in pack["factions"].inside() for card in faction["cards"].inside()]


def _attack(pack: Part) -> Data:
    """An attack with dice that the pack's cards throw, so that it can reach their firewalls."""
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
    """A program for whoever has fewer: an Avatar if they pick none, or the cheapest they lack."""
    player = min(PLAYERS, key=[each["player"] for each in listed.value].count)
    own = [each for each in listed.value if each["player"] == player]
    factions = listed.pack["factions"].inside()
    usual = factions[(player - 1) % len(factions)]
    faction = next((f for f in factions for each in own if id_of(f) == each["faction"]), usual)

    assert listed.parent
    roles = listed.parent["sides"].inside()
    picks = all(role["picks"].value for role in roles if role["player"].value == player)

    def unsuited(card: Part) -> tuple[bool, bool, int]:
        used = any(each["program"] == id_of(card) for each in own)
        return used, (card["kind"].value == "avatar") == bool(own or picks), card["points"].value

    card = min(faction["cards"].inside(), key=unsuited)
    return {"player": player, "faction": id_of(faction), "program": id_of(card)}


def _recruit(listed: Part) -> Data:
    """The first program that is no Avatar, and is not on offer yet."""
    offers = [
        (card["kind"].value == "avatar", {"faction": id_of(faction), "program": id_of(card)})
        for faction in listed.pack["factions"].inside()
        for card in faction["cards"].inside()
    ]
    return min(offers, key=lambda offer: (offer[0], offer[1] in listed.value))[1]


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
    if kind is Mission:
        used = [each["operation"] for each in listed.value]
        return {"operation": min(map(id_of, pack["operations"].inside()), key=used.count)}
    if kind is Recruit:
        return _recruit(listed)
    if kind is Role:
        return {"player": _unused(listed, "player")}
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
            "pool": {"large": 1, "medium": 2, "small": 2},
            "original": True,
            "rounds": 5,
            "sides": [{"player": player} for player in PLAYERS],
        },
        Goal: {"what": "controls", "piece": "node", "points": 1},
        Feat: {"what": "survives", "kind": "avatar"},
        Zone: {"of": "node", "within": 2},
        Exe: {"cs": 2, "target": "enemy", "range": 3, "effects": [{"do": "damage"}]},
        Passive: {"when": "activates", "effects": [{"do": "cs"}]},
        AttackEffect: {"do": "push"},
        Tile: {"size": 7},
    }
    return plain.get(kind, {})


def named(listed: Part, entry: Data, stem: str) -> Data:
    """The entry with a name, and an id, that no other in its list has."""
    key = listed.name_key
    if not key or listed.fields[key].options:
        return entry
    taken = {each.name for each in listed.inside()}
    name = next(name for name in numbered(stem) if name not in taken)
    return entry | {key: name} | ({"id": free_id(listed, name)} if "id" in listed.fields else {})


def can_add(listed: Part) -> bool:
    assert listed.field
    return len(listed.value) < listed.field.most


def new_entry(listed: Part) -> Data:
    return named(listed, blank(listed.kind) | _values(listed), f"New {captions.noun(listed)}")
