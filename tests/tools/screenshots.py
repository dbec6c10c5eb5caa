"""`python -m tests.tools.screenshots` retakes the manual's pictures from the real window.

With `--all FOLDER` it takes every screen at three sizes, light and dark, to be looked over.
"""

import os
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PySide6.QtGui import QColor, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from desktop import theme
from desktop.pages.coiled.publishing.dialog import BookDialog
from desktop.settings import settings
from desktop.shell.crash import CrashDialog
from desktop.widgets.rules_window import RulesWindow
from geometry.squares import Square
from operations.aetherium.computer.match import play_on
from operations.aetherium.learn.campaign import built_in_campaign
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import options
from operations.aetherium.play.actions import OverrideToken
from operations.aetherium.play.game import new_game
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.coiled.actions import Enroll, Harvest, Move, Scan
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE
from operations.storage import saves
from tests.desktop.app import App
from tests.desktop.game import sample
from tests.desktop.hands import RIGHT, click, command, hover, press

ROOT = Path(__file__).parents[2]
MANUAL = (
    "play",
    "attack",
    "by-hand",
    "review",
    "laying",
    "voyage",
    "book",
    "workshop",
    "welcome",
    "new-game",
    "lesson",
    "briefing",
    "packs",
    "operation",
    "builder",
)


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


def show(window, record, wanted):
    """The first position of a game that is `wanted`."""
    count = next(n for n, step in enumerate(record.steps, 1) if wanted(step.state))
    window.game.document.open(record.branch(count))
    window.show_page("game")
    QTest.qWait(50)
    return window.game.document.state


# Each of these sets up some screens in turn, and yields their names.


