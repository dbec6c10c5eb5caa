"""A program's data card, as a widget and as plain text."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from desktop import theme
from desktop.board.picture import figure_icon
from desktop.widgets.drawing import regular
from desktop.widgets.flow import Flow
from desktop.widgets.parts import column, em, font, holding, label, row, set_tip
from desktop.widgets.shortened import Shortened, shortened
from operations.aetherium.model.card_text import Glossary, exe_text
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Card, Exe, Weapon
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Mark
from operations.core.text import isolated

_MOST_PIPS = 14
_STATS = {"cs": "CS", "oc": "OC", "stability": "Stability", "firewall": "Firewall"}
_MEANINGS = {
    "cs": "Action points, for moving, capturing and .EXEs. They are refilled for each activation.",
    "oc": "Overclock: how many more CS it can buy in an activation, at 1 RAM each.",
    "stability": "Health. At 0 the model is deleted.",
    "firewall": "Defence: what an attacker's d12 and accuracy must reach.",
}
_LEGEND = "* House value, not from the rulebook"


def _star(program: Card, value: str) -> str:
    return "*" if program.mark(value) is Mark.HOUSE else ""


def kind_text(program: Card) -> str:
    several = f", {program.models} {program.formation} models" if program.models > 1 else ""
    return program.kind.capitalize() + several


def _weapon_stats(weapon: Weapon) -> str:
    reach = "melee" if weapon.range == 1 else f"range {weapon.range}"
    return f"{reach}, accuracy {weapon.accuracy:+}, damage {weapon.damage}"


def stats_text(program: Card) -> str:
    stats = (f"{name} {getattr(program, key)}{_star(program, key)}" for key, name in _STATS.items())
    return ", ".join(stats)


def card_text(program: Card) -> str:
    lines = [
        program.title,
        f"{kind_text(program)}, {program.points}{_star(program, 'points')} points",
        stats_text(program),
        *(f"{w.title}{_star(program, 'attacks')}: {_weapon_stats(w)}" for w in program.attacks),
        *(
            f"{e.title}{_star(program, 'exes')} ({e.cs} CS): {exe_text(e, Glossary())}"
            for e in program.exes
        ),
        _LEGEND,
    ]
    return isolated("\n".join(lines))


def portrait(program: Card, player: Player, side: int) -> QLabel:
    picture = QLabel()
    picture.setPixmap(figure_icon(program, player).pixmap(side, side))
    picture.setFixedSize(side, side)
    return picture


class Chip(QPushButton):
    """An attack, an .EXE or another deed: its name, with its numbers under it."""

    def __init__(
        self, title: str, detail: str, tip: str, pressed: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self.setProperty("chip", True)
        self.setAutoDefault(True)
        self.setAccessibleName(f"{title}, {detail}")
        set_tip(self, isolated(f"{title}\n{tip}"))
        name = label(shortened(title, 8.5), scale=0.92, bold=True, wrap=False)
        self._words = column(None, name, label(detail, scale=0.82, wrap=False), None, gap=1)
        self._words.setContentsMargins(8, 3, 8, 3)
        self.setLayout(self._words)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        if pressed:
            self.clicked.connect(lambda: pressed())
        else:
            self.setProperty("flat", True)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return self._words.sizeHint()


def weapon_chip(program: Card, weapon: Weapon, pressed: Callable[[], object] | None = None) -> Chip:
    reach = "Melee" if weapon.range == 1 else f"Range {weapon.range}"
    detail = f"{reach} · {weapon.accuracy:+} · {weapon.damage} dmg"
    tip = _weapon_stats(weapon).capitalize() + "."
    tip += " Click to use only this; otherwise the best is used." * bool(pressed)
    return Chip(weapon.title + _star(program, "attacks"), detail, tip, pressed)


def exe_chip(
    program: Card, exe: Exe, note: str = "", pressed: Callable[[], object] | None = None
) -> Chip:
    title = f"{exe.title}{_star(program, 'exes')}"
    return Chip(
        title, f".EXE · {exe.cs} CS", f"{exe_text(exe, Glossary())}\n{note}".strip(), pressed
    )


class Pips(QWidget):
    """CS as discs, then what overclocking can add as diamonds. Those that are spent are hollow."""

    def __init__(self, program: Card, player: Player, cs: int, oc: int) -> None:
        super().__init__()
        self.cs, self.oc, self._program, self._player = cs, oc, program, player
        self.setFont(font(0.88))
        self._texts = f"CS {cs}{_star(program, 'cs')}", f"OC {oc}{_star(program, 'oc')}"
        self._counts = max(cs, program.cs), max(oc, program.oc)
        self._pitch = em(0.68) if sum(self._counts) <= _MOST_PIPS else 0
        words = sum(self.fontMetrics().horizontalAdvance(text) + 10 for text in self._texts)
        self.setMinimumSize(words + self._pitch * sum(self._counts), self.fontMetrics().height())
        self.setAccessibleName(f"{cs} CS, and {oc} more by overclocking")
        set_tip(self, f"CS: {_MEANINGS['cs']}\nOC: {_MEANINGS['oc']}")

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colour, x = QPainter(self), theme.player_colour(self._player), 0.0
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        radius, rows = (
            self._pitch * 0.36,
            zip(self._texts, self._counts, (self.cs, self.oc), strict=True),
        )
        for dear, (text, count, left) in enumerate(rows):
            painter.setPen(self.palette().text().color())
            painter.drawText(QRectF(x, 0, self.width(), self.height()), text)
            x += painter.fontMetrics().horizontalAdvance(text) + 3
            painter.setPen(QPen(colour, 1.2))
            for pip in range(count if self._pitch else 0):
                at = QPointF(x + self._pitch / 2, self.height() / 2)
                painter.setBrush(colour if pip < left else Qt.BrushStyle.NoBrush)
                if dear:
                    painter.drawPolygon(regular(at, 4, radius * 1.15))
                else:
                    painter.drawEllipse(at, radius, radius)
                x += self._pitch
            x += 7


def left_to_spend(state: Play, model: Model) -> tuple[int, int]:
    """An acting model's CS, and what overclocking can still add."""
    cs = state.budget(model).cs
    return cs, spendable(state, model) - cs


