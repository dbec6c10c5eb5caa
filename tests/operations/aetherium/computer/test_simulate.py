import json

import pytest

from desktop.cli.main import main


def output(capsys, words, *more):
    assert main([*words.split(), *map(str, more)]) == 0
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    "what", ["--operation service-denial --players easy,random", "--game coiled"]
)
def test_any_number_of_processes_give_the_same_games_and_replay_agrees(what, capsys, tmp_path):
    words = f"simulate {what} --games 4 --seed 3 --json"
    lines = output(capsys, words, "--jobs", 2, "--out", tmp_path / "Spæce 棋")
    assert lines == output(capsys, words, "--jobs", 1)
    assert len(set(lines)) == 4 and all(json.loads(line)["finished"] for line in lines)
    assert lines == output(capsys, "replay --json", *sorted((tmp_path / "Spæce 棋").iterdir()))


def test_without_json_each_game_is_a_sentence_and_seeds_differ(capsys):
    one, other = (output(capsys, "simulate --operation Tutorial --seed", n) for n in (1, -1))
    assert one[0].startswith("Game 1: Tutorial: ") and one != other


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "needs --operation"),
        ("--operation tutorail", 'did you mean "tutorial"'),
        ("--game coiled --players easy,easy", "--players is for Aetherium"),
        ("--operation tutorial --pack missing.toml", "missing.toml"),
        ("--operation tutorial --players easy", "expected two of"),
        ("--operation tutorial --games 0", "1 or more"),
    ],
)
def test_a_wrong_call_exits_2_with_its_cause(words, cause, capsys):
    try:
        status = main(["simulate", *words.split()])
    except SystemExit as stop:
        status = stop.code
    assert status == 2 and cause in capsys.readouterr().err
