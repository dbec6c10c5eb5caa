"""A player's hands: real clicks and keys on the window."""

from unittest.mock import patch

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from desktop.widgets.objection import Objection
from geometry.squares import Square

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
PLAIN = Qt.KeyboardModifier.NoModifier


def settle():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def pixel(view, square):
    square = Square.named(square) if isinstance(square, str) else square
    return view.mapFromScene(QPointF(square.x + 0.5, square.y + 0.5))


def move(widget, point, buttons=NONE, keys=PLAIN):
    at = QPointF(point)
    event = QMouseEvent(QEvent.Type.MouseMove, at, widget.mapToGlobal(at), NONE, buttons, keys)
    QApplication.sendEvent(widget, event)


def hover(view, square, keys=PLAIN):
    """What the board then says, if anything."""
    move(view.viewport(), pixel(view, square), keys=keys)
    return view.callout.text() if view.callout.isVisible() else ""


def fault_at(view, square, keys=PLAIN):
    """The Fault that the board explains when the pointer goes there."""
    with patch.object(view, "explain", wraps=view.explain) as explain:
        said = hover(view, square, keys)
    fault = explain.call_args.args[0]
    assert fault.message in said
    return fault


def click(view, square, button=LEFT, keys=PLAIN):
    if not view.viewport().rect().contains(pixel(view, square)):
        view.show_whole()
    assert view.viewport().rect().contains(pixel(view, square))
    hover(view, square, keys)
    QTest.mouseClick(view.viewport(), button, keys, pos=pixel(view, square))
    settle()


def drag(view, start, end):
    QTest.mousePress(view.viewport(), LEFT, pos=pixel(view, start))
    move(view.viewport(), pixel(view, end), LEFT)
    QTest.mouseRelease(view.viewport(), LEFT, pos=pixel(view, end))
    settle()


def find(within, text):
    settle()
    for button in within.findChildren(QAbstractButton):
        if button.isVisible() and (button.text() or button.accessibleName()).startswith(text):
            return button
    return None


def press(within, text):
    button = find(within, text)
    assert button and button.isEnabled(), f"no button to press says {text!r}"
    QTest.mouseClick(button, LEFT)
    settle()


def key(code, modifiers=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), code, modifiers)
    settle()


def type_in(text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    settle()


def command(window, name):
    action = window.menus.actions[name]
    assert action.isEnabled(), f"{name} is disabled"
    action.trigger()
    settle()


def objections(within):
    """The ids of the rules that a form says are broken."""
    settle()
    shown = (each for each in within.findChildren(Objection) if each.isVisible())
    return {each.fault.rule for each in shown if each.fault}


def words(within):
    """All that the labels show."""
    settle()
    return "\n".join(each.text() for each in within.findChildren(QLabel) if each.isVisible())


def dock_a_voyage(window):
    command(window, "coiled")
    press(window.dock, "Dock")
