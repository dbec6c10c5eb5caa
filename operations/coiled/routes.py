"""Advice on getting about: the ways to each orbit, what they cost and what they risk."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

import networkx as nx
from msgspec import Struct
from msgspec.structs import replace

from operations.coiled.actions import Manoeuvre, Move, Transfer
from operations.coiled.names import Names
from operations.coiled.navigate import price, skip_reaches, transferable
from operations.coiled.state import ORBITS, Voyage, roman
from operations.coiled.wording import sentences
from operations.core.rules import Fault

# To compare routes, all that is not drive energy is given a worth in it.
_STABILITY = 25
_ANOMALY = 30
_ROGUE_STAR = 60
_MOVE = 0.1
_STOP_SHORT = 0.01  # so that of two routes at one price, the plainer wins
_DANGER = 1000
_PLENTY = 200  # of drive: no route needs more, and each further level enlarges the graph


class Route(Struct, frozen=True):
    """A way to an orbit. `drive` leaves out a Hop's d00, and `danger` is what may be lost."""

    moves: tuple[Move, ...]
    drive: int
    stability: int
    meets: tuple[str, ...]
    danger: str
    weight: float
    transfer: Transfer | None = None  # to be made before setting out

    @property
    def name(self) -> str:
        legs = [f"{move.way.title()} to {roman(move.to)}" for move in self.moves]
        ways = {move.way for move in self.moves}
        if len(legs) > 1 and len(ways) == 1:
            legs = [f"{len(legs)} {ways.pop().title()}s to {roman(self.moves[-1].to)}"]
        return ", ".join(["Transfer", *legs] if self.transfer else legs)

    @property
    def cost(self) -> str:
        parts = (
            f"{self.drive} drive" if self.drive else "",
            "d00 drive + an anomaly" if self.moves[-1].way is Manoeuvre.HOP else "",
            f"{self.stability} Harvester stability" if self.stability else "",
        )
        return " + ".join(part for part in parts if part) or "free"

    @property
    def outlook(self) -> str:
        return sentences(
            f"First empties a {self.transfer.coil} coil into the drive." if self.transfer else "",
            f"Meets {' and '.join(self.meets)}." if self.meets else "",
            self.danger,
        )


def cloud_effect(state: Voyage) -> str:
    cloud = state.cloud

    def listed(*changes: tuple[str, int]) -> str:
        return " and ".join(f"{name}{by}" for name, by in changes if by) or "nothing"

    damage = listed(("drive −", cloud.drive_damage), ("vessel −", cloud.vessel_damage))
    prize = listed(("drive +", cloud.drive_prize), ("coils +", cloud.coils_prize))
    return f"harvest roll: {prize}, or {damage}" if cloud.harvest_roll else damage


def rogue_effect(state: Voyage) -> str:
    if state.rogue.acts_as == "monolith":
        return "offers a free Jump"
    if state.here.rogue_met:
        return ""
    return "a second star type applies" if state.rogue.acts_as == "star" else "harmless"


def contents(state: Voyage, orbit: int, names: Names) -> str:
    """What is in an orbit."""
    system, numbers = state.here, state.numbers
    things = [
        (state.orbit, "your vessel"),
        *(
            (eeb.orbit, f"{names.eeb(state, eeb)} {'(spent)' if eeb.spent else f'×{eeb.face}'}")
            for eeb in system.eebs
        ),
        (system.cloud.orbit, state.cloud.name),
        (system.rogue.orbit, state.rogue.name),
        *((body.orbit, f"gas giant (Skip {numbers.giant_skip})") for body in system.giants),
        *((body.orbit, f"rocky planet (Skip {numbers.rocky_skip})") for body in system.rocky),
    ]
    return ", ".join(name for where, name in things if where == orbit) or "empty"


def _second_star(state: Voyage, orbit: int) -> bool:
    system = state.here
    return orbit == system.rogue.orbit and not system.rogue_met and state.rogue.acts_as == "star"


