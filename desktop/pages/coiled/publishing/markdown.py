"""An edition as Markdown, for Obsidian or any reader. Its pictures go in a folder beside it."""

import json
from collections.abc import Callable, Iterator
from urllib.parse import quote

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
from desktop.widgets.images import encode
from operations.coiled import prose
from operations.coiled.passages import Aside, Card
from operations.coiled.sheets import Sheet
from operations.core.workers import Progress

_COLUMN = 700  # Obsidian's, in pixels

# Puts a picture in a file, and gives its address.
Store = Callable[[bytes], str]


def _line(text: str) -> str:
    return prose.escaped(" ".join(text.split()))


def _quoted(*lines: str) -> str:
    return "\n>\n".join(f"> {_line(line)}" for line in lines if line)


def markdown(edition: Edition, store: Store, progress: Progress) -> Iterator[str]:
    return (f"{part}\n\n" for part in _parts(edition, store, progress) if part)


def _parts(edition: Edition, store: Store, progress: Progress) -> Iterator[str]:
    yield f"---\ntitle: {json.dumps(edition.title, ensure_ascii=False)}\ntags: [coiled-space]\n---"
    yield f"# {_line(edition.title)}"
    yield f"*{_line('. '.join(filter(None, (CREDIT, edition.byline))))}.*"
    headings = [chapter.heading for chapter in edition.chapters]
    headings += [MAP] * (len(edition.stops) > 1) + [CREW] * bool(edition.sheets)
    yield f"## {CONTENTS}"
    yield "\n".join(f"- [{_line(heading)}](#{quote(heading, '')})" for heading in headings)
    for number, chapter in enumerate(edition.chapters):
        yield f"## {_line(chapter.heading)}"
        if chapter.chart:
            chart = encode(artwork.chart(edition.start, chapter.chart), "jpeg", 88)
            yield f"![Chart of {chapter.kicker}]({store(chart)})"
        for item in chapter.items:
            progress(number, len(edition.chapters))
            yield from _item(edition, item, store)
    if len(edition.stops) > 1:
        yield f"## {MAP}"
        yield " · ".join(f"**{figure}** {caption}" for figure, caption in edition.summary)
        for stops in artwork.map_sheets(edition.stops):
            yield f"![{MAP}]({store(encode(artwork.voyage_map(stops), 'jpeg', 88))})"
        yield f"*{artwork.MAP_KEY}*"
    if edition.sheets:
        yield f"## {CREW}"
    for sheet in edition.sheets:
        yield from _sheet(sheet)


def _item(edition: Edition, item: Item, store: Store) -> Iterator[str]:
    def figure(block: prose.Figure) -> str:
        if edition.size_of(block).isEmpty():
            return _line(block.caption)
        caption = _line(block.caption)
        width = "" if block.size is prose.Size.LARGE else f"|{round(_COLUMN * block.size.share)}"
        shown = f"![{caption or 'Picture'}{width}]({store(edition.pictures[block.key].data)})"
        return f"{shown}\n\n*{caption}*" if caption else shown

    match item:
        case Card(title=""):
            yield f"> **{_line(item.kicker)}**\n>\n{_quoted(*item.lines, item.figures)}"
        case Card():
            yield f"### {_line(item.title)}"
            yield f"> **{_line(item.kicker)}**\n>\n{_quoted(*item.lines, item.figures)}"
        case Aside():
            yield _quoted(f"{item.story} {item.figures}")
        case Answer():
            yield f"*{_line(item.question)}*" if item.question.strip() else ""
            yield prose.markdown(item.blocks, figure)


def _sheet(sheet: Sheet) -> Iterator[str]:
    yield f"### {_line(sheet.name)}"
    yield _line(f"{sheet.kicker}. {sheet.standing}")
    yield "\n".join(
        f"- **{line.label}:** {_line(f'{line.name}. {line.text}')}"
        for line in (sheet.trait, *sheet.attributes)
    )
    for caption, texts in sheet.kept:
        yield f"**{caption}**"
        yield "\n".join(f"- {_line(text)}" for text in texts)
