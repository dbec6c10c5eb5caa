import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from desktop.cli.parsing import COMMANDS
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.model.pack import built_in

ROOT = Path(__file__).parents[2]
LAYOUTS = ROOT / "tests" / "layouts"


def test_check_gives_every_sample_its_verdict(run):
    expected = json.loads((LAYOUTS / "expected.json").read_text())
    status, out, _ = run("check", "--json", *(LAYOUTS / name for name in expected))
    verdicts = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert {
        Path(v["file"]).name: [f["rule"] for f in v["violations"]] for v in verdicts
    } == expected
    assert all(verdict["legal"] == (not verdict["violations"]) for verdict in verdicts)


def test_a_mistyped_command_lists_the_real_ones(run):
    status, _, err = run("chek", "a.json")
    assert status == 2
    assert all(name in err for name in COMMANDS)
    assert run("--version")[1] == f"Aetherium {version('aetherium')}\n"


def test_one_bad_file_does_not_stop_the_others(run, tmp_path):
    (bad := tmp_path / "bad.json").write_text('{"format": "aetherium-layout",\n "version": 1,,}')
    status, out, err = run("check", bad, tmp_path / "gone.json", LAYOUTS / "edge-of-three.json")
    assert status == 2
    assert "edge-of-three.json" in out
    assert "bad.json: line 2" in err
    assert "gone.json" in err


@pytest.mark.parametrize("operation", [each.id for each in built_in().operations])
def test_generate_repeats_with_its_seed_and_passes_check(run, tmp_path, operation):
    for folder in "ab":
        words = "--operation", operation, "--seed", 4, "--count", 3, "--out", tmp_path / folder
        assert run("generate", *words)[0] == 0
    first, second = ([path.read_text() for path in sorted((tmp_path / f).iterdir())] for f in "ab")
    assert first == second
    assert len(set(first)) == (1 if built_in().operation(operation).layout else 3)
    layouts = [LAYOUT.read(path) for path in (tmp_path / "a").iterdir()]
    assert not any(piece.crowded for layout in layouts for piece in layout.fixtures)
    status, out, _ = run("check", "--json", *(tmp_path / "a").iterdir())
    assert (status, [json.loads(line)["complete"] for line in out.splitlines()]) == (0, [True] * 3)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--operation", "service-denial", "--mat", "9x9"), "too small"),
        (("--operation", "service-denial", "--mat", "5x200"), "9 to 100"),
        (("--operation", "service-denial", "--mat", "big"), "such as 30x30"),
        (("--operation", "servise-denial"), 'did you mean "service-denial"'),
    ],
)
def test_generate_says_why_it_cannot(run, tmp_path, words, cause):
    status, _, err = run("generate", *words, "--out", tmp_path / "a.json")
    assert status == 2
    assert cause in err
    assert not (tmp_path / "a.json").exists()


@pytest.mark.parametrize("game", [("--operation", "digital-download"), ("--game", "coiled")])
def test_replay_prints_what_simulate_printed(run, tmp_path, game):
    _, simulated, _ = run("simulate", *game, "--seed", 3, "--json", "--out", tmp_path / "games")
    (save,) = (tmp_path / "games").iterdir()
    assert run("replay", "--json", save) == (0, simulated, "")
    assert "`replay`" in run("check", save)[2]
    save.write_bytes(save.read_bytes()[:-9])
    status, _, err = run("replay", save, LAYOUTS / "edge-of-two.json")
    assert status == 2
    assert f"{save.name}: line {len(save.read_bytes().splitlines())}" in err
    assert "`check`" in err


@pytest.mark.parametrize(("name", "status"), [("edge-of-two.json", 0), ("expected.json", 2)])
def test_screenshot_paints_the_real_window_or_says_why_not(tmp_path, name, status):
    words = [sys.executable, "-m", "desktop", LAYOUTS / name, "--screenshot", tmp_path / "a.png"]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    picture = QImage(str(tmp_path / "a.png"))
    assert picture.isNull() == bool(status)
    if not status:
        assert len({picture.pixel(x, 360) for x in range(picture.width())}) > 10


def test_wildcards_work_in_a_shell_that_does_not_expand_them(run, tmp_path):
    (folder := tmp_path / "club [2]").mkdir()
    for name in ("b.json", "a.json", "c.txt"):
        (folder / name).write_bytes((LAYOUTS / "edge-of-three.json").read_bytes())
    status, out, _ = run("check", "--json", folder / "*.json")
    names = [Path(json.loads(line)["file"]).name for line in out.splitlines()]
    assert (status, names) == (0, ["a.json", "b.json"])
    status, _, error = run("replay", folder / "*.voyage")
    assert status == 2
    assert "*.voyage" in error
