"""The one bar above the board: the way home, both sides' standing, the prompt, and undo."""

from PySide6.QtCore import QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import (
    QAction,
    QColor,
    QIcon,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import QGridLayout, QLayout, QToolButton, QWidget

import resources
from desktop import theme
from desktop.pages.page import Host
from desktop.settings import settings
from desktop.widgets.banner import Banner
from desktop.widgets.parts import (
    Part,
    button,
    column,
    em,
    font,
    holding,
    key_name,
    label,
    row,
    set_tip,
)
from desktop.widgets.shortened import Shortened
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Play
from operations.aetherium.play.turns import full_ram
from operations.core.text import counted, isolated

_NARROW = 52  # lines of text, under which the prompt has a row to itself
_SPARED = {
    "hint": 64,
    "review": 64,
    "redo": 64,
    "threats": 36,
    "fit": 36,
}  # in a bar that is narrower
_COUNT = 600  # milliseconds
_MOST_PIPS = 8


def tool_icon(picture: str) -> QIcon:
    icon = QIcon(str(resources.FOLDER / "icons" / f"{picture}.svg"))
    faint = icon.pixmap(em(3))
    with QPainter(faint) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(faint.rect(), QColor(0, 0, 0, 80))
    icon.addPixmap(faint, QIcon.Mode.Disabled)
    return icon


def tool(action: QAction, picture: str) -> QToolButton:
    made = QToolButton()
    made.setIcon(tool_icon(picture))
    made.setIconSize(QSize(em(1.15), em(1.15)))
    made.setAccessibleName(action.iconText())
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has a key, and a place in a menu
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    set_tip(made, f"{action.iconText()} ({keys})")
    made.setEnabled(action.isEnabled())
    made.clicked.connect(action.trigger)
    action.enabledChanged.connect(made.setEnabled)
    return made


class _Ram(QWidget):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self.left, self._full = player, 0, 0
        self.setFont(font(0.8))
        self.setFixedSize(em(6), self.fontMetrics().height())
        set_tip(self, "RAM pays for overclocking and for shifting. Recalibrating refills it.")

    def set(self, left: int, full: int) -> None:
        self.left, self._full = left, max(left, full)
        self.setAccessibleName(f"RAM: {left}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, pips = QPainter(self), self._full if self._full <= _MOST_PIPS else 0
        text, pitch = f"RAM {self.left} ", em(0.42)
        words = painter.fontMetrics().horizontalAdvance(text)
        left = 0 if self._player == 1 else self.width() - words - pips * pitch + 2
        painter.setPen(self.palette().placeholderText().color())
        painter.drawText(QRectF(left, 0, words, self.height()), text)
        colour = theme.player_colour(self._player)
        painter.setPen(colour)
        for pip in range(pips):
            painter.setBrush(colour if pip < self.left else Qt.BrushStyle.NoBrush)
            painter.drawRect(left + words + pip * pitch, 2, pitch - 3, self.height() - 5)


class Standing(QWidget):
    """One side's name, RAM and score. The score counts up to a new value."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self.name, self.ram = Shortened(bold=True), _Ram(player)
        self.name.setFixedWidth(self.ram.width())
        self.score = label(scale=1.9, bold=True, wrap=False)
        self.score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.score.setMinimumWidth(em(1.9))
        self.count = QVariantAnimation(self, startValue=0, endValue=0)
        self.count.valueChanged.connect(lambda points: self.score.setText(str(points)))
        parts: list[Part] = [self.score, column(None, self.name, self.ram, None, gap=0)]
        if player == 2:
            parts.reverse()
            self.name.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(row(*parts, gap=5))

    def present(self, state: Play) -> None:
        player, side = self._player, state.side(self._player)
        name, glyph = state.table.name(player), theme.player_glyph(player)
        self.name.setText(f"{glyph} {name}")
        self.ram.set(side.ram, full_ram(state, player))
        before, points = self.count.endValue(), objectives.score(state)[player - 1]
        for each in (self.name, self.score):
            theme.tinted(each, player)
        set_tip(self.score, isolated(f"{name} has {counted(points, 'point')}, if it ends now."))
        self.count.stop()
        self.count.setStartValue(before)
        self.count.setEndValue(points)
        if before != points and settings().animation and self.isVisible():
            self.count.setDuration(_COUNT // settings().speed)
            self.count.start()
        else:
            self.score.setText(str(points))


class Bar(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.setObjectName("bar")
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.banner = Banner(slim=True)
        self.banner.setFixedHeight(em(2.45))
        for each in (self.banner.title, self.banner.hint):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.banner.said.connect(self.update)
        self.standings = [Standing(player) for player in PLAYERS]
        self.round = label(scale=0.9, bold=True, wrap=False)
        self.round.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tools = {
            "home": "home",
            "threats": "threats",
            "hint": "hint",
            "review": "review",
            "undo": "undo",
            "redo": "redo",
        }
        tools |= {"fit": "whole", "side-panel": "panel"}
        self.tools = {id: tool(host.action(id), picture) for id, picture in tools.items()}
        self.tools["threats"].setCheckable(True)
        home, *others = self.tools.values()
        self._grid = grid = QGridLayout(self)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(0)
        grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        grid.setContentsMargins(6, 1, 6, 3)
        grid.setColumnStretch(3, 1)
        tip = f"Put it in your library, to play on again ({key_name('Ctrl+L')})"
        self._keep = button("Keep this Server…", host.action("save-layout").trigger, tip=tip)
        self._keep.hide()
        placed = (
            home,
            holding(row(self.round, self._keep)),
            self.standings[0],
            self.banner,
            self.standings[1],
        )
        for place, widget in enumerate((*placed, holding(row(*others, gap=0)))):
            grid.addWidget(widget, 0, place)
        self.present(None)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def present(self, state: Play | None) -> None:
        """Show the round and the score. Before play there are none."""
        if state:
            for each in self.standings:
                each.present(state)
            number, last = objectives.rounds(state)
            self.round.setText(f"{'Last round' if number == last else 'Round'}\n{number} of {last}")
            set_tip(self.round, "A round ends when both players have recalibrated.")
        for part in (*self.standings, self.round):
            part.setVisible(state is not None)
        self._show_tools()

    def offer_to_keep(self, offered: bool) -> None:
        """Show or hide the offer to keep the Server, in place of the round's number."""
        self._keep.setVisible(offered)
        self.round.setVisible(not (offered or self.standings[0].isHidden()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < em(_NARROW)
        self._grid.addWidget(self.banner, *((1, 0, 1, 6) if narrow else (0, 3, 1, 1)))
        self._show_tools()

    def _show_tools(self) -> None:
        """Show the tool buttons. Those that are of use only in play wait for it."""
        for id, least in _SPARED.items():
            of_use = id not in ("threats", "review") or not self.standings[0].isHidden()
            self.tools[id].setVisible(of_use and self.width() >= em(least))

    def paintEvent(self, event: QPaintEvent) -> None:
        player = self.banner.player
        colour = theme.player_colour(player) if player else self.palette().mid().color()
        QPainter(self).fillRect(0, self.height() - 2, self.width(), 2, colour)
