"""A player at a real window, in a game with a friend."""

from random import Random

from PySide6.QtWidgets import QApplication, QDialog

from desktop.pages.game.friend.forms import JoinForm, RelayForm, StartForm
from operations.aetherium.computer.match import next_actions
from operations.aetherium.model.table import Seat
from operations.aetherium.play.state import Phase, Play
from tests.desktop.hands import command, find, press, settle


class Player:
    def __init__(self, window, seed=0):
        self.window, self.page, self.random = window, window.game, Random(seed)

    @property
    def match(self):
        return self.page.document.match

    @property
    def state(self):
        return self.page.document.state

    @property
    def acting(self):
        turn = self.page.presenter.person.question
        return bool(turn and isinstance(turn.view, Play) and turn.view.phase is Phase.ACTING)

    def form(self, kind=QDialog):
        settle()
        return next((each for each in self.window.findChildren(kind) if each.isVisible()), None)

    def press(self, text):
        press(self.form() or self.window, text)

    def sees(self, text):
        return find(self.form() or self.window, text) is not None

    def copied(self, text):
        QApplication.clipboard().clear()
        self.press(text)
        return QApplication.clipboard().text()

    def paste(self, code):
        QApplication.clipboard().setText(code)
        command(self.window, "paste-code")

    def send(self, other):
        command(self.window, "copy-turn")
        other.paste(QApplication.clipboard().text())

    def set_up(self, operation="tutorial", name="Ada"):
        self.window.show_page("home")
        self.press("Play a friend")
        press(self.form(StartForm), "Set up a game")
        boot = self.page.boot
        boot.players[0].name.setText(name)
        boot.operation.setCurrentIndex(index := boot.operation.findData(operation))
        boot.operation.activated.emit(index)
        return boot

    def invite(self, operation="tutorial", name="Ada"):
        self.set_up(operation, name)
        self.press("Start")

    def join(self, name="Bo"):
        self.form(JoinForm).side.name.setText(name)
        self.press("Join")

    def agree_to_connect(self):
        form = self.form(RelayForm)
        assert form.kind.currentData() == "none"
        self.press("Host" if self.sees("Host") else "Connect")

    def step(self, level=Seat.RANDOM):
        """One choice, through the screen that is asking for it."""
        here = self.page.presenter.person
        assert here.phase.act(next_actions(level, here.question.view, self.random)[0])


def play(first, second, until, level=Seat.RANDOM):
    """Play by codes, until the player whose turn it is has got there."""
    while not until(first):
        if first.page.presenter.person.question:
            first.step(level)
        else:
            second.paste(first.copied("Copy turn code"))
            first, second = second, first
    return first, second
