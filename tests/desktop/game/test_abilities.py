"""Symbol dice, abilities and large bases, in the window."""

from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from desktop.board.regions import place_over
from desktop.pages.game.phases.consequences import Outlook, percent
from desktop.settings import settings
from desktop.widgets.log import ItemRole
from desktop.widgets.statistics import DiceStatistics
from geometry.squares import Footprint
from operations.aetherium.model.card_text import Glossary, lines
from operations.aetherium.play import actions, events, options
from operations.aetherium.play.state import Phase
from operations.core.dice import Rolled
from tests.desktop.game.sample import SAMPLE, SERVER, acting, at, model, opened
from tests.desktop.hands import click, command, drag, find, hover, key, press, type_in, words


def test_real_symbol_dice_are_clicked_or_typed_and_those_that_score_are_lit(window):
    page = acting(window, "forgemaster", will="G13")
    press(page, "Real dice")
    click(page.view, "G13")
    press(page.dice, "Moon")
    page.dice.thrown.clicked.emit()
    press(page.dice, "Sword+Sword")
    page.dice.entry.setFocus()
    type_in("mo nonsense")
    key(Qt.Key.Key_Return)
    assert page.document.state.roll and "nonsense" in page.dice.problem.text()
    page.dice.entry.clear()
    type_in("mo, SUN")
    key(Qt.Key.Key_Return)
    assert page.document.record.steps[-1].action == Rolled((3, 6, 7), typed=True)
    assert page.dice.thrown.scored == [0, 2]
    figure = next(each for each in page.view.board.scenery.figures if each.card.id == "will")
    assert [each.id for each in figure.statuses] == ["burning"]

    statistics = DiceStatistics(page.document)
    statistics.show()
    battle = next(each for each in statistics.tallies if each.printed.title == "Battle die")
    assert [share.times for share in battle.shares] == [0, 1, 0, 0, 1, 1, 0]
    assert battle.shares[0].expected == 3 * 2 / 8
    statistics.close()


def test_the_dice_and_the_log_wait_for_the_board(window):
    page = acting(window, "forgemaster", will="I13")
    settings().animation, before = True, page.log.toPlainText()
    click(page.view, "I13")
    walked = page.log.toPlainText()
    assert page.playback.playing and page.dice.thrown.roll.purpose == "Diagnostics"
    assert walked.count("\n") == before.count("\n") + 1
    page.playback.skip()
    rolled = page.document.record.steps[-1]
    assert page.dice.thrown.faces == rolled.action.faces
    assert page.document.game.tell(rolled.events[0], rolled.state) in page.log.toPlainText()


def test_pointing_at_an_enemy_gives_every_chance_and_its_whole_card(window):
    page = acting(window, "forgemaster", will="G13")
    said = hover(page.view, "G13")
    state, will = page.document.state, model(page, "will")
    (shot,) = options.shots(state, model(page, "forgemaster"), targets=[will])
    assert len(shot.odds) > 2 and all(percent(chance) in said for _, chance in shot.odds)
    card = words(page.game_screen.overlays.peek)
    assert all(line.text in card for line in lines(will.card, Glossary.of(SAMPLE)))


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), ("1/999", "<1%"), ("1/3", "33%"), ("998/999", ">99%"), (1, "100%")],
)
def test_only_a_certainty_reads_as_one(chance, text):
    assert percent(Fraction(chance)) == text


@pytest.mark.parametrize(
    ("program", "exe", "square"),
    [("colossus", "Winch", "A15"), ("sapper", "Tar", "H12"), ("will", "Trade", "W18")],
)
def test_an_exe_does_what_its_preview_showed(window, program, exe, square):
    page = acting(window, program, netter="A15", haulers="V17")
    press(page, exe)
    before = page.document.state
    said = hover(page.view, square)
    click(page.view, square)
    step = page.document.record.steps[-1]
    outlook = Outlook(before, step.action)
    assert isinstance(step.action, actions.RunExe) and outlook.after.models == step.state.models
    assert outlook.lines() and all(line in said for line in outlook.lines())


def test_terrain_that_an_ability_lays_is_logged_within_its_activation(window):
    page = acting(window, "sapper")
    press(page, "Tar")
    click(page.view, "H12")
    assert isinstance(page.document.record.steps[-1].events[-1], events.TerrainChanged)
    assert page.log.document().lastBlock().userState() % 9 // 3 == ItemRole.DEED


def test_a_large_base_can_be_sent_to_every_place_and_clicked_on_any_square(window):
    page = acting(window, "colossus")
    start, state = model(page, "colossus").footprint, page.document.state
    reach = options.reach(state, model(page, "colossus"))
    lit = {square for to in reach for square in Footprint(to, 2).squares()} - {*start.squares()}
    assert {place_over(square, 2, reach, start.at) for square in lit} == set(reach)
    click(page.view, "E17")
    assert model(page, "colossus").at == at("D16")
    page.view.setFocus()
    type_in("D17")
    key(Qt.Key.Key_Return)
    assert model(page, "colossus").at == at("D17")
    assert page.document.act(actions.OverrideModel(1, "haulers", at=at("W13")))
    command(window, "go-on")
    click(page.view, "X14")
    assert page.document.record.steps[-1].roll


def test_large_bases_load_with_a_facing_and_are_dragged(window):
    page = opened(window, SERVER)
    press(page, "Colossus")
    drag(page.view, "D15", "D18")
    assert [(each.at, each.facing) for each in page.document.state.models] == [(at("D15"), "south")]
    drag(page.view, "E16", "F15")
    assert page.document.state.models[0].at == at("F15")


def test_a_large_base_enters_where_it_covers_the_square_clicked(window):
    page = opened(window, SERVER, "drop-in")
    while page.document.state.phase is Phase.TOKENS:
        press(page, "Place for me")
    for side in page.document.state.sides:
        page.document.act(actions.OrderPad(tuple(sorted(side.order))))
    pylon = SERVER.pylons[page.document.state.active.pylon].at
    click(page.view, pylon.shifted(-1, 0))
    assert model(page, "colossus").footprint.covers(pylon.shifted(-1, 0))
    assert find(page, "End activation")
