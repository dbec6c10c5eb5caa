"""Bringing a file, or a game that was kept, into the window. A failure changes nothing."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop import dialogs
from desktop.documents.recovery import Kept, discard, kept, newest_first
from desktop.pages.home.page import Unfinished
from desktop.settings import settings
from operations.storage import formats
from operations.storage.files import FileError

if TYPE_CHECKING:
    from desktop.documents.playthrough import Playthrough
    from desktop.shell.window import Window
    from operations.aetherium.model.layout import Layout
    from operations.aetherium.model.pack import Pack

_KINDS = "Layouts, games and voyages (*.json *.aetherium *.voyage);;All files (*)"


def _document_for(window: "Window", kind: str) -> "Playthrough[Any]":
    return (window.voyage if kind == formats.VOYAGE else window.game).document


def _show(window: "Window", kind: str) -> None:
    if kind == formats.VOYAGE:
        window.show_voyage()
    else:
        window.show_game()


def open_layout(window: "Window", layout: "Layout", path: Path | None, pack: "Pack") -> None:
    """A legal layout is ready to play. An illegal one goes to the workshop, to be mended."""
    from operations.aetherium.model import judge

    if judge.faults(layout, pack):
        window.edit_layout(layout, path, pack)
    elif window.new_game(None, layout, pack):
        window.sharing.target.follow(path)


def show_file(window: "Window", path: Path, warnings: list[str], *, ask: bool = True) -> bool:
    """False if the player thought better of it. Raises FileError."""
    from desktop.documents.packs import pack_for
    from desktop.documents.reading import read_any
    from operations.aetherium.model.layout import Layout
    from operations.core.text import counted
    from operations.storage.reader import format_of

    kind = format_of(path)
    if kind in formats.PACKS:
        window.show_packs(path)
        return True
    found = read_any(path, pack_for, warnings)
    if isinstance(found, Layout):
        open_layout(window, found, path, pack_for(found))
        return True
    if found.damage and not ask:
        raise FileError(path, found.damage)
    if found.damage:
        actions = counted(len(found.record.steps), "action")
        text = f"{found.damage}\n\nThe first {actions} can be read. The file is left as it is."
        if not dialogs.confirm(window, f"{path.name} is damaged.", text, "Open That Part"):
            return False
    # With no path, what could be read is never saved over the original.
    own = None if found.damage else path
    _document_for(window, kind).open(found.record, own)
    _show(window, kind)
    return True


def open_path(window: "Window", path: Path) -> None:
    """Raises FileError."""
    for game in kept():
        if game.unsaved and game.path == path.absolute():
            later = f"They were kept automatically, at {game.when:%H:%M on %d %b}."
            question = f"{path.name} has later changes that were not saved."
            answer = dialogs.choose(window, question, later, "Continue with Them", "Open as Saved")
            if answer == "Continue with Them":
                _resume(window, game)
            if answer != "Open as Saved":
                return
            break
    warnings: list[str] = []
    if window.may_leave() and show_file(window, path, warnings):
        settings().remember(path)
        if warnings:
            window.notice.say(f"{path.name}: {'; '.join(warnings[:3])}", lasting=True)


def browse(window: "Window") -> None:
    if path := dialogs.path_to_open(window, "Open", _KINDS):
        window.open_path(path)


def _resume(window: "Window", game: Kept) -> None:
    document = _document_for(window, game.format)
    if not window.may_leave():
        return
    try:
        damage = window.autosaves[document].resume(game)
    except FileError as error:
        dialogs.complain(window, f"{game.title} cannot be continued.", error)
        window.show_welcome()
        return
    _show(window, game.format)
    if damage:
        window.notice.say(f"Only part of this could be read: {damage}", lasting=True)


def _discard(window: "Window", game: Kept) -> None:
    lost = "It has changes that are not saved anywhere else."
    if not game.unsaved or dialogs.confirm(window, f"Discard {game.title}?", lost, "Discard"):
        discard(game)
        window.show_welcome()


def unfinished(window: "Window") -> Iterator[Unfinished]:
    """What the welcome screen offers to continue."""
    for document in window.autosaves:
        if document.record and document.record.steps:
            show = partial(_show, window, document.game.format)
            yield Unfinished(document.title, document.describe(document.record), show)
    for game in newest_first():
        resume, drop = partial(_resume, window, game), partial(_discard, window, game)
        yield Unfinished(game.title, game.description, resume, game.when, drop)
