from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from operations.core import limits
from operations.core.record import Note, Picture
from operations.storage import journal, saves
from operations.storage.files import FileError
from tests.operations.core.toy import TOY, Add, Throw, actions_of, played


@pytest.fixture
def record():
    record = played(Add(1), Throw("Zoë"), Add(2, "Spæce"), Throw())
    record.keep(Note("a", "Dear diary,\nwe flew.", "Day 1", ("p",)))
    record.keep(Picture("p", b"\x89PNG\0"))
    return record


def load(tmp_path, data):
    (tmp_path / "a.toy").write_bytes(data)
    return saves.load(tmp_path / "a.toy", TOY)


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_any_writing_comes_back_as_it_was(text):
    record = played()
    record.keep(Note("a", f"{text}\r\n\u2028\x85\0"))
    assert saves.loads(saves.dumps(record), TOY, "a").record.notes == record.notes


def test_half_an_emoji_does_not_stop_a_save():
    record = played()
    record.keep(Note("a", "so \ud83d"))
    assert saves.loads(saves.dumps(record), TOY, "a").record.notes["a"].text == "so \ufffd"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_save_that_has_been_through_an_editor_opens_whole(tmp_path, record, encoding, ending):
    opened = load(tmp_path, f"\n{saves.dumps(record)}".replace("\n", ending).encode(encoding))
    assert (opened.damage, opened.warnings) == (None, [])
    assert actions_of(opened.record) == actions_of(record)
    assert (opened.record.notes, opened.record.pictures) == (record.notes, record.pictures)


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=12))
def test_no_writing_is_too_odd_to_be_read_back(text):
    record = played()
    record.keep(note := Note(text, text))
    assert saves.loads(saves.dumps(record), TOY, "a").record.notes == {text: note}


def test_a_save_cut_off_at_any_byte_gives_every_whole_line(record):
    text = saves.dumps(record)
    for length in range(text.index("\n"), len(text)):
        opened = saves.loads(text[:length], TOY, "a")
        lines = text[: length + 1].count("\n")
        assert actions_of(opened.record) == actions_of(record)[: max(lines - 2, 0)]
        assert (opened.damage is None) == ("\n" in text[length - 1 : length + 1])


def test_damage_is_located_and_writing_outlives_it(tmp_path, record):
    lines = saves.dumps(record).encode().split(b"\n")
    lines[3] = bytes(20)
    damaged = b"\n".join(lines)
    opened = load(tmp_path, damaged)
    assert (opened.fault.line, opened.fault.column) == (4, 1)
    assert actions_of(opened.record) == [Add(1)]
    assert (opened.record.notes, opened.record.pictures) == (record.notes, record.pictures)
    assert (tmp_path / "a.toy").read_bytes() == damaged


def test_an_illegal_action_is_damage():
    text = saves.dumps(played(Add(1), Add(2), most=5)).replace('"amount": 2', '"amount": 9')
    opened = saves.loads(text, TOY, "a")
    assert (opened.fault.line, actions_of(opened.record)) == (3, [Add(1)])
    assert not isinstance(opened.fault, saves.AppFault)


def test_a_fault_in_the_rules_does_not_cost_the_game_before_it():
    def apply(state, action):
        return TOY.apply(state, Add(2 // (action.amount - 2)))

    opened = saves.loads(saves.dumps(played(Add(1), Add(2))), replace(TOY, apply=apply), "a")
    assert isinstance(opened.fault, saves.AppFault)
    assert len(opened.record.steps) == 1


@pytest.mark.parametrize(
    ("old", "new", "path", "named"),
    [
        ('"version": 1', '"version": 27', (), "27"),
        ('"toy"', '"coiled-voyage"', (), "coiled-voyage"),
        ('"seed": 1', '"seed": "one"', ("seed",), "one"),
        ('"start"', '"begin"', (), "start"),
    ],
)
def test_a_bad_heading_is_refused_by_name(record, old, new, path, named):
    with pytest.raises(FileError, match=named) as raised:
        saves.loads(saves.dumps(record).replace(old, new, 1), TOY, "a")
    assert raised.value.fault.path == path


def test_an_old_save_passes_through_each_upgrade_since_its_version():
    def doubled(line):
        match line:
            case {"do": "add", "amount": amount}:
                return line | {"amount": 2 * amount}
            case {"start": {"most": most}}:
                return line | {"start": {"most": 2 * most}}
        return line

    first = saves.dumps(played(Add(1), Add(2), most=5))
    second = replace(TOY, version=2, upgrades={1: doubled})
    migrated = saves.loads(first, second, "a").record
    assert (migrated.state.total, migrated.state.most) == (6, 10)
    assert saves.loads(saves.dumps(migrated), second, "a").record.state == migrated.state
    third = replace(TOY, version=3, upgrades={1: doubled, 2: doubled})
    for text in (first, saves.dumps(migrated)):
        assert saves.loads(text, third, "a").record.state.total == 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("tail", [b"", bytes(4095), b"\x81\xff"], ids=["cut", "zeros", "rubbish"])
def test_a_save_cut_off_inside_a_character_keeps_the_writing_before_it(tmp_path, encoding, tail):
    record = played()
    record.keep(first := Note("a", "Café שלום 棋 🎲"))
    record.keep(Note("b", "🚀"))
    data = saves.dumps(record).removesuffix('"}\n').encode(encoding)
    opened = load(tmp_path, data[:-1] + tail)
    assert (opened.record.notes, opened.fault.line) == ({"a": first}, 3)


def test_files_past_a_limit_are_refused_before_they_are_replayed(tmp_path):
    heading, add = saves.dumps(played(Add(1))).encode().splitlines(keepends=True)
    with pytest.raises(FileError, match="100,001"):
        load(tmp_path, heading + add * (limits.MAX_ENTRIES + 1))
    assert "4 MB" in load(tmp_path, heading + b"[" * (limits.MAX_LINE + 1)).damage
    with (tmp_path / "a.toy").open("wb") as file:
        file.truncate(limits.MAX_SAVE + 1)
    with pytest.raises(FileError, match="128 MB"):
        saves.load(tmp_path / "a.toy", TOY)


def test_a_journal_stops_before_the_file_outgrows_the_reader(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "MAX_LINES", 5)
    kept = journal.Journal(record := played(Add(1)), tmp_path / "a")
    for change in (lambda: record.act(Add(2)), lambda: record.act(Add(3)), record.undo):
        change()
        assert kept.catch_up()
    record.act(Add(4))
    assert not kept.catch_up()
    reopened = saves.load(tmp_path / "a", TOY).record
    assert reopened.state.total == 3
    reopened.redo()
    assert reopened.state.total == 6
