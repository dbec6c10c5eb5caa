"""Honest play: both sides agree, whatever crosses in the post, and secrets stay at home."""

import json
import os
from base64 import b64encode
from collections import Counter, deque
from contextlib import suppress
from random import Random

import pytest

from operations.aetherium.computer.choosing import choose, random_action
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import legal, report
from operations.aetherium.play.actions import (
    Draw,
    EndActivation,
    LayToken,
    OrderPad,
    OverrideEnd,
    OverrideModel,
    OverrideRam,
)
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import question_of, resignation
from operations.aetherium.play.state import FACE_DOWN, Phase, Play
from operations.aetherium.remote.codes import last_codes, read_codes
from operations.aetherium.remote.consent import Fate
from operations.aetherium.remote.dice import Dice, RollId, pledge
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import Pledges
from operations.core.dice import Die, Roll
from operations.core.rules import Refusal
from operations.storage import saves
from operations.storage.journal import Journal
from tests.operations.aetherium.play.random_packs import random_pack
from tests.operations.aetherium.remote.sides import TOKENS, Pair, can_attack, ready_server, reopened
from tests.released import STORED, digests


def secret_choices(record, player):
    steps = enumerate(record.steps)
    chosen = ((at, s.action) for at, s in steps if isinstance(s.action, OrderPad | LayToken))
    return [action for at, action in chosen if record.state_after(at).player == player]


def agreed(pair, asker):
    pair.settle()
    other = pair.other(asker)
    other.answer(other.question, True)
    pair.settle()


@pytest.mark.parametrize("live", [False, True])
def test_secrets_stay_at_home_until_the_end_and_then_the_game_is_an_ordinary_one(live):
    pair = Pair(TOKENS, live=live)
    pair.until(lambda state: isinstance(state, Play) and state.activations > 9)
    for side in pair.sides.values():
        text, friend = saves.dumps(side.record), pair.other(side)
        assert secret_choices(side.record, side.me)
        assert not secret_choices(side.record, side.friend)
        for secret in (friend._secret, friend.private("seals")):
            assert b64encode(secret).decode() not in text
        assert (side.unsealed, side.aids_allowed) == (None, False)
    pair.finish()
    assert pair.agree()
    for side in pair.sides.values():
        assert side.aids_allowed
        assert side.unsealed.state.outcome == side.record.state.outcome
        for player, owner in pair.sides.items():
            assert secret_choices(side.unsealed, player) == secret_choices(owner.record, player)


def test_what_is_known_of_a_friends_secret_does_not_depend_on_it():
    seen = []
    for pick in (0, -1):
        pair = Pair(TOKENS)
        side = pair.at(Phase.TOKENS)
        side.play(legal.tokens(side.record.state)[:4][pick])
        pair.settle()
        assert pair.mover.record.state.side(side.me).tokens[0] == FACE_DOWN
        side = pair.at(Phase.ORDERING)
        side.play(list(legal.actions(side.record.state))[pick])
        pair.settle()
        seen.append(pair.other(side).record.state.side(side.me).pad)
    assert seen[0] == seen[1]


def test_a_deleted_card_is_passed_over_and_a_revived_one_waits_for_the_next_round():
    pair = Pair("system-purge")
    side = pair.at(Phase.ACTING)
    state, friend = side.record.state, pair.other(side)
    cards = {card.id: card for card in state.table.cards(friend.me)}
    pad = friend.record.state.side(friend.me).pad
    gone = next(id for id in pad if cards[id].kind == "function")
    at = state.models_of(friend.me, gone)[0].at
    for override in (
        OverrideModel(friend.me, gone, stability=0),
        OverrideModel(friend.me, gone, at=at),
    ):
        side.play(override)
        agreed(pair, side)
    start = len(side.record.steps)
    pair.until(lambda state: state.side(friend.me).recalibrations, pair.idle)
    states = [step.state for step in side.record.steps[start:]]
    drawn = [s.active.card.id for s in states if s.activation and s.player == friend.me]
    assert drawn == [id for id in pad if id != gone]
    draws = [step.action for step in side.record.steps if isinstance(step.action, Draw)]
    assert Draw(drawn[-1]) not in draws, "the last card needs no proof"
    assert gone in side.record.state.side(friend.me).pad
    assert pair.agree()


