"""Parts of a pack that are edited as sentences. Each {key} in one stands for a control."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from operations.aetherium.model import goals, zones
from operations.aetherium.model.abilities import GROUPS, AttackEffect, Effect, Passive, Verb
from operations.aetherium.model.cards import Exe, Weapon
from operations.aetherium.model.goals import Feat, Goal, What
from operations.aetherium.model.operation import Operation, Placed, Role
from operations.aetherium.model.zones import Zone
from operations.core.text import counted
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
_COUNTED = re.compile(r"(\{(\w+)\}(?: more)? (?:square|time|point|Pylon|round))s")
# What to call a reference that is left empty.
NOTHING: dict[tuple[Any, str], str] = {
    (Weapon, "symbol"): "the numbers",
    (AttackEffect, "symbol"): "of its score",
    (Placed, "zone"): "its side’s place",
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


def _several(feat: Part) -> bool:
    """Whether it counts more than one thing."""
    if feat["what"].value == What.CONTROLS:
        return bool(feat["piece"].value)
    if feat["what"].value in (What.DAMAGES, What.BY_HAND):
        return True
    one = feat["program"].value or feat["kind"].value == "avatar"
    return not one and feat["what"].value not in goals.OF_THE_CACHE


def _feat(feat: Part) -> str:
    many = "{many}" if _several(feat) else ""
    rest = {
        What.CONTROLS: f"{many} {{piece}} {{place}}",
        What.IS_IN: f"{many} {{whom}} {{place}} {{facing}}",
        What.DAMAGES: "{whom} by {many} stability",
        What.BY_HAND: "{many} of {text}",
    }
    return "{what} " + rest.get(feat["what"].value, f"{many} {{whom}}")


def _reward(goal: Part) -> str:
    scores, recurs = goal["then"].value == "scores", goal["when"].value == "recalibration"
    which = (" from {first} {last}" if scores else " {in_a_row} in a row") if recurs else ""
    each = _several(goal) and not any(goal[key].value for key in ("least", "all", "also"))
    points = " {points} points" + (" each" if each else "") if scores else ""
    return f"{{when}}{which} and {{then}}{points}"


def _zone(zone: Part) -> str:
    squares = counted(len(zone["squares"].value), "square")
    return {
        zones.Anchor.SQUARES: f"It is {{anchor}} on {squares}",
        zones.Anchor.NOISE: "It is {anchor}",
        zones.Anchor.SCHEMA: "Within {within} of {anchor} {size} {nth}",
        zones.Anchor.NODE: "Within {within} of {anchor} {nth}",
        zones.Anchor.PYLON: "Within {within} of {anchor} {whose} {nth}",
    }[zone["of"].value]


def _picks(role: Part) -> str:
    limited = role["picks"].value and role["point_limit"].value is not None
    return "It {picking} {point_limit} points" if limited else "It {picking}"


def _loads(role: Part) -> str:
    operation = role.within(Operation)
    drawn = operation and operation["as_drawn"].value
    return "It loads in {zone}" if drawn else "It lays {pylons} Pylons and loads in {zone}"


def _given(placed: Part) -> str:
    squares = ", ".join(placed["at"].value)
    if not squares:
        return "{round} in {zone} {hurt}" + (" {waits}" if placed["round"].value == 1 else "")
    several = len(placed["at"].value) + placed["lost"].value > 1
    return f"It starts on {squares} {{hurt}}" + (" {left}" if several else "")


def agreeing(text: str, part: Part) -> str:
    """Make each noun agree with its number: "1 square", and not "1 squares"."""
    return _COUNTED.sub(lambda found: found[1] if part[found[2]].value == 1 else found[0], text)


def _always(text: str) -> Callable[[Part], str]:
    return lambda _: text


SENTENCES: dict[Any, Sentences] = {
    Effect: Sentences("do amount who area status", (_effect,)),
    AttackEffect: Sentences(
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
    # An Operation's screen shows these, and nothing else of them.
    Feat: Sentences("", (lambda feat: f"and {_feat(feat)}",)),
    Goal: Sentences("", (lambda goal: f"{{player}} {_feat(goal)}", _reward)),
    Zone: Sentences("", (_zone,)),
    Role: Sentences("", (_picks, _loads, _always("It starts with {ram} and {holds}"))),
    Placed: Sentences("", (_always("{player} is given {card}"), _given)),
}
ROUNDS = _always("It ends after {rounds} rounds, or when a side has no program left.")
POOL = _always("Lay {large} large, {medium} medium and {small} small Schemas.")
SPACING = _always("Nodes and Pylons are more than {spacing} squares apart.")
