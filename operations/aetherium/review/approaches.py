"""Where a line leaves the models, measured against what the Operation has them head for."""

from collections.abc import Iterator, Sequence

from geometry.squares import Footprint
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.goals import Fixture
from operations.aetherium.model.layout import Node, Pylon, opponent
from operations.aetherium.play.state import Model, Play
from operations.aetherium.review.lines import Line
from operations.aetherium.review.points import Point, Topic, prize_name
from operations.core.text import counted

_NEARER = 2  # the least difference in squares that is worth a word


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
    if operation.hunts_avatars:
        avatars = [m for m in state.enemies(player) if m.card.kind is Kind.AVATAR]
        aims += [(prize_name(state, model), [model.footprint]) for model in avatars]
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


def _nearest(line: Line, aim: str) -> str:
    """An aim by its own name, if it is whichever is nearest of several Nodes or Pylons."""
    state = line.after
    models = [model for id in line.before.active.models if (model := state.models[id]).bit]
    spots = dict(_aims(state, models))[aim]
    spot = min(spots, key=lambda spot: min(spot.distance(each.footprint) for each in models))
    index = state.fixture_at(spot.at) if aim.endswith("to capture") else None
    return aim if index is None else f"the {state.server.fixtures[index]}"


def approach(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    """The most pressing aim that the better line ends nearer to."""
    if not better.closed or better.after.control != played.after.control:
        return  # it may yet move on, or they have different things left to capture
    ours, theirs = (_gaps(line, played.before.active.models) for line in (better, played))
    for aim, near in ours.items():
        far = theirs.get(aim, 0)
        if near and (far - near >= _NEARER or near == 1 < far):
            where = "beside" if near == 1 else f"{counted(far - near, 'square')} nearer to"
            yield True, Point(Topic.DISTANCE, f"gets {where} {_nearest(better, aim)}")
            return


def carried(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    """The first enemy that the better line takes out of its way, or a prize that it draws in."""
    for enemy in played.before.enemies(played.before.player):
        model = better.after.models[enemy.id]
        if model.at in (enemy.at, played.after.models[enemy.id].at):
            continue
        ours, theirs = (_gaps(line, [enemy.id]) for line in (better, played))
        gains = [(aim, gap - theirs[aim]) for aim, gap in ours.items() if aim in theirs]
        if prize_name(better.after, model) and gains and gains[-1][1] <= -_NEARER:
            gains = gains[-1:]
        else:
            gains = [(aim, gain) for aim, gain in gains if gain >= max(_NEARER, ours[aim] / 4)]
        for aim, gain in gains:
            way = f"{'further from' if gain > 0 else 'nearer to'} {aim}"
            gaps = f"{counted(ours[aim], 'square')}, not {theirs[aim]}"
            yield True, Point(Topic.CARRIED, f"puts {better.before.name_of(model)} {way} ({gaps})")
            return
