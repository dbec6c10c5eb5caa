"""The computer as a player: a view goes in, and its next actions come out."""

from random import Random

from msgspec import Struct

from operations.aetherium.computer import setting_up
from operations.aetherium.computer.appraisal import THRONG
from operations.aetherium.computer.planning import Style
from operations.aetherium.computer.reasons import reason
from operations.aetherium.computer.search import Effort, Search, entry
from operations.aetherium.model.abilities import Verb
from operations.aetherium.model.table import Seat
from operations.aetherium.play import legal
from operations.aetherium.play.actions import Attack, EndActivation, OrderPad
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.core.rules import Action

EFFORTS = {
    Seat.EASY: Effort(Style(steps=1, wary=False), 2000, candidates=3),
    Seat.NORMAL: Effort(Style(steps=2), 5000, candidates=3, depth=1, positions=150),
    Seat.HARD: Effort(Style(width=5, breadth=3), 40_000, candidates=8, depth=3, positions=3000),
}
# A position costs about the square of its models to value, so above this `hard` thinks as `normal`.
CROWD = 40
_USUAL = 80  # models in the game × choices in an activation, up to which `most` is not cut
_TRIES = {Seat.EASY: 3, Seat.NORMAL: 8, Seat.HARD: 60}  # places looked at during setup


class Choice(Struct, frozen=True):
    """Actions to apply in turn. They stop at a roll, or with the end of the activation."""

    actions: tuple[Action, ...]
    reason: str
    positions: int = 0


def random_action(state: Position, random: Random) -> Action:
    assert not isinstance(state, Boot)
    if isinstance(state, Laying):
        ways = state.printings(state.random_action(random))
        return random.choice(ways) if len(ways) > 1 else ways[0]
    if isinstance(state, Play):
        return legal.random_action(state, random)
    return state.random_action(random)


def _effort(level: Seat, view: Play) -> Effort:
    """Less for each choice where positions are dear, or an activation has many rolls."""
    models = len(view.models)
    effort = EFFORTS[Seat.NORMAL if level is Seat.HARD and models > CROWD else level]
    if models > THRONG and effort.depth:  # too few models are weighed to see far
        effort = effort._replace(candidates=1, depth=0)
    cards = [view.active.card] if view.activation else view.table.cards(view.player)
    choices = max(
        c.models * (1 + sum(exe.uses * exe.total(Verb.ATTACKS) for exe in c.exes)) for c in cards
    )
    return effort._replace(most=effort.most * _USUAL // max(models * choices, _USUAL))


def _activation(view: Play, search: Search) -> Choice:
    line = search.activation(view)
    actions = line.actions
    attack = next((n for n, action in enumerate(actions) if isinstance(action, Attack)), None)
    if attack is not None:
        actions = actions[: attack + 1]
    elif line.state.acting:
        actions += (EndActivation(),)
    return Choice(actions, reason(view, line), search.positions)


def choose(level: Seat, view: Position, seed: int) -> Choice:
    """For the player whom `to_act` names. The same view and seed give the same choice."""
    random = Random(seed)
    if level is Seat.RANDOM:
        return Choice((random_action(view, random),), "Chosen at random.")
    if isinstance(view, Laying):
        action, why = setting_up.lay(view, _TRIES[level], random)
        return Choice((action,), why)
    if isinstance(view, Loading):
        action, why = setting_up.load(view, random)
        return Choice((action,), why)
    assert isinstance(view, Play)
    view = view.view(view.player)  # so that not even a careless caller can show it a secret
    effort = _effort(level, view)
    if view.phase is Phase.TOKENS:
        action, why = setting_up.token(view, random)
        return Choice((action,), why)
    if view.phase is Phase.ENTERING:
        enter = entry(view)
        return Choice((enter,), f"Enter at {enter.at}, the shortest way into the fight.")
    if view.phase is Phase.ORDERING:
        search = Search(view.player, effort, random)
        order = search.order(view)
        titles = {card.id: card.title for card in view.table.cards(view.player)}
        why = f"Draw {', then '.join(titles[id] for id in order)}: that gains most this round."
        return Choice((OrderPad(order),), why, search.positions)
    if any(not budget.attacks for budget in view.active.budgets):
        # The activation has had its main search, before the roll.
        effort = effort._replace(
            positions=effort.positions // 3, candidates=(effort.candidates + 1) // 2
        )
    return _activation(view, Search(view.player, effort, random))
