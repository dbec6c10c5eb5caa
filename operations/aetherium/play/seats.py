"""Who chooses next, what they are shown, and how far they can take a game back."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.model.layout import Layout, Player, opponent
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import EndActivation, OrderPad, OverrideEnd
from operations.aetherium.play.game import Position, apply, view
from operations.aetherium.play.referee import reveals
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.play.turns import order_matters
from operations.aetherium.setup.boot import Begin, Boot
from operations.aetherium.setup.laying import Laying
from operations.core.record import Record
from operations.core.rules import Action
from operations.core.tree import Cursor

COMPUTER = "Computer"
FRIEND = "Your friend"  # until they join, and give their name


class Question(Struct, frozen=True):
    """All that a seat's occupant is told. `seed` repeats with the game, yet hides the dice."""

    player: Player
    name: str
    seat: Seat
    view: Position
    seed: int


def to_act(state: Position) -> Player | None:
    """The player who has a choice to make; None during boot, for a roll and after the end."""
    if isinstance(state, Boot) or state.roll or (isinstance(state, Play) and state.outcome):
        return None
    return state.player


def question_of(record: Cursor[Position]) -> Question | None:
    state = record.state
    if isinstance(state, Boot) or (player := to_act(state)) is None:
        return None
    seed = Random(f"{record.seed}:{len(record.steps)}").getrandbits(32)
    return Question(
        player, state.table.name(player), state.table.seat(player), view(state, player), seed
    )


def formality(state: Position) -> OrderPad | None:
    """An action that the record needs, but that can change nothing, so that nobody is asked."""
    if isinstance(state, Play) and state.phase is Phase.ORDERING and not order_matters(state):
        return OrderPad(state.side(state.player).order)
    return None


def _waits_for_a_person(state: Position) -> bool:
    """Whether a person acts next. They do for dice, in the boot phase and after the end."""
    if formality(state):
        return False
    player = to_act(state)
    return isinstance(state, Boot) or player is None or state.table.seat(player) is Seat.HUMAN


def played(record: Record[Position]) -> bool:
    """Whether anything has been chosen since the start, but for the computer's opening."""
    for state in map(record.state_after, range(len(record.steps))):
        if isinstance(state, Boot) or to_act(state) is None:
            continue
        if _waits_for_a_person(state) or Seat.HUMAN not in state.table.seats:
            return True
    return False


def undo_point(record: Cursor[Position]) -> int:
    """How many steps stand after an undo: back to a person's last choice, past the computer's."""
    count, state = len(record.steps) - len(record.undoable()), record.state
    watching = not isinstance(state, Boot) and Seat.HUMAN not in state.table.seats
    while count and count < len(record.steps) and not watching:
        step = record.steps[count]
        if _waits_for_a_person(record.state_after(count)) and not (step.automatic or step.joined):
            break
        count -= 1
    return count


def seen_since(record: Cursor[Position], count: int) -> bool:
    """Whether a roll or a secret has come out, so that going back there would be an advantage."""
    return any(step.roll or reveals(step.events) for step in record.steps[count:])


def redo(record: Cursor[Position]) -> None:
    """Redo steps up to a person's next choice."""
    record.redo()
    while (step := record.redoable) and (step.joined or not _waits_for_a_person(record.state)):
        record.redo()


def passing(state: Position) -> list[Action]:
    """What a player who passes does: end each activation at once."""
    return [EndActivation()] if isinstance(state, Play) and state.phase is Phase.ACTING else []


def resignation(player: Player) -> OverrideEnd:
    return OverrideEnd(opponent(player), resigned=True)


def laid(record: Record[Position]) -> Layout | None:
    """The Server as it was set up, before any Schema was shifted."""
    layout = None
    for step in record.steps:
        if not isinstance(step.state, Boot):
            layout = step.state.layout
        if isinstance(step.state, Play):
            break
    return layout


def rematch(record: Record[Position]) -> Begin:
    begin = next(step.action for step in record.steps if isinstance(step.action, Begin))
    return replace(begin, layout=laid(record))


def proposed(boot: Position, begin: Begin) -> Laying:
    """The position that an invitation would start from."""
    laying, _ = apply(boot, begin)
    assert isinstance(laying, Laying)
    return laying
