"""Voyages with chosen dice."""

from itertools import combinations

from msgspec.structs import replace

from operations.coiled import actions as do
from operations.coiled.actions import Enroll, EnterAnomaly, Jump, Launch, VoyageStart, dealt
from operations.coiled.game import VOYAGE, apply
from operations.coiled.harvest import is_voted
from operations.coiled.pack import built_in
from operations.coiled.scanner import ATTRIBUTES
from operations.coiled.state import ORBITS
from operations.core.dice import Rolled
from operations.core.record import Record
from operations.core.rules import Refusal

# Scan rolls: d4, d6, d8, d10, d00, d12, d20. No two of them share an attribute.
VESSEL = (1, 1, 1, 1, 100, 8, 9)
HARVESTER = (2, 2, 2, 2, 60, 6, 5)  # stability 8
EEB = (3, 3, 3, 3, 60, 5, 6)
CALM_STAR = 1


def new(crew=1, seed=1, **settings):
    settings.setdefault("pack", built_in())
    return Record(VOYAGE, VoyageStart(seats=dealt(crew), **settings), seed)


def play(record, *actions):
    """A tuple stands for the faces of the roll that is due."""
    for action in actions:
        record.act(Rolled(action, typed=True) if isinstance(action, tuple) else action)
    return record.state


def enrolled(crew=1, vessel=VESSEL, harvester=HARVESTER, **settings):
    record = new(crew, **settings)
    play(record, Launch(), vessel)
    for name in ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"][:crew]:
        play(record, Enroll(name), harvester)
    return record


def jump_dice(
    orbit=5,
    eebs=((2, 10),) * 4,
    cloud=(1, 10),
    rogue=(8, 10),
    rocky=(10, 10),
    giants=(10, 10),
    stability=10,
    star=CALM_STAR,
    cost=10,
):
    """The faces, and where they land. An EEB, the cloud and the rogue are (face, orbit)."""
    faces, orbits = zip(cloud, *eebs, rogue, strict=True)
    return (*faces, orbit, cost, stability, star), (*orbits, *rocky, *giants)


def arrived(record=None, **console):
    """In a system, by default in orbit V with 90 in the drive and everything else in X."""
    record = record or enrolled()
    play(record, Jump(own_anomaly=True), *jump_dice(**console), EnterAnomaly())
    return record


def adjusted(record, harvester=None, vessel=None, system=None, **changes):
    """The same voyage with its gauges set by hand. It can no longer be saved."""
    state = replace(record.state, **changes)
    if harvester is not None:
        state = replace(state, crew=tuple(replace(one, stability=harvester) for one in state.crew))
    if vessel is not None:
        state = replace(state, vessel=replace(state.vessel, stability=vessel))
    if system is not None:
        state = replace(state, system=replace(state.system, stability=system))
    root, record.steps = record.step_after(0), []
    root.state, root.next = state, []
    return record


def happened(record, kind):
    return [event for step in record.steps for event in step.events if isinstance(event, kind)]


def keys(book):
    """Each scene's key, and all that is told and asked in it."""
    return [
        (
            scene.key,
            [
                (p.key, getattr(p, "question", None) or getattr(p, "remarks", None))
                for p in scene.parts
            ],
        )
        for scene in book.scenes
    ]


def legal_actions(state):
    """All that a player may do now, with nothing typed in and every vote unanimous."""
    ballots = [(seat,) * len(state.crew) for seat in state.aboard]
    eebs = [eeb.number for eeb in state.within_reach]
    candidates = (
        *(
            do.Launch(),
            do.Enroll(),
            do.Jump(),
            do.Jump(own_anomaly=True),
            do.EnterAnomaly(),
            do.Decline(),
        ),
        *(
            do.Store(),
            do.Repair(),
            do.GoHome(),
            do.Claim(retire=True),
            do.Claim(retire=False),
            do.GoOut(),
        ),
        *(do.Transfer("full"), do.Transfer("partial")),
        *(do.Move(way, orbit) for way in do.Manoeuvre for orbit in ORBITS),
        *map(do.Scan, eebs),
        *(
            do.Harvest(eeb, earned, boost, votes)
            for eeb in ([0] if state.agenda else eebs)
            for size in range(len(ATTRIBUTES) + 1)
            for earned in combinations(ATTRIBUTES, size)
            for boost in (False, True)
            for votes in (ballots if is_voted(state) else [()])
        ),
    )
    for action in candidates:
        try:
            apply(state, action)
        except Refusal:
            continue
        yield action
