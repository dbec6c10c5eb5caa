"""What a game asks of hand and eye: the clicks that it takes to start, and the camera's moves."""

from random import Random
from statistics import mean

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.settings import settings
from operations.aetherium.computer.match import play_on
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import new_game
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.laying import Laying
from tests.desktop.app import App
from tests.desktop.hands import click, command, find, press, settle
from tests.tools.benchmarks.measure import Figure


def clicks_to_start(window, random):
    """From Home to the first activation, placing every piece by hand."""
    page, count = window.game, 2
    command(window, "home")
    press(window, "Hot-seat game")
    press(page, "Start")
    while not getattr(state := page.document.state, "activations", 0):
        count += 1
        if caption := next((c for c in ("Confirm", "Show my PAD") if find(page, c)), None):
            press(page, caption)
        elif isinstance(state, Laying):
            size = next(n for n, b in page.presenter.person.phase.tray.items() if b.isChecked())
            at = random.choice([a.at for a in state.actions() if state.piece(a).size == size])
            click(page.view, at.shifted(page.view.tool.grip, page.view.tool.grip))
        else:
            wanted = page.presenter.person.phase.wanted.id
            click(
                page.view,
                random.choice(
                    [a.at for a in state.actions() if getattr(a, "program", "") == wanted]
                ),
            )
    return count


def camera_moves(window, operation, seed):
    """In how many activations of a game between easy computers it moves, and of how many."""
    game, page, moved = new_game(built_in(), seed), window.game, set()
    game.act(default_begin(built_in(), operation))
    play_on(game, (Seat.EASY, Seat.EASY), Random(seed))
    page.document.open(game.branch(2))
    window.show_page("game")
    for step in game.steps[2:]:
        before = page.view.zoom, page.view.to_scene(QPointF())
        if step.depth > page.document.count:
            page.document.act(step.action)
        settle()
        if isinstance(step.state, Play) and before != (
            page.view.zoom,
            page.view.to_scene(QPointF()),
        ):
            moved.add(step.state.activations)
    return len(moved), game.state.activations


def run():
    theme.apply(QApplication.instance() or QApplication([]))
    settings().animation, settings().muted = False, True
    window = App()
    window.resize(1280, 720)
    window.show()
    counts = [clicks_to_start(window, Random(seed)) for seed in range(200, 212)]
    detail = f"{min(counts)} to {max(counts)}, in {len(counts)} setups"
    yield Figure(
        "Clicks to the first activation, laying by turns", mean(counts), detail, at_most=32, unit=""
    )
    for size in ((1280, 720), (1920, 1080)):
        window.resize(*size)
        games = [camera_moves(window, o.id, n) for n, o in enumerate(built_in().operations, 200)]
        moved, activations = map(sum, zip(*games, strict=True))
        name = f"Activations in which the camera moves, at {size[0]}×{size[1]}"
        yield Figure(name, 100 * moved / activations, f"{moved} of {activations}", unit="%")
    window.close()
