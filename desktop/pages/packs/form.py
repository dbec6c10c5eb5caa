"""The form for one part of a pack, made from its type. Each fault is said beside its field."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from desktop.pages.packs import controls, die_faces, tile_painter
from desktop.pages.packs.binding import Binding
from desktop.pages.packs.document import PackDocument
from desktop.pages.packs.emblem_pickers import EmblemPicker, PicturePicker
from desktop.pages.packs.overview import overview
from desktop.pages.packs.paste_dialog import offer_paste
from desktop.pages.packs.sentence import Sentence, registered
from desktop.widgets.flow import Flow
from desktop.widgets.parts import (
    alert,
    button,
    card,
    column,
    em,
    heading,
    holding,
    label,
    link,
    row,
    rule,
)
from operations.aetherium.model.cards import Exe, Faction
from operations.aetherium.model.dice import Face
from operations.aetherium.model.tiles import Tile
from operations.pack_editor import captions, sentences
from operations.pack_editor.change import Change
from operations.pack_editor.new_entries import can_add
from operations.pack_editor.parts import is_branch
from operations.storage.files import Route

_PICKERS: dict[str, Callable[[Binding], QWidget]] = {
    "emblem": EmblemPicker,
    "picture": PicturePicker,
}


def error_at(at: Binding) -> QLabel:
    made = at.errors[at.route] = alert()
    made.hide()
    return made


class EntryList(QWidget):
    """A list within a form. Its entries' controls are made again when it grows or shrinks."""

    def __init__(self, listed: Binding, make: Callable[[Binding], QWidget]) -> None:
        super().__init__()
        self._listed, self._make = listed, make
        self._entries: list[tuple[Binding, QWidget]] = []
        self._column = column()
        self.setLayout(self._column)
        listed.watch(self._present)

    def _present(self, value: list[Any]) -> None:
        at = self._listed
        while len(self._entries) > len(value):
            entry, widget = self._entries.pop()
            entry.close()
            # Or Qt would free its layout item behind the back of Python, which still knows it.
            self._column.takeAt(len(self._entries))
            widget.hide()
            widget.deleteLater()
        kept = len(self._entries)
        while len(self._entries) < len(value):
            entry = Binding(at.document, (len(self._entries),), at)
            self._entries.append((entry, self._make(entry)))
        for entry, _ in self._entries:
            entry.refresh()
        for _, widget in self._entries[kept:]:  # once it is filled, so that it is laid out once
            self._column.addWidget(widget)
            widget.show()
        self.setVisible(bool(value))


def _small(text: str, name: str, pressed: Callable[[], object]) -> QWidget:
    made = button(text, pressed, tip=name)
    made.setAccessibleName(name)
    made.setProperty("quiet", True)
    made.setFixedSize(em(1.6), em(1.7))
    return made


def remover(at: Binding) -> QWidget:
    name = f"Remove this {captions.noun(at.part)}"
    made = _small("×", name, partial(at.change, lambda change: change.remove(at.route)))
    made.setEnabled(at.document.editable)
    return made


def _entry(at: Binding) -> QWidget:
    """One entry of a list, with buttons to move and remove it. One with a name is boxed."""
    noun = captions.noun(at.part)
    remove = remover(at)
    up = _small("↑", f"Move this {noun} up", partial(at.change, lambda c: c.move(at.route, -1)))
    tools = holding(column(row(*([up, remove] if at.route[-1] else [remove]), gap=0), None))
    tools.setEnabled(at.document.editable)
    if "title" not in at.part.fields:
        return holding(row(_fields(at), tools, grow=0))
    named = at.inner("title")
    title = registered(named, controls.control(named, at.part.fields["title"]))
    box = QGridLayout()
    box.addWidget(title, 0, 0)
    box.addLayout(column(error_at(named), _fields(at, "title")), 1, 0, 1, 2)
    box.addWidget(tools, 0, 1)  # last, so that Tab goes from its name to its fields, not to Remove
    box.setColumnStretch(0, 1)
    return card(box, margin=8)


def _list(at: Binding) -> QLayout:
    part = at.part
    assert part.field and part.parent
    if part.kind is Face:
        faces = holding(column(die_faces.sides_picker(at), EntryList(at, _face)))
        faces.setEnabled(at.document.editable)
        return column(error_at(at), faces)

    def add(make: Callable[[Change, Route], object]) -> None:
        route = (*at.route, len(at.part.value))
        at.change(lambda change: make(change, at.route))
        focus_on(next((made for key, made in at.controls.items() if key[:-1] == route), None))

    adders = [link(f"+ {captions.one_more(part)}", partial(add, Change.add), part.field.about)]
    if part.kind is Exe:
        tip = "One in your own words. It pays its cost, and the players apply it on the board."
        adders.append(link("+ Add a by-hand ability", partial(add, Change.add_by_hand), tip))
    if "title" in part.fields:
        adders.append(link("Paste some…", lambda: offer_paste(adders[0], at.document, at.route)))
    at.controls[at.route] = adders[0]
    more = holding(Flow(*adders, gap=12))
    at.watch(lambda _: more.setEnabled(at.document.editable and can_add(at.part)))
    return column(EntryList(at, _entry), error_at(at), more, gap=4)


