"""A control for each type of field."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import inspect
from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QIcon, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from desktop.pages.packs.binding import Binding
from desktop.widgets.flow import Flow
from desktop.widgets.glyphs import draw_glyph
from desktop.widgets.parts import clear, column, em, holding, link, literal, row
from desktop.widgets.shortened import shortened
from operations.pack_editor import captions, references
from operations.pack_editor.cells import listed_words
from operations.pack_editor.change import TO_BE_SAID
from operations.pack_editor.parts import Field, Part

_LONG_TEXT = 100


class NumberBox(QSpinBox):
    """A spin box that ignores the wheel, so that scrolling a form changes nothing."""

    def __init__(self, least: int, most: int) -> None:
        super().__init__(minimum=least, maximum=most)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(em(3.6 if most < 100 else 4.6))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def present(self, value: int) -> None:
        if value != self.value():  # or half-typed text would be rewritten
            self.setValue(value)


def glyph_icon(glyph: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_glyph(painter, glyph, QRectF(4, 4, 56, 56), QApplication.palette().text().color())
    return QIcon(pixmap)


class Picker(QComboBox):
    snug = False  # as wide as its choice, and not its longest, so that a sentence has no gaps

    def __init__(self, picked: Callable[[Any], object]) -> None:
        super().__init__()
        self._offered: dict[Any, str] = {}
        self._longest = ""  # of its captions, once that has been measured
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(16)
        self.setPlaceholderText("Choose…")
        self.activated.connect(lambda index: picked(list(self._offered)[index]))
        self.currentIndexChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        hint, width = super().sizeHint(), self.fontMetrics().horizontalAdvance
        if self.snug and self.currentIndex() >= 0:
            self._longest = self._longest or max(map(self.itemText, range(self.count())), key=width)
            hint.setWidth(hint.width() - width(self._longest) + width(self.currentText()) + 2)
        return hint

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() if self.snug else super().minimumSizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(super().sizeHint().width())
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def present(
        self, offered: dict[Any, str], value: Any, glyphs: dict[Any, str] | None = None
    ) -> None:
        if offered != self._offered:
            self._offered = offered
            self.clear()
            for key, text in offered.items():
                glyph = (glyphs or {}).get(key)
                self.addItem(glyph_icon(glyph) if glyph else QIcon(), shortened(text, 15))
            self._longest = ""
        self.setCurrentIndex(list(offered).index(value) if value in offered else -1)


def glyphs_of(reference: Part) -> dict[Any, str]:
    listed = references.picked_from(reference)
    entries = listed.inside() if listed and "glyph" in listed.fields else ()
    return {references.id_of(entry): entry["glyph"].value for entry in entries}


def _number(at: Binding, info: inspect.IntType) -> QWidget:
    box = NumberBox(-9999 if info.ge is None else info.ge, info.le or 9999)
    box.valueChanged.connect(at.store)
    at.watch(lambda value: box.present(value or 0))
    return box


def choice(at: Binding, options: list[Any]) -> QWidget:
    box, field = Picker(at.store), at.part.field
    assert field
    offered = {option: captions.option(field, option) for option in options}
    glyphs = {option: option for option in options if field.key == "glyph"}
    at.watch(lambda value: box.present(offered, value, glyphs))
    return box


def reference(at: Binding, nothing: str = "") -> QWidget:
    """A list of what a reference may name. `nothing` is the caption for none, if allowed."""
    box, none = Picker(at.store), {None: nothing} if nothing else {}
    at.watch(lambda id: box.present(none | references.choices(at.part), id, glyphs_of(at.part)))
    return box


def several(at: Binding, more: str) -> QWidget:
    """A row of references that may repeat, with a spare list for one more while there is room."""
    field, flow, boxes = at.part.field, Flow(), list[Picker]()
    assert field

    def pick(index: int, id: str | None) -> None:
        now = at.part.value
        at.store([*now[:index], *([id] if id else []), *now[index + 1 :]])

    def show(ids: list[str]) -> None:
        while len(boxes) < min(len(ids) + 1, field.most):
            boxes.append(Picker(partial(pick, len(boxes))))
            boxes[-1].setAccessibleName(f"{captions.trail(at.part)} {len(boxes)}")
            flow.addWidget(boxes[-1])
        offered, glyphs = references.choices(at.part), glyphs_of(at.part)
        for index, box in enumerate(boxes):
            box.setVisible(index <= len(ids))
            id = ids[index] if index < len(ids) else None
            box.present({None: "(none)" if id else more} | offered, id, glyphs)

    at.watch(show)
    return holding(flow)


def throw(at: Binding) -> QWidget:
    """The dice of an attack: a count and a list for each kind of die."""
    field, line, kinds = at.part.field, row(), list[tuple[NumberBox, Picker]]()
    assert field

    def counts() -> list[tuple[str, int]]:
        return [(id, at.part.value.count(id)) for id in dict.fromkeys(at.part.value)]

    def store(index: int, id: str | None, count: int | None = None) -> None:
        now = counts()
        old = now[index] if index < len(now) else ("", 1)
        now[index : index + 1] = [(old[0] if count else id or "", count or old[1])]
        at.store([die for die, number in now if die for _ in range(number)])

    def show(_: object) -> None:
        now, offered = counts(), references.choices(at.part)
        while len(kinds) <= len(now):
            number, die = NumberBox(1, field.most), Picker(partial(store, len(kinds)))
            number.valueChanged.connect(partial(store, len(kinds), None))
            number.setAccessibleName("How many dice")
            die.setAccessibleName("Die")
            line.addWidget(number)
            line.addWidget(die)
            kinds.append((number, die))
        for index, (number, die) in enumerate(kinds):
            id, count = now[index] if index < len(now) else (None, 1)
            number.setVisible(index < len(now))
            number.present(count)
            die.setVisible(index <= len(now))
            die.present(({None: "(none)" if id else "and…"} if index else {}) | offered, id)
        for index, (_, die) in enumerate(kinds):
            die.setMaximumWidth(em(16 if index < len(now) else 4.6))

    at.watch(show)
    return holding(line)


def _ticks(at: Binding, offer: Callable[[], dict[Any, str]]) -> QWidget:
    flow, boxes = Flow(gap=8), dict[Any, QCheckBox]()

    def tick(key: Any, on: bool) -> None:
        kept = [each for each in at.part.value if each != key and each in boxes]
        at.store([*kept, key] if on else kept)

    def show(value: list[Any]) -> None:
        if list(offered := offer()) != list(boxes):
            clear(flow)
            boxes.clear()
            for key in offered:
                boxes[key] = QCheckBox()
                boxes[key].toggled.connect(partial(tick, key))
                flow.addWidget(boxes[key])
        for key, box in boxes.items():
            box.setText(literal(shortened(offered[key], 15)))
            box.setChecked(key in value)

    at.watch(show)
    return holding(flow)


class _Line(QLineEdit):
    def __init__(self, at: Binding, read: Callable[[str], Any], write: Callable[[Any], str]):
        super().__init__()
        editor = at.edit_text(self, lambda: read(self.text()), lambda v: self.setText(write(v)))
        self.textEdited.connect(editor.touch)


class _Area(QPlainTextEdit):
    def __init__(self, at: Binding, read: Callable[[str], Any], write: Callable[[Any], str]):
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.setProperty("field", True)
        self.setFixedHeight(em(3.6))
        editor = at.edit_text(
            self, lambda: read(self.toPlainText()), lambda value: self.setPlainText(write(value))
        )
        self.textChanged.connect(lambda: editor.touch() if at.listening else None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Select stand-in words, to be typed over. It waits, since a click would deselect them."""
        super().focusInEvent(event)
        if self.toPlainText() == TO_BE_SAID:
            QTimer.singleShot(0, self, self.selectAll)


