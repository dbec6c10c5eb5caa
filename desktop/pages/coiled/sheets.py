"""The instruments: gauges, scanner readouts and the crew's sheets."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from desktop.widgets.die import draw_die, face_text
from desktop.widgets.gauge import Gauge
from desktop.widgets.parts import card, clear, column, em, fill, label, row, set_tip
from operations.coiled.scanner import Line, Subject, readout
from operations.coiled.state import Voyage, roman
from operations.coiled.wording import sentences
from operations.core.text import counted

# A title, a remark under it, and the scan.
Sheet = tuple[str, str, list[Line]]


class Gauges(QWidget):
    def __init__(self) -> None:
        super().__init__()
        energy, stability = QColor("#d9950f"), QColor("#2e9e78")
        self.coils, self.drive = Gauge("Coils", energy), Gauge("Drive", energy)
        self.harvester, self.vessel, self.system = (
            Gauge(name, stability) for name in ("Harvester", "Vessel", "System")
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(4)
        grid.addWidget(self.drive, 0, 0)
        grid.addWidget(self.coils, 0, 1, 1, 2)
        for place, gauge in enumerate((self.harvester, self.vessel, self.system)):
            grid.addWidget(gauge, 1, place)
            grid.setColumnStretch(place, 1)
            set_tip(gauge, f"{gauge.name} stability. At 0, it is lost.")

    def show_state(self, state: Voyage) -> None:
        numbers = state.numbers
        self.drive.set(state.drive, numbers.drive_capacity, str(state.drive))
        filled = f"{state.coils} / {numbers.full_coils}"
        self.coils.set(state.coils / numbers.coil_capacity, numbers.coils, filled)
        self.harvester.name = "Weakest" if state.start.multiplayer else "Harvester"
        for gauge, level in (
            (self.harvester, min((one.stability for one in state.aboard.values()), default=None)),
            (self.vessel, state.vessel.stability if state.vessel else None),
            (self.system, state.system.stability if state.system else None),
        ):
            most = max(numbers.harvester_limit, level or 0)
            gauge.set(level or 0, most, "–" if level is None else str(level))


class _Face(QWidget):
    def __init__(self, line: Line) -> None:
        super().__init__()
        self._line = line
        self.setFixedSize(em(1.9), em(1.9))
        self.setAccessibleName(f"{line.die.label}: {line.face}")

    def paintEvent(self, event: QPaintEvent) -> None:
        die, face = self._line.die, self._line.face
        draw_die(QPainter(self), QRectF(self.rect()), die, face_text(die, face))


def _card(sheet: Sheet) -> QFrame:
    title, remark, lines = sheet
    heading = label(title, scale=1.1, bold=True)
    rows = []
    for line in lines:
        if line.mark:
            words = column(label(f"{line.label}: {line.name}", bold=True), gap=0)
            if line.text:
                words.addWidget(label(line.text, muted=True))
            mark = label(line.mark.label, scale=0.85, muted=True, wrap=False)
            rows.append(row(_Face(line), words, mark, gap=8))
            rows[-1].setStretch(1, 1)
    numbers = row(gap=8)
    for line in lines:
        if not line.mark:
            fill(numbers, _Face(line), label(line.label, muted=True, wrap=False))
    return card(heading, label(remark), *rows, fill(numbers, None), gap=4)


class Sheets(QWidget):
    def __init__(self, when_empty: str = "") -> None:
        super().__init__()
        self._when_empty = when_empty
        self._shown: list[Sheet] | None = None
        self._column = column()
        self.setLayout(self._column)

    def show_sheets(self, sheets: list[Sheet]) -> None:
        if sheets != self._shown:
            self._shown = sheets
            clear(self._column)
            cards = [_card(sheet) for sheet in sheets] or [label(self._when_empty, muted=True)]
            fill(self._column, *cards, None)


def crew_sheets(state: Voyage) -> list[Sheet]:
    sheets = []
    for seat, one in state.aboard.items():
        roles = ", ".join(role.label for role in state.start.seats[seat]) or "No role"
        remark = sentences(
            f"Stability {one.stability} now, after {counted(one.harvests, 'successful harvest')}.",
            f"{roles}." if state.start.multiplayer else "",
            "Retired." if one.retired else "",
        )
        sheets.append((one.name, remark, readout(state.pack, one.reading, Subject.HARVESTER)))
    if vessel := state.vessel:
        lines = readout(state.pack, vessel.reading, Subject.VESSEL)
        remark = "Wrecked." if vessel.wrecked else f"Stability {vessel.stability} now."
        sheets.append((f"Vessel {state.vessels}", remark, lines))
    return sheets


def scan_sheets(state: Voyage) -> list[Sheet]:
    """Each EEB scanned in this system, those at hand first."""
    return [
        (
            f"{eeb.name}, orbit {roman(eeb.orbit)}",
            "Spent." if eeb.spent else f"Energy {eeb.reading.d00} × {eeb.face} = {eeb.energy}.",
            readout(state.pack, eeb.reading, Subject.EEB),
        )
        for eeb in sorted(state.eebs, key=lambda eeb: (eeb.orbit != state.orbit, eeb.spent))
        if eeb.reading
    ]
