"""Aetherium as one game, from the boot phase to the result."""

from functools import partial
from typing import Any

from msgspec import Struct

from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import PACK, Pack
from operations.aetherium.model.rule_sets import FIRST, newest, rule_set
from operations.aetherium.model.upgrades import inside
from operations.aetherium.play import referee, turns, wording
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Begin, Boot, RollToChoose
from operations.aetherium.setup.laying import Laying, PlaceNode, PlacePylon, PlaceSchema
from operations.aetherium.setup.loading import ConfirmLoad, Load, Loading, Unload
from operations.core.record import Record
from operations.core.rules import Action
from operations.core.text import Id
from operations.core.tree import Events, Game, Upgrade
from operations.storage import formats

Position = Boot | Laying | Loading | Play

_SETUP = (RollToChoose, Begin, PlaceSchema, PlaceNode, PlacePylon, Load, Unload, ConfirmLoad)


class Start(Struct, frozen=True, omit_defaults=True):
    pack: Pack
    rules: Id = FIRST.id


def apply(state: Position, action: Action) -> tuple[Position, Events]:
    if isinstance(state, Play):
        return referee.apply(state, action)
    after, events = state.apply(action)
    if isinstance(after, Loading) and after.done:
        log = list(events)
        return turns.begin(after, log), tuple(log)
    return after, events


def view(state: Position, player: Player | None) -> Position:
    """What a player, or with None an onlooker, may see. Setup has no secrets."""
    return state.view(player) if isinstance(state, Play) else state


def _upgrade_pack(upgrade: Upgrade, line: dict[str, Any]) -> dict[str, Any]:
    """Upgrade a line of an older save. Only the pack in the heading has changed."""
    for pack in inside(line, "start", "pack"):
        upgrade(pack)
    return line


AETHERIUM: Game[Position] = Game(
    format=formats.GAME,
    version=3,
    noun="game",
    suffix=".aetherium",
    start=Start,
    actions=(*_SETUP, *referee.ACTIONS),
    begin=lambda start: Boot(start.pack, rule_set(start.rules)),
    apply=apply,
    tell=wording.tell,
    upgrades={old: partial(_upgrade_pack, upgrade) for old, upgrade in PACK.upgrades.items()},
)


def new_game(pack: Pack, seed: int | None = None) -> Record[Position]:
    return Record(AETHERIUM, Start(pack, newest().id), seed)
