"""A program's data card as a tooltip, and as a strip at the foot of the board."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from html import escape

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QTextDocumentFragment
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from desktop import theme
from desktop.board import badges
from desktop.board.picture import figure_icon
from desktop.widgets.drawing import regular
from desktop.widgets.flow import Flow
from desktop.widgets.glyphs import draw_glyph
from desktop.widgets.parts import button, column, em, font, holding, label, row, set_tip
from desktop.widgets.shortened import Shortened, shortened
from desktop.widgets.sketch import Sketch
from geometry.sight import FACINGS, STEPS, Facing
from operations.aetherium.model.abilities import Condition
from operations.aetherium.model.card_text import (
    CardLine,
    CardText,
    Glossary,
    Stat,
    attack_text,
    describe,
    exe_cost,
    exe_text,
    reach_text,
    status_text,
)
from operations.aetherium.model.cards import Card, Exe, Value, Weapon
from operations.aetherium.model.dice import PLAIN_DICE
from operations.aetherium.model.layout import Player
from operations.aetherium.play.foregone import beyond_means
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Play
from operations.core.text import isolated, signed

_MOST_PIPS = 14
_MOST_STATUSES = 3  # that are named on a card; any more are only badges
_MOST_LINES = 7
_PARAGRAPH = '<p style="margin: 3px 2px">{}</p>'
_ARROWS = dict(zip(FACINGS, "▲▶▼◀", strict=True))


def _heading(line: CardLine) -> str:
    return f"{line.title} ({line.cost})" if line.cost else line.title


def _explain(widget: QWidget, *stats: Stat) -> None:
    set_tip(widget, "\n".join(f"{stat.name}: {stat.meaning}" for stat in stats))


def card_tip(program: Card, words: Glossary) -> str:
    """The whole card, as markup for a tooltip."""

    def plain(text: str) -> str:
        return escape(isolated(text))

    text = describe(program, words)
    about = f"{text.kind}, {text.points} points<br>{', '.join(map(str, text.stats.values()))}"
    told = [
        f"<big><b>{plain(text.title)}</b></big><br>{about}",
        *(f"<b>{plain(_heading(each))}</b> {plain(each.text)}" for each in text.lines),
        text.mark_details and f"<small>{plain(text.mark_details)}</small>",
    ]
    return "".join(_PARAGRAPH.format(each) for each in told if each)


def _never_text(deeds: list[str]) -> str:
    return f"It can never {' or '.join(deeds)}: that costs more CS than it can have."


def never_markup(deeds: list[str]) -> str:
    """What a program can never afford, to go at the foot of its tooltip."""
    return _PARAGRAPH.format(f"<i>{_never_text(deeds)}</i>") if deeds else ""


def _never(state: Play, program: Card) -> list[str]:
    """What a program can never afford, of the things that this Server has."""
    cards = [*state.table.cards(1), *state.table.cards(2)]
    deeds = beyond_means(program, cards, state.pack, state.rules)
    return [deed for deed in deeds if state.server.node_count or "Node" not in deed]


def set_card_tip(widget: QWidget, program: Card, words: Glossary) -> None:
    widget.setToolTip(card_tip(program, words))
    widget.setAccessibleDescription(QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText())


def portrait(program: Card, player: Player, side: int) -> QLabel:
    picture = QLabel()
    picture.setPixmap(figure_icon(program, player).pixmap(side, side))
    picture.setFixedSize(side, side)
    return picture


class Chip(QPushButton):
    """An attack, an .EXE or another deed: its name, with its numbers under it."""

    pointed = Signal(bool)  # by the pointer or the focus, or no longer

    def __init__(
        self,
        title: str,
        detail: str,
        text: str,
        pressed: Callable[[], object] | None = None,
        glyph: str | None = None,
    ) -> None:
        """A `glyph` follows the detail."""
        super().__init__()
        self.title, self.about = title, text
        self.setProperty("chip", True)
        self.setAutoDefault(True)
        self.setAccessibleName(f"{title}, {detail}")
        set_tip(self, isolated(f"{title}\n{text}"))
        name = label(shortened(title, 8.5), scale=0.92, bold=True, wrap=False)
        details: list[QWidget] = [label(detail, scale=0.82, wrap=False)]
        if glyph:
            details.append(Sketch(em(0.8), lambda p, area, pen: draw_glyph(p, glyph, area, pen)))
        self._words = column(None, name, row(*details, None, gap=3), None, gap=1)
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

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self.pointed.emit(True)
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.pointed.emit(False)
        return super().event(event)


def weapon_chip(
    program: Card, weapon: Weapon, words: Glossary, pressed: Callable[[], object] | None = None
) -> Chip:
    count, plain = len(weapon.dice), set(weapon.dice) <= set(PLAIN_DICE)
    dice = words.throw(weapon.dice) if plain else f"{count} {'dice' if count > 1 else 'die'}"
    accuracy = signed(weapon.accuracy) if weapon.accuracy else ""
    detail = f"{reach_text(weapon)} · {weapon.damage} dmg · {dice}{accuracy}"
    if program.linked and words.linked_dice:
        detail += f", +{words.linked_dice} per ally"
    text = attack_text(program, weapon, words)
    if pressed:
        text += "\nClick to use only this; otherwise the best is used."
    return Chip(weapon.title, detail, text, pressed, words.glyph(weapon.symbol))


def exe_chip(
    program: Card, exe: Exe, words: Glossary, pressed: Callable[[], object] | None = None
) -> Chip:
    return Chip(exe.title, f".EXE · {exe_cost(exe)}", exe_text(exe, words), pressed)


def passive_chips(
    program: Card, words: Glossary, by_hand: Callable[[], object] | None = None
) -> Iterator[Chip]:
    """A chip for all of a card's passives, and one for its own rules text."""
    printed = describe(program, words).lines
    if passives := [line for line in printed if line.part is Value.PASSIVES]:
        first, *more = passives
        text = (
            "\n".join(f"{_heading(line)}: {line.text}" for line in passives) if more else first.text
        )
        title = "Passives" if more else _heading(first)
        yield Chip(
            title,
            shortened(", ".join(each.title for each in passives), 6) if more else "Passive",
            text,
        )
    if program.text:
        yield Chip("Rules", "By hand", program.text, by_hand)


