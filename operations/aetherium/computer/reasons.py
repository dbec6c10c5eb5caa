"""A planned activation, in a line."""

from operations.aetherium.computer.planning import Line
from operations.aetherium.play import capturing, referee
from operations.aetherium.play.actions import Attack, Capture, Escape, Move, PickUp, RunExe, Shift
from operations.aetherium.play.outcomes import hit_chance
from operations.aetherium.play.shifting import MOTIONS
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Action


def _purpose(aim: object) -> str:
    if aim is None:
        return "further from the enemy"
    if isinstance(aim, Model):
        return f"closing on {aim.name}"
    return f"heading for {aim if isinstance(aim, str) else f'the {aim}'}"


def _ride(state: Play, after: Play) -> str:
    """Whom a shift is for: the active program if it rides, or else an enemy."""
    for model in (*state.acting, *state.enemies(state.player)):
        if (at := after.models[model.id].at) != model.at:
            return f" to carry {model.name} to {at}"
    return ""


def _phrase(state: Play, after: Play, action: Action) -> str:
    match action:
        case Capture():
            return f"capture the {state.server.fixtures[state.fixture_at(action.target) or 0]}"
        case Attack() if strike := after.active.strike:
            chance = float(hit_chance(after))
            return f"attack {state.models[strike.target].name} ({chance:.0%} to hit)"
        case RunExe():
            exe = next(exe for exe in state.active.card.exes if exe.id == action.exe)
            target = state.model_at(action.target) if action.target else None
            on = target.name if target else action.target
            return f"run {exe.title}{f' on {on}' if on else ''}"
        case Shift():
            verb = "turn" if MOTIONS[action.way][2] else "slide"
            schema = state.layout.schema_under(action.schema)
            return f"{verb} the {schema} {action.way}{_ride(state, after)}"
        case PickUp():
            return "pick up the cache"
        case Escape():
            return "escape with the cache"
    assert isinstance(action, Move)
    mover = state.model_at(action.model)
    who = f" {mover.name}" if mover and mover.card.models > 1 else ""
    return f"move{who} to {action.to}"


def reason(state: Play, line: Line) -> str:
    """As far as the first roll, since the rest depends on it."""
    phrases = []
    for action in line.actions:
        after, _ = referee.apply(state, action)
        phrases.append(_phrase(state, after, action))
        state = after
        if state.roll:
            break
    else:
        if line.actions and isinstance(line.actions[-1], Move):
            phrases[-1] += f", {_purpose(line.aim)}"
        if model := capturing.downloader(state):
            phrases.append(f"end the activation, so that {model.name} downloads the cache")
    text = ", then ".join(phrases) or "end the activation: nothing more would improve the position"
    wins = state.outcome and state.outcome.winner == line.state.player
    return f"{text[0].upper()}{text[1:]}{', which wins the game' if wins else ''}."
