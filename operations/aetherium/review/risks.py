"""What a line leaves open for the next activations: models to attack, and pieces to capture."""

from collections.abc import Iterable, Iterator

from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.play import capturing, moving, objectives, threats
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Play
from operations.aetherium.review.activations import PlayedActivation
from operations.aetherium.review.lines import Line
from operations.aetherium.review.points import Point, Topic, prize_name
from operations.core.text import listed

_DANGER = 0.5  # the least difference in likely damage that is worth a word


def _likely(faced: list[threats.Threat]) -> float:
    return sum(float(threat.chance) * threat.weapon.damage for threat in faced)


def _programs(line: Line, models: Iterable[Model]) -> str:
    """Models by their programs' names, which are fewer."""
    names = dict.fromkeys(line.before.name_of(each, whole=True) for each in models)
    return listed([*names] if len(names) < 4 else [*[*names][:2], f"{len(names) - 2} others"])


def dangers(better: Line, played: Line, target: Model | None) -> Iterator[tuple[bool, Point]]:
    """The model that the line played exposes most, and the enemy that it lets off most.

    A threat to the better line's `target` is left out, since the attack says more.
    """
    player = played.before.player
    for side in (player, opponent(player)):
        worse, safer = (played, better) if side == player else (better, played)
        state = worse.after
        then, now = threats.exposure(safer.after, side), threats.exposure(state, side)
        ranks = {
            id: (bool(prize_name(state, state.models[id])), extra / state.models[id].stability)
            for id in now
            if id in then and (extra := _likely(now[id]) - _likely(then[id])) >= _DANGER
        }
        if not ranks:
            continue
        id = max(ranks, key=ranks.__getitem__)
        model, anyway = state.models[id], {each.attacker.id for each in then[id]}
        attackers = [each.attacker for each in now[id]]
        who = _programs(worse, [each for each in attackers if each.id not in anyway] or attackers)
        name, prize = worse.before.name_of(model), prize_name(state, model)
        if side == player:
            fatal = sum(each.weapon.damage for each in now[id]) >= model.stability
            stakes = ", and in danger of deletion" if fatal else ""
            topic = Topic.PRIZE if prize else Topic.DANGER
            yield False, Point(topic, f"leaves {name} open to {who}{stakes}", model=id)
        elif better.idle:
            yield False, Point(Topic.THREAT, f"takes {name} out of reach of {who}")
        elif not (target and target.id == id):
            yield True, Point(Topic.THREAT, f"threatens {name} with {who}")


def _takers(state: Play, player: Player) -> dict[int, list[Model]]:
    """By each Node's or Pylon's index, a player's models that could next walk up and take it."""
    found: dict[int, list[Model]] = {}
    grid = state.server.grid
    for model in state.enemies(opponent(player)):
        then = threats.next_activation(state, model)
        layers, cs = moving.destinations(then, model), spendable(then, model)
        for index, beside in enumerate(state.server.beside):
            spare = cs - capturing.capture_cost(then, index, player)
            if state.control[index] != player and spare >= 0:
                places = grid.bit(model.at) | sum(layers[: spare + 1])
                if places & grid.covering(beside, model.card.base):
                    found.setdefault(index, []).append(model)
    return found


def openings(better: Line, played: Line) -> Iterator[tuple[bool, Point]]:
    """The Nodes and Pylons that only one of the lines lets the enemy, or the player, take next."""
    player, state = played.before.player, played.after
    goals = (goal for goal in state.table.operation.goals if goal.piece)
    wanted = {index for goal in goals for index in objectives.pieces(state, goal)}
    for side, open_in, shut_in in ((opponent(player), played, better), (player, better, played)):
        takers, others = _takers(open_in.after, side), _takers(shut_in.after, side)
        for index in sorted(wanted & takers.keys() - others.keys())[:1]:
            fixture, who = open_in.after.server.fixtures[index], _programs(open_in, takers[index])
            if side != player:
                yield False, Point(Topic.OPENING, f"lets {who} take the {fixture}", fixture=index)
            elif state.control[index] != player and not better.idle:
                yield True, Point(Topic.THREAT, f"leaves {who} ready to capture the {fixture}")


def came_true(risk: Point, reply: PlayedActivation) -> str:
    """A sentence on how the opponent's reply made a risk real. Empty if it did not."""
    before, after, who = reply.before, reply.after, reply.card.title
    if risk.fixture is not None and before.control[risk.fixture] != after.control[risk.fixture]:
        return f"{who} then captured it."
    if risk.model is not None and reply.player != before.models[risk.model].player:
        old, new = before.models[risk.model], after.models[risk.model]
        if lost := max(old.stability - new.stability, 0):
            did = f"hit {old.name} for {lost}" if new.stability else f"deleted {old.name}"
            return f"{who} then {did}."
    return ""