def _face(at: Binding) -> QWidget:
    return holding(column(die_faces.face_row(at), error_at(at)))


def _row(rows: QGridLayout, at: Binding) -> None:
    field = at.part.field
    assert field
    picker = _PICKERS.get(field.key)
    control = registered(at, picker(at) if picker else controls.control(at, field))
    note = label(field.about, scale=0.9, muted=True)
    name = label(captions.caption(field.key), wrap=False)
    name.setFixedHeight(em(1.75))
    if isinstance(control, QSpinBox | QComboBox | QCheckBox):
        cell = column(row(control, note, gap=10, grow=1), error_at(at), gap=1)
    else:
        noted = bool(field.about) and field.key not in ("title", "name")
        cell = column(control, *([note] if noted else []), error_at(at), gap=1)
    place = rows.rowCount()
    rows.addWidget(name, place, 0, Qt.AlignmentFlag.AlignTop)
    rows.addLayout(cell, place, 1)


def field_rows(at: Binding, *keys: str) -> QGridLayout:
    # Not a QFormLayout, which misjudges the height of rows that wrap.
    rows = QGridLayout()
    rows.setHorizontalSpacing(10)
    rows.setVerticalSpacing(6)
    rows.setColumnStretch(1, 1)
    for key in keys:
        _row(rows, at.inner(key))
    return rows


def _fields(at: Binding, *apart: str) -> QLayout:
    """Every key of a group, but for its id, its face and those that are shown elsewhere."""
    part, rows = at.part, field_rows(at)
    said = sentences.SENTENCES.get(part.kind, sentences.Sentences("", ()))
    whole = column(*(Sentence(at, line) for line in said.lines), error_at(at), rows, gap=5)
    painted = tile_painter.KEYS.values() if part.kind is Tile else ()
    headed = False
    for key, field in part.fields.items():
        if key in ("id", "face", *apart, *said.keys.split(), *painted) or is_branch(part[key]):
            continue
        if not field.has_parts:
            if headed:  # or it would seem to belong under the heading above
                rows.addLayout(column(rule(across=True), margin=4), rows.rowCount(), 0, 1, 2)
            _row(rows, at.inner(key))
            headed = False
            continue
        if headed := not said.lines:
            title = heading(captions.caption(key))
            title.setContentsMargins(0, 10, 0, 0)
            rows.addWidget(title, rows.rowCount(), 0, 1, 2)
        rows.addLayout((_list if field.many else _fields)(at.inner(key)), rows.rowCount(), 0, 1, 2)
    if painted:
        whole.addWidget(painter := tile_painter.TilePainter(at), 100)
        at.controls[(*at.route, "obstacles")] = painter.canvas
    return whole


def focus_on(control: QWidget | None) -> None:
    """Give a control the focus, with its text selected."""
    if control:
        control.setFocus()
        if isinstance(control, QLineEdit):
            control.selectAll()


def reveal(widget: QWidget) -> None:
    """Scroll to a widget. It waits, so that new rows have their heights."""
    holder = widget.parentWidget()
    while holder:
        if isinstance(holder, QScrollArea):
            QTimer.singleShot(20, widget, partial(holder.ensureWidgetVisible, widget, 0, em(4)))
        holder = holder.parentWidget()


class PartForm(QWidget):
    opened = Signal(tuple)  # the route of another part, which is wanted

    def __init__(self, document: PackDocument, route: Route) -> None:
        super().__init__()
        self.binding = at = Binding(document, route)
        self.controls, self.errors = at.controls, at.errors
        self._build(at)

    def _build(self, at: Binding) -> None:
        fields = _fields(at)
        self.setLayout(whole := column(fields, *overview(at, self.opened.emit), None, margin=10))
        whole.setStretch(0, 100 if at.part.kind is Tile else 0)
        if at.part.kind is not Faction:
            self.setMaximumWidth(em(46))

    def turn_to(self, route: Route) -> None:
        """Show another part of the same kind, which is much quicker than making its form."""
        self.hide()  # or each control that changes would lay it out again
        self.binding.turn_to(route)
        self.refresh()
        self.show()

    def refresh(self) -> None:
        self.binding.refresh()
        said: dict[Route, list[str]] = {route: [] for route in self.errors}
        root = self.binding.document.root
        for route, text in self.binding.document.faults:
            # At the nearest field that holds it, unless that is in another form.
            for part in root.at(route).upward():
                if part.route in said:
                    said[part.route].append(text)
                if part.route in said or is_branch(part):
                    break
        for route, error in self.errors.items():
            error.setText("\n".join(said[route]))
            error.setVisible(bool(said[route]))
