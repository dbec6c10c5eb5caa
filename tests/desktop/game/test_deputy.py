"""Finishing one player's setup, passing a round, and ending a game that is settled."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF

from desktop.pages.game.modes.variation import InVariation
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.model.table import Seat
from operations.aetherium.play import prospects
from operations.aetherium.play.actions import OrderPad, OverrideControl, OverrideModel
from operations.aetherium.play.state import Phase, Play
from resources import FOLDER
from tests.desktop.game.test_play import against
from tests.desktop.hands import click, command, find, hover, move, press, words
from tests.tools.benchmarks.effort import clicks_to_start


def is_asked(page):
    return page.presenter.person.question is not None


def test_finishing_for_me_leaves_the_opponent_their_own_turns_and_undoes_with_them(
    window, start, qtbot
):
    page = start("digital-download")
    document, before = page.document, page.document.state
    press(page, "Finish setup for me")
    command(window, "undo")
    assert document.state is before
    press(page, "Place for me")
    press(page, "Place for me")
    assert page.presenter.person.question.player == 1  # the orders went with the undo
    press(page, "Finish setup for me")
    while not isinstance(document.state, Play):
        assert page.presenter.person.question.player == 2
        asked = document.state
        for again in (False, True):
            press(page, "Confirm" if find(page, "Confirm") else "Place for me")
            qtbot.waitUntil(lambda: is_asked(page))
            if not again:
                command(window, "undo")
                assert document.state is asked
    assert {model.player for model in document.state.present} == {1, 2}


def test_against_the_computer_and_for_both_it_is_one_step(window, start, qtbot):
    for begin, caption in ((against(Seat.EASY), "Finish setup for me"), (None, "Finish for both")):
        page = start(begin=begin)
        page.presenter.computer.pause, before = 0, page.document.state
        press(page, caption)
        document = page.document
        qtbot.waitUntil(lambda: isinstance(document.state, Play) and is_asked(page), timeout=60_000)  # noqa: B023
        after = document.state
        command(window, "undo")
        assert document.state is before
        command(window, "redo")
        assert document.state is after


@pytest.mark.parametrize("pylon", [0, 1])
def test_the_rest_of_a_players_models_join_the_one_that_they_placed(start, pylon):
    page = start(
        layout=LAYOUT.read(FOLDER / "layouts/digital-download-pipeline.json"),
        operation="digital-download",
    )
    state = page.document.state
    gate, avatar = state.layout.pylons_of(1)[pylon].at, page.presenter.person.phase.wanted
    places = (a.at for a in state.actions() if getattr(a, "program", "") == avatar.id)
    click(page.view, at := min(places, key=lambda at: (bool(state.caution(at)), at.distance(gate))))
    press(page, "Finish setup for me")
    state = page.document.state
    assert state.player == 2 and len(state.models) > 5
    assert max(model.at.distance(at) for model in state.models) <= 4


def test_passing_ends_each_activation_until_the_player_recalibrates(window, acting, asked, qtbot):
    page = acting()
    document, before = page.document, page.document.state
    press(page, "Pass the round")
    while not document.state.side(1).recalibrations:
        assert page.presenter.person.question.player == 2 and "passing" in words(page.banner)
        press(page, "End activation")
        qtbot.waitUntil(lambda: is_asked(page))
    assert (document.state.phase, document.state.player) == (Phase.ORDERING, 1)
    asked.answers += ["Undo"] * 3
    for _ in range(3):
        command(window, "undo")
    assert document.state is before
    press(page, "End activation")
    press(page, "End activation")
    assert page.presenter.person.question.player == 1


def test_the_buttons_that_end_an_activation_keep_their_places(acting):
    def places():
        ways = (find(page, caption) for caption in ("Pass the round", "End activation"))
        return [(each.mapTo(page, QPoint()), each.size()) for each in ways]

    page = acting()
    page.window().resize(1920, 1080)
    first, segmented = places(), False
    for _ in range(8):
        while (state := page.document.state).phase is Phase.ORDERING:
            page.document.act(OrderPad(state.side(state.player).order))
        assert places() == first
        while (onward := find(page, "Next model")) and onward.isEnabled():
            segmented = True
            press(page, "Next model")
            assert places() == first and find(page, "Next model")
        press(page, "End activation")
    assert segmented


@pytest.mark.parametrize(("stability", "toll"), [(1, "deletes 1 model"), (5, "costs 1 stability")])
def test_what_the_noise_will_take_is_plain_before_the_press(acting, stability, toll):
    page = acting()
    assert find(page, "End activation").text() == "End activation"
    page.document.act(OverrideModel(1, "aemelia", at=Square.named("A1"), stability=stability))
    assert find(page, "End activation").text().endswith(toll)
    assert "Aemelia" in page.banner.hint.text() and "noise" in page.banner.hint.text()
    assert find(page, "Pass the round").isEnabled() == (stability > 1)
    press(page, "End activation")
    assert page.document.state.models_of(1, "aemelia")[0].stability == stability - 1


def test_passing_stops_at_an_activation_whose_end_would_delete_a_model(acting, qtbot):
    page = acting()
    doomed = page.document.state.side(1).pad[0]
    page.document.act(OverrideModel(1, doomed, at=Square.named("A1"), stability=1))
    press(page, "Pass the round")
    press(page, "End activation")
    qtbot.waitUntil(lambda: is_asked(page))
    assert page.document.state.active.card.id == doomed
    assert "deletes" in find(page, "End activation").text()


def test_orders_to_pass_do_not_follow_into_a_variation(acting, qtbot):
    page = acting()
    press(page, "Pass the round")
    page.document.enter(InVariation(page.document, page.document.played.tip))
    press(page, "End activation")
    qtbot.waitUntil(lambda: is_asked(page))
    assert (page.presenter.person.question.player, page.document.state.activations) == (1, 3)


def test_a_settled_result_is_announced_and_can_be_ended(acting):
    page = acting()
    page.document.act(OverrideControl(page.document.state.layout.nodes[0].at, 1))
    assert not find(page, "End the game")
    page.document.act(OverrideModel(2, "masque", stability=0))
    assert not find(page, "End the game")  # Tov could still retake the Node
    page.document.act(OverrideModel(2, "tov", stability=0))
    press(page, "End the game")
    assert page.document.state.outcome.winner == 1


def test_a_node_and_a_pylon_snap_and_show_what_they_would_mean(start):
    layout = LAYOUT.read(FOLDER / "layouts/digital-download-pipeline.json")
    page = start("digital-download", replace(layout, nodes=(), pylons=()))
    (large,) = layout.larges
    corner = large.at.shifted(4, 4)
    for slip in (QPointF(-0.3, -0.3), QPointF(0.3, 0.3)):  # either side of where four squares meet
        move(page.view.viewport(), page.view.mapFromScene(QPointF(*corner) + slip))
        assert page.view.tool.named(page.view.square) == corner.shifted(-1, -1)
    click(page.view, large.at.shifted(-1, -1))
    state = page.document.state
    assert [node.at for node in state.layout.nodes] == [large.at]
    action = max(state.actions(), key=lambda each: each.at.distance(large.at))
    _, walk, cs = prospects.foothold(state, action)
    assert (
        walk[0].distance(action.at) <= 3
        and Footprint(walk[-1]).distance(state.layout.nodes[0].footprint) == 1
    )
    assert cs >= len(walk) - 1 > 0 and f"{cs} CS" in hover(page.view, action.at)


def test_starting_by_hand_takes_no_more_than_32_clicks(window):
    assert clicks_to_start(window, Random(1)) <= 32
    assert window.game.document.state.layout.nodes