def _leg(state: Voyage, move: Move, cost: int, drive: int) -> tuple[int, float]:
    """The drive left after a move, and the move's weight."""
    weight, left = _MOVE + min(cost, drive), max(0, drive - cost)
    if move.way is Manoeuvre.HOP:
        faces = state.start.d00.faces
        weight += _ANOMALY + sum(min(face, drive) for face in faces) / len(faces)
    if move.way is Manoeuvre.SKIP and cost:
        weight += _STOP_SHORT
    if move.way is Manoeuvre.DRIFT:
        weight += _STABILITY * state.numbers.drift_cost
    if move.to == state.here.cloud.orbit:
        cloud = state.cloud
        weight += cloud.drive_damage + _STABILITY * cloud.vessel_damage
        left = max(0, left - cloud.drive_damage)
    return left, weight + (_ROGUE_STAR if _second_star(state, move.to) else 0)


def anomaly_danger(state: Voyage, harvester: int = 0, vessel: int = 0, hop: bool = False) -> str:
    """What the pack's worst anomalies could finish off, after this much other harm."""
    assert state.vessel
    table = state.pack.jump_anomalies
    weakest = min(one.stability for one in state.aboard.values()) - harvester
    at_risk = {
        "collapse the system": hop and state.here.stability + min(a.system for a in table) <= 0,
        "wreck the vessel": state.vessel.stability - vessel + min(a.vessel for a in table) <= 0,
        "kill a Harvester": weakest + min(a.harvester for a in table) <= 0,
    }
    risks = " or ".join(risk for risk, possible in at_risk.items() if possible)
    return f"The anomaly could {risks}." if risks else ""


def _route(state: Voyage, moves: tuple[Move, ...]) -> Route | None:
    """What these moves cost and risk, or None if the drive would run dry on the way."""
    assert state.vessel
    system, orbit, drive = state.here, state.orbit, state.drive
    spent = strain = damage = 0
    weight = 0.0
    meets: dict[str, None] = {}
    for move in moves:
        cost = price(state, move, orbit, drive)
        if isinstance(cost, Fault):
            return None
        spent += min(cost, drive)
        drive, leg = _leg(state, move, cost, drive)
        orbit, weight = move.to, weight + leg
        strain += state.numbers.drift_cost if move.way is Manoeuvre.DRIFT else 0
        if orbit == system.cloud.orbit:
            damage += state.cloud.vessel_damage
            meets[f"{state.cloud.name} in {roman(orbit)} ({cloud_effect(state)})"] = None
        if orbit == system.rogue.orbit and rogue_effect(state):
            meets[f"{state.rogue.name} in {roman(orbit)} ({rogue_effect(state)})"] = None
    doomed = " and ".join(one.name for one in state.aboard.values() if one.stability <= strain)
    wreck = "A failed roll in the cloud" if state.cloud.harvest_roll else "The cloud"
    unstable = system.stability + min(star.system for star in state.pack.stars) <= 0
    danger = sentences(
        f"The drifting will kill {doomed}." if doomed else "",
        f"{wreck} will wreck the vessel." if damage >= state.vessel.stability else "",
        "The rogue star could collapse the system."
        if unstable and any(_second_star(state, move.to) for move in moves)
        else "",
        anomaly_danger(state, strain, damage, hop=True) if moves[-1].way is Manoeuvre.HOP else "",
    )
    return Route(moves, spent, strain, tuple(meets), danger, weight + (_DANGER if danger else 0))


def cheapest(
    state: Voyage, targets: Collection[int] = ORBITS, ways: Collection[Manoeuvre] = tuple(Manoeuvre)
) -> dict[int, Route]:
    """The best route to each of `targets` that can be reached with the drive as it is."""
    # An empty drive closes most moves. Tracking its level makes the graph ten times the size,
    # so that is only done when a route found without it runs dry or is dangerous.
    paths = _paths(state, targets, ways, track_drive=False)
    shortest = {moves[-1].to: moves for moves in reversed(paths)}
    found = [_route(state, moves) for moves in shortest.values()]
    if not all(route and not route.danger for route in found):
        found = [_route(state, moves) for moves in _paths(state, targets, ways, track_drive=True)]
    routes: dict[int, Route] = {}
    for route in sorted(filter(None, found), key=lambda route: route.weight):
        routes.setdefault(route.moves[-1].to, route)
    return routes


