"""A rulebook's owner enters a faction through the forms alone, and plays it."""

from contextlib import suppress
from random import Random

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from desktop.pages.card_view import CardButton
from operations.aetherium.model.table import Seat
from operations.aetherium.play import actions, options
from operations.aetherium.play.events import StatusGained
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Play
from operations.aetherium.setup.laying import PlaceSchema
from operations.core.rules import Refusal
from tests import samples
from tests.desktop.hands import LEFT, press, type_in
from tests.desktop.packs.hands import control, go, pick, retype


def add(page, table, caption, title):
    go(page, table)
    press(page, caption)
    type_in(title)


def enter_the_faction(page):
    add(page, "symbols", "Add a symbol", "Fang")
    pick(control(page, "glyph"), "Drop")
    add(page, "dice", "Add a die", "Hunger die")
    pick(control(page, "faces"), "4 faces")
    for face in range(3):
        pick(control(page, "faces", face, "symbols"), "Fang")
    add(page, "statuses", "Add a status", "Mauled")
    retype(control(page, "cs"), -1)
    add(page, "tiles", "Add a tile", "Den")
    pick(control(page, "size"), "Medium")
    canvas = control(page, "obstacles")
    QTest.mouseClick(canvas, LEFT, pos=QPoint(5, 5))
    press(page, "Resistor")
    QTest.mouseClick(canvas, LEFT, pos=QPoint(int(1.5 * canvas.side), 5))

    add(page, "factions", "Add a faction", "The Pack")
    press(page.form.findChild(CardButton).parent(), "New Avatar")
    type_in("Alpha")
    pick(control(page, "base"), "2×2")
    retype(control(page, "stability"), 40)
    retype(control(page, "attacks", 0, "range"), 30)
    pick(control(page, "attacks", 0, "indirect"), "even with no clear line")
    pick(control(page, "attacks", 0, "dice"), "Hunger die")
    press(page, "+ Add a result")
    pick(control(page, "attacks", 0, "results", 0, "do"), "Give the status")
    pick(control(page, "attacks", 0, "results", 0, "status"), "Mauled")
    press(page, "+ Add a by-hand ability")
    type_in("Howl")
    retype(control(page, "exes", 0, "by_hand"), "Move a friend 1 square.")


def choice(state, record, random):
    """Lay the tile, howl and bite when it can, and otherwise anything."""
    if isinstance(state, Play):
        own = [model for model in state.models if model.player == 1]
        for model in own if state.active and not state.roll else ():
            for each in (*options.exes(state, model), *options.shots(state, model)):
                with suppress(Refusal):
                    AETHERIUM.apply(state, each.action)
                    return each.action
    action = samples.next_action(record, random)
    if isinstance(action, PlaceSchema):
        ways = (way for each in state.actions() for way in state.printings(each))
        return next((each for each in ways if each.tile == "den"), action)
    return action


def test_a_faction_is_entered_and_played_against_the_computer(window, page, qtbot):
    enter_the_faction(page)
    assert page.document.faults == []
    press(page, "Play with this pack")
    game, random = window.game, Random(1)
    game.presenter.computer.pause = 0
    pick(game.boot.players[0].faction, "The Pack")
    pick(game.boot.players[1].seat, "Computer: easy")
    pick(game.boot.operation, "System Purge")  # with medium Schemas for both players to lay
    press(game, "Lay it by turns")
    press(game, "Start")
    document = game.document

    def over():
        return isinstance(document.state, Play) and document.state.outcome is not None

    while not over():
        qtbot.waitUntil(lambda: over() or to_act(document.state) == 1, timeout=120_000)
        if not over():
            document.act(choice(document.state, document.record, random))

    state, steps = document.state, document.record.steps
    (alpha,) = state.table.cards(1)
    events = [event for step in steps for event in step.events]
    assert (alpha.base, alpha.attacks[0].symbol, state.table.seat(2)) == (2, "fang", Seat.EASY)
    assert {"hunger-die"} == set(alpha.attacks[0].dice)
    assert any(isinstance(e, StatusGained) and e.status.id == "mauled" for e in events)
    assert any(isinstance(s.action, actions.RunExe) and s.action.exe == "howl" for s in steps)
    den = next(schema for schema in state.layout.schemas if schema.tile == "den")
    assert sum(den.footprint.covers(each.at) for each in state.layout.terrain) >= 2
