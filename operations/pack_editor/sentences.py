"""Parts of a pack that are edited as sentences. Each {key} in one stands for a control."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from operations.aetherium.model.abilities import GROUPS, Effect, Passive, Result, Verb
from operations.aetherium.model.pack import Exe, Placed, Term, Trigger, Weapon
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
    reach = "" if exe["target"].value == "self" else " within {range} {indirect}"
    return "run it on {target}" + reach


def _term(term: Part) -> str:
    when = " {recalibrations}" if term["per"].value in ("node", "pylon") else ""
    return "{points} for {per}" + when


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
    Trigger: Sentences(
        "when count nodes pylons wins",
        (lambda trigger: "{when} " + _ENDINGS.get(trigger["when"].value, "{wins}"),),
    ),
    Term: Sentences("points per recalibrations", (_term,)),
    Placed: Sentences(
        "player faction program at", (_always("{player} {faction} {program} at {at}"),)
    ),
}
