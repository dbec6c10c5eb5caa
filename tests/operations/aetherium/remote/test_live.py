"""A live connection, with nothing to carry it."""

import pytest

from operations.aetherium.model.pack import built_in
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.remote import live
from operations.aetherium.remote.codes import next_codes, read_codes
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.live import Allowance, Farewell, Session
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import MAX_MESSAGE
from operations.aetherium.remote.proposal import proposal_of
from operations.aetherium.setup.boot import default_begin
from operations.storage import saves
from tests.operations.aetherium.remote.sides import Pair
from tests.released import STORED


def reason_for(deed, *details):
    with pytest.raises(Rejected) as caught:
        deed(*details)
    return caught.value.reason


def test_what_a_dropped_connection_lost_comes_with_the_next_and_then_it_falls_quiet():
    host, guest = Pair(live=True).sides.values()
    for number in range(250):
        guest.chat(f"Line {number}")
    Session(guest).news()
    listener, caller = Session.admit(host, live.hello(guest.key, guest.badge)), Session(guest)
    for _ in range(2):
        for sender, hearer in ((caller, listener), (listener, caller)):
            for frame in sender.news():
                hearer.hear(frame)
    assert (host.heard, guest.delivered) == (guest.said, guest.said)
    assert caller.news() == listener.news() == []


def test_only_the_invited_player_is_admitted():
    host, guest = Pair().sides.values()
    for key, badge in ((bytes(16), guest.badge), (guest.key, bytes(16)), (host.key, host.badge)):
        assert reason_for(Session.admit, host, live.hello(key, badge)) is Rejection.NOT_INVITED


def test_a_caller_is_turned_out_if_another_takes_the_seat_meanwhile():
    begin = default_begin(built_in())
    host = Match.invite(built_in(), begin)
    session = Session.admit(host, live.hello(host.key, bytes(16)))
    guest = Match.join(live.message_in(session.news()[0]), "Bo", begin.collectives[1])
    host.receive(read_codes(next_codes(guest)[0])[0])
    assert reason_for(session.news) is Rejection.NOT_INVITED


def test_a_goodbye_gives_a_reason_and_never_the_peers_own_words():
    for frame, reason in (
        (live.goodbye(Rejection.OLD_COPY), Rejection.OLD_COPY),
        (b'{"version": 1, "goodbye": "Visit my site"}', Rejection.DAMAGED),
    ):
        with pytest.raises(Farewell) as caught:
            live.message_in(frame)
        assert caught.value.reason is reason
    assert reason_for(live.message_in, b'{"version": 2, "new": 1}') is Rejection.NEWER


def test_size_and_rate_are_limited_and_a_pause_restores_the_allowance():
    assert (
        reason_for(Allowance(0, stranger=True).spend, live.MAX_HELLO + 1, 0) is Rejection.TOO_LARGE
    )
    allowance = Allowance(0, stranger=False)
    for now in (0, 0, 60, 60):
        allowance.spend(MAX_MESSAGE, now)
    assert reason_for(allowance.spend, MAX_MESSAGE, 60) is Rejection.TOO_FAST
    for _ in range(400):
        allowance.spend(0, 200)
    assert reason_for(allowance.spend, 0, 200) is Rejection.TOO_FAST


def test_the_stored_invitations_and_frames_still_lead_to_the_stored_game():
    folder = STORED / "remote-1"
    host = Match(saves.load(folder / "game-1.aetherium", AETHERIUM).record)
    (invitation,) = read_codes((folder / "invitation.txt").read_text(encoding="utf-8"))
    assert proposal_of(invitation).start == host.record.start
    (ticket,) = read_codes((folder / "live-invitation.txt").read_text(encoding="utf-8"))
    assert invitation.game == ticket.game == host.id
    hello, frame = (folder / "live.frames").read_bytes().splitlines()
    Session.admit(host, hello).hear(frame)
    assert host.delivered == host.said