def line(at: Binding) -> QLineEdit:
    return _Line(at, str, str)


def area(at: Binding, placeholder: str = "") -> QWidget:
    made = _Area(at, str, str)
    made.setPlaceholderText(placeholder)
    return made


def control(at: Binding, field: Field) -> QWidget:
    if field.refers and field.many:
        return _ticks(at, lambda: references.choices(at.part))
    if field.refers:
        return reference(at, "None" if field.optional else "")
    if field.options and field.many:
        ticks = _ticks(at, lambda: {each: captions.option(field, each) for each in field.options})
        if field.key != "book":
            return ticks
        every = link("Mark the whole card Book", lambda: at.store(list(field.options)))
        return holding(column(ticks, row(every, None), gap=2))
    if field.options:
        return choice(at, [None, *field.options] if field.optional else field.options)
    if field.squares and not field.many:
        return _Line(at, lambda text: text.strip().upper() or None, lambda square: square or "")
    if field.many:
        return _Area(at, listed_words, ", ".join)
    match field.one:
        case inspect.IntType():
            return _number(at, field.one)
        case inspect.BoolType():
            box = QCheckBox()
            box.toggled.connect(at.store)
            at.watch(box.setChecked)
            return box
        case inspect.StrType(max_length=most):
            return line(at) if (most or 0) < _LONG_TEXT else area(at)
    raise TypeError(field.key)
