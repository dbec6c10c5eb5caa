"""The Tutorial's coach: the next lesson that the players have not yet been through."""

from collections.abc import Iterable

from desktop.pages.game.acting import has_work
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.table import Seat
from operations.aetherium.play import options
from operations.aetherium.play.events import Captured, Moved, Recalibrated, Struck
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Phase, Play
from operations.core.record import Step

TUTORIAL = "tutorial"

_LESSONS = {Moved: "Move", Captured: "Capture", Struck: "Attack", Recalibrated: "Recalibrate"}


def _advice(state: Play, learnt: set[type]) -> str:
    if state.table.seat(state.player) is not Seat.HUMAN:
        return "The computer is acting. Its moves leave a trail, and the log says what it did."
    if state.phase is Phase.ORDERING:
        if state.side(state.player).recalibrations:
            return (
                "Your PAD ran out, so you recalibrate: your RAM is refilled and you order the PAD "
                "again. The game ends when both of you have done this five times."
            )
        return (
            "You win by holding the Node, the octagon in the middle, when the game ends. Your "
            "programs act one at a time, in the order of your PAD; any order will do for now."
        )
    if Moved not in learnt:
        return (
            "The ringed model is acting. Each lit square shows what it costs in CS, the model's "
            "action points, and an underlined cost also spends RAM, a reserve that all your "
            "programs share. Click a square near the Node, keeping off the harmful dark noise."
        )
    if Captured not in learnt and any(options.takeable(state, model) for model in state.acting):
        return "A tag shows what this program can capture, and the cost. Click it."
    if Struck not in learnt and any(
        not shot.fault for model in state.acting for shot in options.shots(state, model)
    ):
        return "An enemy is in sight: its tag is your chance to hit. Click it. Attacks cost no CS."
    if state.acting and not any(has_work(state, model) for model in state.acting):
        return "This program has spent its CS. Press End activation, and the other player draws."
    if Captured not in learnt:
        return (
            f"To capture the Node, stand beside it with {state.rules.node_cs} CS left, counting "
            "what RAM can buy. If this program has too few, press End activation: it gets more "
            "next time."
        )
    if Struck not in learnt:
        return (
            "Now fight for the Node. Point at an enemy: if a move would bring it within range, "
            "the board says where to go. If none would, close in and end the activation."
        )
    if Recalibrated not in learnt:
        return "Press End activation when a program is done. After your last card, you recalibrate."
    return (
        "That is the whole game. Hold the Node at the end. Try a program's .EXE buttons, or spend "
        "RAM to shift a Schema from under your opponent's plans."
    )


def coaching(state: Play, steps: Iterable[Step[Position]]) -> tuple[str, str]:
    """A checklist of the lessons, and what to do now."""
    people = [player for player in PLAYERS if state.table.seat(player) is Seat.HUMAN]
    learnt: set[type] = {type(e) for step in steps for e in step.events if e.player in people}
    checklist = (
        f"{'✓' if kind in learnt else f'{number}.'} {name}"
        for number, (kind, name) in enumerate(_LESSONS.items(), 1)
    )
    return "    ".join(checklist), _advice(state, learnt)
