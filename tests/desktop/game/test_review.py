"""The timeline, the review, variations and comments, by real clicks and keys."""

import multiprocessing
from functools import cache
from random import Random

import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from desktop.documents import recovery
from desktop.pages.game.panels.line_steps import LineSteps
from desktop.pages.game.review import transport
from operations.aetherium.play.actions import EndActivation, Move, OrderPad
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.variations import variations
from operations.aetherium.review import wording
from operations.aetherium.review.activations import activations
from operations.aetherium.review.lines import line_of
from operations.aetherium.review.moments import Swing
from operations.core import limits
from operations.storage import saves
from tests import samples
from tests.desktop.hands import (
    CTRL,
    LEFT,
    SHIFT,
    click,
    command,
    find,
    key,
    move,
    press,
    settle,
    type_in,
    words,
)
from tests.desktop.test_small_screen import SMALL, within_reach
from tests.operations.aetherium.play.test_variations import twins
from tests.operations.aetherium.review.games import case
from tests.samples import moves_of

_Key, _ALT = Qt.Key, Qt.KeyboardModifier.AltModifier


@cache
def whole_game():
    return samples.game(9999, seed=2, operation="tutorial")


def show(window, record):
    window.game.document.open(record.branch(len(record.steps)))
    window.show_page("game")
    settle()
    return window.game


@pytest.fixture
def finished(window):
    return show(window, whole_game())


def judged(qtbot, study):
    qtbot.waitUntil(lambda: len(set(study.analysis.progress)) == 1, timeout=120_000)
    settle()


@pytest.fixture
def reviewed(finished, in_threads, qtbot):
    press(finished, "Review the game")
    judged(qtbot, finished.review)
    return finished


def on_track(track, index):
    return QPoint(round(track.middle_of(index)), track.height() // 2)


def choose_row(rows, index):
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(index)).center())
    settle()


def recovered(document):
    document.commit()
    return saves.load(document.copy.file, AETHERIUM).record


def lines(game):
    return [moves_of(each.tip) for each in variations(game)]


def test_the_timeline_scrubs_jumps_and_plays(window, finished, qtbot, monkeypatch):
    document, study, track = finished.document, finished.review, finished.review.timeline.track
    assert not track.isVisible()
    key(_Key.Key_Up, _ALT)
    played = study.model.played
    assert (document.viewing, study.reviewing) == (played[-1].start, False)
    QTest.mousePress(track, LEFT, pos=on_track(track, 1))
    assert document.viewing == played[1].start
    move(track, on_track(track, 3), LEFT)
    QTest.mouseRelease(track, LEFT, pos=on_track(track, 3))
    second = next(each.start for each in played if each.round == 2)
    for code, count in (
        (_Key.Key_Right, played[4].start),
        (_Key.Key_Up, played[4].start - 1),
        (_Key.Key_Home, 1),
        (_Key.Key_PageDown, played[0].start),
        (_Key.Key_PageDown, second),
        (_Key.Key_End, None),
        (_Key.Key_Left, played[-1].start),
    ):
        key(code)
        assert document.viewing == count
    press(study.timeline, "Earlier Activation")
    assert document.viewing == played[-2].start
    monkeypatch.setattr(transport, "_PAUSE_MS", 1)
    key(_Key.Key_Space)
    qtbot.waitUntil(lambda: not study.transport.playing, timeout=30_000)
    assert document.viewing is None
    press(study.timeline, "Close")
    assert find(finished, "Rematch") and not track.isVisible()
    assert moves_of(document.record) == moves_of(whole_game())


