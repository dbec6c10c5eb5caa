"""What one page can ask of another, through the window."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from desktop.documents.recovery import Kept
from operations.storage import formats
from operations.storage.spelling import heading_of

if TYPE_CHECKING:  # the welcome screen makes requests before any game is loaded
    from operations.aetherium.model.layout import Layout
    from operations.aetherium.model.pack import Pack

PageId = Literal["home", "game", "learn", "library", "workshop", "coiled", "packs"]


@dataclass(frozen=True)
class OpenFile:
    """Unless it may `ask`, nobody is there to answer a question."""

    page: PageId
    path: Path
    ask: bool = True


@dataclass(frozen=True)
class Resume:
    page: PageId
    kept: Kept


@dataclass(frozen=True)
class NewGame:
    """What is not given stays as it was last time. `path` is the layout's file."""

    page: ClassVar[PageId] = "game"
    opponent: str | None = None
    layout: "Layout | None" = None
    pack: "Pack | None" = None
    path: Path | None = None
    start: bool = False  # at once, with no stop at the form


@dataclass(frozen=True)
class Lessons:
    page: ClassVar[PageId] = "learn"


@dataclass(frozen=True)
class Tutorial:
    """The Operation, against the easy computer."""

    page: ClassVar[PageId] = "game"


@dataclass(frozen=True)
class NewVoyage:
    page: ClassVar[PageId] = "coiled"


@dataclass(frozen=True)
class PlayPack:
    """With no `path`, the built-in one."""

    page: PageId
    path: Path | None


@dataclass(frozen=True)
class EditLayout:
    """`pack` is a saved game's, for when the player does not have it."""

    page: ClassVar[PageId] = "workshop"
    layout: "Layout"
    path: Path | None
    pack: "Pack | None" = None


@dataclass(frozen=True)
class PickLayout:
    """For the form of a new game with this pack."""

    page: ClassVar[PageId] = "library"
    pack: "Pack"


@dataclass(frozen=True)
class Paste:
    page: ClassVar[PageId] = "library"
    text: str


@dataclass(frozen=True)
class PlayFriend:
    """With no `text`, it asks whether to invite or to join."""

    page: ClassVar[PageId] = "game"
    text: str = ""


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
)
