"""Codes as they come through chats and mail, and as anyone might make them up."""

import textwrap
import zlib
from itertools import pairwise

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.remote_match import play_by_codes
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.state import Phase
from operations.aetherium.remote.codes import (
    MAX_CODE,
    code_of,
    last_codes,
    next_codes,
    paste,
    read_codes,
)
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import MAX_CHAT, MAX_MESSAGE, Ticket
from operations.aetherium.remote.proposal import proposal_of
from operations.storage.spelling import spelled
from operations.storage.typed import plain
from tests.operations.aetherium.remote.sides import TOKENS, Pair, reopened, why_rejected
from tests.tools import fuzz_messages


def one_turn():
    pair = Pair()
    side, friend = pair.at(Phase.ACTING), pair.waiter
    side.play(EndActivation())
    (code,) = next_codes(side)
    return pair, side, friend, code


def test_an_activation_with_its_dice_is_one_code():
    (host, _), codes = play_by_codes(built_in(), TOKENS, (Seat.RANDOM, Seat.RANDOM), 3)
    assert max(map(len, codes[1:])) <= MAX_CODE
    authors = [seals.player for seals in host.umpire.seals]
    turns = 1 + sum(a != b for a, b in pairwise(authors))
    assert sum(bool(step.roll) for step in host.record.steps) > 3
    # Beside those, there is the invitation, and perhaps a last disclosure.
    assert len(codes) - turns in (1, 2)


@pytest.mark.parametrize(
    "carried",
    [
        lambda code: textwrap.indent(textwrap.fill(code, 60), "> > "),
        lambda code: "\r\n".join(textwrap.wrap(code, 7)),
        lambda code: f"Your move: `{code.lower()}` good luck",
        lambda code: f"{code}\nCheers\n\n> {code[:90]}",
        lambda code: "\u200b".join(code).replace("-", "–"),
    ],
)
def test_a_code_survives_the_post(carried):
    pair, _, friend, code = one_turn()
    paste(friend, read_codes(carried(code)))
    assert pair.mover is friend


def test_a_wrong_code_is_named_and_changes_nothing():
    pair, side, friend, code = one_turn()
    earlier = next(c for c in pair.codes[1:] if read_codes(c)[0].player == side.me)
    stale = reopened(friend)
    swapped = code[:50] + ("A" if code[50] != "A" else "B") + code[51:]
    for text, reason in {
        "See you on Friday": Rejection.NO_CODE,
        code[:-9]: Rejection.DAMAGED,
        swapped: Rejection.DAMAGED,
        code.replace("AETHTURN1", "AETHTURN2"): Rejection.NEWER,
        code_of(replace(read_codes(code)[0], version=2)): Rejection.NEWER,
        Pair(seed=2).codes[-1]: Rejection.OTHER_GAME,
        last_codes(friend)[0]: Rejection.OWN,
    }.items():
        assert why_rejected(friend, text) is reason
    paste(friend, read_codes(code))
    assert why_rejected(friend, code) is Rejection.REPEATED
    assert why_rejected(friend, earlier) is Rejection.OUT_OF_ORDER
    assert last_codes(side) == last_codes(reopened(side)) == next_codes(side) == [code]
    pair.until(lambda state: state.player == side.me, pair.idle)
    side.chat("Next")
    assert why_rejected(stale, next_codes(side)[0]) is Rejection.OUT_OF_ORDER


def test_an_answer_to_moves_that_an_old_copy_lacks_says_so():
    pair = Pair()
    side, friend = pair.at(Phase.ACTING), pair.waiter
    old = reopened(side)
    side.play(EndActivation())
    pair.send(side)
    assert why_rejected(old, next_codes(friend)[0]) is Rejection.OLD_COPY


def test_a_lost_code_is_made_good_by_the_next():
    pair, side, friend, _ = one_turn()
    side.chat("Did you get that?")
    paste(friend, read_codes(next_codes(side)[0]))
    assert pair.mover is friend


def test_what_is_too_long_for_one_code_comes_in_several_in_any_order():
    pair, side, friend, _ = one_turn()
    for _ in range(4):
        side.chat("".join(chr(pair.random.randrange(0x10000, 0x110000)) for _ in range(MAX_CHAT)))
    codes = next_codes(side)
    assert len(codes) > 3
    assert max(map(len, codes)) <= MAX_CODE
    assert why_rejected(friend, codes[1]) is Rejection.OUT_OF_ORDER
    paste(friend, read_codes("\n\n".join(codes[::-1])))
    assert friend.umpire.talk == side.umpire.talk


def test_only_the_first_to_answer_an_invitation_gets_the_seat():
    pair = Pair()
    (invitation,) = read_codes(pair.codes[0])
    second = Match.join(invitation, "Other", proposal_of(invitation).begin.collectives[1])
    assert why_rejected(pair.sides[1], next_codes(second)[0]) is Rejection.NOT_INVITED


@pytest.mark.parametrize(
    "change",
    [
        lambda invite: invite.update(version=99),
        lambda invite: invite["start"].update(rules="99"),
        lambda invite: invite["start"].update(pack=plain(built_in()) | {"tiles_of_the_future": []}),
        lambda invite: invite["start"].update(edition=3),
        lambda invite: invite["begin"].update(handicap=1),
    ],
)
def test_an_app_too_old_for_an_invitation_says_so_before_play(change):
    (invitation,) = read_codes(Pair(pack=built_in()).codes[0])
    assert proposal_of(invitation).start.pack == built_in()
    change(invitation.entries[0])
    with pytest.raises(Rejected) as caught:
        proposal_of(invitation)
    assert caught.value.reason is Rejection.NEWER


def test_a_code_that_swells_is_refused():
    bomb = zlib.compress(b" " * 20 * MAX_MESSAGE, 9, -15)
    assert why_rejected(Pair().mover, f"AETHTURN1-{spelled(bomb)}") is Rejection.TOO_LARGE


def test_a_live_invitation_is_a_short_code():
    ticket = Ticket(1, bytes(16), 1, "x" * 200)
    assert read_codes(code_of(ticket)) == [ticket]


def test_the_reader_takes_or_rejects_whatever_it_is_given():
    found = fuzz_messages.run(400, 1)
    assert {Rejection.DAMAGED, Rejection.ILLEGAL, Rejection.OUT_OF_TURN, None} <= set(found)
