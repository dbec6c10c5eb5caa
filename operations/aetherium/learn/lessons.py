"""Short lessons, each a prepared position with one goal. They are in resources/lessons.toml."""

import dataclasses
import tomllib
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

import resources
from geometry.squares import Square
from operations.aetherium.model.goals import Goal
from operations.aetherium.model.layout import PLAYERS, Layout
from operations.aetherium.model.operation import Operation, Placed, Role
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.model.table import Seat, Table
from operations.aetherium.model.zones import Zone
from operations.aetherium.play import guidance, objectives, turns
from operations.aetherium.play.game import AETHERIUM, Position, Start
from operations.aetherium.play.state import Play
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loaded, Loading
from operations.core.dice import Rolled
from operations.core.record import Record
from operations.core.rules import Action
from operations.storage.typed import convert

TUTORIAL = "tutorial"  # the Operation that follows the lessons, and whose rules they play by
PUPIL, TUTOR = PLAYERS


class Lesson(Struct, frozen=True, kw_only=True):
    """A position and a goal. `advice` has a sentence for each kind of action, by its `do`."""

    id: str
    title: str
    task: str
    teaches: str
    advice: dict[str, str]
    learnt: str
    stuck: str = ""
    goal: Goal | None = None  # for the first activation. With none, it is to finish the Server.
    zones: tuple[Zone, ...] = ()
    layout: Layout
    programs: tuple[Placed, ...] = ()
    enemy_holds: tuple[Square, ...] = ()
    ram: int = 0
    seed: int = 0

    def advice_on(self, action: Action) -> str:
        """A pupil who strays may need a kind of action that the lesson does not teach."""
        return self.advice.get(str(action.__struct_config__.tag), "")

    def lacking(self, state: Position) -> int:
        """How many parts of the goal are still to be done."""
        if not (self.goal and isinstance(state, Play)):
            return isinstance(state, Laying)
        have, need = objectives.towards(state, self.goal, PUPIL)
        return need - have

    def squares(self, state: Position) -> set[Square]:
        """The squares to mark as the goal's."""
        if not (self.goal and isinstance(state, Play)):
            return set()
        return set(guidance.squares_for(state, self.goal, PUPIL))

    def _operation(self) -> Operation:
        """The goal is worth no points, so that meeting it leaves the game standing."""
        goals = (replace(self.goal, player=PUPIL),) if self.goal else ()
        bare = replace(built_in().operation(TUTORIAL), layout=None, programs=(), sides=(), goals=())
        if not goals:
            return bare
        sides = tuple(Role(player=player, picks=False) for player in PLAYERS)
        drawn = {"layout": self.layout, "as_drawn": True, "zones": self.zones, "sides": sides}
        return replace(bare, goals=goals, programs=self.programs, **drawn)

    def position(self) -> Position:
        pack = built_in()
        # An .EXE would be one more thing on the screen, and no lesson needs it.
        models = tuple(
            Loaded(each.player, replace(pack.faction(each.faction).card(each.program), exes=()), at)
            for each in self.programs
            for at in each.at
        )
        first, second = (tuple({m.card: 0 for m in models if m.player == p}) for p in PLAYERS)
        operation = self._operation()
        seats = Seat.HUMAN, Seat.EASY
        table = Table(pack, newest(), operation, ("Blue", "Tutor"), (first, second), seats)
        if not models:
            return Laying(table, self.layout).apply(Rolled((2, 1)))[0]
        state = turns.begin(Loading(table, self.layout, PUPIL, (), models), [])
        for index, fixture in enumerate(state.server.fixtures):
            state = state.with_control(index, TUTOR if fixture.at in self.enemy_holds else None)
        return state.with_side(PUPIL, replace(state.side(PUPIL), ram=self.ram))

    def record(self) -> Record[Position]:
        """A game that begins at the prepared position, and so cannot be saved."""
        game = dataclasses.replace(AETHERIUM, begin=lambda _: self.position())
        return Record(game, Start(built_in(), newest().id), self.seed)


@cache
def lessons() -> tuple[Lesson, ...]:
    text = (resources.FOLDER / "lessons.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text)["lessons"], tuple[Lesson, ...], [])
