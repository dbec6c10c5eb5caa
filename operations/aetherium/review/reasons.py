"""Why one line is better than another: what it wins, and what the other gives away."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from geometry.squares import Footprint
from operations.aetherium.model.layout import Node, Player, opponent
from operations.aetherium.model.pack import Kind, Per, When
from operations.aetherium.play import capturing, events, objectives, threats
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Model, Play
from operations.aetherium.review.lines import Line
from operations.core.text import counted, listed

_TOLD = 2  # points for each line: the weightiest
_DANGER = 0.5  # the least difference in likely damage that is worth a word
_NEARER = 2  # and in squares


class Topic(Enum):
    """The weightiest first."""

    RESULT = auto()
    CACHE = auto()
    DELETION = auto()
    CAPTURE = auto()
    ATTACK = auto()
    NOISE = auto()
    DANGER = auto()
    DAMAGE = auto()
    REPAIR = auto()
    STATUS = auto()
    THREAT = auto()
    DISTANCE = auto()
    RAM = auto()


_COMPARED = Topic.ATTACK, Topic.CAPTURE  # as costs, these tell what the better line does


class Point(Struct, frozen=True):
    """`text` follows the name of a line, as in "The better line captures the Node"."""

    topic: Topic
    text: str


class Reason(Struct, frozen=True):
    """`gains` are the better line's, and `costs` those of the line played."""

    gains: tuple[Point, ...]
    costs: tuple[Point, ...]

    @property
    def text(self) -> str:
        told = (_sentence("The better line", self.gains), _sentence("The line played", self.costs))
        return " ".join(filter(None, told)) or (
            "Neither line wins anything at once. "
            "The difference shows only in the activations that the computer expects to follow."
        )

    @property
    def without_answer(self) -> str:
        """For a player who is still looking for the better line."""
        own = tuple(point for point in self.costs if point.topic not in _COMPARED)
        return _sentence("That line", own)


def _sentence(subject: str, points: tuple[Point, ...]) -> str:
    return f"{subject} {', and '.join(point.text for point in points)}." if points else ""


def _name(line: Line, model: Model) -> str:
    """With its owner's, where both sides field the card."""
    table = line.before.table
    twin = model.card in table.cards(opponent(model.player))
    return f"{table.name(model.player)}’s {model.name}" if twin else model.name


def _won(state: Play, player: Player) -> bool:
    return state.outcome is not None and state.outcome.winner == player


class _Attack(NamedTuple):
    target: int
    share: float  # of the target's stability that it is likely to take
    point: Point

    def outdoes(self, other: "_Attack") -> bool:
        """In a way that words can show: by its odds, or its choice of target."""
        stronger = self.share > other.share and self.point != other.point
        return stronger or self.target != other.target


def _attack(line: Line) -> _Attack | None:
    """The one that a line ends with."""
    state = line.after
    if line.closed or not (strike := state.active.strike):
        return None
    target, hit, deleted, wins, share = state.models[strike.target], 0.0, 0.0, 0.0, 0.0
    for way in outcomes(state):
        after, chance = way.state(), float(way.chance)
        left = after.models[target.id].stability
        hit += chance * way.hit
        deleted += chance * (not left)
        wins += chance * _won(after, state.player)
        share += chance * (1 - left / target.stability)
    odds = f"{deleted:.0%} to delete it" if 2 * deleted > hit else f"{hit:.0%} to hit"
    topic, odds = (Topic.RESULT, f"{wins:.0%} to win at once") if wins else (Topic.ATTACK, odds)
    return _Attack(target.id, share, Point(topic, f"attacks {_name(line, target)} ({odds})"))


def _deeds(line: Line) -> Iterator[tuple[bool, Point]]:
    """What surely happens, and whether it is good for the player."""
    player, after = line.before.player, line.after
    if after.outcome:
        winner = after.outcome.winner
        result = "wins" if winner == player else "loses" if winner else "draws"
        yield winner == player, Point(Topic.RESULT, f"{result} the game on the spot")
    for event in line.events:
        if not isinstance(event, events.ModelEvent):
            continue
        model = after.models[event.model]
        name, own = _name(line, model), model.player == player
        match event:
            case events.Escaped():
                yield own, Point(Topic.CACHE, "escapes with the cache")
            case events.CacheDownloaded():
                yield own, Point(Topic.CACHE, f"downloads the cache, by keeping {name} still")
            case events.CachePickedUp():
                yield own, Point(Topic.CACHE, "picks up the cache")
            case events.Captured():
                taken = f" from {after.table.name(event.previous)}" if event.previous else ""
                yield own, Point(Topic.CAPTURE, f"captures the {event.fixture}{taken}")
            case events.Deleted():
                yield not own, Point(Topic.DELETION, f"{'loses' if own else 'deletes'} {name}")
            case events.HurtByNoise():
                lost = f"which costs {event.damage} stability"
                yield not own, Point(Topic.NOISE, f"leaves {name} in the noise, {lost}")
            case events.Damaged() if event.stability:
                yield not own, Point(Topic.DAMAGE, f"deals {event.damage} damage to {name}")
            case events.Repaired():
                yield own, Point(Topic.REPAIR, f"repairs {name} by {event.amount}")
            case events.StatusGained() if not own:
                yield True, Point(Topic.STATUS, f"leaves {name} {event.status.title}")
    for enemy in after.enemies(player):
        if after.in_noise(enemy) and not line.before.in_noise(line.before.models[enemy.id]):
            yield True, Point(Topic.NOISE, f"strands {_name(line, enemy)} in the noise")


