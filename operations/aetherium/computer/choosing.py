"""The computer as a player: a view goes in, and its next actions come out."""

from random import Random

from msgspec import Struct

from operations.aetherium.computer import setting_up, setup_search
from operations.aetherium.computer.conceding import is_hopeless
from operations.aetherium.computer.planning import Beam
from operations.aetherium.computer.reasons import reason
from operations.aetherium.computer.search import Effort, Search, until_a_roll
from operations.aetherium.computer.temper import Temper
from operations.aetherium.model.table import Seat
from operations.aetherium.play import legal
from operations.aetherium.play.actions import OrderPad
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.core.rules import Action

EFFORTS = {
    Seat.EASY: Effort(
        Beam(shifts=False, steps=2, rare=0.12), 800, 6, temper=Temper(0.35, careless=True)
    ),
    Seat.NORMAL: Effort(Beam(width=2, breadth=2), 900, 4, endgame=4, temper=Temper(daring=0.35)),
    Seat.HARD: Effort(
        Beam(width=12, breadth=5),
        22_000,
        16,
        depth=4,
        temper=Temper(daring=0.1),
        sharp=Beam(3, 2, rare=0.12),
    ),
}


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


def choose(level: Seat, view: Position, seed: int) -> Choice:
    """The next actions of the player to act. The same view and seed give the same choice."""
    random = Random(seed)
    if level is Seat.RANDOM:
        return Choice((random_action(view, random),), "Chosen at random.")
    if isinstance(view, Laying):
        action, why = setup_search.lay(view, EFFORTS[level], random)
        return Choice((action,), why)
    if isinstance(view, Loading):
        return Choice(*setup_search.load(view, EFFORTS[level], random))
    assert isinstance(view, Play)
    view = view.view(view.player)  # so that not even a careless caller can show it a secret
    if view.phase is Phase.TOKENS:
        action, why = setting_up.token(view, random)
        return Choice((action,), why)
    search = Search(view, EFFORTS[level], random)
    if view.phase is Phase.ENTERING:
        enter = search.entry()
        return Choice((enter,), f"Enter at {enter.at}, the best way into the fight.")
    if view.phase is Phase.ORDERING:
        order = search.order()
        titles = {card.id: card.title for card in view.table.cards(view.player)}
        why = f"Draw {', then '.join(titles[id] for id in order)}: that gains most this round."
        return Choice((OrderPad(order),), why, search.positions)
    line = search.best(search.lines())
    return Choice(until_a_roll(line), reason(view, line), search.positions)


def decide(level: Seat, view: Position, seed: int) -> Choice:
    """What the computer does in a seat of its own: unlike an adviser, it concedes a lost game."""
    if level is not Seat.RANDOM and isinstance(view, Play) and is_hopeless(view):
        return Choice((resignation(view.player),), "Resign: the game cannot be won.")
    return choose(level, view, seed)
