"""All that stands beside the book: gauges, console, questions, cast, sheets, dice and events."""

from enum import Enum, auto
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QStackedWidget, QTabBar, QWidget

from desktop.pages.coiled.cast import Cast
from desktop.pages.coiled.console import Console
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.questions import Questions
from desktop.pages.coiled.sheets import Sheets
from desktop.pages.coiled.writing.logbook import LogBook
from desktop.widgets.dice import DiceTray
from desktop.widgets.gauge import Gauge
from desktop.widgets.log import Log
from desktop.widgets.parts import column, em, row, scrolling, set_tip
from desktop.widgets.shortened import Shortened
from operations.coiled import sheets
from operations.coiled.state import HarvestRoll, Voyage
from operations.coiled.wording import tell


class Room(Enum):
    """How much room the instruments have. Whatever has none of its own gets a tab."""

    STRIP = auto()
    SHORT = auto()
    TALL = auto()


def _upright(content: QWidget) -> QScrollArea:
    """An area that scrolls up and down only, however long a name may be."""
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    area = scrolling(content)
    area.setMinimumHeight(em(2))
    return area


class Gauges(QWidget):
    def __init__(self) -> None:
        super().__init__()
        energy, stability = QColor("#d9950f"), QColor("#2e9e78")
        self.coils, self.drive = Gauge("Coils", energy), Gauge("Drive", energy)
        self.harvester, self.vessel, self.system = gauges = [
            Gauge(name, stability) for name in ("Harvester", "Vessel", "System")
        ]
        self.setLayout(line := row(self.coils, self.drive, *gauges, gap=9))
        for place, share in enumerate((4, 2, 3, 2, 2)):
            line.setStretch(place, share)
        for gauge in gauges:
            set_tip(gauge, f"{gauge.name} stability. At 0, it is lost.")

    def show_state(self, state: Voyage) -> None:
        numbers = state.numbers
        self.drive.set(state.drive, max(state.drive, numbers.drive_capacity), str(state.drive))
        self.coils.set(state.coils, numbers.full_coils, f"{state.coils}/{numbers.full_coils}")
        self.harvester.name = "Weakest" if state.start.multiplayer else "Harvester"
        for gauge, level in (
            (self.harvester, min((one.stability for one in state.aboard.values()), default=None)),
            (self.vessel, state.vessel.stability if state.vessel else None),
            (self.system, state.system.stability if state.system else None),
        ):
            most = max(numbers.harvester_limit, level or 0)
            gauge.set(level or 0, most, "–" if level is None else str(level))


class Instruments(QWidget):
    def __init__(self, voyage: VoyageDocument, logbook: LogBook) -> None:
        super().__init__()
        self._voyage = voyage
        self.room: Room | None = None
        self.who = Shortened(scale=0.95)
        self.gauges, self.console = Gauges(), Console()
        self.crew = Sheets(voyage, "There is no vessel yet.")
        self.scans = Sheets(voyage, "Scan an EEB, and its readout will be here.")
        self.tray = DiceTray(voyage)
        self.questions, self.cast = Questions(voyage, logbook), Cast(voyage)
        self.cast.wants_scene.connect(logbook.turn_to)
        self.asking, self._cast = _upright(self.questions), _upright(self.cast)
        self.log = Log(voyage, tell=lambda event, state: tell(event, state, voyage.book.names))
        self.log.setMinimumHeight(em(2))
        self._crew, self._scans = _upright(self.crew), _upright(self.scans)
        self.tabs, self._stack = QTabBar(expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Instruments")
        self.tabs.currentChanged.connect(self._turn)
        self._tabbed: list[QWidget] = []
        self._log_is_stale = False
        self._parts = column(self.who, self.gauges, self.tabs, self._stack, gap=3)
        self._parts.setContentsMargins(10, 4, 10, 4)
        self.setLayout(self._parts)
        for control in (self.tabs, self.tray.real, self.tray.roll_button):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def arrange(self, room: Room) -> None:
        """Rearrange the same widgets, so that nothing typed in them is lost."""
        if room is self.room:
            return
        self.room = room
        self.who.setVisible(room is not Room.STRIP)
        named = {
            self.asking: "Ask",
            self.console: "Chart",
            self.tray: "Dice",
            self._cast: "Cast",
            self._crew: "Crew",
            self._scans: "Scans",
            self.log: "Events",
        }
        apart: dict[QWidget, int] = {} if room is Room.STRIP else {self.console: 2}
        apart |= {self.tray: 5} if room is Room.TALL else {}
        self._tabbed = []
        while self.tabs.count():
            self.tabs.removeTab(0)
        for widget, name in named.items():
            self._parts.removeWidget(widget)
            self._stack.removeWidget(widget)
            if widget in apart:
                self._parts.insertWidget(apart[widget], widget, 5 if widget is self.console else 0)
                widget.show()
            else:
                widget.setParent(self._stack)
                widget.hide()
                self._tabbed.append(widget)
                self.tabs.addTab(name)
        self._parts.setStretchFactor(self._stack, 7)
        self._turn(0)

    def _turn(self, index: int) -> None:
        """Show a tab. The stack holds only that one, or a tall one would hold the strip open."""
        if shown := self._stack.currentWidget():
            self._stack.removeWidget(shown)
        if 0 <= index < len(self._tabbed):
            self._stack.addWidget(self._tabbed[index])
            self._tabbed[index].show()
        self._retell()

    def _retell(self) -> None:
        """Reword the events, but only when they are on show, since there may be thousands."""
        if self._log_is_stale and self._stack.currentWidget() is self.log:
            self._log_is_stale = False
            self.log.retell()

    def rename(self) -> None:
        self._log_is_stale = True
        self._retell()
        self._refresh()

    def ask(self, tried: HarvestRoll | None) -> None:
        """Show the questions, from the top if any is new."""
        before = {(scene, each.topic) for scene, each in self.questions.asked}
        self.questions.show_questions(tried)
        if any((scene, each.topic) not in before for scene, each in self.questions.asked):
            self.asking.verticalScrollBar().setValue(0)

    def bring_forward(self, widget: QWidget) -> None:
        if widget in self._tabbed:
            self.tabs.setCurrentIndex(self._tabbed.index(widget))

    def follow(self) -> None:
        """After a move, bring forward the instrument that it bears on."""
        book = self._voyage.book
        self._refresh()
        fresh = book.fresh()
        if book.record.state.roll:
            self.bring_forward(self.tray)
        elif any(fact in scene.setting or fact.roll_line(book.names) for fact, scene in fresh):
            self.bring_forward(self.asking)
        else:
            self.bring_forward(self.console)

    def _refresh(self) -> None:
        book = self._voyage.book
        state = book.names.aboard(sheets.on_show(book))
        self.gauges.show_state(state)
        self.console.show_state(state, book.names)
        self.show_sheets()

    def show_sheets(self) -> None:
        book = self._voyage.book
        aboard = sheets.aboard(book)
        self.crew.show_sheets(aboard)
        self.cast.refresh()
        self.scans.show_sheets(sheets.scanned(book))
        self.who.setText(" · ".join(map(partial(sheets.in_brief, book), aboard)))

    def blank(self) -> None:
        self.console.state = None
        self.questions.blank()
        self.cast.blank()
        self.crew.show_sheets([])
        self.scans.show_sheets([])
