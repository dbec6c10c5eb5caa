"""Two sides of a game, and a third party's ways of tampering with what passes between them."""

from random import Random

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.choosing import random_action
from operations.aetherium.model.layout import opponent
from operations.aetherium.model.pack import built_in
from operations.aetherium.play import legal, report
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.remote.codes import next_codes, paste, read_codes
from operations.aetherium.remote.faults import Rejected
from operations.aetherium.remote.hashing import chained, check
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import VERSION, Message, data_of
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.laying import Laying
from operations.storage import saves
from tests.operations.aetherium.play.scenes import RELEASED
from tests.released import digests

TOKENS = "service-denial"


def reopened(side):
    opened = saves.loads(saves.dumps(side.record), AETHERIUM, "save")
    assert (opened.damage, opened.warnings) == (None, [])
    return Match(opened.record)


def unsent(side):
    """What it would send next, as plain data to alter."""
    return [dict(entry) for entry in side.umpire.entries[side.me][side.delivered :]]


def forged(victim, *entries):
    """A message from an altered app: whatever entries it likes, under a true digest."""
    data = tuple(entry if isinstance(entry, dict) else data_of(entry) for entry in entries)
    digest = victim.umpire.digests[victim.friend][-1]
    for entry in data:
        digest = chained(digest, entry)
    vouched = check(
        victim.key, victim.friend, digest, victim.umpire.digests[victim.me][victim.sent]
    )
    return Message(VERSION, victim.id, victim.friend, victim.heard, victim.sent, data, vouched)


def why_rejected(victim, message):
    """Having checked that it changed nothing."""
    before = saves.dumps(victim.record), victim.record.state, victim.heard
    with pytest.raises(Rejected) as caught:
        paste(victim, read_codes(message)) if isinstance(message, str) else victim.receive(message)
    assert (saves.dumps(victim.record), victim.record.state, victim.heard) == before
    return caught.value.reason


def ready_server(operation, seed=0):
    """A Server with nothing left to lay."""
    random, game = Random(seed), new_game(built_in(), seed)
    game.act(default_begin(built_in(), operation))
    while isinstance(game.state, Laying):
        game.act(game.throw() if game.state.roll else game.state.random_action(random))
    return game.state.layout


def can_attack(state):
    acting = isinstance(state, Play) and state.phase is Phase.ACTING and not state.roll
    return acting and legal.attacks(state)


class Pair:
    def __init__(self, operation="tutorial", seed=1, pack=None, live=False, ahead=False, **begun):
        self.random, self.live = Random(seed), live
        pack = pack or RELEASED
        begin = replace(default_begin(pack, operation), **begun)
        host = Match.invite(pack, begin, self.random.randbytes(32))
        self.codes = next_codes(host)
        (invitation,) = read_codes(self.codes[0])
        secret = self.random.randbytes(32)
        guest = Match.join(invitation, "Guest", begin.collectives[1], secret=secret, ahead=ahead)
        self.sides = {1: host, 2: guest}
        if not ahead:
            self.settle()

    @property
    def mover(self):
        return next(side for side in self.sides.values() if not side.awaited)

    @property
    def waiter(self):
        return self.other(self.mover)

    def other(self, side):
        return self.sides[opponent(side.me)]

    def post(self, side):
        """What a side has to send, as messages."""
        if self.live:
            side.send_live()
            return [side.message(side.delivered, side.said, side.heard)]
        self.codes += (codes := next_codes(side))
        return read_codes(" ".join(codes))

    def send(self, side):
        return [self.other(side).receive(message) for message in self.post(side)]

    def settle(self):
        """Pass messages until neither has news."""
        while sum(any(self.send(side)) for side in self.sides.values()):
            pass

    def until(self, wanted, choose=None):
        """Play on until the mover's position is as wanted, and both sides know of it."""
        while not wanted(state := (side := self.mover).record.state):
            side.play(choose(state) if choose else random_action(state, self.random))
            if side.awaited:
                self.settle()
        self.settle()
        return self.mover

    def at(self, phase):
        return self.until(lambda state: isinstance(state, Play) and state.phase is phase)

    def idle(self, state):
        acting = isinstance(state, Play) and state.phase is Phase.ACTING
        return EndActivation() if acting else random_action(state, self.random)

    def finish(self):
        while not self.sides[1].over:
            side = self.mover
            side.play(random_action(side.record.state, self.random))
            if side.awaited:
                self.settle()

    def agree(self):
        """An end uncovers a side's own tokens at once, so there only the outcome is compared."""
        first, second = (
            ([*digests(side.record)][: -1 if side.over else None], report.summary(side.record))
            for side in self.sides.values()
        )
        return first == second
