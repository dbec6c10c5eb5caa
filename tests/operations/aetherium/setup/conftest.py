import pytest

from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Layout, Node, Pylon, Schema
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.boot import Boot, default_begin
from operations.core.dice import Rolled

at = Square.named


def drawn(schemas="", nodes="", pylons="", mat=(30, 30), **more):
    """A layout from words such as "9:A1 7:J1", "A1" and "1:J1"."""

    def pairs(text):
        return [(int(word[0]), at(word[2:])) for word in text.split()]

    return Layout(
        mat=Mat(*mat),
        schemas=tuple(Schema(size, square) for size, square in pairs(schemas)),
        nodes=tuple(Node(at(name)) for name in nodes.split()),
        pylons=tuple(Pylon(square, player) for player, square in pairs(pylons)),
        **more,
    )


def begun(operation, layout, first=1):
    state, _ = Boot(built_in()).apply(default_begin(built_in(), operation, layout))
    return state.apply(Rolled((12, 1) if first == 1 else (1, 12)))[0]


@pytest.fixture
def pack():
    return built_in()