def a_game(window):
    page, game = window.game, played("digital-download")
    yield "welcome"
    window.new_game()
    yield "boot"
    press(page, "Fair Server now")
    yield "new-game"
    page.boot.players[0].picker.cards["censor"].click()
    yield "over-the-limit"
    page.boot.players[0].picker.cards["censor"].click()
    state = show(window, game, lambda s: isinstance(s, Laying) and len(s.layout.schemas) == 3)
    size = max(state.need.places)
    place = next(a.at for a in state.actions() if a.size == size and a.at.y > 8)
    click(page.view, place.shifted(size // 2, size // 2), RIGHT)
    yield "laying"
    state = show(window, game, lambda s: isinstance(s, Laying) and len(s.layout.pylons) == 1)
    hover(page.view, near := state.layout.nodes[0].at.shifted(-3, 4))
    yield "pylon"
    click(page.view, near)
    yield "refused"
    press(window.notice, "Read the rule")
    yield "rule"
    page.view.point_at(None)
    show(window, game, lambda s: isinstance(s, Loading) and len(s.models) == 2)
    yield "loading"
    show(window, game, lambda s: isinstance(s, Play))
    yield "hand-over"
    press(page, "Show my PAD")
    yield "pad"
    state = show(window, game, lambda s: open_shots(s) and s.activations > 8)
    target, prices = open_shots(state)[0].target, options.reach(state, state.acting[0])
    free = [at for at in prices if not prices[at].ram and state.layout.schema_under(at)]
    hover(
        page.view,
        max(free, key=lambda at: (at.distance(target.at) <= 3, at.distance(state.acting[0].at))),
    )
    yield "play"
    hover(page.view, target.at)
    yield "attack"
    command(window, "threats")
    yield "threats"
    command(window, "threats")
    page.view.point_at(None)
    press(page, "Shift")
    yield "shifting"
    command(window, "override")
    yield "override"
    press(page, "Done")
    page.review.transport.step(-4)
    yield "history"
    show(window, game, lambda s: isinstance(s, Play) and s.outcome)
    yield "result"
    press(page, "Dice statistics")
    yield "statistics"
    press(page, "Review the game")
    while len(set(page.review.analysis.progress)) > 1:
        QTest.qWait(20)
        time.sleep(0.1)
    max(page.review.summary.moments, key=lambda each: -each.moment.weight).click()
    yield "review"
    press(page, "Try again")
    yield "try-again"
    press(page, "Show the answer")
    press(page, "Play it out")
    command(window, "comment")
    QTest.keyClicks(page.review.notes.comment, "This holds the Node.")
    yield "variation"

    game = played("service-denial")
    show(window, game, lambda s: isinstance(s, Play) and sum(map(bool, s.sides[0].tokens)) == 2)
    yield "tokens"
    show(window, game, lambda s: isinstance(s, Play) and s.phase is Phase.ENTERING)
    press(page, "Real dice")
    yield "real-dice"
    press(page, "Real dice")
    page.document.roll()
    yield "entering"
    show(window, played("tutorial"), lambda s: isinstance(s, Play) and s.activations == 2)
    yield "tutorial"
    sample.acting(window, "forgemaster", netter="I13", will="J15", colossus="H16")
    press(page, "Decree")
    page.document.act(OverrideToken(Square.named("I13"), "Marked"))
    click(page.view, "I13")
    hover(page.view, "J12")
    yield "by-hand"


def the_lessons(window):
    page = window.learn
    command(window, "learn")
    yield "lessons"
    page.menu.lessons.cards["laying"].click()
    yield "lesson-laying"
    page.menu.lessons.cards["moving"].click()
    QTest.qWait(50)
    hover(page.view, "F8")
    yield "lesson"
    click(page.view, "F5")
    yield "dead-end"
    page.menu.lessons.cards["capturing"].click()
    for square in ("F7", "G5", "G8"):
        click(page.view, square)
    yield "lesson-done"
    command(window, "learn")
    press(page, "Puzzles")
    yield "puzzles"
    page.menu.puzzles.tiles[40].click()
    yield "puzzle"
    first, second, *_ = built_in_campaign().sorties
    page.achieve(first, *first.star_ids[:2])
    page.begin(second)
    page.menu.missions.briefing.offers[second.mission.recruits[0]].click()
    yield "briefing"


def a_voyage(window):
    page = window.voyage
    voyage = saves.load(ROOT / "tests/stored/scenes-1/errand.voyage", VOYAGE).record

    def before(kind, nth=0):
        """With only the writing that there was by then."""
        counts = [n for n, step in enumerate(voyage.steps) if isinstance(step.action, kind)]
        record = voyage.branch(counts[nth])
        book = Book(record)
        for leaf in book.loose_leaves():
            del record.notes[leaf.key]
        page.document.open(None)
        page.document.open(record)

    window.show_page("home")
    window.run("new-voyage")
    yield "new-voyage"
    before(Enroll)
    yield "enrolling"
    before(Move, 3)
    yield "course"
    before(Harvest, 1)
    press(page, "Species")
    press(page, "Boost")
    yield "harvest"
    before(Scan, 0)
    yield "arrival"
    before(Harvest, 2)
    press(page, "Boost")
    yield "voyage"
    window.show_page("game")
    window.dock.beside()
    yield "beside"
    window.dock.fill()
    page.document.open(voyage.branch(len(voyage.steps)))
    yield "home"
    press(page, "Draw a sketch")
    yield "sketch"
    press(page, "Make the book")
    page.findChild(BookDialog).spread.turn(2)
    yield "book"
    window.show_page("home")
    yield "continue"


def layouts(window):
    window.show_page("library")
    yield "library"
    window.open_path(ROOT / "resources/layouts/server-control-twin-cores.json")
    yield "saved-layout"
    press(window.game, "Edit")
    press(window.workshop, "Heat map")
    yield "workshop"
    window.open_path(ROOT / "tests/layouts/seven-from-the-node.json")
    yield "mending"


def the_rest(window):
    command(window, "packs")
    press(window.packs, "Customise")
    window.packs.show_part(("factions", 0, "cards", 0))
    yield "packs"
    press(window.packs, "Print")
    yield "printing"
    window.packs.show_part(("operations", [op.id for op in built_in().operations].index("escort")))
    yield "operation"
    for name in ("dice", "tiles", "statuses", "factions"):
        window.packs.show_part((name, 0))
        yield f"pack-{name}"
    press(window.packs, "Play with this pack")
    press(window.game, "Build")
    yield "builder"
    command(window, "packs")
    window.packs.packs.activated.emit(2)
    press(window.packs, "Customise")
    window.packs.show_part(("controls",))
    yield "pack-grid"
    QApplication.clipboard().setText("d4 Controls\n1. software\n2. pedals\n3. hope\n4. mechanical")
    press(window.packs, "Paste a list")
    yield "pasting"
    RulesWindow.of(window).look_up("", "play")
    yield "rules"
    command(window, "about")
    yield "about"
    CrashDialog(window, "Traceback (most recent call last):\n  …", Path("errors.log")).show()
    yield "crash"


def picture(window):
    """With any dialog drawn in its middle, and then closed."""
    whole = window.grab()
    for dialog in window.findChildren(QDialog):
        if dialog.isVisible():
            with QPainter(whole) as painter:
                painter.fillRect(window.rect(), QColor(0, 0, 0, 110))
                painter.drawPixmap(window.rect().center() - dialog.rect().center(), dialog.grab())
            dialog.close()
    return whole


def take(app, folder, size, look, names=None, suffix=""):
    with TemporaryDirectory() as home:
        os.environ["AETHERIUM_HOME"] = home
        settings.cache_clear()
        settings().theme, settings().animation, settings().muted = look, False, True
        theme.apply(app)
        window = App()
        window.resize(*size)
        window.show()
        for screens in (a_game, the_lessons, a_voyage, layouts, the_rest):
            for name in screens(window):
                QTest.qWait(250)
                taken = picture(window)
                if names is None or name in names:
                    taken.save(str(folder / f"{name}{suffix}.png"))
        window.close()


if __name__ == "__main__":
    application = QApplication(["", "-style", "Fusion"])
    if sys.argv[1:2] == ["--all"]:
        (out := Path(sys.argv[2])).mkdir(parents=True, exist_ok=True)
        for width, height in ((892, 464), (1280, 720), (1920, 1080)):
            for each in ("light", "dark"):
                take(application, out, (width, height), each, suffix=f"-{each}-{height}")
    else:
        take(application, ROOT / "docs" / "images", (1280, 720), "dark", MANUAL)
