"""Bookmarks and a linked contents for a PDF, which Qt's writer cannot make."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import NamedTuple

from PySide6.QtCore import QRectF


class Place(NamedTuple):
    """Where a chapter, or an `inner` scene of one, begins: its page, from 0, and how far down."""

    title: str
    page: int
    y: float
    inner: bool


class Hotspot(NamedTuple):
    """A box on a page that leads to the place with the key `to`."""

    page: int
    box: QRectF
    to: str


def with_links(
    pdf: BytesIO, author: str, places: Mapping[str, Place], links: Sequence[Hotspot], zoom: float
) -> bytes:
    """Add links to a PDF, and close it. They are measured from the top, in `zoom` points."""
    from pypdf import PdfWriter, annotations, generic  # only now, so that start-up does not wait

    with pdf:  # or a book full of pictures would be in memory three times over
        writer = PdfWriter(clone_from=pdf)
    height = float(writer.pages[0].mediabox.height)

    def view(place: Place) -> generic.Fit:
        return generic.Fit.xyz(top=height - (place.y - 12) * zoom)

    chapter = None
    for place in (place for place in places.values() if place.title):
        parent = chapter if place.inner else None
        made = writer.add_outline_item(
            title=place.title, page_number=place.page, parent=parent, fit=view(place)
        )
        chapter = chapter if place.inner else made
    for page, box, to in links:
        corners = box.left(), -box.bottom(), box.right(), -box.top()
        left, bottom, right, top = (each * zoom for each in corners)
        link = annotations.Link(
            rect=(left, height + bottom, right, height + top), target_page_index=0
        )
        # pypdf would name the page by its number, which not every reader follows.
        target = writer.pages[places[to].page].indirect_reference
        assert target
        destination = generic.Destination("", target, view(places[to])).dest_array
        writer.add_annotation(page, link)[generic.NameObject("/Dest")] = destination
    if author:
        writer.add_metadata({"/Author": author})
    writer.page_mode = "/UseOutlines"
    writer.write(out := BytesIO())
    return out.getvalue()
