"""The game's screen: its room for the board, its camera, and what pointing shows."""

from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QEnterEvent, QFont, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from desktop.board import ink
from desktop.board.news import News
from desktop.board.scene import Layer
from desktop.pages.game.panels.cards import Pips
from desktop.pages.game.panels.roster import EmblemIcon
from desktop.settings import settings
from desktop.shell.commands import COMMANDS
from geometry.squares import Footprint, Square
from operations.aetherium.computer.match import play_on
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import events, objectives, options, seats, threats
from operations.aetherium.play.actions import EndActivation, OrderPad, OverrideScore
from operations.aetherium.play.state import Phase, Play
from tests import samples
from tests.desktop.hands import (
    CTRL,
    LEFT,
    click,
    command,
    dock_a_voyage,
    find,
    hover,
    key,
    move,
    press,
    settle,
    type_in,
    words,
)

GAMES = Path(__file__).parents[2] / "games"


@cache
def whole_game():
    return samples.game(2000, 4, "digital-download")


def counts(wanted):
    return [n for n, step in enumerate(whole_game().steps, 1) if wanted(step)]


def draws():
    return counts(lambda step: any(isinstance(event, events.Drawn) for event in step.events))


def show(window, count):
    window.game.document.open(whole_game().branch(count))
    window.show_page("game")
    settle()
    return window.game


def pixels(view, square):
    return view.mapFromScene(ink.box(Footprint(square))).boundingRect()


def in_the_clear(view, square):
    area = pixels(view, square)
    return view.rect().contains(area) and not any(area.intersects(each) for each in view.covers)


def layer(view, which):
    return next((item for item in view.board.items() if item.zValue() == which), None)


def test_the_board_has_seven_tenths_of_the_window_from_setup_to_the_result(window):
    for count in (4, *draws()[:3], len(whole_game().steps)):
        view = show(window, count).view
        assert window.size().toTuple() == (1280, 720)
        assert view.width() * view.height() >= 0.7 * 1280 * 720
    assert not window.menus.toolbar.isVisible()
    command(window, "home")
    assert window.menus.toolbar.isVisible()


def test_the_camera_shows_the_active_model_and_its_targets_large_and_uncovered(window):
    for count in draws()[::3]:
        page = show(window, count)
        state, model = page.document.state, page.presenter.person.phase.model
        targets = [shot.target.at for shot in options.shots(state, model) if not shot.fault]
        near = [at for at, price in options.reach(state, model).items() if price.cs <= 6]
        assert page.view.zoom >= 21
        assert all(in_the_clear(page.view, at) for at in (model.at, *targets))
        assert all(in_the_clear(page.view, at) for at in near if state.layout.schema_under(at))


def test_the_camera_glides_gives_way_to_the_player_and_shows_the_whole_server_on_a_key(window):
    page = show(window, draws()[4])
    view, state = page.view, page.document.state
    corners = [at for schema in state.layout.schemas for at in (schema.at, schema.footprint.last)]
    if all(in_the_clear(view, at) for at in corners):
        key(Qt.Key.Key_Home)
    assert not all(in_the_clear(view, at) for at in corners)
    settings().animation = True
    key(Qt.Key.Key_Home)
    assert view.glide.state() == view.glide.State.Running
    key(Qt.Key.Key_Plus)
    assert view.glide.state() == view.glide.State.Stopped
    settings().animation, zoom = False, view.zoom
    page.document.act(EndActivation())
    assert view.zoom == zoom
    assert in_the_clear(view, page.presenter.person.phase.model.at)
    key(Qt.Key.Key_Home)
    assert all(in_the_clear(view, at) for at in corners)
    key(Qt.Key.Key_Home)
    assert view.zoom >= 32


@pytest.mark.parametrize(("size", "voyage"), [((900, 500), False), ((1280, 720), True)])
def test_every_control_is_in_reach_in_a_small_window_and_beside_a_voyage(window, size, voyage):
    window.resize(*size)
    ordering = counts(lambda step: getattr(step.state, "phase", 0) is Phase.ORDERING)
    for count in (4, 18, ordering[0], *draws()[:4], len(whole_game().steps)):
        page = show(window, count)
        if voyage and not window.dock:
            dock_a_voyage(window)
        QTest.qWait(1)
        assert window.size().toTuple() == size
        shown = [each for each in page.findChildren(QAbstractButton) if each.isVisible()]
        areas = [QRect(each.mapTo(page, QPoint()), each.size()) for each in shown]
        assert all(map(page.rect().contains, areas))
        if not page.game_screen.curtain.isVisible():
            assert not [a for a in areas for b in areas if a is not b and a.intersects(b)]
        if isinstance(state := page.document.state, Play) and state.acting:
            assert in_the_clear(page.view, page.presenter.person.phase.model.at)


