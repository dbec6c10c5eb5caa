"""How good a position looks, without searching."""

from collections.abc import Sequence
from math import exp

from msgspec import Struct

from geometry.paths import cost_of
from geometry.squares import Square
from operations.aetherium.computer.distances import Field, field
from operations.aetherium.computer.goal_values import goal_values
from operations.aetherium.computer.profiles import Profile
from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.aetherium.model.pack import Kind, Per
from operations.aetherium.play import capturing, objectives
from operations.aetherium.play.server import Server
from operations.aetherium.play.state import Model, Play

# These were tuned together, by self-play.
WOUNDS = 0.75  # the share of a model's worth that goes with its stability
BOLDNESS = 0.8  # one's own threats against the opponent's
PATIENCE = 0.27  # what is left of a claim for each activation that it takes to make good
RAM = 0.012  # one RAM, as a share of the span
DETOUR = 0.012  # one CS that new terrain adds to a model's way, likewise

# Weighing every model against every other costs their square, so in a game of more than THRONG
# only the IN_MIND of each side that are nearest to the acting program are weighed.
THRONG, IN_MIND = 60, 12


# The chance of getting an attack in, from a target 3 squares inside a model's radius outwards.
_CLOSING = [1, 0.97, 0.92, 0.8, 0.6, 0.45, *(0.38 * 0.9**n for n in range(100))]


class _Fighter(Struct):
    """`lead` is what a model adds to its side, and `each` the worth of one of its stability."""

    model: Model
    profile: Profile
    lead: float
    each: float
    aim: tuple[float, int] | None = None  # the most harm that it could do at the start, and to whom


def _most_harm(attacker: _Fighter, targets: list[_Fighter]) -> tuple[float, int]:
    (x, y), profile, best, victim = attacker.model.at, attacker.profile, 0.0, -1
    full, hitting, spare = profile.damage, profile.hitting, profile.radius - 3
    for target in targets:
        model, guard = target.model, target.profile
        (tx, ty), stability = model.at, model.stability
        damage = max(1, full - guard.armour) if guard.armour else full
        dx, dy = x - tx if x > tx else tx - x, y - ty if y > ty else ty - y
        gap = (dx if dx > dy else dy) - spare
        harm = target.each * (damage if damage < stability else stability)
        harm *= hitting[guard.firewall] * (_CLOSING[gap] if gap > 0 else 1)
        if harm > best:
            best, victim = harm, model.id
    return best, victim


