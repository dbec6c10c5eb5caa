"""What the active program can do and at what price, for a screen to show.

An option that would be refused is listed too, with its fault. The state may be a player's view.
"""

from fractions import Fraction
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from geometry.sight import FACINGS, Facing, ahead, towards
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Aim, Trait
from operations.aetherium.model.cards import Exe, Weapon
from operations.aetherium.play import aiming, capturing, combat, moving, referee, shifting
from operations.aetherium.play.actions import (
    Attack,
    Capture,
    Escape,
    Move,
    PickUp,
    RunExe,
    Shift,
    Turn,
    Way,
)
from operations.aetherium.play.exes import suits, targets
from operations.aetherium.play.outcomes import strike_outcomes
from operations.aetherium.play.spending import overclock
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Action, Fault, Refusal


class Option(Struct, frozen=True):
    """An action and its price. `ram` pays for overclocking or a shift; `squares` are its aim."""

    action: Action
    label: str
    cs: int
    ram: int
    fault: Fault | None
    squares: tuple[Square, ...]


class Shot(Option, frozen=True):
    """An attack and its odds. `cs` is for turning to a target that is behind."""

    attacker: Model
    target: Model
    weapon: Weapon
    needs: int
    chance: Fraction
    odds: tuple[tuple[int, Fraction], ...]  # each loss of stability to the blow, and its chance

    @property
    def expected(self) -> Fraction:
        return sum((damage * chance for damage, chance in self.odds), Fraction())


class ExeOption(Option, frozen=True):
    exe: Exe


class Price(Struct, frozen=True):
    """A cost in CS, `ram` of which are bought by overclocking."""

    cs: int
    ram: int


class Stride(Struct, frozen=True):
    """Entering one square. Each surcharge is a cause and its CS."""

    at: Square
    cs: int
    surcharges: tuple[tuple[str, int], ...]


class MoveOption(Option, frozen=True):
    """A move, square by square. `caution` warns of ending in the noise."""

    steps: tuple[Stride, ...] = ()
    facing: Facing | None = None
    followers: tuple[Square, ...] = ()
    caution: str = ""


def _option(
    state: Play, model: Model, action: Action, label: str, cs: int, *squares: Square
) -> tuple[Action, str, int, int, Fault | None, tuple[Square, ...]]:
    return action, label, cs, overclock(state, model, cs), referee.fault(state, action), squares


def reach(state: Play, model: Model) -> dict[Square, Price]:
    """Every square that a model can move to, with overclocking or without."""
    layers = moving.destinations(state, model) if model in moving.movers(state) else []
    return {
        square: Price(cs, overclock(state, model, cs))
        for cs, layer in enumerate(layers)
        for square in state.server.grid.squares(layer)
    }


def _step(state: Play, sticky: int, size: int, start: Square, end: Square) -> Stride:
    server, bit = state.server, state.server.grid.block(end, size)
    causes = (
        ("leaving an enemy", 1 if server.grid.bit(start) & sticky else 0),
        ("resistor", state.rules.resistor_cs if bit & server.resistors else 0),
        ("noise", state.house.noise_cs if bit & ~server.ground else 0),
    )
    surcharges = tuple((cause, cs) for cause, cs in causes if cs)
    return Stride(end, 1 + sum(cs for _, cs in surcharges), surcharges)


def route(state: Play, model: Model, to: Square, facing: Facing | None = None) -> MoveOption:
    """The cheapest way to any square. One that is too dear has its steps as well as its fault."""
    action, label = Move(model.at, to, facing), f"Move to {to}"
    try:
        cs, path = moving.cheapest(state, model, to)
        arrived = moving.arrivals(state, model, to, facing)
    except Refusal:
        return MoveOption(*_option(state, model, action, label, 0, to))
    sticky = moving.going(state, model).sticky
    damage = state.house.noise_damage
    exposed = damage and any(
        state.in_noise(each) and not state.has(each, Trait.INSULATED) for each in arrived
    )
    return MoveOption(
        *_option(state, model, action, label, cs, to),
        steps=tuple(_step(state, sticky, model.card.base, *pair) for pair in pairwise(path)),
        facing=arrived[0].facing,
        followers=tuple(each.at for each in arrived[1:]),
        caution=f"Ending the activation in noise costs {damage} stability." if exposed else "",
    )


