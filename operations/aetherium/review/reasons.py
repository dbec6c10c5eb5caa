"""Why one line is better than another: what it wins, and what the other gives away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from operations.aetherium.model.goals import What
from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.play import events, objectives, wording
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Model, Play
from operations.aetherium.review import approaches, risks
from operations.aetherium.review.activations import PlayedActivation
from operations.aetherium.review.lines import Line
from operations.aetherium.review.points import Point, Topic, prize_name
from operations.core.text import counted

_TOLD = 2  # points for each line: the weightiest


_COMPARED = Topic.ATTACK, Topic.SCORE  # as costs, these tell what the better line does


class Explanation(Struct, frozen=True):
    """Why one line beats another: the better one's `gains`, and the played one's `costs`."""

    gains: tuple[Point, ...]
    costs: tuple[Point, ...]

    @property
    def text(self) -> str:
        told = (_sentence("The better line", self.gains), _sentence("The line played", self.costs))
        return " ".join(filter(None, told))

    @property
    def topic(self) -> Topic:
        return min((each.topic for each in (*self.gains, *self.costs)), key=lambda t: t.value)

    @property
    def concrete(self) -> bool:
        """Whether it names something on the board."""
        return any(
            each.topic not in (Topic.SCORE, Topic.RAM) for each in (*self.gains, *self.costs)
        )

    @property
    def without_answer(self) -> str:
        """What is wrong with the line played, for a player still looking for the better one."""
        own = tuple(point for point in self.costs if point.topic not in _COMPARED)
        return _sentence("Your line", own)


def _sentence(subject: str, points: tuple[Point, ...]) -> str:
    return f"{subject} {', and '.join(point.text for point in points)}." if points else ""


def _won(state: Play, player: Player) -> bool:
    return state.outcome is not None and state.outcome.winner == player


def _edge(state: Play, target: Model, other: Model | None) -> str:
    """What makes a target worth attacking, or more so than an `other`, apart from the odds."""
    pad, prize = state.side(target.player).pad, prize_name(state, target)
    edges = {
        f"is {prize}": prize and not (other and prize_name(state, other)),
        "has yet to act this round": target.card.id in pad and not (other and other.card.id in pad),
        "hits harder": other and _damage(target) > _damage(other),
    }
    return next((text for text, holds in edges.items() if holds), "")


def _damage(model: Model) -> int:
    return max((weapon.damage for weapon in model.card.attacks), default=0)


class _Attack(NamedTuple):
    target: Model
    share: float  # of the target's stability that it is likely to take
    point: Point
    deletes: bool  # if all goes well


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
    point = Point(topic, f"{wording.ATTACK.does(line.before.name_of(target))} ({odds})")
    return _Attack(target, share, point, deleted > 0)


def _backfire(line: Line) -> Point | None:
    """The friend that a line's attack is likeliest to delete or, failing that, to hurt."""
    state, harms = line.after, defaultdict[tuple[bool, int], Fraction](Fraction)
    for way in outcomes(state) if not line.closed else ():
        after = way.state()
        for old in state.enemies(opponent(state.player)):
            if (left := after.models[old.id].stability) < old.stability:
                harms[not left, old.id] += way.chance
    if not harms:
        return None
    fatal, id = worst = max(harms, key=lambda harm: (harm[0], harms[harm]))
    odds = wording.odds(harms[worst], "delete it" if fatal else "hurt it")
    text = f"catches {line.before.name_of(state.models[id])} in its own attack ({odds})"
    return Point(Topic.DELETION if fatal else Topic.DAMAGE, text)


def _hastens(line: Line, attack: _Attack | None) -> Point | None:
    """A warning if the attack may delete a program, and the shorter PAD would help the enemy."""
    state = line.after
    if not (attack and attack.deletes):
        return None
    card, enemy = attack.target.card, attack.target.player
    cards = [model.card for model in state.enemies(state.player)]
    if cards.count(card) > 1:
        return None
    close = any(
        each.goal.reason == "node-held" and each.need[enemy - 1] - each.have[enemy - 1] == 1
        for each in objectives.progress(state)
    )
    best = max(cards, key=lambda each: each.points)
    wanted = any(
        goal.what is What.DELETES and goal.names(card) for goal in state.table.operation.goals
    )
    if close and card.id in state.side(enemy).pad:
        so = f"empties {state.table.name(enemy)}’s PAD sooner, "
        so += "when one more recalibration with the Node wins"
    elif best.points >= 2 * card.points and not wanted:
        so = f"shortens {state.table.name(enemy)}’s PAD, so that {best.title} acts more often"
    else:
        return None
    return Point(Topic.CLOCK, f"may delete {card.title}, which {so}")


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
        name, own = line.before.name_of(model), model.player == player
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
            yield True, Point(Topic.NOISE, f"strands {line.before.name_of(enemy)} in the noise")