class Appraiser:
    """Values positions for one player, from -1 to 1, as the current activation would leave them.

    It is made afresh for each activation, since it takes the time that is left as fixed.
    Unless it is `wary`, it overlooks what the enemy could do in return.
    """

    def __init__(self, state: Play, player: Player, wary: bool = True) -> None:
        self.player, self.wary = player, wary
        self.values = values = goal_values(state)
        self.points = [sum(c.points + 1 for c in cards) for cards in state.table.collectives]
        self._start = state
        self._known: dict[object, Profile] = {}
        self.profiles = [self._profile(model) for model in state.models]
        self._terrain = _terrain(state.server)
        self._in_mind = _in_mind(state)
        self._fighters = [self._fighter(state, state.models[id]) for id in self._in_mind]
        self._ranks = [
            [each for each in self._fighters if each.model.bit and each.profile.sign == sign]
            for sign in (1, -1)
        ]
        self._noise_cs, self._rules = state.house.noise_cs, state.rules
        self._scale = values.span * (0.12 + 0.5 * values.fade)
        self._terms = [
            term
            for term in objectives.terms(state)
            if term.recalibrations or term.per not in (Per.NODE, Per.PYLON, Per.AVATAR_DAMAGE)
        ]
        self._margins: dict[object, float] = {}
        self._claims: dict[tuple[int, ...], tuple[list[Field], dict[object, list[float]]]] = {}
        self._ram = [RAM * values.span * min(len(s.pad), values.draws, 2) / 2 for s in state.sides]

    def _profile(self, model: Model) -> Profile:
        card, own, held = model.card, model.player == self.player, self._start.conditions(model)
        key = own, card.id, len(model.conditions), *[each.id for each in held]
        if key not in self._known:
            share = (card.points + 1) / self.points[model.player - 1] / card.models
            sign, boldness = (1, BOLDNESS) if own else (-1, self.wary)
            self._known[key] = Profile(self._start, model, held, self.values, sign, share, boldness)
        return self._known[key]

    def profile(self, model: Model) -> Profile:
        """With the statuses that it has now."""
        same = model.conditions is self._start.models[model.id].conditions
        return self.profiles[model.id] if same else self._profile(model)

    def field(self, server: Server, goal: int) -> Field:
        return field(server.grid, server.ground, self._noise_cs, goal)

    def value(self, state: Play) -> float:
        if outcome := state.outcome:
            return 0 if outcome.winner is None else 1 if outcome.winner == self.player else -1
        own = self.player - 1
        lead = self._margin(state) + self._fighting(state) + self._ground(state)
        lead += (
            self._ram[own] * state.sides[own].ram - self._ram[1 - own] * state.sides[1 - own].ram
        )
        if state.server is not self._start.server and _terrain(state.server) != self._terrain:
            lead += self._detours(state)
        return lead / (abs(lead) + self._scale)

    def _detours(self, state: Play) -> float:
        """What terrain that has been made or removed does to each side's way to the fight."""
        lead, server = 0.0, state.server
        nodes = sum(server.beside[: server.node_count])
        for player, crowd in zip(PLAYERS, state.crowds[::-1], strict=True):
            goal = (nodes or server.grid.grown(crowd)) & ~server.solid
            ways = [each.going().layers(goal, 12) for each in (self._start.server, server)]
            for model in state.enemies(opponent(player)):
                was, now = (13 if (cs := cost_of(way, model.bit)) is None else cs for way in ways)
                lead -= (
                    self.profiles[model.id].sign * min(max(now - was, -2), 2) / model.card.models
                )
        return lead * DETOUR * self.values.span * self.values.fade

    def _margin(self, state: Play) -> float:
        """The points that are in the bank, or follow from who is in play."""
        first, second = state.sides
        key = first.order, second.order, state.cache, state.cache and len(state.present)
        if key not in self._margins:
            margin = first.awarded - second.awarded
            for term in self._terms:
                counts = objectives.count(state, term, 1) - objectives.count(state, term, 2)
                margin += term.points * counts
            self._margins[key] = margin if self.player == 1 else -margin
        return self._margins[key]

    def _fighter(self, state: Play, model: Model) -> _Fighter:
        values, profile, card, stability = (
            self.values,
            self.profile(model),
            model.card,
            model.stability,
        )
        carries = model.bit and capturing.carries(state, model)
        lost = max(0, 1 - stability / card.stability)
        prize = values.avatar_damage if card.kind is Kind.AVATAR else 0
        worth = profile.body * (1 - WOUNDS * lost) if model.bit or model.in_play else 0
        life = profile.life + (values.cache_held if carries else 0)
        wounds = WOUNDS * min(1, 2 * values.fade)
        at_risk = life * wounds * lost if card.id in state.sides[model.player - 1].order else 0
        lead = profile.sign * (worth - at_risk - prize * lost * card.stability)
        if not model.bit:
            return _Fighter(model, profile, lead, 0)
        each = (worth + life - at_risk) / stability + prize
        return _Fighter(model, profile, lead + profile.sign * profile.boon, each)

    def _fighting(self, state: Play) -> float:
        """The models that stand, and the harm that each could do next.

        Most are as they were at the start, and so is the harm that they could do each other.
        """
        start, lead, models = self._start, 0.0, state.models
        settled = state.cache is start.cache and all(
            len(now.order) == len(then.order)
            for now, then in zip(state.sides, start.sides, strict=True)
        )
        ranks: tuple[list[_Fighter], ...] = ([], [])
        changed: tuple[list[_Fighter], ...] = ([], [])
        stale = set()
        for fighter in self._fighters:
            model = models[fighter.model.id]
            side = int(fighter.profile.sign < 0)
            if model is not fighter.model or not settled:
                stale.add(model.id)
                fighter = self._fighter(state, model)
                changed[side].extend([fighter] * bool(model.bit))
            lead += fighter.lead
            if model.bit:
                ranks[side].append(fighter)
        for side, attackers in enumerate(ranks):
            for attacker in attackers:
                if not (profile := attacker.profile).threat:
                    continue
                if attacker.model.id in stale:
                    best = _most_harm(attacker, ranks[1 - side])[0]
                else:
                    if attacker.aim is None:
                        attacker.aim = _most_harm(attacker, self._ranks[1 - side])
                    best, victim = attacker.aim
                    if victim in stale:
                        best = _most_harm(attacker, ranks[1 - side])[0]
                    elif changed[1 - side]:
                        best = max(best, _most_harm(attacker, changed[1 - side])[0])
                lead += profile.sign * profile.threat * best
        return lead

    def _claim(self, profile: Profile, distance: int, cs: float) -> float:
        """How strongly a model bids for something that takes `cs` once it is there."""
        needed = (distance + cs) / profile.speed
        in_time = min(1, 1 + 2.5 * (profile.left - needed)) if profile.left else 0
        return profile.claim * in_time * PATIENCE**needed if in_time > 0 else 0

    def _row(self, model: Model, fields: list[Field], nodes: int) -> list[float]:
        profile, row = self.profile(model), []
        for index, distances in enumerate(fields):
            cs = self._rules.node_cs if index < nodes else self._rules.pylon_cs
            # A model that cannot afford to take a thing back has little claim on it.
            able = 1 if cs < profile.most_cs else 0.4 if cs == profile.most_cs else 0
            row.append(able * self._claim(profile, distances.of(model), cs + 1))
        return row

    def _ground(self, state: Play) -> float:
        """Nodes, Pylons and the cache: who has them, and who is placed to take them."""
        values, server = self.values, state.server
        lead = self._cache(state) if state.cache else 0.0
        nodes = server.node_count
        wanted = server.beside if values.contested[1] else server.beside[:nodes]
        if not wanted or not (any(values.contested) or any(values.held)):
            return lead
        key = (server.ground, *wanted)
        if key not in self._claims:
            self._claims[key] = [self.field(server, beside) for beside in wanted], {}
        fields, known = self._claims[key]
        rows: tuple[list[list[float]], ...] = ([[1e-9] * len(wanted)], [[1e-9] * len(wanted)])
        for id in self._in_mind:
            if (model := state.models[id]).bit:
                place = model.id, model.at, model.conditions and self.profile(model)
                if place not in known:
                    known[place] = self._row(model, fields, nodes)
                rows[model.player != self.player].append(known[place])
        ours, theirs = (map(sum, zip(*side, strict=True)) for side in rows)
        for index, (own, other, holder) in enumerate(
            zip(ours, theirs, state.control, strict=False)
        ):
            holds = 0 if holder is None else 1 if holder == self.player else -1
            kind = index >= nodes
            lead += values.contested[kind] * _contest(own, other, holds) + values.held[kind] * holds
        return lead

    def _cache(self, state: Play) -> float:
        values, server, cache = self.values, state.server, state.cache
        assert cache
        if cache.carrier is not None:
            model, profile = state.models[cache.carrier], self.profiles[cache.carrier]
            exits = capturing.exits(state, model.player)
            if not (model.bit and exits):
                return 0
            nearness = self._claim(profile, self.field(server, exits).of(model), 0) / profile.claim
            return profile.sign * 0.5 * nearness * (values.cache_escaped - values.cache_held)
        distances, claims = self.field(server, cache_squares(state)), [1e-9, 1e-9]
        for model in (state.models[id] for id in self._in_mind if state.models[id].bit):
            profile, distance = self.profile(model), distances.of(model)
            # A download takes an activation of its own, after the one that gets there.
            cs = 1 if cache.dropped else profile.speed * (1.4 if distance else 0.6)
            claims[profile.sign < 0] += self._claim(profile, distance, cs)
        return (
            0.8 * max(values.cache_held, values.cache_escaped / 2) * _contest(claims[0], claims[1])
        )


def _terrain(server: Server) -> tuple[int, int]:
    """How much there is, which no shift changes."""
    return server.solid.bit_count(), server.resistors.bit_count()


def _in_mind(state: Play) -> Sequence[int]:
    """The ids of the models to weigh."""
    if len(state.models) <= THRONG or not state.activation or not state.acting:
        return range(len(state.models))
    acting = state.acting
    near = sorted(state.present, key=lambda model: min(model.at.distance(a.at) for a in acting))
    sides = ([model.id for model in near if model.player == player] for player in PLAYERS)
    return [id for side in sides for id in side[:IN_MIND]]


def cache_squares(state: Play) -> int:
    """Where a model stands to take the cache."""
    dropped: Square | None = state.cache.dropped if state.cache else None
    return state.server.grid.around(dropped, 1) if dropped else capturing.download_squares(state)


def _contest(own: float, other: float, holds: int = 0) -> float:
    """Who will end up with something, from -1 to 1, given each side's claim and who has it."""
    ours, theirs = 1 - exp(-own), 1 - exp(-other)
    both = ours * theirs * (0.85 * (own - other) / (own + other) + 0.15 * holds)
    return ours - theirs + both + (1 - ours) * (1 - theirs) * holds
