"""What the window asks of a page, and what a page may ask of the window."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from desktop import theme
from desktop.documents.recovery import Kept
from desktop.pages.requests import OpenFile, PageId, Request, Resume
from desktop.widgets.notice import Offer

if TYPE_CHECKING:  # the window opens without waiting for what only documents need
    from desktop.documents.document import Document

# By their ids in the window's table of commands.
Commands = dict[str, Callable[[], object]]


class Host(Protocol):
    def go(self, request: Request) -> bool:
        """Hand a request to its page. False if the player thought better of it."""

    def show_page(self, page: PageId) -> None: ...

    def say(self, text: str, offer: Offer | None = None, *, lasting: bool = False) -> None: ...

    def action(self, command: str) -> QAction: ...

    def resume(self, kept: Kept) -> None: ...

    def documents(self) -> "dict[PageId, Document[Any]]":
        """The documents that the page has open."""


class Page(QWidget):
    id: PageId
    document: "Document[Any] | None" = None
    notice_place: QWidget | None = None  # which a notice covers, if not the window's foot
    night = False  # whether it wears the board's look, whatever the theme
    toolbar = True  # a page with a bar of its own hides the window's

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        theme.keep_dark(self, self.night)

    def commands(self) -> Commands:
        """The commands that can be run now. The window adds the document's, and its own."""
        return {}

    def receive(self, request: Request) -> bool:
        """Do what is asked, and come into sight. Raises FileError."""
        assert self.document
        match request:
            case OpenFile():
                return self.shown_if(self.document.open_file(request.path, ask=request.ask))
            case Resume():
                return self.shown_if(self.document.resume(request.kept))
        raise TypeError(request)

    def shown_if(self, done: bool) -> bool:
        if done:
            self.host.show_page(self.id)
        return done

    def enter(self) -> None:
        """Called when the page is turned to. It should take the focus."""

    def leave(self) -> None:
        """Called as the app quits."""

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Keep the focus when its control goes, or the next undo could be another page's."""
        window = self.window()
        focus = window.focusWidget()
        going = focus and self.isVisible() and not (focus.isVisible() and focus.isEnabled())
        moved = super().focusNextPrevChild(forward)
        if going and not self.isAncestorOf(window.focusWidget() or window):
            self.setFocus()
        return moved
