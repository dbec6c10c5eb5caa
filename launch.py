"""Set up .venv with the locked versions, if that is needed, and run something in it.

python launch.py [ARGS]          the app
python launch.py test [ARGS]     the tests
python launch.py bench [NAME]    the benchmarks
python launch.py bundle          build the self-contained app
"""

import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Aetherium needs Python 3.11 or later, from https://www.python.org/downloads/")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each task's dependency groups, and what Python runs for it.
TASKS = {
    "test": (["dev"], ["-m", "pytest"]),
    "bench": (["dev", "bench"], ["-m", "tests.tools.benchmarks"]),
    "bundle": (["bundle"], ["bundle.py"]),
}

# Each release of Qt drops old systems, so these are the newest that fit, up to the locked version.
FITTED = ("pyside6-essentials", "shiboken6")
PINS = VENV / "locked.txt"  # left in place only by an installation that worked
ROOM = 600_000_000  # bytes


def python(*words: str, folder: Path | None = ROOT) -> int:
    """Run .venv's Python on this checkout, even if the checkout has been moved."""
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    return subprocess.call([str(PYTHON), "-P", *words], cwd=folder, env=env)


def _pin(package: dict[str, Any]) -> str:
    where = " or ".join(package.get("resolution-markers", []))
    bound = "<=" if package["name"] in FITTED else "=="
    return f"{package['name']}{bound}{package['version']}{where and f' ; {where}'}\n"


def _offered(requirement: str) -> bool:
    trial = ["install", "-qqq", "--dry-run", "--ignore-installed", "--no-deps", "--retries=1"]
    return not python("-m", "pip", *trial, requirement)


def _why_not() -> str:
    """Why the packages could not be installed."""
    if shutil.disk_usage(ROOT).free < ROOM:
        return f"The disk is nearly full: they need about {ROOM // 1_000_000} MB."
    if not _offered("pip"):
        return "The package index cannot be reached. Is the network up?"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for need in project["dependencies"]:
        if not _offered(need):
            system = f"Python {platform.python_version()} on {platform.platform()}"
            return f"There is no {need} for {system}. docs/installing.md lists the oldest systems."
    return "pip's reason is above."


def set_up(groups: list[str]) -> None:
    locked = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    app = next(package for package in locked if package["name"] == "aetherium")
    extras = [need["name"] for group in groups for need in app["dev-dependencies"][group]]
    wanted = {app["name"], *extras, *(need["name"] for need in app["dependencies"])}
    infos = VENV.glob(f"{'Lib' if os.name == 'nt' else 'lib/*'}/site-packages/*.dist-info")
    installed = {info.stem.lower().replace("_", "-") for info in infos}
    ready = {each["name"] for each in locked if f"{each['name']}-{each['version']}" in installed}
    pins = "".join(_pin(package) for package in locked if package is not app)
    if PINS.exists() and PINS.read_text(encoding="utf-8") == pins:
        ready.update(FITTED)
    if PYTHON.exists() and wanted <= ready:
        return

    print("Setting up .venv. This is needed once, and takes a minute or so.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    # An environment that uv made has no pip.
    has_pip = PYTHON.with_name(PYTHON.name.replace("python", "pip3")).exists()
    if not has_pip and subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    PINS.unlink(missing_ok=True)
    trying = VENV / "trying.txt"
    trying.write_text(pins, encoding="utf-8")
    if python("-m", "pip", "install", "-qU", "-c", str(trying), "-e", ".", *FITTED, *extras):
        sys.exit(f"The packages could not be installed. {_why_not()}")
    # For live play. Where it has no wheel this fails, and turn codes still work.
    python("-m", "pip", "install", "-qqq", "--only-binary=:all:", "-c", str(trying), "iroh")
    trying.replace(PINS)


def main(words: list[str]) -> int:
    if not words or words[0] not in TASKS:
        set_up([])
        return python("-m", "desktop", *words, folder=None)
    groups, command = TASKS[words[0]]
    set_up(groups)
    return python("-m", "desktop.cli.display") or python(*command, *words[1:])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
