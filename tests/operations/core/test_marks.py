import json
from random import Random

import pytest

from operations.core import limits
from operations.core.rules import Refusal
from operations.storage import saves
from operations.storage.journal import Journal
from tests.operations.core.toy import TOY, Add, played
from tests.samples import moves_of


def line(*amounts):
    return tuple(map(Add, amounts))


def reopened(record):
    opened = saves.loads(saves.dumps(record), TOY, "a")
    assert (opened.damage, opened.warnings) == (None, [])
    return opened.record


def at(record, *amounts):
    step = record.step_after(0)
    for action in line(*amounts):
        step = step.then(action, TOY)
    return step


def marks(record):
    return {moves_of(step): step.comment for step in record.marks}


def written(record):
    return {(moves, text) for moves, text in marks(record).items() if text}


def test_variations_and_comments_follow_the_game_in_its_save_and_leave_it_as_it_was():
    record = played(*line(1, 2, 3))
    bare = saves.dumps(record)
    wanted = {(1, 7, 8): "", (1, 7, 9): "", (1, 2): "Here.", (1, 7): "Or here.", (): "First."}
    for amounts, text in wanted.items():
        record.mark(at(record, *amounts), text)
    assert saves.dumps(record).startswith(bare)
    again = reopened(record)
    assert marks(again) == {line(*amounts): text for amounts, text in wanted.items()}
    assert (moves_of(again), again.comments) == (line(1, 2, 3), {0: "First.", 2: "Here."})
    record.mark(at(record, 1, 2), "")
    record.unmark(*record.marks)
    assert saves.dumps(record) == bare


def test_an_undo_leaves_no_variation_but_for_what_was_written_beyond_it():
    record = played(*line(1, 2, 3, 4))
    record.rewind(3)
    assert not record.marks
    record.mark(record.tip, "Why?")
    record.rewind(1)
    record.redo()
    record.redo()
    assert reopened(record).comments == {3: "Why?"}
    record.rewind(1)
    record.act(Add(9))
    assert (marks(again := reopened(record)), again.comments) == ({line(1, 2, 3): "Why?"}, {})


@pytest.mark.parametrize("seed", range(8))
def test_a_recovery_copy_cut_after_any_line_opens_and_has_lost_no_comment(seed, tmp_path):
    random, record, path = Random(seed), played(*line(1, 2, 3)), tmp_path / "a"
    journal = Journal(record, path)
    for number in range(25):
        before, cut = written(record), path.read_text().count("\n")
        known = random.choice([record.tip, *record.marks])
        some = random.choice([record.step_after(0), *known.line()])
        match random.choice(["act", "keep", "comment", "undo", "promote"]):
            case "act":
                record.act(Add(random.randint(1, 2)))
            case "keep":
                step = some.then(Add(random.randint(1, 2)), TOY)
                record.mark(step, step.comment)
            case "comment" if not some.comment:
                record.mark(some, str(number))
            case "undo":
                record.rewind(random.randint(0, len(record.steps)))
            case "promote":
                record.rewind(fork := record.fork_of(known), keeping=True)
                for step in known.line(fork):
                    record.follow(step)
        assert journal.catch_up()
        lines = path.read_text().splitlines(keepends=True)
        for count in range(cut, len(lines) + 1):
            opened = saves.loads("".join(lines[:count]), TOY, "a")
            assert opened.damage is None and before <= written(opened.record)
        assert moves_of(opened.record) == moves_of(record)
        own = {moves: text for moves, text in marks(record).items() if text}
        own |= {moves_of(step): step.comment for step in record.marks if not record.holds(step)}
        assert marks(opened.record) == own


@pytest.mark.parametrize("bad", [7, {"do": "fly"}, {"do": "rewind", "keep": 0}, {"do": "add"}])
def test_a_damaged_variation_is_named_and_takes_nothing_else_with_it(bad):
    note = {"do": "note", "key": "a", "text": "", "after": 1, "line": [bad]}
    later = {"do": "note", "key": "b", "text": "Kept", "after": 2}
    text = saves.dumps(played(*line(1, 2))) + f"{json.dumps(note)}\n{json.dumps(later)}\n"
    opened = saves.loads(text, TOY, "a")
    assert (opened.fault.line, opened.fault.path[:2]) == (4, ("line", 0))
    assert written(opened.record) == {(line(1, 2), "Kept")}


def test_a_comment_outlives_damage_to_its_position():
    record = played(*line(1, 2, 3))
    record.mark(record.tip, "Kept")
    opened = saves.loads(saves.dumps(record).replace('"amount": 2', '"amount": "?"'), TOY, "a")
    assert opened.damage and written(opened.record) == {(line(1), "Kept")}


def test_the_limits_count_the_moves_of_variations(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 6)
    monkeypatch.setattr(limits, "MAX_MARKS", 1)
    record = played(*line(1, 2))
    record.mark(short := at(record, 5, 5), "")
    before = saves.dumps(record)
    with pytest.raises(Refusal):
        record.mark(at(record, 5, 5, 5, 5), "", instead_of=short)
    with pytest.raises(Refusal):
        record.mark(record.tip, "One too many")
    assert saves.dumps(record) == before
    record.act(Add(3))
    with pytest.raises(Refusal):
        record.act(Add(4))


def test_a_variation_that_breaks_a_rule_is_kept_as_far_as_it_can_be_played_with_its_words():
    moves = [{"do": "add", "amount": 4}, {"do": "rolled", "faces": [1]}]
    note = {"do": "note", "key": "a", "text": "Kept", "after": 1, "line": moves}
    opened = saves.loads(saves.dumps(played(*line(1, 2))) + json.dumps(note), TOY, "a")
    assert (opened.damage, len(opened.warnings)) == (None, 1)
    assert written(opened.record) == {(line(1, 4), "Kept")}
