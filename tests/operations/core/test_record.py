from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from operations.core import limits
from operations.core.dice import Die, Roll, Rolled
from operations.core.record import Note, Picture
from operations.core.rules import Refusal
from operations.core.tally import DieTally, tallies
from operations.core.tree import Cursor
from operations.storage import saves
from tests.operations.core.toy import TOY, Add, Throw, actions_of, played

RUNS = st.lists(st.builds(Add, st.integers(0, 9)) | st.just(Throw()), max_size=20)

# Chi-square is below this 999 times in 1,000, by degrees of freedom.
CRITICAL = {3: 16.27, 5: 20.52, 7: 24.32, 9: 27.88, 11: 31.26, 19: 43.82, 35: 66.62}


def chi_square(counts, kinds):
    fair = sum(counts.values()) / len(kinds)
    return sum((counts[kind] - fair) ** 2 / fair for kind in kinds)


@pytest.mark.parametrize("die", Die)
def test_each_die_is_fair_along_a_game_and_across_games(die):
    roll = Roll("Test", (die,))
    along = Counter(roll.throw(7, number).faces[0] for number in range(12_000))
    across = Counter(roll.throw(seed, 0).faces[0] for seed in range(12_000))
    for counts in (along, across):
        assert set(counts) == set(die.faces)
        assert chi_square(counts, die.faces) < CRITICAL[len(die.faces) - 1]


def test_one_die_says_nothing_of_its_neighbour_or_of_the_next_roll():
    rolls = [Roll("Test", (Die.D6, Die.D6)).throw(7, number).faces for number in range(20_000)]
    pairs = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    in_turn = Counter((a[0], b[0]) for a, b in zip(rolls[::2], rolls[1::2], strict=True))
    assert chi_square(Counter(rolls), pairs) < CRITICAL[35]
    assert chi_square(in_turn, pairs) < CRITICAL[35]


def test_the_dice_of_a_stored_seed_never_change():
    roll = Roll("Test", (Die.D4, Die.D12, Die.D20, Die.D00))
    assert [roll.throw(2014, number).faces for number in range(2)] == [
        (1, 3, 8, 100),
        (2, 3, 3, 80),
    ]


def test_the_next_hundred_rolls_are_the_same_after_a_save_and_load(tmp_path):
    record = played(Throw(), Add(3), Throw(), Throw())
    record.undo()
    saves.save(record, tmp_path / "a")
    reloaded = saves.load(tmp_path / "a", TOY).record
    for each in (record, reloaded):
        for _ in range(100):
            each.act(Throw())
            each.settle()
    assert actions_of(reloaded) == actions_of(record)
    assert len({step.action for step in record.steps}) > 50


def test_undo_does_not_roll_again():
    record = played(Throw())
    first = record.steps[-1].action
    record.undo()
    record.act(Add(1))
    record.act(Throw())
    assert record.throw() == first


@given(RUNS)
def test_undo_and_redo_are_exact_inverses(actions):
    record = played(*actions)
    states = [played(*actions[:count]).state for count in range(len(actions) + 1)]
    for state in reversed(states):
        assert record.state == state
        record.undo()
    assert not record.steps
    for state in states:
        assert record.state == state
        record.redo()
    assert actions_of(record) == actions_of(played(*actions))


def test_a_new_action_ends_redo_and_undo_spares_writing():
    record = played(Add(1), Add(2))
    record.keep(Note("a", "mine"))
    record.undo()
    record.act(Add(5))
    record.redo()
    assert (record.state.total, record.notes["a"].text) == (6, "mine")


def test_a_branch_has_the_same_dice_and_a_life_of_its_own():
    record = played(Throw(), Throw())
    branch = record.branch(2)
    branch.act(Throw())
    branch.keep(Note("a", "mine"))
    assert branch.throw() == record.steps[-1].action
    assert (len(record.steps), record.notes) == (4, {})


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        (Add(1), "dice"),
        (Rolled((1,)), "dice"),
        (Rolled((21, 1)), "dice"),
        (Rolled((20, 6)), "most"),
    ],
)
def test_a_refusal_changes_nothing(action, rule):
    record = played(most=10)
    record.act(Throw())
    with pytest.raises(Refusal) as refused:
        record.act(action)
    assert refused.value.fault.rule == rule
    assert actions_of(record) == [Throw()]