def test_judging_stops_resumes_and_ends_with_its_game(window, finished, qtbot):
    study, before = finished.review, set(multiprocessing.active_children())
    key(_Key.Key_E, CTRL)
    press(study.timeline, "Stop")
    done, total = study.analysis.progress
    qtbot.waitUntil(lambda: len({*multiprocessing.active_children()} - before) <= 1, timeout=30_000)
    assert study.analysis.progress == (done, total) and done < total
    find(study.timeline, "Resume").setFocus()
    key(_Key.Key_Space)
    assert study.timeline.track.hasFocus()
    qtbot.waitUntil(lambda: study.analysis.progress[0] > done, timeout=60_000)
    command(window, "rematch")
    qtbot.waitUntil(lambda: set(multiprocessing.active_children()) <= before, timeout=30_000)
    assert (study.analysis.progress, study.timeline.isVisible()) == ((0, 0), False)


def test_the_summary_leads_to_each_moment_and_marks_are_read_out(window, reviewed):
    study, document = reviewed.review, reviewed.document
    assert [each.moment for each in study.summary.moments] == study.review.moments != []
    assert f"{study.review.accuracy(1):.0f}%" in words(study.summary)
    for moment in study.summary.moments:
        QTest.mouseClick(moment, LEFT)
        assert document.viewing == moment.moment.start and moment.isChecked()
        told = words(reviewed.game_screen.overlays.hand)
        error, judged = moment.moment.kind is Swing.ERROR, moment.moment.judged
        assert (wording.why(judged) if error else wording.account(moment.moment)) in told
    study.transport.go(1)
    for each in (each for each in study.review.activations if each.mark):
        key(_Key.Key_F6)
        window.grab()  # which draws its lines
        heard = QAccessible.queryAccessibleInterface(reviewed.banner).text(QAccessible.Text.Name)
        assert each.mark.value in heard.lower()
    window.resize(*SMALL)
    settle()
    study.transport.go(1)
    key(_Key.Key_F6)
    card = reviewed.game_screen.overlays.hand
    assert card.width() >= card.minimumSizeHint().width()
    for id in ("review", "comment"):
        command(window, id)
        controls = [each for each in reviewed.findChildren(QAbstractButton) if each.isVisible()]
        assert [each for each in controls if not within_reach(each)] == []
    assert window.size().toTuple() == SMALL
    delete = find(study.notes, "Delete")
    assert delete.visibleRegion().boundingRect() == delete.rect()


def test_a_better_line_is_shown_a_step_at_a_time(window, acting):
    screen = acting().game_screen
    state = window.game.document.state
    [model] = state.acting
    first, second = (Move(at, at.shifted(1, 0)) for at in (model.at, model.at.shifted(1, 0)))
    screen.overlays.hand.hold(LineSteps(screen, line_of(state, [first, second]), None))
    for shown, hidden, onward in ((first, second, "Next step"), (second, first, "First step")):
        told = words(screen.overlays.hand)
        assert str(shown.to) in told and str(hidden.to) not in told
        assert shown.model in [each.at for each in screen.view.board.scenery.figures]
        press(screen.overlays.hand, onward)
    assert str(first.to) in words(screen.overlays.hand)


def test_a_line_is_shown_whole_however_far_it_reaches(window, finished):
    window.resize(*SMALL)
    finished.review.transport.go(20)
    area = QRectF(1, 1, 6, 24)
    finished.game_screen.dwell_on(area)
    finished.game_screen.settle()
    settle()
    assert finished.view.rect().contains(finished.view.mapFromScene(area).boundingRect())


