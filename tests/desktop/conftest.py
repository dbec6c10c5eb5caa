from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from desktop import theme
from desktop.cli.main import main
from desktop.widgets.name_dialog import NameDialog


@pytest.fixture(scope="session", autouse=True)
def _themed(qapp):
    theme.apply(qapp)


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """What the window leaves to chance is the same in every run."""
    random = Random(0)
    monkeypatch.setattr(
        "operations.core.record.secrets", SimpleNamespace(randbits=random.getrandbits)
    )
    monkeypatch.setattr(
        "operations.aetherium.remote.match.secrets",
        SimpleNamespace(token_bytes=lambda: random.randbytes(32)),
    )
    for module in ("auto_setup", "deploying", "ordering"):
        monkeypatch.setattr(f"desktop.pages.game.phases.{module}.Random", lambda: random)


@pytest.fixture(autouse=True)
def _quick_review(monkeypatch):
    monkeypatch.setattr("desktop.pages.game.review.controller.ReviewController.positions", 30)


class Asked:
    """Stands in for the player at modal dialogs. Queue `paths`, `names` and button `answers`."""

    def __init__(self):
        self.paths = []
        self.names = []
        self.answers = []
        self.messages = []
        self.offered = []  # for each message, the ids of its answers

    def path(self, *_):
        return (str(self.paths.pop(0)) if self.paths else ""), ""

    def name(self, dialog):
        """With no name queued, a queued path means Save As, and otherwise it is cancelled."""
        if self.names:
            dialog.field.insert(self.names.pop(0))
            return 1
        dialog.elsewhere = True
        return bool(self.paths)

    def answer(self, box):
        self.messages.append(box.text())
        self.offered.append({button.objectName() for button in box.buttons()} - {""})
        buttons = {button.text(): button for button in box.buttons()}
        if self.answers and self.answers[0] in buttons:
            buttons[self.answers.pop(0)].click()
        box.deleteLater()
        return 0


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    player = Asked()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", player.path)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", player.path)
    monkeypatch.setattr(QMessageBox, "exec", lambda box: player.answer(box))
    monkeypatch.setattr(NameDialog, "exec", lambda dialog: player.name(dialog))
    return player


@pytest.fixture
def run(capsys):
    def called(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return called


@pytest.fixture
def window(qtbot, asked):
    from tests.desktop.app import App

    window = App()
    qtbot.addWidget(window)
    window.resize(1280, 720)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window


@pytest.fixture
def reopen(qtbot):
    """Quits a window, and starts another."""

    def reopened(window):
        assert window.close()
        qtbot.addWidget(again := type(window)())
        again.show()
        again.activateWindow()
        qtbot.waitUntil(again.isActiveWindow)
        return again

    return reopened


@pytest.fixture
def in_threads(monkeypatch):
    """They start sooner than processes."""
    from tests.desktop.app import InThread

    monkeypatch.setattr("desktop.worker_pool.Worker", InThread)
