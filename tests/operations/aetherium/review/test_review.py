import pickle
from itertools import pairwise, permutations

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.reasons import instruction
from operations.aetherium.model.abilities import AttackEffect, Verb, Who
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.table import Seat
from operations.aetherium.play import moving
from operations.aetherium.play.actions import (
    Attack,
    Capture,
    EndActivation,
    LayToken,
    Move,
    OrderPad,
    OverrideModel,
    OverrideRam,
    RunExe,
    Shift,
    Way,
)
from operations.aetherium.play.events import CacheDownloaded, Drawn
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.review.access import for_advice
from operations.aetherium.review.activations import activations
from operations.aetherium.review.judging import Grade, mark_for
from operations.aetherium.review.lines import legs, line_of
from operations.aetherium.review.luck import luck_of
from operations.aetherium.review.moments import Swing
from operations.aetherium.review.points import Topic
from operations.aetherium.review.reasons import reason
from operations.aetherium.review.summary import Review, review, weighed
from operations.aetherium.review.weighing import try_again, weigh
from operations.core.dice import Rolled
from operations.core.rules import Refusal
from operations.storage import saves
from tests.operations.aetherium.play.scenes import CARDS, GUN, TWO_NODES, at, exe
from tests.operations.aetherium.play.test_random_packs import played as random_game
from tests.operations.aetherium.review.games import QUICK, Recorded, replayed, stored
from tests.released import REPLAYS, STORED

GAMES = sorted(path.stem for path in REPLAYS.glob("*.aetherium"))
GUNNERS = [replace(CARDS[id], attacks=(GUN,), exes=()) for id in ("avatar", "function")]


def duel():
    """Either Avatar can delete the other from where it stands, and so win."""
    return Recorded({"avatar": "I7"}, {"avatar": "O7"}, "avatar-assassination")


def skirmish(first="K7", second="N7"):
    sides = {"avatar": first, "function": "B4"}, {"avatar": second, "function": "V6"}
    return Recorded(*sides, cards=GUNNERS)


# Cutting a game up


@pytest.mark.parametrize("name", GAMES)
def test_every_activation_of_a_released_game_is_found(name):
    record = stored(name)
    played = activations(record.steps)
    drawn = [e for step in record.steps for e in step.events if isinstance(e, Drawn)]
    going_on = record.state.activation is not None
    assert [(each.player, each.card) for each in played] == [
        (event.player, event.card) for event in drawn[: len(drawn) - going_on]
    ]
    assert all(one.end <= next.start for one, next in pairwise(played))
    for decision in (decision for each in played for decision in each.decisions):
        assert line_of(decision.view, decision.actions).complete
        assert not line_of(decision.view, decision.actions[:-1]).complete


def test_an_activation_is_split_at_its_rolls():
    scene = skirmish().move("K7", "K8").shoot("K8", "N7").move("K8", "J8").end()
    [played] = activations(scene.steps)
    assert [[type(action) for action in each.actions] for each in played.decisions] == [
        [Move, Attack],
        [Move, EndActivation],
    ]
    assert [each.start for each in played.decisions] == [1, 4]
    assert [each.start for each in played.throws] == [3]


def test_setup_and_an_activation_that_is_going_on_give_nothing():
    record = stored("tutorial-planned")
    first = activations(record.steps)[0]
    for count in range(first.end):
        assert review(record.steps[:count]) == Review(())
    assert (Review(()).accuracy(1), Review(()).luck(1), Review(()).moments) == (None, 0, [])


def test_what_leads_up_to_an_override_is_not_judged():
    scene = skirmish().move("K7", "K8").do(OverrideRam(1, 9)).move("K8", "K7").end()
    [played] = activations(scene.steps)
    assert [each.actions for each in played.decisions] == [
        (Move(at("K8"), at("K7")), EndActivation())
    ]


def test_an_exe_that_is_carried_out_by_hand_is_not_judged():
    card = replace(CARDS["avatar"], exes=(exe("rite", by_hand="See the book."),))
    scene = Recorded({"avatar": "I7"}, {"avatar": "O7"}, cards=[card])
    [played] = activations(scene.do(RunExe(at("I7"), "rite")).end().steps)
    assert [each.actions for each in played.decisions] == [(EndActivation(),)]


def test_resigning_is_no_blunder_and_ends_on_the_result():
    [only] = review(duel().do(resignation(1)).steps, positions=QUICK).activations
    assert (only.loss, only.mark, only.chance) == (0, None, 0)


