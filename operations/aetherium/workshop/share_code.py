"""A layout as a short code for a chat. Every version of the code must be read for ever.

docs/layout-formats.md gives the format.
"""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from geometry.squares import Mat, Square
from operations.aetherium.model.layout import (
    Ground,
    Layout,
    ModelPlace,
    Node,
    Piece,
    Pylon,
    Schema,
    Terrain,
)
from operations.storage.files import FileError
from operations.storage.spelling import CutShort, body_of, heading_of, number, read_number, spelled
from operations.storage.typed import convert, plain

_SOURCE = "Share code"
_VERSION = 1

# A code holds places in these two tables, so they can never be reordered.
_OPERATIONS = (
    None,
    "tutorial",
    "avatar-assassination",
    "server-control",
    "system-purge",
    "digital-download",
    "critical-node",
    "service-denial",
)
_A1 = Square(0, 0)
_KINDS: tuple[Piece, ...] = (
    *(Schema(size, _A1, added) for added in (False, True) for size in (5, 7, 9)),
    *(Node(_A1, crowded) for crowded in (False, True)),
    *(Pylon(_A1, player, crowded) for crowded in (False, True) for player in (1, 2)),
    Terrain(_A1, Ground.RESISTOR),
    Terrain(_A1, Ground.OBSTACLE),
)
_KIND_SLOTS = 16

HEADING = heading_of("AETH")
_MAX_TEXT = 200_000


def _text(text: str) -> bytes:
    return number(len(text.encode())) + text.encode()


def _read_text(data: Iterator[int]) -> str:
    return bytes(islice(data, read_number(data))).decode()


def _tiles(layout: Layout) -> bytes:
    tiled = [
        number(4 * index + schema.turns) + _text(schema.tile)
        for index, schema in enumerate(layout.schemas)
        if schema.tile
    ]
    return number(len(tiled)) + b"".join(tiled)


def _models(layout: Layout) -> bytes:
    numbers = [each for model in layout.models for each in (*model.at, model.size)]
    return b"".join(map(number, [len(layout.models), *numbers]))


def share_code(layout: Layout) -> str:
    if layout.operation in _OPERATIONS:
        operation = number(_OPERATIONS.index(layout.operation))
    else:
        operation = number(len(_OPERATIONS)) + _text(layout.operation or "")
    stride = 1 + max((piece.at.x for piece in layout.pieces), default=0)
    numbers, last = [*layout.mat, stride, len(layout.pieces)], 0
    for piece in layout.pieces:
        step = piece.at.y * stride + piece.at.x - last
        last += step
        kind = piece.unnamed if isinstance(piece, Schema) else piece
        unsigned = 2 * step if step >= 0 else -2 * step - 1
        numbers.append(unsigned * _KIND_SLOTS + _KINDS.index(replace(kind, at=_A1)))
    body = _text(layout.name) + operation + b"".join(map(number, numbers))
    # Releases that know none of these pass over them, so they are left out only from the end.
    extras = [_text(layout.pack), _tiles(layout), _models(layout)]
    while extras and extras[-1] == number(0):
        extras.pop()
    body += b"".join(extras)
    return f"AETH{_VERSION}-{spelled(body)}"


def _unpacked(body: bytes) -> Layout:
    data = iter(body)
    name, known = _read_text(data), read_number(data)
    operation = _read_text(data) if known == len(_OPERATIONS) else _OPERATIONS[known]
    width, height, stride, count = (read_number(data) for _ in range(4))
    pieces, place = [], 0
    for _ in range(count):
        unsigned, kind = divmod(read_number(data), _KIND_SLOTS)
        place += -(unsigned + 1) // 2 if unsigned % 2 else unsigned // 2
        pieces.append(replace(_KINDS[kind], at=Square(place % stride, place // stride)))
    data = iter(bytes(data) + bytes(3))  # what is left out counts as empty
    pack, schemas = _read_text(data), [piece for piece in pieces if isinstance(piece, Schema)]
    for _ in range(read_number(data)):
        index, turns = divmod(read_number(data), 4)
        schemas[index] = replace(schemas[index], tile=_read_text(data), turns=turns)
    models = [
        replace(ModelPlace(Square(read_number(data), read_number(data))), size=read_number(data))
        for _ in range(read_number(data))
    ]
    layout = Layout(
        name=name,
        pack=pack,
        operation=operation,
        mat=Mat(width, height),
        schemas=tuple(schemas),
        nodes=tuple(piece for piece in pieces if isinstance(piece, Node)),
        pylons=tuple(piece for piece in pieces if isinstance(piece, Pylon)),
        terrain=tuple(piece for piece in pieces if isinstance(piece, Terrain)),
        models=tuple(models),
    )
    # Held to the limits of a layout file, so that whatever opens can be saved and opened again.
    return convert(plain(layout), Layout, [])


def from_code(text: str) -> Layout:
    """The first code in some text. Raises FileError."""
    text = text[:_MAX_TEXT]
    heading = HEADING.search(text)
    if not heading:
        raise FileError(_SOURCE, f'there is none in this text. One starts with "AETH{_VERSION}-"')
    if int(heading[1]) > _VERSION:
        newer = f"it is version {int(heading[1])}, from a newer release. Update the app to open it"
        raise FileError(_SOURCE, newer)
    try:
        if int(heading[1]) < 1:
            raise ValueError("no such version")
        return _unpacked(body_of(text[heading.end() :]))
    except CutShort as error:
        missing = "part of it is missing or changed. Copy the whole code again"
        raise FileError(_SOURCE, missing) from error
    except (ValueError, IndexError, ZeroDivisionError) as error:
        raise FileError(_SOURCE, "it is damaged. Copy the whole code again") from error
