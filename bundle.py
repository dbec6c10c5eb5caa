"""Build the self-contained app for this system, in dist/. `python launch.py bundle` runs this."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from desktop.shell import licences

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


def _gather_licences() -> None:
    shutil.rmtree(LICENCES, ignore_errors=True)
    LICENCES.mkdir()
    texts = licences.gathered("pyinstaller")
    for title in (f"Python-{platform.python_version()}", *texts):
        if not texts.get(title):
            sys.exit(f"{title} has no licence file to pass on.")
        (LICENCES / f"{title}.txt").write_text(texts[title], encoding="utf-8")


def add_system_licences(libraries: list[Path]) -> None:
    """For the libraries that come from a Debian or Ubuntu package."""
    for library in libraries if shutil.which("dpkg") else ():
        if library.is_relative_to("/lib") or library.is_relative_to("/usr/lib"):
            owner = subprocess.check_output(["dpkg", "-S", f"*/{library.name}"], text=True)
            package = owner.partition(":")[0]
            shutil.copy(f"/usr/share/doc/{package}/copyright", LICENCES / f"{package}.txt")


def _disk_image(app: Path, name: Path) -> Path:
    """The app, beside a link to Applications to drag it to."""
    shutil.rmtree(contents := BUILD / "image", ignore_errors=True)
    subprocess.check_call(["ditto", app, contents / app.name])  # it keeps the signature whole
    (contents / "Applications").symlink_to("/Applications")
    image = Path(f"{name}.dmg")
    form = ["-volname", NAME, "-fs", "HFS+", "-format", "ULMO", "-ov"]
    subprocess.check_call(["hdiutil", "create", *form, "-srcfolder", contents, image])
    return image


def _installer(app: Path, name: Path) -> list[Path]:
    usual = Path(os.environ["PROGRAMFILES(X86)"], "NSIS")
    if not (nsis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        print("NSIS was not found, so no installer is made.")
        return []
    out = Path(f"{name}-setup.exe")
    terms = {"VERSION": version("aetherium"), "APP": app, "ICON": ICON, "OUT": out}
    defines = (f"-D{key}={value}" for key, value in terms.items())
    script = ROOT / ".ci" / "installer.nsi"
    subprocess.check_call([nsis, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script])
    return [out]


def _downloads(app: Path) -> list[Path]:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = DIST / f"{NAME}-{version('aetherium')}-{system}-{platform.machine().lower()}"
    if system == "macos":
        return [_disk_image(app, name)]
    form = "zip" if system == "windows" else "gztar"
    archive = Path(shutil.make_archive(str(name), form, DIST, app.name))
    return [archive, *_installer(app, name)] if system == "windows" else [archive]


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
    print(f"{app}: {size / 1e6:.0f} MB")
    for download in _downloads(app):
        print(f"{download}: {download.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
