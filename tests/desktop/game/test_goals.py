"""Goals, zones and sides that differ, as the window shows them."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from desktop.pages.requests import NewGame
from geometry.squares import Footprint, Mat, Square
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import objectives
from operations.aetherium.play.actions import EndActivation, OverrideModel
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.generate import generate
from operations.storage import saves
from tests import samples
from tests.desktop.hands import LEFT, click, command, find, hover, press, settle, words
from tests.released import STORED


def test_the_form_lists_our_operations_apart_and_honours_each_sides_terms(window):
    press(window, "Hot-seat game")
    boot = window.game.boot
    ids = [boot.operation.itemData(index) for index in range(boot.operation.count())]
    assert ids[7:] == [None, "ambush", "escort", "territory", "marked-program"]
    QTest.keyClicks(boot.operation, "Ambush")
    first, second = boot.players
    assert (first.picker.limit, second.picker.limit) == (15, 25)
    assert "Ronin (in its side’s round 3)" in words(first) and "Ronin" not in words(second)
    press(first, "Bailiffs")
    assert not find(boot, "Start").isEnabled()
    press(first, "Bailiffs")
    press(boot, "Start")
    assert [card.id for card in window.game.document.state.table.cards(1)][-1] == "ronin"


def acting(window):
    """The stored game that has every kind of goal, at its first activation."""
    record = saves.load(STORED / "game-3.aetherium", AETHERIUM).record
    states = (step.state for step in record.steps)
    record.rewind(1 + [isinstance(s, Play) and s.phase is Phase.ACTING for s in states].index(True))
    window.game.document.open(record)
    window.show_page("game")
    settle()
    return window.game


def test_a_counter_on_the_screen_scores_and_is_undone(window):
    page = acting(window)
    before, buttons = objectives.score(page.document.state), page.findChildren(QPushButton)
    [more] = [
        b
        for b in buttons
        if b.accessibleName() == "Raise Feats of daring for Player 2" and b.isVisible()
    ]
    QTest.mouseClick(more, LEFT)
    settle()
    assert objectives.score(page.document.state) == (before[0], before[1] + 3)
    command(window, "undo")
    assert objectives.score(page.document.state) == before


def test_the_aim_and_zones_are_on_show_and_pointing_at_a_goal_lights_its_place(window, monkeypatch):
    page = acting(window)
    panel, lit = page.game_screen.side.objectives, []
    assert "Hold the Gate." in words(panel)
    [vault] = [zone for zone in page.view.board.scenery.zones if zone.title == "the Vault"]
    monkeypatch.setattr(page.game_screen.inspector, "point_out", lit.extend)
    [line] = [
        each for each in panel.findChildren(QLabel) if "Vault" in each.text() and each.isVisible()
    ]
    QApplication.sendEvent(line, QEnterEvent(QPoint(), QPoint(), QPoint()))
    assert set(lit) == vault.squares and len(lit) == 36


def test_a_move_that_would_win_is_previewed_and_played(start):
    page, random = start("escort"), Random(1)
    document = page.document
    while not (isinstance(state := document.state, Play) and state.activation):
        document.act(samples.next_action(document.record, random))
    while document.state.acting[0].card.id != "bastion":
        document.act(EndActivation())
    document.act(OverrideModel(1, "bastion", at=Square.named("N5")))
    for square in Footprint(Square.named("N4"), 6).squares():
        hover(page.view, square)
    hover(page.view, goal := Square.named("Q5"))
    assert "Player 1 wins" in page.view.callout.text()
    click(page.view, goal)
    assert document.state.outcome.winner == 1


def test_the_pack_box_names_the_built_in_pack_after_a_game_that_brought_its_own(window):
    window.go(NewGame(pack=replace(built_in(), name="Sent")))
    assert window.game.boot.packs.currentIndex() == -1
    window.go(NewGame())
    assert window.game.boot.packs.currentText() == "Built-in"


@pytest.mark.parametrize("other", [Seat.HUMAN, Seat.EASY])
def test_only_an_opponent_at_this_window_is_asked_to_look_away_from_the_tokens(start, other):
    pack = built_in()
    layout = generate(pack, pack.operation("service-denial"), Mat(), Random(1))
    begin = replace(default_begin(pack, "service-denial", layout), seats=(Seat.HUMAN, other))
    shown = words(start(begin=begin))
    assert "face-down token on every Pylon" in shown
    assert ("look away" in shown) == (other is Seat.HUMAN)
