"""The real command, on machines that lack something."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from desktop.cli import display
from desktop.shell.registry import PAGES

ROOT = Path(__file__).parents[3]

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")


def run(*words, **changes):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PYTHONUTF8")
    env = {name: value for name, value in os.environ.items() if name not in unset} | changes
    command = [sys.executable, *map(str, words)]
    options = {"capture_output": True, "encoding": "utf-8", "errors": "replace", "timeout": 120}
    return subprocess.run(command, cwd=ROOT, env=env, **options)


@linux
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "there is no display"),
        ({"DISPLAY": "none"}, 'the display "none" does not answer'),
        ({"QT_QPA_PLATFORM": "wayland", "WAYLAND_DISPLAY": "none"}, "does not answer"),
    ],
)
def test_without_a_display_it_says_what_to_do(changes, words):
    done = run("-m", "desktop", **changes)
    if "system libraries" in done.stderr:
        pytest.skip("this machine cannot open any X11 window")
    assert done.returncode == 2
    assert words in done.stderr
    assert "xvfb-run" in done.stderr


@linux
@pytest.mark.parametrize(
    ("module", "library"),
    [
        ("desktop", "libxcb-cursor.so.0"),
        ("desktop", "libEGL.so.1"),
        ("desktop", "libgssapi_krb5.so.2"),
        ("desktop.cli.display", "libEGL.so.1"),
    ],
)
def test_without_a_system_library_it_says_what_to_install(tmp_path, module, library):
    (tmp_path / library).touch()  # found first, and cannot be loaded
    done = run("-m", module, DISPLAY="none", LD_LIBRARY_PATH=str(tmp_path))
    assert done.returncode == 2
    assert library in done.stderr
    assert " install " in done.stderr
    assert "Traceback" not in done.stderr


def test_ci_installs_every_library_that_players_are_told_to():
    packages = (ROOT / ".ci" / "debian-packages").read_text().split()
    assert set(
        (display._FOR_DRAWING | display._FOR_LOCAL_SOCKETS | display._FOR_X11).values()
    ) <= set(packages)


# Starts as the app does. The folder's name reaches it through Qt, as it would from a file dialog.
_IN_AN_ACCENTED_FOLDER = """
import os, sys
from pathlib import Path
from desktop import __main__
from desktop.cli import main as cli

def play():
    from PySide6.QtCore import QDir
    from PySide6.QtWidgets import QApplication, QFileDialog
    from desktop.documents.recovery import kept
    from tests.desktop.app import App
    from tests import samples

    app = QApplication([])
    (found,) = QDir(sys.argv[1]).entryInfoList(QDir.Filter.Dirs | QDir.Filter.NoDotAndDotDot)
    folder = found.filePath()
    QFileDialog.getSaveFileName = lambda *_: (f"{folder}/\\u68cb.aetherium", "")
    window = App()
    window.game.document.open(samples.game(30))
    assert window.game.document.save()
    assert not list(kept())
    window.close()
    (game,) = kept()
    window = App()
    window.open_path(game.path)
    assert len(window.game.document.record.steps) == 30
    return command(["export", str(game.path), "--out", f"{folder}/\\u00e6.png"])

command, cli.main = cli.main, play
sys.exit(__main__.main())
"""


@pytest.mark.parametrize("locale", ["C.UTF-8", "POSIX"])
def test_accents_in_a_path_make_no_second_folder_in_any_locale(tmp_path, locale):
    folder = tmp_path / "players" / "Spæce 棋"
    folder.mkdir(parents=True)
    done = run(
        *("-c", _IN_AN_ACCENTED_FOLDER, folder.parent),
        LC_ALL=locale,
        PYTHONUTF8="0",
        QT_QPA_PLATFORM="offscreen",
        AETHERIUM_HOME=str(folder / "home"),
    )
    assert done.returncode == 0, done.stderr
    assert list(folder.parent.iterdir()) == [folder]
    assert {path.name for path in folder.iterdir()} == {"home", "棋.aetherium", "æ.png"}


# Runs the app as far as its first paint, and then `step`.
_STARTED = """
import sys
from PySide6 import QtCore, QtGui
from desktop import __main__
from desktop.shell import crash

def step(application, window):
    {}
    application.exit()

def install(window, _):
    QtCore.QTimer.singleShot(200, lambda: step(QtCore.QCoreApplication.instance(), window))

crash.install = install
sys.exit(__main__.main())
"""


def started(*lines):
    done = run("-c", _STARTED.format("\n    ".join(lines)), QT_QPA_PLATFORM="offscreen")
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_only_the_welcome_screen_is_loaded_at_the_start():
    loaded = started("print(*sys.modules)")
    assert [id for id in PAGES if f"desktop.pages.{id}.page" in loaded] == ["home"]
    assert not {"charset_normalizer", "multiprocessing", "networkx", "numpy"} & set(loaded)


def test_a_file_that_macos_hands_over_is_opened():
    event = "QtGui.QFileOpenEvent('tests/stored/voyage-1.voyage')"
    said = started(
        f"application.sendEvent(application, {event})",
        "application.processEvents()",
        "print(window.document.target.path.stem)",
    )
    assert said == ["voyage-1"]


def test_qt_is_told_of_the_file_so_that_macos_does_not_open_it_again(tmp_path):
    code = (
        "from desktop import __main__; from PySide6.QtCore import QCoreApplication\n"
        "__main__.main(); print(QCoreApplication.arguments())"
    )
    file = "./tests/stored/layout-1.json"
    done = run("-c", code, file, "--screenshot", tmp_path / "a.png", QT_QPA_PLATFORM="offscreen")
    assert repr(file) in done.stdout
