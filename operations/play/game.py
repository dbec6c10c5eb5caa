"""Aetherium as one game, from the boot phase to the result."""

from msgspec import Struct

from operations.core.record import Events, Game, Record
from operations.core.rules import Action
from operations.setup.boot import Begin, Boot, RollToChoose
from operations.setup.laying import Laying, PlaceNode, PlacePylon, PlaceSchema
from operations.setup.loading import ConfirmLoad, Load, Loading, Unload
from operations.setup.pack import Pack

Position = Boot | Laying | Loading


class Start(Struct, frozen=True):
    pack: Pack


def apply(state: Position, action: Action) -> tuple[Position, Events]:
    return state.apply(action)


AETHERIUM: Game[Position] = Game(
    format="aetherium-game",
    version=1,
    noun="game",
    suffix=".aetherium",
    start=Start,
    actions=(RollToChoose, Begin, PlaceSchema, PlaceNode, PlacePylon, Load, Unload, ConfirmLoad),
    begin=lambda start: Boot(start.pack),
    apply=apply,
)


def new_game(pack: Pack, seed: int | None = None) -> Record[Position]:
    return Record(AETHERIUM, Start(pack), seed)
