"""The console: point at an orbit to see the ways there, and pick it to fly one."""

from textwrap import fill

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from desktop.pages.coiled.chart import ACCENT, Chart, paint_depot, paint_home
from desktop.widgets.parts import announce, em, literal_tip
from operations.coiled.names import UNNAMED, Names
from operations.coiled.routes import Route, all_ways, contents
from operations.coiled.state import ORBITS, QueryKind, Voyage, roman

_TIP_WIDTH = 76
_Key = Qt.Key
_NUDGES: dict[int, int] = {_Key.Key_Left: -1, _Key.Key_Down: -1, _Key.Key_Right: 1, _Key.Key_Up: 1}


class Console(QWidget):
    """The system's chart. Its `target` orbit is only an offer unless the player has `chosen` it.

    `ways` has the routes to each orbit, and is empty while something is pending.
    """

    picked = Signal()
    launched = Signal()  # fly the cheapest way to `target`

    def __init__(self) -> None:
        super().__init__()
        self.state: Voyage | None = None
        self.ways: dict[int, list[Route]] = {}
        self.target: int | None = None
        self.chosen = False
        self._names = UNNAMED
        self._pointed: int | None = None
        self.setAccessibleName("Console. Arrow keys pick an orbit, and Enter flies there")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 84)  # a picture, which need not grow with the font

    def show_state(self, state: Voyage, names: Names) -> None:
        """Offer the nearest EEB, unless there is one at hand or a picked orbit still to reach."""
        same_system = self.state and self.state.jumps == state.jumps
        if not (self.chosen and same_system and state.system) or self.target == state.orbit:
            self.target, self.chosen = None, False
        self.state, self._names, self._pointed = state, names, None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if state.system else Qt.FocusPolicy.NoFocus)
        self.ways = all_ways(state) if state.system and not state.agenda else {}
        if self.ways and not (self.target or state.within_reach):
            routes = [self.ways[eeb.orbit][0] for eeb in state.eebs if not eeb.spent]
            if routes and state.coils < state.numbers.full_coils:
                self.target = min(routes, key=lambda route: route.weight).moves[-1].to
        self.update()

    def chart(self) -> Chart | None:
        if not (self.state and self.state.system):
            return None
        return Chart(QRectF(self.rect()), self.state.start, self.state.system)

    def briefing(self, orbit: int) -> str:
        assert self.state
        lines = [f"Orbit {roman(orbit)}: {contents(self.state, orbit, self._names)}."]
        for route in self.ways.get(orbit, []):
            lines.append(f"• {route.name}: {route.cost}. {route.outlook}".rstrip())
        return "\n".join(lines)

    def pick(self, orbit: int) -> None:
        self.target, self.chosen = orbit, True
        self.update()
        self.picked.emit()

    def unpick(self) -> None:
        self.target, self.chosen = None, False
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        if self.state and self.state.ask in (
            QueryKind.REWARD,
            QueryKind.RETIREMENT,
            QueryKind.HOME,
        ):
            paint_home(painter, QRectF(self.rect()), self.state.numbers.coils)
            return
        if not (self.state and (chart := self.chart())):
            paint_depot(painter, QRectF(self.rect()), bool(self.state and self.state.vessel))
            return
        lit = self._pointed or self.target
        routes = self.ways.get(lit or 0)
        chart.paint(painter, self.state.orbit, lit, routes[0].moves if routes else ())
        if self.hasFocus():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(ACCENT), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    def _under(self, event: QMouseEvent) -> int | None:
        chart = self.chart()
        return chart.orbit_at(event.position()) if chart else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (orbit := self._under(event)) != self._pointed:
            self._pointed = orbit
            lines = self.briefing(orbit).splitlines() if orbit else []
            text = "\n".join(fill(line, _TIP_WIDTH, subsequent_indent="   ") for line in lines)
            self.setToolTip(literal_tip(text, wrap=False))
            # Below the picture, so that it hides neither the orbit nor the route.
            below = QPoint(round(event.position().x()), self.height() - em(1))
            QToolTip.showText(self.mapToGlobal(below), self.toolTip(), self)
            self.update()

    def event(self, event: QEvent) -> bool:
        return event.type() == QEvent.Type.ToolTip or super().event(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (orbit := self._under(event)):
            self.pick(orbit)
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._under(event) == self.target:
            self.launched.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state and self.state.system and event.key() in _NUDGES:
            orbit = (self.target or self.state.orbit) + _NUDGES[event.key()]
            if orbit in ORBITS:
                self._pointed = None
                self.pick(orbit)
                announce(self, self.briefing(orbit))
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self.launched.emit()
        else:
            super().keyPressEvent(event)
