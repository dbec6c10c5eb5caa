"""Checks made before Qt starts, because Qt aborts where we would rather explain.

When all is well they only load what Qt is about to load anyway.
"""

import builtins
import gc
import os
import shutil
import sys
from ctypes import CDLL, c_void_p
from importlib import import_module
from pathlib import Path

from desktop.cli.status import UNREADABLE, UsageError, complain

# The system libraries that Qt needs on Linux, with their Debian packages.
_FOR_DRAWING = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
}
_FOR_LOCAL_SOCKETS = {
    "libbrotlidec.so.1": "libbrotli1",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}

_WITHOUT_A_DISPLAY = (
    "Run it from a desktop, or over `ssh -X`, or under `xvfb-run`. "
    "The commands listed by `aetherium --help` need no display."
)


def _loads(library: str) -> bool:
    try:
        CDLL(library)
    except OSError:
        return False
    return True


def _advice(needed: dict[str, str], cause: object) -> str:
    missing = [name for name in needed if not _loads(name)] if sys.platform == "linux" else []
    if not missing:
        return f"Qt cannot be loaded: {cause}. Installing the app again may mend this."
    if shutil.which("dnf") or shutil.which("zypper"):
        manager = "dnf" if shutil.which("dnf") else "zypper"
        how = f"  sudo {manager} install " + " ".join(f"'{name}()(64bit)'" for name in missing)
    else:
        how = "  sudo apt install " + " ".join(needed[name] for name in missing)
        if not shutil.which("apt"):
            how = f"your system's packages for them. On Debian that would be\n{how}"
    return f"Qt needs system libraries that are missing: {', '.join(missing)}. Install\n{how}"


def _x11_problem() -> str | None:
    from PySide6.QtCore import QPluginLoader

    display = os.environ.get("DISPLAY")
    if not display:
        return f"there is no display to open the window on. {_WITHOUT_A_DISPLAY}"
    plugin = QPluginLoader("platforms/libqxcb")
    if not plugin.load():
        return _advice(_FOR_X11, plugin.errorString())
    xcb = CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = c_void_p
    # Left open: a server whose only client leaves may reset just as Qt connects.
    if xcb.xcb_connection_has_error(c_void_p(xcb.xcb_connect(None, None))):
        return f'the display "{display}" does not answer. {_WITHOUT_A_DISPLAY}'
    return None


def _wayland_problem() -> str | None:
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    if not Path(os.environ.get("XDG_RUNTIME_DIR", ""), name).exists():
        return f'the display "{name}" does not answer. {_WITHOUT_A_DISPLAY}'
    return None if all(map(_loads, _FOR_WAYLAND)) else _advice(_FOR_WAYLAND, "no Wayland support")


def _display_problem() -> str | None:
    """Why no window can open, or None if any platform that Qt will try can work."""
    usual = "wayland;xcb" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    problem = None
    for platform in (os.environ.get("QT_QPA_PLATFORM") or usual).split(";"):
        if not platform.startswith(("xcb", "wayland")):
            return None
        problem = _x11_problem() if platform.startswith("xcb") else _wayland_problem()
        if problem is None:
            break
    return problem


def require_qt(*, window: bool) -> None:
    """Check that Qt can start, and for a `window` that there is a display. Raises UsageError."""
    try:
        import_module("PySide6.QtGui")
        if window:
            import_module("PySide6.QtNetwork")
    except ImportError as error:
        needed = _FOR_DRAWING | (_FOR_LOCAL_SOCKETS | _FOR_X11 if window else {})
        raise UsageError(_advice(needed, error)) from error
    # PySide reads, and keeps, the source of every module that is imported after it, to see if that
    # asks for its `__feature__`s. None does, and it costs a game 15 MB and a fifth of its start.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    # Windows and macOS always have a display, and find their fonts through it.
    if sys.platform == "linux":
        if not window:
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        elif problem := _display_problem():
            raise UsageError(problem)


def open_window(
    file: Path | None = None, screenshot: Path | None = None, size: tuple[int, int] | None = None
) -> int:
    """Run the app's window, and return its exit status. Raises UsageError."""
    require_qt(window=True)
    gc.disable()  # until the window is built: all that is made meanwhile is there to stay
    try:
        from desktop.shell.app import run

        return run(file, screenshot, size)
    finally:
        gc.enable()


if __name__ == "__main__":  # the launcher asks before it runs the tests
    try:
        require_qt(window=False)
    except UsageError as error:
        complain(error)
        sys.exit(UNREADABLE)
