"""Packs coming and going: a copy to change, a file to send, and one that a friend has sent."""

from pathlib import Path

from desktop import dialogs
from desktop.documents.packs import own_packs, read_pack
from desktop.pages.packs.document import PackDocument, built_in, kind_of
from desktop.settings import folder
from operations.aetherium.model.pack import PACK, Pack
from operations.core.limits import MAX_DOCUMENT
from operations.pack_editor.parts import Part
from operations.storage.files import FileError, free_path, read_bytes, write


def new_pack_path(name: str) -> Path:
    return free_path(folder("packs"), name, ".toml")


def open_or_make(document: PackDocument, path: Path) -> bool:
    """Open an Aetherium pack, which is made from the built-in one if it is not there."""
    try:
        if not path.exists():
            fresh = built_in(PACK)
            write(path, fresh._replace(data=fresh.data | {"name": path.stem}).text())
        elif kind_of(path) is not PACK:
            raise FileError(path, "this is a pack for Coiled.Spæce")
        return document.open_file(path)
    except FileError as error:
        dialogs.complain(document.page, "That pack cannot be opened.", error)
        return False


def send(document: PackDocument, operation: Part | None = None) -> Path | None:
    """Ask where to save a copy of the pack, or of it with only one Operation. Gives the file."""
    kinds, page, version = {".toml": "Content pack"}, document.page, document.version
    title = operation.name if operation else document.title
    if operation:
        alone = {"name": title, "operations": [operation.value]}
        version = version._replace(data=version.data | alone)
    if path := dialogs.path_to_save(page, "Save a copy to send", title, kinds):
        try:
            write(path, version.text())
        except FileError as error:
            dialogs.complain(page, "The pack was not saved.", error)
            return None
    return path


def offer_to_add(document: PackDocument, path: Path) -> tuple[Path | None, bool]:
    """Offer to copy a pack among the player's own. Raises FileError.

    Gives the file to open, and whether to play it at once.
    """
    if path.resolve().parent == folder("packs").resolve():
        return path, False
    kind = kind_of(path)
    (pack, _), content = read_pack(kind, path), read_bytes(path, MAX_DOCUMENT)
    for own in own_packs(kind):
        if read_bytes(own, MAX_DOCUMENT) == content:
            return own, False
    text = "It can then be chosen for any new game. None of your packs is replaced."
    answers = {"add": "Add to My Packs", "open": "Only Open It"}
    if isinstance(pack, Pack) and len(pack.operations) == 1:
        text = f"{pack.operations[0].summary}\n\n{text}".strip()
        answers = {"play": "Add and Play"} | answers
    answer = dialogs.choose(document.page, f"Add “{pack.name}” to your packs?", text, **answers)
    if answer in ("add", "play"):
        write(path := new_pack_path(pack.name), content)
    return path if answer else None, answer == "play"
