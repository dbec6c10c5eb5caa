"""Every page. Each is imported and built when it is first wanted, so the window appears at once."""

from importlib import import_module
from typing import NamedTuple

from desktop.pages.page import Host, Page
from desktop.pages.requests import PageId
from operations.storage import formats


class PageSpec(NamedTuple):
    """A page: its class's `name` in `desktop/pages/ID/page.py`, and the `formats` it opens."""

    name: str
    formats: tuple[str, ...] = ()
    dock: str = ""  # the title of a page that has a dock, beside the others
    within: str = ""  # the package of another page, if its own is inside that


PAGES: dict[PageId, PageSpec] = {
    "home": PageSpec("HomePage"),
    "game": PageSpec("GamePage", (formats.GAME, formats.INVITATION)),
    "learn": PageSpec("LearnPage", within="game"),
    "library": PageSpec("LibraryPage"),
    "workshop": PageSpec("WorkshopPage", (formats.LAYOUT,)),
    "coiled": PageSpec("CoiledPage", (formats.VOYAGE,), dock="Coiled.Spæce"),
    "packs": PageSpec("PacksPage", formats.PACKS),
    "records": PageSpec("RecordsPage"),
}


def build(page: PageId, host: Host) -> Page:
    module = ".".join(filter(None, ("desktop.pages", PAGES[page].within, page, "page")))
    made: Page = getattr(import_module(module), PAGES[page].name)(host)
    return made


def page_for(format: str) -> PageId:
    """The game's page says what is wrong with a copy of no known format."""
    return next((page for page, entry in PAGES.items() if format in entry.formats), "game")


def opener_of(format: str) -> PageId:
    """The page that opens a format. The library sorts out layouts and unknown files."""
    known = any(format in entry.formats for entry in PAGES.values())
    return page_for(format) if known and format != formats.LAYOUT else "library"
