import tomllib
from random import Random

import pytest
from msgspec.structs import replace

import resources
from geometry.squares import Square
from operations.aetherium.learn.coach import advice
from operations.aetherium.learn.lessons import TUTORIAL, Lesson, lessons
from operations.aetherium.learn.solving import next_step
from operations.aetherium.model.pack import built_in
from operations.aetherium.play import legal
from operations.aetherium.play.actions import EndActivation, Move, OrderPad, Shift
from operations.aetherium.play.game import new_game
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin
from operations.core.dice import Rolled
from operations.storage.typed import convert

LESSONS = {lesson.id: lesson for lesson in lessons()}
IN_PLAY = [id for id, lesson in LESSONS.items() if lesson.programs]
at = Square.named


def follow(lesson, record, face=1):
    """The coach's way to the goal. The record's referee judges each step."""
    taken = []
    while lesson.lacking(record.state):
        taken.append(action := next_step(lesson, record.state))
        record.act(action)
        if record.state.roll:
            record.act(Rolled((face,) * len(record.state.roll.dice)))
        assert len(taken) < 12
    return taken


def test_the_file_has_no_stray_key():
    warnings, text = [], (resources.FOLDER / "lessons.toml").read_text(encoding="utf-8")
    convert(tomllib.loads(text)["lessons"], tuple[Lesson, ...], warnings)
    assert warnings == []


@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize("id", LESSONS)
def test_following_the_coach_reaches_the_goal_whatever_is_rolled(id, face):
    lesson = LESSONS[id]
    taken = follow(lesson, lesson.record(), face)
    assert {action.__struct_config__.tag for action in taken} == lesson.advice.keys()


@pytest.mark.parametrize("id", IN_PLAY)
def test_after_any_fumbling_the_coach_has_a_legal_way_on_or_calls_a_dead_end(id):
    lesson, random = LESSONS[id], Random(1)
    for _ in range(6):
        record = lesson.record()
        for _ in range(random.randint(1, 3)):
            record.act(legal.random_action(record.state, random))
            record.settle()
        if lesson.lacking(record.state) and next_step(lesson, record.state):
            follow(lesson, record)
            assert record.state.activations == 1


@pytest.mark.parametrize(
    ("id", "action"),
    [
        ("moving", Move(at("D6"), at("C6"))),
        ("moving", EndActivation()),
        ("attacking", Move(at("D6"), at("A6"))),
        ("capturing", Move(at("D6"), at("F3"))),
        ("overclocking", Move(at("D5"), at("D6"))),
        ("pad", OrderPad(("aemelia", "censor", "grenadier"))),
        ("linked", Move(at("E6"), at("I5"))),
        ("segmented", Move(at("F8"), at("F7"))),
        ("shifting", Move(at("B4"), at("F4"))),
    ],
)
def test_a_dead_end_is_noticed_at_once(id, action):
    lesson = LESSONS[id]
    record = lesson.record()
    record.act(action)
    assert lesson.lacking(record.state)
    assert next_step(lesson, record.state) is None


def test_overclocking_and_shifting_cannot_be_done_without():
    for id in ("overclocking", "shifting"):
        assert next_step(LESSONS[id], replace(LESSONS[id], ram=0).position()) is None
    shifting = LESSONS["shifting"]
    assert any(isinstance(each, Shift) for each in follow(shifting, shifting.record()))


@pytest.mark.parametrize("seed", range(6))
def test_the_coach_of_the_tutorial_suggests_only_what_the_referee_accepts(seed):
    record, random, followed = new_game(built_in(), seed), Random(seed), 0
    record.act(default_begin(built_in(), TUTORIAL))
    record.settle()
    while isinstance(state := record.state, Play) and not state.outcome:
        suggested, count = advice(state.view(state.player)).actions, len(record.steps)
        for action in suggested:
            record.act(action)
            record.settle()
        followed += 1
        if random.random() < seed / 6:
            record.rewind(count)
            record.act(legal.random_action(state, random))
            record.settle()
    assert followed > 30