def _ram(line: Line) -> int:
    """The RAM that a line spends, if later programs could have used it before it is refilled."""
    player = line.before.player
    if not line.before.side(player).pad:
        return 0
    return line.before.side(player).ram - line.after.side(player).ram


def _outdone(better: Line, whole: Sequence[Line]) -> Iterator[Point]:
    """The good deeds of a line that were not also done in the `whole` of what was played."""
    done = [point for line in whole for _, point in _deeds(line)]
    # After a shift, the same Node or Pylon goes by another square's name.
    holders = zip(better.after.control, whole[-1].after.control, strict=True)
    takes_more = any(ours == better.before.player != theirs for ours, theirs in holders)
    for good, point in _deeds(better):
        if good and point not in done and (takes_more or point.topic is not Topic.CAPTURE):
            yield point


def _points(better: Line, played: Line, later: Sequence[Line]) -> Iterator[tuple[bool, Point]]:
    """The differences between two lines: True for the better's gain, False for the other's cost."""
    yield from ((True, point) for point in _outdone(better, (played, *later)))
    ours = list(_deeds(better))
    yield from (deed for deed in _deeds(played) if not deed[0] and deed not in ours)
    if (backfire := _backfire(played)) and backfire != _backfire(better):
        yield False, backfire
    attack, made = _attack(better), _attack(played)
    if (clock := _hastens(played, made)) and not _hastens(better, attack):
        yield False, clock
    if attack:
        edge = _edge(played.before, attack.target, made and made.target)
        stronger = not made or (attack.share > made.share and attack.point != made.point)
        if edge or stronger:
            text = f"{attack.point.text}, who {edge}" if edge else attack.point.text
            yield True, Point(attack.point.topic, text, model=attack.target.id)
            if made and not clock:
                yield False, Point(Topic.ATTACK, f"{made.point.text} instead")
    if better.after.outcome or played.after.outcome:
        return
    # A line that stops at a roll may yet move on, so where it stands is settled only without CS.
    if played.closed or not any(budget.cs for budget in played.after.active.budgets):
        yield from risks.dangers(better, played, attack and attack.target)
        yield from risks.openings(better, played)
    yield from list(approaches.carried(better, played)) or approaches.approach(better, played)
    if (waste := _ram(played) - _ram(better)) > 0:
        yield False, Point(Topic.RAM, f"spends {waste} RAM that later programs could have used")
    player = played.before.player
    lead = [
        score[player - 1] - score[2 - player]
        for score in (objectives.score(line.after) for line in (better, played))
    ]
    if played.closed and lead[0] > lead[1]:
        yield False, Point(Topic.SCORE, f"ends {counted(lead[0] - lead[1], 'point')} worse off")


def reason(better: Line, played: Line, later: Sequence[Line] = ()) -> Explanation:
    """Explain why one line is better than another from the same position.

    `later` is what the player went on to do in that activation, after each roll.
    """
    found = dict.fromkeys(_points(better, played, later))
    points = sorted(found, key=lambda each: each[1].topic.value)
    gains, costs = ([point for good, point in points if good is side] for side in (True, False))
    return Explanation(tuple(gains[:_TOLD]), tuple(costs[:_TOLD]))


def sequel(why: Explanation, reply: PlayedActivation) -> str:
    """How the next activation punished a line: by a risk that it ran, or a target it spared."""
    spared = any(gain.model in reply.before.active.models for gain in why.gains if reply.decisions)
    harm = f"Then {reply.story}" if spared and achievement(reply) else ""
    return next(filter(None, (risks.came_true(cost, reply) for cost in why.costs)), harm)


def achievement(played: PlayedActivation) -> Topic | None:
    """The most important thing that an activation changed in its player's favour."""
    before, after, player = played.before, played.after, played.player
    enemies = [(old, after.models[old.id]) for old in before.enemies(player)]
    changes = {
        Topic.CACHE: before.cache != after.cache,
        Topic.DELETION: any(not new.bit for _, new in enemies),
        Topic.CAPTURE: sum(after.holdings(player)) > sum(before.holdings(player)),
        Topic.NOISE: any(after.in_noise(new) and not before.in_noise(old) for old, new in enemies),
        Topic.DAMAGE: any(new.stability < old.stability for old, new in enemies),
        Topic.SCORE: objectives.score(after)[player - 1] > objectives.score(before)[player - 1],
        Topic.RESULT: _won(after, player) and not played.by_hand,
    }
    return next((topic for topic, changed in changes.items() if changed), None)
