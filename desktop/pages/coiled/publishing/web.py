"""An edition as one web page, which refers to nothing outside itself."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage

from desktop.pages.coiled.publishing import plates
from desktop.pages.coiled.publishing.edition import (
    CONTENTS,
    CREDIT,
    CREW,
    MAP,
    Answer,
    Edition,
    Item,
)
from desktop.pages.coiled.style import ink
from desktop.widgets.images import encode, kind_of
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


def _text(tag: str, text: str, kind: str = "") -> str:
    named = f' class="{kind}"' if kind else ""
    return f'<{tag}{named} dir="auto">{escape(text)}</{tag}>\n' if text else ""


def _image(data: bytes, about: str, kind: str) -> str:
    source = f"data:image/{kind_of(data)};base64,{b64encode(data).decode()}"
    return f'<img class="{kind}" alt="{escape(about)}" src="{source}">\n'


def _plate(image: QImage, about: str, kind: str = "plate") -> str:
    return _image(encode(image, "jpeg", 88), about, kind)


def _inks(dark: bool) -> str:
    return "".join(f".{tone.name.lower()} {{ --ink: {ink(tone, dark)}; }} " for tone in Tone)


def html(edition: Edition, progress: Progress) -> Iterator[str]:
    style = (FOLDER / "log-book.css").read_text("utf-8")
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(edition.title)}</title>\n<style>\n{style}{_inks(dark=False)}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ {_inks(dark=True)}}}\n"
        "</style>\n</head>\n<body>\n<header>\n"
    )
    yield _plate(plates.cover(edition.stars, QSizeF(1000, 640), 0.66), "", "cover")
    yield _text("p", CREDIT, "kicker") + _text("h1", edition.title) + _text("p", edition.byline)
    yield "</header>\n<main>\n"
    listed = [(f"c{n}", each.kicker, each.title) for n, each in enumerate(edition.chapters, 1)]
    listed += [("map", "", MAP)] * (len(edition.stops) > 1)
    listed += [("crew", "", CREW)] * bool(edition.sheets)
    yield f"<nav>\n{_text('h2', CONTENTS)}"
    for place, kicker, title in listed:
        label = f'<span class="kicker">{escape(kicker)}</span>'
        yield f'<a href="#{place}">{label} <bdi>{escape(capital(title))}</bdi></a>\n'
    yield "</nav>\n"
    for number, chapter in enumerate(edition.chapters, 1):
        yield f'<section id="c{number}">\n'
        if chapter.chart:
            yield _plate(plates.chart(edition.start, chapter.chart), f"Chart of {chapter.kicker}")
        yield _text("p", chapter.kicker, "kicker system") + _text("h2", capital(chapter.title))
        for item in chapter.items:
            progress(number - 1, len(edition.chapters))
            yield from _item(edition, item)
        yield "</section>\n"
    if len(edition.stops) > 1:
        yield f'<section id="map">\n{_text("h2", MAP)}<div class="summary">\n'
        for figure, caption in edition.summary:
            yield f"<div>{_text('b', figure)}{_text('p', caption, 'kicker')}</div>\n"
        yield "</div>\n"
        for stops in plates.map_sheets(edition.stops):
            yield _plate(plates.voyage_map(stops), ", then ".join(stop.name for stop in stops))
        yield f"{_text('p', plates.MAP_KEY, 'caption')}</section>\n"
    if edition.sheets:
        yield f'<section id="crew">\n{_text("h2", CREW)}'
        yield from map(_sheet, edition.sheets)
        yield "</section>\n"
    yield "</main>\n</body>\n</html>\n"


def _item(edition: Edition, item: Item) -> Iterator[str]:
    match item:
        case Card():
            yield f'<div class="card {item.tone.name.lower()}">\n'
            yield _text("p", item.kicker, "kicker")
            yield f'{_text("h3", item.title)}<div class="facts">\n'
            yield from (_text("p", line) for line in item.lines)
            yield f"{_text('p', item.figures, 'figures')}</div></div>\n"
        case Aside():
            yield _text("p", item.story, f"verdict {item.tone.name.lower()}")
            yield _text("p", item.figures, "figures")
        case Answer():
            yield f'<div class="answer">\n{_text("p", item.question, "question")}'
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
                picture = edition.pictures[block.key]
                yield f"<figure>{_image(picture.data, block.caption or 'Picture', block.size)}"
                yield f"{_text('figcaption', block.caption, 'caption')}</figure>\n"
        yield f"</{outer}>\n"


def _run(run: prose.Run) -> str:
    text = f"<em>{escape(run.text)}</em>" if run.italic else escape(run.text)
    return f"<strong>{text}</strong>" if run.bold else text


def _sheet(sheet: Sheet) -> str:
    readings = "".join(
        f"<div>{_text('p', line.label, 'kicker')}{_text('b', capital(line.name))}"
        f"{_text('p', line.text, 'question')}</div>\n"
        for line in (sheet.trait, *sheet.attributes)
    )
    kept = "".join(
        f"{_text('p', caption, 'kicker')}<ul>{''.join(_text('li', text) for text in texts)}</ul>\n"
        for caption, texts in sheet.kept
    )
    return (
        f'<div class="sheet crew">\n{_text("p", sheet.kicker, "kicker")}{_text("h3", sheet.name)}'
        f"{_text('p', sheet.standing, 'figures')}"
        f'<div class="readings">{readings}</div>{kept}</div>\n'
    )