def test_trying_again_hides_the_answer_judges_before_the_dice_and_keeps_nothing(
    window, in_threads, qtbot
):
    game = case("passed-throughout")
    reviewed = show(window, game.branch(activations(game.steps)[11].end))
    reviewed.review.positions = 200  # enough to see what each pass gave up
    command(window, "review")
    judged(qtbot, reviewed.review)
    press(reviewed, "Try your mistakes again")
    retry, document = reviewed.document.mode, reviewed.document
    first = retry.mistake
    better, start = first.better, document.state
    assert document.count == better.decision.start and wording.plan(first) not in words(reviewed)
    key(_Key.Key_Return, CTRL)  # to end the activation
    qtbot.waitUntil(lambda: retry.verdict is not None, timeout=30_000)
    assert document.state == start
    press(reviewed, "Show the answer") if not retry.verdict.accepted else key(_Key.Key_I, CTRL)
    assert wording.plan(first) in words(reviewed)
    press(reviewed, "Next mistake")
    assert retry.mistake.played.number > first.played.number
    better = retry.mistake.better
    document.act(*better.line.actions)
    qtbot.waitUntil(lambda: retry.verdict is not None, timeout=30_000)
    assert retry.verdict.accepted and document.count == better.decision.start
    assert not document.record.marks
    press(reviewed, "Play it out")
    assert document.mode is not retry
    (variation,) = document.variations()
    assert (
        moves_of(variation.tip)[better.decision.start :][: len(better.line.actions)]
        == better.line.actions
    )


def test_a_variation_and_its_comment_are_kept_chosen_promoted_and_deleted(window, acting, asked):
    page = acting()
    document, notes = page.document, page.review.notes
    click(page.view, "I7")
    click(page.view, "J7")
    game, there = moves_of(document.record), document.state
    key(_Key.Key_Left, _ALT)
    key(_Key.Key_V, CTRL | SHIFT)
    assert document.variations() == []
    click(page.view, "I8")
    tried = document.state.view(None)
    key(_Key.Key_F3)
    type_in("<b>Safer")
    kept = recovered(document)
    (moves,) = lines(kept)
    assert (moves_of(kept), variations(kept)[0].tip.comment) == (game, "<b>Safer")
    choose_row(notes.lines, 0)
    assert document.mode is document.home and notes.comment.toPlainText() == ""
    choose_row(notes.lines, 1)
    assert (document.state.view(None), notes.comment.toPlainText()) == (tried, "<b>Safer")
    asked.answers.append("Promote")
    promoted = (*game[:-1], moves[-1])  # with the PADs that the players chose
    press(notes, "Promote")
    assert (moves_of(recovered(document)), lines(recovered(document))) == (promoted, [game])
    choose_row(notes.lines, 1)
    assert document.state.view(None) == there.view(None)
    press(notes, "Delete")
    assert lines(recovered(document)) == [game]
    asked.answers.append("Delete")
    press(notes, "Delete")
    assert lines(recovered(document)) == []
    assert recovered(document).comments == {len(moves): "<b>Safer"}


def test_a_comment_stays_whole_when_play_goes_on_as_it_is_typed(window, acting):
    document = acting().document
    count = document.count
    key(_Key.Key_F3)
    type_in("Hold")
    document.act(EndActivation())  # as the computer would
    type_in(" here")
    key(_Key.Key_F3)
    type_in("Next")
    document.commit()
    assert document.comments() == {count: "Hold here", document.count: "Next"}


def test_an_undo_leaves_no_variation_in_a_game_or_beside_it(window, acting):
    page = acting()
    click(page.view, "I7")
    command(window, "undo")
    click(page.view, "I8")
    for id in ("step-back", "play-on"):
        command(window, id)
    click(page.view, "J7")
    command(window, "undo")
    assert not page.document.record.marks
    command(window, "redo")
    assert len(page.document.variations()) == 1


def test_a_result_stands_whatever_is_tried_afterwards(window, finished, asked):
    document, game = finished.document, finished.document.record
    for id in ("undo", "undo", "redo", "redo"):
        command(window, id)
        assert moves_of(game) == moves_of(whole_game())
    assert (document.mode, game.marks) == (document.home, {})
    command(window, "undo")
    document.act(resignation(game.state.outcome.winner or 1))
    key(_Key.Key_F3)
    type_in("What if")
    assert document.state.outcome != game.state.outcome == whole_game().state.outcome
    outcome = document.state.outcome
    asked.answers.append("Make a New Game")
    press(finished.review.notes, "Promote")
    assert (document.record.state.outcome, document.variations()) == (outcome, [])
    assert list(document.comments().values()) == ["What if"]
    (old,) = (saves.load(each.file, AETHERIUM).record for each in recovery.kept())
    assert (moves_of(old), len(variations(old))) == (moves_of(whole_game()), 1)