def test_a_long_game_is_searched_less_for_each_decision():
    scene = skirmish()
    for _ in range(5):
        scene.end()
    short = activations(scene.steps, 1000)
    long = stored("cache-escaped").steps
    assert {each.positions for played in short for each in played.decisions} == {1000}
    spent = [d.positions for played in activations([*long, *long], 1000) for d in played.decisions]
    assert sum(spent) <= 80 * 1000


# Judging


@pytest.mark.parametrize(
    ("loss", "mark"),
    [
        (0.049, None),
        (0.05, "inaccuracy"),
        (0.099, "inaccuracy"),
        (0.1, "mistake"),
        (0.15, "blunder"),
    ],
)
def test_marks(loss, mark):
    assert mark_for(loss) == mark


def test_passing_up_a_win_is_a_blunder_with_its_reason():
    [only] = review(duel().end().steps, positions=300).activations
    assert only.mark is Grade.BLUNDER
    assert isinstance(only.better.line.actions[-1], Attack)
    assert only.better.reason.gains[0].topic is Topic.RESULT


@pytest.mark.parametrize("player", [1, 2])
def test_a_blunder_planted_in_a_good_game_is_found(player):
    """With both Avatars on their last stability, one ends its move in the noise."""
    record = stored("avatar-assassination-planned")
    own = (each for each in activations(record.steps) if each.player == player)
    record.rewind(next(each for each in own if each.card.kind is Kind.AVATAR).decisions[0].start)
    for model in record.state.models:
        if model.card.kind is Kind.AVATAR:
            record.act(OverrideModel(model.player, model.card.id, stability=1))
    state = record.state
    [avatar] = state.acting
    noise = sum(moving.destinations(state, avatar)) & ~state.server.ground & ~avatar.bit
    record.act(Move(avatar.at, state.server.grid.nth(noise, 0)))
    record.act(EndActivation())
    whole = review(record.steps, positions=100)
    planted = whole.activations[-1]
    assert planted.mark is Grade.BLUNDER
    assert (planted, Swing.ERROR) in [(each.judged, each.kind) for each in whole.moments]
    assert planted.better.reason.costs[0].topic is Topic.RESULT


def test_the_dice_change_luck_and_not_the_judgement():
    def after(face):
        scene = skirmish().shoot("K7", "N7", face).end()
        [played] = activations(scene.steps, QUICK)
        return weigh(replace(played, decisions=played.decisions[:1]))

    miss, hit = after(1), after(11)
    assert miss.loss == hit.loss
    assert sum(miss.lucks) < 0 < sum(hit.lucks)


def test_typed_dice_count_as_any_others():
    shot = Attack(at("K7"), at("N7"), "gun")
    typed, seeded = (skirmish().do(shot, Rolled((9,), how)).end() for how in (True, False))
    assert activations(typed.steps) == activations(seeded.steps)


@pytest.mark.parametrize("name", ["late-entry", "system-purge-planned", "cache-picked-up"])
def test_luck_over_all_the_faces_of_a_roll_is_zero(name):
    throws = [each for played in activations(stored(name).steps) for each in played.throws]
    spread = 0
    for throw in (*throws[:2], throws[-1]):
        [die] = throw.before.roll.dice
        lucks = [luck_of(replace(throw, faces=(face,))) for face in die.faces]
        assert sum(lucks) == pytest.approx(0, abs=1e-9)
        assert len(set(lucks)) <= len(outcomes(throw.before))
        spread += max(lucks) - min(lucks)
    assert spread > 0


def test_luck_needs_no_judging_and_belongs_to_the_roller():
    scene = skirmish().shoot("K7", "N7", 11).end().shoot("N7", "K7", 1).end()
    whole = review(scene.steps, positions=QUICK)
    apart = tuple(sum(map(luck_of, each.throws)) for each in activations(scene.steps))
    assert apart == (whole.luck(1), whole.luck(2))
    assert apart[0] > 0 > apart[1]


def test_workers_give_the_same_and_can_be_stopped():
    played = activations(stored("tutorial-planned").steps, QUICK)[:6]
    results = weighed(played, jobs=2)
    first = [next(results), next(results)]
    results.close()
    assert first == [weigh(pickle.loads(pickle.dumps(each))) for each in played[:2]]


@pytest.mark.parametrize("seed", range(3))
def test_a_game_on_a_pack_that_nobody_designed_can_be_judged(seed):
    record = random_game(seed, Seat.RANDOM, Seat.RANDOM)
    for each in map(weigh, activations(record.steps, QUICK)[:10]):
        assert 0 <= each.chance <= 1
        assert each.loss >= 0 and each.regret >= 0 and each.stake >= 0
        assert not each.better or (each.better.line.complete and each.better.reason.text)


# Trying again


