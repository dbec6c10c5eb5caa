# What goes into the self-contained app. bundle.py runs this, and makes its icon and licences.

import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_dynamic_libs,
    collect_submodules,
    copy_metadata,
)

from bundle import ICON, LICENCES, NAME, ROOT, add_system_licences

analysis = Analysis(
    [str(ROOT / "desktop" / "__main__.py")],
    pathex=[str(ROOT)],
    # Commands, pages the sound device and the judges are imported by name; cffi from compiled code.
    hiddenimports=[*collect_submodules("desktop"), "_cffi_backend", "networkx", "shapely"],
    binaries=collect_dynamic_libs("iroh"),  # none where it has no wheel
    datas=[
        *(
            (str(file), str(file.parent.relative_to(ROOT)))
            for file in ROOT.glob("resources/**/*")
            if file.is_file() and file.suffix not in (".py", ".pyc")
        ),
        *((f"{source}/METADATA", name) for source, name in copy_metadata("aetherium")),
        *collect_data_files("spellchecker"),  # its dictionaries
    ],
    excludes=[
        *("PySide6.QtDBus", "PySide6.QtOpenGL", "PySide6.QtTest"),
        *("numpy.f2py", "numpy.testing", "readline", "setuptools", "ssl", "tkinter"),
        # Optional imports of the libraries, which a developer's environment happens to hold.
        *("_pytest", "hypothesis", "mypy", "pygments", "pytest", "rich", "typing_extensions"),
    ],
)

UNUSED_QT = re.compile(
    r"/translations/|opengl32sw|virtualkeyboard|Qt6?(Pdf|Qml|Quick)"
    r"|/plugins/(egl|generic|networkinformation|tls|xcbgl|wayland-graphics)"
    r"|/(lib)?q(direct2d|eglfs|gtk3|linuxfb|minimal|pdf|tga|tiff|vkkhr|vnc|wbmp)[^/]*$",
    re.IGNORECASE,
)
# Every Linux desktop has these, and its drivers, fonts and keyboard data need its own copies.
DESKTOPS_OWN = re.compile(
    r"lib(brotli|cups|dbus|EGL|fontconfig|freetype|gcc_s|GL|glib|gssapi|gthread|resolv|stdc\+\+"
    r"|wayland|X11|xkbcommon|xcb(?!-(cursor|icccm|image|keysyms|render-util|util)))"
)


def wanted(entries):
    return [each for each in entries if not UNUSED_QT.search("/" + each[0].replace("\\", "/"))]


def linked_to(library):
    headers = subprocess.check_output(["objdump", "-p", library], text=True)
    return re.findall(r"NEEDED\s+(\S+)", headers)


def needed_on_linux(binaries):
    """Only the libraries that an extension module or a plugin that is left still links to."""
    by_name = {Path(each[0]).name: each for each in binaries}
    kept = [
        (name, source, kind)
        for name, source, kind in binaries
        if kind == "EXTENSION" or "/plugins/" in name or name.startswith(("libpython", "iroh/"))
    ]
    for _, source, _ in kept:  # the list grows as it is read
        for name in linked_to(source):
            if name in by_name and by_name[name] not in kept and not DESKTOPS_OWN.match(name):
                kept.append(by_name[name])
    return kept


binaries, datas = wanted(analysis.binaries), wanted(analysis.datas)
if sys.platform == "linux":
    binaries = needed_on_linux(binaries)
    names = {name for name, _, _ in binaries}
    datas = [each for each in datas if each[2] != "SYMLINK" or each[1] in names]
    add_system_licences([Path(source) for _, source, _ in binaries])

modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # as desktop/__main__.py asks of any other Python
        exclude_binaries=True,
        name=name,
        console=name == "aetherium",
        icon=None if sys.platform == "linux" else str(ICON),
        upx=False,
    )
    # Elsewhere a program opens a console either always or never, so there is one of each.
    for name in (["aetherium"] if sys.platform == "linux" else ["aetherium", "aetherium-gui"])
]
folder = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

# macOS files the player's permissions under this, so it must never change.
IDENTIFIER = "unofficial.aetherium.companion"
TYPES = {"aetherium": "Aetherium game or invitation", "voyage": "Coiled.Spæce voyage"}

if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(f"licences/{each.name}", str(each), "DATA") for each in LICENCES.iterdir()],
        name=f"{NAME}.app",
        icon=str(ICON),
        bundle_identifier=IDENTIFIER,
        version=version("aetherium"),
        info_plist={
            "CFBundleExecutable": "aetherium-gui",
            "LSMinimumSystemVersion": "14.0",  # that of the locked PySide6
            "LSBackgroundOnly": False,
            "NSLocalNetworkUsageDescription": (
                "Aetherium connects to your friend’s computer when you play live."
            ),
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.board-games",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": title,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [f"{IDENTIFIER}.{extension}"],
                }
                for extension, title in TYPES.items()
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"{IDENTIFIER}.{extension}",
                    "UTTypeDescription": title,
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": [extension]},
                }
                for extension, title in TYPES.items()
            ],
        },
    )
