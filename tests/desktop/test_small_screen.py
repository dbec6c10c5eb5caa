"""Everything fits a screen of 900×500, less the frame of a window and a task bar."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from tests.desktop.hands import command, dock_a_voyage, press, settle
from tests.desktop.packs.hands import go
from tests.desktop.test_records import some

ROOT = Path(__file__).parents[2]
SMALL = 892, 424

_OPEN_EVERYTHING = """
import json
from pathlib import Path
from PySide6.QtWidgets import QApplication, QDialog
from desktop import theme
from desktop.shell.crash import CrashDialog
from desktop.shell.window import Window

app = QApplication([])
theme.apply(app)
window = Window()
window.show()
for command in ("new-game", "statistics", "about", "rules"):
    window.run(command)
CrashDialog(window, "details", Path("errors.log")).show()
app.processEvents()
sizes = [each.frameGeometry().size().toTuple() for each in window.findChildren(QDialog)]
print(json.dumps([app.primaryScreen().size().toTuple(), window.frameGeometry().getRect(), sizes]))
"""


@pytest.mark.parametrize("stored", [False, True])
def test_the_window_and_its_dialogs_open_within_a_laptops_screen(window, stored):
    if stored:
        window.setGeometry(100, 100, 1900, 1000)
        assert window.close()
    screen = "offscreen:configfile=tests/desktop/laptop-screen.json"
    env = os.environ | {"QT_QPA_PLATFORM": screen, "QT_SCALE_FACTOR": "1.5"}
    said = subprocess.check_output([sys.executable, "-c", _OPEN_EVERYTHING], env=env, cwd=ROOT)
    (width, height), frame, dialogs = json.loads(said)
    assert (width, height) == (911, 512)
    assert QRect(0, 0, width, height).contains(QRect(*frame))
    assert len(dialogs) == 4
    assert all(across <= width and down <= height for across, down in dialogs)


def within_reach(control):
    """Whole and in sight, if need be by scrolling down to it."""
    parent = control
    while parent := parent.parentWidget():
        if isinstance(parent, QScrollArea):
            parent.verticalScrollBar().setValue(
                control.mapTo(parent.widget(), control.rect().topLeft()).y()
            )
    return control.visibleRegion().boundingRect() == control.rect()


@pytest.mark.parametrize("page", ["home", "game", "learn", "library", "workshop", "packs"])
def test_every_control_is_within_reach(window, page):
    window.resize(*SMALL)
    command(window, page)
    settle()
    assert window.size().toTuple() == SMALL
    assert window.current.minimumSizeHint().width() <= SMALL[0]
    controls = [
        each
        for each in window.current.findChildren(QWidget)
        if isinstance(each, QAbstractButton | QComboBox | QLineEdit) and each.isVisible()
    ]
    assert len(controls) > 4
    assert [each for each in controls if not within_reach(each)] == []


def test_the_librarys_buttons_stay_whole_beside_a_voyage(window):
    window.resize(*SMALL)
    command(window, "library")
    library = window.current
    dock_a_voyage(window)
    settle()
    buttons = [each for each in library.findChildren(QPushButton) if each.isVisible()]
    assert len(buttons) > 4 and library.width() < SMALL[0] - 200
    assert all(each.width() >= each.sizeHint().width() and within_reach(each) for each in buttons)


@pytest.mark.parametrize("route", [(), ("operations", 1), ("factions", 0, "cards", 0), ("tiles",)])
def test_the_pack_editor_is_legible_beside_a_voyage(window, route):
    window.resize(*SMALL)
    command(window, "packs")
    page = window.current
    dock_a_voyage(window)
    press(page, "Contents")
    go(page, *route)
    settle()
    assert page.width() < SMALL[0] - 200 and page.form.isVisible()
    assert page.form.width() <= page.form.parentWidget().width()
    buttons = [each for each in page.findChildren(QPushButton) if each.isVisible()]
    buttons = [each for each in buttons if not page.form.isAncestorOf(each)]
    assert all(each.width() >= each.sizeHint().width() and within_reach(each) for each in buttons)


@pytest.mark.parametrize("name", ["workshop", "records"])
def test_other_pages_fit_beside_a_voyage(window, name):
    some()
    window.resize(*SMALL)
    command(window, name)
    page = window.current
    dock_a_voyage(window)
    settle()
    assert page.minimumSizeHint().width() <= page.width() < SMALL[0] - 200
    areas = [each for each in page.findChildren(QScrollArea) if each.isVisible()]
    assert areas and all(each.widget().width() <= each.width() for each in areas)


def test_the_librarys_cards_take_the_spare_height(window):
    command(window, "library")
    settle()
    assert window.current.grid.height() > 0.75 * window.current.height()