def test_trying_again_accepts_any_line_as_good_and_no_other():
    better = weigh(activations(duel().end().steps, 300)[0]).better
    for square in ("I6", "J7"):
        line = Move(at("I7"), at(square)), Attack(at(square), at("O7"), "doom")
        assert try_again(better, line).accepted
    assert try_again(better, better.line.actions).accepted
    for line in (better.played.actions, (Move(at("I7"), at("H7")), EndActivation())):
        attempt = try_again(better, line)
        assert not attempt.accepted
        assert attempt.shortfall > 0.8
        assert all(point.text not in attempt.remark for point in better.reason.costs[:1])


# Reasons


def topics(scene, better, played):
    found = reason(*(line_of(scene.state, line) for line in (better, played)))
    return [[point.topic for point in points] for points in (found.gains, found.costs)]


def walk(start, end):
    return Move(at(start), at(end)), EndActivation()


def test_a_reason_names_the_capture_and_the_noise():
    scene = skirmish("K6", "V8")
    capture = Capture(at("K6"), at("L5"))
    gains, costs = topics(scene, (capture, EndActivation()), walk("K6", "K10"))
    assert gains[0] is Topic.CAPTURE
    assert Topic.NOISE in costs


def test_a_reason_gives_no_credit_for_what_the_player_did_after_the_roll():
    scene, end = skirmish("K6", "V8"), EndActivation()
    capture = line_of(scene.state, (Capture(at("K6"), at("L5")), end))
    idle = line_of(scene.state, [end])
    assert Topic.CAPTURE in [point.topic for point in reason(capture, idle).gains]
    assert Topic.CAPTURE not in [point.topic for point in reason(capture, idle, [capture]).gains]


def test_a_reason_names_the_danger():
    gains, costs = topics(skirmish("H7", "V8"), walk("H7", "E7"), walk("H7", "M7"))
    assert (gains, costs) == ([], [Topic.DANGER])


def test_a_reason_names_the_friend_that_a_blast_would_catch():
    blast = AttackEffect(do=Verb.DAMAGE, amount=30, who=Who.EVERYONE, area=1)
    cards = [replace(GUNNERS[0], attacks=(replace(GUN, results=(blast,)),))]
    scene = Recorded({"avatar": "K7", "function": "O8"}, {"avatar": "N7"}, cards=cards)
    _, costs = topics(scene, [EndActivation()], [Attack(at("K7"), at("N7"), "gun")])
    assert costs[0] is Topic.DELETION


def test_a_reason_names_the_node_that_is_left_open():
    scene = Recorded({"avatar": "B4"}, {"avatar": "N6"}, "critical-node")
    wall = scene.state.with_models(scene.state.placed(scene.model("N6"), at("V6")))
    found = reason(*(line_of(each, [EndActivation()]) for each in (wall, scene.state)))
    assert Topic.OPENING in [point.topic for point in found.costs]


def test_a_reason_names_the_cache_that_was_walked_away_from():
    record = stored("cache-escaped")
    index = next(
        n
        for n, step in enumerate(record.steps)
        if any(isinstance(event, CacheDownloaded) for event in step.events)
    )
    state = record.state_after(index)
    spoilt = state.with_activation(idle=())
    found = reason(*(line_of(each, [EndActivation()]) for each in (state, spoilt)))
    assert found.gains[0].topic is Topic.CACHE


def test_a_reason_names_the_enemy_that_a_shift_carries_off():
    scene = Recorded({"avatar": "B4"}, {"avatar": "H10"}, "critical-node", TWO_NODES)
    turn = Shift(at("H10"), Way.ANTICLOCKWISE), EndActivation()
    assert Topic.CARRIED in topics(scene, turn, [EndActivation()])[0]


@pytest.mark.parametrize(("operation", "topic"), [("avatar-assassination", 1), ("tutorial", 0)])
def test_danger_to_the_avatar_comes_first_only_where_it_is_hunted(operation, topic):
    scene = Recorded({"avatar": "H7"}, {"avatar": "V8"}, operation, cards=GUNNERS)
    _, costs = topics(scene, walk("H7", "E7"), walk("H7", "M7"))
    assert costs == [(Topic.DANGER, Topic.PRIZE)[topic]]


@pytest.mark.parametrize("held", [1, 2])
def test_a_reason_warns_of_a_deletion_that_brings_on_a_winning_recalibration(held):
    scene = Recorded({"avatar": "K7"}, {"avatar": "V6", "function": "N7"}, "critical-node")
    side = replace(scene.state.side(2), tallies=((1, 0),) * held)
    scene.state = scene.state.with_side(2, side)
    _, costs = topics(scene, [EndActivation()], [Attack(at("K7"), at("N7"), "doom")])
    assert (Topic.CLOCK in costs) == (held == 2)


