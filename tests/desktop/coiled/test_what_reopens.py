"""What you see is what reopens, and what each export holds: the same text, numbers and gaps."""

import re
import shutil
import subprocess
from html.parser import HTMLParser
from random import Random

import pytest
from markdown_it import MarkdownIt
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from desktop.pages.coiled.publishing.edition import Choices, Extent, edition
from desktop.pages.coiled.publishing.export import export_book
from desktop.pages.coiled.writing.rich_text import paragraphs
from operations.coiled.actions import Harvest, Scan
from operations.coiled.book import Book
from tests.desktop.coiled.test_writing import image, reopened
from tests.desktop.hands import CTRL, PLAIN, SHIFT
from tests.operations.coiled.voyages import EEB, arrived, play

Key = Qt.Key
WORDS = (
    "red ",
    "été ",
    "звезда ",
    "Ωμέγα",
    "a_b_c ",
    "**so** ",
    "2*3",
    "<b>&amp;",
    "#",
    "7. ",
    "  ",
)
FAR_WORDS = ("星が", "שלום ", "नमस्ते ", "🚀")
OPENERS = ("\n1. ", "\n- ", "\n> ", "\n# ", "\n", "\n\n")
PASTED = ("one\n\ntwo", "\n", " pad \n", "x\ty", "1. not a list\n- nor this")
MOVES = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End)
CHORDS = (
    *((key, CTRL) for key in (Key.Key_X, Key.Key_C, Key.Key_V, Key.Key_V, Key.Key_B, Key.Key_I)),
    *((Key.Key_Z, CTRL), (Key.Key_Z, CTRL | SHIFT), (Key.Key_K, CTRL | SHIFT)),
    *((Key.Key_Backspace, PLAIN), (Key.Key_Delete, PLAIN), (Key.Key_Return, SHIFT)),
)
INSET = "\ufffc"


def edit(player, chance, words):
    """At random, from a scene that has a roll in it, but never undoing as far as that."""
    for _ in range(70):
        kind = chance.random()
        if kind < 0.3:
            player.type(chance.choice(words))
        elif kind < 0.5:
            player.type(chance.choice(OPENERS) + chance.choice(("", *words)))
        elif kind < 0.65:
            for _ in range(chance.randint(1, 4)):
                player.press(chance.choice(MOVES), chance.choice((PLAIN, SHIFT)))
        elif kind < 0.74:
            if kind < 0.69:
                QApplication.clipboard().setImage(image(colour=chance.getrandbits(24)))
            else:
                QApplication.clipboard().setText(chance.choice(PASTED))
            player.press(Key.Key_V, CTRL)
        elif (chord := chance.choice(CHORDS)) != (Key.Key_Z, CTRL) or player.document.history.past:
            player.press(*chord)
    player.document.commit()


def on_screen(editor):
    """Each paragraph's mark and text, as far as the last that can be seen."""
    marks = {block.position(): mark for block, mark in editor.list_marks()}
    lines = [
        (marks.get(block.position(), ""), block.text().replace("\u2028", "\n"))
        for block in paragraphs(editor.document())
    ]
    while lines and lines[-1] == ("", ""):
        lines.pop()
    return lines


class Lines(HTMLParser):
    """The same of a web page, between two headings. A picture is a line, and has no text."""

    def __init__(self, html):
        super().__init__()
        self.lines, self._number, self._open = [], None, False
        self.feed(html.partition("</h3>")[2].partition("<h2")[0])
        self.lines = [(mark, " ".join(text.split())) for mark, text in self.lines]

    def handle_starttag(self, tag, attributes):
        if tag in ("ol", "ul"):
            self._number = int(dict(attributes).get("start", 1)) if tag == "ol" else None
        elif tag == "li":
            self.lines.append([f"{self._number}." if self._number else "•", ""])
            self._number, self._open = self._number and self._number + 1, True
        elif tag in ("p", "h4", "figure") and not self._open:
            self.lines.append(["", ""])
            self._open = True
        elif tag == "img":
            self.lines[-1][1] = INSET
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag):
        self._open = self._open and tag not in ("p", "h4", "li", "figure")

    def handle_data(self, data):
        if self._open:
            self.lines[-1][1] += data


def start(sit):
    record = arrived(eebs=((2, 5),) * 4)
    play(record, Scan(1), EEB, Harvest(1), (1, 1))
    return sit(record)


def printed(record, out):
    book = Book(record)
    export_book(out, edition(book, Choices(Extent.PROSE), [book.at_hand]), "a4")
    return out


def without_the_roll(player):
    """The screen, as the prose edition should have it."""
    blocks, lines = player.editor.blocks, on_screen(player.editor)
    kept = [
        line for block, line in zip(blocks, lines, strict=False) if not hasattr(block, "number")
    ]
    return [(mark, " ".join(text.split())) for mark, text in kept]


def trimmed(lines):
    return lines[: max((n for n, line in enumerate(lines, 1) if line != ("", "")), default=0)]


@pytest.mark.parametrize("seed", range(8))
def test_the_reopened_scene_and_its_web_and_markdown_exports_are_what_was_on_screen(
    sit, tmp_path, seed
):
    player = start(sit)
    edit(player, Random(seed), WORDS + FAR_WORDS)
    seen, prose, record = on_screen(player.editor), without_the_roll(player), reopened(player)
    player.take_up(record)
    assert on_screen(player.editor) == seen
    web = printed(record, tmp_path / "log.html").read_text("utf-8")
    markdown = MarkdownIt().render(printed(record, tmp_path / "log.md").read_text("utf-8"))
    assert trimmed(Lines(web.partition('<section id="cast"')[0]).lines) == trimmed(prose)
    assert trimmed(Lines(markdown).lines) == trimmed(prose)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
@pytest.mark.parametrize("seed", range(100, 104))
def test_so_is_the_pdf_in_the_scripts_that_can_be_read_back_from_one(sit, tmp_path, seed):
    player = start(sit)
    edit(player, Random(seed), WORDS)
    out = printed(reopened(player), tmp_path / "log.pdf")
    text = subprocess.check_output(["pdftotext", "-raw", out, "-"], encoding="utf-8")
    text = re.sub(r"Log book\s+\d+\s*\f", "", text.rpartition("The asteroid outpost")[2])
    wanted = "".join(mark + words for mark, words in without_the_roll(player)).replace(INSET, "")
    assert "".join(text.partition("The cast")[0].split()) == "".join(wanted.split())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
def test_a_blank_line_is_a_gap_in_the_pdf(sit, tmp_path):
    player = start(sit)
    player.type("one\ntwo\n\nthree")
    player.document.commit()
    out = printed(reopened(player), tmp_path / "log.pdf")
    boxes = subprocess.check_output(["pdftotext", "-bbox", out, "-"], encoding="utf-8")
    one, two, three = (
        float(re.search(rf'yMin="(\S+)".*>{w}<', boxes)[1]) for w in ("one", "two", "three")
    )
    assert three - two == pytest.approx(2 * (two - one), abs=1)
