"""The sentence that a hint gives for a planned activation."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from operations.aetherium.computer.planning import Plan
from operations.aetherium.play import capturing, referee, wording
from operations.aetherium.play.actions import (
    Adjust,
    Attack,
    Capture,
    EndActivation,
    Escape,
    Move,
    PickUp,
    RunExe,
    Shift,
    Turn,
)
from operations.aetherium.play.outcomes import hit_chance
from operations.aetherium.play.shifting import MOTIONS
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Action
from operations.core.text import repeated


def _purpose(aim: object) -> str:
    if aim is None:
        return "further from the enemy"
    if isinstance(aim, Model):
        return f"closing on {aim.name}"
    return f"heading for {aim if isinstance(aim, str) else f'the {aim}'}"


def _ride(state: Play, after: Play) -> str:
    """Whom a shift is for: the active program if it rides, or else an enemy, or else a friend."""
    for model in (*state.acting, *state.enemies(state.player), *state.present):
        if (at := after.models[model.id].at) != model.at:
            return f" to carry {model.name} to {at}"
    return ""


def _phrase(state: Play, after: Play, action: Action) -> str:
    match action:
        case Capture():
            return wording.CAPTURE.do(state.server.fixtures[state.fixture_at(action.target) or 0])
        case Attack() if strike := after.active.strike:
            odds = wording.odds(hit_chance(after))
            return f"{wording.ATTACK.do(state.models[strike.target].name)} ({odds})"
        case RunExe():
            exe = next(exe for exe in state.active.card.exes if exe.id == action.exe)
            target = state.model_at(action.target) if action.target else None
            on = target.name if target else action.target
            return wording.RUN.do(f"{exe.title} on {on}" if on else exe.title)
        case Shift():
            schema = state.layout.schema_under(action.schema)
            return wording.shift(MOTIONS[action.way][2]).do(f"the {schema} {action.way}")
        case PickUp():
            return wording.PICK_UP.do()
        case Escape():
            return wording.ESCAPE.do()
    assert isinstance(action, Move | Adjust | Turn)  # a player's line may be the best
    mover = state.model_at(action.model)
    who = f" {mover.name}" if mover and mover.card.models > 1 else ""
    if isinstance(action, Turn):
        return f"turn{who} to face {action.facing}"
    return f"move{who} to {action.to}"


class _Told(NamedTuple):
    before: Play
    action: Action
    after: Play
    phrase: str


def _told(state: Play, actions: Sequence[Action]) -> Iterator[_Told]:
    for action in actions:
        after, _ = referee.apply(state, action)
        yield _Told(state, action, after, _phrase(state, after, action))
        if (state := after).roll:
            return


def _phrases(state: Play, actions: Sequence[Action]) -> tuple[list[str], Play]:
    """Actions in words, up to the first roll, and the position that they lead to."""
    phrases = []
    for phrase, run in groupby(_told(state, actions), lambda step: step.phrase):
        steps = list(run)
        before, state = steps[0].before, steps[-1].after
        ride = _ride(before, state) if isinstance(steps[0].action, Shift) else ""
        phrases.append(repeated(phrase, len(steps)) + ride)
    return phrases, state


def instruction(state: Play, actions: Sequence[Action]) -> str:
    """A sentence that says what to do, and not why."""
    deeds = [each for each in actions if not isinstance(each, EndActivation)]
    text = ", then ".join(_phrases(state, deeds)[0]) or "end the activation here"
    return f"{text[0].upper()}{text[1:]}."


def reason(state: Play, line: Plan) -> str:
    """A plan and its purpose in a sentence, up to its first roll: the rest depends on the dice."""
    phrases, state = _phrases(state, line.actions)
    if not state.roll:
        if line.actions and isinstance(line.actions[-1], Move):
            phrases[-1] += f", {_purpose(line.aim)}"
        if model := capturing.downloader(state):
            phrases.append(f"end the activation, so that {model.name} {wording.DOWNLOAD.does()}")
    text = ", then ".join(phrases) or "end the activation: nothing more would improve the position"
    wins = state.outcome and state.outcome.winner == line.state.player
    return f"{text[0].upper()}{text[1:]}{', which wins the game' if wins else ''}."
