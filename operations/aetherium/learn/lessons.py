"""Short lessons, each of which needs one decision. They are in resources/lessons.toml."""

import tomllib
from functools import cache

from msgspec.structs import replace

import resources
from geometry.masks import grid_of
from geometry.squares import Footprint
from operations.aetherium.learn.challenges import PLAYER, Exercise
from operations.aetherium.learn.solving import solve
from operations.aetherium.model.cards import Card
from operations.aetherium.model.goals import HOSTILE
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.table import Seat
from operations.aetherium.play import turns
from operations.aetherium.play.actions import OrderPad
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.laying import Laying, PlacePylon
from operations.aetherium.setup.loading import Loading
from operations.core.record import Record
from operations.core.rules import Action
from operations.storage.typed import convert

TUTORIAL = "tutorial"  # the Operation that follows the lessons
TUTOR = Seat.RANDOM  # the seat of the other side, which only ever lays pieces


def _lay(state: Laying) -> Action:
    """As near to the Node, or to where it will be, as may be. The tutor's Pylons keep away."""
    layout = state.layout
    heart = (
        layout.nodes[0].footprint if layout.nodes else Footprint(layout.larges[0].at.shifted(4, 4))
    )
    by_distance = sorted(
        state.actions(),
        key=lambda each: (
            state.piece(each).footprint.distance(heart),
            each.at.separation(heart.at),
        ),
    )
    shy = state.player != PLAYER and isinstance(by_distance[0], PlacePylon)
    return by_distance[-1 if shy else 0]


class Lesson(Exercise, frozen=True, kw_only=True):
    """`teaches` is said first, `hint` on request, `stuck` at a dead end and `learnt` last."""

    teaches: str
    hint: str
    stuck: str
    learnt: str
    exes: bool = False  # whether it is about them

    @property
    def rolls(self) -> bool:
        """Whether it is about attacking."""
        return any(goal.what in HOSTILE for goal in self.operation.goals)

    def dealt(self, card: Card) -> Card:
        """An .EXE would be one more thing on the screen, and so would an attack that has no use."""
        own = any(each.program == card.id for each in self.operation.given(PLAYER))
        attacks = () if own and not self.rolls else card.attacks
        return replace(card, exes=card.exes if self.exes else (), attacks=attacks)

    def record(self) -> Record[Position]:
        """The player orders their own PAD."""
        record = self.begun(("Blue", "Tutor"), TUTOR, self.seed)
        state = record.state
        if isinstance(state, Play) and state.phase is Phase.ORDERING and state.player != PLAYER:
            record.act(OrderPad(state.side(state.player).order))
        return record

    def is_over(self, state: Position) -> bool:
        return isinstance(state, Loading) or super().is_over(state)

    def lacking(self, state: Position) -> int:
        """A Server that has been laid is judged as it would stand when play began."""
        return super().lacking(turns.begin(state, []) if isinstance(state, Loading) else state)

    def _is_mislaid(self, layout: Layout) -> bool:
        """Whether one of the player's Pylons has missed the goal's zone."""
        grid, (zone,) = grid_of(layout.mat), self.operation.zones
        own = grid.of(pylon.at for pylon in layout.pylons if pylon.player == PLAYER)
        return bool(own and own & ~zone.mask(layout, None))

    def next_step(self, state: Position) -> Action | None:
        """The first action on a way to the goal. There is none once it is met, or at a dead end."""
        if isinstance(state, Laying):
            return None if self._is_mislaid(state.layout) else _lay(state)
        if not isinstance(state, Play) or self.is_over(state) or not self.lacking(state):
            return None
        line = solve(self, state).line
        return line[0] if line else None


@cache
def lessons() -> tuple[Lesson, ...]:
    text = (resources.FOLDER / "lessons.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text)["lessons"], tuple[Lesson, ...], [])
