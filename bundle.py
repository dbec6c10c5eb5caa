"""Build the self-contained app for this system, in dist/. `python launch.py bundle` runs this."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution, version
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

NAME = "Aetherium"
ROOT = Path(__file__).resolve().parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
LICENCES = BUILD / "licences"
ICON = BUILD / {"win32": "app.ico", "darwin": "app.icns"}.get(sys.platform, "aetherium.png")


def draw_icon(path: Path) -> None:
    side = 1024 if path.suffix == ".icns" else 256
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "app.svg")).render(painter)
    if not image.save(str(path)):
        sys.exit(f"{path} could not be written.")


def _with_dependencies(name: str) -> dict[str, Distribution]:
    found = {name.lower(): distribution(name)}
    for requirement in distribution(name).requires or ():
        if "extra ==" not in requirement:
            with suppress(PackageNotFoundError):  # it is for another system
                found |= _with_dependencies(re.split(r"[^\w.-]", requirement)[0])
    return found


def rust_libraries(package: Distribution) -> list[str]:
    """The crates compiled into a wheel, each with its licence, from its bill of materials."""
    lines = []
    for file in package.files or ():
        if file.name.endswith(".cyclonedx.json"):
            for crate in json.loads(file.read_text(encoding="utf-8"))["components"]:
                terms = " AND ".join(each["expression"] for each in crate["licenses"])
                places = {each["type"]: each["url"] for each in crate.get("externalReferences", ())}
                source = places.get("vcs") or places.get("website") or crate["purl"]
                by = f", by {crate['author']}" if "author" in crate else ""
                lines.append(f"{crate['name']} {crate['version']} ({terms}){by}: {source}")
    return lines


def _gather_licences() -> None:
    shutil.rmtree(LICENCES, ignore_errors=True)
    shutil.copytree(ROOT / "resources" / "licences", LICENCES)
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    python = next(path for home in homes for path in Path(home).glob("LICENSE*.txt"))
    shutil.copy(python, LICENCES / f"Python-{platform.python_version()}.txt")
    packages = _with_dependencies("aetherium") | {"pyinstaller": distribution("pyinstaller")}
    with suppress(PackageNotFoundError):  # it has no wheel for this system
        packages |= _with_dependencies("iroh")
    for name, package in packages.items():
        texts = [
            f"{file}\n\n{file.read_text(encoding='utf-8')}"
            for file in package.files or ()
            if file.parts[0].endswith(".dist-info") and re.search("(?i)licen[cs]e", str(file))
        ]
        if name.startswith(("pyside6", "shiboken6")):
            texts.append("See Qt.txt.")
        if not texts:
            sys.exit(f"{name} has no licence file to pass on.")
        if name == "iroh":
            heading = "It contains these Rust libraries, whose licence texts are with their source."
            texts.append("\n".join([heading, "", *rust_libraries(package)]))
        path = LICENCES / f"{package.name}-{package.version}.txt"
        path.write_text("\n\n\n".join(texts), encoding="utf-8")


def add_system_licences(libraries: list[Path]) -> None:
    """For the libraries that come from a Debian or Ubuntu package."""
    for library in libraries if shutil.which("dpkg") else ():
        if library.is_relative_to("/lib") or library.is_relative_to("/usr/lib"):
            owner = subprocess.check_output(["dpkg", "-S", f"*/{library.name}"], text=True)
            package = owner.partition(":")[0]
            shutil.copy(f"/usr/share/doc/{package}/copyright", LICENCES / f"{package}.txt")


def _archive(app: Path) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = DIST / f"{NAME}-{version('aetherium')}-{system}-{platform.machine().lower()}"
    if sys.platform == "darwin":  # zipfile would lose the links that the signature covers
        subprocess.check_call(["ditto", "-c", "-k", "--keepParent", app, f"{name}.zip"])
        return Path(f"{name}.zip")
    form = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(name), form, DIST, app.name))


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    draw_icon(ICON)
    _gather_licences()
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    subprocess.check_call([*command, "bundle.spec"], cwd=ROOT)
    app = DIST / (f"{NAME}.app" if sys.platform == "darwin" else NAME)
    if sys.platform != "darwin":
        shutil.copytree(LICENCES, app / "licences")
    if sys.platform == "linux":
        shutil.copy(ICON, app)  # its programs carry no icon of their own
        # Only Python's own: stripping damages the libraries that come patched in wheels.
        own = [*app.glob("_internal/libpython*"), *app.glob("_internal/*/lib-dynload/*.so")]
        subprocess.check_call(["strip", "--strip-debug", *own])
    size = sum(path.lstat().st_size for path in app.rglob("*") if not path.is_dir())
    archive = _archive(app)
    print(f"{app}: {size / 1e6:.0f} MB\n{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
