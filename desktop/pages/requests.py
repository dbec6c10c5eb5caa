"""What one page can ask of another, through the window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from desktop.documents.recovery import Kept
from operations.storage import formats
from operations.storage.spelling import heading_of

if TYPE_CHECKING:  # Home makes requests before any game is loaded
    from operations.aetherium.model.layout import Layout
    from operations.aetherium.model.pack import Pack
    from operations.aetherium.model.table import Table

PageId = Literal["home", "game", "learn", "library", "workshop", "coiled", "packs", "records"]


class OpenFile(Struct, frozen=True):
    """Open a file. Without `ask`, nobody is there to answer a question."""

    page: PageId
    path: Path
    ask: bool = True


class Resume(Struct, frozen=True):
    page: PageId
    kept: Kept


class NewGame(Struct, frozen=True):
    """Set up a game. What is not given stays as it was last time. `path` is the layout's file."""

    page: ClassVar[PageId] = "game"
    opponent: str | None = None
    layout: "Layout | None" = None
    pack: "Pack | None" = None
    path: Path | None = None
    start: bool = False  # at once, with no stop at the form


class Learn(Struct, frozen=True):
    """Show the lessons, missions and puzzles, or go straight `onward` to the next of them."""

    page: ClassVar[PageId] = "learn"
    onward: bool = False


class OpenPuzzle(Struct, frozen=True):
    """Play the puzzle whose code is in some text, or that a saved game began as."""

    page: ClassVar[PageId] = "learn"
    source: "str | Table"


class Tutorial(Struct, frozen=True):
    """Play the Tutorial Operation against the easy computer."""

    page: ClassVar[PageId] = "game"


class NewVoyage(Struct, frozen=True):
    page: ClassVar[PageId] = "coiled"


class PlayPack(Struct, frozen=True):
    """Start a game or a voyage with a pack. With no `path`, it is the built-in one."""

    page: PageId
    path: Path | None


class EditLayout(Struct, frozen=True):
    """Open a layout in the workshop. `pack` is a saved game's, in case the player lacks it."""

    page: ClassVar[PageId] = "workshop"
    layout: "Layout"
    path: Path | None
    pack: "Pack | None" = None


class LayoutRenamed(Struct, frozen=True):
    """The layout that the workshop has open has a new name, and a new file."""

    page: ClassVar[PageId] = "workshop"
    name: str
    path: Path


class NewOperation(Struct, frozen=True):
    """Begin an Operation in one of the player's packs, on this Server if one is given."""

    page: ClassVar[PageId] = "packs"
    pack: Path | None
    layout: "Layout | None" = None


class PickLayout(Struct, frozen=True):
    """Choose a layout from the library, and come `back` to the page that asked.

    With a `pack`, only those that suit it are listed. `use` is given the layout, and its file if
    that is the player's own. `verb` is on each layout's button.
    """

    page: ClassVar[PageId] = "library"
    back: PageId
    title: str
    verb: str
    use: Callable[["Layout", Path | None], object]
    pack: "Pack | None" = None


class OpenPasted(Struct, frozen=True):
    page: ClassVar[PageId] = "library"
    text: str


class PlayFriend(Struct, frozen=True):
    """Take a friend's code or, with no `text`, ask whether to invite or to join."""

    page: ClassVar[PageId] = "game"
    text: str = ""


class CountResult(Struct, frozen=True):
    """Count a save's result before the save is discarded, in case it never was."""

    page: ClassVar[PageId] = "records"
    save: Path


def pasted(text: str) -> OpenPasted | PlayFriend | OpenPuzzle:
    if heading_of(formats.PUZZLE_CODE).search(text):
        return OpenPuzzle(text)
    theirs = any(heading_of(word).search(text) for word in formats.FRIEND_CODES)
    return PlayFriend(text) if theirs else OpenPasted(text)


Request = (
    OpenFile
    | Resume
    | NewGame
    | Learn
    | OpenPuzzle
    | Tutorial
    | NewVoyage
    | PlayPack
    | EditLayout
    | LayoutRenamed
    | NewOperation
    | PickLayout
    | OpenPasted
    | PlayFriend
    | CountResult
)
