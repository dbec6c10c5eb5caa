"""What one page can ask of another, through the window."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from desktop.documents.recovery import Kept
from operations.storage import formats
from operations.storage.spelling import heading_of

if TYPE_CHECKING:  # the welcome screen makes requests before any game is loaded
    from operations.aetherium.model.layout import Layout
    from operations.aetherium.model.pack import Pack

PageId = Literal["home", "game", "learn", "library", "workshop", "coiled", "packs", "records"]


class OpenFile(Struct, frozen=True):
    """Unless it may `ask`, nobody is there to answer a question."""

    page: PageId
    path: Path
    ask: bool = True


class Resume(Struct, frozen=True):
    page: PageId
    kept: Kept


class NewGame(Struct, frozen=True):
    """What is not given stays as it was last time. `path` is the layout's file."""

    page: ClassVar[PageId] = "game"
    opponent: str | None = None
    layout: "Layout | None" = None
    pack: "Pack | None" = None
    path: Path | None = None
    start: bool = False  # at once, with no stop at the form


class Lessons(Struct, frozen=True):
    page: ClassVar[PageId] = "learn"


class Tutorial(Struct, frozen=True):
    """The Operation, against the easy computer."""

    page: ClassVar[PageId] = "game"


class NewVoyage(Struct, frozen=True):
    page: ClassVar[PageId] = "coiled"


class PlayPack(Struct, frozen=True):
    """With no `path`, the built-in one."""

    page: PageId
    path: Path | None


class EditLayout(Struct, frozen=True):
    """`pack` is a saved game's, for when the player does not have it."""

    page: ClassVar[PageId] = "workshop"
    layout: "Layout"
    path: Path | None
    pack: "Pack | None" = None


class PickLayout(Struct, frozen=True):
    """For the form of a new game with this pack."""

    page: ClassVar[PageId] = "library"
    pack: "Pack"


class Paste(Struct, frozen=True):
    page: ClassVar[PageId] = "library"
    text: str


class PlayFriend(Struct, frozen=True):
    """With no `text`, it asks whether to invite or to join."""

    page: ClassVar[PageId] = "game"
    text: str = ""


class CountResult(Struct, frozen=True):
    """Before a save is discarded, in case it holds a finished game that was never counted."""

    page: ClassVar[PageId] = "records"
    save: Path


def pasted(text: str) -> Paste | PlayFriend:
    theirs = any(heading_of(word).search(text) for word in formats.FRIEND_CODES)
    return PlayFriend(text) if theirs else Paste(text)


Request = (
    OpenFile
    | Resume
    | NewGame
    | Lessons
    | Tutorial
    | NewVoyage
    | PlayPack
    | EditLayout
    | PickLayout
    | Paste
    | PlayFriend
    | CountResult
)