def test_undoing_past_where_a_kept_variation_was_taken_up_erases_none_of_it(window, finished):
    document, random = finished.document, Random(3)
    finished.review.transport.go(6)
    command(window, "play-on")
    for _ in range(6):
        document.act(samples.next_action(document.shown, random))
    kept = lines(document.record)
    command(window, "comment")
    choose_row(finished.review.notes.lines, 1)
    finished.review.transport.go(9999)
    for id in ("undo", "undo", "redo", "redo", "undo"):
        command(window, id)
        assert lines(document.record) == kept


def test_a_full_save_refuses_a_variations_move_and_a_comment(window, acting, monkeypatch):
    page = acting()
    click(page.view, "I7")
    for id in ("step-back", "play-on"):
        command(window, id)
    state = page.document.state
    monkeypatch.setattr(limits, "MAX_MARKS", 0)
    click(page.view, "I8")
    assert page.document.state is state and window.notice.isVisible()
    key(_Key.Key_F3)
    type_in("a")
    page.document.commit()
    assert (page.review.notes.comment.toPlainText(), page.document.record.marks) == ("", {})


def test_nothing_in_review_depends_on_a_pad_that_is_still_hidden(window, in_threads, qtbot):
    seen = []
    for game in twins():
        page = show(window, game)
        command(window, "review")
        judged(qtbot, page.review)
        key(_Key.Key_Left)
        said = words(page), page.review.model.chances
        press(page, "Play on from here")
        for _ in range(4):
            page.document.act(EndActivation())
        judged(qtbot, page.review)
        seen.append((*said, page.log.toPlainText(), page.review.model.chances))
        assert moves_of(page.document.record) == moves_of(game)
        assert not any(isinstance(step.action, OrderPad) for step in page.document.shown.steps[-4:])
    assert seen[0] == seen[1]


def test_the_battle_report_is_of_the_game_and_has_its_comments(window, reviewed, asked, tmp_path):
    reviewed.review.transport.go(reviewed.review.model.played[2].start)
    key(_Key.Key_F3)
    type_in("A <bold> plan")
    command(window, "play-on")
    reviewed.document.act(resignation(1))
    key(_Key.Key_F3)
    type_in("Only tried")
    asked.paths.append(path := tmp_path / "report.html")
    key(_Key.Key_X, CTRL | SHIFT)
    page = path.read_text("utf-8")
    assert "A &lt;bold&gt; plan" in page and "Only tried" not in page


def test_a_variation_that_differs_only_in_a_secret_keeps_its_own_comment(window, start, asked):
    page = start("tutorial")
    document, notes = page.document, page.review.notes
    top, *rest = document.state.side(1).order
    for way, words_typed in ((1, "First"), (-1, "Second")):
        page.view.setFocus()  # or Undo would be for the comment
        command(window, "undo") if way < 0 else None
        document.act(OrderPad((top, *rest[::way])))
        key(_Key.Key_F3)
        type_in(words_typed)
    choose_row(notes.lines, 1)
    notes.comment.setFocus()
    type_in(" again")
    assert notes.comment.toPlainText() == "First again"
    kept = recovered(document)
    assert [*kept.comments.values(), variations(kept)[0].tip.comment] == ["Second", "First again"]


def test_a_huge_paste_into_a_comment_is_refused_and_loses_nothing(window, acting):
    notes = acting().review.notes
    key(_Key.Key_F3)
    type_in("Kept")
    QApplication.clipboard().setText("word " * 420_000)
    key(_Key.Key_V, CTRL)
    assert notes.comment.toPlainText() == "Kept" and window.notice.isVisible()
