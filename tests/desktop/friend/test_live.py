"""Two windows and the real iroh, on the loopback of a network namespace that has nothing else.

iroh looks for a router even with no relay, and Python cannot switch that off. So the first test
makes the namespace and runs the others inside it, and anywhere else they are skipped.
"""

import gc
import os
import shutil
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from desktop.documents import recovery
from desktop.pages.game.friend.forms import JoinForm
from desktop.pages.game.friend.live import LinkState, what_to_try
from desktop.settings import NO_RELAY, settings
from operations.aetherium.model.table import Seat
from operations.aetherium.play import legal, report
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.seats import resignation
from operations.aetherium.remote import live
from operations.aetherium.remote.codes import read_codes
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.messages import MAX_MESSAGE
from tests.desktop.hands import words


def _cut_off():
    """Whether loopback is the only interface."""
    devices = Path("/proc/self/net/dev")
    names = devices.read_text().splitlines()[2:] if devices.exists() else []
    return [line.partition(":")[0].strip() for line in names] == ["lo"]


pytestmark = pytest.mark.skipif(not find_spec("iroh"), reason="iroh has no wheel here")
inside = pytest.mark.skipif(not _cut_off(), reason="it runs inside the test of the namespace")


@pytest.mark.skipif(_cut_off() or not shutil.which("ip"), reason="needs Linux, and iproute2")
def test_live_play_in_a_namespace_of_its_own():
    alone = [
        "unshare",
        "--map-root-user",
        "--net",
        "sh",
        "-c",
        'ip link set lo up && exec "$@"',
        "-",
    ]
    if subprocess.run([*alone, "true"], capture_output=True).returncode:
        assert "GITHUB_ACTIONS" not in os.environ, "the workflow should have allowed a namespace"
        pytest.skip("this system does not let a user make a network namespace")
    tests = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    done = subprocess.run([*alone, *tests], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout
    assert " passed, 1 skipped" in done.stdout


@pytest.fixture
def wait(qtbot, monkeypatch):
    assert _cut_off()
    monkeypatch.delenv("AETHERIUM_OFFLINE")
    monkeypatch.setattr("desktop.pages.game.friend.link._RETRY", 0.1)
    monkeypatch.setattr("desktop.pages.game.friend.link._PULSE", 0.3)
    monkeypatch.setattr("desktop.pages.game.friend.link._SILENCE", 3)
    return lambda done: qtbot.waitUntil(lambda: bool(done()), timeout=30_000)


def link_of(player):
    return player.page.friend.live


def in_step(first, second):
    return all(each.match.delivered == each.match.said for each in (first, second))


def play(pair, wait, until, level=Seat.RANDOM):
    while True:
        wait(lambda: in_step(*pair))
        if found := next((each for each in pair if until(each)), None):
            return found, next(each for each in pair if each is not found)
        wait(lambda: any(each.page.presenter.person.question or until(each) for each in pair))
        for mover in (
            each for each in pair if each.page.presenter.person.question and not until(each)
        ):
            mover.step(level)


@pytest.fixture
def pair(arrive, wait):
    host, guest = arrive(), arrive()
    host.invite()
    host.press("Host live")
    assert link_of(host).state is LinkState.OFF, "nothing starts before the player has been told"
    host.agree_to_connect()
    wait(lambda: link_of(host).ticket)
    guest.paste(host.copied("Copy live invitation"))
    guest.agree_to_connect()
    wait(lambda: guest.form(JoinForm))
    guest.join()
    wait(lambda: host.match.heard)
    return host, guest


@inside
def test_a_game_in_which_no_roll_can_be_foreseen(pair, wait, asked):
    host, guest = pair
    mover, _ = play(
        pair, wait, lambda player: player.acting and legal.attacks(player.state), Seat.EASY
    )
    mover.page.document.act(legal.attacks(mover.state)[0])
    assert mover.state.roll
    wait(lambda: not mover.state.roll)
    mover.page.document.act(resignation(mover.match.me))
    play(pair, wait, lambda player: player.match.unsealed)
    assert report.summary(host.match.record) == report.summary(guest.match.record)
    loans = [e for said in host.match.umpire.entries.values() for e in said if e["say"] == "lend"]
    assert len(loans) == sum(bool(step.roll) for step in host.match.record.steps)
    assert not any(loan.get("ahead") for loan in loans)
    assert not asked.messages


@inside
@pytest.mark.parametrize("who", [0, 1])
def test_a_restart_resumes_by_itself(pair, wait, arrive, request, who):
    gc.disable()  # the host's port must come free without a chance collection
    request.addfinalizer(gc.enable)
    pair = list(pair)
    play(pair, wait, lambda player: player.acting and player is pair[1 - who])
    pair[who].window.close()
    mover = pair[1 - who]
    mover.page.document.act(legal.moves(mover.state)[0], EndActivation())
    pair[who] = back = arrive()
    back.window.resume(next(recovery.kept()))
    wait(lambda: in_step(*pair))
    assert link_of(back).state is LinkState.CONNECTED
    assert len(back.match.record.steps) == len(mover.match.record.steps)


@inside
def test_it_changes_to_codes_and_back_with_the_other_side_hosting(pair, wait):
    mover, waiter = play(pair, wait, lambda player: player.acting)
    mover.press("Use turn codes")
    wait(lambda: link_of(waiter).state is not LinkState.CONNECTED)
    mover.page.document.act(EndActivation())
    mover.send(waiter)
    assert not waiter.match.carried.live
    host, guest = pair
    guest.press("Go live")
    guest.agree_to_connect()
    wait(lambda: link_of(guest).ticket)
    host.paste(guest.copied("Copy live invitation"))
    host.agree_to_connect()
    goal = host.state.activations + 2
    play(pair, wait, lambda player: player.state.activations >= goal)
    assert report.summary(host.match.record) == report.summary(guest.match.record)


@inside
def test_a_second_holder_of_the_invitation_gets_no_seat(
    pair, wait, arrive, asked, monkeypatch, tmp_path
):
    host, guest = pair
    link_of(guest).stop()
    wait(lambda: link_of(host).state is LinkState.LISTENING)
    ticket = host.copied("Copy live invitation")
    monkeypatch.setenv("AETHERIUM_HOME", str(tmp_path / "stranger"))
    stranger = arrive()
    stranger.paste(ticket)
    stranger.agree_to_connect()
    wait(lambda: asked.messages)
    assert (stranger.match, stranger.form()) == (None, None)
    assert link_of(host).state is LinkState.LISTENING


@inside
@pytest.mark.parametrize(
    ("frames", "reason"),
    [
        ([b"{}"], Rejection.DAMAGED),
        ([bytes(MAX_MESSAGE + 1)], Rejection.TOO_LARGE),
        ([b""] * 2000, Rejection.TOO_FAST),
    ],
)
def test_a_bad_message_ends_the_connection_with_a_reason(pair, wait, frames, reason):
    host, guest = pair
    play(pair, wait, lambda player: player.acting)
    link_of(guest).stop()
    wait(lambda: link_of(host).state is LinkState.LISTENING)
    (ticket,) = read_codes(host.copied("Copy live invitation"))
    before, heard = host.page.document.text(), []
    link = import_module("desktop.pages.game.friend.link").Link(
        bytes(32), NO_RELAY, ticket.address, 0
    )
    hello = live.hello(ticket.key, guest.match.badge)
    link.opened.connect(lambda number: link.send(number, [hello, *frames] if not number else []))
    link.heard.connect(lambda _, frame: heard.append(frame))
    link.start()
    try:
        wait(lambda: live.goodbye(reason) in heard)
    finally:
        link.close()
    assert str(Rejected(reason)) in link_of(host).problem
    assert host.page.document.text() == before


@inside
def test_a_guest_who_cannot_get_through_is_told_why_and_what_to_try(arrive, wait, asked):
    host, guest = arrive(), arrive()
    host.invite()
    host.press("Host live")
    host.agree_to_connect()
    wait(lambda: link_of(host).ticket)
    ticket = host.copied("Copy live invitation")
    link_of(host).stop()
    guest.paste(ticket)
    guest.agree_to_connect()
    wait(lambda: asked.messages)
    assert "cannot be reached" in asked.messages[0]
    assert what_to_try(NO_RELAY) in asked.messages[0]


@inside
def test_a_host_whose_relay_does_not_answer_is_told(arrive, wait, monkeypatch):
    monkeypatch.setattr("desktop.pages.game.friend.link._RELAY_WAIT", 0.3)
    settings().relay = relay = "http://127.0.0.1:9"
    host = arrive()
    host.invite()
    host.press("Host live")
    host.press("Host")
    wait(lambda: link_of(host).ticket)
    assert what_to_try(relay) in words(host.window)
    assert host.sees("Change relay")


@inside
def test_only_a_relay_that_this_player_accepted_is_dialled():
    iroh, link = import_module("iroh"), import_module("desktop.pages.game.friend.link")
    public = iroh.RelayMode.default_mode().relay_map().urls()[0]
    own, theirs = "https://own.invalid/", "https://theirs.invalid/"
    friend = iroh.SecretKey.from_bytes(bytes(32)).public()
    for accepted, named, dialled in [
        (own, public, own),
        (own, theirs, own),
        (NO_RELAY, public, None),
        ("", theirs, None),
        ("", public, public),
    ]:
        address = iroh.EndpointAddr(friend, named, ["127.0.0.1:9"])
        address = link._by_accepted_relay(address, accepted)
        assert (address.relay_url(), address.direct_addresses()) == (dialled, ["127.0.0.1:9"])
