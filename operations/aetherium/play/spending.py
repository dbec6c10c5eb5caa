"""Who may act, and paying for it in CS and RAM."""

from collections.abc import Iterable

from msgspec.structs import replace

from geometry.squares import Square
from operations.aetherium.model.abilities import Trait
from operations.aetherium.play.events import Log, Overclocked
from operations.aetherium.play.state import Budget, Model, Play
from operations.core.rules import refuse


def actor(state: Play, square: Square) -> Model:
    bit = state.server.grid.bit(square)
    for id in state.active.models:
        if (model := state.models[id]).bit & bit:
            return model
    raise refuse("activation", f"Only {state.active.card.title} can act now.", square)


def check_able(state: Play, model: Model, trait: Trait, deed: str) -> None:
    if status := state.hindrance(model, trait):
        who = model.card.title if model.card.linked else model.name
        raise refuse("status", f"{who} cannot {deed} while {status.title}.", model.at)


def spendable(state: Play, model: Model) -> int:
    """The CS that a model has, and can buy by overclocking."""
    budget = state.budget(model)
    return budget.cs + (budget.oc and min(budget.oc, state.sides[model.player - 1].ram))


def overclock(state: Play, model: Model, cs: int) -> int:
    """The RAM that a model must overclock with, to spend this many CS."""
    return max(0, cs - state.budget(model).cs)


def disturbed(state: Play, models: Iterable[Model]) -> Play:
    """Note that these models have acted or been moved, so they download nothing now."""
    if not (state.activation and state.activation.idle):
        return state
    ids = {model.id for model in models}
    return state.with_activation(idle=tuple(id for id in state.active.idle if id not in ids))


def pay(state: Play, model: Model, cs: int, deed: str, log: Log, *squares: Square) -> Play:
    """Spend CS, overclocking for what is missing. Everything that a model does passes here."""
    budget, side = state.budget(model), state.sides[model.player - 1]
    ram = max(0, cs - budget.cs)
    if ram and ram > min(budget.oc, side.ram):
        more = min(budget.oc, side.ram)
        limit = "RAM" if side.ram < budget.oc else "OC"
        has = f"{budget.cs} left, and {limit} to overclock for {more} more"
        has = has if more else f"{budget.cs} left, and no {limit} to overclock"
        raise refuse("cs", f"{deed} costs {cs} CS; {model.name} has {has}.", *squares)
    if ram:
        state = state.with_side(model.player, replace(side, ram=side.ram - ram))
        log.append(Overclocked(model.player, model=model.id, ram=ram))
    if cs:
        state = state.with_budget(
            model, Budget(budget.cs + ram - cs, budget.oc - ram, budget.attacks)
        )
    active = state.active
    if active.just_moved is not None:
        state = state.with_activation(just_moved=None)
    return disturbed(state, state.team(model)) if active.idle else state
