"""`aetherium integrate`: put the app in a Linux desktop's menu, with its icon and file types."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

import resources
from desktop.cli import common
from desktop.cli.status import FINE, UsageError
from operations.storage.files import FileError, reason, write

# Where each goes in the player's data folder, and its original among the resources.
_ENTRY = "applications/aetherium.desktop"
_FILES = {
    _ENTRY: "install/aetherium.desktop",
    "mime/packages/aetherium.xml": "install/aetherium.xml",
    "icons/hicolor/scalable/apps/aetherium.svg": "icons/app.svg",
}
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}


def register(commands: common.Commands) -> None:
    parser = commands.add_parser(
        "integrate",
        help="add the app to a Linux desktop",
        description="Add this copy of the app to your applications menu, so that games, voyages "
        "and invitations open by double-click. Run it again if you move the app.",
    )
    parser.add_argument("--remove", action="store_true", help="take it out again")
    parser.set_defaults(run=run)


def _entry(text: str) -> str:
    """The desktop entry, naming the program in full: a menu may not have the shell's PATH."""
    program = Path(sys.executable).with_name("aetherium")
    if not program.exists():
        raise UsageError(f"there is no {program} to start. Install the app first")
    # Quoted as a command, and then once more as a value in the file.
    quoted = re.sub(r'(["`$\\])', r"\\\1", str(program)).replace("\\", "\\\\").replace("%", "%%")
    return text.replace("Exec=aetherium", f'Exec="{quoted}"')


def run(args: argparse.Namespace) -> int:
    if sys.platform != "linux":
        raise UsageError("this is for Linux. Elsewhere the installer or the disk image does it")
    data = platformdirs.user_data_path()
    if args.remove and not any((data / name).exists() for name in _FILES):
        print(f"Aetherium was not in your applications menu: there is nothing in {data} to remove.")
        return FINE
    for name, original in _FILES.items():
        path, text = data / name, (resources.FOLDER / original).read_text(encoding="utf-8")
        try:
            if args.remove:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                write(path, _entry(text) if name == _ENTRY else text)
        except OSError as error:
            raise FileError(path, f"cannot be changed: {reason(error)}") from error
    for tool, folder in _INDEXERS.items():
        if shutil.which(tool):
            subprocess.run([tool, data / folder], capture_output=True, check=False)
        elif not args.remove:
            print(f"{tool} is not installed, so a double-click may not find the app.")
    how = "no longer" if args.remove else "now"
    print(f"Aetherium is {how} in your applications menu, in {data}.")
    return FINE
