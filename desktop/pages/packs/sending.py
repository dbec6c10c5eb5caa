"""Packs coming and going: a copy to change, a file to send, and one that a friend has sent."""

from itertools import count
from pathlib import Path

from desktop import dialogs
from desktop.documents.packs import own_packs, read_pack
from desktop.pages.packs.document import PackDocument, kind_of
from desktop.settings import folder
from operations.core.limits import MAX_DOCUMENT
from operations.storage.files import FileError, file_name, read_bytes, write


def free_path(name: str) -> Path:
    stems = (f"{file_name(name)}{f' {n}' * (n > 1)}" for n in count(1))
    return next(path for stem in stems if not (path := folder("packs") / f"{stem}.toml").exists())


def send(document: PackDocument) -> Path | None:
    """The file that was written, if any."""
    kinds, page = {".toml": "Content pack"}, document.page
    if path := dialogs.path_to_save(page, "Save a copy to send", document.title, kinds):
        try:
            write(path, document.text())
        except FileError as error:
            dialogs.complain(page, "The pack was not saved.", error)
            return None
    return path


def welcome(document: PackDocument, path: Path) -> Path | None:
    """The file to open, which is a copy among the player's packs if they wish. Raises FileError."""
    if path.resolve().parent == folder("packs").resolve():
        return path
    kind = kind_of(path)
    (pack, _), content = read_pack(kind, path), read_bytes(path, MAX_DOCUMENT)
    for own in own_packs(kind):
        if read_bytes(own, MAX_DOCUMENT) == content:
            return own
    text = "It can then be chosen for any new game. None of your packs is replaced."
    answers = {"add": "Add to My Packs", "open": "Only Open It"}
    answer = dialogs.choose(document.page, f"Add “{pack.name}” to your packs?", text, **answers)
    if answer == "add":
        write(path := free_path(pack.name), content)
    return path if answer else None
