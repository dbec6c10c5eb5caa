"""One side's app has been altered. The other catches it, names it, and keeps its game."""

import pytest
from msgspec.structs import replace

from operations.aetherium.play import legal
from operations.aetherium.play.actions import Draw, EndActivation, OrderPad, OverrideRam
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.remote.faults import Rejection
from operations.aetherium.remote.match import Awaited
from operations.aetherium.remote.messages import Act, Ask, Disclose, Enact, Lend, Share, data_of
from operations.storage.typed import plain
from tests.operations.aetherium.remote.sides import (
    TOKENS,
    Pair,
    can_attack,
    forged,
    reopened,
    unsent,
    why_rejected,
)

OTHER_SALT = "A" * 22 + "=="


def about_to_draw():
    """The cheat has been handed the turn, and its app has drawn a card, as yet unsent."""
    pair = Pair("system-purge")
    victim = pair.at(Phase.ACTING)
    victim.play(EndActivation())
    pair.send(victim)
    (draw,) = unsent(cheat := pair.other(victim))
    return cheat, victim, draw


def about_to_roll(live=False):
    pair = Pair(live=live)
    cheat = pair.until(can_attack)
    victim = pair.other(cheat)
    cheat.play(legal.attacks(cheat.record.state)[0])
    return pair, cheat, victim


def test_playing_out_of_turn():
    victim = Pair().at(Phase.ACTING)
    assert (
        why_rejected(victim, forged(victim, Act(plain(EndActivation())))) is Rejection.OUT_OF_TURN
    )


def test_playing_on_after_the_turn_has_passed():
    _, victim, draw = about_to_draw()
    end = Act(plain(EndActivation()))
    assert why_rejected(victim, forged(victim, draw, end, end)) is Rejection.OUT_OF_TURN
    assert victim.receive(forged(victim, draw, end))


@pytest.mark.parametrize(
    "action",
    [
        {"do": "move", "model": "A1", "to": "A2"},
        {"do": "end-activation", "twice": True},
        {"do": "rolled", "faces": [12]},
        {"do": "rewind", "keep": 1},
        {"do": "note", "key": "k", "text": "t"},
        {"do": "fly"},
    ],
)
def test_an_illegal_move(action):
    _, victim, draw = about_to_draw()
    assert why_rejected(victim, forged(victim, draw, Act(action))) is Rejection.ILLEGAL


def test_changing_the_pad():
    cheat, victim, draw = about_to_draw()
    other = cheat.record.state.side(cheat.me).pad[0]
    renamed = draw | {"action": plain(Draw(other))}
    reproved = renamed | {"shown": [draw["shown"][0] | {"value": other}]}
    # Nor will the true proof of a card that lies deeper.
    seals = next(s for s in cheat.umpire.seals if s.player == cheat.me and s.choices)
    deeper = renamed | {"shown": [data_of(seals.opening(cheat.private("seals"), 1))]}
    for entry in (renamed, reproved, deeper):
        assert why_rejected(victim, forged(victim, entry)) is Rejection.CHANGED_SECRET


def test_changing_a_token():
    pair = Pair(TOKENS)
    cheat = pair.until(lambda s: isinstance(s, Play) and len(legal.tokens(s)) == 1)
    cheat.play(legal.tokens(cheat.record.state)[0])
    pair.send(cheat)
    cheat, victim = pair.other(cheat), cheat
    cheat.play(legal.tokens(cheat.record.state)[0])
    laid, show = unsent(cheat)
    show["action"] = show["action"] | {"symbols": show["action"]["symbols"][::-1]}
    assert why_rejected(victim, forged(victim, laid, show)) is Rejection.CHANGED_SECRET


def test_a_pad_must_come_sealed():
    pair = Pair("system-purge")
    state = pair.at(Phase.ORDERING).record.state
    victim, order = pair.waiter, OrderPad(state.side(state.player).order)
    assert why_rejected(victim, forged(victim, Act({"do": "hide-pad"}))) is Rejection.WITHHELD
    assert why_rejected(victim, forged(victim, Act(plain(order)))) is Rejection.ILLEGAL


def test_picking_the_dice():
    _, cheat, victim = about_to_roll()
    attack, roll = unsent(cheat)
    (face,) = roll["action"]["faces"]
    for changed in (
        {"action": {"do": "rolled", "faces": [face % 12 + 1]}},
        {"action": roll["action"] | {"typed": True}},
        {"share": roll["share"] | {"value": OTHER_SALT}},
    ):
        assert why_rejected(victim, forged(victim, attack, roll | changed)) is Rejection.CHOSEN_DICE
    assert victim.receive(forged(victim, attack, roll))