@pytest.mark.parametrize("action", [Add(1, "x" * 21), Add(1, "\ud83d"), Throw("x" * 3_000_000)])
def test_an_action_that_could_not_be_read_back_is_refused(action):
    record = played()
    with pytest.raises(Refusal) as refusal:
        record.act(action)
    assert (refusal.value.fault.rule, record.steps) == ("limit", [])


def test_a_record_at_its_most_entries_still_reopens(monkeypatch):
    assert saves.MAX_LINES == limits.MAX_ENTRIES + 1
    monkeypatch.setattr(limits, "MAX_ENTRIES", 10)
    monkeypatch.setattr(saves, "MAX_LINES", 11)
    record = played(*[Add(1)] * 9)
    record.keep(Note("a", "first"))
    with pytest.raises(Refusal, match=" 10 "):
        record.act(Add(1))
    record.undo()
    with pytest.raises(Refusal, match=" 10 "):
        record.keep(Note("b", "the redo needs this room"))
    record.redo()
    record.keep(Note("a", "an entry that is there can still grow"))
    opened = saves.loads(saves.dumps(record), TOY, "a")
    assert (opened.damage, opened.record.notes) == (None, record.notes)


def test_a_record_at_its_greatest_size_still_reopens(tmp_path):
    record = played()
    with pytest.raises(Refusal, match="pictures"):
        for key in range(100):
            record.keep(Picture(str(key), bytes(1_400_000)))
    with pytest.raises(Refusal, match="64 MB"):
        for key in range(100):
            record.keep(Note(str(key), "棋\n" * 390_000))
    record.keep(Picture("0", b""))
    record.keep(Note("more", "棋\n" * 300_000))
    saves.save(record, tmp_path / "a")
    opened = saves.load(tmp_path / "a", TOY)
    assert opened.damage is None
    assert (opened.record.notes, opened.record.pictures) == (record.notes, record.pictures)


def test_tallies_count_each_rollers_dice():
    record = played()
    for who, faces in [("Ada", (4, 6)), ("Bo", (1, 6)), ("Ada", (2, 1))]:
        record.act(Throw(who, Die.D4))
        record.act(Rolled(faces, typed=True))
    assert tallies(record.steps) == [
        DieTally("Ada", Die.D4, (0, 1, 0, 1)),
        DieTally("Bank", Die.D6, (1, 0, 0, 0, 0, 2)),
        DieTally("Bo", Die.D4, (1, 0, 0, 0)),
    ]
    assert (tallies(record.steps)[0].average, tallies(record.steps)[0].fair_average) == (3, 2.5)


@pytest.mark.parametrize(
    ("die", "each", "usual"), [(Die.D6, 10, (5, 16)), (Die.D4, 25, (17, 34)), (Die.D4, 1, (0, 3))]
)
def test_the_usual_counts_are_the_binomial_interval(die, each, usual):
    assert DieTally("", die, (each,) * len(die.faces)).shares[0].usual == usual


def test_playing_on_after_an_undo_keeps_the_old_line_in_the_tree():
    record = played(Add(1), Add(2), Add(4))
    record.rewind(1)
    record.act(Add(10))
    assert (actions_of(record), record.undone) == ([Add(1), Add(10)], [])
    record.undo()
    assert [step.action for step in record.tip.next] == [Add(2), Add(10)]
    record.act(Add(2))
    record.redo()
    assert record.state.total == 7
    record.branch(1).act(Add(20))
    assert [step.action for step in record.steps[0].next] == [Add(2), Add(10)]


def test_another_cursor_on_the_tree_leaves_the_game_and_its_redo_alone():
    record = played(Add(1), Add(2))
    record.undo()
    other = Cursor(record.game, record.tip, 0)
    other.act(Add(5))
    other.undo()
    record.redo()
    other.redo()
    assert (record.state.total, other.state.total) == (3, 6)