def facing_pad(turns: Mapping[Facing, Callable[[], object]], cost: str) -> QWidget:
    """An arrow for each way to face. Only those in `turns` can be pressed."""
    pad = QGridLayout()
    pad.setContentsMargins(0, 0, 0, 0)
    pad.setSpacing(0)
    for facing, (dx, dy) in STEPS.items():
        tip = f"Face {facing}, {cost}. A right click on the board does the same."
        arrow = button(_ARROWS[facing], turns.get(facing, lambda: None), tip=tip)
        arrow.setProperty("arrow", True)
        arrow.setFixedSize(em(1.3), em(1.05))
        arrow.setAccessibleName(f"Face {facing}")
        arrow.setEnabled(facing in turns)
        pad.addWidget(arrow, 1 + dy, 1 + dx)
    middle = label("Face", scale=0.75, muted=True, wrap=False)
    pad.addWidget(middle, 1, 1, Qt.AlignmentFlag.AlignCenter)
    return holding(pad)


class Pips(QWidget):
    """CS as discs, then what overclocking can add as diamonds. Those that are spent are hollow."""

    def __init__(self, text: CardText, player: Player, cs: int, oc: int) -> None:
        super().__init__()
        self.cs, self.oc, self._player = cs, oc, player
        speed, overclock = text.stats[Value.CS], text.stats[Value.OC]
        self.setFont(font(0.88))
        self._texts = f"{speed.name} {cs}", f"{overclock.name} {oc}"
        self._counts = max(cs, speed.value), max(oc, overclock.value)
        self._pitch = em(0.68) if sum(self._counts) <= _MOST_PIPS else 0
        words = sum(self.fontMetrics().horizontalAdvance(text) + 10 for text in self._texts)
        self.setMinimumSize(words + self._pitch * sum(self._counts), self.fontMetrics().height())
        self.setAccessibleName(f"{cs} CS, and {oc} more by overclocking")
        _explain(self, speed, overclock)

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


def badge(status: Condition) -> QWidget:
    return Sketch(em(0.9), lambda painter, area, _: badges.draw_status(painter, status, area))


def _status_lines(state: Play, model: Model) -> dict[Condition, str]:
    return {each: status_text(each, each in model.conditions) for each in state.conditions(model)}


