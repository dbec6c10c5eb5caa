import tomllib
from random import Random

import pytest
from msgspec.structs import replace

import resources
from geometry.squares import Square
from operations.aetherium.learn.coach import advice
from operations.aetherium.learn.lessons import TUTORIAL, Lesson, lessons
from operations.aetherium.model.pack import built_in
from operations.aetherium.play import legal
from operations.aetherium.play.actions import (
    Attack,
    Capture,
    EndActivation,
    Move,
    OrderPad,
    RunExe,
    Shift,
    Way,
)
from operations.aetherium.play.game import new_game
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin
from operations.storage.typed import convert

LESSONS = {lesson.id: lesson for lesson in lessons()}
IN_PLAY = [id for id, lesson in LESSONS.items() if lesson.operation.programs]
at = Square.named


def follow(lesson, record):
    """The coach's way to the goal. The record's referee judges each step."""
    taken = []
    while lesson.lacking(record.state):
        taken.append(action := lesson.next_step(record.state))
        record.act(action)
        record.settle()
        assert len(taken) < 12
    return taken


def test_the_file_has_no_stray_key_and_keeps_the_released_ids():
    warnings, text = [], (resources.FOLDER / "lessons.toml").read_text(encoding="utf-8")
    convert(tomllib.loads(text)["lessons"], tuple[Lesson, ...], warnings)
    assert warnings == []
    released = "laying moving attacking capturing overclocking pad linked segmented shifting"
    assert set(released.split()) < LESSONS.keys()


@pytest.mark.parametrize("id", LESSONS)
def test_following_the_coach_reaches_the_goal(id):
    assert follow(LESSONS[id], LESSONS[id].record())


@pytest.mark.parametrize("id", IN_PLAY)
def test_after_any_fumbling_the_coach_has_a_legal_way_on_or_calls_a_dead_end(id):
    lesson, random = LESSONS[id], Random(1)
    for _ in range(6):
        record = lesson.record()
        for _ in range(random.randint(1, 3)):
            if not lesson.is_over(record.state):
                record.act(legal.random_action(record.state, random))
                record.settle()
        if lesson.next_step(record.state):
            follow(lesson, record)
            assert record.state.activations == 1 or lesson.needs_ending


FIRST_TRIES = {
    "moving": Move(at("D6"), at("F5")),
    "attacking": Move(at("D6"), at("F4")),
    "dice": Attack(at("D6"), at("E7"), "wrecking-fist"),
    "threats": Move(at("F7"), at("E11")),
    "capturing": Move(at("E6"), at("F6")),
    "overclocking": Capture(at("D6"), at("C6")),
    "pad": OrderPad(("praetorians", "censor", "aemelia")),
    "linked": Move(at("D5"), at("H5")),
    "segmented": Capture(at("F5"), at("G6")),
    "shifting": Shift(at("B4"), Way.CLOCKWISE),
    "exes": RunExe(at("E6"), "summons", at("I6")),
    "cache": Move(at("D8"), at("F8")),
}


@pytest.mark.parametrize(
    ("id", "action"),
    [
        *((id, FIRST_TRIES[id]) for id in IN_PLAY),
        ("moving", EndActivation()),
        ("dice", Attack(at("D6"), at("E7"), "hurled-debris")),
    ],
)
def test_the_natural_first_try_fails_and_that_is_noticed_at_once(id, action):
    lesson = LESSONS[id]
    record = lesson.record()
    record.act(action)
    record.settle()
    assert lesson.lacking(record.state)
    assert lesson.next_step(record.state) is None


def test_a_server_can_be_laid_badly():
    lesson = LESSONS["laying"]
    record = lesson.record()
    while action := lesson.next_step(state := record.state):
        far = state.player == 1 and state.layout.nodes
        node = far and state.layout.nodes[0].at
        record.act(max(state.actions(), key=lambda a: a.at.distance(node)) if far else action)
    assert lesson.lacking(record.state)
    assert sum(pylon.player == 1 for pylon in record.state.layout.pylons) == 1  # told at once


def test_in_the_dice_lesson_the_shot_that_hits_is_the_one_with_the_best_odds():
    lesson, hits = LESSONS["dice"], {}
    for attack in legal.attacks(lesson.record().state):
        record = lesson.record()
        record.act(attack)
        chance = sum(each.chance for each in outcomes(record.state) if each.hit)
        record.settle()
        hits[chance] = not lesson.lacking(record.state)
    assert [hit for _, hit in sorted(hits.items())] == [False, False, True]


@pytest.mark.parametrize("id", ["overclocking", "shifting"])
def test_ram_cannot_be_done_without(id):
    state = LESSONS[id].record().state
    assert LESSONS[id].next_step(state.with_side(1, replace(state.side(1), ram=0))) is None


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
