"""The log book as Markdown, one self-contained web page, or PDF."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt, QUrl
from PySide6.QtGui import QFont, QImage, QPageSize, QPainter, QPdfWriter, QTextDocument

from desktop.pages.coiled import pictures
from desktop.pages.coiled.chart import PAPER, Chart
from desktop.widgets import images
from desktop.widgets.images import encode
from operations.coiled.book import Book, Page
from operations.coiled.game import describe
from operations.coiled.state import Voyage
from operations.core.record import Record
from operations.storage import files

_COLUMN = 620  # the width of the text, in pixels
_CHART_HEIGHT = 190
_TALLEST = 520

# Each style of text, in Markdown and as an HTML tag.
_FORMS = {
    "title": ("# {}", "h1"),
    "heading": ("## {}", "h2"),
    "new-page": ("## {}", "h2"),
    "fact": ("> {}", "p"),
    "question": ("**{}**", "p"),
    "writing": ("{}", "p"),
}
_STYLE = """
h1 { font-size: 26pt; margin-bottom: 4px; }
h2 { font-size: 15pt; color: #1a4f9c; margin-top: 30px; margin-bottom: 8px; }
p { margin-top: 0; margin-bottom: 6px; }
.new-page { page-break-before: always; }
.fact { font-family: sans-serif; font-size: 9.5pt; color: #4d5669; }
.question { font-style: italic; color: #1a4f9c; margin-top: 10px; margin-bottom: 2px; }
.writing { white-space: pre-wrap; font-size: 12pt; margin-bottom: 14px; }
"""
_WEB_STYLE = f"""
body {{ font: 12pt/1.5 Georgia, serif; color: #1b2130; background: #fff; overflow-wrap: anywhere;
  max-width: {_COLUMN}px; margin: 3em auto; padding: 0 1em; }}
img {{ max-width: 100%; height: auto; border-radius: 6px; }}
h2, .question {{ break-after: avoid; }}
"""


@dataclass(frozen=True)
class _Text:
    style: Literal["title", "heading", "new-page", "fact", "question", "writing"]
    text: str


@dataclass(frozen=True)
class _Figure:
    """`width` and `height` are as shown."""

    about: str
    data: bytes
    width: int
    height: int


def _chart(book: Book, page: Page) -> _Figure:
    assert page.chart
    image = QImage(2 * _COLUMN, 2 * _CHART_HEIGHT, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(2, 2)
        box = QRectF(0, 0, _COLUMN, _CHART_HEIGHT)
        Chart(box, book.record.first.start, page.chart, PAPER).paint(painter, page.orbit)
    return _Figure("The console on arrival", encode(image), _COLUMN, _CHART_HEIGHT)


def _figures(record: Record[Voyage], keys: tuple[str, ...]) -> Iterator[_Figure]:
    for key in keys[: pictures.MAX_PER_ENTRY]:
        if (image := pictures.stored(record, key)) is not None:
            scale = min(1, _COLUMN / image.width(), _TALLEST / image.height())
            width, height = (
                max(1, round(side * scale)) for side in (image.width(), image.height())
            )
            yield _Figure("Picture", record.pictures[key].data, width, height)


def _blocks(book: Book) -> Iterator[_Text | _Figure]:
    """The book from cover to cover, without the questions that were left unanswered."""
    yield _Text("title", book.title)
    yield _Text("fact", f"A voyage of Coiled.Spæce. {describe(book.record)}")
    for page in (*book.pages, *book.loose_pages()):
        if not page.continued:
            yield _Text("new-page" if page.chart else "heading", page.title)
        if page.chart:
            yield _chart(book, page)
        for entry in page.entries:
            note = book.note(entry)
            if entry.text and (note or not entry.asks):
                yield _Text("question" if entry.asks else "fact", entry.text)
            if note and note.text.strip():
                yield _Text("writing", note.text.strip("\n"))
            yield from _figures(book.record, note.pictures if note else ())


def _literal_markdown(text: str) -> str:
    lines = []
    for line in escape(text, quote=False).splitlines():
        line = re.sub(r"[\\`*_\[\]#|~$]", r"\\\g<0>", line.rstrip())
        line = re.sub(r"^([-+=:])|^(\d+)([.)])", lambda m: f"{m[2] or ''}\\{m[1] or m[3]}", line)
        lines.append(re.sub(r"^\s+", lambda indent: "&nbsp;" * len(indent[0]), line))
    # Two spaces keep a line break that is not the end of a paragraph.
    return re.sub(r"(?<=.)\n(?=.)", "  \n", "\n".join(lines))


def _markdown(book: Book, out: Path) -> str:
    """Markdown cannot hold pictures, so they go in a folder beside it."""
    folder, count = out.with_name(f"{out.stem}-pictures"), 0
    paragraphs = []
    for block in _blocks(book):
        if isinstance(block, _Text):
            text = block.text if block.style == "writing" else " ".join(block.text.split())
            paragraphs.append(_FORMS[block.style][0].format(_literal_markdown(text)))
            continue
        count += 1
        path = folder / f"{count:03}.{images.kind_of(block.data)}"
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise files.FileError(folder, f"cannot be made: {files.reason(error)}") from error
        files.write(path, block.data)
        paragraphs.append(f"![{block.about}]({quote(folder.name)}/{path.name})")
    # A run of facts is one quotation.
    return re.sub(r"(?m)^(> .*)\n\n(?=> )", "\\1\n>\n", "\n\n".join(paragraphs)) + "\n"


def _body(book: Book, source: Callable[[_Figure], str]) -> str:
    parts = []
    for block in _blocks(book):
        if isinstance(block, _Figure):
            size = f'width="{block.width}" height="{block.height}"'
            parts.append(f'<p><img alt="{block.about}" {size} src="{source(block)}"></p>')
        else:
            tag, text = _FORMS[block.style][1], escape(block.text).replace("\n", "<br>")
            parts.append(f'<{tag} class="{block.style}">{text}</{tag}>')
    return "\n".join(parts)


def _html(book: Book) -> str:
    def source(figure: _Figure) -> str:
        return f"data:image/{images.kind_of(figure.data)};base64,{b64encode(figure.data).decode()}"

    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(book.title)}</title>\n<style>{_STYLE}{_WEB_STYLE}</style>\n</head>\n"
        f"<body>\n{_body(book, source)}\n</body>\n</html>\n"
    )


def _pdf(book: Book) -> bytes:
    document, names = QTextDocument(), dict[bytes, str]()

    def source(figure: _Figure) -> str:
        if figure.data not in names:
            names[figure.data] = f"figure:{len(names)}"
            kind = QTextDocument.ResourceType.ImageResource
            document.addResource(kind, QUrl(names[figure.data]), QImage.fromData(figure.data))
        return names[figure.data]

    serif = QFont("Georgia", 12)
    serif.setStyleHint(QFont.StyleHint.Serif)
    document.setDefaultFont(serif)
    document.setDefaultStyleSheet(_STYLE)
    document.setHtml(_body(book, source))
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(book.title)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())  # printing a document adds its own, and page numbers
    document.print_(writer)
    return bytes(buffer.data().data())


def export_book(record: Record[Voyage], out: Path) -> None:
    """The extension picks the form. Raises FileError."""
    book = Book(record)
    match out.suffix.lower():
        case ".md":
            files.write(out, _markdown(book, out))
        case ".html":
            files.write(out, _html(book))
        case ".pdf":
            files.write(out, _pdf(book))
        case _:
            raise files.FileError(out, "a log book is exported as .md, .html or .pdf")
