"""An edition as Markdown, for Obsidian or any reader. Its pictures go in a folder beside it."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from urllib.parse import quote

from desktop.pages.coiled.publishing import artwork
from desktop.pages.coiled.publishing.edition import Edition, Section
from operations.coiled import prose
from operations.coiled.prose import Illustration, Paragraph, RollLine, Style
from operations.coiled.sheets import Sheet
from operations.core.workers import Progress

_COLUMN = 700  # Obsidian's, in pixels

# Puts a picture in a file, and gives its address.
Store = Callable[[bytes], str]


def _line(text: str) -> str:
    return prose.escaped(" ".join(text.split()))


def _slanted(text: str) -> str:
    return f"*{_line(text)}*" if text.strip() else ""


def _titled(kicker: str, title: str) -> str:
    return ": ".join(filter(None, (kicker, title)))


def _headings(edition: Edition) -> list[str]:
    """The headings that the contents link to. A link goes by their words, so each is unique."""
    sections = [section for chapter in edition.chapters for section in chapter.sections]
    inner = (b for s in sections for b in s.blocks if isinstance(b, Paragraph))
    others = [edition.title, edition.words["contents"], *(sheet.name for sheet in edition.sheets)]
    others += (_titled(s.kicker, s.title) for s in sections)
    others += (each.text for each in inner if each.style in (Style.HEADING, Style.QUESTION))
    taken, headings = {" ".join(text.casefold().split()) for text in others}, []
    wanted = [_titled(chapter.kicker, chapter.title) for chapter in edition.chapters]
    for heading in filter(None, (*wanted, *map(edition.words.get, ("cast", "map", "crew")))):
        tries = (heading if n == 1 else f"{heading} ({n})" for n in count(1))
        headings.append(next(each for each in tries if each.casefold() not in taken))
        taken.add(headings[-1].casefold())
    return headings


def markdown(edition: Edition, store: Store, progress: Progress) -> Iterator[str]:
    return (f"{part}\n\n" for part in _parts(edition, store, progress) if part)


def _parts(edition: Edition, store: Store, progress: Progress) -> Iterator[str]:
    words, facts = edition.words, {"title": edition.title, "author": edition.author}
    front = (
        f"{key}: {json.dumps(text, ensure_ascii=False)}\n" for key, text in facts.items() if text
    )
    yield f"---\n{''.join(front)}tags: [coiled-space]\n---"
    yield f"# {_line(edition.title)}"
    if edition.image(edition.cover) is not None:
        yield f"![Cover]({store(edition.pictures[edition.cover].data)})"
    yield from (_slanted(edition.subtitle), _line(edition.author), _slanted(words["credit"]))
    yield f"## {_line(words['contents'])}"
    yield "\n".join(f"- [{_line(each)}](#{quote(each, '')})" for each in _headings(edition))
    headings = (f"## {_line(each)}" for each in _headings(edition))
    for number, chapter in enumerate(edition.chapters):
        if chapter.kicker or chapter.title:
            yield next(headings)
        if chapter.view:
            view = artwork.jpeg(artwork.view(edition, chapter.view))
            yield f"![{_line(chapter.title)}]({store(view)})"
        for section in chapter.sections:
            progress(number, len(edition.chapters))
            yield from _section(edition, section, store)
    yield _slanted(words["closing"])
    if edition.cast:
        yield next(headings)
    for heading, members in edition.cast:
        yield _slanted(heading)
        for member in members:
            if (portrait := edition.portrait(member)) is not None:
                yield f"![{_line(member.name)}|120]({store(artwork.jpeg(portrait))})"
            name = f"**{_line(member.name)}** {_slanted(member.fate)}".rstrip()
            lines = (name, _line(member.about), _line(" · ".join(member.scenes.values())))
            yield "  \n".join(filter(None, lines))
    if edition.stops:
        yield next(headings)
        yield " · ".join(f"**{figure}** {caption}" for figure, caption in edition.summary)
        for stops in artwork.map_sheets(edition.stops):
            yield f"![{_line(words['map'])}]({store(artwork.jpeg(artwork.voyage_map(stops)))})"
        yield _slanted(words["key"])
    if edition.sheets:
        yield next(headings)
    for sheet in edition.sheets:
        yield from _sheet(sheet)


def _section(edition: Edition, section: Section, store: Store) -> Iterator[str]:
    def placed(block: Illustration | RollLine) -> str:
        if isinstance(block, RollLine):
            return f"⬡ {_slanted(words)}" if (words := section.rolls[block.number]) else ""
        size, share = edition.measure(block)
        if size.isEmpty():
            return _line(block.caption)
        width = "" if share == 1 else f"|{round(_COLUMN * share)}"
        shown = f"![{_line(block.caption) or 'Picture'}{width}]({store(edition.file(block)[0])})"
        return f"{shown}\n\n{_slanted(block.caption)}".rstrip()

    if title := _titled(section.kicker, section.title):
        yield f"### {_line(title)}"
    yield "\n>\n".join(f"> {_line(line)}" for line in section.setting)
    yield prose.markdown(section.blocks, placed)
    yield f"> {_line(section.ledger)}" if section.ledger else ""


def _sheet(sheet: Sheet) -> Iterator[str]:
    yield f"### {_line(sheet.name)}"
    yield _line(f"{sheet.kicker}. {sheet.status}")
    yield "\n".join(
        f"- **{line.label}:** {_line(line.name)}. {_slanted(line.text)}"
        for line in (sheet.trait, *sheet.attributes)
    )
    if sheet.memories:
        yield "**Memories**"
        yield "\n".join(f"- {_line(text)}" for text in sheet.memories)
