"""Positions to test from. The cards and House numbers are the tests' own, so tuning breaks nothing.

   A      H        Q     W
 1        LLLLLLLLL
 2 MMMMMMMLLLLLLLLLMMMMMMM    L, M, S: large, medium and small Schemas
 3 MM1MMMMLLLLLLLLLMMMM2MM    1, 2: starting Pylons
 4 MMMMMMMLLLLNNLLLMMMMMMM    N: the Node
 5 MMMMMMMLLLLNNLLLMMMMMMM
   …  down to row 8 or 9
 9  SSSSS           SSSSS
12  S1SSS           SSS2S
"""

import pytest
from msgspec.structs import replace

from geometry.squares import Mat, Square
from operations.aetherium.model.abilities import Aim, Effect, Verb
from operations.aetherium.model.cards import Card, Exe, Formation, Kind, Weapon
from operations.aetherium.model.layout import Ground, Layout, Node, Pylon, Schema, Terrain
from operations.aetherium.model.pack import PACK as FORMAT
from operations.aetherium.model.pack import House
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.model.table import Table
from operations.aetherium.play import referee, turns
from operations.aetherium.play.actions import Attack, Capture, EndActivation, Move, OrderPad
from operations.aetherium.play.state import Phase
from operations.aetherium.setup.loading import Loaded, Loading
from operations.core.dice import Rolled
from operations.core.rules import Refusal
from tests.released import STORED

at = Square.named

HOUSE = House(
    point_limit=99,
    ram=4,
    ram_without_avatar=2,
    ram_per_node=1,
    noise_cs=1,
    noise_damage=1,
    linked_accuracy=1,
    critical_damage=1,
    shift_small=1,
    shift_medium=2,
    shift_large=3,
    pick_up_cs=1,
    escape_cs=2,
)
RELEASED = FORMAT.read(STORED / "aetherium-pack-1.toml")
PACK = replace(RELEASED, house=HOUSE)

GUN = Weapon(id="gun", title="Gun", range=4, accuracy=2, damage=2)
DOOM = Weapon(id="doom", title="Doom", range=30, accuracy=20, damage=30)


def exe(id, *effects, cs=1, **more):
    return Exe(id=id, title=id.title(), cs=cs, effects=effects, **more)


EXES = (
    exe("again", Effect(do=Verb.ATTACKS)),
    exe("mend", Effect(do=Verb.REPAIR, amount=2), target=Aim.FRIEND, range=2),
    exe("shove", Effect(do=Verb.PUSH, amount=3), target=Aim.MODEL, range=3, uses=2),
    exe("tap", Effect(do=Verb.RAM, amount=2), cs=2),
)


def _card(id, kind, **more):
    values = {"cs": 5, "oc": 2, "stability": 4, "firewall": 8, "attacks": (GUN, DOOM), "exes": EXES}
    return Card(id=id, title=id.title(), kind=kind, points=1, **values | more)


CARDS = {
    card.id: card
    for card in (
        _card("avatar", Kind.AVATAR),
        _card("function", Kind.FUNCTION),
        _card("runner", Kind.FUNCTION, cs=20),
        _card("chain", Kind.SUBROUTINE, models=3, formation=Formation.LINKED),
        _card("pair", Kind.SUBROUTINE, models=2, formation=Formation.SEGMENTED),
    )
}

ONE_NODE = Layout(
    mat=Mat(26, 20),
    schemas=(
        Schema(7, at("A2")),
        Schema(9, at("H1")),
        Schema(7, at("Q2")),
        Schema(5, at("B9")),
        Schema(5, at("R9")),
    ),
    nodes=(Node(at("L4")),),
    pylons=(Pylon(at("C3"), 1), Pylon(at("C12"), 1), Pylon(at("U3"), 2), Pylon(at("U12"), 2)),
)
TWO_NODES = ONE_NODE.adding(Schema(9, at("H10"))).adding(Node(at("L15")))
NO_NODE = replace(ONE_NODE, nodes=())


def with_terrain(resistors="", obstacles="", layout=ONE_NODE):
    kinds = ((resistors, Ground.RESISTOR), (obstacles, Ground.OBSTACLE))
    terrain = (Terrain(at(name), kind) for names, kind in kinds for name in names.split())
    return replace(layout, terrain=tuple(terrain))


class Scene:
    """Each side maps its programs, top card first, to their squares. Player 1 draws first."""

    def __init__(
        self,
        first,
        second,
        operation="tutorial",
        layout=ONE_NODE,
        pack=PACK,
        order=True,
        cards=(),
        rules=None,
    ):
        sides = {1: first, 2: second}
        known = CARDS | {card.id: card for card in cards}
        cards = tuple(tuple(known[id] for id in side) for side in sides.values())
        operation = pack.operation(operation) if isinstance(operation, str) else operation
        models = tuple(
            Loaded(player, known[id], at(name))
            for player, side in sides.items()
            for id, names in side.items()
            for name in names.split()
        )
        self.events, self._order = [], order
        table = Table(pack, rules or newest(), operation, ("Ann", "Bob"), cards)
        self.state = turns.begin(Loading(table, layout, 1, (), models), self.events)
        self._keep_order()

    def _keep_order(self):
        if self._order and self.state.phase is Phase.ORDERING:
            self.do(OrderPad(self.state.side(self.state.player).order))

    def do(self, *actions):
        for action in actions:
            self.state, events = referee.apply(self.state, action)
            self.events += events
            self._keep_order()
        return self

    def refusal(self, action):
        with pytest.raises(Refusal) as raised:
            referee.apply(self.state, action)
        assert referee.fault(self.state, action) == raised.value.fault
        return raised.value.fault

    def model(self, name):
        return self.state.model_at(at(name))

    def cs(self, name):
        return self.state.budget(self.model(name)).cs

    def ram(self, player=1):
        return self.state.side(player).ram

    def move(self, start, end):
        return self.do(Move(at(start), at(end)))

    def capture(self, start, target):
        return self.do(Capture(at(start), at(target)))

    def shoot(self, start, target, face=11, weapon="gun"):
        return self.do(Attack(at(start), at(target), weapon), Rolled((face,)))

    def delete(self, start, target):
        return self.shoot(start, target, weapon="doom")

    def end(self, times=1):
        return self.do(*[EndActivation()] * times)

    def until(self, player, program):
        """Pass until this program is drawn afresh."""
        self.end()
        while (self.state.player, self.state.active.card.id) != (player, program):
            self.end()
        return self

    def result(self):
        """Pass to the end of the game."""
        while not self.state.outcome:
            self.end()
        outcome = self.state.outcome
        return outcome.winner, outcome.reason, outcome.score
