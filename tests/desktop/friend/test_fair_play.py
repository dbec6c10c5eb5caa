"""Each protection that docs/friends.md promises, tried with the window's own commands."""

import shutil

import pytest

from desktop.documents import recovery
from operations.aetherium.model.table import Seat
from operations.aetherium.play import legal
from operations.aetherium.play.actions import EndActivation, OrderPad, OverrideRam
from operations.aetherium.remote.codes import code_of
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.messages import Act, Ask, Enact
from operations.core.rules import Action
from operations.storage.files import FileError
from operations.storage.typed import plain
from tests.desktop.friend.players import play
from tests.desktop.hands import command, find, words
from tests.operations.aetherium.remote.sides import TOKENS, can_attack, forged, ready_server, unsent


@pytest.fixture
def attacking(joined):
    return play(*joined, lambda player: player.acting and can_attack(player.state), Seat.EASY)


def join(arrive, operation):
    host, guest = arrive(), arrive()
    boot = host.set_up()
    if operation != "tutorial":
        host.window.new_game("friend", ready_server(operation))
        boot.players[0].name.setText("Ada")
    host.press("Start")
    guest.paste(host.copied("Copy invitation"))
    guest.join()
    return guest, host


def attack(player):
    """The steps that the attack adds, with its roll."""
    document, before = player.page.document, len(player.match.record.steps)
    assert document.act(legal.attacks(player.state)[0])
    return actions(player)[before:]


def actions(player) -> list[Action]:
    return [step.action for step in player.match.record.steps]


def saved(player, asked, path):
    asked.paths.append(path)
    command(player.window, "save-as")
    return path


def leave(player):
    player.window.new_game("human")
    assert player.match is None


def discard_all(player, asked):
    leave(player)
    player.window.show_page("home")
    while find(player.window, "Discard"):
        asked.answers[:] = ["Discard"]
        player.press("Discard")
    assert not list(recovery.kept())


def fill_disk(monkeypatch):
    def full(path, *_):
        raise FileError(path, "cannot be saved: the disk is full")

    monkeypatch.setattr("operations.storage.journal.write", full)
    monkeypatch.setattr("operations.storage.journal.MAX_LINES", 0)  # so nothing is appended


@pytest.mark.parametrize(
    "way", ["own file", "older file", "after leaving", "after discarding", "after quitting"]
)
def test_no_save_goes_back_before_a_roll(attacking, arrive, asked, tmp_path, way):
    mover, waiter = attacking
    path = saved(mover, asked, tmp_path / "before.aetherium")
    attack(mover)
    seen = actions(mover)
    if way == "older file":
        saved(mover, asked, tmp_path / "after.aetherium")
    elif way == "after leaving":
        leave(mover)
    elif way == "after discarding":
        discard_all(mover, asked)
    elif way == "after quitting":
        mover.window.close()
        mover = arrive()
    asked.answers[:] = ["Open as Saved"]
    mover.window.open_path(path)
    assert actions(mover) == seen
    assert not mover.match.can_retract
    assert not [each for each in recovery.kept() if each.info.seat]
    mover.send(waiter)
    assert len(actions(waiter)) == len(seen)


def test_nor_does_an_older_recovery_copy(attacking, arrive):
    mover, _ = attacking
    copy = mover.page.document.copy.file
    shutil.copy(copy, older := copy.with_stem("older"))
    attack(mover)
    seen = actions(mover)
    mover.window.close()
    (second := arrive()).window.resume(next(each for each in recovery.kept() if each.file == older))
    assert actions(second) == seen


def test_a_roll_that_cannot_be_kept_is_not_shown(attacking, monkeypatch):
    mover, waiter = attacking
    before, shown = mover.page.document.text(), []
    mover.page.document.acted.connect(shown.append)
    with monkeypatch.context() as patch:
        fill_disk(patch)
        assert not mover.page.document.act(legal.attacks(mover.state)[0])
    assert (mover.page.document.text(), shown) == (before, [])
    attack(mover)
    mover.send(waiter)
    assert waiter.match.heard == mover.match.said


def test_no_code_leaves_while_the_game_cannot_be_kept(acting, asked, monkeypatch):
    mover, _ = acting
    with monkeypatch.context() as patch:
        fill_disk(patch)
        mover.page.document.act(legal.moves(mover.state)[0])
        assert mover.copied("Copy turn code") == mover.copied("Copy last again") == ""
    assert len(asked.messages) == 2


def test_a_code_finds_a_game_that_was_discarded(acting, asked):
    mover, waiter = acting
    discard_all(waiter, asked)
    mover.page.document.act(EndActivation())
    mover.send(waiter)
    assert waiter.match.heard == mover.match.said


def test_a_roll_is_taken_back_only_by_consent_and_then_falls_the_same(attacking, asked):
    mover, waiter = attacking
    rolled = attack(mover)
    for answer in ("Decline", "Agree"):
        before = actions(mover)
        offered = mover.match.activation_start != mover.match.last_choice
        asked.answers[:] = ["The Last Choice" if offered else "Ask"]
        command(mover.window, "undo")
        assert actions(mover) == before
        mover.send(waiter)
        waiter.press(answer)
        waiter.send(mover)
        assert (actions(mover) == before) == (answer == "Decline")
    assert attack(mover) == rolled


