from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from desktop.board.news import news_between
from desktop.board.playback import Playback
from desktop.board.positions import lately, scenery_of
from desktop.board.view import BoardView, Tool
from desktop.settings import settings
from desktop.sound import speaker
from desktop.sound.speaker import Sound
from geometry.squares import Square
from operations.aetherium.computer.fair_setup import finish
from operations.aetherium.computer.match import play_on
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import events, objectives, wording
from operations.aetherium.play.actions import EndActivation, OrderPad, OverrideControl
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.aetherium.setup import events as setup
from operations.aetherium.setup.boot import default_begin
from operations.storage import saves
from tests.desktop.hands import LEFT
from tests.operations.aetherium.play.random_packs import SAMPLE
from tests.released import REPLAYS

DEEPER = Path(__file__).parents[1] / "stored" / "game-2.aetherium"


@cache
def record_of(path):
    return saves.load(path, AETHERIUM).record


@cache
def random_game(seed):
    record = new_game(SAMPLE, seed)
    record.act(default_begin(SAMPLE, "skirmish"))
    play_on(record, (Seat.RANDOM, Seat.RANDOM), Random(seed))
    return record


def first(kind, wanted=lambda event: True):
    """The position before such an event in a stored game or else a random one, and its step."""
    stored = map(record_of, [*sorted(REPLAYS.glob("*.aetherium")), DEEPER])
    return next(
        (record.state_after(count), step)
        for record in chain(stored, map(random_game, range(30)))
        for count, step in enumerate(record.steps)
        if any(type(event) is kind and wanted(event) for event in step.events)
    )


def a_kill():
    return first(events.Struck, lambda event: event.hit and not event.stability)


@pytest.fixture
def heard(monkeypatch):
    sounds = []
    monkeypatch.setattr(speaker, "play", sounds.append)
    return sounds


@pytest.fixture
def view(qtbot):
    settings().animation = True
    view = BoardView()
    qtbot.addWidget(view)
    view.resize(420, 420)
    view.show()
    return view


@pytest.fixture
def playback(view):
    playback = Playback(view)
    playback.told = []
    playback.shown.connect(playback.told.append)
    playback.finished.connect(lambda: playback.told.append("finished"))
    yield playback
    playback.skip()


def begin(playback, before, *steps):
    playback.parent().present(scenery_of(steps[-1].state))
    playback.play(before, steps)


def next_beat(playback):
    playback.clock.setCurrentTime(playback.clock.duration())


@pytest.mark.parametrize(
    "kind",
    [
        *(setup.Laid, setup.SetDown, events.TokenLaid, events.Entered, events.Moved),
        *(events.Followed, events.Pushed, events.PushBlocked, events.Shifted, events.SchemaSet),
        *(events.Attacked, events.Struck, events.Deleted, events.Ran, events.Repaired),
        *(events.HurtByNoise, events.Captured, events.ControlSet, events.Escaped),
        *(events.CacheDownloaded, events.CacheDropped, events.CachePickedUp),
        *(events.Damaged, events.Gained, events.StatusGained, events.StatusLost),
        *(events.TerrainChanged, events.Pulled, events.Swapped, events.Jumped),
        *(events.TokenSet, events.TerrainSet),
    ],
)
def test_each_event_moves_something_and_leaves_the_board_as_presented(view, playback, kind):
    before, step = first(kind)
    begin(playback, before, step)
    moved = False
    while playback.playing:
        frames = []
        for share in (0.2, 0.6):
            playback.clock.setCurrentTime(int(share * playback.clock.duration()))
            frames.append(view.viewport().grab().toImage())
        moved |= type(playback.told[-1]) is kind and frames[0] != frames[1]
        next_beat(playback)
    assert moved
    assert playback.told == [*step.events, "finished"]
    assert view.board.shown == scenery_of(step.state)
    assert not any(item.pos().manhattanLength() or item.rotation() for item in view.board.items())


def test_a_model_is_hit_and_only_then_deleted(view, playback, heard):
    before, step = a_kill()
    target, healths = step.events[0].model, []
    begin(playback, before, step)
    while playback.playing:
        healths.append(next((f.health for f in view.board.shown.figures if f.key == target), None))
        next_beat(playback)
    assert healths[0] > 0 and healths[1:] == [0, None]
    assert heard[1] in (Sound.HIT, Sound.CRITICAL) and heard[2] is Sound.DELETE


def test_steps_queue_up_and_play_in_order_by_the_clock(qtbot, view, playback):
    record, settings().speed = record_of(REPLAYS / "tutorial-planned.aetherium"), 4
    for count in range(len(record.steps) - 3, len(record.steps)):
        begin(playback, record.state_after(count), record.steps[count])
    qtbot.waitUntil(lambda: not playback.playing)
    told = [event for event in playback.told if event != "finished"]
    assert told == [event for step in record.steps[-3:] for event in step.events]
    assert playback.clock.state() == playback.clock.State.Stopped


