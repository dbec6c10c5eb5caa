"""What the editor calls a pack's keys and values. Those not listed are spelt as in the file."""

from typing import Any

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
    "triggers": "It ends when",
    "programs": "Placed programs",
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
    "triggers": "ending",
    "scoring": "way to score",
    "programs": "placed program",
    "results": "result",
    "jump_anomalies": "anomaly",
    "names": "set of names",
}
_OPTIONS: dict[str, dict[Any, str]] = {
    "base": {1: "1×1", 2: "2×2"},
    "size": {5: "Small, 5×5", 7: "Medium, 7×7", 9: "Large, 9×9"},
    "player": {1: "Player 1", 2: "Player 2"},
    "deployment": {"load": "Loaded at a Pylon", "tokens": "By tokens"},
    "miss": {False: "a hit", True: "a miss"},
    "indirect": {False: "with a clear line", True: "even with no clear line"},
    "wins": {False: "and the score decides", True: "and whoever did it wins"},
    "recalibrations": {0: "at the end", 1: "at the first recalibration"}
    | {count: f"at recalibrations 1 to {count}" for count in range(2, 21)},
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
        "recalibrations": "Both have recalibrated",
        "avatar-deleted": "An Avatar is deleted",
        "collective-deleted": "A Collective is deleted",
        "node-held": "A player holds a Node",
        "control": "A player controls",
        "cache-escaped": "The cache escapes",
    },
    "per": {
        "node": "each Node",
        "pylon": "each Pylon",
        "enemy-avatar-deleted": "deleting the enemy Avatar",
        "enemy-function-deleted": "each enemy Function deleted",
        "enemy-subroutine-deleted": "each enemy Subroutine deleted",
        "all-enemy-functions-deleted": "deleting every enemy Function",
        "enemy-avatar-damage": "each damage to the enemy Avatar",
        "avatar-in-play": "having an Avatar in play",
        "function-in-play": "having a Function in play",
        "cache-held": "carrying the cache",
        "cache-escaped": "escaping with the cache",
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
