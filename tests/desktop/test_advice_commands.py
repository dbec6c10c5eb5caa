"""`hint`, `review`, and the battle report."""

import json
import re
from base64 import b64decode
from functools import partial
from html.parser import HTMLParser
from itertools import groupby

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter

from desktop.board import ink
from desktop.board.lines import draw_lines, line_area, ways
from desktop.export import report
from operations.aetherium.play.actions import OrderPad
from operations.aetherium.play.events import Moved
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Play
from operations.aetherium.review import summary
from operations.aetherium.review.activations import activations
from operations.aetherium.review.lines import line_of
from operations.aetherium.setup.boot import Begin
from operations.storage import saves
from tests.desktop.test_commands import LAYOUTS
from tests.operations.aetherium.review.games import QUICK, replayed, stored
from tests.released import REPLAYS, STORED

SIDE = STORED / "remote-1" / "game-1.aetherium"


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    quick = partial(summary.review, positions=QUICK)
    for module in ("desktop.cli.review", "desktop.export.report"):
        monkeypatch.setattr(f"{module}.review", quick)
        monkeypatch.setattr(f"{module}.cores", lambda: 1)


def cut(source, lines, folder):
    path = folder / f"{source.stem}-{lines}.aetherium"
    path.write_bytes(b"".join(source.read_bytes().splitlines(keepends=True)[:lines]))
    return path


def loaded(path):
    opened = saves.load(path, AETHERIUM)
    assert (opened.damage, opened.warnings) == (None, [])
    return opened.record


def stage(state):
    return type(state), isinstance(state, Play) and state.phase, bool(state.roll)


@pytest.mark.parametrize(
    "source", [REPLAYS / "late-entry.aetherium", STORED / "game-1-tokens.aetherium"]
)
def test_a_hint_can_be_appended_to_its_file_in_every_phase(run, tmp_path, source):
    record = loaded(source)
    counts = {stage(record.state_after(n)): n for n in reversed(range(len(record.steps) + 1))}
    paths = [cut(source, count + 1, tmp_path) for count in counts.values()]
    before = [path.read_bytes() for path in paths]
    status, out, _ = run("hint", *paths, "--level", "easy", "--json")
    assert (status, [path.read_bytes() for path in paths]) == (0, before)
    assert len(paths) > 5
    for path, line in zip(paths, out.splitlines(), strict=True):
        hint, state = json.loads(line), loaded(path).state
        assert list(hint) == ["file", "player", "actions", "reason"]
        assert (hint["file"], hint["player"]) == (str(path), to_act(state))
        assert bool(hint["actions"]) == bool(hint["player"])
        assert hint["reason"]
        assert not any({"tile", "turns"} & set(action) for action in hint["actions"])
        with path.open("a") as file:
            file.writelines(f"{json.dumps(action)}\n" for action in hint["actions"])
        after = loaded(path).state
        if hint["player"] and isinstance(state, Play) and state.activation:
            assert after.roll or not after.activation or after.activations > state.activations


def test_a_hint_repeats_and_owes_nothing_to_the_other_pad_or_the_dice(run, tmp_path):
    record = stored("system-purge-planned")
    first = activations(record.steps)[0]
    actions = [step.action for step in record.steps[: first.start]]
    index = next(
        n
        for n, action in enumerate(actions)
        if isinstance(action, OrderPad) and record.state_after(n).player != first.player
    )
    other = [*actions[:index], OrderPad(actions[index].programs[::-1]), *actions[index + 1 :]]
    hints = []
    for seed, line in enumerate((actions, other)):
        record.seed = seed
        saves.save(replayed(record, line), path := tmp_path / "game.aetherium")
        hints.append(run("hint", path, "--level", "normal", "--seed", 3))
    assert hints[0] == hints[1]
    assert '{"do": ' in hints[0][1]


@pytest.mark.parametrize("command", ["hint", "review"])
def test_a_bad_file_is_named_and_does_not_stop_the_others(run, tmp_path, command):
    good = cut(REPLAYS / "tutorial-planned.aetherium", 1, tmp_path)
    (damaged := tmp_path / "damaged.aetherium").write_bytes(good.read_bytes() + b'{"do": "fly"}\n')
    bad = [
        tmp_path / "gone.aetherium",
        damaged,
        STORED / "voyage-1.voyage",
        LAYOUTS / "edge-of-three.json",
        cut(SIDE, 120, tmp_path),  # the friend has not agreed to advice
    ]
    status, out, err = run(command, *bad, good, "--json")
    assert status == 2
    assert [json.loads(line)["file"] for line in out.splitlines()] == [str(good)]
    assert all(str(path) in line for path, line in zip(bad, err.splitlines(), strict=True))


def test_with_a_friends_consent_there_are_hints_for_this_side_alone(run, tmp_path):
    paths = [cut(SIDE, lines, tmp_path) for lines in range(260, 330, 7)]
    status, out, _ = run("hint", *paths, "--level", "easy", "--json")
    assert (status, {json.loads(line)["player"] for line in out.splitlines()}) == (0, {1, None})


