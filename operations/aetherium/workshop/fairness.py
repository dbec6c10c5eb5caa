"""Who a Server favours, by what it costs a lone model to get about."""

from msgspec import Struct

from geometry.paths import cost_of
from operations.aetherium.model.layout import PLAYERS, Layout, Node, Player, Pylon
from operations.aetherium.model.operation import Deployment
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.play.server import Server

# How far apart the two sides may be on a Server that is called even.
EVEN_CS = 1
EVEN_SHARE = 0.05

Cost = int | None  # None: there is no way there


class Verdict(Struct, frozen=True):
    """Whether a Server is even. `gap` is the difference, as a multiple of what counts as even."""

    gap: float
    sentence: str

    @property
    def even(self) -> bool:
        return self.gap <= 1


class Race(Struct, frozen=True):
    """The costs of both players' ways from their load zones. Pairs are player 1, then player 2."""

    server: Server
    layers: tuple[list[int], list[int]]

    def to(self, squares: int) -> tuple[Cost, Cost]:
        return cost_of(self.layers[0], squares), cost_of(self.layers[1], squares)

    def costs(self) -> list[tuple[Node | Pylon, tuple[Cost, Cost]]]:
        """The CS to stand next to each Node and Pylon."""
        return list(zip(self.server.fixtures, map(self.to, self.server.beside), strict=True))

    def ahead(self, player: Player, lead: int = 1) -> int:
        """A mask of the squares that a player reaches at least `lead` CS before the other."""
        own, other = self.layers[player - 1], self.layers[2 - player]
        contested = ahead = 0
        for layer in other[: lead - 1]:
            contested |= layer
        for cost, layer in enumerate(own, lead - 1):
            contested |= other[cost] if cost < len(other) else 0
            ahead |= layer & ~contested
        return ahead

    def shares(self) -> tuple[float, float]:
        """Each player's share of the open Schema squares. Nobody fights to hold the noise."""
        ground = self.server.ground & ~self.server.solid
        first, second = ((self.ahead(p) & ground).bit_count() for p in PLAYERS)
        total = ground.bit_count() or 1
        return first / total, second / total

    def verdict(self) -> Verdict:
        return self._by_nodes() if self.server.node_count else self._by_share()

    def _by_share(self) -> Verdict:
        one, two = self.shares()
        gap = round(abs(one - two) / EVEN_SHARE, 6)
        if gap <= 1:
            first = f"player 1 is first to {one:.0%} of the Schema squares, player 2 to {two:.0%}"
            return Verdict(gap, f"Even: {first}.")
        player: Player = 1 if one > two else 2
        shares = f"{max(one, two):.0%} of the Schema squares first, against {min(one, two):.0%}"
        return Verdict(gap, f"Player {player} is favoured: they reach {shares}.")

    def _by_nodes(self) -> Verdict:
        costs = self.costs()[: self.server.node_count]
        sides: list[list[int]] = []
        for player in PLAYERS:
            own = [(node, pair[player - 1]) for node, pair in costs]
            for node, cost in own:
                if cost is None:
                    return _cut_off(f"player {player} has no way to the {node}")
            sides.append(sorted(cost for _, cost in own if cost is not None))
        # Nearest against nearest, and so on: a Node each, equally near, favours nobody.
        leads = [two - one for one, two in zip(*sides, strict=True)]
        gap = max(abs(lead) for lead in (*leads, sum(leads))) / EVEN_CS
        nodes = "the Node" if len(leads) == 1 else "the Nodes"
        one, two = map(_listed, sides)
        if gap <= 1:
            who, other = (
                ("each player", "") if one == two else ("player 1", f", player 2 for {two}")
            )
            return Verdict(gap, f"Even: {who} reaches {nodes} for {one} CS{other}.")
        lead = next(lead for lead in (sum(leads), *leads) if lead)
        player, better, worse = (PLAYERS[0], one, two) if lead > 0 else (PLAYERS[1], two, one)
        reach = f"they reach {nodes} for {better} CS, against {worse}"
        return Verdict(gap, f"Player {player} is favoured: {reach}.")


class EntryCosts(Struct, frozen=True):
    """The costs from each Pylon where tokens decide the entry, so that none should be lucky."""

    server: Server

    def costs(self) -> list[tuple[Pylon, Cost]]:
        """The CS from next to each Pylon to next to its nearest Node."""
        server, nodes = self.server, self.server.beside_nodes
        layers = (
            server.going().layers(beside & ~server.solid, goal=nodes)
            for beside in server.beside[server.node_count :]
        )
        pylons = server.layout.pylons
        return [(pylon, cost_of(each, nodes)) for pylon, each in zip(pylons, layers, strict=True)]

    def layers(self) -> list[int]:
        """A mask of squares for each cost from the nearest Pylon."""
        server, start = self.server, 0
        for beside in server.beside[server.node_count :]:
            start |= beside
        return server.going().layers(start & ~server.solid)

    def verdict(self) -> Verdict:
        costs: dict[int, Pylon] = {}
        for pylon, cost in self.costs():
            if cost is None:
                return _cut_off(f"the {pylon} has no way to a Node")
            costs.setdefault(cost, pylon)
        low, high = min(costs), max(costs)
        if high - low <= EVEN_CS:
            each = f"{low} or {high}" if low < high else low
            return Verdict((high - low) / EVEN_CS, f"Even: every Pylon is {each} CS from a Node.")
        lucky = f"Whoever enters at the {costs[low]} is favoured"
        why = f"it is {low} CS from a Node, and the {costs[high]} is {high}"
        return Verdict((high - low) / EVEN_CS, f"{lucky}: {why}.")


def _listed(costs: list[int]) -> str:
    *most, last = map(str, costs)
    return f"{', '.join(most)} and {last}" if most else last


def _cut_off(why: str) -> Verdict:
    return Verdict(float("inf"), f"Not even: {why}.")


def fairness(layout: Layout, pack: Pack) -> Race | EntryCosts | None:
    """Measure who a Server favours. None until each player has a Pylon to set out from."""
    server = Server.of(layout, pack.house, newest())
    operation = pack.operation_of(layout)
    if not all(map(layout.pylons_of, PLAYERS)):
        return None
    if operation and operation.deployment is Deployment.TOKENS and layout.nodes:
        return EntryCosts(server)
    zones = (
        server.grid.near(
            [pylon.footprint for pylon in layout.pylons_of(player)], newest().load_range
        )
        for player in PLAYERS
    )
    first, second = (server.going().layers(zone & ~server.solid) for zone in zones)
    return Race(server, (first, second))
