"""What anyone at the table could see of a position, as a digest.

`stored/replays/digests.json` holds one for each step of each released save beside it. They were
taken by the release that wrote the saves, so this may follow a rename but never see anything else.
"""

import json
from hashlib import blake2b
from pathlib import Path

STORED = Path(__file__).parent / "stored"
REPLAYS = STORED / "replays"


def _layout(layout):
    return [
        list(layout.mat),
        [(each.size, each.at, each.added) for each in layout.schemas],
        [(each.at, each.crowded) for each in layout.nodes],
        [(each.at, each.player, each.crowded) for each in layout.pylons],
        [(each.at, each.kind) for each in layout.terrain],
    ]


def _play(state):
    active, cache, outcome = state.activation, state.cache, state.outcome
    return [
        (state.phase, state.activations, state.control),
        [(m.status, m.stability, m.bit and (m.at, m.facing)) for m in state.models],
        [
            (s.order, s.pad, s.ram, s.tallies, s.tokens, s.awarded, [c.id for c in s.deleted])
            for s in state.sides
        ],
        active and (active.card.id, [(b.cs, b.oc, b.attacks) for b in active.budgets]),
        cache and (cache.carrier, cache.dropped),
        outcome and (outcome.winner, outcome.reason, outcome.outright, outcome.score),
    ]


def _game(state):
    phase = type(state).__name__
    if phase == "Boot":
        return [state.names, state.chooser]
    seen = [phase, state.player, state.table.names, _layout(state.layout)]
    if phase == "Loading":
        return [*seen, [(m.player, m.card.id, m.at) for m in state.models]]
    return [*seen, _play(state.view(None))] if phase == "Play" else seen


def _voyage(state):
    vessel, system, asked = state.vessel, state.system, state.question
    bodies = (system.cloud, system.rogue, *system.rocky, *system.giants) if system else ()
    return [
        (state.orbit, state.drive, state.coils, state.jumps),
        (state.harvesters, state.vessels, state.systems_collapsed),
        asked and (asked.ask.name, asked.seat, asked.energy),
        vessel and (vessel.reading, vessel.stability, vessel.wrecked),
        [h and (h.name, h.reading, h.stability, h.harvests, h.retired) for h in state.crew],
        system and (system.star, system.stability, system.rogue_met),
        [(body.face, body.orbit) for body in bodies],
        [(e.number, e.face, e.orbit, e.reading, e.spent) for e in state.eebs],
    ]


def digests(record):
    public = _voyage if record.game.noun == "voyage" else _game
    for step in record.steps:
        roll = step.state.roll
        seen = json.dumps([public(step.state), roll and roll.dice])
        yield blake2b(seen.encode(), digest_size=4).hexdigest()
