"""A game with 990 variations, against the same game with 10."""

from random import Random

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.settings import settings
from operations.core.tree import Cursor
from tests import samples
from tests.desktop.app import App
from tests.desktop.hands import command
from tests.tools.benchmarks.measure import Figure, seconds


def _times(window, variations):
    game, random = samples.game(9999, seed=11, operation="critical-node"), Random(11)
    while len(game.marks) < variations:
        line = Cursor(game.game, random.choice(game.steps[40:-20]), 1)
        for _ in range(8):
            if not line.state.outcome:
                line.act(samples.next_action(line, random))
        game.mark(line.tip, "")
    page = window.game
    page.document.open(game)
    window.show_page("game")
    command(window, "comment")

    def type_a_key():
        QTest.keyClicks(page.review.notes.comment, "a")
        page.document.commit()
        QApplication.processEvents()

    return seconds(lambda: command(window, "step-back"), 15), seconds(type_a_key, 15)


def run():
    theme.apply(QApplication.instance() or QApplication([]))
    settings().animation, settings().muted = False, True
    window = App()
    window.show()
    few, many = _times(window, 10), _times(window, 990)
    for name, short, long in zip(
        ("A step back", "A key of a comment, kept"), few, many, strict=True
    ):
        detail = f"{1000 * long:.1f} ms against {1000 * short:.1f} ms"
        yield Figure(f"{name}, with 990 variations against 10", long / short, detail, at_most=1.5)
    window.close()