def test_the_dock_folds_away_and_stays_so(window, acting):
    page = acting()
    command(window, "side-panel")
    page.document.act(EndActivation())
    assert (page.view.width(), page.log.isVisible()) == (1280, False)
    command(window, "side-panel")
    assert page.log.isVisible()


def test_the_rosters_the_card_and_the_bar_follow_the_game(acting):
    page = acting()
    click(page.view, "J7")
    (pips,) = page.game_screen.overlays.hand.findChildren(Pips)
    assert pips.cs == page.presenter.person.phase.model.card.cs - 2
    press(page, "End activation")
    emblems = [each for each in page.findChildren(EmblemIcon) if each.isVisible()]
    assert [each.card.id for each in emblems if each.done] == ["aemelia"]
    assert [each.card for each in emblems if each.acting] == [page.document.state.active.card]
    settings().animation = True
    page.document.act(OverrideScore(2, 9))
    page.playback.skip()
    standing = page.game_screen.bar.standings[1]
    standing.count.setCurrentTime(standing.count.duration() // 2)
    assert 0 < int(standing.score.text()) < 9
    standing.count.setCurrentTime(standing.count.duration())
    assert int(standing.score.text()) == objectives.score(page.document.state)[1]


def test_pointing_at_a_model_shows_its_card_and_whom_it_could_hit(acting):
    page = acting(tov="L8", grenadier="K12")
    state, peek = page.document.state, page.game_screen.overlays.peek
    own = layer(page.view, Layer.LIT)
    said = hover(page.view, "L8")
    posed = threats.posed_by(state, state.model_at(Square.named("L8")))
    assert posed
    assert all(threat.target.card.title in said for threat in posed)
    assert "Tov" in words(peek)
    assert layer(page.view, Layer.LIT) is not own
    hover(page.view, "K12")
    assert "Grenadier" in words(peek)
    hover(page.view, "H8")
    assert not peek.isVisible()


def test_pointing_at_a_destination_names_who_could_hit_it_there_and_whom_it_could_hit(acting):
    page = acting(tov="P6")
    assert "Tov" not in hover(page.view, "E7")
    can, could = hover(page.view, "L6").splitlines()[-2:]
    assert ("Tov" in can, "Tov" in could) == (True, True)


def test_no_callout_covers_a_piece_in_a_melee(acting):
    page = acting(aemelia="L7", tov="M7", masque="L6", grenadier="K8")
    pieces = [pixels(page.view, model.at) for model in page.document.state.present]
    for square in ("M7", "L6", "K7", "M8", "M9", "K8"):
        assert hover(page.view, square)
        assert not any(map(page.view.callout.geometry().intersects, pieces))


def test_keys_show_the_threatened_squares_and_every_cost(window, acting):
    page = acting(tov="O8")

    def numbered():
        picture = page.view.grab(
            pixels(page.view, Square.named("I8")).adjusted(4, 4, -4, -4)
        ).toImage()
        points = product(range(picture.width()), range(picture.height()))
        return any(picture.pixelColor(*point).lightness() > 190 for point in points)

    QTest.keyPress(page.view, Qt.Key.Key_Shift)
    assert numbered()
    QTest.keyRelease(page.view, Qt.Key.Key_Shift)
    assert not numbered()
    command(window, "threats")
    click(page.view, "I7")
    assert layer(page.view, Layer.THREATS)
    command(window, "threats")
    assert not layer(page.view, Layer.THREATS)


def test_news_lies_clear_of_the_rosters(acting):
    page = acting()
    page.playback.announce(News("Round"))
    band = page.playback.news.geometry()
    assert band.width() > page.view.width() / 2
    assert not any(band.intersects(each.geometry()) for each in page.game_screen.overlays.rosters)


def test_page_down_visits_the_targets_and_tab_goes_to_the_card(acting):
    page = acting(tov="M12", aemelia="M14")
    state, view = page.document.state, page.view
    key(Qt.Key.Key_PageDown)
    assert view.square == Square.named("M12")
    key(Qt.Key.Key_Tab)
    while page.game_screen.overlays.coach.isAncestorOf(QApplication.focusWidget()):
        key(Qt.Key.Key_Tab)
    assert page.game_screen.overlays.hand.isAncestorOf(QApplication.focusWidget())
    key(Qt.Key.Key_Escape)
    key(Qt.Key.Key_Up)
    assert view.hasFocus() and view.square == state.acting[0].at


def test_pointing_at_an_objective_says_how_to_take_it_on_the_board(window):
    page = show(window, draws()[0])
    labels = page.game_screen.side.objectives.findChildren(QLabel)
    lines = [each for each in labels if each.isVisible() and each.accessibleDescription()]
    state = page.document.state
    assert (
        len(lines) == len(objectives.scoring(state)) + len(objectives.progress(state)) + 1
    )  # rounds
    for line in lines:
        QApplication.sendEvent(line, QEnterEvent(QPoint(), QPoint(), QPoint()))
        assert page.view.callout.isVisible()
        assert line.accessibleDescription() in page.view.callout.text()
        QApplication.sendEvent(line, QEvent(QEvent.Type.Leave))
        assert not page.view.callout.isVisible()


def test_the_cache_says_how_to_take_it_from_afar(window):
    page = show(window, draws()[0])
    page.view.show_whole()
    said = hover(page.view, page.document.state.layout.nodes[0].at)
    assert "download" in said
    assert f"{page.document.state.rules.node_cs}" in said


def test_the_opponents_activation_is_summed_up_and_replayed_by_a_click(acting):
    page = acting(aemelia="L8", tov="O8")
    click(page.view, "O8")
    click(page.view, "L7")
    assert not page.game_screen.overlays.recap.isVisible()
    press(page, "End activation")
    assert "Tov" in words(page.game_screen.overlays.recap)
    shown, state = [], page.document.state
    page.playback.shown.connect(lambda event: shown.append(type(event)))
    settings().animation = True
    press(page, "↻ Replay")
    assert page.playback.playing
    page.playback.skip()
    assert shown.index(events.Struck) < shown.index(events.Moved)
    assert page.document.state == state
    settings().animation = False
    press(page, "↻ Replay")
    assert page.document.state.acting[0].at == Square.named("L8")


def test_the_pad_is_dragged_into_order_with_the_whole_board_in_view(start):
    page = start("tutorial")
    state = page.document.state
    for _ in range(2):
        assert all(in_the_clear(page.view, model.at) for model in state.present)
        if find(page, "Show my PAD"):
            press(page, "Show my PAD")
    pad = page.presenter.person.phase.pad
    first, last = (pad.visualItemRect(pad.item(n)).center() for n in (0, 2))
    QTest.mousePress(pad.viewport(), LEFT, pos=first)
    move(pad.viewport(), last, LEFT)
    QTest.mouseRelease(pad.viewport(), LEFT, pos=last)
    press(page, "Confirm order")
    a, b, c = state.side(1).order
    assert page.document.state.side(1).order == (b, c, a)


def test_nobody_is_asked_for_a_pad_that_is_never_drawn_and_undo_goes_past_it(window, asked):
    (count,) = counts(lambda step: seats.formality(step.state))
    page = show(window, count - 1)
    before = page.document.state
    page.document.act(whole_game().steps[count - 1].action)
    settle()
    assert isinstance(page.document.record.steps[count].action, OrderPad)
    asked.answers.append("Undo")
    command(window, "undo")
    assert page.document.state == before


def test_an_idle_screen_neither_paints_nor_keeps_a_timer(acting):
    class Counter(QObject):
        def eventFilter(self, watched, event):
            kinds = QEvent.Type.Paint, QEvent.Type.Timer, QEvent.Type.LayoutRequest
            seen.extend([event.type()] * (event.type() in kinds))
            return False

    page, seen, counter = acting(tov="L8"), [], Counter()
    page.playback.skip()
    hover(page.view, "L8")
    QTest.qWait(700)
    QApplication.instance().installEventFilter(counter)
    QTest.qWait(300)
    QApplication.instance().removeEventFilter(counter)
    assert seen in ([], [QEvent.Type.Timer])  # Qt tidies its cache of pictures now and then


def sentences(window):
    def plain(markup):
        document = QTextDocument()
        document.setHtml(markup)
        return document.toPlainText()

    page = window.game
    shown = [each for each in page.findChildren(QWidget) if each.isVisible()]
    texts = [each.text() for each in shown if isinstance(each, QLabel)]
    texts += [plain(each.toolTip()) for each in shown]
    texts += [page.log.toPlainText(), page.view.callout.text(), window.windowTitle()]
    return "\n".join(texts).splitlines()


def through_a_game(window, name):
    """Of the players in a saved game, at each kind of moment."""
    window.open_path(GAMES / f"{name}.aetherium")
    names = window.game.document.state.table.names
    record = whole_game().branch(0)
    for step in whole_game().steps:
        record.act(
            replace(step.action, names=names) if hasattr(step.action, "names") else step.action
        )
    for count in (3, 14, 20, draws()[0] - 1, draws()[0] - 2, draws()[9], len(record.steps)):
        window.game.document.open(record.branch(count))
        for pylon in window.game.document.state.layout.pylons[:1]:
            window.game.view.point_at(pylon.at)
        QTest.qWait(1)
        yield names


def test_a_right_to_left_name_never_turns_a_sentence_round(window):
    for names in through_a_game(window, "right-to-left-name"):
        word = next(name for name in names if not name.isascii()).split()[0]
        named = [line for line in sentences(window) if word in line]
        assert named
        assert [line for line in named if f"\u2067{word}" not in line] == []


def test_a_long_name_is_shortened_and_pushes_nothing_out_of_the_window(window):
    window.resize(900, 500)
    for _ in through_a_game(window, "long-name"):
        page = window.game
        assert window.width() == 900
        for each in (*page.findChildren(QAbstractButton), *page.findChildren(QLabel)):
            area = QRect(each.mapTo(page, QPoint()), each.size())
            assert not each.isVisible() or page.rect().contains(area)


def test_every_command_with_a_key_has_one_for_german_and_french_keyboards():
    for command_ in COMMANDS.values():
        if isinstance(first := next(iter(command_.keys), None), str):
            last = first.rsplit("+", 1)[-1]
            assert last[0].isalpha()
            assert "Alt+Shift" not in first
            assert "Ctrl+Alt" not in first


def test_a_screen_reader_hears_the_prompt_what_a_square_offers_and_what_came_of_it(
    acting, monkeypatch
):
    page, heard = acting(aemelia="L8", tov="O8"), []
    monkeypatch.setattr(
        "desktop.widgets.parts.QAccessible.updateAccessibility",
        lambda event: heard.append(event.message()),
    )
    type_in("o8")
    assert page.view.callout.text() in heard[-1]
    key(Qt.Key.Key_Return)
    step = page.document.record.steps[-1]
    assert any(page.document.game.tell(step.events[0], step.state) in each for each in heard)
    key(Qt.Key.Key_Return, CTRL)
    assert any(page.document.state.active.card.title in each for each in heard)
    assert page.game_screen.recap_line.recap.line in heard


def test_long_card_names_take_no_room_from_the_board(window):
    def long(part, **more):
        return replace(part, title=part.title.ljust(80, "W"), **more)

    pack = built_in()
    factions = tuple(
        replace(
            faction,
            cards=tuple(
                long(card, attacks=tuple(map(long, card.attacks))) for card in faction.cards
            ),
        )
        for faction in pack.factions
    )
    record = samples.game(1, 1, "tutorial", replace(pack, factions=factions))
    play_on(record, (Seat.EASY, Seat.EASY), Random(1))
    struck = next(
        n for n, step in enumerate(record.steps, 1) if step.roll and n > 4 and step.state.activation
    )
    window.game.document.open(record.branch(struck))
    window.show_page("game")
    QTest.qWait(1)
    view, hand = window.game.view, window.game.game_screen.overlays.hand
    assert view.width() * view.height() >= 0.7 * 1280 * 720
    assert hand.height() < view.height() / 4
    title = window.game.document.state.active.card.title
    assert any(title in each.toolTip() for each in hand.findChildren(QWidget))


def test_the_log_has_one_heading_for_each_activation_even_after_an_undo(window, asked):
    page = show(window, draws()[5])
    asked.answers.append("Undo")
    command(window, "undo")
    blocks = map(page.log.document().findBlockByNumber, range(page.log.blockCount()))
    styles = [QTextCursor(block).charFormat() for block in blocks]
    headings = [style for style in styles if style.fontWeight() > QFont.Weight.Normal]
    assert len(headings) == page.document.state.activations == 5


def test_another_game_does_not_inherit_the_keyboards_cursor(window):
    show(window, draws()[0])
    key(Qt.Key.Key_Right)
    assert window.game.view.by_key and window.game.view.square
    show(window, draws()[1])
    assert window.game.view.square is None
