"""Why one line is better than another: what it wins, and what the other gives away."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from geometry.squares import Footprint
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.goals import Fixture
from operations.aetherium.model.layout import Node, Player, Pylon, opponent
from operations.aetherium.play import capturing, events, objectives, threats, wording
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Model, Play
from operations.aetherium.review.lines import Line
from operations.core.text import counted, listed

_TOLD = 2  # points for each line: the weightiest
_DANGER = 0.5  # the least difference in likely damage that is worth a word
_NEARER = 2  # and in squares


class Topic(Enum):
    """What a point is about, the most important first."""

    RESULT = auto()
    CACHE = auto()
    DELETION = auto()
    CAPTURE = auto()
    CLOCK = auto()
    PRIZE = auto()  # danger to a model that the Operation is about
    ATTACK = auto()
    NOISE = auto()
    DANGER = auto()
    DAMAGE = auto()
    REPAIR = auto()
    STATUS = auto()
    CARRIED = auto()
    THREAT = auto()
    DISTANCE = auto()
    RAM = auto()
    SAFETY = auto()  # the other side of a danger, so it is told only for want of more


_COMPARED = Topic.ATTACK, Topic.CAPTURE  # as costs, these tell what the better line does


class Point(Struct, frozen=True):
    """One thing that a line does. `text` goes after "The better line"."""

    topic: Topic
    text: str


class Explanation(Struct, frozen=True):
    """Why one line beats another: the better one's `gains`, and the played one's `costs`."""

    gains: tuple[Point, ...]
    costs: tuple[Point, ...]

    @property
    def text(self) -> str:
        told = (_sentence("The better line", self.gains), _sentence("The line played", self.costs))
        return " ".join(filter(None, told)) or (
            "The better line gains nothing at once, but does better in the activations that the "
            "computer expects to follow."
        )

    @property
    def without_answer(self) -> str:
        """What is wrong with the line played, for a player still looking for the better one."""
        own = tuple(point for point in self.costs if point.topic not in _COMPARED)
        return _sentence("That line", own)


def _sentence(subject: str, points: tuple[Point, ...]) -> str:
    return f"{subject} {', and '.join(point.text for point in points)}." if points else ""


def _name(line: Line, model: Model) -> str:
    """A model's name, with its owner's if both sides field the card."""
    table = line.before.table
    twin = model.card in table.cards(opponent(model.player))
    return f"{table.name(model.player)}’s {model.name}" if twin else model.name


def _won(state: Play, player: Player) -> bool:
    return state.outcome is not None and state.outcome.winner == player


def _hunts_avatars(state: Play) -> bool:
    return any(goal.kind == "avatar" for goal in state.table.operation.goals)


def _prize(state: Play, model: Model) -> str:
    """What this model is, if the Operation makes it matter more than others."""
    if capturing.carries(state, model):
        return "the cache’s carrier"
    if any(goal.program == model.card.id for goal in state.table.operation.goals):
        return "the program that a goal names"
    hunted = model.card.kind is Kind.AVATAR and _hunts_avatars(state)
    return f"{state.table.name(model.player)}’s Avatar" if hunted else ""


def _edge(state: Play, target: Model, other: Model) -> str:
    """What makes one target worth more than another, apart from the odds."""
    pad, prize = state.side(target.player).pad, _prize(state, target)
    edges = {
        f"is {prize}": prize and not _prize(state, other),
        "has yet to act this round": target.card.id in pad and other.card.id not in pad,
        "hits harder": _damage(target) > _damage(other),
    }
    return next((text for text, holds in edges.items() if holds), "")


def _damage(model: Model) -> int:
    return max((weapon.damage for weapon in model.card.attacks), default=0)


class _Attack(NamedTuple):
    target: Model
    share: float  # of the target's stability that it is likely to take
    point: Point
    deletes: bool  # if all goes well

    def outdoes(self, other: "_Attack") -> bool:
        """Whether it is better in a way that words can show: by its odds, or by its target."""
        stronger = self.share > other.share and self.point != other.point
        return stronger or self.target.id != other.target.id


def _attack(line: Line) -> _Attack | None:
    """The attack that a line ends with, if any."""
    state = line.after
    if line.closed or not (strike := state.active.strike):
        return None
    target, share = state.models[strike.target], 0.0
    hit = deleted = wins = Fraction()
    for way in outcomes(state):
        after = way.state()
        left = after.models[target.id].stability
        hit += way.chance if way.hit else 0
        deleted += 0 if left else way.chance
        wins += way.chance if _won(after, state.player) else 0
        share += float(way.chance) * (1 - left / target.stability)
    topic, odds = Topic.ATTACK, wording.odds(hit)
    if wins:
        topic, odds = Topic.RESULT, wording.odds(wins, "win at once")
    elif 2 * deleted > hit:
        odds = wording.odds(deleted, "delete it")
    point = Point(topic, f"{wording.ATTACK.does(_name(line, target))} ({odds})")
    return _Attack(target, share, point, deleted > 0)


def _hastens(line: Line, attack: _Attack | None) -> Point | None:
    """A warning if the attack may empty the enemy's PAD sooner, and so hand them the game."""
    state = line.after
    if not (attack and attack.deletes):
        return None
    card, enemy = attack.target.card, attack.target.player
    last = sum(model.card == card for model in state.enemies(state.player)) == 1
    close = any(
        each.goal.reason == "node-held" and each.need[enemy - 1] - each.have[enemy - 1] == 1
        for each in objectives.progress(state)
    )
    if not (last and close and card.id in state.side(enemy).pad):
        return None
    text = (
        f"may delete {card.title}, which empties {state.table.name(enemy)}’s PAD sooner, "
        "when one more recalibration with the Node wins"
    )
    return Point(Topic.CLOCK, text)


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
                yield own, Point(Topic.CACHE, wording.ESCAPE.does())
            case events.CacheDownloaded():
                yield own, Point(Topic.CACHE, f"{wording.DOWNLOAD.does()}, by keeping {name} still")
            case events.CachePickedUp():
                yield own, Point(Topic.CACHE, wording.PICK_UP.does())
            case events.Captured():
                taken = f" from {after.table.name(event.previous)}" if event.previous else ""
                yield own, Point(Topic.CAPTURE, wording.CAPTURE.does(event.fixture) + taken)
            case events.Deleted():
                yield (
                    not own,
                    Point(Topic.DELETION, (wording.LOSE if own else wording.DELETE).does(name)),
                )
            case events.HurtByNoise():
                lost = f"which costs {event.damage} stability"
                yield not own, Point(Topic.NOISE, f"leaves {name} in the noise, {lost}")
            case events.Damaged() if event.stability:
                yield not own, Point(Topic.DAMAGE, wording.DAMAGE.does(event.damage, name))
            case events.Repaired():
                yield own, Point(Topic.REPAIR, f"{wording.REPAIR.does(name)} by {event.amount}")
            case events.StatusGained() if not own:
                yield True, Point(Topic.STATUS, wording.GIVE_STATUS.does(name, event.status.title))
    for enemy in after.enemies(player):
        if after.in_noise(enemy) and not line.before.in_noise(line.before.models[enemy.id]):
            yield True, Point(Topic.NOISE, f"strands {_name(line, enemy)} in the noise")


