"""Working the pack editor by clicks and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDialog

from desktop.documents.editor import Editor
from tests.desktop.hands import CTRL, LEFT, key, settle


def go(page, *route):
    item = page.tree.items[route]
    page.tree.scrollToItem(item)
    QTest.mouseClick(page.tree.viewport(), LEFT, pos=page.tree.visualItemRect(item).center())
    settle()


def control(page, *steps):
    """By its route from the part that is on show."""
    settle()
    found = page.form.controls[(*page.form.binding.route, *steps)]
    assert found.isVisible() and found.isEnabled()
    return found


def retype(field, text):
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_A, CTRL)
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, str(text))
    for editor in field.findChildren(Editor):  # as it does by itself, a moment later
        editor.commit()
    settle()


def pick(field, text, which=0):
    box = field if isinstance(field, QComboBox) else field.findChildren(QComboBox)[which]
    index = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0, f"no choice says {text!r}"
    QTest.mouseClick(box, LEFT)
    for step in (Qt.Key.Key_Home, *[Qt.Key.Key_Down] * index, Qt.Key.Key_Return):
        QTest.keyClick(box.view(), step)
    box.window().activateWindow()  # off screen, nothing does that as a popup closes
    settle()


def tick(within, text):
    boxes = within.findChildren(QCheckBox)
    box = next(box for box in boxes if box.isVisible() and box.text().startswith(text))
    QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))
    settle()


def blamed(page):
    settle()
    return [route for route, error in page.form.errors.items() if error.isVisible()]


def dialog(window):
    settle()
    return [each for each in window.findChildren(QDialog) if each.isVisible()][-1]


def paste(page, text):
    """Gives the preview."""
    QApplication.clipboard().setText(text)
    page.window().activateWindow()
    settle()
    key(Qt.Key.Key_V, CTRL)
    return dialog(page.window())
