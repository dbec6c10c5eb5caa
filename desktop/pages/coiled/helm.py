"""What the bar shows between questions: the EEBs at hand, the course and the Jump."""

from collections.abc import Callable
from functools import partial

from desktop.pages.coiled.card import Card
from desktop.pages.coiled.console import Console
from desktop.widgets.parts import alert
from operations.coiled import actions as do
from operations.coiled import events as ev
from operations.coiled import routes
from operations.coiled.actions import Role, Way
from operations.coiled.navigate import transferable
from operations.coiled.odds import collapse_chance, percent
from operations.coiled.state import Eeb, Voyage, roman
from operations.coiled.wording import sentences

_LONGEST_ROUTE = 26  # letters of its name, on a button


class Helm:
    def __init__(self, card: Card, console: Console) -> None:
        self._card, self._console = card, console
        self.own_anomaly = False

    def present(
        self, pool: Callable[[Eeb], object], turn_to: Callable[[Eeb], object], wanted: int
    ) -> None:
        """One scanned EEB at hand gets the `pool`: the `wanted` one, if it is there."""
        card, state, names = self._card, self._card.state, self._card.document.book.names
        scanned = [eeb for eeb in state.within_reach if eeb.reading]
        leaving = self._console.chosen and self._console.target != state.orbit
        ready = None if leaving else max(scanned, key=lambda e: e.number == wanted, default=None)
        if state.coils == state.numbers.full_coils and not leaving:
            card.put("The coils are full")
            card.act("Go home", do.GoHome())
            ready = ready if ready and ready.number == wanted else None
        elif not (ready or state.system):
            hint = "A Jump costs a d00 of drive, and finds energy emitting bodies (EEBs) to drain."
            card.put("Ready to Jump", sentences(hint, routes.anomaly_danger(state)))
        else:
            card.put(f"In orbit {roman(state.orbit)}")
        if ready:
            card.put(f"Harvest {ready.energy} from {names.eeb(state, ready)}")
            pool(ready)
        elif self._console.target:
            self._course(state, self._console.target)
        others = [
            (f"Harvest {eeb.name}", partial(turn_to, eeb))
            if eeb.reading
            else (f"Scan {eeb.name} ×{eeb.face}", partial(card.document.act, do.Scan(eeb.number)))
            for eeb in state.within_reach
            if eeb is not ready
        ]
        if ready:
            card.menu(
                "More",
                [*others, *self._transfers(state), *[("Jump", self.jump)] * self._can_jump(state)],
            )
            return
        for text, pressed in others:
            card.button(text, pressed)
        if routes.is_stranded(state):
            card.put("Stranded", "There is no energy left, and no EEB. A replacement brings some.")
            card.button("Drift until replaced", partial(self._fly, routes.last_resort(state)))
        self._drive(state)

    def _can_jump(self, state: Voyage) -> bool:
        return state.drive >= state.numbers.jump_needs

    def _transfers(self, state: Voyage) -> list[tuple[str, Callable[[], object]]]:
        found: list[tuple[str, Callable[[], object]]] = []
        for action in (do.Transfer("partial"), do.Transfer("full")):
            energy, lost = transferable(state, action)
            if energy > lost:
                text = f"Transfer {energy} to the drive{f' ({lost} lost)' * bool(lost)}"
                found.append((text, partial(self._card.document.act, action)))
        return found

    def _drive(self, state: Voyage) -> None:
        card, transfers = self._card, self._transfers(state)
        if transfers and not (card.lead or self._can_jump(state)):
            card.button(*transfers.pop(0), tip="A Jump needs energy in the drive.")
        risk = f"{percent(collapse_chance(state))} of systems collapse on arrival."
        tip = f"Needs {state.numbers.jump_needs} in the drive, and costs d00. {risk}"
        card.button("Jump", self.jump, self._can_jump(state), tip).setEnabled(self._can_jump(state))
        if transfers:
            card.menu("Transfer", transfers)
        if not state.drive:
            card.put(card.title.text(), card.last_word(Role.SECURITY, "while the drive is empty"))
        elif state.system:
            card.put(card.title.text(), card.last_word(Role.TELEMETRY, "on the course"))

    def _course(self, state: Voyage, target: int) -> None:
        card, ways = self._card, self._console.ways.get(target, [])
        there = (
            f"Orbit {roman(target)}: {routes.contents(state, target, card.document.book.names)}."
        )
        if not ways:
            card.put(card.title.text(), there)
            return
        best, *others = ways
        warning = [alert(best.outlook)] if best.danger else []
        card.put(card.title.text(), sentences(there, "" if warning else best.outlook), *warning)
        name = best.name if len(best.name) <= _LONGEST_ROUTE else f"Fly to {roman(target)}"
        tip = sentences(f"{best.name}: {best.cost}.", best.outlook)
        card.button(f"{name} · {best.cost}", partial(self._fly, best), tip=tip)
        if others:
            told = (sentences(f"{way.name} · {way.cost}.", way.outlook) for way in others)
            card.menu(
                "Other ways", zip(told, (partial(self._fly, way) for way in others), strict=True)
            )

    def fly_cheapest(self) -> None:
        if ways := self._console.ways.get(self._console.target or 0):
            self._fly(ways[0])

    def _fly(self, route: routes.Route) -> None:
        self._card.confirm(route.danger, partial(self._follow, route))

    def _follow(self, route: routes.Route) -> None:
        """Stop at anything that the player should see, or write about, before going on."""
        document = self._card.document
        if route.transfer and not document.act(route.transfer):
            return
        for move in route.moves:
            moved = document.act(
                do.Move(move.way, move.to, self.own_anomaly and move.way is Way.HOP)
            )
            met = any(isinstance(e.event, ev.MetCloud | ev.MetRogue) for e in document.book.fresh())
            if met or not moved or self._card.state.agenda:
                return

    def jump(self) -> None:
        state = self._card.state
        # From the depot there is nothing else to do, so there is nothing to think again about.
        danger = routes.anomaly_danger(state) if state.system and not self.own_anomaly else ""
        if state.coils == state.numbers.full_coils:
            danger = f"The coils are full, and a system that collapses takes them all. {danger}"
        self._card.confirm(danger, partial(self._card.document.act, do.Jump(self.own_anomaly)))
