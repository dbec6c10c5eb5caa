"""From the invitation to the first move, in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from desktop.documents import library, recovery
from desktop.pages.game.friend.forms import JoinForm
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.remote.codes import MAX_CODE
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.setup.laying import Laying
from tests.desktop.hands import command, words
from tests.operations.aetherium.remote.sides import ready_server


@pytest.mark.parametrize("operation", ["tutorial", "system-purge"])
def test_play_starts_by_the_third_code_and_each_says_what_it_is(arrive, asked, operation):
    mover, other = arrive(), arrive()
    boot = mover.set_up(operation)
    if operation != "tutorial":
        mover.window.new_game("friend", ready_server(operation))
        boot.players[0].name.setText("Ada")
    mover.press("Start")
    sent = [mover.copied("Copy invitation")]
    mover, other = other, mover
    mover.paste(sent[0])
    mover.join()
    kept = [each.contents.layout for each in library.entries() if each.own]
    ready = [] if operation == "tutorial" else [True]  # the Tutorial's Server is its own
    assert [each.same_server(mover.match.umpire.begin.layout) for each in kept] == ready
    while not mover.acting:
        if mover.page.presenter.person.question:
            mover.step()
        else:
            sent.append(mover.copied("Copy turn code"))
            mover, other = other, mover
            mover.paste(sent[-1])
    assert len(sent) <= 3
    assert max(map(len, sent)) <= MAX_CODE
    mover.page.document.act(EndActivation())
    title, name = mover.state.table.operation.title, mover.match.names[mover.match.me - 1]
    caption, _ = mover.copied("Copy turn code").splitlines()
    assert all(part in caption for part in (title, f"{name} to", "round 1"))
    assert not asked.messages


def test_the_hosts_save_is_not_taken_for_the_invitation(arrive, asked, monkeypatch, tmp_path):
    host = arrive()
    host.invite()
    assert "invitation" not in host.page.document.title.lower()
    asked.paths.append(path := tmp_path / "own.aetherium")
    command(host.window, "save")
    assert "secrets" in words(host.window.notice)
    monkeypatch.setenv("AETHERIUM_HOME", str(tmp_path / "friend"))
    friend = arrive()
    friend.window.open_path(path)
    assert (friend.match, len(asked.messages), list(recovery.kept())) == (None, 1, [])
    asked.answers.append("I Am the Host")
    friend.window.open_path(path)
    assert friend.match.me == 1


def test_where_the_built_in_packs_differ_the_file_serves(arrive, asked, monkeypatch, tmp_path):
    host, guest = arrive(), arrive()
    host.invite()
    code = host.copied("Copy invitation")
    asked.paths.append(path := tmp_path / "invitation.aetherium")
    host.press("Save as a file")
    monkeypatch.setattr("operations.aetherium.remote.proposal._built_in_digest", lambda: "later")
    guest.paste(code)
    assert str(Rejected(Rejection.OTHER_PACK)) in asked.messages.pop()
    guest.window.open_path(path)
    assert guest.form(JoinForm)
    guest.join()
    guest.send(host)
    assert host.match.heard


def test_a_guest_sees_what_they_set_up_while_they_wait_and_the_host_only_when_it_is_due(arrive):
    host, guest = arrive(), arrive()
    host.window.new_game("friend", ready_server("system-purge"))
    host.press("Start")
    guest.paste(host.copied("Copy invitation"))
    guest.join()
    guest.step()
    guest.send(host)
    assert isinstance(host.state, Laying)
    while guest.page.presenter.person.question:
        guest.step()
    assert {model.player for model in guest.state.present} == {2}
    command(guest.window, "undo")
    assert guest.page.presenter.person.question


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_text_file_that_holds_a_code_opens(arrive, asked, tmp_path, encoding):
    host, guest = arrive(), arrive()
    host.invite()
    path = tmp_path / "message.txt"
    path.write_text(f"Here you are:\r\n{host.copied('Copy invitation')}\r\nAda", encoding)
    guest.window.open_path(path)
    guest.join()
    command(guest.window, "copy-turn")
    path.write_text(QApplication.clipboard().text(), encoding)
    host.window.open_path(path)
    assert (host.match.names, asked.messages) == (("Ada", "Bo"), [])
