"""Parts of a pack that are edited as sentences. Each {key} in one stands for a control."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from operations.aetherium.model import goals, zones
from operations.aetherium.model.abilities import GROUPS, Effect, Passive, Result, Verb
from operations.aetherium.model.goals import Feat, Goal, What
from operations.aetherium.model.pack import Exe, Operation, Placed, Role, Weapon
from operations.aetherium.model.zones import Zone
from operations.pack_editor.parts import Part


class Sentences(NamedTuple):
    """The sentences of one kind of part. Any key that is not in `keys` gets a row of the form."""

    keys: str
    lines: tuple[Callable[[Part], str], ...]


_VERBS = {
    Verb.DAMAGE: "of {amount} to {who}",
    Verb.REPAIR: "{amount} stability on {who}",
    Verb.PUSH: "{who} by {amount} squares",
    Verb.PULL: "{who} by {amount} squares",
    Verb.SWAP: "with the target",
    Verb.STATUS: "{status} to {who}",
    Verb.CLEANSE: "from {who}",
    Verb.JUMP: "to the target",
    Verb.ATTACKS: "{amount} more times",
    Verb.CS: "{amount}",
    Verb.RAM: "{amount}",
    Verb.DRAIN: "{amount} from the opponent",
}
# The control for each key that a goal's verb or a zone's anchor may take, in its place.
_DETAILS = {
    "piece": "{piece}",
    "kind": "{kind}",
    "program": "named {program}",
    "enemy": "{enemy}",
    "zone": "in {zone}",
    "facing": "{facing}",
    "text": "{text}",
    "least": "{least}",
    "all": "{all}",
    "squares": "{squares}",
    "size": "{size}",
    "player": "of {player}",
    "nth": "{nth}",
    "within": "and all within {within} squares",
}
_COUNTED = re.compile(r"(\{(\w+)\}(?: more)? (?:square|time|point|Pylon))s")
# What to call a reference that is left empty.
NOTHING: dict[tuple[Any, str], str] = {
    (Weapon, "symbol"): "the numbers",
    (Result, "symbol"): "of its score",
    **dict.fromkeys([(Goal, "program"), (Feat, "program")], "anything"),
    **dict.fromkeys([(Goal, "zone"), (Feat, "zone")], "any place"),
    (Placed, "zone"): "its side's place",
    (Role, "zone"): "reach of its Pylons",
}


def _effect(effect: Part) -> str:
    near = "within {area} of the target"
    rest = _VERBS.get(effect["do"].value, near)
    return "{do} " + (
        rest.replace("{who}", f"{{who}} {near}") if effect["who"].value in GROUPS else rest
    )


def _aim(exe: Part) -> str:
    reach = "" if exe["target"].value == "self" else " within {range} {indirect}"
    return "run it on {target}" + reach


def _feat(feat: Part) -> str:
    return " ".join(["{what}", *(_DETAILS[key] for key in goals.TAKES[What(feat["what"].value)])])


def _reward(goal: Part) -> str:
    scores, recurs = goal["then"].value == "scores", goal["when"].value == "recalibration"
    which = (" from number {first} {last}" if scores else " {in_a_row} in a row") if recurs else ""
    return "{when}" + which + (" and {then} {points} points" if scores else " and {then}")


def _zone(zone: Part) -> str:
    keys = zones.TAKES[zones.Anchor(zone["of"].value)]
    return " ".join(["It is {of}", *(_DETAILS[key] for key in keys)])


def _given(placed: Part) -> str:
    operation, squares = placed.within(Operation), "on the squares {at}"
    if placed["at"].value:
        return squares
    placeable = operation and operation["layout"].value
    return "from round {round} in {zone}" + (f" or {squares}" if placeable else "")


def agreeing(text: str, part: Part) -> str:
    """Make each noun agree with its number: "1 square", and not "1 squares"."""
    return _COUNTED.sub(lambda found: found[1] if part[found[2]].value == 1 else found[0], text)


def _always(text: str) -> Callable[[Part], str]:
    return lambda _: text


SENTENCES: dict[Any, Sentences] = {
    Effect: Sentences("do amount who area status", (_effect,)),
    Result: Sentences(
        "miss least symbol do amount who area status",
        (_always("On {miss} with at least {least} {symbol}"), _effect),
    ),
    Weapon: Sentences(
        "range indirect dice symbol accuracy damage",
        (
            _always("It reaches {range} {indirect}"),
            _always("Throw {dice}"),
            _always("Count {symbol} and add {accuracy}"),
            _always("If that reaches the firewall, deal {damage} damage"),
        ),
    ),
    Exe: Sentences(
        "cs ram_cost uses target range indirect",
        (_always("For {cs} CS and {ram_cost} RAM, up to {uses} times an activation,"), _aim),
    ),
    Passive: Sentences("when", (_always("{when}"),)),
    Feat: Sentences(" ".join(["what", *goals.DETAILS]), (lambda feat: f"and {_feat(feat)}",)),
    Goal: Sentences(
        " ".join(["player what when then points first last in_a_row", *goals.DETAILS]),
        (lambda goal: f"{{player}} {_feat(goal)}", _reward),
    ),
    Zone: Sentences(" ".join(["of", *zones.DETAILS]), (_zone,)),
    Role: Sentences(
        "player picks point_limit pylons zone",
        (
            lambda role: "{player} {picks}" + (" {point_limit}" if role["picks"].value else ""),
            _always("It lays {pylons} Pylons and loads in {zone}"),
        ),
    ),
    Placed: Sentences(
        "player faction program at round zone", (_always("{player} {faction} {program}"), _given)
    ),
}
