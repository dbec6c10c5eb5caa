"""One look, and a board that hides nothing."""

from itertools import chain, combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import qGray
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMessageBox, QToolButton, QWidget

from desktop import dialogs, theme
from desktop.board import ink, tags
from desktop.board.positions import scenery_of
from desktop.pages.game.panels.roster import Roster
from desktop.pages.game.phases.shifting import handles
from desktop.shell.registry import PAGES
from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Layout, Pylon, Schema
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import EndActivation, OrderPad, OverrideModel
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.loading import Loading
from tests.desktop.game.test_screen import draws, pixels, show, whole_game
from tests.desktop.hands import LEFT, click, command, find, settle
from tests.tools import screenshots


@pytest.fixture
def light(window):
    window.set_theme("light")
    yield window
    window.set_theme("dark")


def grey(view, square):
    picture = view.grab(pixels(view, Square.named(square)).adjusted(5, 5, -5, -5)).toImage()
    points = [(x, y) for x in range(picture.width()) for y in range(picture.height())]
    return sum(qGray(picture.pixel(*point)) for point in points) / len(points)


def test_the_games_screens_are_dark_in_the_light_theme_and_the_editors_are_not(light):
    light.game.review.positions = 300  # enough to find a mistake to try again
    for name in chain(screenshots.a_game(light), screenshots.the_lessons(light)):
        settle()
        shown = [each for each in light.current.findChildren(QWidget) if each.isVisible()]
        shown = [each for each in shown if not each.styleSheet().count("color")]
        assert not any(map(theme.is_dark, (light.menuBar(), light.menus.toolbar)))
        pale = [each for each in shown if each.palette().alternateBase().color().lightness() > 128]
        assert (name, pale) == (name, [])
        for dialog in light.findChildren(QDialog):
            dialog.close()
    command(light, "library")
    assert not any(map(theme.is_dark, (light.current, light.menuBar(), light.menus.toolbar)))


def looks(window, monkeypatch):
    """For each page: whether it is dark, and whether the menu bar and a question over it are."""
    found = {}

    def look(box):
        box.ensurePolished()
        parts = window.current, window.menuBar(), box
        found[window.current.id] = tuple(map(theme.is_dark, parts))

    with monkeypatch.context() as patch:
        patch.setattr(QMessageBox, "exec", look)
        for page in PAGES:
            command(window, page)
            dialogs.complain(window.current, "Look.", "")
    return found


def test_all_is_dark_at_first_and_no_theme_changes_menus_or_questions_by_page(window, monkeypatch):
    dark = dict.fromkeys(PAGES, (True, True, True))
    assert looks(window, monkeypatch) == dark
    command(window, "theme-light")
    light = {page: (page in ("home", "game", "learn"), False, False) for page in PAGES}
    assert looks(window, monkeypatch) == light
    command(window, "theme-dark")
    assert looks(window, monkeypatch) == dark


def test_a_legal_place_is_brighter_than_any_other_in_greyscale(start):
    layout = Layout(mat=Mat(30, 12), schemas=tuple(Schema(5, Square(x, 3)) for x in (1, 6, 11, 16)))
    page = start("system-purge", replace(layout, pylons=(Pylon(Square(1, 3), 2),)))
    assert grey(page.view, "K6") > 2 * grey(page.view, "H6")


def test_tags_and_handles_keep_off_the_models(window):
    for count in draws()[::2]:
        state = whole_game().state_after(count)
        figures = scenery_of(state).figures
        wanted = [tags.Tag(each.footprint, "100%", ink.PALE) for each in figures]
        plates = [plate for _, plate in tags.placed(wanted, figures, 0.35)]
        models = [ink.box(each.footprint) for each in figures]
        assert len(plates) > len(figures) / 2
        assert not any(plate.intersects(model) for plate in plates for model in models)
        assert not any(one.intersects(other) for one, other in combinations(plates, 2))
        for schema in state.layout.schemas:
            squares = handles(state, schema).values()
            assert len({*squares}) == 6 and not any(map(state.model_at, squares))


