"""Finding, on any page or dialog, what takes text and what could be clicked to show more.

Whatever takes a word is work, so a new field is held to the promise without being named here. The
exceptions are search boxes, known by the button that clears them, and the entries below.
"""

import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.desktop.hands import CTRL, LEFT, settle

# By their accessible names or placeholders. Each is an order, which is void until it is given.
_ENTRIES = re.compile(
    r"Player \d's name|A title, now|Name of the list|Token to add|What was pasted|Faces"
)
# Buttons and commands that say that they destroy or replace something.
DESTROYS = re.compile(r"(?i)Remove|Delete|Discard|Clear|Throw|Roll a name|Spark|Put our|Apply")
# A network; long searches; and what has a move of its own.
_SHUNNED = re.compile(r"Play a friend|Fair |Another|Battle report|Undo$|Redo$")


def name_of(widget):
    said = (getattr(widget, each, str)() for each in ("accessibleName", "placeholderText"))
    return next(filter(None, said), "a cell or an unnamed field")


def caption_of(widget):
    """A button's words, or its accessible name if it shows only a sign."""
    if not isinstance(widget, QAbstractButton):
        return ""
    return widget.text() if len(widget.text()) > 1 else widget.accessibleName()


def text_of(field):
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def is_work(field):
    said = f"{field.accessibleName()} {field.placeholderText()}"
    searches = isinstance(field, QLineEdit) and field.isClearButtonEnabled()
    return not (searches or _ENTRIES.search(said))


def front(window):
    """The dialog that is open, or else the page."""
    settle()
    dialogs = [each for each in window.findChildren(QDialog) if each.isVisible()]
    return dialogs[-1] if dialogs else window.current


def _usable(within, kinds):
    found = (each for each in within.findChildren(QWidget) if isinstance(each, kinds))
    return [each for each in found if each.isVisible() and each.isEnabled()]


def _lists(within):
    views = _usable(within, QAbstractItemView)
    return [v for v in views if not isinstance(v, QHeaderView) and v.model().rowCount()]


def _click_an_item(view, random):
    spot = QPoint(*(random.randrange(max(side, 1)) for side in view.viewport().size().toTuple()))
    index = view.indexAt(spot)
    if not index.isValid():
        index = view.model().index(random.randrange(view.model().rowCount()), 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())


def wander(within, random):
    """Click a button, a tab or a row. Gives the caption of any button."""
    buttons = [
        each
        for each in _usable(within, QAbstractButton)
        if not (getattr(each, "menu", str)() or _SHUNNED.match(caption_of(each)))
    ]
    kinds = [each for each in (buttons, _usable(within, QTabBar), _lists(within)) if each]
    if not kinds:
        return ""
    widget = random.choice(random.choice(kinds))
    caption = caption_of(widget)
    if isinstance(widget, QTabBar):
        tab = widget.tabRect(random.randrange(widget.count()))
        QTest.mouseClick(widget, LEFT, pos=tab.center())
    elif isinstance(widget, QAbstractItemView):
        _click_an_item(widget, random)
    else:
        QTest.mouseClick(widget, LEFT)
    settle()
    return caption


def _takes_words(widget):
    text = isinstance(widget, QLineEdit | QTextEdit | QPlainTextEdit)
    return text and not (widget.isReadOnly() or isinstance(widget.parent(), QAbstractSpinBox))


def _editable(view):
    """The first cell of each row, which holds its name, if that can be changed."""
    cells = (view.model().index(row, 0) for row in range(view.model().rowCount()))
    return [cell for cell in cells if cell.flags() & Qt.ItemFlag.ItemIsEditable]


def some_field(within, random):
    """Put the cursor at the end of a field, which may be a row's or a cell's. None if none."""
    views = [view for view in _lists(within) if _editable(view)]
    if not (found := [*filter(_takes_words, _usable(within, QWidget)), *views]):
        return None
    within.activateWindow()
    settle()
    field = random.choice(found)
    field.setFocus()
    if field in views:
        field.setCurrentIndex(random.choice(_editable(field)))
        QTest.keyClick(field, Qt.Key.Key_F2)
        settle()
        field = QApplication.focusWidget()
    if not (_takes_words(field) and field.isVisible()):
        return None
    QTest.keyClick(field, Qt.Key.Key_End, *[] if isinstance(field, QLineEdit) else [CTRL])
    return field