@pytest.mark.parametrize("live", [False, True])
def test_a_take_back_needs_consent_and_never_rolls_again(live):
    pair = Pair(live=live)
    side = pair.until(can_attack)
    attack, before = legal.attacks(side.record.state)[0], len(side.record.steps)
    rolls = set()
    for _ in range(4):
        side.play(attack)
        pair.settle()
        rolls.add(side.record.steps[before + 1].action)
        side.take_back()
        assert len(side.record.steps) == before + 2
        agreed(pair, side)
        assert len(side.record.steps) == before
    assert len(rolls) == 1
    assert pair.agree()


def test_a_take_back_may_reach_into_the_last_turn_and_be_declined():
    pair = Pair("system-purge")
    side, friend = pair.at(Phase.ACTING), pair.waiter
    before = len(side.record.steps)
    side.play(EndActivation())
    pair.settle()
    side.take_back()
    pair.settle()
    friend.answer(asked := friend.question, False)
    pair.settle()
    assert (asked.fate, pair.mover) == (Fate.DECLINED, friend)
    card = friend.record.state.active.card
    side.take_back()
    agreed(pair, side)
    assert (len(side.record.steps), pair.mover) == (before, side)
    side.play(EndActivation())
    pair.settle()
    assert side.record.state.active.card == card


def test_a_move_that_has_not_left_is_undone_at_once_but_not_a_roll():
    pair = Pair()
    side = pair.until(can_attack)
    state = side.record.state
    side.play(legal.facings(state)[0])
    side.take_back()
    assert side.record.state == reopened(side).record.state == state
    side.play(legal.attacks(state)[0])
    assert not side.can_retract
    pair.settle()
    assert pair.agree()


def test_hints_come_on_only_when_both_agree():
    pair = Pair("system-purge")
    side = pair.at(Phase.ACTING)
    side.ask_for_hints()
    side.play(EndActivation())
    pair.settle()
    assert not any(each.aids_allowed for each in pair.sides.values())
    agreed(pair, side)
    assert all(each.aids_allowed for each in pair.sides.values())
    turn = question_of(pair.mover.record)
    assert choose(Seat.NORMAL, turn.view, 1).actions


@pytest.mark.parametrize("who", ["mover", "waiter"])
def test_resigning_needs_no_consent_and_a_draw_does(who):
    pair = Pair()
    pair.at(Phase.ACTING)
    side = getattr(pair, who)
    side.play(OverrideEnd(draw=True))
    pair.settle()
    assert not side.over
    side.play(resignation(side.me))
    pair.settle()
    assert [each.record.state.outcome.winner for each in pair.sides.values()] == [side.friend] * 2


@pytest.mark.parametrize("seed", range(int(os.environ.get("AETHERIUM_CROSSINGS", 18))))
def test_the_sides_agree_whatever_crosses_and_however_it_is_carried(seed):
    operation = ["tutorial", TOKENS, "system-purge"][seed % 3]
    if seed % 2:
        pair = Pair(operation, seed, built_in(), ahead=True, layout=ready_server(operation, seed))
    else:
        pair = Pair(operation, seed)
        pair.until(lambda state: isinstance(state, Play))
    random, post = pair.random, {1: deque(), 2: deque()}
    for _ in range(500):
        side = pair.sides[random.choice((1, 2))]
        state, luck = side.state, random.random()
        with suppress(Refusal):
            if luck < 0.25:
                pair.live = random.random() < 0.5
                post[side.friend] += pair.post(side)
            elif luck < 0.55 and post[side.me]:
                side.receive(post[side.me].popleft())
            elif luck < 0.65 and side.question:
                side.answer(side.question, random.random() < 0.7)
            elif luck > 0.97:
                side.take_back(whole=random.random() < 0.5)
            elif luck > 0.95:
                side.play(OverrideRam(side.me, 3))
            elif luck > 0.94:
                side.chat("Hello")
            elif luck > 0.937:
                side.play(random.choice([resignation(side.me), OverrideEnd(draw=True)]))
            elif luck > 0.932:
                pair.sides[side.me] = reopened(side)
            elif not (side.awaited or side.over):
                side.play(random_action(state, random))
    pair.settle()
    assert pair.agree()
    assert pair.sides[1].umpire.digests == pair.sides[2].umpire.digests


