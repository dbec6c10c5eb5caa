import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from PySide6.QtGui import QTextDocument

from desktop.pages.coiled import pictures
from desktop.pages.coiled.export import export_book
from operations.coiled.actions import Enroll, Launch
from operations.coiled.pack import built_in
from operations.core.record import Note
from operations.storage.files import FileError
from tests.desktop.coiled.test_writing import MARKUP, image
from tests.operations.coiled.voyages import HARVESTER, VESSEL, arrived, new, play

LINES = [
    "# *x* [y](z)",
    "<b>A&B</b> &amp;",
    '<img src="sketch.png"> ![a](sketch.png)',
    "1. one",
    "- two",
    "===",
    "> `three` \\ ~~four~~ _ten_ | six",
]


@pytest.fixture
def record():
    record = new(title=MARKUP)
    play(record, Launch(), VESSEL, Enroll(MARKUP), HARVESTER)
    arrived(record)
    record.keep(picture := pictures.prepare(image()))
    record.keep(Note("1/arrival-1/1", "\n".join(LINES), pictures=(picture.key, "../missing")))
    record.keep(Note("2/undone/1", "Thought better of.", "What is the plan?"))
    return record


def holds_the_book(text):
    text = " ".join(text.split())
    assert text.count(MARKUP) == 2  # the title and the name
    for words in (*LINES, "System 1: yellow dwarf", "from the window", "Thought better of."):
        assert words in text
    assert built_in().prompts.harvester not in text  # it was not answered


def test_markdown(record, tmp_path):
    export_book(record, out := tmp_path / "Spæce 棋.md")
    markdown = out.read_text("utf-8")
    document = QTextDocument()
    document.setMarkdown(markdown)
    holds_the_book(document.toPlainText())
    folder = "Sp%C3%A6ce%20%E6%A3%8B-pictures"
    assert re.findall(r"(?m)^!\[.*\]\((.*)\)", markdown) == [f"{folder}/00{n}.png" for n in (1, 2)]
    assert len(list((tmp_path / "Spæce 棋-pictures").iterdir())) == 2


def test_html_is_one_file_that_refers_to_nothing(record, tmp_path):
    export_book(record, out := tmp_path / "log.HTML")
    text, sources = [], []
    parser = HTMLParser()
    parser.handle_data = text.append
    parser.handle_starttag = lambda _, attributes: sources.extend(
        value for name, value in attributes if name in ("src", "href")
    )
    parser.feed(out.read_text("utf-8").partition("<body>")[2])
    holds_the_book(" ".join(text))
    assert [source[:22] for source in sources] == ["data:image/png;base64,"] * 2


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
def test_pdf(record, tmp_path):
    export_book(record, out := tmp_path / "log.pdf")
    read = subprocess.run(["pdftotext", "-raw", out, "-"], capture_output=True, check=True)
    holds_the_book(read.stdout.decode())
    assert out.read_bytes().count(b"/Subtype /Image") == 2


@pytest.mark.parametrize("name", ["log.docx", "gone/log.md", "gone/log.html", "gone/log.pdf"])
def test_an_export_that_cannot_be_made_says_so(record, tmp_path, name):
    with pytest.raises(FileError):
        export_book(record, tmp_path / name)


def test_the_panel_exports_with_the_draft_and_reports_a_failure(sit, asked, tmp_path):
    player = sit(arrived())
    player.write("from the window", "Just now.")
    asked.paths += [tmp_path / "log.html", tmp_path / "gone" / "log.html"]
    player.panel.export()
    assert "Just now." in (tmp_path / "log.html").read_text("utf-8")
    player.panel.export()
    assert "not exported" in asked.messages[0]