def test_a_hurt_model_shows_its_stability(acting):
    page = acting()
    (model,) = page.document.state.models_of(2, "masque")
    pictures = set()
    for stability in (8, 7):
        page.document.act(OverrideModel(2, "masque", stability=stability))
        corner = page.view.mapFromScene(QRectF(model.at.x, model.at.y + 0.68, 0.3, 0.3))
        picture = page.view.grab(corner.boundingRect()).toImage()
        pictures.add(bytes(picture.constBits()))
    assert len(pictures) == 2


def places(page, player):
    roster = page.game_screen.overlays.rosters[player - 1].findChildren(Roster)[-1]
    ranked = sorted((each.place, each.card.id) for each in roster.emblems if each.place)
    return tuple(id for _, id in ranked)


def test_a_roster_that_is_kept_shows_what_a_new_one_would(window):
    def told(roster):
        return [(each.accessibleName(), each.models) for each in roster.emblems]

    page = show(window, first := draws()[0])
    for step in whole_game().steps[first : first + 60]:
        if not step.automatic:
            page.document.act(step.action)
        settle()
        for player, roster in enumerate(page.findChildren(Roster), 1):
            new = Roster(page.document.state.view(None), player, None, (), shut=True)
            assert told(roster) == told(new)


def test_a_pad_is_in_sight_of_its_owner_alone(start, acting):
    page = acting()
    pad = page.document.state.side(1).pad
    assert places(page, 1) == places(page, 2) == ()
    QTest.mousePress(peek := find(page, "PAD"), LEFT)
    assert (places(page, 1), places(page, 2)) == (pad, ())
    QTest.mouseRelease(peek, LEFT)
    assert places(page, 1) == ()

    page = start(
        begin=replace(default_begin(built_in(), "tutorial"), seats=(Seat.HUMAN, Seat.EASY))
    )
    order = page.document.state.side(1).order[::-1]
    page.document.act(OrderPad(order), OrderPad(page.document.state.side(2).order), EndActivation())
    assert (places(page, 1), places(page, 2)) == (order[1:], ())


def test_the_camera_is_still_while_loading_and_in_a_large_window(window):
    game = whole_game()
    window.resize(1920, 1080)
    loading = [n for n, step in enumerate(game.steps, 1) if isinstance(step.state, Loading)]
    for first, last in ((loading[0], loading[-1]), (draws()[1], draws()[8])):
        page, seen = show(window, first), set()
        for step in game.steps[first:last]:
            if not step.automatic:
                page.document.act(step.action)
            settle()
            seen.add((page.view.zoom, page.view.to_scene(QPointF()).toTuple()))
        assert len(seen) == 1


def test_the_face_pad_is_there_only_when_a_free_turn_would_face_an_enemy(acting):
    page = acting(tov="F5")
    assert not find(page, "▲")
    click(page.view, "I7")
    assert find(page, "▲")
    page.document.act(OverrideModel(2, "tov", at=Square.named("X10")))
    click(page.view, "J7")
    assert not find(page, "▲")


def test_every_schema_is_in_sight_all_through_setup(window):
    page = show(window, 2)
    for step in whole_game().steps[2 : draws()[0]]:
        page.document.act(step.action)
        settle()
        ends = [at for each in step.state.layout.schemas for at in (each.at, each.footprint.last)]
        assert all(page.view.rect().contains(pixels(page.view, at)) for at in ends)


def test_a_tool_that_cannot_be_used_is_dimmer_on_the_board(acting):
    [tool] = (
        each for each in acting().findChildren(QToolButton) if each.accessibleName() == "Undo"
    )

    def brightest(enabled):
        tool.setEnabled(enabled)
        picture = tool.grab().toImage()
        pixels = ((x, y) for x in range(picture.width()) for y in range(picture.height()))
        return max(picture.pixelColor(*each).lightness() for each in pixels)

    assert brightest(False) < 0.7 * brightest(True)
