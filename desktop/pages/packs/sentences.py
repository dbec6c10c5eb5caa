"""The parts that read as sentences. A {key} is a control, and only those that matter are there."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from desktop.pages.packs.shape import Part
from operations.aetherium.model.abilities import GROUPS, Effect, Passive, Result, Verb
from operations.aetherium.model.pack import Exe, Placed, Term, Trigger, Weapon


class Wording(NamedTuple):
    """`keys` are all that it may ever show. Any other key gets a row of the form."""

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
_ENDINGS = {
    "recalibrations": "{count} times",
    "node-held": "at {count} recalibrations in a row {wins}",
    "control": "{nodes} Nodes and {pylons} Pylons {wins}",
}
_COUNTED = re.compile(r"(\{(\w+)\}(?: more)? (?:square|time|recalibration|Node|Pylon))s")
# What to call a reference that is left empty.
NOTHING: dict[tuple[Any, str], str] = {
    (Weapon, "symbol"): "the numbers",
    (Result, "symbol"): "of its score",
}


def _effect(effect: Part) -> str:
    near = "within {area} of the target"
    rest = _VERBS.get(effect["do"].value, near)
    return "{do} " + (
        rest.replace("{who}", f"{{who}} {near}") if effect["who"].value in GROUPS else rest
    )


def _aim(exe: Part) -> str:
    return "run it on {target}" + " within {range} {indirect}" * bool(exe["target"].value != "self")


def _term(term: Part) -> str:
    return "{points} for {per}" + " {recalibrations}" * (term["per"].value in ("node", "pylon"))


def agreeing(text: str, part: Part) -> str:
    """With "1 square", and not "1 squares"."""
    return _COUNTED.sub(lambda found: found[1] + "s" * (part[found[2]].value != 1), text)


def _always(text: str) -> Callable[[Part], str]:
    return lambda _: text


WORDINGS: dict[Any, Wording] = {
    Effect: Wording("do amount who area status", (_effect,)),
    Result: Wording(
        "miss least symbol do amount who area status",
        (_always("On {miss} with at least {least} {symbol}"), _effect),
    ),
    Weapon: Wording(
        "range indirect dice symbol accuracy damage",
        (
            _always("It reaches {range} {indirect}"),
            _always("Throw {dice}"),
            _always("Count {symbol} and add {accuracy}"),
            _always("If that reaches the firewall, deal {damage} damage"),
        ),
    ),
    Exe: Wording(
        "cs ram_cost uses target range indirect",
        (_always("For {cs} CS and {ram_cost} RAM, up to {uses} times an activation,"), _aim),
    ),
    Passive: Wording("when", (_always("{when}"),)),
    Trigger: Wording(
        "when count nodes pylons wins",
        (lambda trigger: "{when} " + _ENDINGS.get(trigger["when"].value, "{wins}"),),
    ),
    Term: Wording("points per recalibrations", (_term,)),
    Placed: Wording(
        "player faction program at", (_always("{player} {faction} {program} at {at}"),)
    ),
}
