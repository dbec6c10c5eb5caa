"""The form for one part of a pack, made from its type. Each fault is said beside its field."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from desktop.pages.packs import controls, die_faces, tile_painter
from desktop.pages.packs.binding import Binding
from desktop.pages.packs.document import PackDocument
from desktop.pages.packs.emblem_pickers import EmblemPicker, PicturePicker
from desktop.pages.packs.overview import overview
from desktop.pages.packs.paste_dialog import offer_paste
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
    set_tip,
)
from operations.aetherium.model.dice import Face
from operations.aetherium.model.pack import Exe, Faction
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


def _error(at: Binding) -> QLabel:
    made = at.errors[at.route] = alert()
    made.hide()
    return made


def _registered(at: Binding, control: QWidget) -> QWidget:
    field = at.part.field
    assert field
    control.setAccessibleName(captions.caption(field.key))
    control.setEnabled(at.document.editable)
    at.controls[at.route] = control
    return control


class _Sentence(QWidget):
    """A sentence with controls in it. They outlast a change of wording, so the focus stays."""

    def __init__(self, entry: Binding, wording: Callable[[Any], str]) -> None:
        super().__init__()
        self._entry, self._wording, self._text = entry, wording, ""
        self._flow, self._controls = Flow(gap=5), dict[str, QWidget]()
        self.setLayout(self._flow)
        entry.watch(self._present)

    def _control(self, key: str) -> QWidget:
        if key not in self._controls:
            at, part = self._entry.inner(key), self._entry.part
            field = part.fields[key]
            if field.refers == "dice":
                made = controls.throw(at)
            elif field.refers:
                made = controls.reference(at, sentences.NOTHING.get((part.kind, key), ""))
            elif not field.options and captions.worded(field):
                made = controls.choice(at, captions.worded(field))
            else:
                made = controls.control(at, field)
            set_tip(made, field.about)
            self._controls[key] = _registered(at, made)
        return self._controls[key]

    def _present(self, _: object) -> None:
        part = self._entry.part
        if (text := sentences.agreeing(self._wording(part), part)) == self._text:
            return
        self._text = text
        pieces = re.findall(r"\{(\w+)\}|([^{}\s]+(?: [^{}\s]+){0,2})", text)
        shown = [self._control(key) if key else label(said, wrap=False) for key, said in pieces]
        while self._flow.count():
            old = self._flow.takeAt(0).widget()
            if old and old not in shown:
                old.hide()
                if isinstance(old, QLabel):
                    old.deleteLater()
        for widget in shown:
            self._flow.addWidget(widget)
            widget.show()


class _Entries(QWidget):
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
            widget.hide()
            widget.deleteLater()
        while len(self._entries) < len(value):
            entry = Binding(at.document, (*at.route, len(self._entries)), at)
            self._entries.append((entry, self._make(entry)))
            self._column.addWidget(self._entries[-1][1])
            self._entries[-1][1].show()
        self.setVisible(bool(value))
        for entry, _ in self._entries:
            entry.refresh()


def _small(text: str, name: str, pressed: Callable[[], object]) -> QWidget:
    made = button(text, pressed, tip=name)
    made.setAccessibleName(name)
    made.setProperty("quiet", True)
    made.setFixedSize(em(1.6), em(1.7))
    return made


def _entry(at: Binding) -> QWidget:
    """One entry of a list, with buttons to move and remove it. One with a name is boxed."""
    noun, route = captions.noun(at.part), at.route
    remove = _small("×", f"Remove this {noun}", partial(at.change, lambda c: c.remove(route)))
    up = _small("↑", f"Move this {noun} up", partial(at.change, lambda c: c.move(route, -1)))
    tools = holding(column(row(*([up, remove] if route[-1] else [remove]), gap=0), None))
    tools.setEnabled(at.document.editable)
    if "title" not in at.part.fields:
        return holding(row(_fields(at), tools, grow=0))
    named = at.inner("title")
    title = _registered(named, controls.control(named, at.part.fields["title"]))
    box = QGridLayout()
    box.addWidget(title, 0, 0)
    box.addLayout(column(_error(named), _fields(at, "title")), 1, 0, 1, 2)
    box.addWidget(tools, 0, 1)  # last, so that Tab goes from its name to its fields, not to Remove
    box.setColumnStretch(0, 1)
    return card(box, margin=8)


def _list(at: Binding) -> QLayout:
    part = at.part
    assert part.field and part.parent
    if part.kind is Face:
        faces = holding(column(die_faces.sides_picker(at), _Entries(at, _face)))
        faces.setEnabled(at.document.editable)
        return column(_error(at), faces)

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
    return column(_Entries(at, _entry), _error(at), more, gap=4)


def _face(at: Binding) -> QWidget:
    return holding(column(die_faces.face_row(at), _error(at)))


def _row(rows: QGridLayout, at: Binding) -> None:
    field = at.part.field
    assert field
    picker = _PICKERS.get(field.key)
    control = _registered(at, picker(at) if picker else controls.control(at, field))
    note = label(field.about, scale=0.9, muted=True)
    name = label(captions.caption(field.key), wrap=False)
    name.setFixedHeight(em(1.75))
    if isinstance(control, QSpinBox | QComboBox | QCheckBox):
        cell = column(row(control, note, gap=10, grow=1), _error(at), gap=1)
    else:
        noted = bool(field.about) and field.key not in ("title", "name")
        cell = column(control, *([note] if noted else []), _error(at), gap=1)
    place = rows.rowCount()
    rows.addWidget(name, place, 0, Qt.AlignmentFlag.AlignTop)
    rows.addLayout(cell, place, 1)


def _fields(at: Binding, *apart: str) -> QLayout:
    """Every key of a group, but for its id, its face and those that are shown elsewhere."""
    # Not a QFormLayout, which misjudges the height of rows that wrap.
    part, rows = at.part, QGridLayout()
    rows.setHorizontalSpacing(10)
    rows.setVerticalSpacing(6)
    rows.setColumnStretch(1, 1)
    said = sentences.SENTENCES.get(part.kind, sentences.Sentences("", ()))
    whole = column(*(_Sentence(at, line) for line in said.lines), _error(at), rows, gap=5)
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


class PartForm(QWidget):
    opened = Signal(tuple)  # the route of another part, which is wanted

    def __init__(self, document: PackDocument, route: Route) -> None:
        super().__init__()
        self.binding = at = Binding(document, route)
        self.controls, self.errors = at.controls, at.errors
        fields = _fields(at)
        self.setLayout(whole := column(fields, *overview(at, self.opened.emit), None, margin=10))
        whole.setStretch(0, 100 if at.part.kind is Tile else 0)
        if at.part.kind is not Faction:
            self.setMaximumWidth(em(46))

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
