"""Positions on the sample pack, which has every part that a pack can hold."""

from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Layout, Node, Pylon, Schema
from operations.aetherium.play import actions
from operations.aetherium.play.game import new_game
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.laying import PlaceSchema
from operations.aetherium.setup.loading import ConfirmLoad, Load
from operations.core.dice import Rolled
from tests.desktop.hands import settle
from tests.operations.aetherium.play.random_packs import SAMPLE

at = Square.named

SERVER = Layout(
    mat=Mat(),
    schemas=(
        *(Schema(9, at("K11")), Schema(7, at("D12")), Schema(7, at("T12"))),
        *(Schema(5, at("M6")), Schema(5, at("M20"))),
    ),
    nodes=(Node(at("O15")),),
    pylons=(Pylon(at("E13"), 1), Pylon(at("O6"), 1), Pylon(at("Y17"), 2), Pylon(at("O24"), 2)),
)
LOADS = (
    "forgemaster F13, colossus D15, haulers F14, haulers F16, sapper E12",
    "will X17, netter Y16, sparks X15, sparks Y15, sparks Z15",
)


def opened(window, layout=None, operation="skirmish"):
    """Player 1 has won diagnostics."""
    record = new_game(SAMPLE, 1)
    record.act(default_begin(SAMPLE, operation, layout))
    record.act(Rolled((6, 1)))
    window.game.document.open(record)
    window.show_page("game")
    settle()
    return window.game


def acting(window, program, **places):
    """With a program about to act, and the first model of some programs put elsewhere."""
    page = opened(window, SERVER)
    moves = []
    for side in LOADS:
        pairs = (each.split() for each in side.split(", "))
        moves += [*(Load(id, at(square)) for id, square in pairs), ConfirmLoad()]
    assert page.document.act(*moves)
    state = page.document.state
    owners = {each.card.id: each.player for each in state.models}
    moves = [actions.OverrideModel(owners[id], id, at=at(to)) for id, to in places.items()]
    moves += [
        actions.OrderPad(tuple(sorted(side.order, key=lambda id: id != program)))
        for side in state.sides
    ]
    assert page.document.act(*moves, *[actions.EndActivation()] * (owners[program] - 1))
    settle()
    return page


def model(page, program):
    return next(each for each in page.document.state.models if each.card.id == program)


def blank(action):
    """Without the tile that the tray put in hand."""
    return PlaceSchema(action.size, action.at) if isinstance(action, PlaceSchema) else action
