"""A challenge: a prepared position with goals. Lessons, puzzles and missions are its three kinds.

The position and its goals are an Operation, so a challenge is played as any other game is.
"""

from msgspec import Struct, field
from msgspec.structs import replace

from geometry.squares import Square
from operations.aetherium.model.cards import Card
from operations.aetherium.model.goals import Goal, What
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.model.table import Seat, decisive
from operations.aetherium.play import guidance, objectives, threats
from operations.aetherium.play.actions import OrderPad
from operations.aetherium.play.game import Position, new_game
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.core.dice import Rolled
from operations.core.record import Record

PLAYER, RIVAL = PLAYERS


class Challenge(Struct, frozen=True, kw_only=True):
    """The player is player 1, and draws first."""

    operation: Operation
    pack: Pack = field(default_factory=built_in)

    @property
    def id(self) -> str:
        """What the player's progress knows it by."""
        return self.operation.id

    @property
    def title(self) -> str:
        return self.operation.title

    @property
    def task(self) -> str:
        return self.operation.summary

    def dealt(self, card: Card) -> Card:
        """A card as it is played here."""
        return card

    def played_pack(self) -> Pack:
        factions = (replace(f, cards=tuple(map(self.dealt, f.cards))) for f in self.pack.factions)
        return replace(
            self.pack, operations=(self.operation,), factions=tuple(factions), missions=()
        )

    def begun(self, names: tuple[str, str], rival: Seat, seed: int | None) -> Record[Position]:
        record = new_game(pack := self.played_pack(), seed)
        begin = default_begin(pack, self.operation.id)
        record.act(replace(begin, names=names, seats=(Seat.HUMAN, rival)))
        record.act(Rolled(decisive(pack)[1]))
        return record


def _exposed(state: Play, goal: Goal) -> list[threats.Threat]:
    """The attacks that the enemy's next cards could make on those who must survive."""
    feats = (feat for feat in goal.feats if feat.what is What.SURVIVES)
    models = (model for feat in feats for model in objectives.named(state, feat, PLAYER))
    return [threat for model in models if model.bit for threat in threats.faced_by(state, model)]


class Exercise(Challenge, frozen=True, kw_only=True):
    """A challenge of one activation, in which all of its goals must be met.

    Nothing is left to luck, so to survive is to end the activation where no enemy could hit.
    """

    seed: int = 0  # of the dice, which fall the same way at every try

    def record(self) -> Record[Position]:
        """A game that stands at its position, with both PADs in the order given."""
        record = self.begun(("Blue", "Orange"), Seat.NORMAL, self.seed)
        while isinstance(state := record.state, Play) and state.phase is Phase.ORDERING:
            record.act(OrderPad(state.side(state.player).order))
        return record

    @property
    def needs_ending(self) -> bool:
        return any(f.what is What.SURVIVES for goal in self.operation.goals for f in goal.feats)

    def is_over(self, state: Position) -> bool:
        return isinstance(state, Play) and bool(
            state.outcome or state.activations > 1 or state.side(PLAYER).recalibrations
        )

    def dangers(self, state: Play) -> list[threats.Threat]:
        return [threat for goal in self.operation.goals for threat in _exposed(state, goal)]

    def lacking(self, state: Position) -> int:
        """How many parts of its goals are still to be done."""
        if not isinstance(state, Play):
            return 1
        lacking = 0
        for goal in self.operation.goals:
            if not (goal.latched and objectives.count(state, goal, PLAYER)):
                have, need = objectives.towards(state, goal, PLAYER)
                lacking += need - have
        if self.needs_ending and (lacking or not self.is_over(state) or self.dangers(state)):
            lacking += 1
        return lacking

    def squares(self, state: Position) -> set[Square]:
        """The squares to mark as those of the goals that are still to be met."""
        if not isinstance(state, Play):
            return set()
        goals = self.operation.goals
        due = (g for g in goals if not (g.latched and objectives.count(state, g, PLAYER)))
        squares = {at for goal in due for at in guidance.squares_for(state, goal, PLAYER)}
        for zone in self.operation.goal_zones:  # which the board draws itself
            squares -= set(state.server.grid.squares(state.zone(zone.id)))
        return squares
