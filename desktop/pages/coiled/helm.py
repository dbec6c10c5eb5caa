"""What the controls show between questions: the course, the EEBs at hand and the Jump."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from desktop.pages.coiled.card import Card
from desktop.pages.coiled.console import Console
from desktop.widgets.parts import alert, button, clear, column, fill, holding, label, row, set_tip
from operations.coiled import actions as do
from operations.coiled import routes
from operations.coiled.actions import Role, Way
from operations.coiled.book import Book
from operations.coiled.navigate import transferable
from operations.coiled.odds import collapse_chance, percent
from operations.coiled.pack import look_up
from operations.coiled.state import Voyage, roman
from operations.coiled.wording import sentences


class Helm(QWidget):
    def __init__(self, card: Card, console: Console) -> None:
        super().__init__()
        self._card, self._console = card, console
        self._own_anomaly = False
        self._course, self._drive = column(gap=4), column(gap=4)
        self.course = holding(self._course)
        self.setLayout(column(self.course, self._drive))
        console.picked.connect(self._picked)
        console.launched.connect(self._fly_cheapest)

    def reset(self) -> None:
        clear(self._course)
        clear(self._drive)
        self.course.hide()
        self.hide()

    def present(self, state: Voyage, book: Book) -> None:
        self.show()
        if state.system:
            aim = "Fly to a glowing EEB, scan it and harvest it. Its number multiplies its energy."
            first = state.jumps == 1 and not (
                state.within_reach or any(e.reading for e in state.eebs)
            )
            self._card.put(f"In orbit {roman(state.orbit)}", aim if first and state.eebs else "")
        else:
            hint = "A Jump costs a d00 of drive, and finds energy emitting bodies (EEBs) to drain."
            self._card.put("Ready to Jump", sentences(hint, routes.anomaly_danger(state)))
        if state.coils == state.numbers.full_coils:
            self._card.put(
                "The coils are full", "", row(self._card.act("Go home", do.GoHome()), None)
            )
        at_hand = state.within_reach
        self.setContentsMargins(0, 8 * bool(at_hand), 0, 0)
        for eeb in at_hand:
            if eeb.reading:
                doing = look_up(state.pack.activities, eeb.reading.d20)
                about = f"{eeb.name} holds {eeb.energy}. Activity: {doing.name}. {doing.text}"
                fill(self._card.task, label(about), self._card.pool(book, eeb.number))
        if unscanned := [eeb for eeb in at_hand if not eeb.reading]:
            scans = [
                self._card.act(f"Scan {e.name} ×{e.face}", do.Scan(e.number)) for e in unscanned
            ]
            fill(
                self._card.task, *(row(*scans[at : at + 2], None) for at in range(0, len(scans), 2))
            )
        if routes.is_stranded(state):
            route = routes.last_resort(state)
            way_on = (
                "There is no energy left and no EEB to take it from. A replacement brings some."
            )
            wait = self._card.button("Drift until replaced", partial(self._fly, route))
            fill(self._card.task, label(way_on), row(wait, None))
        self._fill_drive(state)

    def _fill_drive(self, state: Voyage) -> None:
        can_jump = state.drive >= state.numbers.jump_needs
        needs_energy = not (can_jump or self._console.target)
        transfers = []
        for action in (do.Transfer("partial"), do.Transfer("full")):
            energy, lost = transferable(state, action)
            if energy > lost:
                text = f"Transfer {energy} {f'({lost} lost)' if lost else 'to drive'}"
                transfers.append(self._card.act(text, action, leads=needs_energy))
                set_tip(transfers[-1], f"Empty a {action.coil} coil into the drive.")
        self._show_course()
        jump = self._card.button("Jump", self.jump, leads=can_jump)
        jump.setEnabled(can_jump)
        risk = f"{percent(collapse_chance(state))} of systems collapse on arrival."
        set_tip(jump, f"Needs {state.numbers.jump_needs} in the drive, and costs d00. {risk}")
        own = QCheckBox("Type in anomalies")
        set_tip(own, "After a Jump or Hop, enter an anomaly from the publisher’s website.")
        own.setChecked(self._own_anomaly)
        own.toggled.connect(self._set_own_anomaly)
        if not state.drive:
            fill(self._drive, *self._card.last_word(Role.SECURITY, "while the drive is empty"))
        elif state.system:
            fill(self._drive, *self._card.last_word(Role.TELEMETRY, "on the course"))
        if len(transfers) > 1:
            fill(self._drive, row(*transfers, None), row(jump, own, None))
        else:
            fill(self._drive, row(*transfers, jump, own, None))

    def _set_own_anomaly(self, own: bool) -> None:
        self._own_anomaly = own

    def _show_course(self) -> None:
        state, target = self._card.state, self._console.target
        course = self._course
        if self._card.lead and self.course.isAncestorOf(self._card.lead):
            self._card.lead = None
        clear(course)
        if not state.system:
            return
        self.course.show()
        if not target:
            fill(course, label("Pick an orbit on the console to see the ways there.", muted=True))
            self.course.setVisible(not state.within_reach)  # there is better to do
            return
        fill(course, label(f"Orbit {roman(target)}: {routes.contents(state, target)}."))
        ways = self._console.ways.get(target, [])
        for index, route in enumerate(ways if self._console.chosen else ways[:1]):
            fly = self._card.button(route.name, partial(self._fly, route), leads=not index)
            fly.setAccessibleName(f"{route.name}. {route.cost}. {route.outlook}")
            best = self._console.chosen and len(ways) > 1 and not index
            way = row(fly, label(route.cost + best * " (best)", bold=best), gap=8)
            if len(ways) > 1 and not self._console.chosen:
                way.addWidget(button("Other ways", partial(self._show_all_ways, target)))
            way.setStretch(1, 1)
            course.addLayout(way)
            if route.outlook:
                warn = alert if route.danger else partial(label, scale=0.92, muted=True)
                course.addWidget(warn(route.outlook))

    def _show_all_ways(self, target: int) -> None:
        self._console.setFocus()
        self._console.pick(target)

    def _picked(self) -> None:
        if not self._card.state.agenda:
            self._card.dismiss()
            self._show_course()

    def _fly_cheapest(self) -> None:
        if ways := self._console.ways.get(self._console.target or 0):
            self._fly(ways[0])

    def _fly(self, route: routes.Route) -> None:
        self._card.confirm(route.danger, partial(self._follow, route))

    def _follow(self, route: routes.Route) -> None:
        """Stop at anything that the player should see before going on."""
        if route.transfer and not self._card.document.act(route.transfer):
            return
        for move in route.moves:
            own = self._own_anomaly and move.way is Way.HOP
            moved = self._card.document.act(do.Move(move.way, move.to, own))
            if not moved or self._card.state.agenda:
                return

    def jump(self) -> None:
        state = self._card.state
        # From the depot there is nothing else to do, so there is nothing to think again about.
        danger = routes.anomaly_danger(state) if state.system and not self._own_anomaly else ""
        if state.coils == state.numbers.full_coils:
            danger = f"The coils are full, and a system that collapses takes them all. {danger}"
        self._card.confirm(danger, partial(self._card.document.act, do.Jump(self._own_anomaly)))