def adjustments(state: Play, follower: Model) -> list[Square]:
    """Where `Adjust` can put a linked model."""
    return list(state.server.grid.squares(moving.adjustments(state, follower)))


def facings(state: Play, model: Model) -> dict[Facing, Option]:
    cs = moving.turn_cost(state, model)
    return {
        facing: Option(*_option(state, model, Turn(model.at, facing), f"Face {facing}", cs))
        for facing in FACINGS
        if facing is not model.facing
    }


def captures(state: Play, model: Model) -> list[Option]:
    """An option to capture each Node and Pylon that the player does not control."""
    found = []
    for index, fixture in enumerate(state.server.fixtures):
        if state.control[index] != model.player:
            footprint, cs = fixture.footprint, capturing.capture_cost(state, index, model.player)
            at = min(state.team(model), key=lambda each: each.footprint.distance(footprint)).at
            action, label = Capture(at, fixture.at), f"Capture the {fixture}"
            found.append(Option(*_option(state, model, action, label, cs, *footprint.squares())))
    return found


def takeable(state: Play, model: Model) -> dict[Option, MoveOption | None]:
    """The captures that can be made, each with the cheapest move that it needs first, if any."""
    prices, found = reach(state, model), dict[Option, MoveOption | None]()
    grid = state.server.grid
    for capture in captures(state, model):
        touching = grid.covering(grid.grown(grid.of(capture.squares)), model.card.base)
        if not capture.fault:
            found[capture] = None
        elif beside := [at for at in prices if grid.bit(at) & touching]:
            to = min(beside, key=lambda at: (prices[at].cs, not state.layout.schema_under(at)))
            way = route(state, model, to)
            if not referee.fault(after(state, way), Capture(to, capture.squares[0])):
                found[capture] = way
    return found


def after(state: Play, way: MoveOption) -> Play:
    """The position once a move that has no fault is made."""
    return referee.apply(state, way.action)[0]


def vantage(
    state: Play, model: Model, target: Model, weapon: Weapon | None = None
) -> tuple[MoveOption, Shot] | None:
    """A move after which a model could attack, and that attack.

    It keeps out of the noise if it can, then saves RAM, then hits hardest, then walks least.
    """
    prices = reach(state, model) if state.budget(model).attacks else {}
    grid, size = state.server.grid, model.card.base
    blocks = state.taken & ~sum(each.bit for each in state.team(model))
    ways = []
    for each in [weapon] if weapon else model.card.attacks:
        harm = _shot(state, model, each, target).expected
        for at in grid.squares(grid.near([target.footprint], each.range, size)):
            base = Footprint(at, size)
            if at in prices and (each.indirect or grid.clear(base, target.footprint, blocks)):
                noise, price = bool(grid.block(at, size) & ~state.server.ground), prices[at]
                ways.append((noise, price.ram, -harm, price.cs, at.separation(model.at), at))
    for *_, at in sorted(ways):
        way = route(state, model, at, towards(*Footprint(at, size).span(target.footprint)))
        if (moved := after(state, way)).outcome:  # the move itself meets a goal
            continue
        for shot in shots(moved, moved.models[model.id], weapon, [target]):
            if not shot.fault:
                return way, shot
    return None


def _shot(state: Play, model: Model, weapon: Weapon, target: Model) -> Shot:
    action, label = Attack(model.at, target.at, weapon.id), f"Attack {target.name}"
    option = _option(
        state, model, action, label, aiming.aiming_cost(state, model, target), target.at
    )
    strike = combat.strike_of(state, model, weapon, target, len(state.team(model)))
    chance, odds = Fraction(), dict[int, Fraction]()
    for each in strike_outcomes(state, strike):
        lost = min(each.blow.damage if each.blow else 0, target.stability)
        odds[lost] = odds.get(lost, Fraction()) + each.chance
        chance += each.chance * each.hit
    return Shot(
        *option, model, target, weapon, strike.terms.needs, chance, tuple(sorted(odds.items()))
    )


