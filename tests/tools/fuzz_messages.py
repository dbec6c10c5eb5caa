"""`python -m tests.tools.fuzz_messages [COUNT [SEED]]` sends made-up messages.

Each must be rejected and change nothing, or else leave a game that can be saved and opened.
Most come under a true checksum and digest, so that they get as far as the rules.
"""

import json
import sys
import zlib
from base64 import b64encode
from collections import Counter
from copy import deepcopy
from random import Random

from operations.aetherium.play.actions import OverrideRam
from operations.aetherium.play.state import Phase
from operations.aetherium.remote.codes import paste, read_codes
from operations.aetherium.remote.faults import Rejected
from operations.aetherium.remote.live import Session
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import data_of
from operations.aetherium.remote.proposal import proposal_of
from operations.storage.spelling import spelled
from tests.operations.aetherium.remote.sides import TOKENS, Pair, forged, reopened

_ODD = [
    *(-1, 0, 1, 2, 3, 12, 99, 10**6, 10**30, 0.5, float("nan"), True, None, [], {}, [[]], [None]),
    *("", "A1", "H7", "ZZZ9999", "棋", "\ud800", "\0", "x" * 5000, "A" * 22 + "==", "A" * 32),
]


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def _mutated(value, donors, random):
    value = deepcopy(value)
    for _ in range(random.choice((0, 1, 1, 1, 2, 4))):
        if places := list(_places(value)):
            (holder, key), luck = random.choice(places), random.random()
            donor, name = random.choice(list(_places(random.choice(donors))))
            if luck < 0.15:
                del holder[key]
            elif luck < 0.3 and isinstance(holder, dict):
                holder[str(name)] = deepcopy(donor[name])
            else:
                holder[key] = deepcopy(donor[name] if luck < 0.6 else random.choice(_ODD))
    return value


def _code(data, random):
    raw = bytearray(json.dumps(data).encode())
    if random.random() < 0.05:
        raw[random.randrange(len(raw))] = random.randrange(256)
    packed = bytearray(zlib.compress(raw, 1, -15))
    if random.random() < 0.05:
        packed[random.randrange(len(packed))] = random.randrange(256)
    return f"AETHTURN1-{spelled(bytes(packed))}"


def _scene(random):
    """A side partway through a game, and all that its friend said in the rest of it."""
    pair = Pair(random.choice(["tutorial", TOKENS]), random.random(), live=random.random() < 0.3)
    pair.at(random.choice([Phase.ORDERING, Phase.ACTING]))
    cheat, victim = pair.mover, reopened(pair.waiter)
    cheat.play(OverrideRam(1, 1))
    cheat.chat("Hello")
    pair.until(lambda state: state.activations > 3 or state.outcome)
    return victim, cheat.umpire.entries[cheat.me], pair.codes[0]


def run(count, seed):
    random, found = Random(seed), Counter()
    for number in range(count):
        if number % 200 == 0:
            fresh, said, invitation = _scene(random)
            victim = reopened(fresh)
        state, posts = victim.record.state, len(victim.record.posts)
        try:
            if number % 20 == 0:
                data = _mutated(data_of(read_codes(invitation)[0]), said, random)
                (message,) = read_codes(_code(data, random))
                Match.join(message, "Guest", proposal_of(message).begin.collectives[1])
            else:
                run = said[victim.heard :][: random.randint(1, 5)]
                run = _mutated(run + random.sample(said, random.randint(0, 1)), said[1:], random)
                data = data_of(forged(victim)) | {"entries": run}
                if all(isinstance(entry, dict) for entry in run):
                    data["check"] = b64encode(forged(victim, *run).check).decode()
                data = _mutated(data, said[1:], random) if random.random() < 0.1 else data
                if number % 3:
                    paste(victim, read_codes(_code(data, random)))
                else:
                    frame = _mutated({"version": 1}, said[1:], random) | {"message": data}
                    Session(victim).hear(json.dumps(frame).encode())
                assert reopened(victim).record.state == victim.record.state
                victim = reopened(fresh)
            found[None] += 1
        except Rejected as rejected:
            assert victim.record.state == state
            assert len(victim.record.posts) == posts
            found[rejected.reason] += 1
    return found


if __name__ == "__main__":
    count, seed = (*map(int, sys.argv[1:]), *(10_000, 0)[len(sys.argv) - 1 :])
    for reason, times in run(count, seed).most_common():
        print(f"{times:7} {reason or 'taken'}")
