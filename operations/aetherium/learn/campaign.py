"""Playing a pack's missions in order. The built-in ones are in resources/campaign.toml."""

import tomllib
from collections.abc import Collection, Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

import resources
from operations.aetherium.computer.clock import activations_left
from operations.aetherium.computer.planning import rested
from operations.aetherium.learn.challenges import PLAYER, Challenge
from operations.aetherium.model.cards import Card
from operations.aetherium.model.goals import Goal
from operations.aetherium.model.missions import Mission, Recruit
from operations.aetherium.model.operation import Operation, Placed
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import objectives
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import COMPUTER
from operations.aetherium.play.state import Play
from operations.core.record import Record
from operations.core.text import slug
from operations.storage.typed import convert


class Sortie(Challenge, frozen=True, kw_only=True):
    """A mission as it is played. What has been `done` is a set of the ids that it gives out."""

    mission: Mission

    @classmethod
    def of(cls, pack: Pack, mission: Mission) -> "Sortie":
        return cls(operation=pack.operation(mission.operation), pack=pack, mission=mission)

    @property
    def id(self) -> str:
        return f"mission/{slug(self.pack.name)}/{self.operation.id}"

    def played_pack(self) -> Pack:
        """It holds its mission, so that a game which is resumed knows what it is."""
        return replace(super().played_pack(), missions=(self.mission,))

    def card(self, recruit: Recruit) -> Card:
        return self.pack.faction(recruit.faction).card(recruit.program)

    def may_bring(self, recruits: Iterable[Recruit]) -> list[Recruit]:
        """Those that the mission does not give anyway."""
        given = {each.program for each in self.operation.given(PLAYER)}
        usable = {each.program: each for each in recruits if each.program not in given}
        return list(usable.values()) if self.mission.brings else []

    def record(
        self, name: str, brought: Iterable[Recruit], seed: int | None = None
    ) -> Record[Position]:
        extra = [Placed(PLAYER, each.faction, each.program) for each in self.may_bring(brought)]
        programs = (*self.operation.programs, *extra[: self.mission.brings])
        joined = replace(self, operation=replace(self.operation, programs=programs))
        return joined.begun((name, COMPUTER), Seat(self.mission.opponent), seed)

    def optional(self, state: Position) -> list[tuple[Goal, bool]]:
        """Each optional goal, and whether it is met as things stand."""
        return [
            (goal, isinstance(state, Play) and objectives.count(state, goal, PLAYER) > 0)
            for goal in self.operation.optional_goals
        ]

    @property
    def _own_goal(self) -> Goal | None:
        return next((g for g in self.operation.goals if g.wins and g.player == PLAYER), None)

    def is_too_late(self, state: Play) -> bool:
        """Whether its task takes more recalibrations than the two PADs now leave time for."""
        goal, side = self._own_goal, state.side(PLAYER)
        if not (goal and goal.in_a_row > 1 and state.acting and state.player == PLAYER):
            return False
        have, need = objectives.standing(state, goal, PLAYER)
        cards = len(side.pad) + (need - have - 1) * len(side.order)  # after this one
        between = rested(state)
        return 2 * cards > (0 if between.outcome else activations_left(between))

    def progress(self, state: Play) -> list[str]:
        """Its task and each optional goal in words, with a count for those that have one."""

        def with_count(words: str, goal: Goal | None) -> str:
            if goal is None or goal.banked:
                return words
            counts = [
                (min(objectives.amount(state, feat, PLAYER), need), need)
                for feat in goal.feats
                if (need := objectives.needed(state, feat, PLAYER)) > 1
            ]
            counts = [objectives.standing(state, goal, PLAYER)] if goal.in_a_row > 1 else counts
            if not (told := ", ".join(f"{have} of {need}" for have, need in counts)):
                return words
            first, stop, rest = words.partition(". ")  # what follows is how it can be failed
            return f"{first}{stop.strip()} ({told}) {rest}".strip()

        optional = (
            with_count(state.table.words.order(g), g) for g in self.operation.optional_goals
        )
        return [with_count(self.task, self._own_goal), *optional]

    @property
    def is_scored(self) -> bool:
        return any(goal.points > 0 for goal in self.operation.goals)

    @property
    def star_ids(self) -> list[str]:
        """One for the win, and one for each optional goal."""
        return [
            self.id,
            *(f"{self.id}/{n}" for n, _ in enumerate(self.operation.optional_goals, 1)),
        ]

    def stars(self, state: Position) -> list[str]:
        """The ids that a game has earned. Without the win there are none."""
        if not (isinstance(state, Play) and state.outcome and state.outcome.winner == PLAYER):
            return []
        met = [True, *(met for _, met in self.optional(state))]
        return [id for id, earned in zip(self.star_ids, met, strict=True) if earned]

    def recruit_id(self, recruit: Recruit) -> str:
        return f"{self.id}/recruit/{recruit.faction}/{recruit.program}"

    def recruited(self, done: Collection[str]) -> Recruit | None:
        """Who joined before this mission."""
        return next((each for each in self.mission.recruits if self.recruit_id(each) in done), None)


class Campaign(Struct, frozen=True):
    sorties: tuple[Sortie, ...]

    @classmethod
    def of(cls, pack: Pack) -> "Campaign":
        return cls(tuple(Sortie.of(pack, mission) for mission in pack.missions))

    def due(self, done: Collection[str]) -> Sortie | None:
        """The first mission that is not yet won. Those after it are locked."""
        return next((each for each in self.sorties if each.id not in done), None)

    def is_open(self, sortie: Sortie, done: Collection[str]) -> bool:
        return sortie.id in done or sortie is self.due(done)

    def collective(self, done: Collection[str]) -> list[Recruit]:
        """The player's recruits, in the order in which they joined."""
        return list(dict.fromkeys(filter(None, (each.recruited(done) for each in self.sorties))))

    def on_offer(self, sortie: Sortie, done: Collection[str]) -> list[Recruit]:
        """Those of whom one joins before a mission, unless that has been settled."""
        own = self.collective(done)
        offered = [each for each in sortie.mission.recruits if each not in own]
        return [] if sortie.recruited(done) else offered

    def stars(self, done: Collection[str]) -> tuple[int, int]:
        """How many have been earned, and how many there are."""
        ids = [id for each in self.sorties for id in each.star_ids]
        return sum(id in done for id in ids), len(ids)


@cache
def built_in_campaign() -> Campaign:
    """It is apart from the built-in pack, which every save holds."""
    data = tomllib.loads((resources.FOLDER / "campaign.toml").read_text(encoding="utf-8"))
    operations = convert(data["operations"], tuple[Operation, ...], [])
    missions = convert(data["missions"], tuple[Mission, ...], [])
    return Campaign.of(replace(built_in(), operations=operations, missions=missions))
