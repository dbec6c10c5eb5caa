"""Sparring partners: plain scripts with the habits that people have, to test the computer on.

None of them uses the computer's evaluation. Each picks one action at a time.
"""

from collections.abc import Callable
from typing import NamedTuple

from geometry.masks import grid_of
from operations.aetherium.computer import setting_up
from operations.aetherium.computer.choosing import random_action
from operations.aetherium.computer.claims import cache_squares
from operations.aetherium.computer.distances import way_to
from operations.aetherium.model.layout import opponent
from operations.aetherium.play import capturing, foregone, legal, moving, objectives, referee
from operations.aetherium.play.actions import EndActivation, Move, OrderPad
from operations.aetherium.play.state import Phase
from operations.aetherium.setup import places
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Load, Loading


def _lead(state):
    """By how many points the acting player is ahead."""
    first, second = objectives.score(state)
    return first - second if state.player == 1 else second - first


def _shoot(state):
    """Attack the frailest enemy that is in sight."""
    attacks = legal.attacks(state)
    return min(attacks, key=lambda each: state.model_at(each.target).stability, default=None)


def _take(state):
    """Capture whatever is adjacent, or do what can be done with the cache."""
    return next(iter(legal.cache_actions(state) + legal.captures(state)), None)


def _download(state):
    return EndActivation() if capturing.downloader(state) else None


def _walk(state, goal_of):
    """Move the first model that has yet to, as near to its goal as its own CS takes it."""
    grid = state.server.grid
    for model in moving.movers(state):
        cs, goal, size = state.budget(model).cs, goal_of(state, model), model.card.base
        if cs >= model.card.cs and goal and not model.bit & goal:
            reach = sum(moving.destinations(state, model)[: cs + 1]) | grid.bit(model.at)
            reach = reach & grid.fitting(state.server.ground, size) or reach
            best = way_to(state.server, goal).nearest(reach)
            if best and not best & grid.bit(model.at):
                return Move(model.at, grid.closest(best, model.at))
    return None


def _range(model):
    return max((weapon.range for weapon in model.card.attacks), default=1)


def _beside_nodes(state, holders):
    nodes = zip(state.server.beside[: state.server.node_count], state.control, strict=False)
    return sum({beside for beside, holder in nodes if holder in holders})


def _the_fight(state, model):
    """A way out with the cache, or else the cache, a Node that it could take, or the enemy."""
    if capturing.carries(state, model):
        return capturing.exits(state, model.player)
    if state.cache and state.cache.carrier is None:
        return cache_squares(state)
    retakes = not foregone.beyond_means(model.card, (), state.pack, state.rules)
    nodes = _beside_nodes(state, (None, opponent(model.player)) if retakes else (None,))
    enemies = [each.footprint for each in state.enemies(model.player)]
    return nodes or state.server.grid.near(enemies, min(_range(model), 2))


def _firing_range(state, model):
    enemies = [each.footprint for each in state.enemies(model.player)]
    return state.server.grid.near(enemies, _range(model))


def _far_corner(state, model):
    """The ground that is furthest from the enemy."""
    enemies, ground = state.crowds[2 - model.player], state.server.ground & ~state.server.solid
    layers = reversed(way_to(state.server, enemies).layers) if enemies else ()
    return next((layer & ground for layer in layers if layer & ground), 0)


def _strand(state):
    """The shift that leaves the enemy furthest from a Node, or from the script's own models."""

    def remoteness(state):
        goal = _beside_nodes(state, (None, 1, 2)) or state.crowds[state.player - 1]
        return sum(map(way_to(state.server, goal).of, state.enemies(state.player)))

    gains = {each: remoteness(referee.resolved(state, each, [])) for each in legal.shifts(state)}
    best = max(gains, key=gains.get, default=None)
    return best if best and gains[best] > remoteness(state) else None


def _passes(state):
    return None


def _rushes(state):
    return _download(state) or _take(state) or _shoot(state) or _walk(state, _the_fight)


def _runs(state):
    return _shoot(state) or _walk(state, _far_corner)


def _stops(state):
    return _shoot(state) if _lead(state) > 0 else _rushes(state)


def _keeps_its_distance(state):
    def goal(state, model):
        return (_firing_range if state.budget(model).attacks else _far_corner)(state, model)

    return _take(state) or _shoot(state) or _walk(state, goal)


def _strands(state):
    return _rushes(state) or _strand(state)


def _digs_in(state):
    """It never walks, and shifts Schemas to put noise between itself and the enemy."""
    return _shoot(state) or _strand(state)


def _waits(state):
    """It shoots from where it stands, and goes for the Node only in the last two rounds."""
    if state.side(state.player).recalibrations < state.table.operation.rounds - 2:
        return _shoot(state)
    return _rushes(state)


class Habit(NamedTuple):
    """A script. `act` gives its next action in an activation, or None to end that."""

    act: Callable
    lead: int = 0  # points that it is given
    operation: str | None = None  # the only one in which the habit makes sense
    lean: bool = False  # it fields the dearest programs, so that it has few and each acts often
    held_out: bool = False  # of all fitting and tuning


HABITS = {
    "passes": Habit(_passes),
    "hides": Habit(_shoot, lead=1, operation="system-purge"),
    "huddles": Habit(_passes, lead=1, operation="system-purge"),
    "runs": Habit(_runs, lead=1, operation="system-purge"),
    "digs-in": Habit(_digs_in, lead=1, operation="system-purge"),
    "rushes": Habit(_rushes),
    "keeps-distance": Habit(_keeps_its_distance),
    "waits": Habit(_waits),
    "goes-lean": Habit(_rushes, lean=True, held_out=True),
    "stops": Habit(_stops, held_out=True),
    "strands": Habit(_strands, held_out=True),
}


def set_up(state, random, *, far):
    """A script's next action in setup: close to the fight, or as `far` from it as it can be."""
    if not far:
        if isinstance(state, Laying):
            return setting_up.lay(state, 6, random)[0]
        return setting_up.load(state, random)[0]
    action, layout = random_action(state, random), state.layout
    theirs = [each.at for each in layout.pylons_of(opponent(state.player))]

    def remoteness(at):
        return min(map(at.distance, theirs or [each.at for each in layout.schemas[:1]]), default=0)

    if isinstance(state, Laying) and state.need.stage is places.Stage.PYLON:
        return max(setting_up.sample(state, 30, random), key=lambda each: remoteness(each.at))
    if isinstance(action, Load):
        card, grid = next(c for c in state.cards if c.id == action.program), grid_of(layout.mat)
        free = state.places(card)
        squares = grid.squares(free & grid.fitting(places.ground(layout), card.base) or free)
        return Load(card.id, max(squares, key=remoteness))
    return action


def next_action(habit, state, random, *, far):
    if isinstance(state, Laying | Loading):
        return set_up(state, random, far=far)
    if state.phase is Phase.ORDERING:  # the Avatar last, to have the last word at the Node
        cards = sorted(state.table.cards(state.player), key=lambda card: card.points)
        return OrderPad(tuple(c.id for c in cards if c.id in state.side(state.player).order))
    if state.phase is Phase.ACTING:
        return habit.act(state) or EndActivation()
    return random_action(state, random)
