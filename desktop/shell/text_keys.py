"""The Edit menu's commands, for a field or a grid that has the focus.

Each does just what its key would, so the menu and the keyboard cannot disagree.
"""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextDocument
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QTextEdit,
    QWidget,
)

from desktop.pages.page import Commands

_Key = QKeySequence.StandardKey
_KEYS = {
    "undo": _Key.Undo,
    "redo": _Key.Redo,
    "cut": _Key.Cut,
    "copy": _Key.Copy,
    "paste": _Key.Paste,
}
_HISTORY = _Key.Undo, _Key.Redo
_Text = QLineEdit | QTextEdit | QPlainTextEdit | QAbstractSpinBox | QTableView


class FieldFilter(QObject):
    """What the window changes in any plain text or number that has the focus."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.reason() is Qt.FocusReason.MenuBarFocusReason:
            # A line would drop its selection when the menu bar is reached by keys.
            return watched.event(QFocusEvent(event.type(), Qt.FocusReason.PopupFocusReason))
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            return any(map(event.matches, _HISTORY)) and not _has_history(watched)
        return False


def _event(kind: QEvent.Type, key: _Key) -> QKeyEvent:
    pressed = QKeySequence(key)[0]  # type: ignore[index]
    event = QKeyEvent(kind, pressed.key(), pressed.keyboardModifiers())
    event.ignore()
    return event


def _claims(field: QWidget, key: _Key) -> bool:
    """Whether a field, or what holds it, would keep this key from the menus.

    The event is not sent, since then it would count as a key press that skips an animation.
    """
    asked: QWidget | None = field
    event = _event(QEvent.Type.ShortcutOverride, key)
    while asked and not (event.isAccepted() or asked.isWindow()):
        asked.event(event)
        asked = asked.parentWidget()
    return event.isAccepted()


def _has_history(field: QObject) -> bool:
    """Whether Undo and Redo are a field's own, and not the document's: once text is typed in it.

    That holds even if all of it is undone, since an Undo of the document could lose it its Redo.
    """
    text = field.document() if isinstance(field, QTextEdit | QPlainTextEdit) else field
    return isinstance(text, QTextDocument | QLineEdit) and (
        text.isUndoAvailable() or text.isRedoAvailable()
    )


def _press(field: QWidget, key: _Key) -> None:
    QApplication.sendEvent(field, _event(QEvent.Type.KeyPress, key))


def text_commands(field: QWidget | None) -> Commands:
    """Those that a widget takes for itself."""
    if not (isinstance(field, _Text) and field.isVisible()):
        return {}
    return {"select-all": field.selectAll} | {
        id: partial(_press, field, key)
        for id, key in _KEYS.items()
        if key not in _HISTORY or _has_history(field)
        if _claims(field, key)
    }
