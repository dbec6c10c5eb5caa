"""An edition as one web page, which refers to nothing outside itself."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtCore import QSizeF

from desktop.export.html import render
from desktop.pages.coiled.publishing import artwork
from desktop.pages.coiled.publishing.edition import Edition
from desktop.pages.coiled.style import ink
from operations.coiled import prose
from operations.coiled.prose import Block, Paragraph
from operations.coiled.titles import Tone
from operations.core.workers import Progress


def _kind(block: Block) -> str:
    return block.style.name if isinstance(block, Paragraph) else type(block).__name__


def _grouped(blocks: list[Block]) -> Iterator[tuple[str, int, list[Block]]]:
    """Neighbours of one kind: its name, the number of the first if they are a list, and them."""
    for kind, group in groupby(prose.numbered(blocks), lambda each: _kind(each[0])):
        members, numbers = zip(*group, strict=True)
        yield kind, numbers[0], list(members)


def html(edition: Edition, progress: Progress) -> Iterator[str]:
    own = edition.image(edition.cover) is not None
    cover = edition.pictures[edition.cover].data if own else None
    sections = (section for chapter in edition.chapters for section in chapter.sections)
    return render(
        "log-book.html",
        title=edition.title,
        edition=edition,
        words=edition.words,
        cover=cover or artwork.jpeg(artwork.cover(edition.stars, QSizeF(1000, 640), 0.66)),
        own_cover=own,
        artwork=artwork,
        grouped=_grouped,
        anchors={section.key: f"s{number}" for number, section in enumerate(sections, 1)},
        inks={tone.name.lower(): (ink(tone), ink(tone, dark=True)) for tone in Tone},
        begin=lambda chapter: progress(chapter, len(edition.chapters)),
    )
