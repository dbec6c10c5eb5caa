"""What the player can do now: the answer to a question, or the helm between questions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from desktop.coiled.console import Console
from desktop.coiled.pool import Pool
from desktop.sitting import Sitting
from desktop.widgets.parts import (
    Part,
    alert,
    announce,
    button,
    clear,
    column,
    fill,
    holding,
    label,
    row,
    set_tip,
)
from operations.coiled import actions as do
from operations.coiled import routes
from operations.coiled.actions import Role, Way
from operations.coiled.book import Book
from operations.coiled.crew import default_name
from operations.coiled.game import describe
from operations.coiled.navigate import transferable
from operations.coiled.odds import collapse_chance, percent
from operations.coiled.pack import look_up
from operations.coiled.state import Ask, Question, Voyage, roman
from operations.core.rules import Action


class Controls(QFrame):
    """`lead` is the control that a player most likely wants next."""

    wants_focus = Signal(QWidget)
    wants_export = Signal()

    def __init__(self, sitting: Sitting[Voyage], console: Console) -> None:
        super().__init__()
        self.setProperty("card", True)
        self._sitting, self._console = sitting, console
        self._book: Book | None = None
        self._own_anomaly = False
        self.lead: QWidget | None = None
        self.title = label(scale=1.15, bold=True)
        self._task, self._course, self._helm, self._warning = (column(gap=4) for _ in range(4))
        self.course = holding(self._course)
        self._choices = holding(column(self._task, self.course, self._helm))
        parts = (self.title, self._choices, self._warning)
        self.setLayout(column(*parts, margin=10, gap=4))
        console.picked.connect(self._picked)
        console.launched.connect(self._fly_cheapest)

    @property
    def _state(self) -> Voyage:
        assert self._book
        return self._book.record.state

    def show_book(self, book: Book) -> None:
        self._book, self.lead = book, None
        for part in (self._task, self._course, self._helm):
            clear(part)
        self._dismiss()
        self.course.hide()
        state = self._state
        if state.roll:
            self._roll_due(state)
        elif state.question:
            self._ask(state, state.question, book)
        else:
            self._between_questions(state, book)
        announce(self, self.title.text())

    def _put(self, title: str, hint: str, *parts: Part) -> None:
        self.title.setText(title)
        fill(self._task, *([label(hint, muted=True)] if hint else []), *parts)

    def _button(self, text: str, pressed: Callable[[], object], leads: bool = True) -> QPushButton:
        """The first that `leads` is the primary button."""
        made = button(text, pressed, primary=leads and not self.lead)
        self.lead = self.lead or (made if leads else None)
        return made

    def _act(self, text: str, action: Action, leads: bool = True) -> QPushButton:
        return self._button(text, partial(self._sitting.act, action), leads)

    def _pool(self, book: Book, eeb: int) -> Pool:
        pool = Pool(self._sitting, book, eeb)
        pool.roll.setProperty("primary", not self.lead)
        self.lead = self.lead or pool.roll
        return pool

    def _last_word(self, role: Role, matter: str) -> list[QLabel]:
        said = f"{self._state.holder(role)} ({role.label}) has the last word {matter}."
        return [label(said, muted=True)] if self._state.start.multiplayer else []

    def _roll_due(self, state: Voyage) -> None:
        assert state.roll
        roll, shares = state.roll, dict[str, list[str]]()
        for name, die in zip(roll.rollers, roll.dice, strict=False):
            shares.setdefault(name, []).append(die.label)
        self._put(
            roll.purpose,
            "Type what your dice show in the tray, in its order, or let it roll for you.",
            *(label(f"{name}: {', '.join(dice)}") for name, dice in shares.items()),
        )

    def _ask(self, state: Voyage, question: Question, book: Book) -> None:
        name = state.name_at(question.seat)
        match question.ask:
            case Ask.VESSEL:
                title, hint = "Vessel", "Æther Corp will issue whatever it has in stock."
                if state.vessel:
                    title, hint = "The vessel is lost", "The coils are safe. A new vessel is sent."
                elif state.vessels:
                    title = "The system has collapsed"
                    hint = "Vessel, crew and coils are gone. The log goes on."
                self._put(title, hint, row(self._act("Roll a vessel", do.Launch()), None))
            case Ask.NAME:
                self._enrollment(state, question.seat)
            case Ask.ANOMALY:
                self._anomaly()
            case Ask.MONOLITH:
                hint = "It offers a Jump that costs no drive. You would leave this system behind."
                stay = self._act("Stay here", do.Decline())
                go = self._button("Jump for free", self._jump)
                self._put(state.rogue.name.capitalize(), hint, row(stay, go, None))
            case Ask.YIELD:
                store = self._act(f"Store {question.energy} in the coils", do.Store())
                mend = self._act("Repair: vessel + d12", do.Repair())
                word = self._last_word(Role.SYSTEMS, "on repairs")
                self._put("A successful harvest", "", *word, row(store, mend, None))
            case Ask.CLOUD:
                assert state.vessel
                fatal = state.cloud.vessel_damage >= state.vessel.stability
                warning = [alert("Failure will wreck the vessel.")] if fatal else []
                hint = f"A {routes.cloud_effect(state)}."
                self._put(state.cloud.name.capitalize(), hint, *warning, self._pool(book, 0))
            case Ask.ESCAPE:
                warning = [alert(f"The vessel is lost. If this roll fails, so is {name}.")]
                self._put(f"{name} must escape", "", *warning, self._pool(book, 0))
            case Ask.REWARD:
                retire = self._act("Retire", do.Claim(retire=True))
                stay = self._act("Keep working", do.Claim(retire=False))
                hint = "The coils are home. A retiree rolls for the chance to enjoy the reward."
                self._put(f"Does {name} retire?", hint, row(retire, stay, None))
            case Ask.RETIREMENT:
                hint = f"Can {name} enjoy the reward before the universe ends?"
                self._put("Retirement", hint, self._pool(book, 0))
            case Ask.HOME:
                again = self._act("Go out again", do.GoOut())
                export = button("Export the log book…", self.wants_export.emit)
                self._put("The voyage is complete", describe(book.record), row(again, export, None))

    def _enrollment(self, state: Voyage, seat: int) -> None:
        name = QLineEdit(placeholderText=default_name(state), maxLength=do.MAX_NAME)
        name.setAccessibleName("Harvester's name")
        enroll = self._button("Enroll", lambda: self._sitting.act(do.Enroll(name.text())))
        name.returnPressed.connect(enroll.click)
        self.lead = name
        roles = " and ".join(role.label for role in state.start.seats[seat]) or "no role"
        whose = f"Player {seat + 1}’s Harvester ({roles})" if state.start.multiplayer else ""
        replacing = state.harvesters >= len(state.crew)
        title = "Enroll a replacement" if replacing else "Enroll"
        self._put(title, f"Name {whose or 'your Harvester'}.", row(name, enroll))

    def _anomaly(self) -> None:
        text = QLineEdit(placeholderText="What happens?", maxLength=do.MAX_ANOMALY)
        text.setAccessibleName("The anomaly")
        changes, spins = row(), []
        for name in ("Harvester", "Vessel", "System"):
            spins.append(QSpinBox(minimum=-do.MAX_CHANGE, maximum=do.MAX_CHANGE))
            spins[-1].setAccessibleName(f"Change to {name} stability")
            fill(changes, column(label(name, muted=True), spins[-1], gap=0))

        def enter() -> None:
            self._sitting.act(do.EnterAnomaly(text.text(), *(spin.value() for spin in spins)))

        buttons = row(self._button("Apply", enter), self._act("Roll one instead", do.Decline()))
        self.lead = text
        hint = "Draw one from the publisher’s website, and give its change to each stability."
        self._put("Jump anomaly", hint, text, changes, fill(buttons, None))

    def _between_questions(self, state: Voyage, book: Book) -> None:
        if state.system:
            self._put(f"In orbit {roman(state.orbit)}", "")
        else:
            self._put("Ready to Jump", "Each Jump finds a new star system, with energy to take.")
        if state.coils == state.numbers.full_coils:
            self._put("The coils are full", "", row(self._act("Go home", do.GoHome()), None))
        at_hand = state.within_reach
        for eeb in at_hand:
            if eeb.reading:
                doing = look_up(state.pack.activities, eeb.reading.d20)
                about = f"{eeb.name} holds {eeb.energy}. Activity: {doing.name}. {doing.text}"
                fill(self._task, label(about), self._pool(book, eeb.number))
        if unscanned := [eeb for eeb in at_hand if not eeb.reading]:
            scans = [self._act(f"Scan {e.name} ×{e.face}", do.Scan(e.number)) for e in unscanned]
            fill(self._task, *(row(*scans[at : at + 2], None) for at in range(0, len(scans), 2)))
        if routes.is_stranded(state):
            route = routes.last_resort(state)
            way_on = (
                "There is no energy left and no EEB to take it from. A replacement brings some."
            )
            wait = self._button("Drift until replaced", partial(self._fly, route))
            fill(self._task, label(way_on), row(wait, None))
        self._fill_helm(state)

    def _fill_helm(self, state: Voyage) -> None:
        can_jump = state.drive >= state.numbers.jump_needs
        needs_energy = not (can_jump or self._console.target)
        transfers = []
        for action in (do.Transfer("partial"), do.Transfer("full")):
            energy, lost = transferable(state, action)
            if energy > lost:
                text = f"Transfer {energy}{f' ({lost} lost)' if lost else ''}"
                transfers.append(self._act(text, action, leads=needs_energy))
                set_tip(transfers[-1], f"Empty a {action.coil} coil into the drive.")
        self._show_course()
        jump = self._button("Jump", self._jump, leads=can_jump)
        jump.setEnabled(can_jump)
        risk = f"{percent(collapse_chance(state))} of systems collapse on arrival."
        set_tip(jump, f"Needs {state.numbers.jump_needs} in the drive, and costs d00. {risk}")
        own = QCheckBox("Type in anomalies")
        set_tip(own, "After a Jump or Hop, enter an anomaly from the publisher’s website.")
        own.setChecked(self._own_anomaly)
        own.toggled.connect(self._set_own_anomaly)
        if not state.drive:
            fill(self._helm, *self._last_word(Role.SECURITY, "while the drive is empty"))
        elif state.system:
            fill(self._helm, *self._last_word(Role.TELEMETRY, "on the course"))
        if len(transfers) > 1:
            fill(self._helm, row(*transfers, None), row(jump, own, None))
        else:
            fill(self._helm, row(*transfers, jump, own, None))

    def _set_own_anomaly(self, own: bool) -> None:
        self._own_anomaly = own

    def _show_course(self) -> None:
        state, target = self._state, self._console.target
        course = self._course
        if self.lead and self.course.isAncestorOf(self.lead):
            self.lead = None
        clear(course)
        if not state.system:
            return
        self.course.show()
        if not target:
            fill(course, label("Pick an orbit on the console to see the ways there.", muted=True))
            return
        fill(course, label(f"Orbit {roman(target)}: {routes.contents(state, target)}."))
        ways = self._console.ways.get(target, [])
        for index, route in enumerate(ways if self._console.chosen else ways[:1]):
            fly = self._button(route.name, partial(self._fly, route), leads=not index)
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
        if self._book and not self._state.agenda:
            self._dismiss()
            self._show_course()

    def _fly_cheapest(self) -> None:
        if ways := self._console.ways.get(self._console.target or 0):
            self._fly(ways[0])

    def _fly(self, route: routes.Route) -> None:
        self._confirm(route.danger, partial(self._follow, route))

    def _follow(self, route: routes.Route) -> None:
        """Stop at anything that the player should see before going on."""
        if route.transfer and not self._sitting.act(route.transfer):
            return
        for move in route.moves:
            own = self._own_anomaly and move.way is Way.HOP
            moved = self._sitting.act(do.Move(move.way, move.to, own))
            if not moved or self._state.agenda:
                return

    def _jump(self) -> None:
        state = self._state
        danger = "" if self._own_anomaly else routes.anomaly_danger(state)
        if state.coils == state.numbers.full_coils:
            danger = f"The coils are full, and a system that collapses takes them all. {danger}"
        self._confirm(danger, partial(self._sitting.act, do.Jump(self._own_anomaly)))

    def _confirm(self, danger: str, go: Callable[[], object]) -> None:
        if not danger:
            go()
            return
        self._dismiss()
        back = button("Think again", self._think_again, primary=True)
        back.setAccessibleDescription(danger)
        fill(self._warning, alert(danger), row(back, button("Go ahead", go), None))
        back.show()
        self.wants_focus.emit(back)
        self._choices.hide()
        announce(self, danger)

    def _think_again(self) -> None:
        self._dismiss()
        self.wants_focus.emit(self.lead or self._console)

    def _dismiss(self) -> None:
        self._choices.show()
        clear(self._warning)
