"""Two windows, which pass each other nothing but the clipboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox

from desktop.documents import recovery, results
from desktop.pages.game.friend.forms import JoinForm, StartForm
from desktop.pages.game.friend.live import LinkState
from desktop.pages.requests import Tutorial
from operations.aetherium.play import legal, report
from operations.aetherium.play.actions import EndActivation, OrderPad, OverrideRam
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import resignation
from operations.aetherium.remote import wording
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.posts import Carried
from operations.storage import saves
from tests.desktop.friend.players import play
from tests.desktop.hands import command, find, settle, words
from tests.operations.aetherium.remote.sides import Pair


def test_a_game_from_the_invitation_to_the_secrets_shown(joined, asked):
    last, other = play(*joined, lambda player: player.acting and player.state.activations > 5)
    last.page.document.act(resignation(last.match.me))
    last.send(other)
    other.send(last)
    assert report.summary(last.match.record) == report.summary(other.match.record)
    assert last.match.names == ("Ada", "Bo")
    assert not asked.messages
    outcome, said = last.state.outcome, list(last.match.record.posts)
    for id in ("step-back", "play-on"):
        command(last.window, id)
    last.page.document.act(EndActivation())
    command(last.window, "comment")
    QTest.keyClicks(last.page.review.notes.comment, "Fight on")
    last.page.document.commit()
    last.page.document.open(saves.loads(last.page.document.text(), AETHERIUM, "again").record)
    (variation,) = last.page.document.variations()
    assert (variation.tip.comment, last.match.record.posts) == ("Fight on", said)
    assert (last.state.outcome, len(list(results.each_stored()))) == (outcome, 1)
    orders = [s for s in last.page.document.shown.steps if isinstance(s.action, OrderPad)]
    assert {step.events[0].player for step in orders} == {1, 2}


def test_an_invitation_as_a_file_lets_the_guest_pick_programs(arrive, asked, tmp_path):
    host, guest = arrive(), arrive()
    host.invite("system-purge")
    asked.paths.append(path := tmp_path / "invitation.aetherium")
    host.press("Save as a file")
    guest.window.open_path(path)
    side = guest.form(JoinForm).side
    side.picker.cards[dropped := side.collective.programs[-1]].click()
    side.picker.cards["tinker"].click()
    guest.join()
    guest.send(host)
    assert host.state.table.operation.id == "system-purge"
    assert host.state.table.cards(2) == guest.state.table.cards(2)
    assert dropped not in [card.id for card in host.state.table.cards(2)]


def test_a_code_finds_its_game_after_a_restart_and_plays_the_turn_out(acting, arrive):
    mover, waiter = acting
    turn = wording.whose_turn(waiter.match)
    waiter.window.close()
    waiter = arrive()
    waiter.window.show_page("home")
    assert any(turn in each.accessibleDescription() for each in waiter.window.welcome.resumes)
    shown = []
    waiter.page.playback.shown.connect(shown.append)
    mover.page.document.act(legal.moves(mover.state)[0])
    (moved, *_) = mover.match.record.steps[-1].events
    mover.page.document.act(EndActivation())
    waiter.press("Play a friend")
    waiter.form(StartForm).text.setPlainText(mover.copied("Copy turn code"))
    assert waiter.window.current is waiter.page
    assert moved in shown
    assert waiter.page.document.description.startswith(wording.whose_turn(waiter.match))
    assert waiter.match.awaited is None


def test_a_wrong_code_is_named_and_the_last_can_be_copied_again(acting, asked):
    mover, waiter = acting
    mover.page.document.act(EndActivation())
    code = mover.copied("Copy turn code")
    assert mover.copied("Copy mine again") == code
    waiter.paste(code)
    before = waiter.page.document.text()
    wrong = {
        code: Rejection.REPEATED,
        code[:-20]: Rejection.DAMAGED,
        Pair().codes[-1]: Rejection.OTHER_GAME,
        waiter.copied("Copy last again"): Rejection.OWN,
    }
    for text, reason in wrong.items():
        waiter.paste(text)
        assert str(Rejected(reason)) in asked.messages.pop()
    assert waiter.page.document.text() == before


def test_an_unsent_move_is_undone_freely_and_a_sent_one_by_consent(acting, asked):
    mover, waiter = acting
    state, move = mover.state, legal.moves(mover.state)[0]
    mover.page.document.act(move)
    command(mover.window, "undo")
    assert (mover.state, asked.messages) == (state, [])
    mover.page.document.act(move, EndActivation())
    mover.send(waiter)
    asked.answers.append("The Last Choice")
    command(mover.window, "undo")
    mover.send(waiter)
    assert waiter.page.presenter.person.question is None
    waiter.press("Agree")
    waiter.send(mover)
    assert mover.acting
    assert mover.match.record.steps[-1].action == move


def test_hints_and_overrides_wait_for_consent(acting, asked):
    mover, waiter = acting
    asked.answers.append("Ask")
    command(mover.window, "hint")
    ram = mover.state.side(mover.match.me).ram
    mover.page.document.act(OverrideRam(mover.match.me, 40))
    assert not mover.page.document.aids_allowed
    mover.send(waiter)
    waiter.press("Agree")
    waiter.press("Decline")
    waiter.send(mover)
    assert mover.page.document.aids_allowed
    assert mover.state.side(mover.match.me).ram == ram


def test_what_is_set_by_hand_stands_once_it_is_agreed(acting):
    mover, waiter = acting
    command(mover.window, "override")
    ram, box = mover.state.side(1).ram, mover.page.game_screen.overlays.tray.findChild(QSpinBox)
    box.setValue(40)
    assert mover.state.side(1).ram == ram
    mover.send(waiter)
    waiter.press("Agree")
    waiter.send(mover)
    assert mover.state.side(1).ram == 40
    mover.press("Done")
    assert mover.acting


@pytest.mark.parametrize("ending", ["resign", "offer-draw"])
def test_the_waiting_player_can_end_it(acting, asked, ending):
    mover, waiter = acting
    asked.answers.append("Resign" if ending == "resign" else "Offer")
    command(waiter.window, ending)
    waiter.send(mover)
    if ending == "offer-draw":
        mover.press("Agree")
    mover.send(waiter)
    winner = mover.match.me if ending == "resign" else None
    assert mover.state.outcome.winner == waiter.state.outcome.winner == winner
    command(waiter.window, "rematch")
    assert (waiter.match.me, waiter.match.heard) == (1, 0)


@pytest.mark.parametrize("operation", ["ambush", "escort", "territory", "marked-program"])
def test_an_operation_with_zones_and_given_programs_is_played_alike(arrive, operation):
    host, guest = arrive(), arrive()
    host.invite(operation)
    guest.paste(host.copied("Copy invitation"))
    guest.join()
    last, other = play(guest, host, lambda player: player.acting and player.state.activations > 2)
    last.page.document.act(resignation(last.match.me))
    last.send(other)
    other.send(last)
    assert report.summary(last.match.record) == report.summary(other.match.record)
    assert other.state.outcome.winner == other.match.me


def test_chat_stays_text_and_does_not_disturb_a_move(acting):
    mover, waiter = acting
    QTest.keyClicks(waiter.page.friend.panel.entry, "<b>hi</b> & bye")
    QTest.keyClick(waiter.page.friend.panel.entry, Qt.Key.Key_Return)
    command(waiter.window, "copy-turn")
    turn = mover.page.presenter.person.question
    mover.page.friend.panel.entry.paste()
    assert not mover.page.friend.panel.entry.text()
    assert "<b>hi</b> & bye" in mover.page.friend.panel.talk.toPlainText()
    assert mover.page.presenter.person.question is turn


def test_a_message_that_is_only_typed_outlasts_a_pasted_code_and_goes_with_the_next(acting):
    mover, waiter = acting
    QTest.keyClicks(entry := mover.page.friend.panel.entry, "my turn")
    QTest.keyClicks(waiter.page.friend.panel.entry, "hurry")
    command(waiter.window, "copy-turn")
    entry.paste()
    assert ("hurry" in mover.page.friend.panel.talk.toPlainText(), entry.text()) == (
        True,
        "my turn",
    )
    assert not waiter.page.friend.panel.entry.text()


def test_a_message_that_is_only_typed_is_there_after_quitting(acting, arrive):
    mover, _ = acting
    QTest.keyClicks(mover.page.friend.panel.entry, "I was saying")
    mover.window.close()
    again = arrive()
    again.window.resume(*recovery.kept())
    assert again.page.friend.panel.entry.text() == "I was saying"


def test_review_asks_the_friend_first(acting, asked):
    for player in acting:
        command(player.window, "review")
        assert not player.page.review.reviewing
        assert not player.window.commands().keys() & {"battle-report", "comment", "try-mistakes"}
    assert len(asked.messages) == 2


def test_nothing_here_plays_for_the_friend_or_rolls_alone(acting):
    _, waiter = acting
    document = waiter.page.document
    before = document.text()
    assert not document.act(EndActivation())
    document.view(2)
    waiter.press("Play on from here")
    assert (document.text(), document.can_redo) == (before, False)
    assert not waiter.page.dice.real.isVisible()


def test_a_saved_game_is_not_pruned_while_its_friend_may_answer(acting, asked, tmp_path):
    _, waiter = acting
    seat, document = waiter.page.document.info().seat, waiter.page.document
    for number in range(5):
        asked.paths.append(tmp_path / f"{number}.aetherium")
        assert document.save(ask=True)
        waiter.window.new_game("human")
        waiter.press("Start")
    assert seat in [each.info.seat for each in recovery.kept()]


def test_a_file_cannot_make_the_app_connect_and_without_iroh_it_says_why(arrive, asked, tmp_path):
    side = Pair().sides[2]
    side.carry(Carried("endpoint"))
    saves.save(side.record, path := tmp_path / "theirs.aetherium")
    player = arrive()
    player.window.open_path(path)
    live = player.page.friend.live
    assert (live.state, live.problem) == (LinkState.OFF, "")
    player.press("Reconnect")
    assert "AETHERIUM_OFFLINE" in asked.messages.pop()
    player.press("Use turn codes")
    assert not player.match.carried.live


def test_a_save_without_what_the_sides_said_is_refused(arrive, asked, tmp_path):
    lines = saves.dumps(Pair().sides[1].record).splitlines(True)
    path = tmp_path / "bare.aetherium"
    path.write_text("".join(line for line in lines if '"do": "remote"' not in line), "utf-8")
    player = arrive()
    player.window.open_path(path)
    assert (player.state, len(asked.messages)) == (None, 1)


def test_the_last_line_of_chat_is_in_sight_under_two_rows_of_links(acting):
    mover, _ = acting
    panel = mover.page.friend.panel
    for count in range(8):
        QTest.keyClicks(panel.entry, "words " * count + "end")
        QTest.keyClick(panel.entry, Qt.Key.Key_Return)
        assert find(panel, "Go live").y() > find(panel, "Copy turn code").y()
        settle()
        cursor = panel.talk.textCursor()
        cursor.movePosition(cursor.MoveOperation.End)
        assert panel.talk.viewport().rect().contains(panel.talk.cursorRect(cursor))
        assert panel.talk.geometry().bottom() < panel.entry.y()


def says_who_resigned(window, name):
    page, said = window.game, f"{name} resigned"
    page.playback.skip()
    assert said in words(page.banner) and said in words(page.game_screen.curtain)
    assert said in page.document.description
    (logged,) = (AETHERIUM.tell(e, page.document.state) for e in page.document.record.tip.events)
    assert said in logged and "Override" not in logged


def test_both_sides_are_told_who_resigned_and_each_counts_one_game(acting, asked):
    mover, waiter = acting
    asked.answers.append("Resign")
    command(waiter.window, "resign")
    for sender, reader in ((waiter, mover), (mover, waiter), (waiter, mover)):
        sender.send(reader)
    for player in acting:
        says_who_resigned(player.window, waiter.match.names[waiter.match.me - 1])
        command(player.window, "review")
    assert len(list(results.each_stored())) == 1


def test_so_is_a_table(window, asked):
    window.go(Tutorial())
    name = window.game.document.state.table.name(1)
    while not window.game.presenter.person.question:
        QTest.qWait(20)
    asked.answers.append("Resign")
    command(window, "resign")
    says_who_resigned(window, name)
