"""A sentence with blanks to fill in."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import inspect
from PySide6.QtWidgets import QLabel, QWidget

from desktop.pages.packs import controls
from desktop.pages.packs.binding import Binding
from desktop.widgets.flow import Flow
from desktop.widgets.parts import em, label, set_tip
from operations.pack_editor import blanks, captions, sentences


def registered(at: Binding, control: QWidget) -> QWidget:
    """Name a control, and list it under its place in the pack."""
    control.setAccessibleName(captions.caption(str(at.route[-1])))
    control.setEnabled(at.document.editable)
    at.controls[at.route] = control
    return control


def _blank(entry: Binding, key: str) -> QWidget:
    """A list whose choices each set several keys."""
    offer = blanks.BLANKS[key]

    def pick(caption: str) -> None:
        entry.change(partial(blanks.choose, route=entry.route, values=offer(entry.part)[caption]))

    def show(_: object) -> None:
        choices = offer(entry.part)
        box.present({each: each for each in choices}, blanks.chosen(entry.part, choices))

    box = controls.Picker(pick)
    entry.watch(show)
    return box


class Sentence(QWidget):
    """A sentence with controls in it. They outlast a change of wording, so the focus stays."""

    def __init__(self, entry: Binding, wording: Callable[[Any], str]) -> None:
        super().__init__()
        self._entry, self._wording, self._text = entry, wording, ""
        self._flow, self._controls = Flow(gap=5), dict[str, QWidget]()
        self.setLayout(self._flow)
        entry.watch(self._present)

    def _control(self, key: str) -> QWidget:
        if key in blanks.BLANKS and key not in self._controls:
            at = self._entry.inner(key)
            self._controls[key] = registered(at, _blank(self._entry, key))
        elif key not in self._controls:
            at, part = self._entry.inner(key), self._entry.part
            field = part.fields[key]
            if field.refers == "dice":
                made = controls.throw(at)
            elif field.refers:
                made = controls.reference(at, sentences.NOTHING.get((part.kind, key), ""))
            elif not field.options and captions.worded(field):
                made = controls.choice(at, captions.worded(field))
            elif isinstance(field.one, inspect.StrType):
                made = controls.line(at)
                made.setMinimumWidth(em(16))
            else:
                made = controls.control(at, field)
            set_tip(made, field.about)
            self._controls[key] = registered(at, made)
        if isinstance(made := self._controls[key], controls.Picker):
            made.snug = True
        return made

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
        self._flow.invalidate()  # showing a widget laid it out, with only part of the sentence
        self.updateGeometry()
