"""What an Operation puts at stake, read from its goals."""

from collections import defaultdict
from math import hypot

from operations.aetherium.model.cards import Kind
from operations.aetherium.model.goals import HOSTILE, OF_THE_CACHE, Fixture, Goal, Moment, What
from operations.aetherium.model.layout import Player
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Model, Play

_AVATAR_DAMAGE = 3  # by how much the damage to two Avatars usually differs


def _is_fitted(goal: Goal) -> bool:
    """Whether a goal has measures of its own. `pursuit` values any other."""
    if goal.player or any(feat.zone or feat.program for feat in goal.feats):
        return False
    if goal.what is What.CONTROLS:
        if goal.scores:
            return bool(goal.plain_piece) and goal.first == 1 and not goal.latched
        if goal.streak:
            return goal.plain_piece is Fixture.NODE
        return goal.when is Moment.AT_ONCE and all(f.piece and f.least for f in goal.feats)
    if goal.also or goal.when is not (Moment.END if goal.scores else Moment.AT_ONCE):
        return False
    match goal.what, goal.kind:
        case (What.DELETES, "avatar") | (What.ESCAPES, None):
            return not goal.least
        case What.DELETES, _ if not goal.scores:
            return goal.wipes_out
        case What.DELETES, "function" | "subroutine":
            return goal.each or (goal.all and goal.kind == "function")
        case (What.DAMAGES | What.SURVIVES, "avatar") | (What.CARRIES, None):
            return goal.each
        case What.SURVIVES, "function":
            return goal.scores and goal.least == 1
    return False


class Stakes:
    """What each thing is worth in one Operation.

    Points are divided by `spread`, which is about how far apart two players' scores could end.
    That lets one set of weights serve any pack. Each pair is for a Node, then a Pylon.
    """

    def __init__(self, state: Play) -> None:
        scoring, self._state = objectives.scoring(state), state
        deciding = [each.goal for each in objectives.progress(state)]
        self.spread = hypot(*[each.points * self._swing(each) for each in scoring]) or 1
        goals, ways = list(filter(_is_fitted, scoring)), list(filter(_is_fitted, deciding))
        self.pursued = [g for g in scoring + deciding if (g.scores or g.wins) and not _is_fitted(g)]
        at_end = [goal for goal in goals if not goal.banked]

        def worth(what: What, kind: Kind | None = None) -> float:
            return sum(g.points for g in at_end if (g.what, g.kind) == (what, kind)) / self.spread

        self.at_end = [sum(g.points for g in at_end if g.piece is p) / self.spread for p in Fixture]
        self.banked = [goal for goal in goals if goal.banked]
        self.counted = [goal for goal in goals if goal.what not in (What.CONTROLS, What.DAMAGES)]
        self.avatar_damage = worth(What.DAMAGES, Kind.AVATAR)
        deletions = [goal for goal in goals if goal.what is What.DELETES and not goal.all]
        self.lives = {
            k: sum(g.points for g in deletions if g.kind == k.value) / self.spread for k in Kind
        }
        self.lives[Kind.AVATAR] += worth(What.SURVIVES, Kind.AVATAR)
        fielded = [card.kind for cards in state.table.collectives for card in cards]
        shared = sum(g.points for g in goals if g.kind == "function" and not g.each) / self.spread
        self.lives[Kind.FUNCTION] += shared / max(1, fielded.count(Kind.FUNCTION) / 2)
        outright = {goal.reason: goal for goal in ways if goal.wins}
        self.assassination = "avatar-deleted" in outright
        self.streak = outright.get("node-held")
        self.control = next((goal for goal in ways if goal.reason == "control"), None)
        self.cache_held = worth(What.CARRIES)
        self.cache_escaped = worth(What.ESCAPES) + 2 * ("cache-escaped" in outright)
        self.fixtures = [self._fixture(piece) for piece in Fixture]
        self._prizes = self._named_lives()
        fighting = sum(map(abs, self.lives.values())) + abs(self.avatar_damage) + self.assassination
        fighting += sum(map(abs, self._prizes.values())) / 2
        holding = 2 * self.fixtures[0] + 4 * self.fixtures[1] + abs(self.cache_held)
        holding += sum(self.weight(goal) for goal in self.pursued if goal.zone)
        self.fighting = fighting / (fighting + holding) if holding else 1  # its share of the game

    def weight(self, goal: Goal) -> float:
        """The whole worth of a goal that is `pursued`."""
        times = self._state.table.operation.last_scoring(goal) / 2 if goal.banked else 1
        return abs(goal.points) * times / self.spread if goal.scores else 2

    def life(self, model: Model) -> float:
        """What it costs a side to lose a model's program."""
        return self.lives[model.card.kind] + self._prizes.get((model.player, model.card.id), 0)

    def is_doom(self, model: Model) -> bool:
        """Whether a model's deletion loses the game."""
        if self.assassination and model.card.kind is Kind.AVATAR:
            return True
        return any(
            goal.wins and goal.what is What.DELETES and goal.names(model.card) and not goal.also
            for goal in self.pursued
            if (goal.program or goal.kind == "avatar") and goal.player != model.player
        )

    def _named_lives(self) -> dict[tuple[Player, str], float]:
        """The worth of each program that a pursued goal hunts, keeps alive or depends on."""
        lives: dict[tuple[Player, str], float] = defaultdict(float)
        for goal in self.pursued:
            for feat, player in ((feat, player) for feat in goal.feats for player in goal.players):
                picked_out = (feat.kind or feat.program) and not feat.enemy
                if picked_out or feat.what in (*HOSTILE, What.SURVIVES):
                    ids = {m.card.id for m in objectives.named(self._state, feat, player)}
                    worth = self.weight(goal) / (1 if goal.each else len(ids) or 1) / 2
                    for id in ids:
                        lives[feat.whose(player), id] += -worth if goal.points < 0 else worth
        return lives

    def _swing(self, goal: Goal) -> float:
        """By how many times, or thereabouts, one player might score a goal more than the other."""
        layout, operation = self._state.layout, self._state.table.operation
        times = max(1, (operation.last_scoring(goal) - goal.first + 1) / 2) if goal.banked else 1
        if goal.plain_piece:
            count = len(layout.nodes) if goal.piece is Fixture.NODE else len(layout.pylons) / 2
            return float(count**0.5 * times)
        if goal.what is What.DAMAGES and goal.each:
            return _AVATAR_DAMAGE * times
        return (0.5 if goal.what is What.SURVIVES or goal.all else 0.7) * times

    def _fixture(self, piece: Fixture) -> float:
        """The whole worth of holding a Node, or a Pylon."""
        last, pylon = self._state.table.operation.last_scoring, piece is Fixture.PYLON
        banked = [goal.points * last(goal) for goal in self.banked if goal.piece is piece]
        worth = self.at_end[pylon] + sum(banked) / self.spread / 2
        if self.control:
            worth += 0.3 if any(feat.piece is piece for feat in self.control.feats) else 0
        if self.streak and not pylon:
            worth += 1
        elif pylon and self.cache_escaped:
            worth += 0.05
        for goal in self.pursued:
            for feat in goal.feats:
                worth += self.weight(goal) if feat.piece is piece else 0
                worth += 0.05 if pylon and feat.what in OF_THE_CACHE else 0
        return max(0, worth)
