"""Where a game stands, as `simulate` and `replay` print it."""

from typing import Any

from operations.aetherium.play import objectives, wording
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import starting_control
from operations.core.record import Record
from operations.core.text import counted


def summary(record: Record[Position]) -> dict[str, Any]:
    """The object that `--json` prints, in any phase."""
    state = record.state
    data: dict[str, Any] = {
        "operation": None,
        "finished": False,
        "winner": None,
        "reason": None,
        "score": [0, 0],
        "recalibrations": [0, 0],
        "nodes": [],
        "pylons": [],
        "programs": [0, 0],
        "deleted": [[], []],
        "actions": len(record.steps),
    }
    if isinstance(state, Boot):
        return data
    operation, layout = state.table.operation, state.layout
    data |= {"operation": operation.id, "programs": list(map(len, state.table.collectives))}
    if not isinstance(state, Play):
        owners = starting_control(layout, operation)
        pylons = [owners.get(pylon.at) for pylon in layout.pylons]
        return data | {"nodes": [None] * len(layout.nodes), "pylons": pylons}
    if outcome := state.outcome:
        data |= {"finished": True, "winner": outcome.winner, "reason": outcome.reason}
    return data | {
        "score": list(objectives.score(state)),
        "recalibrations": [side.recalibrations for side in state.sides],
        "nodes": list(state.control[: len(layout.nodes)]),
        "pylons": list(state.control[len(layout.nodes) :]),
        "deleted": [[card.kind.value for card in side.deleted] for side in state.sides],
    }


def describe(record: Record[Position]) -> str:
    """Where a game stands, in one line."""
    state, actions = record.state, counted(len(record.steps), "action")
    if isinstance(state, Boot):
        return f"The Operation is not chosen yet ({actions})."
    table = state.table
    if not isinstance(state, Play):
        doing = "the Server is being laid" if isinstance(state, Laying) else "programs are loading"
        return f"{table.operation.title}: {doing} ({actions})."
    score, outcome = "{}–{}".format(*objectives.score(state)), state.outcome
    if outcome is None:
        rounds = " and ".join(str(side.recalibrations) for side in state.sides)
        stands = f"{state.name} to play, {score}"
        if any(side.recalibrations for side in state.sides):
            stands += f", after {rounds} recalibrations"
        return f"{table.operation.title}: {stands} ({actions})."
    result, cause = wording.result(outcome, table), wording.how_it_ended(outcome, table)
    return f"{table.operation.title}: {result}, {score} ({actions}). {cause}"


def headline(state: Position) -> str:
    """Where a game stands, in a few words for a list of games."""
    if isinstance(state, Boot):
        return "Not started"
    table = state.table
    if not isinstance(state, Play):
        doing = "Laying the Server" if isinstance(state, Laying) else "Loading programs"
        return f"{doing} · {table.operation.title}"
    stands, (first, second) = f"{state.name} to play", objectives.score(state)
    if state.outcome:
        stands = wording.ending(state.outcome, table)
        first, second = (second, first) if state.outcome.winner == 2 else (first, second)
    return f"{stands}, {first}–{second} · {table.operation.title}"