def _remoteness(option: Option) -> int:
    """Rank the ways to do one thing: an open one first, and then the nearest miss."""
    return 0 if option.fault is None else 2 if option.fault.rule == "range" else 1


def shots(
    state: Play, model: Model, weapon: Weapon | None = None, targets: list[Model] | None = None
) -> list[Shot]:
    """The best attack on each enemy, or on each of `targets`, by a model or one linked to it."""

    def worth(shot: Shot) -> tuple[int, Fraction | int, int, int]:
        merit = shot.weapon.range if shot.fault else shot.expected
        return _remoteness(shot), -merit, shot.cs, shot.attacker.at.distance(shot.target.at)

    ways = [(m, w) for m in state.team(model) for w in ([weapon] if weapon else m.card.attacks)]
    return [
        min((_shot(state, *way, target) for way in ways), key=worth)
        for target in (targets or state.enemies(model.player) if ways else ())
    ]


def exes(state: Play, model: Model) -> list[ExeOption]:
    """Each .EXE as an option for each model that it suits, or as one with no target.

    One that is run on a square has one for each square that it can reach.
    """

    def run(exe: Exe, by: Model, *target: Square) -> ExeOption:
        action = RunExe(by.at, exe.id, *target)
        option = ExeOption(*_option(state, model, action, exe.title, exe.cs, *target), exe)
        return replace(option, ram=option.ram + exe.ram_cost)

    found = []
    for exe in model.card.exes:
        if exe.target is Aim.SQUARE:
            reached = {at: m for m in (*state.team(model), model) for at in targets(state, m, exe)}
            found += [run(exe, by, at) for at, by in reached.items()] or [run(exe, model)]
            continue
        aimed = [
            min(ways, key=_remoteness)
            for target in (state.present if exe.targeted else ())
            if (
                ways := [run(exe, m, target.at) for m in state.team(model) if suits(exe, m, target)]
            )
        ]
        found += aimed or [run(exe, model)]
    return found


def cache_options(state: Play, model: Model) -> list[Option]:
    """Picking up a dropped cache, or escaping with a carried one."""
    house, team = state.house, state.team(model)
    if state.cache and (dropped := state.cache.dropped):
        action = PickUp(min(team, key=lambda each: each.footprint.distance(Footprint(dropped))).at)
        return [
            Option(*_option(state, model, action, "Pick up the cache", house.pick_up_cs, dropped))
        ]
    return [
        Option(*_option(state, model, Escape(each.at), "Escape with the cache", house.escape_cs))
        for each in team
        if capturing.carries(state, each)
    ]


def shifts(state: Play, square: Square) -> dict[Way, Option]:
    """The six shifts of the Schema under a square; `squares` are where it would lie."""
    schema = state.layout.schema_under(square)
    if schema is None:
        return {}
    found, ram = {}, state.house.shift_ram(schema.size)
    for way, (dx, dy, turns) in shifting.MOTIONS.items():
        action, label = Shift(schema.at, way), f"{'Turn' if turns else 'Slide'} {way}"
        squares = tuple(each.shifted(dx, dy) for each in schema.footprint.squares())
        found[way] = Option(action, label, 0, ram, referee.fault(state, action), squares)
    return found


def facing_matters(state: Play, model: Model) -> bool:
    """Whether a model can turn for nothing now, towards an enemy that it would have to pay to face.

    At any other time there is no need: an attack turns the model, at the same cost.
    """
    free = any(not (turn.cs or turn.fault) for turn in facings(state, model).values())
    behind = not all(ahead(model.at, model.facing, each.at) for each in state.enemies(model.player))
    return free and behind and bool(model.card.attacks)