def _likely(faced: list[threats.Threat]) -> float:
    return sum(float(threat.chance) * threat.weapon.damage for threat in faced)


def _danger(better: Line, played: Line, attack: _Attack | None) -> Iterator[tuple[bool, Point]]:
    """The model that the line played exposes most, and the enemy that it lets off most."""
    player = played.before.player
    for side in (player, opponent(player)):
        worse, safer = (played, better) if side == player else (better, played)
        state = worse.after
        then, now = threats.exposure(safer.after, side), threats.exposure(state, side)
        ranks = {
            id: (bool(_prize(state, state.models[id])), extra / state.models[id].stability)
            for id in now
            if id in then and (extra := _likely(now[id]) - _likely(then[id])) >= _DANGER
        }
        if not ranks:
            continue
        id = max(ranks, key=ranks.__getitem__)
        model, attackers = state.models[id], [_name(worse, each.attacker) for each in now[id]]
        prize = _prize(state, model)
        name = prize or _name(worse, model)
        who = listed(attackers) if len(attackers) < 3 else f"{len(attackers)} attackers"
        if side != player:
            # An attack on it says more.
            if not (attack and attack.target.id == id):
                text = f"brings {name} within reach of {who}"
                yield True, Point(Topic.PRIZE if prize else Topic.THREAT, text)
            continue
        topic = Topic.PRIZE if prize else Topic.DANGER
        fatal = sum(each.weapon.damage for each in now[id]) >= model.stability
        stakes = ", which could delete it" if fatal else ""
        yield False, Point(topic, f"leaves {name} open to {who}{stakes}")
        fewer = f"in reach of only {counted(len(then[id]), 'attacker')}"
        if 2 * len(then[id]) <= len(attackers):
            yield True, Point(Topic.SAFETY, f"keeps {name} {fewer if then[id] else 'out of reach'}")


def _aims(state: Play, models: Sequence[Model]) -> list[tuple[str, list[Footprint]]]:
    """What the Operation would have these models of one side head for, the most pressing first."""
    fixtures, operation, player = state.server.fixtures, state.table.operation, models[0].player
    held = list(zip(fixtures, state.control, strict=True))
    aims: list[tuple[str, list[Footprint]]] = []
    if cache := state.cache:
        if cache.carrier is None:
            spot = Footprint(cache.dropped) if cache.dropped else fixtures[0].footprint
            aims.append(("the cache", [spot]))
        elif any(model.id == cache.carrier for model in models):
            exits = [f.footprint for f, by in held if by == player and not isinstance(f, Node)]
            aims.append(("a Pylon to escape by", exits))
        elif (carrier := state.models[cache.carrier]).bit and carrier.player != player:
            aims.append(("the cache’s carrier", [carrier.footprint]))
    for goal in operation.goals:
        wanted = goal.zone and not (goal.piece or goal.enemy) and player in goal.players
        if wanted and any(goal.names(model.card) for model in models):
            squares = state.server.grid.squares(state.zone(goal.zone))
            aims.append((operation.zone(goal.zone).title, [Footprint(at) for at in squares]))
    scored = {goal.piece for goal in operation.goals if goal.scores and player in goal.players}
    for kind, per in ((Node, Fixture.NODE), (Pylon, Fixture.PYLON)):
        if per in scored:
            spots = [f.footprint for f, by in held if isinstance(f, kind) and by != player]
            aims.append((f"a {kind.__name__} to capture", spots))
    if _hunts_avatars(state):
        avatars = [m for m in state.enemies(player) if m.card.kind is Kind.AVATAR]
        aims += [(_prize(state, model), [model.footprint]) for model in avatars]
    foe = f"{state.table.name(opponent(player))}’s programs"
    return [*aims, (foe, [model.footprint for model in state.enemies(player)])]


