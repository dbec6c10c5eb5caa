"""Set up .venv with the locked versions, if that is needed, and run something in it.

python launch.py [ARGS]          the app
python launch.py test [ARGS]     the tests
python launch.py bench [NAME]    the benchmarks
python launch.py bundle          build the self-contained app
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Aetherium needs Python 3.11 or later, from https://www.python.org/downloads/")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each task's dependency groups, and what Python runs for it.
TASKS = {
    "test": (["dev"], ["-m", "pytest"]),
    "bench": (["dev", "bench"], ["-m", "tests.benchmarks"]),
    "bundle": (["bundle"], ["bundle.py"]),
}


def python(*words: str, folder: Path | None = ROOT) -> int:
    """Run .venv's Python on this checkout, even if the checkout has been moved."""
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    return subprocess.call([str(PYTHON), "-P", *words], cwd=folder, env=env)


def set_up(groups: list[str]) -> None:
    locked = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    app = next(package for package in locked if package["name"] == "aetherium")
    extras = [need["name"] for group in groups for need in app["dev-dependencies"][group]]
    wanted = {app["name"], *extras, *(need["name"] for need in app["dependencies"])}
    infos = VENV.glob(f"{'Lib' if os.name == 'nt' else 'lib/*'}/site-packages/*.dist-info")
    installed = {info.stem.lower().replace("_", "-") for info in infos}
    ready = {each["name"] for each in locked if f"{each['name']}-{each['version']}" in installed}
    if PYTHON.exists() and wanted <= ready:
        return

    print("Setting up .venv. This is needed once, and takes a minute or so.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    # An environment that uv made has no pip.
    has_pip = PYTHON.with_name(PYTHON.name.replace("python", "pip3")).exists()
    if not has_pip and subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    with (VENV / "locked.txt").open("w", encoding="utf-8") as pins:
        for each in (package for package in locked if package is not app):
            where = " or ".join(each.get("resolution-markers", []))
            print(f"{each['name']}=={each['version']}", where and f"; {where}", file=pins)
    if python("-m", "pip", "install", "-q", "-c", ".venv/locked.txt", "-e", ".", *extras):
        sys.exit("The packages could not be installed; pip's reason is above. Is the network up?")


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