def test_lending_a_share_that_was_not_committed_to():
    _, victim, _ = about_to_roll(live=True)
    loan = Lend(Share(bytes(16), bytes(24)), 0, 0)
    assert why_rejected(victim, forged(victim, loan)) is Rejection.CHOSEN_DICE


def test_live_a_roll_cannot_be_made_or_known_before_the_attack_has_been_sent():
    pair, cheat, victim = about_to_roll(live=True)
    assert cheat.awaited is Awaited.SHARE
    assert cheat.umpire.dice.loan(cheat.me) is None
    share = cheat.umpire.dice.share(cheat._secret, cheat.me, "throw")
    early = Act({"do": "rolled", "faces": [12]}, share=share)
    assert why_rejected(victim, forged(victim, *unsent(cheat), early)) is Rejection.CHOSEN_DICE
    pair.settle()
    assert cheat.record.steps[-1].roll
    assert cheat.umpire.dice.loan(cheat.me) is None
    assert not cheat.umpire.dice.settled_for_turn


def test_a_share_that_was_lent_for_one_turn_is_void_in_the_next():
    pair = Pair("system-purge")
    side = pair.at(Phase.ACTING)
    first = side.umpire.dice.loan(side.me)
    pair.live = True
    pair.until(lambda state: state.player != side.me, pair.idle)
    pair.until(lambda state: state.player == side.me, pair.idle)
    assert first.ahead
    assert side.umpire.dice.loan(side.me) is None


def test_withholding_a_card():
    _, victim, draw = about_to_draw()
    assert victim.awaited is Awaited.REVEAL
    for entry in (Act(draw["action"]), Act(plain(EndActivation()))):
        assert why_rejected(victim, forged(victim, entry)) is Rejection.WITHHELD


def test_withholding_a_roll():
    pair, cheat, victim = about_to_roll()
    attack, roll = unsent(cheat)
    victim.receive(forged(victim, attack))
    assert victim.awaited is Awaited.ROLL
    leaving = Ask(action=plain(resignation(cheat.me))), Enact(cheat.me, victim.heard)
    for entries in ([Act(roll["action"])], [Act(plain(EndActivation()))], leaving):
        assert why_rejected(victim, forged(victim, *entries)) is Rejection.WITHHELD
    pair.settle()
    assert pair.agree()


def test_withholding_or_faking_the_last_disclosure():
    pair = Pair("system-purge")
    victim = pair.at(Phase.ACTING)
    assert why_rejected(victim, forged(victim, Disclose(bytes(16)))) is Rejection.OUT_OF_TURN
    victim.play(resignation(victim.me))
    pair.send(victim)
    assert (victim.awaited, victim.unsealed) == (Awaited.DISCLOSURE, None)
    assert why_rejected(victim, forged(victim, Disclose(bytes(16)))) is Rejection.CHANGED_SECRET


def test_acting_without_consent():
    pair = Pair()
    cheat, victim = pair.at(Phase.ACTING), pair.waiter
    ram, enact = plain(OverrideRam(cheat.me, 99)), Enact(cheat.me, victim.heard)
    for entries in (
        [Act(ram)],
        [Ask(action=ram), enact],
        [Ask(keep=2), enact],
        [Ask(hints=True), enact],
        [Ask(action=plain(resignation(victim.me))), enact],
    ):
        assert why_rejected(victim, forged(victim, *entries)) is Rejection.NO_CONSENT


def test_consent_cannot_be_kept_for_later():
    pair = Pair()
    cheat, victim = pair.at(Phase.ACTING), pair.waiter
    cheat.play(OverrideRam(cheat.me, 99))
    pair.settle()
    asked = victim.question
    victim.answer(asked, True)
    move, enact = Act(plain(legal.moves(cheat.record.state)[0])), Enact(cheat.me, asked.number)
    assert why_rejected(victim, forged(victim, move, enact)) is Rejection.NO_CONSENT


def test_playing_a_turn_twice_from_a_copy():
    pair = Pair()
    cheat, victim = pair.at(Phase.ACTING), pair.waiter
    copy, moves = reopened(cheat), legal.moves(cheat.record.state)
    cheat.play(moves[0])
    pair.send(cheat)
    copy.play(moves[1])
    copy.play(EndActivation())
    (whole,) = pair.post(copy)
    assert why_rejected(victim, whole) is Rejection.DIFFERS
    rest = replace(whole, first=whole.first + 1, entries=whole.entries[1:])
    assert why_rejected(victim, rest) is Rejection.DIFFERS