def test_a_save_cut_after_any_line_goes_on(tmp_path):
    pair = Pair()
    side, path = pair.sides[1], tmp_path / "game"
    journal = Journal(side.record, path)
    for activations in (1, 2, 3):
        pair.until(lambda state, n=activations: getattr(state, "activations", 0) >= n)
        assert journal.catch_up()
    assert path.read_text(encoding="utf-8") == saves.dumps(side.record)
    lines, whole = saves.dumps(side.record).splitlines(True), list(digests(side.record))
    for count in range(len(lines) - 14, len(lines) + 1):
        opened = saves.loads("".join(lines[:count]), AETHERIUM, "cut")
        assert opened.damage is None
        cut = Match(opened.record)
        cut.catch_up()
        steps = list(digests(cut.record))
        assert steps == whole[: len(steps)]
    assert last_codes(cut) == last_codes(side)


def test_the_dice_are_even_whatever_one_side_holds_to():
    faces = Counter()
    for number in range(2400):
        dice, secrets = Dice(), {1: bytes(32), 2: number.to_bytes(32)}
        for player, secret in secrets.items():
            pledges = (pledge(secret, player, use, 0) for use in ("throw", "lend"))
            dice.start(player, Pledges(*pledges, bytes(24)))
        roller, lender = (1, 2) if number % 2 else (2, 1)
        dice.lend(lender, dice.offer(secrets[lender], lender, False))
        seed = dice.throw(RollId(roller, 0, 0), dice.share(secrets[roller], roller, "throw"))
        faces.update(Roll("", (Die.D12,)).throw(seed, 0).faces)
    assert sum((faces[face] - 200) ** 2 / 200 for face in range(1, 13)) < 31.3  # p = 0.001


@pytest.mark.parametrize("player", [1, 2])
def test_a_stored_game_opens_and_its_stored_codes_are_still_read(player):
    folder = STORED / "remote-1"
    whole = Match(saves.load(folder / f"game-{player}.aetherium", AETHERIUM).record)
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert list(digests(whole.record)) == expected["steps"].split()
    assert report.summary(whole.record).items() >= expected["summary"].items()
    assert whole.unsealed.state.outcome == whole.record.state.outcome
    codes = (folder / "game.turns").read_text(encoding="utf-8").split()
    messages = [message for code in codes for message in read_codes(code)]
    theirs = [message for message in messages if message.player == whole.friend]
    assert not any(whole.receive(message) for message in theirs)
    assert read_codes(last_codes(whole)[-1])[0] in messages


@pytest.mark.parametrize("player", [1, 2])
def test_a_stored_game_that_was_half_played_goes_on_as_it_did(player):
    lines = (STORED / "remote-1" / f"game-{player}.aetherium").read_text("utf-8").splitlines(True)
    whole = Match(saves.loads("".join(lines), AETHERIUM, "whole").record)
    side = Match(saves.loads("".join(lines[: len(lines) // 2]), AETHERIUM, "half").record)
    side.catch_up()
    codes = (STORED / "remote-1" / "game.turns").read_text("utf-8").split()
    for (message,) in map(read_codes, codes):
        if message.player == side.friend:
            while not (side.awaited or side.over):
                side.play(whole.record.steps[len(side.record.steps)].action)
            if message.heard > side.sent:
                side.send_by_code()
            side.receive(message)
    assert side.umpire.entries[side.friend] == whole.umpire.entries[side.friend]
    assert side.over


@pytest.mark.parametrize("seed", range(int(os.environ.get("AETHERIUM_PACKS", 3))))
def test_any_packs_abilities_and_dice_need_nothing_more_of_the_protocol(seed):
    pack = random_pack(Random(seed))
    pair = Pair(pack.operations[seed % 2].id, seed, pack, live=seed % 3 == 0)
    pair.finish()
    assert pair.agree()
    for side in pair.sides.values():
        assert side.unsealed.state.models == side.record.state.models
