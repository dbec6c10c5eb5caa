"""The player's writing as paragraphs, pictures and rolls, and the Markdown in which it is kept.

Only bold, italic, lists, quotes, a scene's headings and rolls, and the voyage's own pictures mean
anything. All else is text.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, StrEnum, auto
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from operations.core.record import Note

SCENE = "scene/"  # begins the key of a scene's text
_PICTURE, _ROLL, _BLANK = "picture:", "roll:", "&nbsp;"
_RULES = ["emphasis", "list", "blockquote", "image", "escape", "entity", "newline"]
_NOTE_PARSER = MarkdownIt("zero").enable(_RULES)
_SCENE_PARSER = MarkdownIt("zero").enable([*_RULES, "heading"])
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts in which each letter counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|\w[^\s—–{_UNSPACED}]*")


class Style(Enum):
    PLAIN = auto()
    QUOTE = auto()
    BULLET = auto()
    NUMBER = auto()
    HEADING = auto()
    QUESTION = auto()  # that was answered in a box of its own, before scenes were one text


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"

    @property
    def share(self) -> float:
        """How much of the column's width a picture takes."""
        return {Size.SMALL: 0.36, Size.MEDIUM: 0.64, Size.LARGE: 1.0}[self]


class Run(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False


class Paragraph(Struct, frozen=True, tag=True):
    """A paragraph of formatted runs. With none it is a blank line."""

    runs: tuple[Run, ...]
    style: Style = Style.PLAIN

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class Illustration(Struct, frozen=True, tag=True):
    """One of the voyage's pictures, as it is placed in a text."""

    key: str
    caption: str = ""
    size: Size = Size.LARGE


class RollLine(Struct, frozen=True, tag=True):
    """The place in a scene's text of its `number`th roll, or that the player has deleted it."""

    number: int
    deleted: bool = False


Block = Paragraph | Illustration | RollLine
_CONTAINERS = {"blockquote": Style.QUOTE, "ul": Style.BULLET, "ol": Style.NUMBER}
_CONTAINERS |= {f"h{level}": Style.HEADING for level in range(1, 6)} | {"h6": Style.QUESTION}


def paragraph(runs: Iterable[Run], style: Style = Style.PLAIN) -> Paragraph:
    """A paragraph of these runs, with neighbours that look alike joined."""
    alike = groupby((run for run in runs if run.text), lambda run: (run.bold, run.italic))
    return Paragraph(
        tuple(Run("".join(run.text for run in group), *look) for look, group in alike), style
    )


def is_blank(block: Block) -> bool:
    return isinstance(block, Paragraph) and not block.text.strip()


def is_own(block: Block) -> bool:
    """Whether it is the player's work, and not a gap, a roll or one of the app's questions."""
    if isinstance(block, Paragraph):
        return block.style is not Style.QUESTION and not is_blank(block)
    return isinstance(block, Illustration)


def trimmed(blocks: Iterable[Block]) -> list[Block]:
    """The blocks without the empty lines at the end, which cannot be seen."""
    kept = list(blocks)
    while kept and kept[-1] == Paragraph(()):
        kept.pop()
    return kept


@lru_cache(maxsize=1024)
def read(note: Note) -> tuple[Block, ...]:
    if note.markdown:
        return tuple(parse(note.text, headings=note.key.startswith(SCENE)))
    parts = (part.strip("\n") for part in re.split(r"\n\s*\n", note.text.replace("\r", "")))
    return (*(Paragraph((Run(p),)) for p in parts if p.strip()), *map(Illustration, note.pictures))


def plain(blocks: Iterable[Block]) -> str:
    """Their words and captions, on one line."""
    shown = (each for each in blocks if not isinstance(each, RollLine))
    words = (each.text if isinstance(each, Paragraph) else each.caption for each in shown)
    return " ".join(" ".join(words).split())


@lru_cache(maxsize=8192)
def _words_in(block: Block) -> int:
    return len(_WORD.findall(plain([block]))) if is_own(block) else 0


def word_count(blocks: Iterable[Block]) -> int:
    return sum(map(_words_in, blocks))


def as_note(key: str, heading: str, blocks: Sequence[Block]) -> Note:
    pictures = dict.fromkeys(block.key for block in blocks if isinstance(block, Illustration))
    return Note(key, markdown(blocks), heading, tuple(pictures), markdown=True)


def parse(text: str, *, headings: bool = True) -> list[Block]:
    blocks: list[Block] = []
    styles = [Style.PLAIN]
    for token in (_SCENE_PARSER if headings else _NOTE_PARSER).parse(text):
        if token.tag in _CONTAINERS:
            styles = [*styles, _CONTAINERS[token.tag]] if token.nesting > 0 else styles[:-1]
        elif token.content == _BLANK:
            blocks.append(Paragraph((), styles[-1]))
        elif token.children:
            inside = _inline(token.children, styles[-1])
            blocks += (each for each in inside if not isinstance(each, Paragraph) or each.runs)
    return blocks


def _placed(source: str, caption: str, title: object) -> Illustration | RollLine | None:
    """What an image in the Markdown stands for, if it is the voyage's own."""
    if source.startswith(_PICTURE):
        size = next((each for each in Size if each == title), Size.LARGE)
        return Illustration(unquote(source.removeprefix(_PICTURE)), caption, size)
    roll = re.fullmatch(rf"{_ROLL}([0-9]{{1,6}})", source)
    return RollLine(int(roll[1]), title == "deleted") if roll else None


def _inline(tokens: list[Token], style: Style) -> Iterator[Block]:
    runs: list[Run] = []
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        text = "\n" if token.tag == "br" else token.content
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.type == "image":
            source = str(token.attrs["src"])
            caption = "".join(child.content for child in token.children or ())
            if placed := _placed(source, caption, token.attrs.get("title")):
                yield from (paragraph(runs, style), placed)
                runs = []
                continue
            text = f"![{caption}]({unquote(source)})"
        runs.append(Run(text, depth["strong"] > 0, depth["em"] > 0))
    yield paragraph(runs, style)


def list_numbers(styles: Iterable[Style | None]) -> Iterator[int]:
    """Each paragraph's number in a numbered list, or 0. None is a picture or roll: lists go on."""
    count = 0
    for style in styles:
        if style:
            count = count + 1 if style is Style.NUMBER else 0
        yield count if style else 0


def numbered(blocks: Sequence[Block]) -> Iterator[tuple[Block, int]]:
    styles = (block.style if isinstance(block, Paragraph) else None for block in blocks)
    return zip(blocks, list_numbers(styles), strict=True)


def typeset(block: Block) -> Block:
    """A block with the quotes, dashes and ellipses that a printer would use."""
    if isinstance(block, RollLine):
        return block
    if isinstance(block, Illustration):
        return replace(block, caption=curled(block.caption))
    runs, before = [], ""
    for run in block.runs:
        runs.append(replace(run, text=curled(run.text, before)))
        before = runs[-1].text[-1:] or before
    return replace(block, runs=tuple(runs))


def curled(text: str, before: str = "") -> str:
    """Text with a printer's quotes and dashes. `before` is the letter that it follows."""
    text = re.sub(r"(?<!\.)\.{3}(?!\.)", "…", text)
    text = re.sub(r"(?<=\S )--?(?= )", "–", text)
    letters = [*re.sub(r"(?<![-\s])-{2,3}(?![->])|(?<= )---(?= )", "—", text)]
    for at, letter in enumerate(letters):
        if letter in "\"'":
            ahead = "".join(letters[at + 1 : at + 7])
            after_dash = before in "—–" and ahead[:1].isalnum()
            opens = not before.strip() or before in "([{“‘" or after_dash
            elides = letter == "'" and re.match(r"(?i)(tis|twas|em|n|til|\d\ds)\b", ahead)
            letters[at] = ("“”" if letter == '"' else "‘’")[0 if opens and not elides else 1]
        before = letters[at]
    return "".join(letters)


def _kept(block: Illustration | RollLine) -> str:
    if isinstance(block, RollLine):
        return f'![]({_ROLL}{block.number} "{"deleted" if block.deleted else "here"}")'
    return f'![{escaped(block.caption)}]({_PICTURE}{quote(block.key, "")} "{block.size}")'


def markdown(
    blocks: Sequence[Block], placed: Callable[[Illustration | RollLine], str] = _kept
) -> str:
    """Blocks as Markdown. `placed` writes whatever is not a paragraph."""
    parts, before = [], None
    for block, number in numbered(blocks):
        if not isinstance(block, Paragraph):
            parts += ["\n\n", placed(block)]
            before = None
            continue
        # What begins the paragraph, what parts it from one like it, and what ends one of its lines.
        mark, between, ending = {
            Style.PLAIN: ("", "\n\n", "  \n"),
            Style.QUOTE: ("> ", "\n>\n", "  \n> "),
            Style.BULLET: ("- ", "\n", "  \n  "),
            Style.NUMBER: (f"{number}. ", "\n", "  \n" + " " * len(f"{number}. ")),
            Style.HEADING: ("#### ", "\n\n", "&#10;"),
            Style.QUESTION: ("###### ", "\n\n", "&#10;"),
        }[block.style]
        parts += [between if before is block.style else "\n\n", mark]
        parts.append(_line(block.runs).replace("  \n", ending))
        before = block.style
    return "".join(parts[1:])


def _entity(found: re.Match[str]) -> str:
    return "".join(f"&#{ord(letter)};" for letter in found[0])


def escaped(text: str) -> str:
    """Text as Markdown that shows it literally, in Obsidian's dialect too."""
    text = re.sub(r"[\\`*_\[\]<>#|~$^]|&(?=#?\w+;)|=(?==)|%(?=%)|!$", r"\\\g<0>", text)
    text = re.sub(r"(?m)^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])", r"\1\\\2", text)
    text = re.sub(r"(?m)^[^\S\n]+|\A\n+|\n+\Z|(?<=\n)\n+", _entity, text)
    return re.sub(r"(?<=[^\S\n])\n", "&#10;", text).replace("\n", "  \n")


@lru_cache(maxsize=4096)  # so that keeping a long text costs only as much as what has changed
def _line(runs: tuple[Run, ...]) -> str:
    """A line of Markdown. It would drop spaces at the end, so those are spelt as entities."""
    words, tail = list(runs), ""
    while words and (last := words.pop()):
        tail = last.text[len(kept := last.text.rstrip()) :] + tail
        if kept:
            words.append(replace(last, text=kept))
            break
    return (_emphasised(words) + re.sub(r"(?s).+", _entity, tail)) or _BLANK


def _emphasised(runs: Sequence[Run]) -> str:
    """Runs with Markdown's emphasis. Letters that would cancel a mark are spelt as entities."""
    if not any(run.bold or run.italic for run in runs):
        return escaped("".join(run.text for run in runs))
    usual = _marked(runs, "*", _spaces_outside)
    if [_look(each.runs) for each in parse(usual) if isinstance(each, Paragraph)] == [_look(runs)]:
        return usual
    return _marked(runs, "_", _edges_spelt_out)


def _look(runs: Sequence[Run]) -> list[Run]:
    """The runs letter by letter. A space looks the same in any style."""
    return [
        Run(letter) if letter == " " else Run(letter, run.bold, run.italic)
        for run in runs
        for letter in run.text
    ]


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
        inner = "".join(wrap(run.text, italic if run.italic else "") for run in group)
        before, words, after = inner.partition(inner.strip(" ") or inner)
        parts.append(f"{before}**{words}**{after}" if bold and words.strip(" ") else inner)
    return "".join(parts)
