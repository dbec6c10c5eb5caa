import json
from random import Random

import pytest

from operations.core import limits
from operations.core.margin import Margin, moves_of
from operations.core.rules import Refusal
from operations.storage import saves
from operations.storage.journal import Journal
from tests.operations.core.toy import TOY, Add, played


def line(*amounts):
    return tuple(map(Add, amounts))


def reopened(record):
    opened = saves.loads(saves.dumps(record), TOY, "a")
    assert (opened.damage, opened.warnings) == (None, [])
    return opened.record


def written(record):
    margin = Margin(record)
    lines = [margin.main, *margin.variations()]
    return {(each[:n], text) for each in lines for n, text in margin.comments(each).items()}


def test_variations_and_comments_follow_the_game_in_its_save_and_leave_it_as_it_was():
    record = played(*line(1, 2, 3))
    bare, margin = saves.dumps(record), Margin(record)
    margin.keep(line(1, 7, 8))
    margin.keep(line(1, 7, 9))
    margin.comment(line(1, 2), "Here.")
    margin.comment(line(1, 7), "Or here.")
    assert saves.dumps(record).startswith(bare)
    again = Margin(reopened(record))
    assert (again.main, again.variations()) == (line(1, 2, 3), [line(1, 7, 8), line(1, 7, 9)])
    assert (again.comments(), again.comments(line(1, 7, 9))) == ({2: "Here."}, {2: "Or here."})
    margin.delete(line(1, 7, 8))
    assert margin.comment_on(line(1, 7)) == "Or here."
    assert margin.comments_only_in(line(1, 7, 9)) == 1
    margin.delete(line(1, 7, 9))
    margin.comment(line(1, 2), "")
    assert saves.dumps(record) == bare


def test_a_variation_grows_and_shrinks_as_one_note():
    record = played(*line(1, 2))
    margin = Margin(record)
    assert margin.keep(line(1, 5)) and margin.keep(line(1, 5, 6), line(1, 5))
    assert (len(record.margin), margin.variations()) == (1, [line(1, 5, 6)])
    assert not margin.keep(line(1, 2), line(1, 5, 6))
    assert not record.margin


def test_an_undo_leaves_no_variation_but_for_what_was_written_beyond_it():
    record = played(*line(1, 2, 3, 4))
    Margin(record).rewind(3)
    assert not record.margin
    Margin(record).comment(line(1, 2, 3), "Why?")
    Margin(record).rewind(1)
    record.redo()
    record.redo()
    assert (Margin(record).variations(), Margin(record).comments()) == ([], {3: "Why?"})
    Margin(record).rewind(1)
    record.act(Add(9))
    margin = Margin(reopened(record))
    assert (margin.variations(), margin.comments()) == ([line(1, 2, 3)], {})
    assert margin.comment_on(line(1, 2, 3)) == "Why?"


def test_promoting_swaps_a_variation_with_the_game_and_each_keeps_its_comments():
    record = played(*line(1, 2, 3))
    margin = Margin(record)
    margin.keep(line(1, 7, 8))
    margin.comment(line(1, 7), "New")
    margin.comment(line(1, 2), "Old")
    before = written(record)
    margin.promote(line(1, 7, 8))
    assert (record.state.total, Margin(record).variations()) == (16, [line(1, 2, 3)])
    assert written(reopened(record)) == before


@pytest.mark.parametrize("seed", range(8))
def test_a_recovery_copy_cut_after_any_line_opens_and_has_lost_no_comment(seed, tmp_path):
    random, record, path = Random(seed), played(*line(1, 2, 3)), tmp_path / "a"
    journal = Journal(record, path)
    for number in range(25):
        margin, before, cut = Margin(record), written(record), path.read_text().count("\n")
        known = random.choice([margin.main, *margin.variations()])
        some = known[: random.randint(0, len(known))]
        match random.choice(["act", "keep", "comment", "undo", "promote"]):
            case "act":
                record.act(Add(random.randint(1, 2)))
            case "keep":
                margin.keep(some + line(random.randint(1, 2)))
            case "comment" if not margin.comment_on(some):
                margin.comment(some, str(number))
            case "undo":
                margin.rewind(random.randint(0, len(record.steps)))
            case "promote" if known != margin.main:
                margin.promote(known)
        assert journal.catch_up()
        lines = path.read_text().splitlines(keepends=True)
        for count in range(cut, len(lines) + 1):
            opened = saves.loads("".join(lines[:count]), TOY, "a")
            assert opened.damage is None and before <= written(opened.record)
        assert (moves_of(opened.record), opened.record.margin) == (moves_of(record), record.margin)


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
    Margin(record).comment(line(1, 2, 3), "Kept")
    opened = saves.loads(saves.dumps(record).replace('"amount": 2', '"amount": "?"'), TOY, "a")
    assert opened.damage and written(opened.record) == {(line(1), "Kept")}


def test_the_limits_count_the_moves_of_variations(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 6)
    monkeypatch.setattr(limits, "MAX_MARGIN", 1)
    record = played(*line(1, 2))
    margin = Margin(record)
    margin.keep(line(5, 5))
    before = saves.dumps(record)
    for moves, instead_of in ((line(5, 5, 5, 5), line(5, 5)), (line(1, 2), None)):
        with pytest.raises(Refusal):
            margin.keep(moves, instead_of) or margin.comment(moves, "One too many")
    assert saves.dumps(record) == before
    record.act(Add(3))
    with pytest.raises(Refusal):
        record.act(Add(4))
