from random import Random

from msgspec.structs import replace

from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Ground, Layout, Node, Pylon, Schema, Terrain
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.generate import generate
from operations.aetherium.workshop.balancing import scattered

PACK = built_in()
OPEN_OPERATIONS = [operation for operation in PACK.operations if operation.layout is None]
at = Square.named

_MAKERS = {
    "large": lambda square: Schema(9, square),
    "medium": lambda square: Schema(7, square),
    "small": lambda square: Schema(5, square),
    "node": Node,
    "one": lambda square: Pylon(square, 1),
    "two": lambda square: Pylon(square, 2),
    "resistor": lambda square: Terrain(square, Ground.RESISTOR),
    "obstacle": lambda square: Terrain(square, Ground.OBSTACLE),
}


def laid(mat=Mat(), operation=None, name="", **pieces):
    """laid(large="A1", one="J1 J9") has a large Schema and two Pylons of player 1."""
    layout = Layout(name=name, operation=operation, mat=mat, schemas=())
    for kind, squares in pieces.items():
        for square in squares.split():
            layout = layout.adding(_MAKERS[kind](at(square)))
    return layout


def random_layout(seed):
    random = Random(seed)
    layout = generate(PACK, random.choice(OPEN_OPERATIONS), Mat(30, 28), random)
    return replace(scattered(layout, PACK, random), name=f"Server {seed}")
