"""The player's writing as paragraphs and pictures, and as the Markdown in which it is kept.

Only bold, italic, lists, quotes and the voyage's own pictures mean anything. All else is text.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, StrEnum, auto
from itertools import groupby
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from operations.core.record import Note

_PICTURE = "picture:"
_PARSER = MarkdownIt("zero").enable(
    ["emphasis", "list", "blockquote", "image", "escape", "entity", "newline"]
)


class Style(Enum):
    PLAIN = auto()
    QUOTE = auto()
    BULLET = auto()
    NUMBER = auto()


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"

    @property
    def share(self) -> float:
        """Of the column's width."""
        return {Size.SMALL: 0.36, Size.MEDIUM: 0.64, Size.LARGE: 1.0}[self]


class Run(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False


class Paragraph(Struct, frozen=True):
    runs: tuple[Run, ...]
    style: Style = Style.PLAIN

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class Figure(Struct, frozen=True):
    key: str
    caption: str = ""
    size: Size = Size.LARGE


Block = Paragraph | Figure
_CONTAINERS = {"blockquote": Style.QUOTE, "ul": Style.BULLET, "ol": Style.NUMBER}


def paragraph(runs: Iterable[Run], style: Style = Style.PLAIN) -> Paragraph:
    """With neighbours that look alike joined."""
    alike = groupby((run for run in runs if run.text), lambda run: (run.bold, run.italic))
    return Paragraph(
        tuple(Run("".join(run.text for run in group), *look) for look, group in alike), style
    )


def read(note: Note) -> list[Block]:
    if note.markdown:
        return parse(note.text)
    parts = (part.strip("\n") for part in re.split(r"\n\s*\n", note.text.replace("\r", "")))
    return [*(Paragraph((Run(p),)) for p in parts if p.strip()), *map(Figure, note.pictures)]


def plain(note: Note) -> str:
    """Its words and captions, on one line."""
    words = (each.caption if isinstance(each, Figure) else each.text for each in read(note))
    return " ".join(" ".join(words).split())


def as_note(key: str, heading: str, blocks: Sequence[Block]) -> Note:
    pictures = dict.fromkeys(block.key for block in blocks if isinstance(block, Figure))
    return Note(key, markdown(blocks), heading, tuple(pictures), markdown=True)


def parse(text: str) -> list[Block]:
    blocks: list[Block] = []
    styles = [Style.PLAIN]
    for token in _PARSER.parse(text):
        if token.tag in _CONTAINERS:
            styles = [*styles, _CONTAINERS[token.tag]] if token.nesting > 0 else styles[:-1]
        elif token.children:
            blocks += _inline(token.children, styles[-1])
    return [block for block in blocks if isinstance(block, Figure) or block.runs]


def _inline(tokens: list[Token], style: Style) -> Iterator[Block]:
    runs: list[Run] = []
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        text = "\n" if token.tag == "br" else token.content
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.type == "image":
            source, size = str(token.attrs["src"]), token.attrs.get("title")
            caption = "".join(child.content for child in token.children or ())
            if source.startswith(_PICTURE):
                yield paragraph(runs, style)
                runs = []
                known = next((each for each in Size if each == size), Size.LARGE)
                yield Figure(unquote(source.removeprefix(_PICTURE)), caption, known)
                continue
            text = f"![{caption}]({unquote(source)})"
        runs.append(Run(text, depth["strong"] > 0, depth["em"] > 0))
    yield paragraph(runs, style)


def numbered(blocks: Iterable[Block]) -> Iterator[tuple[Block, int]]:
    """Each with its place, from 1, among the neighbours that have its style."""
    for _, group in groupby(blocks, lambda block: isinstance(block, Paragraph) and block.style):
        for number, block in enumerate(group, 1):
            yield block, number


def _kept_picture(figure: Figure) -> str:
    return f'![{escaped(figure.caption)}]({_PICTURE}{quote(figure.key, "")} "{figure.size}")'


def markdown(blocks: Iterable[Block], picture: Callable[[Figure], str] = _kept_picture) -> str:
    parts = []
    for block, number in numbered(blocks):
        if isinstance(block, Figure):
            parts += ["\n\n", picture(block)]
            continue
        # What begins the paragraph, what parts it from one like it, and what begins a further line.
        mark, between, indent = {
            Style.PLAIN: ("", "\n\n", ""),
            Style.QUOTE: ("> ", "\n>\n", "> "),
            Style.BULLET: ("- ", "\n", "  "),
            Style.NUMBER: (f"{number}. ", "\n", " " * len(f"{number}. ")),
        }[block.style]
        parts += [
            between if number > 1 else "\n\n",
            mark,
            _line(block).replace("\n", "\n" + indent),
        ]
    return "".join(parts[1:])


def _entity(found: re.Match[str]) -> str:
    return "".join(f"&#{ord(letter)};" for letter in found[0])


def escaped(text: str) -> str:
    """As Markdown that shows it literally, in Obsidian's dialect too."""
    text = re.sub(r"[\\`*_\[\]<>#|~$^]|&(?=#?\w+;)|=(?==)|%(?=%)|!$", r"\\\g<0>", text)
    text = re.sub(r"(?m)^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])", r"\1\\\2", text)
    text = re.sub(r"(?m)^[^\S\n]+|\A\n+|\n+\Z|(?<=\n)\n+", _entity, text)
    return re.sub(r"(?<=[^\S\n])\n", "&#10;", text).replace("\n", "  \n")


def _line(block: Paragraph) -> str:
    """Markdown ignores a mark that touches certain letters. Spelt as entities, they all work."""
    if len(block.runs) == 1 and not (block.runs[0].bold or block.runs[0].italic):
        return escaped(block.text.rstrip())
    usual = _marked(block.runs, "*", _spaces_outside).rstrip(" ")
    meant = _look(block.runs)
    if [_look(each.runs) for each in parse(usual) if isinstance(each, Paragraph)] == [meant]:
        return usual
    return _marked(block.runs, "_", _edges_spelt_out)


def _look(runs: Sequence[Run]) -> list[Run]:
    """Letter by letter. A space looks the same in any style, and like nothing at the end."""
    return [
        Run(letter) if letter == " " else Run(letter, run.bold, run.italic)
        for run in runs
        for letter in run.text
    ][: len(Paragraph(tuple(runs)).text.rstrip(" "))]


def _spaces_outside(text: str, mark: str) -> str:
    if not (words := text.strip(" ")):
        return text
    before, _, after = text.partition(words)
    return f"{before}{mark}{escaped(words)}{mark}{after}"


def _edges_spelt_out(text: str, mark: str) -> str:
    first, last = (re.sub(r"(?s).", _entity, edge) for edge in (text[:1], text[1:][-1:]))
    return f"{mark}{first}{escaped(text[1:-1])}{last}{mark}"


def _marked(runs: Iterable[Run], italic: str, wrap: Callable[[str, str], str]) -> str:
    parts = []
    for bold, group in groupby(runs, lambda run: run.bold):
        inner = "".join(wrap(run.text, italic * run.italic) for run in group)
        before, words, after = inner.partition(inner.strip(" ") or inner)
        parts.append(f"{before}**{words}**{after}" if bold and words.strip(" ") else inner)
    return "".join(parts)
