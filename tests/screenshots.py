"""`python -m tests.screenshots` retakes the manual's pictures from the real window.

With `--all FOLDER` it takes every screen at two sizes, light and dark, to be looked over.
"""

import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.settings import settings
from desktop.window import Window
from geometry.squares import Square
from operations.coiled.autopilot import sensible_voyage
from operations.play import options
from operations.play.game import new_game
from operations.play.state import Phase, Play
from operations.players.match import play_on
from operations.setup.boot import default_begin
from operations.setup.laying import Laying
from operations.setup.layout_file import read_layout
from operations.setup.loading import Loading
from operations.setup.pack import built_in
from operations.setup.places import Stage
from operations.setup.table import Seat
from tests.desktop.hands import command, hover, press

ROOT = Path(__file__).parents[1]
MANUAL = ("play", "laying", "voyage")


def played(operation, seed=5):
    record = new_game(built_in(), seed)
    record.act(replace(default_begin(built_in(), operation), names=("Blue", "Orange")))
    play_on(record, (Seat.EASY, Seat.EASY), Random(seed))
    return record


def open_shots(state):
    if not (isinstance(state, Play) and state.phase is Phase.ACTING) or state.roll:
        return []
    model = state.acting[0]
    fresh = state.budget(model).cs == model.card.cs
    return [shot for shot in options.shots(state, model) if fresh and not shot.fault]


def screens(window):
    """Sets up each screen in turn, and yields its name."""
    page = window.game

    def show(record, wanted):
        count = next(n for n, step in enumerate(record.steps, 1) if wanted(step.state))
        page.desk.open(record.branch(count))
        window.show_game()
        QTest.qWait(50)
        return page.desk.state

    yield "welcome"
    window.new_game()
    yield "boot"
    game = played("digital-download")
    state = show(game, lambda s: isinstance(s, Laying) and len(s.layout.schemas) == 3)
    yield "schemas"
    state = show(game, lambda s: isinstance(s, Laying) and len(s.layout.pylons) == 1)
    if state.need.stage is Stage.PYLON:
        hover(page.view, state.layout.nodes[0].at.shifted(-3, 4))
    yield "laying"
    show(game, lambda s: isinstance(s, Loading) and len(s.models) == 2)
    yield "loading"
    show(game, lambda s: isinstance(s, Play))
    yield "hand-over"
    press(page, "Show my PAD")
    yield "pad"
    state = show(game, lambda s: open_shots(s) and s.activations > 8)
    hover(page.view, open_shots(state)[0].target.at)
    yield "play"
    press(page, "Shift a Schema")
    yield "shifting"
    page.step(-4)
    yield "history"
    page.desk.view(None)

    voyage = sensible_voyage(3)
    window.voyage.desk.open(voyage.branch(len(voyage.steps) // 3))
    window.voyage.desk.roll()
    window.voyage.beside()
    yield "beside"
    window.voyage.fill()
    yield "voyage"
    window.show_welcome()
    yield "continue"

    show(game, lambda s: isinstance(s, Play) and s.outcome)
    yield "result"
    show(
        played("service-denial"),
        lambda s: isinstance(s, Play) and sum(map(bool, s.sides[0].tokens)) == 2,
    )
    yield "tokens"
    show(played("tutorial"), lambda s: isinstance(s, Play) and s.phase is Phase.ACTING)
    hover(page.view, Square.named("K11"))
    yield "tutorial"
    window.show_library()
    yield "library"
    window.edit_layout(
        read_layout(ROOT / "tests/layouts/seven-from-the-node.json", built_in()), None, built_in()
    )
    yield "mending"
    window.edit_layout(game.steps[20].state.layout, None, built_in())
    yield "workshop"
    command(window, "Packs")
    press(window.packs, "Customise")
    window.packs.show_part(("factions", 0, "cards", 1))
    yield "packs"


def take(app, folder, size, look, names=None, suffix=""):
    with TemporaryDirectory() as home:
        os.environ["AETHERIUM_HOME"] = home
        settings.cache_clear()
        settings().theme, settings().animation = look, False
        theme.apply(app)
        window = Window()
        window.resize(*size)
        window.show()
        for name in screens(window):
            QTest.qWait(250)
            if names is None or name in names:
                window.grab().save(str(folder / f"{name}{suffix}.png"))
        window.close()


if __name__ == "__main__":
    application = QApplication([])
    if sys.argv[1:2] == ["--all"]:
        (out := Path(sys.argv[2])).mkdir(parents=True, exist_ok=True)
        for width, height in ((1280, 720), (1920, 1080)):
            for each in ("light", "dark"):
                take(application, out, (width, height), each, suffix=f"-{each}-{height}")
    else:
        take(application, ROOT / "docs" / "images", (1280, 720), "dark", MANUAL)
