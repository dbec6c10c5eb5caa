"""Two games that differ only in what is still hidden look the same, whatever is done with them."""

from random import Random

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QWidget

from desktop.pages.game.modes.retry import Retry
from operations.aetherium.computer.choosing import random_action
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import EndActivation, LayToken, OrderPad
from operations.aetherium.play.state import Phase
from tests.desktop.game.test_review import choose_row, judged, show
from tests.desktop.hands import command, find, press, settle, words
from tests.operations.aetherium.play.test_variations import until

_LOOKING = ["step-back", "step-back", "activation-back", "step-forward", "mark-back", "threats"]


def with_other_pads(seats, operation):
    """Each player has drawn twice. Against the computer, the player's own PAD is no secret."""
    start = until(Phase.ORDERING, operation, seats)
    for way in (1, -1):
        game = start.branch(len(start.steps))
        game.seed += way
        for _ in range(2):
            first, second, *rest = game.state.side(player := game.state.player).order
            known = seats == (Seat.HUMAN, Seat.EASY) and player == 1
            game.act(OrderPad((first, second, *rest[:: 1 if known else way])))
        while game.state.activations < 3 or seats[game.state.player - 1] is not Seat.HUMAN:
            game.act(EndActivation())
        yield game


def with_other_tokens():
    start = until(Phase.TOKENS, "service-denial")
    for symbols in ((1, 2), (3, 1)):
        game = start.branch(len(start.steps))
        for symbol in symbols:
            free = game.state.side(game.state.player).tokens.index(0)
            game.act(LayToken(game.state.layout.pylons[free].at, symbol))
        yield game


TWINS = {
    "hot-seat": lambda: with_other_pads((Seat.HUMAN, Seat.HUMAN), "critical-node"),
    "computer": lambda: with_other_pads((Seat.HUMAN, Seat.EASY), "server-control"),
    "tokens": with_other_tokens,
}


def in_sight(window):
    page = window.game
    shown = [each for each in page.findChildren(QWidget) if each.isVisible()]
    lists = [each for each in shown if isinstance(each, QListWidget)]
    return (
        words(window),
        page.log.toPlainText(),
        page.view.board.scenery,
        page.review.model.chances,
        [each.toolTip() for each in shown],
        [[each.item(row).text() for row in range(each.count())] for each in lists],
        sorted(window.commands()),
    )


class Prying:
    """A player who does all that the app allows, short of playing on in the game itself."""

    def __init__(self, window, qtbot, asked, folder, seed):
        self.window, self.qtbot, self.asked, self.folder = window, qtbot, asked, folder
        self.page, self.document, self.random = window.game, window.game.document, Random(seed)
        self.page.presenter.computer.pause = 0

    def run(self, id):
        if id in self.window.commands():
            command(self.window, id)

    @property
    def computer_is_due(self):
        question = self.document.mode.question()
        return bool(question and question.seat is not Seat.HUMAN and self.document.viewing is None)

    def look(self):
        self.run(self.random.choice(_LOOKING))

    def vary(self):
        self.run("step-back")
        self.run("play-on")
        self.play()

    def play(self):
        for _ in range(self.random.randint(1, 6)):
            question = self.page.presenter.person.question
            if self.document.mode is self.document.home or question is None:
                return
            ending = question.view.phase is Phase.ACTING and self.random.random() < 0.5
            action = EndActivation() if ending else random_action(question.view, self.random)
            self.document.act(action)
            self.wait()

    def undo(self):
        if self.document.mode is not self.document.home:
            self.run(self.random.choice(["undo", "undo", "redo"]))

    def choose(self):
        self.run("comment")
        if (notes := self.page.review.notes).isVisible():
            QTest.keyClicks(notes.comment, "x")
            choose_row(notes.lines, self.random.randrange(notes.lines.count()))
            if self.random.random() < 0.6 and find(notes, "Promote").isEnabled():
                self.asked.answers[:] = ["Promote"]
                self.page.presenter.computer.pause = 60_000  # its real move would tell its card
                press(notes, "Promote")
                if self.document.mode is self.document.home and self.computer_is_due:
                    self.run("step-back")
                self.page.presenter.computer.pause = 0

    def try_again(self):
        self.run("review")
        self.wait()
        self.run("try-mistakes")
        if isinstance(self.document.mode, Retry):
            self.run("hint")
            press(self.page, "Play it out")

    def hint(self):
        """At one table, a hint in the game itself rightly knows the PAD of whoever asks."""
        seats = self.document.played.state.table.seats
        if Seat.EASY in seats or self.document.mode is not self.document.home:
            self.run("hint")

    def export(self):
        self.asked.paths[:] = [path := self.folder / "report.html"]
        path.write_text("")
        self.run("battle-report")
        return path.read_text("utf-8")

    def wait(self):
        if self.document.mode is self.document.home and self.computer_is_due:
            self.run("step-back")
        busy = self.page.presenter.adviser
        self.qtbot.waitUntil(lambda: not (self.computer_is_due or busy.thinking), timeout=60_000)
        judged(self.qtbot, self.page.review)

    def pry(self, steps):
        deeds = [self.look, self.vary, self.vary, self.play, self.undo, self.choose, self.choose]
        deeds += [self.try_again, self.hint]
        for deed in [*self.random.choices(deeds, k=steps), self.export]:
            self.window.notice.hide()
            made = deed()
            self.wait()
            self.document.commit()
            settle()
            yield deed.__name__, made, *in_sight(self.window)


@pytest.mark.usefixtures("in_threads")
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", TWINS)
def test_no_command_shows_what_is_still_hidden(
    window, qtbot, asked, tmp_path, monkeypatch, kind, seed
):
    monkeypatch.setattr("desktop.pages.game.presenter.HINT_LEVEL", Seat.EASY)
    one, other = TWINS[kind]()
    assert one.state != other.state
    seen = []
    for game in (one, other):
        show(window, game).game_screen.inspector.showing_threats = False
        seen.append([*Prying(window, qtbot, asked, tmp_path, seed).pry(14)])
    for first, second in zip(*seen, strict=True):
        assert first == second
