"""What an Operation puts at stake, read from its triggers and scoring terms."""

from math import hypot

from operations.aetherium.model.pack import Kind, Per, Term, Trigger, When
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Play

_FIXTURES = (Per.NODE, Per.PYLON)
_AVATAR_DAMAGE = 3  # by how much the damage to two Avatars usually differs


class Stakes:
    """What each thing is worth in one Operation.

    Points are divided by `spread`, which is about how far apart two players' scores could end.
    That lets one set of weights serve any pack. Each pair is for a Node, then a Pylon.
    """

    def __init__(self, state: Play) -> None:
        terms, self._state = objectives.terms(state), state
        self.spread = hypot(*[each.points * self._swing(each) for each in terms]) or 1

        def worth(*kinds: Per) -> float:
            unbanked = [t.points for t in terms if t.per in kinds and not t.recalibrations]
            return sum(unbanked) / self.spread

        self.at_end = [worth(per) for per in _FIXTURES]
        self.banked = [each for each in terms if each.recalibrations and each.per in _FIXTURES]
        self.counted = [t for t in terms if t.per not in (*_FIXTURES, Per.AVATAR_DAMAGE)]
        self.avatar_damage = worth(Per.AVATAR_DAMAGE)
        self.lives = {kind: worth(per) for per, kind in objectives.DELETIONS.items()}
        self.lives[Kind.AVATAR] += worth(Per.AVATAR_IN_PLAY)
        fielded = [card.kind for cards in state.table.collectives for card in cards]
        self.lives[Kind.FUNCTION] += worth(Per.FUNCTION_IN_PLAY, Per.ALL_FUNCTIONS_DELETED) / max(
            1, fielded.count(Kind.FUNCTION) / 2
        )
        ways = [each.trigger for each in objectives.progress(state)]
        outright = {each.when: each for each in ways if each.wins}
        self.assassination = When.AVATAR_DELETED in outright
        self.streak = outright[When.NODE_HELD].count if When.NODE_HELD in outright else 0
        self.control: Trigger | None = next((t for t in ways if t.when is When.CONTROL), None)
        self.cache_held = worth(Per.CACHE_HELD)
        self.cache_escaped = worth(Per.CACHE_ESCAPED) + 2 * (When.CACHE_ESCAPED in outright)
        self.fixtures = [self._fixture(kind) for kind in (0, 1)]
        fighting = sum(map(abs, self.lives.values())) + abs(self.avatar_damage) + self.assassination
        holding = 2 * self.fixtures[0] + 4 * self.fixtures[1] + abs(self.cache_held)
        self.fighting = fighting / (fighting + holding) if holding else 1  # its share of the game

    def _swing(self, term: Term) -> float:
        """By how many times, or thereabouts, one player might score a term more than the other."""
        if term.per in _FIXTURES:
            layout = self._state.layout
            count: float = len(layout.nodes) if term.per is Per.NODE else len(layout.pylons) / 2
            return float(count**0.5 * max(1, term.recalibrations / 2))
        if term.per is Per.AVATAR_DAMAGE:
            return _AVATAR_DAMAGE
        return 0.5 if term.per in (*objectives.SURVIVALS, Per.ALL_FUNCTIONS_DELETED) else 0.7

    def _fixture(self, kind: int) -> float:
        """The whole worth of holding a Node (`kind` 0) or a Pylon (1)."""
        banked = [t.points * t.recalibrations for t in self.banked if t.per is _FIXTURES[kind]]
        worth = self.at_end[kind] + sum(banked) / self.spread / 2
        if self.control:
            worth += 0.3 if (self.control.nodes, self.control.pylons)[kind] else 0
        if kind == 0 and self.streak:
            worth += 1
        elif kind == 1 and self.cache_escaped:
            worth += 0.05
        return max(0, worth)
