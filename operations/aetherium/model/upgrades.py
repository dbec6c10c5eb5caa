"""Turning the data of an older pack into today's. It is as typed, so anything may be amiss."""

from typing import Any

from operations.core.text import slug
from operations.storage.files import FieldError
from operations.storage.typed import convert

_EFFECTS = ("attacks", "ram", "repair", "push")  # in the order in which they happened
# Version 1 ignored these keys, so whatever somebody noted under one must still change nothing.
_LATER = {
    (): "tiles symbols dice statuses",
    ("house",): "linked-dice diagnostics-die token-die",
    ("factions", "cards"): "base ram passives text",
    ("factions", "cards", "attacks"): "dice symbol indirect results",
    ("factions", "cards", "exes"): "ram-cost target indirect effects by-hand",
}


def inside(data: Any, *keys: str) -> list[dict[str, Any]]:
    """The groups that these keys lead to, through any lists on the way."""
    groups = [
        each for each in (data if isinstance(data, list) else [data]) if isinstance(each, dict)
    ]
    if not keys:
        return groups
    values = (value for group in groups for key, value in group.items() if slug(key) == keys[0])
    return [found for value in values for found in inside(value, *keys[1:])]


def _nothing(amount: object) -> bool:
    try:
        return amount is None or convert(amount, int, []) == 0
    except FieldError:
        return False  # it is kept, for the reader to complain of


def pack_from_1(data: dict[str, Any]) -> dict[str, Any]:
    """Upgrade version 1, where an .EXE had a key for each effect, which implied its target."""
    for route, later in _LATER.items():
        for group in inside(data, *route):
            for key in [key for key in group if slug(key) in later.split()]:
                group[f"{key} (needs version 2)"] = group.pop(key)
    for exe in inside(data, "factions", "cards", "exes"):
        given = {slug(key): exe.pop(key) for key in list(exe) if slug(key) in _EFFECTS}
        verbs = [verb for verb in _EFFECTS if not _nothing(given.get(verb))]
        if verbs:
            exe["effects"] = [{"do": verb, "amount": given[verb]} for verb in verbs]
            exe["target"] = (
                "friend" if "repair" in verbs else "model" if "push" in verbs else "self"
            )
    return data