def _paths(
    state: Voyage, targets: Collection[int], ways: Collection[Manoeuvre], track_drive: bool
) -> list[tuple[Move, ...]]:
    """Paths over nodes (orbit, drive), shortest first. A Hop's cost is unknown, so it ends one."""
    origin, unknown = (state.orbit, min(state.drive, _PLENTY)), -1
    graph: Any = nx.DiGraph()
    graph.add_node(origin)
    waiting = [origin]
    while waiting:
        node = orbit, drive = waiting.pop()
        best: dict[tuple[int, int], tuple[float, Move]] = {}
        for move in _candidates(state, orbit, targets, ways):
            cost = price(state, move, orbit, drive)
            if not isinstance(cost, Fault):
                left, weight = _leg(state, move, cost, drive)
                end = (
                    move.to,
                    unknown if move.way is Manoeuvre.HOP else left if track_drive else drive,
                )
                if end not in best or weight < best[end][0]:
                    best[end] = weight, move
        waiting += [end for end in best if end not in graph and end[1] != unknown]
        graph.add_edges_from((node, end, {"weight": w, "move": m}) for end, (w, m) in best.items())
    search: Any = nx.single_source_dijkstra(graph, origin)
    lengths, paths = search
    return [
        tuple(graph[start][end]["move"] for start, end in pairwise(paths[node]))
        for node in sorted(lengths, key=lambda node: (lengths[node], node))
        if node[0] in targets and node[0] != state.orbit
    ]


def _candidates(
    state: Voyage, orbit: int, targets: Collection[int], ways: Collection[Manoeuvre]
) -> Iterator[Move]:
    for way in ways:
        reach = max(skip_reaches(state, orbit), default=0) if way is Manoeuvre.SKIP else 1
        ends = targets if way is Manoeuvre.HOP else range(orbit - reach, orbit + reach + 1)
        yield from (Move(way, to) for to in ends if to != orbit)


def handy_transfer(state: Voyage) -> Transfer | None:
    """The smallest transfer that can be made."""
    transfers = (Transfer("partial"), Transfer("full"))
    return next((transfer for transfer in transfers if transferable(state, transfer)[0]), None)


def all_ways(state: Voyage) -> dict[int, list[Route]]:
    """For each orbit, the best route and the best by each kind of move alone, cheapest first."""
    found: dict[int, dict[tuple[Move, ...], Route]] = {orbit: {} for orbit in ORBITS}
    for ways in (tuple(Manoeuvre), *((way,) for way in Manoeuvre)):
        for orbit, route in cheapest(state, ways=ways).items():
            found[orbit][route.moves] = route
    # Rather than Drift, a vessel that is short of energy can empty a coil, if none of it is lost.
    if transfer := handy_transfer(state):
        energy, lost = transferable(state, transfer)
        drifting = [
            o for o, ways in found.items() if ways and all(w.stability for w in ways.values())
        ]
        if drifting and not lost:
            for orbit, route in cheapest(
                replace(state, drive=state.drive + energy), drifting
            ).items():
                if not route.stability:
                    found[orbit][route.moves] = replace(route, transfer=transfer)
    return {orbit: sorted(ways.values(), key=lambda r: r.weight) for orbit, ways in found.items()}


def is_stranded(state: Voyage) -> bool:
    """Whether there is no energy for a Jump, and no EEB to take it from."""
    spent = all(eeb.spent for eeb in state.eebs)
    return bool(state.system) and spent and state.drive + state.coils < state.numbers.jump_needs


def last_resort(state: Voyage) -> Route:
    """Drift to and fro, clear of trouble where possible, until a replacement is sent."""
    system, orbit, moves = state.here, state.orbit, []
    weakest = min(harvester.stability for harvester in state.aboard.values())

    def trouble(to: int) -> tuple[bool, bool, bool]:
        return _second_star(state, to), to == system.cloud.orbit, to == system.rogue.orbit

    for _ in range(0, weakest, state.numbers.drift_cost):
        orbit = min((to for to in (orbit - 1, orbit + 1) if to in ORBITS), key=trouble)
        moves.append(Move(Manoeuvre.DRIFT, orbit))
    route = _route(state, tuple(moves))
    assert route  # a Drift is always legal
    return route
