"""The launcher's decisions, with a stand-in for pip."""

import importlib.util
import os
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
LOCKED = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]


@pytest.fixture
def launch(tmp_path):
    spec = importlib.util.spec_from_file_location("launch", ROOT / "launch.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.VENV, module.PINS, module.PYTHON = tmp_path, tmp_path / "pins", tmp_path / "python"
    module.shutil = SimpleNamespace(disk_usage=lambda _: SimpleNamespace(free=10**12))
    for name in ("python", "pip3"):
        (tmp_path / name).touch()
    return module


def test_an_older_qt_is_allowed_and_then_kept_until_the_lock_changes(launch, tmp_path):
    site = tmp_path / ("Lib" if os.name == "nt" else "lib/python3") / "site-packages"
    installs = []

    def pip(*words):
        if words[-1] == "iroh":
            return 1  # as where it has no wheel, which must not matter
        installs.append(Path(words[words.index("-c") + 1]).read_text())
        for each in LOCKED:
            version = "6.9.3" if each["name"] in launch.FITTED else each["version"]
            (site / f"{each['name']}-{version}.dist-info").mkdir(parents=True, exist_ok=True)
        return 0

    launch.python = pip
    launch.set_up([])
    launch.set_up([])
    (pins,) = installs
    bounds = {need.name: need.specifier for need in map(Requirement, pins.splitlines())}
    assert "6.9.3" in bounds["pyside6-essentials"] and "99" not in bounds["pyside6-essentials"]
    assert "0.1" not in bounds["msgspec"]
    launch.PINS.write_text("an earlier lock")
    launch.set_up([])
    assert len(installs) == 2


@pytest.mark.parametrize(
    ("missing", "free", "named"),
    [("", 10**12, "network"), ("PySide6", 10**12, "PySide6"), ("nothing", 0, "disk")],
)
def test_a_failed_installation_names_its_cause(launch, missing, free, named):
    launch.python = lambda *words: "-c" in words or missing in words[-1]
    launch.shutil.disk_usage = lambda _: SimpleNamespace(free=free)
    with pytest.raises(SystemExit, match=named):
        launch.set_up([])
    assert not launch.PINS.exists()