@pytest.mark.parametrize("by_key", [False, True])
def test_a_press_that_skips_much_does_nothing_else(view, playback, heard, by_key):
    clicked, tool = [], Tool()
    tool.release = clicked.append
    view.use(tool)
    QTest.keyClick(view, Qt.Key.Key_Right)

    def press():
        if by_key:
            QTest.keyClick(view, Qt.Key.Key_Return)
        else:
            QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(200, 200))

    before, step = a_kill()
    begin(playback, before, step)
    press()
    assert (playback.told, clicked, len(heard)) == ([*step.events, "finished"], [], 1)
    begin(playback, *first(events.Moved))
    press()
    assert not playback.playing and len(clicked) == 1


def test_speed_shortens_a_beat(playback):
    lengths = []
    for settings().speed in (1, 4):
        begin(playback, *first(events.Captured))
        lengths.append(playback.clock.duration())
        playback.skip()
    assert lengths[0] == 4 * lengths[1]


def test_with_motion_off_it_is_over_at_once_and_the_deed_is_heard_and_marked(playback, heard):
    settings().animation = False
    before, step = a_kill()
    begin(playback, before, step)
    assert playback.told == [*step.events, "finished"] and not playback.playing
    assert Sound.DELETE in heard
    assert set(scenery_of(step.state, lately([step])).remarks) == {step.events[0].squares[-1]}


def test_each_round_and_each_change_of_score_is_news():
    record = record_of(REPLAYS / "server-control-planned.aetherium")
    pairs = pairwise(record.steps)
    news = [each for a, b in pairs for each in news_between(a.state, b.state)]
    assert [each.urgent for each in news if not each.scores] == [False] * 4 + [True]
    scores = [each.scores for each in news if each.scores]
    assert scores and [old for old, _ in scores[1:]] == [new for _, new in scores[:-1]]


def test_a_change_of_score_names_the_objectives_that_made_it():
    record = record_of(REPLAYS / "server-control-planned.aetherium")
    scored = [
        (news.title, a.state, b.state)
        for a, b in pairwise(record.steps)
        for news in news_between(a.state, b.state)
        if news.scores
    ]
    assert scored
    for title, before, after in scored:
        for old, new in zip(objectives.itemised(before), objectives.itemised(after), strict=True):
            assert (wording.score_label(new.goal, after.table) in title) == (
                old.points != new.points
            )


def test_each_recalibration_with_the_node_held_is_news_and_the_last_but_one_is_urgent():
    record = new_game(built_in(), 1)
    record.act(default_begin(built_in(), "critical-node"))
    record.settle()
    for action in finish(record.state, Random(1)):
        record.act(action)
    record.act(OverrideControl(record.state.layout.nodes[0].at, 1))
    start = len(record.steps)
    while not (state := record.state).outcome:
        record.act(
            EndActivation() if state.activation else OrderPad(state.side(state.player).order)
        )
    news = [
        each for a, b in pairwise(record.steps[start:]) for each in news_between(a.state, b.state)
    ]
    held = [each for each in news if each.sound is Sound.SCORE and not each.scores]
    assert [each.urgent for each in held] == [False, True]


def test_a_deleted_model_leaves_its_outline_and_its_loss():
    _, step = a_kill()
    struck = next(event for event in step.events if isinstance(event, events.Struck))
    scenery = scenery_of(step.state, step.events)
    (fallen,) = scenery.fallen
    assert (fallen.key, fallen.at) == (struck.model, struck.squares[-1])
    assert scenery.remarks[fallen.at] == f"−{struck.damage}"


def test_nothing_is_previewed_until_the_board_has_caught_up(view, playback):
    hovered, view.tool = [], Tool()
    view.tool.hover = hovered.append
    begin(playback, *a_kill())
    view.point_at(Square(3, 3))
    assert playback.playing and not hovered
    playback.skip()
    assert hovered[-1] == Square(3, 3)


def test_news_shows_with_motion_off_until_a_key_is_pressed(view, playback):
    settings().animation = False
    record = record_of(REPLAYS / "server-control-planned.aetherium")
    begin(playback, record.first, *record.steps[:80])
    assert playback.news.isVisible()
    QTest.keyClick(view, Qt.Key.Key_Escape)
    assert not playback.news.isVisible()


def test_the_computer_waits_until_its_last_action_has_been_shown(qtbot, window):
    record = new_game(built_in(), 1)
    record.act(replace(default_begin(built_in(), "tutorial"), seats=(Seat.RANDOM, Seat.RANDOM)))
    record.settle()
    settings().animation, page = True, window.game
    page.presenter.computer.pause = 0
    window.show_page("game")
    clock = page.playback.clock
    clock.stateChanged.connect(lambda now, _: now == clock.State.Running and clock.setLoopCount(-1))
    page.document.open(record)
    qtbot.waitUntil(lambda: page.playback.playing, timeout=30_000)
    count = len(record.steps)
    qtbot.waitUntil(lambda: bool(page.presenter.computer._plan), timeout=30_000)
    qtbot.wait(50)
    assert len(record.steps) == count
    page.playback.skip()
    qtbot.waitUntil(lambda: len(record.steps) > count)
