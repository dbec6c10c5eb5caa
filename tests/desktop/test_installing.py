"""The version, the licences, and the app's place on a Linux desktop."""

import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

import resources
from desktop.shell import licences
from desktop.shell.about import LicenceDialog
from tests.desktop.hands import command, press

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_the_changelog_starts_with_this_version():
    changes = (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert re.findall(r"(?m)^## (\S+)", changes)[0] == PROJECT["version"]


def test_about_shows_the_licence_of_the_app_and_of_each_dependency(window):
    command(window, "about")
    press(window.findChild(QDialog), "Licences")
    dialog, shown = window.findChild(LicenceDialog), {}
    for row in range(dialog.titles.count()):
        dialog.titles.setCurrentRow(row)
        name = dialog.titles.currentItem().text().rsplit("-", 1)[0]
        shown[name.lower().replace("_", "-")] = dialog.text.toPlainText()
    for need in ("aetherium", "Qt", "LGPL", *PROJECT["dependencies"]):
        assert shown[need.partition(">")[0].lower()], need
    assert "MIT License" in shown["aetherium"]


@pytest.mark.skipif(not find_spec("iroh"), reason="iroh has no wheel here")
def test_each_library_inside_iroh_is_credited_and_has_the_text_of_a_licence_that_it_offers():
    (text,) = (text for title, text in licences.gathered().items() if title.startswith("iroh"))
    held = {file.stem: file for file in (resources.FOLDER / "licences/rust").iterdir()}
    crates = list(licences.crates(distribution("iroh")))
    assert len(crates) > 100
    for crate in crates:
        assert crate.name in text
        for choices in crate.terms.split(" AND "):
            assert held.keys() & {each.strip("() ") for each in choices.split(" OR ")}, crate
    assert all(file.read_text("utf-8") in text for file in held.values())


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The desktop's folder, with the app installed in a place that needs quoting."""
    (program := tmp_path / "My $5 \\ 100% Spæce" / "aetherium").parent.mkdir(parents=True)
    program.touch()
    monkeypatch.setattr(sys, "executable", str(program.with_name("python")))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.mark.skipif(not shutil.which("desktop-file-validate"), reason="it needs a Linux desktop")
def test_integrate_adds_the_entry_and_file_types_and_removes_only_those(run, data):
    (game := data / "Aetherium" / "settings.json").parent.mkdir(parents=True)
    game.touch()
    assert run("integrate")[0] == 0
    entry, globs = data / "applications/aetherium.desktop", data / "mime/globs2"
    subprocess.run(["desktop-file-validate", entry], check=True)
    assert r'/My \\$5 \\\\ 100%% Spæce/aetherium" %f' in entry.read_text("utf-8")
    opened = (data / "applications/mimeinfo.cache").read_text()
    for extension in ("aetherium", "voyage"):
        (kind,) = re.findall(rf"(?m)^\d+:(.*):\*\.{extension}$", globs.read_text())
        assert f"{kind}=aetherium.desktop" in opened
    assert run("integrate", "--remove")[0] == 0
    assert not [*data.rglob("aetherium.*")]
    assert "voyage" not in globs.read_text()
    assert game.exists()
    assert "nothing" in run("integrate", "--remove")[1]
