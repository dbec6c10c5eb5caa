"""Packs coming and going: a copy to change, a file to send, and one that a friend has sent."""

from pathlib import Path

from desktop import dialogs
from desktop.documents.packs import own_packs, read_pack
from desktop.pages.packs.document import PackDocument, kind_of
from desktop.settings import folder
from operations.core.limits import MAX_DOCUMENT
from operations.storage.files import FileError, free_path, read_bytes, write


def new_pack_path(name: str) -> Path:
    return free_path(folder("packs"), name, ".toml")


def send(document: PackDocument) -> Path | None:
    """Ask where to save a copy of the pack. Gives the file that was written, if any."""
    kinds, page = {".toml": "Content pack"}, document.page
    if path := dialogs.path_to_save(page, "Save a copy to send", document.title, kinds):
        try:
            write(path, document.text())
        except FileError as error:
            dialogs.complain(page, "The pack was not saved.", error)
            return None
    return path


def offer_to_add(document: PackDocument, path: Path) -> Path | None:
    """Offer to copy a pack among the player's own. Gives the file to open. Raises FileError."""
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
        write(path := new_pack_path(pack.name), content)
    return path if answer else None
