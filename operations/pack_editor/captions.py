"""What the editor calls a pack's keys and values. Those not listed are spelt as in the file."""

from typing import Any

from geometry.sight import Facing
from operations.aetherium.model.goals import MAX_ROUNDS
from operations.pack_editor.parts import Field, Part

_SPELLINGS = {"cs": "CS", "oc": "OC", "ram": "RAM", "eeb": "EEB", "eebs": "EEBs", "exes": ".EXEs"}
_CAPTIONS = {
    "title": "Name",
    "house": "House numbers",
    "book": "Book values",
    "mark": "Marked as",
    "text": "Text",
    "follow_up": "Follow-up",
    "by_hand": "By hand",
    "glyph": "Shape",
    "pool": "Schemas",
    "programs": "Given programs",
    "missions": "Campaign",
    "holds": "Starts with",
    "cache_at": "Cache starts at",
    "as_drawn": "Used as it stands",
    "original": "Not in the rulebook",
    "also": "At the same time",
    "hurt": "Its stability",
    "left": "Its models",
    "many": "How many",
    "whom": "Which programs",
    "place": "Where",
    "anchor": "What it lies round",
    "whose": "Whose Pylons",
    "picking": "Its programs",
    "layout": "Fixed Server",
    "until": "Lasts until",
    "ram_without_avatar": "RAM without Avatar",
    "ram_per_node": "RAM per Node",
}
# One entry of each list.
_NOUNS = {
    "operations": "Operation",
    "exes": ".EXE",
    "dice": "die",
    "statuses": "status",
    "also": "condition",
    "programs": "given program",
    "results": "result",
    "jump_anomalies": "anomaly",
    "names": "set of names",
}
_OPTIONS: dict[str, dict[Any, str]] = {
    "base": {1: "1×1", 2: "2×2"},
    "size": {None: "of any size", 5: "Small, 5×5", 7: "Medium, 7×7", 9: "Large, 9×9"},
    "player": {None: "Each player", 1: "Player 1", 2: "Player 2"},
    "deployment": {"load": "Loaded at a Pylon", "tokens": "By tokens"},
    "ram": {None: "its usual RAM"} | {count: f"{count} RAM" for count in range(21)},
    "holds": {
        "pylons": "its Pylons",
        "nothing": "no Pylon",
        "nodes-too": "its Pylons and the Nodes",
    },
    "waits": {False: "and is loaded", True: "and enters when drawn"},
    "miss": {False: "a hit", True: "a miss"},
    "indirect": {False: "with a clear line", True: "even with no clear line"},
    "what": {
        "controls": "controls",
        "is-in": "has",
        "deletes": "deletes",
        "damages": "damages",
        "attacks": "attacks",
        "survives": "keeps in play",
        "carries": "carries the cache with",
        "escapes": "gets the cache out with",
        "by-hand": "counts by hand",
    },
    "piece": {None: "the zone", "node": "Nodes", "pylon": "Pylons"},
    "facing": {None: "facing any way"} | {way: f"facing {way}" for way in Facing},
    "then": {"scores": "scores", "wins": "wins", "ends": "ends the game"},
    "last": {0: "to the end"} | {count: f"to {count}" for count in range(1, MAX_ROUNDS + 1)},
    "round": {1: "It starts"}
    | {n: f"It arrives in its side’s round {n}" for n in range(2, MAX_ROUNDS + 1)},
    "nth": {0: "(every one)"} | {count: f"(number {count} laid)" for count in range(1, 41)},
    "target": {
        "self": "itself",
        "friend": "a friend",
        "enemy": "an enemy",
        "model": "any model",
        "square": "a square",
    },
    "who": {
        "target": "the target",
        "self": "itself",
        "enemies": "each enemy",
        "friends": "each friend",
        "everyone": "each model",
    },
    "do": {
        "damage": "Deal damage",
        "swap": "Swap places",
        "status": "Give the status",
        "cleanse": "Remove all statuses",
        "attacks": "Attack again",
        "cs": "Gain CS",
        "ram": "Gain RAM",
        "drain": "Drain RAM",
        "obstacle": "Raise obstacles",
        "resistor": "Lay resistors",
        "clear": "Remove terrain",
    },
    "when": {
        "always": "All the time",
        "activates": "When it activates",
        "finishes": "When its activation ends",
        "hits": "When its attack hits",
        "misses": "When its attack misses",
        "damaged": "When another model damages it",
        "deletes": "When it deletes a model",
        "deleted": "When it is deleted",
        "captures": "When it captures",
        "end": "at the end",
        "at-once": "at once",
        "recalibration": "at own recalibrations",
    },
    "traits": {
        "pinned": "Cannot move",
        "disarmed": "Cannot attack",
        "silenced": "Cannot run .EXEs",
        "anchored": "Cannot be moved",
        "insulated": "Safe in noise",
    },
    "book": {"title": "Name", "symbol": "Attack symbol"},
}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _spelt(key: str) -> str:
    return capital(" ".join(_SPELLINGS.get(w, w) for w in key.replace("-", "_").split("_")))


def caption(key: str) -> str:
    return _CAPTIONS.get(key) or _spelt(key)


def option(field: Field, value: Any) -> str:
    return _OPTIONS.get(field.key, {}).get(value) or _spelt(str(value))


def worded(field: Field) -> list[Any]:
    """The values that have words here, such as those of a number that is picked from a list."""
    return list(_OPTIONS.get(field.key, ()))


def noun(part: Part) -> str:
    """What one entry of a list is called, such as "die"."""
    assert part.field
    key = part.field.key
    return _NOUNS.get(key, "entry" if "face" in part.fields else key.removesuffix("s"))


def one_more(part: Part) -> str:
    return f"Add {'an' if noun(part).lstrip('.')[0] in 'aeiouEO' else 'a'} {noun(part)}"


def title(part: Part) -> str:
    if isinstance(part.step, str) and part.parent:
        return caption(part.step)
    if not part.name_key:
        return f"{capital(noun(part))} {int(part.step) + 1}"
    named = part[part.name_key]
    name = option(named.field, named.value) if named.field and named.field.options else named.value
    name = " ".join(name.split()) or "(no name)"
    return f"{part['face'].value}. {name}" if "face" in part.fields else name


def trail(part: Part) -> str:
    """Where something is, as in "Axiom › Censor › Stability"."""
    steps = [each for each in part.upward() if each.parent and (each is part or not each.is_list)]
    return " › ".join(title(each) for each in reversed(steps))
