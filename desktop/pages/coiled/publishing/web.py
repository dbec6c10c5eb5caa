"""An edition as one web page, which refers to nothing outside itself."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage

from desktop.pages.coiled.publishing import artwork
from desktop.pages.coiled.publishing.edition import (
    CONTENTS,
    CREDIT,
    CREW,
    MAP,
    Answer,
    Edition,
    Item,
)
from desktop.pages.coiled.publishing.old_html import element, head, picture
from desktop.pages.coiled.style import ink
from desktop.widgets.images import encode
from operations.coiled import prose
from operations.coiled.passages import Aside, Card, Tone
from operations.coiled.sheets import Sheet
from operations.coiled.wording import capital
from operations.core.workers import Progress
from resources import FOLDER

_WRAPPERS = {
    prose.Style.QUOTE: ("blockquote", "p"),
    prose.Style.BULLET: ("ul", "li"),
    prose.Style.NUMBER: ("ol", "li"),
}


def _plate(image: QImage, about: str, kind: str = "plate") -> str:
    return picture(encode(image, "jpeg", 88), about, kind)


def _inks(dark: bool) -> str:
    return "".join(f".{tone.name.lower()} {{ --ink: {ink(tone, dark)}; }} " for tone in Tone)


def html(edition: Edition, progress: Progress) -> Iterator[str]:
    style = (FOLDER / "templates" / "log-book.css").read_text("utf-8")
    dark = f"@media screen and (prefers-color-scheme: dark) {{ {_inks(dark=True)}}}"
    yield f"{head(edition.title, f'{style}{_inks(dark=False)} {dark}')}<header>\n"
    yield _plate(artwork.cover(edition.stars, QSizeF(1000, 640), 0.66), "", "cover")
    yield (
        element("p", CREDIT, "kicker") + element("h1", edition.title) + element("p", edition.byline)
    )
    yield "</header>\n<main>\n"
    listed = [(f"c{n}", each.kicker, each.title) for n, each in enumerate(edition.chapters, 1)]
    listed += [("map", "", MAP)] * (len(edition.stops) > 1)
    listed += [("crew", "", CREW)] * bool(edition.sheets)
    yield f"<nav>\n{element('h2', CONTENTS)}"
    for place, kicker, title in listed:
        label = f'<span class="kicker">{escape(kicker)}</span>'
        yield f'<a href="#{place}">{label} <bdi>{escape(capital(title))}</bdi></a>\n'
    yield "</nav>\n"
    for number, chapter in enumerate(edition.chapters, 1):
        yield f'<section id="c{number}">\n'
        if chapter.chart:
            yield _plate(artwork.chart(edition.start, chapter.chart), f"Chart of {chapter.kicker}")
        yield element("p", chapter.kicker, "kicker system") + element("h2", capital(chapter.title))
        for item in chapter.items:
            progress(number - 1, len(edition.chapters))
            yield from _item(edition, item)
        yield "</section>\n"
    if len(edition.stops) > 1:
        yield f'<section id="map">\n{element("h2", MAP)}<div class="summary">\n'
        for figure, caption in edition.summary:
            yield f"<div>{element('b', figure)}{element('p', caption, 'kicker')}</div>\n"
        yield "</div>\n"
        for stops in artwork.map_sheets(edition.stops):
            yield _plate(artwork.voyage_map(stops), ", then ".join(stop.name for stop in stops))
        yield f"{element('p', artwork.MAP_KEY, 'caption')}</section>\n"
    if edition.sheets:
        yield f'<section id="crew">\n{element("h2", CREW)}'
        yield from map(_sheet, edition.sheets)
        yield "</section>\n"
    yield "</main>\n</body>\n</html>\n"


def _item(edition: Edition, item: Item) -> Iterator[str]:
    match item:
        case Card():
            yield f'<div class="card {item.tone.name.lower()}">\n'
            yield element("p", item.kicker, "kicker")
            yield f'{element("h3", item.title)}<div class="facts">\n'
            yield from (element("p", line) for line in item.lines)
            yield f"{element('p', item.figures, 'figures')}</div></div>\n"
        case Aside():
            yield element("p", item.story, f"verdict {item.tone.name.lower()}")
            yield element("p", item.figures, "figures")
        case Answer():
            yield f'<div class="answer">\n{element("p", item.question, "question")}'
            yield from _writing(edition, item.blocks)
            yield "</div>\n"


def _writing(edition: Edition, blocks: list[prose.Block]) -> Iterator[str]:
    def style_of(block: prose.Block) -> prose.Style:
        return block.style if isinstance(block, prose.Paragraph) else prose.Style.PLAIN

    for style, group in groupby(blocks, style_of):
        outer, inner = _WRAPPERS.get(style, ("div", "p"))
        yield f"<{outer}>\n"
        for block in group:
            if isinstance(block, prose.Paragraph):
                yield f'<{inner} dir="auto">{"".join(map(_run, block.runs))}</{inner}>\n'
            elif not edition.size_of(block).isEmpty():
                data = edition.pictures[block.key].data
                yield f"<figure>{picture(data, block.caption or 'Picture', block.size)}"
                yield f"{element('figcaption', block.caption, 'caption')}</figure>\n"
        yield f"</{outer}>\n"


def _run(run: prose.Run) -> str:
    text = f"<em>{escape(run.text)}</em>" if run.italic else escape(run.text)
    return f"<strong>{text}</strong>" if run.bold else text


def _sheet(sheet: Sheet) -> str:
    readings = "".join(
        f"<div>{element('p', line.label, 'kicker')}{element('b', capital(line.name))}"
        f"{element('p', line.text, 'question')}</div>\n"
        for line in (sheet.trait, *sheet.attributes)
    )
    kept = "".join(
        f"{element('p', caption, 'kicker')}<ul>{''.join(element('li', t) for t in texts)}</ul>\n"
        for caption, texts in sheet.kept
    )
    return (
        f'<div class="sheet crew">\n{element("p", sheet.kicker, "kicker")}'
        f"{element('h3', sheet.name)}{element('p', sheet.standing, 'figures')}"
        f'<div class="readings">{readings}</div>{kept}</div>\n'
    )
