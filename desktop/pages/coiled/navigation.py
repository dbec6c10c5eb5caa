"""What the bar shows between questions: the EEBs at hand, the course and the Jump."""

from collections.abc import Callable
from functools import partial

from desktop.pages.coiled.action_bar import ActionBar
from desktop.pages.coiled.console import Console
from desktop.widgets.parts import alert, font
from desktop.widgets.shortened import Shortened
from operations.coiled import actions as do
from operations.coiled import events as ev
from operations.coiled import routes
from operations.coiled.actions import Manoeuvre, Station
from operations.coiled.navigate import transferable
from operations.coiled.odds import collapse_chance
from operations.coiled.state import Eeb, Voyage, roman
from operations.coiled.wording import sentences
from operations.core.text import percent

_LONGEST_ROUTE = 16  # letters of its name, on a button


_GREEN = """
QPushButton:enabled { background: #17803d; border-color: #46d17c; color: white; }
QPushButton:enabled:hover { background: #1c9648; }
"""
_BIG_GREEN = (
    _GREEN
    + """
QPushButton, QPushButton:focus { border-width: 3px; border-radius: 19px; padding: 8px 44px; }
QPushButton:enabled:focus { border-color: white; }
"""
)


class Navigation:
    def __init__(self, bar: ActionBar, console: Console) -> None:
        self._bar, self._console = bar, console
        self._other_ways: list[tuple[str, Callable[[], object]]] = []

    def present(
        self, pool: Callable[[Eeb], object], turn_to: Callable[[Eeb], object], wanted: int
    ) -> None:
        """Fill the bar. One scanned EEB at hand gets the `pool`: the `wanted` one, if it is."""
        bar, state, names = self._bar, self._bar.state, self._bar.document.book.names
        self._other_ways = []
        scanned = [eeb for eeb in state.within_reach if eeb.reading]
        leaving = self._console.chosen and self._console.target != state.orbit
        ready = None if leaving else max(scanned, key=lambda e: e.number == wanted, default=None)
        if state.coils == state.numbers.full_coils and not leaving:
            bar.put("The coils are full")
            bar.act("Go home", do.GoHome())
            ready = ready if ready and ready.number == wanted else None
        elif not (ready or state.system):
            hint = "A Jump costs a d00 of drive, and finds energy emitting bodies (EEBs) to drain."
            bar.put("Ready to Jump", sentences(hint, routes.anomaly_danger(state)))
        else:
            bar.put(f"In orbit {roman(state.orbit)}")
        if ready:
            bar.put(f"Harvest {ready.energy} from {names.eeb(state, ready)}")
            pool(ready)
        elif self._console.target:
            self._course(state, self._console.target)
        others = [
            (f"Harvest {eeb.name}", partial(turn_to, eeb))
            if eeb.reading
            else (f"Scan {eeb.name} ×{eeb.face}", partial(bar.document.act, do.Scan(eeb.number)))
            for eeb in state.within_reach
            if eeb is not ready
        ]
        if ready:
            bar.menu(
                "More",
                [
                    *others,
                    *self._transfers(state),
                    *([("Jump", self.jump)] if self._can_jump(state) else []),
                ],
            )
            return
        for text, pressed in others:
            bar.button(text, pressed)
        if routes.is_stranded(state):
            bar.put("Stranded", "There is no energy left, and no EEB. A replacement brings some.")
            bar.button("Drift until replaced", partial(self._fly, routes.last_resort(state)))
        self._drive(state)

    def _can_jump(self, state: Voyage) -> bool:
        return state.drive >= state.numbers.jump_needs

    def _transfers(self, state: Voyage) -> list[tuple[str, Callable[[], object]]]:
        found: list[tuple[str, Callable[[], object]]] = []
        for action in (do.Transfer("partial"), do.Transfer("full")):
            energy, lost = transferable(state, action)
            if energy > lost:
                text = f"Transfer {energy} to the drive{f' ({lost} lost)' if lost else ''}"
                found.append((text, partial(self._bar.document.act, action)))
        return found

    def _drive(self, state: Voyage) -> None:
        bar, transfers = self._bar, self._transfers(state)
        if transfers and not (bar.lead or self._can_jump(state)):
            bar.button(*transfers.pop(0), tip="A Jump needs energy in the drive.")
        risk = f"{percent(collapse_chance(state))} of systems collapse on arrival."
        tip = f"Needs {state.numbers.jump_needs} in the drive, and costs d00. {risk}"
        jump = bar.button("Jump", self.jump, self._can_jump(state), tip)
        jump.setEnabled(self._can_jump(state))
        jump.setFont(font(1.25 if jump is bar.lead else 1, bold=True))
        jump.setStyleSheet(_BIG_GREEN if jump is bar.lead else _GREEN)
        if transfers or self._other_ways:
            bar.menu("More" if self._other_ways else "Transfer", [*self._other_ways, *transfers])
        if not state.drive:
            bar.put(bar.title.text(), bar.last_word(Station.SECURITY, "while the drive is empty"))
        elif state.system:
            bar.put(bar.title.text(), bar.last_word(Station.TELEMETRY, "on the course"))

    def _course(self, state: Voyage, target: int) -> None:
        bar, ways = self._bar, self._console.ways.get(target, [])
        there = f"Orbit {roman(target)}: {routes.contents(state, target, bar.document.book.names)}."
        if not ways:
            bar.put(bar.title.text(), there)
            return
        best, *others = ways
        # One line each, since the writing needs the room; but a danger is told in full.
        bar.put(bar.title.text(), "", Shortened(there, scale=0.95))
        if best.outlook:
            outlook = alert(best.outlook) if best.danger else Shortened(best.outlook, scale=0.95)
            bar.put(bar.title.text(), "", outlook)
        name = best.name if len(best.name) <= _LONGEST_ROUTE else f"Fly to {roman(target)}"
        tip = sentences(f"{best.name}: {best.cost}.", best.outlook)
        bar.button(f"{name} · {best.cost}", partial(self._fly, best), tip=tip)
        self._other_ways = [
            (sentences(f"{way.name} · {way.cost}.", way.outlook), partial(self._fly, way))
            for way in others
        ]

    def fly_cheapest(self) -> None:
        if ways := self._console.ways.get(self._console.target or 0):
            self._fly(ways[0])

    def _fly(self, route: routes.Route) -> None:
        self._bar.confirm(route.danger, partial(self._follow, route))

    def _follow(self, route: routes.Route) -> None:
        """Fly a route, but stop at anything that the player should see or write about."""
        document = self._bar.document
        if route.transfer and not document.act(route.transfer):
            return
        for move in route.moves:
            moved = document.act(
                do.Move(
                    move.way,
                    move.to,
                    self._bar.document.own_anomalies and move.way is Manoeuvre.HOP,
                )
            )
            met = any(
                isinstance(f.event, ev.MetCloud | ev.MetRogue) for f, _ in document.book.fresh()
            )
            if met or not moved or self._bar.state.agenda:
                return

    def jump(self) -> None:
        state = self._bar.state
        # From the depot there is nothing else to do, so there is nothing to think again about.
        danger = (
            routes.anomaly_danger(state)
            if state.system and not self._bar.document.own_anomalies
            else ""
        )
        if state.coils == state.numbers.full_coils:
            danger = f"The coils are full, and a system that collapses takes them all. {danger}"
        self._bar.confirm(
            danger, partial(self._bar.document.act, do.Jump(self._bar.document.own_anomalies))
        )
