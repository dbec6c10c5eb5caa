"""Range, sight and facing between bases, which are measured by their nearest squares."""

from geometry.sight import Facing, ahead, towards
from geometry.squares import Footprint
from operations.aetherium.model.cards import Exe, Weapon
from operations.aetherium.play.moving import occupant, turn_cost
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Fault, Refusal
from operations.core.text import counted


def in_line(state: Play, start: Footprint, end: Footprint, means: Weapon | Exe) -> bool:
    """Whether a target is in range, with nothing between unless the means is indirect."""
    return start.distance(end) <= means.range and (
        means.indirect or state.server.grid.clear(start, end, state.taken)
    )


def check_line(state: Play, model: Model, end: Footprint, name: str, means: Weapon | Exe) -> None:
    start = model.footprint
    if in_line(state, start, end, means):
        return
    grid, span, apart = state.server.grid, start.span(end), start.distance(end)
    if apart > means.range:
        message = f"{name} is {counted(apart, 'square')} away; {means.title} reaches {means.range}."
        raise Refusal(Fault("range", message, end.squares(), span))
    blocks = tuple(grid.squares(grid.between(*span) & state.taken))
    things: dict[str, list[str]] = {}
    for square in blocks:
        things.setdefault(occupant(state, square), []).append(str(square))
    named = " and ".join(f"{thing} at {', '.join(squares)}" for thing, squares in things.items())
    raise Refusal(Fault("sight", f"The line to {name} is blocked by {named}.", blocks, span))


def turn_needed(model: Model, target: Model) -> Facing | None:
    """The facing that a model must take to attack a target, if that is behind it."""
    start, end = model.at, target.at
    if model.card.base + target.card.base > 2:
        start, end = model.footprint.span(target.footprint)
    return None if ahead(start, model.facing, end) else towards(start, end)


def aiming_cost(state: Play, model: Model, target: Model) -> int:
    return turn_cost(state, model) if turn_needed(model, target) else 0