def card_strip(
    model: Model, left: tuple[int, int] | None = None, chips: Iterable[QWidget] | None = None
) -> QWidget:
    """A data card laid out along the bottom of the board.

    `left` is the CS and OC that it can still spend. With no `chips`, it is only to be read.
    """
    program = model.card
    name = Shortened(program.title if program.linked and left else model.name, bold=True)
    name.setMaximumWidth(em(13))
    house = label("* House", scale=0.78, muted=True, wrap=False)
    set_tip(house, _LEGEND)
    stability = f"Stability {model.stability}/{program.stability}{_star(program, 'stability')}"
    firewall = f"Firewall {program.firewall}{_star(program, 'firewall')}"
    stats = label(f"{stability}   {firewall}", scale=0.88, wrap=False)
    set_tip(stats, f"Stability: {_MEANINGS['stability']}\nFirewall: {_MEANINGS['firewall']}")
    pips = Pips(program, model.player, *(left or (program.cs, program.oc)))
    words = column(row(theme.tinted(name, model.player), None, house), stats, pips, gap=1)
    picture = portrait(program, model.player, em(3))
    set_tip(picture, card_text(program))
    if chips is None:
        weapons = (weapon_chip(program, weapon) for weapon in program.attacks)
        chips = (*weapons, *(exe_chip(program, exe) for exe in program.exes))
    made = holding(Flow(holding(row(picture, words, gap=8)), *chips, gap=5))
    made.setAccessibleName(f"Data card of {program.title}")
    return made
