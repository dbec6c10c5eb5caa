"""Bringing a file, or a game that was kept, into the window. A failure changes nothing."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from desktop import autosave, dialogs
from desktop.settings import settings
from desktop.welcome import Unfinished
from operations.core.files import FileError

if TYPE_CHECKING:
    from desktop.sitting import Sitting
    from desktop.window import Window

_VOYAGE_FORMAT = "coiled-voyage"


def _sitting_for(window: "Window", kind: str) -> "Sitting[Any]":
    return (window.voyage if kind == _VOYAGE_FORMAT else window.game).desk


def _show(window: "Window", kind: str) -> None:
    if kind == _VOYAGE_FORMAT:
        window.show_voyage()
    else:
        window.show_game()


def show_file(window: "Window", path: Path, warnings: list[str], *, ask: bool = True) -> bool:
    """False if the player thought better of it. Raises FileError."""
    from desktop.library.shelf import pack_for
    from desktop.opening import PACK_FORMATS, read_any
    from operations.core.documents import format_of
    from operations.core.rules import counted
    from operations.setup.layout import Layout
    from operations.setup.layout_file import LAYOUT
    from operations.setup.pack import built_in

    kind = format_of(path)
    if kind in PACK_FORMATS:
        window.show_packs(path)
        return True
    pack = built_in()
    with suppress(FileError, LookupError):  # reading it again, below, says what is wrong
        pack = pack_for(LAYOUT.read(path)) if kind == LAYOUT.name else pack
    found = read_any(path, pack, warnings)
    if isinstance(found, Layout):
        window.open_layout(found, path, pack)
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
    _sitting_for(window, kind).open(found.record, own)
    _show(window, kind)
    return True


def open_path(window: "Window", path: Path) -> None:
    """Raises FileError."""
    for kept in autosave.kept():
        if kept.unsaved and kept.path == path.absolute():
            later = f"They were kept automatically, at {kept.when:%H:%M on %d %b}."
            question = f"{path.name} has later changes that were not saved."
            answer = dialogs.choose(window, question, later, "Continue with Them", "Open as Saved")
            if answer == "Continue with Them":
                _resume(window, kept)
            if answer != "Open as Saved":
                return
            break
    warnings: list[str] = []
    if window.may_leave() and show_file(window, path, warnings):
        settings().remember(path)
        if warnings:
            window.notice.say(f"{path.name}: {'; '.join(warnings[:3])}", lasting=True)


def _resume(window: "Window", kept: autosave.Kept) -> None:
    sitting = _sitting_for(window, kept.format)
    if not window.may_leave():
        return
    try:
        damage = window.autosaves[sitting].resume(kept)
    except FileError as error:
        dialogs.complain(window, f"{kept.title} cannot be continued.", error)
        window.show_welcome()
        return
    _show(window, kept.format)
    if damage:
        window.notice.say(f"Only part of this could be read: {damage}", lasting=True)


def _discard(window: "Window", kept: autosave.Kept) -> None:
    lost = "It has changes that are not saved anywhere else."
    if not kept.unsaved or dialogs.confirm(window, f"Discard {kept.title}?", lost, "Discard"):
        autosave.discard(kept)
        window.show_welcome()


def unfinished(window: "Window") -> Iterator[Unfinished]:
    """What the welcome screen offers to continue."""
    for sitting in window.autosaves:
        if sitting.record and sitting.record.steps:
            show = partial(_show, window, sitting.game.format)
            yield Unfinished(sitting.title, sitting.describe(sitting.record), show)
    for kept in autosave.kept():
        resume, discard = partial(_resume, window, kept), partial(_discard, window, kept)
        yield Unfinished(kept.title, kept.description, resume, kept.when, discard)