def _gaps(line: Line, ids: Sequence[int]) -> dict[str, int]:
    """How far these models end up from each of their aims, which a shift may have moved too."""
    models = [model for id in ids if (model := line.after.models[id]).bit]
    return {
        aim: min(model.footprint.distance(spot) for model in models for spot in spots)
        for aim, spots in (_aims(line.after, models) if models else ())
        if spots
    }


def _distance(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    if not better.closed or better.after.control != played.after.control:
        return  # it may yet move on, or they have different things left to capture
    ours, theirs = (_gaps(line, played.before.active.models) for line in (better, played))
    for aim, near in ours.items():
        far = theirs.get(aim, 0)
        if near and (far - near >= _NEARER or near == 1 < far):
            where = "beside" if near == 1 else f"{counted(far - near, 'square')} nearer to"
            yield True, Point(Topic.DISTANCE, f"gets {where} {aim}")
            return


def _carried(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    """The first enemy that the better line takes out of its way, or a prize that it draws in."""
    for enemy in played.before.enemies(played.before.player):
        model = better.after.models[enemy.id]
        if model.at in (enemy.at, played.after.models[enemy.id].at):
            continue
        ours, theirs = (_gaps(line, [enemy.id]) for line in (better, played))
        gains = [(aim, gap - theirs[aim]) for aim, gap in ours.items() if aim in theirs]
        if _prize(better.after, model) and gains and gains[-1][1] <= -_NEARER:
            gains = gains[-1:]
        else:
            gains = [(aim, gain) for aim, gain in gains if gain >= max(_NEARER, ours[aim] / 4)]
        for aim, gain in gains:
            way = f"{'further from' if gain > 0 else 'nearer to'} {aim}"
            gaps = f"{counted(ours[aim], 'square')}, not {theirs[aim]}"
            yield True, Point(Topic.CARRIED, f"puts {_name(better, model)} {way} ({gaps})")
            return


def _ram(line: Line) -> int:
    """The RAM that a line spends, if later programs could have used it before it is refilled."""
    player = line.before.player
    if not line.before.side(player).pad:
        return 0
    return line.before.side(player).ram - line.after.side(player).ram


def _points(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    """The differences between two lines: True for the better's gain, False for the other's cost."""
    ours, theirs = list(_deeds(better)), list(_deeds(played))
    yield from ((good, point) for good, point in ours if good and (good, point) not in theirs)
    yield from ((good, point) for good, point in theirs if not good and (good, point) not in ours)
    attack, made = _attack(better), _attack(played)
    if (clock := _hastens(played, made)) and not _hastens(better, attack):
        yield False, clock
    elif attack and not made:
        yield True, attack.point
        yield False, Point(Topic.ATTACK, "passes up an attack")
    elif attack and made and attack.outdoes(made):
        edge = _edge(played.before, attack.target, made.target)
        told = Point(attack.point.topic, f"{attack.point.text}, who {edge}")
        yield True, told if edge else attack.point
        yield False, Point(Topic.ATTACK, f"{made.point.text} instead")
    if better.after.outcome or played.after.outcome:
        return
    # A line that stops at a roll may yet move on, so where it stands is settled only without CS.
    if played.closed or not any(budget.cs for budget in played.after.active.budgets):
        yield from _danger(better, played, attack)
    yield from list(_carried(better, played)) or _distance(better, played)
    if (waste := _ram(played) - _ram(better)) > 0:
        yield False, Point(Topic.RAM, f"spends {waste} RAM that later programs could have used")
    player = played.before.player
    lead = [
        score[player - 1] - score[2 - player]
        for score in (objectives.score(line.after) for line in (better, played))
    ]
    if played.closed and lead[0] > lead[1]:
        yield False, Point(Topic.CAPTURE, f"passes up {counted(lead[0] - lead[1], 'point')}")


def reason(better: Line, played: Line) -> Explanation:
    """Explain why one line is better than another from the same position."""
    points = sorted(dict.fromkeys(_points(better, played)), key=lambda each: each[1].topic.value)
    gains, costs = ([point for good, point in points if good is side] for side in (True, False))
    gains = [point for point in gains if point.topic is not Topic.SAFETY] or gains
    return Explanation(tuple(gains[:_TOLD]), tuple(costs[:_TOLD]))
