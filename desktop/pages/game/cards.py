"""A program's data card, as a widget and as plain text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLayout

from desktop.board.picture import figure_icon
from desktop.widgets.parts import Part, card, column, em, label, row, set_tip
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Card, Weapon
from operations.core.rules import Mark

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


def _weapon_text(program: Card, weapon: Weapon) -> str:
    reach = "melee" if weapon.range == 1 else f"range {weapon.range}"
    stats = f"{reach}, accuracy {weapon.accuracy:+}, damage {weapon.damage}"
    return f"{weapon.title}{_star(program, 'attacks')}: {stats}"


def stats_text(program: Card) -> str:
    stats = (f"{name} {getattr(program, key)}{_star(program, key)}" for key, name in _STATS.items())
    return ", ".join(stats)


def card_text(program: Card) -> str:
    lines = [
        program.title,
        f"{kind_text(program)}, {program.points}{_star(program, 'points')} points",
        stats_text(program),
        *(_weapon_text(program, weapon) for weapon in program.attacks),
        *(f"{e.title}{_star(program, 'exes')} ({e.cs} CS): {e.effect}" for e in program.exes),
        _LEGEND,
    ]
    return "\n".join(lines)


def portrait(program: Card, player: Player, side: int) -> QLabel:
    picture = QLabel()
    picture.setPixmap(figure_icon(program, player).pixmap(side, side))
    picture.setFixedSize(side, side)
    return picture


def _stat(program: Card, key: str) -> QLayout:
    value = label(f"{getattr(program, key)}{_star(program, key)}", bold=True, wrap=False)
    name = label(_STATS[key], scale=0.85, muted=True, wrap=False)
    for each in (name, value):
        set_tip(each, _MEANINGS[key])
    return column(name, value, gap=0)


def _weapons(program: Card) -> QLayout:
    table = QGridLayout()
    table.setContentsMargins(0, 3, 0, 3)
    table.setHorizontalSpacing(8)
    table.setVerticalSpacing(0)
    table.setColumnStretch(0, 1)
    rows: list[tuple[object, ...]] = [("Attack", "Range", "Acc.", "Dam.")]
    for w in program.attacks:
        reach = "melee" if w.range == 1 else w.range
        rows.append((w.title + _star(program, "attacks"), reach, f"{w.accuracy:+}", w.damage))
    for y, cells in enumerate(rows):
        for x, text in enumerate(cells):
            cell = label(str(text), scale=0.92 if y else 0.85, muted=not y, wrap=not x)
            cell.setAlignment(Qt.AlignmentFlag.AlignRight if x else Qt.AlignmentFlag.AlignLeft)
            table.addWidget(cell, y, x)
    return table


def data_card(program: Card, player: Player, *more: Part) -> QFrame:
    name = column(
        label(program.title, bold=True), label(kind_text(program), scale=0.9, muted=True), gap=0
    )
    made = card(
        row(portrait(program, player, em(2)), name),
        row(*(_stat(program, key) for key in _STATS)),
        *[_weapons(program)] * bool(program.attacks),
        *more,
        label(_LEGEND, scale=0.8, muted=True),
        margin=8,
        gap=2,
    )
    made.setAccessibleName(f"Data card of {program.title}")
    set_tip(made, card_text(program))
    return made
