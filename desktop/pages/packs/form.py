"""The fields of one part of a pack, each with room for its error."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import inspect
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from desktop import dialogs
from desktop.pages.packs.document import PackDocument
from desktop.pages.packs.looks import EmblemPicker, PicturePicker
from desktop.pages.packs.shape import Part, bare, caption, default, description
from desktop.widgets.parts import alert, button, column, em, holding, label, row
from operations.aetherium.model.layout_file import LAYOUT
from operations.storage.files import FileError, Route
from operations.storage.typed import plain

Store = Callable[[Any], None]
_LONG_TEXT = 100
_PICKERS: dict[str, Callable[[Any, Store], QWidget]] = {
    "emblem": EmblemPicker,
    "picture": PicturePicker,
}


def _options(info: inspect.Type) -> list[Any]:
    if isinstance(info, inspect.EnumType):
        return [member.value for member in info.cls]
    return list(info.values) if isinstance(info, inspect.LiteralType) else []


def _number(info: inspect.IntType, value: int, store: Store) -> QWidget:
    box = QSpinBox(minimum=-9999 if info.ge is None else info.ge, maximum=info.le or 9999)
    box.setValue(value)
    box.setFixedWidth(em(7))
    box.valueChanged.connect(store)
    return box


def _choice(options: list[Any], value: Any, store: Store) -> QWidget:
    box = QComboBox()
    box.addItems([caption(str(option)) for option in options])
    box.setCurrentIndex(options.index(value))
    box.setMinimumWidth(em(7))
    box.setMaximumWidth(em(18))
    box.currentIndexChanged.connect(lambda index: store(options[index]))
    return box


def _ticks(options: list[Any], value: list[Any], store: Store) -> QWidget:
    grid, boxes = QGridLayout(), {option: QCheckBox(caption(option)) for option in options}
    grid.setContentsMargins(0, 0, 0, 0)
    for index, (option, box) in enumerate(boxes.items()):
        box.setChecked(option in value)
        box.toggled.connect(lambda: store([key for key, each in boxes.items() if each.isChecked()]))
        grid.addWidget(box, *divmod(index, 4))
    return holding(grid)


def _words(value: list[str], store: Store) -> QWidget:
    line = QLineEdit(", ".join(value), placeholderText="With commas between")
    line.textEdited.connect(lambda text: store([w.strip() for w in text.split(",") if w.strip()]))
    return line


def _text(info: inspect.StrType, value: str, store: Store) -> QWidget:
    if (info.max_length or 0) < _LONG_TEXT:
        line = QLineEdit(value)
        line.textEdited.connect(store)
        return line
    area = QPlainTextEdit(value, tabChangesFocus=True)
    area.setFixedHeight(em(4.4))
    area.textChanged.connect(lambda: store(area.toPlainText()))
    return area


def _layout(value: dict[str, Any] | None, store: Store) -> QWidget:
    """A fixed layout is drawn in the workshop, and chosen here as a file."""
    shown = label()

    def show(layout: dict[str, Any] | None) -> None:
        shown.setText("None" if layout is None else layout.get("name", "A fixed layout"))

    def use(layout: dict[str, Any] | None) -> None:
        show(layout)
        store(layout)

    def browse() -> None:
        if path := dialogs.path_to_open(
            shown, "Choose a layout", "Layouts (*.json);;All files (*)"
        ):
            try:
                layout = plain(LAYOUT.read(path))
            except FileError as error:
                dialogs.complain(shown, f"{path.name} cannot be used.", error)
                return
            layout.pop("operation", None)
            layout.pop("pack", None)
            use({"name": path.stem} | layout)

    show(value)
    return holding(
        row(shown, None, button("Choose…", browse), button("Remove", partial(use, None)))
    )


def _control(info: inspect.Type, value: Any, store: Store) -> QWidget:
    match info:
        case inspect.IntType():
            return _number(info, value, store)
        case inspect.StrType():
            return _text(info, value, store)
        case inspect.BoolType():
            box = QCheckBox()
            box.setChecked(value)
            box.toggled.connect(store)
            return box
        case inspect.CollectionType():
            options = _options(bare(info.item_type))
            return _ticks(options, value, store) if options else _words(value, store)
        case inspect.UnionType(types=[first, _]) if isinstance(
            text := bare(first), inspect.StrType
        ):
            return _text(text, value or "", lambda typed: store(typed or None))
        case inspect.UnionType():
            return _layout(value, store)
    return _choice(_options(info), value, store)


class PartForm(QWidget):
    def __init__(self, draft: PackDocument, part: Part) -> None:
        super().__init__()
        self._draft, self._part = draft, part
        self.controls: dict[str, QWidget] = {}
        self.errors: dict[Route, QLabel] = {part.path: alert()}
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in part.fields:
            key, about = field.encode_name, description(field.type)
            store = partial(draft.set, (*part.path, key))
            value = part.data.get(key, default(field))
            picker = _PICKERS.get(key)
            control = picker(value, store) if picker else _control(bare(field.type), value, store)
            control.setAccessibleName(caption(key))
            control.setEnabled(draft.target.path is not None)
            self.controls[key] = control
            error = self.errors[(*part.path, key)] = alert()
            note = label(about, scale=0.9, muted=True)
            if isinstance(control, QSpinBox | QComboBox | QCheckBox):
                line = row(control, note, gap=10, grow=1)
                form.addRow(caption(key), column(line, error, gap=1))
            else:
                form.addRow(caption(key), column(control, *[note] * bool(about), error, gap=1))
        title = label(part.title, scale=1.3, bold=True)
        about_part = label(description(part.info), muted=True)
        self.setLayout(column(title, about_part, self.errors[part.path], form, None, margin=14))
        self.setMaximumWidth(em(48))
        about_part.setVisible(bool(about_part.text()))
        draft.changed.connect(self._show_error)
        self._show_error()

    def _show_error(self) -> None:
        problem = self._draft.problem
        blamed = problem.path if problem else None
        # Whatever is inside a field, such as an entry of a list of words, is that field's fault.
        if blamed:
            blamed = blamed[: len(self._part.path) + 1]
        for path, error in self.errors.items():
            error.setText(problem.cause[0].upper() + problem.cause[1:] if problem else "")
            error.setVisible(path == blamed)