def _head(state: Play, model: Model, left: tuple[int, int] | None) -> QWidget:
    program, text = model.card, describe(model.card, Glossary.of(state.pack))
    name = Shortened(text.title if program.linked and left else model.name, bold=True)
    name.setMaximumWidth(em(13))
    mark = label(text.mark, scale=0.78, muted=True, wrap=False)
    set_tip(mark, text.mark_details)
    stability, firewall = text.stats[Value.STABILITY], text.stats[Value.FIREWALL]
    bonus = sum(each.firewall for each in state.conditions(model))
    defence = f"{stability.name} {model.stability}/{stability.value}   {firewall}"
    stats = label(f"{defence} {signed(bonus)}" if bonus else defence, scale=0.88, wrap=False)
    _explain(stats, stability, firewall)
    pips = Pips(text, model.player, *(left or (program.cs, program.oc)))
    words = column(row(theme.tinted(name, model.player), None, mark), stats, pips, gap=1)
    if never := _never(state, program):
        limit = label(f"Can never {' or '.join(never)}", scale=0.78, muted=True, wrap=False)
        set_tip(limit, _never_text(never))
        words.addWidget(limit)
    picture = portrait(program, model.player, em(3))
    set_card_tip(picture, program, Glossary.of(state.pack))
    picture.setToolTip(picture.toolTip() + never_markup(never))
    return holding(row(picture, words, gap=8))


def _statuses(state: Play, model: Model) -> Iterator[QWidget]:
    if not (held := _status_lines(state, model)):
        return
    grid, named = QGridLayout(), len(held) <= _MOST_STATUSES
    grid.setContentsMargins(3, 0, 3, 0)
    grid.setSpacing(1)
    for index, (status, text) in enumerate(held.items()):
        name = [label(shortened(status.title, 5), scale=0.82, wrap=False)] if named else []
        entry = holding(row(badge(status), *name, None, gap=3))
        entry.setAccessibleName(status.title)
        set_tip(entry, isolated(f"{status.title}: {text}"))
        grid.addWidget(entry, *reversed(divmod(index, _MOST_STATUSES)))
    yield holding(grid)


def card_strip(
    state: Play,
    model: Model,
    left: tuple[int, int] | None = None,
    chips: Iterable[QWidget] | None = None,
) -> QWidget:
    """A data card laid out along the bottom of the board.

    `left` is the CS and OC that it can still spend. With no `chips`, it is only to be read.
    """
    program, words = model.card, Glossary.of(state.pack)
    if chips is None:
        weapons = (weapon_chip(program, weapon, words) for weapon in program.attacks)
        exes = (exe_chip(program, exe, words) for exe in program.exes)
        chips = (*weapons, *exes, *passive_chips(program, words))
    made = holding(Flow(_head(state, model, left), *_statuses(state, model), *chips, gap=5))
    made.setAccessibleName(f"Data card of {program.title}")
    return made


def open_card(state: Play, model: Model, left: tuple[int, int] | None = None) -> QWidget:
    """A card with all its text: first the model's statuses, and then what it can do."""
    held = _status_lines(state, model)
    entries: list[tuple[str, str, Condition | None]] = [(s.title, t, s) for s, t in held.items()]
    titles = {status.title for status in held}
    card = describe(model.card, Glossary.of(state.pack))
    entries += [
        (_heading(line), line.text, None) for line in card.lines if line.title not in titles
    ]
    grid, small = QGridLayout(), 0.88 if len(entries) <= _MOST_LINES else 0.8
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(0)
    grid.setColumnStretch(1, 1)
    grid.setRowStretch(len(entries), 1)
    for index, (title, text, status) in enumerate(entries):
        name = label(shortened(title, 12), scale=small, bold=True, wrap=False)
        marked = row(*[badge(status)] if status else [], name, None, gap=4)
        grid.addLayout(marked, index, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(isolated(text), scale=small), index, 1, Qt.AlignmentFlag.AlignTop)
    kind = label(card.kind, scale=0.82, muted=True, wrap=False)
    head = column(_head(state, model, left), *([kind] if len(entries) > 3 else []), None, gap=3)
    made = holding(row(head, grid, gap=14, grow=1))
    made.setAccessibleName(f"Data card of {model.card.title}")
    return made