def test_review_gives_the_documented_object(run, tmp_path):
    source = REPLAYS / "avatar-assassination-planned.aetherium"
    status, out, _ = run("review", source, cut(source, 5, tmp_path), "--json")
    whole, setup = map(json.loads, out.splitlines())
    record = loaded(source)
    assert status == 0
    assert list(whole) == ["file", "accuracy", "luck", "activations", "moments"]
    assert [(each["player"], each["program"]) for each in whole["activations"]] == [
        (each.player, each.card.id) for each in activations(record.steps)
    ]
    for each in whole["activations"]:
        assert list(each) == ["player", "program", "chance", "mark"]
        assert 0 <= each["chance"] <= 1
        assert each["mark"] in (None, "inaccuracy", "mistake", "blunder")
    assert whole["activations"][-1]["chance"] == (record.state.outcome.winner == 1)
    assert all(0 <= each <= 100 for each in whole["accuracy"])
    assert any(whole["luck"])
    assert list(setup.values())[1:] == [[100, 100], [0, 0], [], []]
    numbers = [each["activation"] for each in whole["moments"]]
    assert numbers == sorted(set(numbers)) != []
    for each in whole["moments"]:
        assert list(each) == ["activation", "player", "kind", "reason"]
        assert each["player"] == whole["activations"][each["activation"] - 1]["player"]
        assert each["kind"] in ("good", "error", "luck") and each["reason"]


def test_review_in_words_has_every_activation_and_says_whose_estimates(run, tmp_path):
    path = cut(REPLAYS / "overrides-1.aetherium", 70, tmp_path)
    status, out, _ = run("review", path)
    assert status == 0
    assert summary.ESTIMATES in out
    assert all(each.story in out for each in activations(loaded(path).steps))


class Parsed(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def test_a_report_is_whole_in_itself_and_keeps_the_players_text_as_text(run, tmp_path):
    names, comment = ('<script>"Ann"', "<img src=x onerror=y>"), "</blockquote><iframe> & so"
    record = stored("tutorial-random")
    record = replayed(
        record,
        [
            replace(step.action, names=names) if isinstance(step.action, Begin) else step.action
            for step in record.steps
        ],
    )
    played = activations(record.steps)
    places = 1, played[3].start, len(record.steps)
    for count in places:
        record.mark(record.step_after(count), f"{comment} {count}.")
    saves.save(record, path := tmp_path / "game.aetherium")
    out = tmp_path / "report.HTML"
    assert run("export", path, "--out", out)[0] == 0
    page = Parsed(out)
    assert not {"script", "iframe", "link"} & {tag for tag, _ in page.tags}
    assert not page.values("onerror")
    assert all(text in page.text for text in (*names, summary.ESTIMATES))
    assert [page.text.count(f"{comment} {count}.") for count in places] == [1, 1, 1]
    assert all(each.story in page.text for each in played)
    assert {link[1:] for link in page.values("href")} <= set(page.values("id"))
    rounds = len(list(groupby(each.round for each in played)))
    assert len(page.values("src")) > 1 + rounds  # and two for each moment
    for source in (*page.values("src"), *re.findall(r"url\((.*?)\)", page.text)):
        assert not QImage.fromData(b64decode(source.partition(";base64,")[2])).isNull()


def test_the_report_of_a_game_in_play_is_the_same_whatever_its_secrets(tmp_path):
    record = stored("service-denial-planned")
    actions = [step.action for step in record.steps[: activations(record.steps)[0].end]]
    other = [
        OrderPad(a.programs[:1] + a.programs[:0:-1]) if isinstance(a, OrderPad) else a
        for a in actions
    ]
    assert other != actions
    for name, line in (("a", actions), ("b", other)):
        record.seed += 1
        report.export_report(replayed(record, line).steps, {}, tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_every_line_of_a_game_can_be_drawn(qapp):
    decisions = [d for each in activations(stored("overrides-2").steps) for d in each.decisions]
    lines = [line_of(each.view, each.actions) for each in decisions]
    moves = [event for line in lines for event in line.events if isinstance(event, Moved)]
    assert any(len(set(path)) == 1 for move in moves for _, path in move.paths)
    for line in lines:
        image = QImage(32, 32, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            draw_lines(painter, line, lines[0])
        assert all(line_area(line).contains(ink.centre(each.at)) for each in line.before.acting)


def test_an_arrow_leads_to_wherever_a_line_takes_a_model_even_on_a_schema():
    played, rides = activations(stored("service-denial-random").steps), 0
    for line in (line_of(d.view, d.actions) for each in played for d in each.decisions):
        walked = {id for e in line.events if isinstance(e, Moved) for id, _ in e.paths}
        pairs = zip(line.before.models, line.after.models, strict=True)
        moved = [new for old, new in pairs if old.bit and new.bit and old.at != new.at]
        for model in moved:
            if len(moved) < 4 or model.id in line.before.active.models:
                assert model.footprint in [way[-1] for way, _ in ways(line)]
                rides += model.id not in walked
    assert rides


def test_a_report_needs_a_game_that_has_begun_and_a_friends_consent(run, tmp_path):
    source, out = REPLAYS / "late-entry.aetherium", tmp_path / "report.html"
    for path in (cut(source, 1, tmp_path), cut(SIDE, 120, tmp_path)):
        assert (run("export", path, "--out", out)[0], out.exists()) == (2, False)
    assert (run("export", cut(source, 6, tmp_path), "--out", out)[0], out.exists()) == (0, True)


def test_the_window_is_told_when_a_report_cannot_be_written(window, asked, tmp_path):
    steps = stored("tutorial-planned").steps[:12]
    asked.paths = [tmp_path / "gone" / "a.html", tmp_path / "b"]
    assert report.ask_report(window, steps, {}) is None
    assert len(asked.messages) == 1
    assert report.ask_report(window, steps, {}) == tmp_path / "b.html"
    assert (tmp_path / "b.html").exists()
