from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from desktop.pages.requests import EditLayout
from geometry.squares import Mat
from operations.aetherium.model.layout import Layout, Schema
from operations.aetherium.workshop.balancing import gap
from tests.desktop.game.sample import SAMPLE, at, opened
from tests.desktop.hands import CTRL, NONE, PLAIN, RIGHT, click, key, press


def wheel(view, keys=PLAIN):
    still, down, phase = QPoint(), QPoint(0, -120), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(QPointF(99, 99), QPointF(), still, down, NONE, keys, phase, False)
    QApplication.sendEvent(view.viewport(), event)


def test_a_tile_is_laid_in_one_click_and_turned_in_three_ways(window):
    page = opened(window)
    click(page.view, "O15")
    press(page, "Bog")
    zoom = page.view.zoom
    wheel(page.view)
    key(Qt.Key.Key_Right, CTRL)
    click(page.view, "O6", RIGHT)
    assert page.view.zoom == zoom
    click(page.view, "O6")
    layout = page.document.state.layout
    assert layout.schemas == (
        Schema(9, at("K11"), tile="yard"),
        Schema(7, at("L4"), False, "bog", 3),
    )
    assert set(SAMPLE.tile("bog").terrain(at("L4"), 3)) < set(layout.terrain)
    wheel(page.view, CTRL)
    assert page.view.zoom < zoom and page.presenter.person.phase.choice.turns == 0


def test_blank_lasts_through_the_setup_and_no_longer(window, asked):
    page = opened(window)
    press(page, "Blank")
    click(page.view, "O15")
    click(page.view, "O7")
    press(page, "Place for me")
    press(page, "Finish for both")
    layout = page.document.state.layout
    assert len(layout.schemas) >= 5 and not layout.terrain

    asked.answers.append("Discard")
    press(opened(window), "Finish for both")
    layout = page.document.state.layout
    assert {schema.tile for schema in layout.schemas} >= {tile.id for tile in SAMPLE.tiles}
    assert layout.terrain and gap(layout, SAMPLE) <= 1


def test_the_workshop_lays_turns_and_swaps_tiles(window):
    empty = SAMPLE.claimed(Layout(mat=Mat(), schemas=(), operation="skirmish"))
    window.go(EditLayout(empty, None, SAMPLE))
    page = window.workshop

    def lies(tile, turns):
        layout = page.document.layout
        printed = SAMPLE.tile(tile).terrain(at("H7"), turns) if tile else ()
        return (layout.schemas, set(layout.terrain)) == (
            (Schema(7, at("H7"), False, tile, turns),),
            set(printed),
        )

    press(page, "Medium Schema")
    wheel(page.view)
    click(page.view, "K10")
    assert lies("lane", 1)
    press(page, "Tile")
    click(page.view, "K10", RIGHT)
    assert lies("lane", 2)
    press(page, "Bog")
    assert lies("bog", 2)
    page.document.undo()
    assert lies("lane", 2) and page.tiles.buttons[SAMPLE.tile("lane")].isChecked()
    press(page, "Fair layout")
    assert sum(bool(schema.tile) for schema in page.document.layout.schemas) == len(SAMPLE.tiles)
    assert gap(page.document.layout, SAMPLE) <= 1
