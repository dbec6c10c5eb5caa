"""Hindsight, accuracy and the turning points."""

from functools import cache
from itertools import pairwise

import pytest
from msgspec.structs import replace

from operations.aetherium.play.seats import resignation
from operations.aetherium.review.activations import activations
from operations.aetherium.review.judging import Grade, judge
from operations.aetherium.review.lines import line_of
from operations.aetherium.review.moments import Swing
from operations.aetherium.review.points import Topic
from operations.aetherium.review.reasons import reason
from operations.aetherium.review.summary import Review, review
from operations.aetherium.review.weighing import Better, Weighed
from tests.operations.aetherium.review.games import QUICK, case, stored
from tests.operations.aetherium.review.test_review import duel, skirmish, walk


@cache
def reviewed(name):
    return review(case(name).steps, positions=300)


def exposed(*, shot):
    """Player 1 walks into range, for a loss of 4 points by the computer's own guess."""
    scene = skirmish("H7", "V8").move("H7", "M7").end()
    scene = scene.move("V8", "Q7").shoot("Q7", "M7", 11).end() if shot else scene.end()
    played, reply = activations(scene.steps)
    [decision] = played.decisions
    made, safe = (line_of(decision.view, each) for each in (decision.actions, walk("H7", "E7")))
    better = Better(decision, made, safe, reason(safe, made), 0.04)
    return Weighed(played, 0.5, loss=0.04, regret=0.04, stake=0.1, better=better), reply


def test_a_risk_that_came_true_is_blamed_for_what_followed():
    first, reply = exposed(shot=True)
    assert judge([first])[0].mark is None
    judged = judge([first, Weighed(reply, 0.25)])[0]
    assert judged.mark is Grade.MISTAKE
    assert reply.card.title in judged.sequel


def test_a_fall_that_nothing_explains_is_not_blamed():
    first, reply = exposed(shot=False)
    judged = judge([first, Weighed(reply, 0.25)])[0]
    assert (judged.mark, judged.loss, judged.sequel) == (None, 0.04, "")


def test_a_line_that_turned_out_well_is_excused():
    first, reply = exposed(shot=False)
    first = replace(first, loss=0.08)
    assert judge([first])[0].mark is Grade.INACCURACY
    assert judge([first, Weighed(reply, 0.75)])[0].mark is None


def test_luck_is_scaled_to_the_chance_that_hindsight_gives():
    played, reply = activations(skirmish().shoot("K7", "N7", 11).end().end().steps)
    lucky = Weighed(played, 0.5, (0.25,))  # which the computer saw as 25% to 50%
    judged = judge([lucky, Weighed(reply, 0.1)])[0]
    assert (judged.before, judged.chance) == pytest.approx((1 / 28, 0.1))


def test_a_mistake_after_a_roll_is_told_from_where_the_dice_left_it():
    first, _ = exposed(shot=False)
    [played] = activations(skirmish().shoot("K7", "N7", 1).move("K7", "K8").end().steps)
    better = replace(first.better, decision=played.decisions[1])
    [judged] = judge([Weighed(played, 0.2, (-0.15,), loss=0.15, better=better)])
    assert (judged.before, judged.had, judged.left) == pytest.approx((0.5, 0.35, 0.2))


def test_a_loss_with_no_reason_has_no_mark():
    first, _ = exposed(shot=False)
    assert judge([replace(first, loss=0.3, better=None)])[0].mark is None


def test_an_activation_that_is_not_yet_weighed_parts_the_line():
    first, reply = exposed(shot=True)
    assert judge([first, None, Weighed(reply, 0.1)])[:2] == [*judge([first]), None]


def test_resigning_does_not_colour_what_came_before():
    scenes = skirmish().end().end(), skirmish().end().end().do(resignation(1))
    going, resigned = (review(each.steps, positions=QUICK).activations for each in scenes)
    assert resigned[-1].chance == 0
    assert resigned[0].chance == pytest.approx(going[0].chance, abs=0.1)


@pytest.mark.parametrize(
    ("regrets", "accuracy"), [((0, 0), 100), ((0.36, 0.04), 0), ((0, 0.04), 75), ((0.36, 0), 25)]
)
def test_accuracy_is_the_share_of_the_stakes_that_was_taken(regrets, accuracy):
    [played] = activations(duel().end().steps)
    weighed = (
        Weighed(played, 0.5, regret=r, stake=s) for r, s in zip(regrets, (0.36, 0.04), strict=True)
    )
    assert Review(tuple(judge([*weighed]))).accuracy(1) == pytest.approx(accuracy, abs=0.5)


def test_passing_throughout_earns_little():
    whole = reviewed("passed-throughout")
    assert whole.accuracy(1) < 30 < whole.accuracy(2)


def test_the_capture_and_the_kill_decided_their_game():
    moments = reviewed("node-and-avatar-taken").moments
    good = {each.judged.played.number: each.topic for each in moments if each.kind is Swing.GOOD}
    assert (good[10], good[18]) == (Topic.CAPTURE, Topic.DELETION)


def test_a_wound_that_scores_is_a_turning_point():
    moments = reviewed("avatar-hit-from-afar").moments
    good = {each.judged.played.number: each.topic for each in moments if each.kind is Swing.GOOD}
    assert good[25] is Topic.DAMAGE


@pytest.mark.parametrize("name", ["passed-throughout", "node-and-avatar-taken"])
def test_verdicts_give_the_timelines_chances_and_no_two_moments_are_alike(name):
    whole = reviewed(name)
    assert all(one.chance == next.before for one, next in pairwise(whole.activations))
    for each in whole.activations:
        if each.mark:
            assert each.better.reason.concrete
            if not each.played.throws:
                shown = each.own(each.before), each.own(each.chance)
                assert (each.had, each.left) == pytest.approx(shown)
    subjects = [(each.judged.played.player, each.kind, each.topic) for each in whole.moments]
    assert len(set(subjects)) == len(subjects) > 1


@pytest.mark.parametrize("name", ["passed-throughout", "node-and-avatar-taken"])
def test_points_that_fall_due_make_no_good_move_of_a_pass(name):
    good = [each for each in reviewed(name).moments if each.kind is Swing.GOOD]
    assert good and not any(each.line.idle for each in good)


def test_a_roll_that_decides_the_game_is_a_turning_point():
    record = stored("avatar-assassination-planned")
    found = review(record.steps, positions=QUICK)
    luckiest = max(found.activations, key=lambda each: abs(each.luck))
    [moment] = (each for each in found.moments if each.judged is luckiest)
    assert moment.line.after.roll
    assert record.steps[moment.start + len(moment.line.actions)].roll