def test_after_a_take_back_nobody_holds_a_later_turns_dice(attacking, asked):
    mover, waiter = attacking
    attack(mover)
    offered = mover.match.activation_start != mover.match.last_choice
    asked.answers[:] = ["The Last Choice" if offered else "Ask"]
    command(mover.window, "undo")
    mover.send(waiter)
    waiter.press("Agree")
    waiter.send(mover)
    mover.page.document.act(EndActivation())
    play(mover, waiter, lambda player: player is mover and mover.acting)
    mover.send(waiter)
    for umpire in (mover.match.umpire, waiter.match.umpire):
        assert umpire.dice.settled(umpire.next_throw(mover.match.me)) is None


def test_a_whole_sent_activation_is_taken_back_in_one_exchange(acting, asked):
    mover, waiter = acting
    state = mover.state
    mover.page.document.act(legal.moves(state)[0], EndActivation())
    play(mover, waiter, lambda player: player is waiter)
    asked.answers.append("The Whole Activation")
    command(mover.window, "undo")
    mover.send(waiter)
    waiter.press("Agree")
    waiter.send(mover)
    assert mover.acting
    assert mover.state == state


@pytest.mark.parametrize("operation", ["tutorial", TOKENS])
def test_the_friends_secrets_change_nothing_that_is_seen(arrive, monkeypatch, tmp_path, operation):
    monkeypatch.setattr("operations.aetherium.remote.match.secrets.token_bytes", lambda: bytes(32))
    seen = []
    for pick in (0, -1):
        monkeypatch.setenv("AETHERIUM_HOME", str(tmp_path / str(pick)))
        guest, host = join(arrive, operation)
        while guest.page.presenter.person.question:
            choices = list(legal.actions(guest.state))
            pylon = plain(choices[0]).get("pylon")
            same_pylon = [each for each in choices if plain(each).get("pylon") == pylon]
            assert guest.page.document.act(same_pylon[pick])
        guest.send(host)
        host.page.playback.skip()
        assert not any(do in host.page.document.text() for do in ("order-pad", "lay-token"))
        seen.append((words(host.page), host.state, actions(host), host.window.commands().keys()))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("operation", ["tutorial", TOKENS])
def test_a_card_or_token_that_was_changed_is_caught(arrive, asked, operation):
    """The guest's altered app turns over something other than what it sealed."""
    cheat, victim = join(arrive, operation)
    play(
        cheat,
        victim,
        lambda player: player is cheat and any("shown" in e for e in unsent(cheat.match)),
    )
    entries = unsent(cheat.match)
    reveal = next(each for each in entries if "shown" in each)
    if symbols := reveal["action"].get("symbols"):
        reveal["action"] = reveal["action"] | {"symbols": symbols[::-1]}
    else:
        reveal["action"] = reveal["action"] | {"program": cheat.state.side(2).pad[0]}
    victim.paste(code_of(forged(victim.match, *entries)))
    assert str(Rejected(Rejection.CHANGED_SECRET)) in asked.messages.pop()


def test_a_pad_that_has_been_sent_cannot_be_changed(joined, asked):
    guest, host = joined
    order = guest.state.side(2).order
    guest.page.document.act(OrderPad(order))
    command(guest.window, "undo")
    assert guest.page.document.act(OrderPad(order[::-1]))
    guest.send(host)
    assert not guest.page.document.can_undo
    assert not guest.page.document.act(OrderPad(order))
    play(host, guest, lambda player: player is guest and guest.acting)
    assert guest.state.active.card.id == order[-1]


def test_what_an_altered_app_sends_is_named_and_changes_nothing(attacking, asked):
    mover, waiter = attacking
    strike = Act(plain(legal.attacks(mover.state)[0]))
    if mover.match.sent < mover.match.said:
        mover.send(waiter)
    number, cheat = waiter.match.heard, mover.match.me
    ram = plain(OverrideRam(cheat, 99))
    for victim, entries, why in [
        (mover, [Act(plain(EndActivation()))], Rejection.OUT_OF_TURN),
        (waiter, [Act({"do": "move", "model": "A1", "to": "A2"})], Rejection.ILLEGAL),
        (waiter, [strike, Act(plain(EndActivation()))], Rejection.WITHHELD),
        (waiter, [Act(ram)], Rejection.NO_CONSENT),
        (waiter, [Ask(keep=2), Enact(cheat, number)], Rejection.NO_CONSENT),
    ]:
        before = victim.page.document.text()
        victim.paste(code_of(forged(victim.match, *entries)))
        assert str(Rejected(why)) in asked.messages.pop()
        assert victim.page.document.text() == before
    attack(mover)
    roll = mover.match.umpire.entries[cheat][-1]
    chosen = roll | {"action": {"do": "rolled", "faces": [roll["action"]["faces"][0] % 12 + 1]}}
    waiter.paste(code_of(forged(waiter.match, strike, chosen)))
    assert str(Rejected(Rejection.CHOSEN_DICE)) in asked.messages.pop()


def test_the_tutorials_coach_waits_for_consent(acting, asked):
    mover, waiter = acting
    assert not mover.sees("Show me")
    asked.answers.append("Ask")
    command(mover.window, "hint")
    mover.send(waiter)
    waiter.press("Agree")
    waiter.send(mover)
    assert mover.sees("Show me")