def _likely(faced: list[threats.Threat]) -> float:
    return sum(float(threat.chance) * threat.weapon.damage for threat in faced)


def _danger(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    """The model that the line played exposes most, and the enemy that it lets off most."""
    player = played.before.player
    for side in (player, opponent(player)):
        worse, safer = (played, better) if side == player else (better, played)
        then, now = threats.exposure(safer.after, side), threats.exposure(worse.after, side)
        extra = {id: _likely(now[id]) - _likely(then[id]) for id in now if id in then}
        id = max(extra, key=lambda id: extra[id] / worse.after.models[id].stability, default=None)
        if id is None or extra[id] < _DANGER:
            continue
        model = worse.after.models[id]
        name, attackers = _name(worse, model), [_name(worse, each.attacker) for each in now[id]]
        who = listed(attackers) if len(attackers) < 4 else f"{len(attackers)} attackers"
        if side != player:
            yield True, Point(Topic.THREAT, f"brings {name} within reach of {who}")
            continue
        fatal = sum(each.weapon.damage for each in now[id]) >= model.stability
        stakes = f", with only {model.stability} stability left" if fatal else ""
        if capturing.carries(worse.after, model):
            name += ", who carries the cache,"
        yield False, Point(Topic.DANGER, f"leaves {name} open to {who}{stakes}")
        fewer = f"in reach of only {counted(len(then[id]), 'attacker')}"
        if len(then[id]) < len(attackers):
            kept = f"keeps {_name(worse, model)} {fewer if then[id] else 'out of reach'}"
            yield True, Point(Topic.DANGER, kept)


def _aims(state: Play, player: Player) -> list[tuple[str, list[Footprint]]]:
    """What the Operation would have the acting program head for, the most pressing first."""
    fixtures, operation = state.server.fixtures, state.table.operation
    aims: list[tuple[str, list[Footprint]]] = []
    if cache := state.cache:
        if cache.carrier is None:
            spot = Footprint(cache.dropped) if cache.dropped else fixtures[0].footprint
            aims.append(("the cache", [spot]))
        elif cache.carrier in state.active.models:
            held = zip(fixtures, state.control, strict=True)
            exits = [f.footprint for f, by in held if by == player and not isinstance(f, Node)]
            aims.append(("a Pylon to escape by", exits))
        elif (carrier := state.models[cache.carrier]).bit and carrier.player != player:
            aims.append(("the cache’s carrier", [carrier.footprint]))
    scored = {term.per for term in operation.scoring}
    wins = {trigger.when for trigger in operation.triggers}
    for fixture in fixtures:
        if (Per.NODE if isinstance(fixture, Node) else Per.PYLON) in scored:
            aims.append((f"the {fixture}", [fixture.footprint]))
    if When.AVATAR_DELETED in wins or Per.AVATAR_DELETED in scored:
        avatars = [m.footprint for m in state.enemies(player) if m.card.kind is Kind.AVATAR]
        aims.append(("the enemy Avatar", avatars))
    return [*aims, ("the enemy", [model.footprint for model in state.enemies(player)])]


def _distance(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    before = played.before
    for aim, spots in _aims(before, before.player):
        gaps = [
            min(
                (
                    model.footprint.distance(spot)
                    for id in before.active.models
                    if (model := line.after.models[id]).bit
                    for spot in spots
                ),
                default=0,
            )
            for line in (better, played)
        ]
        near, far = gaps
        if near and (far - near >= _NEARER or near == 1 < far):
            where = "beside" if near == 1 else f"{counted(far - near, 'square')} nearer to"
            yield True, Point(Topic.DISTANCE, f"gets {where} {aim}")
            return


def _ram(line: Line) -> int:
    """Spent, of what could still have been used before the next recalibration."""
    player = line.before.player
    if not line.before.side(player).pad:
        return 0
    return line.before.side(player).ram - line.after.side(player).ram


def _points(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    """Each with whether it is a gain of the better line, or else a cost of the one played."""
    ours, theirs = list(_deeds(better)), list(_deeds(played))
    yield from ((good, point) for good, point in ours if good and (good, point) not in theirs)
    yield from ((good, point) for good, point in theirs if not good and (good, point) not in ours)
    attack, made = _attack(better), _attack(played)
    if attack and not made:
        yield True, attack.point
        yield False, Point(Topic.ATTACK, "passes up an attack")
    elif attack and made and attack.outdoes(made):
        yield True, attack.point
        yield False, Point(Topic.ATTACK, f"{made.point.text} instead")
    if better.after.outcome or played.after.outcome:
        return
    # A line that stops at a roll may yet move on, so where it stands is settled only without CS.
    if played.closed or not any(budget.cs for budget in played.after.active.budgets):
        yield from _danger(better, played)
    yield from _distance(better, played)
    if (waste := _ram(played) - _ram(better)) > 0:
        yield False, Point(Topic.RAM, f"spends {waste} RAM that later programs could have used")
    player = played.before.player
    lead = [
        score[player - 1] - score[2 - player]
        for score in (objectives.score(line.after) for line in (better, played))
    ]
    if played.closed and lead[0] > lead[1]:
        yield False, Point(Topic.CAPTURE, f"passes up {counted(lead[0] - lead[1], 'point')}")


def reason(better: Line, played: Line) -> Reason:
    """Both start from the same position."""
    points = sorted(dict.fromkeys(_points(better, played)), key=lambda each: each[1].topic.value)
    gains, costs = ([point for good, point in points if good is side] for side in (True, False))
    return Reason(tuple(gains[:_TOLD]), tuple(costs[:_TOLD]))