@pytest.mark.parametrize("points", [4, 9])
def test_a_reason_warns_of_a_deletion_that_lets_a_far_better_program_act_more_often(points):
    cards = replace(CARDS["avatar"], points=10), replace(CARDS["function"], points=points)
    scene = Recorded({"avatar": "K7"}, {"avatar": "V6", "function": "N7"}, cards=cards)
    _, costs = topics(scene, [EndActivation()], [Attack(at("K7"), at("N7"), "doom")])
    assert (Topic.CLOCK in costs) == (points == 4)


@pytest.mark.parametrize("name", [name for name in GAMES if name.endswith("random")])
def test_whatever_a_player_does_can_be_told_a_step_at_a_time(name):
    for decision in (d for each in activations(stored(name).steps) for d in each.decisions):
        line = line_of(decision.view, decision.actions)
        parts = legs(line)
        assert tuple(action for each in parts for action in each.actions) == line.actions
        assert parts[-1].after == line.after
        assert all(instruction(each.before, each.actions) for each in parts)


def test_the_same_shift_twice_is_told_once():
    state = Recorded({"avatar": "H10"}, {"avatar": "V8"}, layout=TWO_NODES).state
    state = state.with_side(1, replace(state.side(1), ram=9))
    turns = Shift(at("H10"), Way.CLOCKWISE), Shift(at("J12"), Way.CLOCKWISE)
    told = instruction(state, turns)
    assert told.count("H10") == 1 and "P18" in told


def test_what_both_lines_do_is_no_reason():
    scene = skirmish()
    assert topics(scene, walk("K7", "K10"), walk("K7", "K10")) == [[], []]


# Secrets


def with_orders(record, count, orders):
    """The first `count` steps, with other PAD orders at some of them."""
    steps = enumerate(record.steps[:count])
    return replayed(record, [orders.get(index, step.action) for index, step in steps])


def test_no_hidden_order_touches_the_review_of_a_game_in_play():
    record = stored("service-denial-planned")
    played = activations(record.steps)
    count, seen = played[1].end, []
    drawn = {(each.player, each.card.id) for each in played[:3]}
    ordered = {
        index: (record.state_after(index).player, step.action.programs)
        for index, step in enumerate(record.steps[:count])
        if isinstance(step.action, OrderPad)
    }
    for index, (player, programs) in ordered.items():
        shown = tuple(id for id in programs if (player, id) in drawn)
        for rest in permutations(programs[len(shown) :]):
            other = with_orders(record, count, {index: OrderPad(shown + rest)})
            seen.append((other.state, activations(other.steps, QUICK)))
    assert len({state.sides for state, _ in seen}) > 5
    assert all(found == seen[0][1] for _, found in seen)
    reviews = [[weigh(each) for each in found] for _, found in (seen[0], seen[-1])]
    assert reviews[0] == reviews[1]


def test_a_finished_game_is_judged_by_the_order_that_its_player_knew():
    record = stored("service-denial-planned")
    for played in activations(record.steps):
        for decision in played.decisions:
            assert decision.view == record.state_after(decision.start).view(played.player)


def test_a_better_line_draws_no_card():
    scene = skirmish()
    assert scene.state.side(2).pad == ("avatar", "function")
    line = line_of(scene.state, [EndActivation()])
    assert line.closed
    assert line.after.activation is None
    assert not any(isinstance(event, Drawn) for event in line.events)


def test_face_down_tokens_give_nothing_to_review():
    record = saves.load(STORED / "game-1-tokens.aetherium", AETHERIUM).record
    laid = [n for n, step in enumerate(record.steps, 1) if isinstance(step.action, LayToken)]
    for count in laid[:-1]:
        assert record.state_after(count).phase is Phase.TOKENS
        assert review(record.steps[:count]) == Review(())


# With a friend


def side_of(number, lines=None):
    text = (STORED / "remote-1" / f"game-{number}.aetherium").read_text(encoding="utf-8")
    return saves.loads("\n".join(text.splitlines()[:lines]), AETHERIUM, "side").record


def test_both_sides_of_a_finished_game_get_the_same_review():
    first, second = (activations(for_advice(side_of(number)).steps) for number in (1, 2))
    assert first == second
    assert first[-1].after.outcome


def test_a_game_with_a_friend_is_not_advised_on_without_consent():
    record = side_of(1, 120)
    assert isinstance(record.state, Play)
    with pytest.raises(Refusal):
        for_advice(record)


def test_a_sealed_record_can_be_judged():
    played = activations(side_of(1).steps, QUICK)[:4]
    assert {each.player for each in played} == {1, 2}
    assert all(0 <= each.chance <= 1 and each.played.decisions for each in map(weigh, played))
