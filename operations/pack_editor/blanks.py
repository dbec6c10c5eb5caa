"""The blanks of an Operation's sentences that set several keys at once, and goals to start from.

Each gives its choices: by caption, the values that picking it sets.
"""

from collections.abc import Callable

from operations.aetherium.model.goals import HOSTILE, Goal, What
from operations.aetherium.model.layout import PLAYERS, opponent
from operations.aetherium.model.operation import Operation, Placed
from operations.core.text import counted
from operations.pack_editor import captions, references
from operations.pack_editor.change import Change
from operations.pack_editor.new_entries import Data, can_add, named
from operations.pack_editor.operation_board import zones_in_use
from operations.pack_editor.parts import Part
from operations.storage.files import Route, numbered

Choices = dict[str, Data]
_USUAL_MOST = 20


def _offer(choices: Choices, caption: str, values: Data) -> None:
    """Add a choice, with a number if its caption is taken."""
    choices[next(each for each in numbered(caption) if each not in choices)] = values


def _operation(part: Part) -> Part:
    operation = part.within(Operation)
    assert operation
    return operation


def _many(feat: Part) -> Choices:
    counts = range(1, max(feat["least"].value, _USUAL_MOST) + 1)
    choices: Choices = {"any": {"least": 0, "all": False}}
    if feat["what"].value not in (What.DAMAGES, What.BY_HAND):
        choices["all"] = {"least": 0, "all": True}
    return choices | {f"at least {n}": {"least": n, "all": False} for n in counts}


def _whom(feat: Part) -> Choices:
    what, goal = feat["what"].value, feat.within(Goal)
    assert goal
    player, choices = goal["player"].value, Choices()
    sides = (False, True) if what == What.IS_IN else (what in HOSTILE,)
    one = {} if what == What.DAMAGES else {"least": 0, "all": False}  # there is only the one
    for enemy in sides:
        none: Data = {"kind": None, "program": None, "enemy": enemy and what == What.IS_IN}
        their = "enemy " if enemy else ""
        choices[f"{their}programs"] = none
        choices["the enemy Avatar" if enemy else "its Avatar"] = none | {"kind": "avatar"} | one
        for kind in ("function", "subroutine"):
            choices[f"{their}{kind.capitalize()}s"] = none | {"kind": kind}
        given = _operation(feat)["programs"].inside()
        for each in given:
            id, owner = each["program"].value, each["player"].value
            doer = opponent(owner) if enemy else owner
            title = their + references.choices(each["program"]).get(id, id)
            both = sum(other["program"].value == id for other in given) > 1
            if doer == player or (player is None and both and doer == 1):
                _offer(choices, title, none | {"program": id} | one)
            elif feat.kind is Goal and not both and (len(sides) == 1 or not (player or enemy)):
                _offer(choices, title, none | {"player": doer, "program": id} | one)
    return choices


def _place(feat: Part) -> Choices:
    needs_one = feat["what"].value == What.IS_IN or not feat["piece"].value
    choices: Choices = {} if needs_one else {"anywhere": {"zone": None}}
    bare = feat["what"].value == What.CONTROLS and needs_one
    for id, title in references.choices(feat["zone"]).items():
        _offer(choices, title if bare else f"in {title}", {"zone": id})
    return choices


def _card(given: Part) -> Choices:
    choices = Choices()
    for faction in given.pack["factions"].inside():
        id, title = references.id_of(faction), captions.title(faction)
        for card in faction["cards"].inside():
            ids = {"faction": id, "program": references.id_of(card)}
            _offer(choices, f"{captions.title(card)} · {title}", ids)
    return choices


def _hurt(given: Part) -> Choices:
    most = max(references.card_number(given, "stability") - 1, given["stability"].value)
    hurt: Choices = {f"with {n} stability": {"stability": n} for n in range(most, 0, -1)}
    return {"unhurt": {"stability": 0}} | hurt


def _left(given: Part) -> Choices:
    """It can lose models here. Placing it again brings them back."""
    at = given["at"].value
    return {f"with {counted(n, 'model')}": {"at": at[:n]} for n in range(len(at), 0, -1)}


def _picking(role: Part) -> Choices:
    own, usual = role["point_limit"].value, role.pack["house"]["point_limit"].value
    return {
        "picks to the usual limit": {"picks": True, "point_limit": None},
        "picks for up to": {"picks": True, "point_limit": usual if own is None else own},
        "has only what it is given": {"picks": False},
    }


def _anchor(zone: Part) -> Choices:
    anchors = {
        "a Node": "node",
        "a Pylon": "pylon",
        "a Schema": "schema",
        "the noise": "noise",
        **({"painted": "squares"} if zone["of"].value == "squares" else {}),
    }
    return {caption: {"of": anchor} for caption, anchor in anchors.items()}


