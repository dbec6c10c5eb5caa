import json
import zlib
from collections import Counter
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from desktop.cli.main import main
from operations.aetherium.learn import course, mining
from operations.aetherium.learn.puzzle_code import from_code, puzzle_code
from operations.aetherium.learn.puzzles import Difficulty, Puzzle, Theme, dailies, daily, puzzles
from operations.aetherium.learn.solving import solve
from operations.aetherium.learn.variety import likeness
from operations.aetherium.model.pack import built_in
from operations.aetherium.play import legal, objectives, referee, threats
from operations.aetherium.play.actions import EndActivation
from operations.storage.files import FileError
from operations.storage.spelling import spelled
from operations.storage.typed import plain
from tests.operations.aetherium.play.test_stored import STORED

DAY = date(2027, 1, 2)


def test_the_referee_plays_every_solution_to_its_goal_with_no_roll():
    assert len(puzzles()) == 100
    for number, puzzle in enumerate(puzzles() + dailies(), 1):
        assert puzzle.is_sound(), number
        assert (puzzle.theme, puzzle.difficulty) == puzzle.listed_as, number
        assert not any(legal.attacks(state) for state, _ in puzzle.steps()), number


def test_the_obvious_line_fails_in_every_one():
    for number, puzzle in enumerate(puzzles() + dailies(), 1):
        found = solve(puzzle, puzzle.record().state, most_tricks=puzzle.obvious_tricks)
        assert (found.complete, found.line) == (True, None), number


def test_the_boards_threats_agree_with_every_rescues_verdict():
    for puzzle in (each for each in puzzles() + dailies() if each.needs_ending):
        *_, (state, end) = puzzle.steps()
        ended, _ = referee.apply(state, end)
        (avatar,) = objectives.named(state, puzzle.operation.goals[0], 1)
        assert avatar.at not in threats.danger(state, 1, state.acting[0])
        assert avatar.at not in threats.danger(ended, 1)


def test_they_are_graded_and_varied():
    themes, grades = zip(*(each.listed_as for each in puzzles()), strict=True)
    assert sum(count >= 5 for count in Counter(themes).values()) >= 6
    assert set(themes) == set(Theme)
    assert list(grades) == sorted(grades)
    assert min(grades.count(each) for each in Difficulty) >= 20
    assert len({likeness(each) for each in puzzles()}) == 100
    assert len({(each.operation.layout.schemas, each.theme) for each in puzzles()}) == 100
    assert not any(each.is_one_press for each in puzzles() + dailies())
    assert max(Counter(each.operation.programs[0].program for each in puzzles()).values()) < 10


def test_an_id_is_that_of_its_own_position_so_no_solved_mark_can_pass_to_another():
    for each in puzzles() + dailies():
        assert each.id == Puzzle(operation=each.operation, solution=each.solution).id


def test_the_miner_leaves_a_twin_until_the_pack_has_nothing_new(monkeypatch):
    first, second = puzzles()[:2]
    twin = replace(first, operation=replace(first.operation, summary="Again."))
    games = iter([[first, twin], [second]])
    monkeypatch.setattr(mining, "_from_game", lambda *_: next(games, []))
    assert list(mining.mine(built_in(), 1)) == [first, second, twin]


def test_a_change_of_cards_that_breaks_one_is_noticed():
    house = replace(built_in().house, shift_small=9, shift_medium=9, shift_large=9)
    puzzle = next(each for each in puzzles() if each.listed_as[0] is Theme.SHIFT)
    assert not replace(puzzle, pack=replace(built_in(), house=house)).is_sound()


def test_an_avatar_is_saved_only_once_the_activation_ends_out_of_danger():
    puzzle = next(each for each in puzzles() if each.listed_as[0] is Theme.RESCUE)
    assert not replace(puzzle, solution=puzzle.solution[:-1]).is_sound()
    record = puzzle.record()
    record.act(EndActivation())
    assert puzzle.lacking(record.state)
    assert puzzle.dangers(record.state)


def test_the_days_have_puzzles_of_their_own_and_a_streak_counts_those_in_a_row():
    two_months = {daily(DAY + timedelta(days)).operation for days in range(61)}
    assert len(two_months - {each.operation for each in puzzles()}) == 61
    done = {course.daily_id(DAY - timedelta(days)) for days in (1, 2, 4)}
    assert course.streak(done, DAY) == 2
    assert course.streak(done | {course.daily_id(DAY)}, DAY) == 3
    assert course.streak(done, DAY + timedelta(1)) == 0


def test_a_code_survives_a_chat_and_fits_in_one():
    assert max(len(puzzle_code(each)) for each in puzzles()) < 2000
    puzzle = puzzles()[-1]
    code = puzzle_code(puzzle).lower()
    wrapped = "\n> ".join(code[n : n + 60] for n in range(0, len(code), 60))
    got = from_code(f"Try this one:\n> {wrapped}\nGood luck!")
    assert (got.id, got.solution) == (puzzle.id, puzzle.solution)


def test_a_released_code_opens():
    assert from_code((STORED / "puzzle-code-1.txt").read_text(encoding="utf-8")).task


def coded(data):
    return f"AETHPUZZLE1-{spelled(zlib.compress(json.dumps(data).encode()))}"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda p: "hello", "there is none"),
        (lambda p: puzzle_code(p)[:-40], "part of it is missing"),
        (lambda p: puzzle_code(p)[:60] + "AAAA" + puzzle_code(p)[64:], "damaged"),
        (lambda p: puzzle_code(p).replace("1-", "2-", 1), "newer release"),
        (lambda p: coded(p.data() | {"pad": " " * 5_000_000}), "limit"),
        (lambda p: "AETHPUZZLE1-" + "7" * 3_000_000, "Copy the whole code"),
        (lambda p: coded({"operation": 3}), "holds no puzzle"),
        (lambda p: coded(p.data() | {"solution": [{"do": "end-activation"}]}), "cannot be solved"),
        (lambda p: coded(p.data() | {"operation": plain(built_in().operations[1])}), "cannot be"),
    ],
)
def test_a_bad_code_is_refused_with_its_cause(spoil, cause):
    with pytest.raises(FileError, match=cause):
        from_code(spoil(puzzles()[0]))


def test_the_command_writes_games_that_its_solutions_finish(tmp_path, capsys):
    assert main(["puzzles", "--count", "2", "--out", str(tmp_path), "--seed", "2", "--json"]) == 0
    rows = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [list(row) for row in rows] == [["file", "player", "theme", "goal", "solution"]] * 2
    for number, row in enumerate(rows, 1):
        path = tmp_path / f"puzzle-0{number}.aetherium"
        assert row["file"] == str(path)
        with path.open("a", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(line)}\n" for line in row["solution"])
        assert main(["replay", str(path), "--json"]) == 0
        replayed = json.loads(capsys.readouterr().out)
        assert replayed["winner"] == (None if row["theme"] == "rescue" else row["player"])


def test_the_command_gives_up_on_a_pack_that_yields_none(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(mining, "BARREN_GAMES", 1)
    text = (STORED / "aetherium-pack-1.toml").read_text(encoding="utf-8")
    still = [f"{x.split('=')[0]}= 99" if x.startswith("shift_") else x for x in text.splitlines()]
    (pack := tmp_path / "still.toml").write_text("\n".join(still), encoding="utf-8")
    words = ["puzzles", "--count", "50", "--out", str(tmp_path), "--seed", "1", "--pack", str(pack)]
    assert main(words) == 2
    assert "of 50" in capsys.readouterr().err
