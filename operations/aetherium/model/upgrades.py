"""Turning the data of an older pack into today's. It is unchecked, so any key may be wrong."""

from typing import Any, Literal

from operations.core.text import slug
from operations.storage.files import FieldError, Route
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
            _set_aside(group, later, 2)
    for exe in inside(data, "factions", "cards", "exes"):
        given = {slug(key): exe.pop(key) for key in list(exe) if slug(key) in _EFFECTS}
        verbs = [verb for verb in _EFFECTS if not _nothing(given.get(verb))]
        if verbs:
            exe["effects"] = [{"do": verb, "amount": given[verb]} for verb in verbs]
            exe["target"] = (
                "friend" if "repair" in verbs else "model" if "push" in verbs else "self"
            )
    return data


# Version 2's triggers and scoring terms, as goals.
_AT_ONCE = {"when": "at-once"}
_TRIGGERS: dict[str, dict[str, Any]] = {
    "recalibrations": {},
    "avatar-deleted": {"what": "deletes", "kind": "avatar"} | _AT_ONCE,
    "collective-deleted": {"what": "deletes", "all": True} | _AT_ONCE,
    "node-held": {"what": "controls", "piece": "node", "when": "recalibration"},
    "control": _AT_ONCE,
    "cache-escaped": {"what": "escapes"} | _AT_ONCE,
}
_TERMS: dict[str, dict[str, Any]] = {
    "node": {"what": "controls", "piece": "node"},
    "pylon": {"what": "controls", "piece": "pylon"},
    "enemy-avatar-deleted": {"what": "deletes", "kind": "avatar"},
    "enemy-function-deleted": {"what": "deletes", "kind": "function"},
    "enemy-subroutine-deleted": {"what": "deletes", "kind": "subroutine"},
    "all-enemy-functions-deleted": {"what": "deletes", "kind": "function", "all": True},
    "enemy-avatar-damage": {"what": "damages", "kind": "avatar"},
    "avatar-in-play": {"what": "survives", "kind": "avatar"},
    "function-in-play": {"what": "survives", "kind": "function", "least": 1},
    "cache-held": {"what": "carries"},
    "cache-escaped": {"what": "escapes"},
}


def _set_aside(group: dict[str, Any], keys: str, version: int) -> None:
    """Rename keys that an older version ignored, so that they still change nothing."""
    for key in [key for key in group if slug(key) in keys.split()]:
        group[f"{key} (needs version {version})"] = group.pop(key)


def _take(group: dict[str, Any], name: str, kind: Any, default: Any, path: Route) -> Any:
    """Remove a key from a group, and read its value as the older version did."""
    found = [group.pop(key) for key in list(group) if slug(key) == name]
    if len(found) > 1:
        raise FieldError(path, f'the key "{name}" is given twice')
    if found and found[0] is not None:
        return convert(found[0], kind, [], (*path, name))
    if default is None:
        raise FieldError(path, f'missing the key "{name}"')
    return default


def _unknown(group: dict[str, Any]) -> dict[str, Any]:
    """The keys that are left over, for the reader to warn of."""
    later = "what kind program enemy piece zone facing least all text player when then points"
    _set_aside(group, f"{later} first last in-a-row also", 3)
    return group


def _check_trigger(when: str, keys: dict[str, Any], path: Route) -> None:
    """Refuse a trigger that was mistyped. Faults that an editor's draft can have are let by."""
    if when in ("recalibrations", "node-held") and "count" not in keys:
        raise FieldError(path, f'"{when}" needs a "count"')
    if when == "control" and not keys.keys() & {"nodes", "pylons"}:
        raise FieldError(path, '"control" needs "nodes" or "pylons"')
    if when == "recalibrations" and _take(keys, "wins", bool, False, path):
        raise FieldError(
            path, 'both players reach "recalibrations" together, so nobody "wins" by it'
        )


def _operation_from_2(operation: dict[str, Any], path: Route) -> None:
    _set_aside(operation, "original spacing rounds goals zones sides as-drawn", 3)
    listed, goals, rounds = list[dict[str, Any]], [], []
    for index, old in enumerate(_take(operation, "triggers", listed, None, path)):
        where = *path, "triggers", index
        when = _take(old, "when", Literal[tuple(_TRIGGERS)], None, where)
        _check_trigger(when, {slug(key): value for key, value in old.items()}, where)
        count, nodes, pylons = (_take(old, k, int, 0, where) for k in ("count", "nodes", "pylons"))
        then = "wins" if _take(old, "wins", bool, False, where) else "ends"
        goal = _TRIGGERS[when] | {"then": then} | _unknown(old)
        if when == "recalibrations":
            rounds.append(count)
            operation |= {f"{key} (in its triggers)": value for key, value in old.items()}
            continue
        if when == "node-held":
            goal["in_a_row"] = count
        elif when == "control":
            wanted = [pair for pair in (("node", nodes), ("pylon", pylons)) if pair[1]]
            feats = [{"what": "controls", "piece": piece, "least": n} for piece, n in wanted]
            goal |= {**feats[0], "also": feats[1:]} if feats else {"what": "controls"}
        goals.append(goal)
    for index, old in enumerate(_take(operation, "scoring", listed, [], path)):
        where = *path, "scoring", index
        goal = _TERMS[_take(old, "per", Literal[tuple(_TERMS)], None, where)].copy()
        goal["points"] = _take(old, "points", int, None, where)
        if last := _take(old, "recalibrations", int, 0, where):
            if "piece" not in goal:
                raise FieldError(where, 'only "node" and "pylon" can be scored at recalibrations')
            goal |= {"when": "recalibration", "last": last}
        goals.append(goal | _unknown(old))
    operation |= {"rounds": min(rounds, default=0), "goals": goals}
    for placed in inside(operation, "programs"):
        _set_aside(placed, "round zone", 3)
        operation["sides"] = [{"player": player, "picks": False} for player in (1, 2)]


def pack_from_2(data: dict[str, Any]) -> dict[str, Any]:
    """Upgrade version 2, where an Operation had named triggers and scoring terms."""
    for index, operation in enumerate(inside(data, "operations")):
        _operation_from_2(operation, ("operations", index))
    return data