def _pylons(zone: Part) -> Choices:
    return {"of either player": {"player": None}} | {
        f"of player {player}": {"player": player} for player in PLAYERS
    }


BLANKS: dict[str, Callable[[Part], Choices]] = {
    "many": _many,
    "whom": _whom,
    "place": _place,
    "card": _card,
    "hurt": _hurt,
    "left": _left,
    "picking": _picking,
    "anchor": _anchor,
    "whose": _pylons,
}


def chosen(entry: Part, choices: Choices) -> str | None:
    """The choice that an entry holds. Counts are left to a blank of their own, if it can be."""

    def holds(values: Data, *apart: str) -> bool:
        return all(entry[key].value == value for key, value in values.items() if key not in apart)

    exact = [caption for caption, values in choices.items() if holds(values)]
    near = [
        c for c, values in choices.items() if "kind" in values and holds(values, "least", "all")
    ]
    return next(iter(exact + near), None)


def choose(change: Change, route: Route, values: Data) -> None:
    entry = change.pack.at(route)
    before = entry.value.get("program")
    for key, value in values.items():
        change.set((*route, key), value)
    if entry.kind is Placed and before != entry["program"].value:
        _follow_program(change, entry, before)


def _follow_program(change: Change, given: Part, before: str) -> None:
    """Pass a replaced program's goals to the new one, which is not yet placed."""
    operation = _operation(given)
    change.set(given["at"].route, [])
    change.set(given["stability"].route, 0)
    if all(each["program"] != before for each in operation["programs"].value):
        for part in operation["goals"].walk():
            if part.step == "program" and part.value == before:
                change.set(part.route, given["program"].value)


_WINS: Data = {"when": "at-once", "then": "wins"}
_WIPE_OUT = {"what": "deletes", "all": True} | _WINS
# A "zone" here is the name of a new one, and a "program" is whichever was last given.
FIRST_GOALS: Choices = {
    "Hold a zone: most programs in it": {
        "what": "controls",
        "zone": "Territory",
        "when": "recalibration",
        "points": 1,
    },
    "Control Nodes or Pylons": {"what": "controls", "piece": "node", "points": 1},
    "Escort a program to a zone": {"what": "is-in", "program": "", "zone": "Exit"} | _WINS,
    "Delete one marked program": {"what": "deletes", "program": ""} | _WINS,
    "Delete enemy programs": {"what": "deletes", "points": 1},
    "Survive to the end": {"player": 2, "what": "survives", "then": "wins"},
    "Get the data cache out": {"what": "escapes"} | _WINS,
    "Anything else, by hand": {"what": "by-hand", "text": "Say what is counted", "points": 1},
}


def add_zone(change: Change, operation: Route, title: str = "Zone") -> Route:
    """A zone that needs no painting: round the Nodes or, with none, the Pylons."""
    part = change.pack.at(operation)
    layout = part["layout"].value
    nodes = layout.get("nodes") if layout else part["pool"]["large"].value
    made = named(part["zones"], {"of": "node" if nodes else "pylon", "within": 2}, title)
    change.pack.at(route := change.add(part["zones"].route)).put(made)
    return route


def add_goal(change: Change, operation: Route, start: Data) -> Route:
    """Add one of `FIRST_GOALS`, with the zone, program or cache that it needs."""
    part, values = change.pack.at(operation), dict(start)
    if "program" in values:
        if not part["programs"].value:
            change.add(part["programs"].route)
        given = part["programs"].value[-1]
        doer = opponent(given["player"]) if values["what"] in HOSTILE else given["player"]
        values |= {"program": given["program"], "player": doer}
    used = set().union(*zones_in_use(part))
    spare = [zone["id"] for zone in part["zones"].value if zone["id"] not in used]
    if "zone" in values and spare:
        values["zone"] = spare[-1]
    elif "zone" in values:
        if can_add(part["zones"]):
            zone = change.pack.at(add_zone(change, operation, values["zone"]))
            if "player" in values:  # it is to be reached, so it starts at the far end
                zone.value.update(of="pylon", player=opponent(values["player"]))
        values["zone"] = part["zones"].value[-1]["id"]
    if values["what"] == What.ESCAPES:
        change.set(part["cache"].route, True)
    change.pack.at(route := change.add(part["goals"].route)).put(values)
    # With no points to count, a side that deleted the whole enemy would only draw.
    others = part["goals"].value[:-1]
    if values.get("then") == "wins" and not others:
        change.pack.at(change.add(part["goals"].route)).put(dict(_WIPE_OUT))
    return route
