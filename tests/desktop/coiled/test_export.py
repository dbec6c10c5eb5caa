import re
import shutil
import subprocess
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader
from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from desktop.cli.main import main
from desktop.long_work import Cancelled
from desktop.pages.coiled import pictures
from desktop.pages.coiled.publishing import artwork
from desktop.pages.coiled.publishing.dialog import BookDialog
from desktop.pages.coiled.publishing.edition import (
    AUTHOR,
    COVER,
    OMIT,
    SUBTITLE,
    Choices,
    Extent,
    edition,
)
from desktop.pages.coiled.publishing.export import FORMS, export_book
from desktop.pages.coiled.publishing.pages import Proof, proof
from desktop.pages.coiled.publishing.typesetter import Text, Type
from desktop.widgets.images import encode
from operations.coiled import events as ev
from operations.coiled import keepsakes, prose, wording
from operations.coiled.actions import Enroll, Launch, Manoeuvre, Move, Scan
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE
from operations.coiled.pack import built_in
from operations.core.record import Note, Picture
from operations.core.workers import unwatched
from operations.storage import saves
from operations.storage.files import FileError
from tests.desktop.coiled.test_writing import MARKUP, image
from tests.desktop.hands import command, press
from tests.operations.coiled.voyages import EEB, HARVESTER, VESSEL, arrived, new, play
from tests.released import REPLAYS, STORED

LINES = [
    "# *x* [y](z)",
    "<b>A&B</b> &amp;",
    '<img src="sketch.png"> ![a](sketch.png)',
    "1. one",
    "- two",
    "===",
    "> `three` \\ ~~four~~ _ten_ | six",
]
poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read the PDF")
every_form = pytest.mark.parametrize(
    "suffix", [".md", ".html", pytest.param(".pdf", marks=poppler)]
)


def voyage(colour=0x3366FF):
    record = new(title=MARKUP)
    play(record, Launch(), VESSEL, Enroll(MARKUP), HARVESTER)
    play(arrived(record, eebs=((2, 6),) * 4), Move(Manoeuvre.STEP, 6), Scan(1), EEB)
    record.keep(picture := pictures.prepare(image(colour=colour)))
    record.keep(Note("1/arrival-1/1", "\n".join(LINES), pictures=(picture.key, "../missing")))
    record.keep(Note("1/location-1/1", "**Deep** *down*\n\n- far\n\n> away", markdown=True))
    record.keep(Note("2/undone/1", "Thought better of.", "What is the plan?"))
    return record


def export(record, out, extent=Extent.FULL, progress=unwatched):
    export_book(out, edition(Book(record), Choices(extent)), "a4", progress)
    return out


class Read(HTMLParser):
    """`pieces` holds each piece of text with the tag that it is in."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.pieces = [("", {})], []
        if path.suffix == ".pdf":
            self.handle_data(subprocess.check_output(["pdftotext", "-raw", path, "-"]).decode())
        else:
            text = path.read_text("utf-8")
            self.feed(MarkdownIt().render(text) if path.suffix == ".md" else text)
        self.text = " ".join(" ".join(text for _, text in self.pieces).split())
        self.sources = [attributes["src"] for _, attributes in self.tags if "src" in attributes]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.pieces.append((self.tags[-1], data))

    def tag_of(self, words):
        return next(tag for tag, text in self.pieces if words in text)


@every_form
def test_both_editions_hold_all_the_writing_and_only_the_full_one_the_bookkeeping(tmp_path, suffix):
    record = voyage()
    step = next(step for step in record.steps if isinstance(step.action, Move))
    for story, extent in ((False, Extent.FULL), (True, Extent.STORY)):
        text = Read(export(record, tmp_path / f"Spæce 棋{suffix}", extent)).text
        for words in (MARKUP, *LINES, built_in().prompts.arrival, "Thought better of.", "away"):
            assert words in text
        assert built_in().prompts.harvester not in text  # it was not answered
        assert (wording.tell(step.events[0], step.state) in text) is not story


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_formatting_is_kept_and_each_eeb_has_a_heading(tmp_path, suffix):
    read = Read(export(voyage(), tmp_path / f"log{suffix}"))
    assert [read.tag_of(word)[0] for word in ("Deep", "The asteroid outpost")] == ["strong", "h3"]
    assert {"em", "li", "blockquote"} <= {tag for tag, _ in read.tags}


def test_html_is_one_file_whose_links_lead_to_its_own_chapters(tmp_path):
    read = Read(export(voyage(), tmp_path / "log.HTML"))
    assert [source[:11] for source in read.sources] == [
        "data:image/"
    ] * 4  # cover, chart, picture, map
    links = [attributes["href"] for _, attributes in read.tags if "href" in attributes]
    chapters = [f"#{attributes['id']}" for tag, attributes in read.tags if tag == "section"]
    scenes = [f"#{attributes['id']}" for tag, attributes in read.tags if tag == "article"]
    assert links == [*chapters, scenes[0], scenes[2]]  # the two that have the Harvester's name


def test_each_paragraph_has_its_own_direction(tmp_path):
    record = voyage()
    record.keep(Note("0/describe-vessel/1", "שלום, אני Ada!\n\nHello, שרה!"))
    read = Read(export(record, tmp_path / "log.html"))
    assert read.tag_of("שלום") == read.tag_of("Hello") == ("p", {"dir": "auto"})
    ways = [
        Text.of(text, Type(10, "black"), 99).from_right
        for text in ("שלום, Ada", "Hi שרה", "\u2067שרה\u2069 rolls")
    ]
    assert ways == [True, False, False]
    marks = [Text.of("שלום", Type(10, "black"), 99).at(0, 0)]
    page = Proof(None, "", QSizeF(99, 15), [marks], {}, [], []).image(0, 99)
    assert min(x for x in range(99) for y in range(15) if page.pixel(x, y) != 0xFFFFFFFF) > 50


@poppler
@pytest.mark.parametrize(
    ("paper", "size"), [("a4", "595 x 842"), ("letter", "612 x 792"), ("a5", "420 x 595")]
)
def test_the_contents_of_a_pdf_give_the_page_of_each_chapter(tmp_path, paper, size):
    source, out = STORED / "voyage-written.voyage", tmp_path / "log.pdf"
    assert main(["export", str(source), "--story", "--paper", paper, "--out", str(out)]) == 0
    assert size in subprocess.check_output(["pdfinfo", out], text=True)
    pages = subprocess.check_output(["pdftotext", "-layout", out, "-"], encoding="utf-8").split(
        "\f"
    )
    for chapter in edition(Book(saves.load(source, VOYAGE).record), Choices(Extent.STORY)).chapters:
        number = int(re.search(rf"{chapter.title} +(\d+)", pages[1])[1])
        assert chapter.title in map(str.strip, pages[number - 1].splitlines())


@pytest.mark.parametrize("flags", [["--story"], ["--prose"], ["--paper", "a5"]])
def test_the_flags_of_a_log_book_are_refused_for_a_layout(tmp_path, capsys, flags):
    assert (
        main(["export", str(STORED / "layout-1.json"), "--out", str(tmp_path / "a.pdf"), *flags])
        == 2
    )
    assert (flags[0] in capsys.readouterr().err, (tmp_path / "a.pdf").exists()) == (True, False)


@pytest.mark.parametrize(
    "name", ["collapse", "crew-of-5", "going-dark", "lost-log-book", "out-again"]
)
def test_nothing_in_a_released_voyage_runs_off_its_page(name):
    book = edition(
        Book(saves.load(REPLAYS / f"{name}.voyage", VOYAGE).record), Choices(Extent.FULL)
    )
    pages = proof(book, "a5", unwatched)
    for number in range(1, len(pages.pages), 3):
        page = pages.image(number, 140)
        edges = {page.pixel(x, page.height() - 3) for x in range(140)}
        edges |= {page.pixel(x, y) for x in (2, 137) for y in range(page.height())}
        assert edges == {QColor("white").rgb()}


def test_no_export_replaces_a_file_that_the_player_did_not_name(tmp_path):
    def shown(path):
        return [(tmp_path / unquote(source)).read_bytes() for source in Read(path).sources]

    first = export(voyage(0xFF0000), tmp_path / "log.md").rename(tmp_path / "red.md")
    (mine := tmp_path / unquote(Read(first).sources[0])).write_bytes(b"retouched")
    before = shown(first)
    second = export(voyage(0x0000FF), tmp_path / "log.md")
    assert (shown(first), mine.read_bytes()) == (before, b"retouched")
    assert [a == b for a, b in zip(before, shown(second), strict=True)] == [False, False, True]


@pytest.mark.parametrize("suffix", FORMS)
def test_a_cancelled_export_leaves_everything_as_it_was(tmp_path, suffix):
    calls = []
    export(voyage(), tmp_path / f"whole{suffix}", progress=lambda *told: calls.append(told))
    (folder := tmp_path / "out").mkdir()
    (out := folder / f"log{suffix}").write_text("Earlier.")

    def cancel_at_the_last(*_):
        if len(calls) == 1:
            raise Cancelled
        calls.pop()

    with pytest.raises(Cancelled):
        export(voyage(), out, progress=cancel_at_the_last)
    assert ([*folder.iterdir()], out.read_text()) == ([out], "Earlier.")


@pytest.mark.parametrize("name", ["log.docx", "gone/log.md", "gone/log.html", "gone/log.pdf"])
def test_an_export_that_cannot_be_made_says_so(tmp_path, name):
    with pytest.raises(FileError):
        export(voyage(), tmp_path / name)


def test_the_window_previews_the_prose_with_the_draft_and_reports_a_failure(sit, asked, tmp_path):
    player = sit(voyage())
    player.type("Just now.")
    command(player.window, "export")
    dialog = player.page.findChild(BookDialog)
    a4 = dialog.spread.proof
    dialog.paper.setCurrentText("A5")
    press(dialog, "Next pages")
    assert (dialog.spread.proof.size != a4.size, dialog.spread.shown) == (
        True,
        range(2, min(4, len(dialog.spread.proof.pages))),
    )
    asked.paths += [tmp_path / "gone" / "log.html", tmp_path / "log.html"]
    press(dialog, "Export")
    assert "gone" in asked.messages[0]
    press(dialog, "Export")
    same = edition(Book(player.document.record), Choices(Extent.PROSE, False, True, True))
    export_book(tmp_path / "prose.html", same, "a4")
    assert Read(tmp_path / "log.html").text == Read(tmp_path / "prose.html").text
    assert "Just now." in Read(tmp_path / "log.html").text
    assert prose.curled(built_in().prompts.arrival) in Read(tmp_path / "log.html").text


def test_a_systems_page_copies_as_one_picture(sit):
    player = sit(voyage(0xFF0000))
    command(player.window, "copy-picture")
    copied = QApplication.clipboard().image()
    down_the_middle = [copied.pixelColor(540, y).name() for y in range(copied.height())]
    assert (copied.width(), "#ff0000" in down_the_middle, down_the_middle[-1]) == (
        1080,
        True,
        "#ffffff",
    )


def written():
    return saves.load(STORED / "voyage-written.voyage", VOYAGE).record


@every_form
def test_the_prose_edition_has_the_writing_and_no_question_fact_or_unwritten_scene(
    tmp_path, suffix
):
    saves.save(record := voyage(), source := tmp_path / "log.voyage")
    out = tmp_path / f"a{suffix}"
    assert main(["export", str(source), "--prose", "--out", str(out)]) == 0
    book, text = Book(record), Read(out).text
    assert all(
        words in text for words in ("1. one", "Deep", "The asteroid outpost", "Yellow dwarf")
    )
    assert "<img src=”sketch.png”>" in text
    told = [fact.story(book.names) or fact.remarks[0] for s in book.scenes for fact in s.setting]
    asked = [part.question for s in book.scenes for part in s.parts if hasattr(part, "question")]
    assert [
        words for words in (*told, *asked, "At the depot", "EEB") if prose.curled(words) in text
    ] == []


def test_the_pdf_has_bookmarks_and_its_contents_link_to_their_pages(tmp_path):
    (record := written()).keep(Note(AUTHOR, "O. Marrow"))
    pdf = PdfReader(export(record, tmp_path / "log.pdf", Extent.PROSE))
    marks = [m for each in pdf.outline for m in (each if isinstance(each, list) else [each])]
    for mark in marks:
        page = pdf.pages[pdf.get_destination_page_number(mark)]
        assert "".join(mark.title.split()) in "".join(page.extract_text().split())
    links = [each.get_object()["/Dest"][0] for each in pdf.pages[1]["/Annots"]]
    assert (links, pdf.metadata.author) == (
        [mark.page.indirect_reference for mark in marks],
        "O. Marrow",
    )
    assert len(marks) > 8


@pytest.mark.parametrize("extent", Extent)
@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_no_page_is_nearly_empty(extent, paper):
    assert min(proof(edition(Book(written()), Choices(extent)), paper, unwatched).fills) >= 0.4


@poppler
def test_the_hundredth_number_of_a_list_has_room(tmp_path):
    record = arrived()
    items = "\n".join(f"{n}. item{n}" for n in range(1, 101))
    record.keep(Note(Book(record).at_hand.key, items, markdown=True))
    boxes = subprocess.check_output(
        ["pdftotext", "-bbox", export(record, tmp_path / "a.pdf", Extent.PROSE), "-"], text=True
    )
    number, item = (
        re.search(rf'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)".*>{word}<', boxes)
        for word in (r"100\.", "item100")
    )
    assert (number[2], float(number[3]) < float(item[1])) == (item[2], True)


@pytest.mark.parametrize("name", ["collapse", "out-again", "crew-of-5"])
def test_each_link_of_the_markdown_contents_has_one_heading_to_go_to(tmp_path, name):
    out = export(saves.load(REPLAYS / f"{name}.voyage", VOYAGE).record, tmp_path / "log.md")
    read = Read(out)
    links = [unquote(attributes["href"][1:]) for _, attributes in read.tags if "href" in attributes]
    headings = [text for (tag, _), text in read.pieces if re.fullmatch("h[1-6]", tag)]
    assert [headings.count(link) for link in links] == [1] * len(links)
    assert len(links) > 4


@every_form
def test_the_book_has_its_author_subtitle_cover_and_cast(tmp_path, suffix):
    record = voyage()
    record.keep(Picture("green", encode(image(300, 400, 0x00FF00))))
    for note in (
        Note(AUTHOR, "Ann Author"),
        Note(SUBTITLE, "A cautionary tale"),
        Note(COVER, "", pictures=("green",)),
        Note("cast/1", "Deep"),
        Note(keepsakes.about_key("cast/1"), "A hole of few words."),
        Note(keepsakes.portrait_key("cast/1"), "", pictures=("green",)),
    ):
        record.keep(note)
    read = Read(export(record, tmp_path / f"log{suffix}", Extent.PROSE))
    assert all(words in read.text for words in ("Ann Author", "A cautionary tale", "few words"))
    if suffix == ".pdf":
        cover = proof(edition(Book(record), Choices(Extent.PROSE)), "a4", unwatched).image(0, 100)
        assert cover.pixelColor(50, 90).name() == "#00ff00"
    else:
        assert len(read.sources) == 4  # cover, chart, picture, portrait


def test_a_sketch_is_printed_without_its_box():
    sheet = image(1200, 750, 0xFBF8F1)
    sheet.setPixel(100, 100, 0)
    sheet.setPixel(399, 199, 0)
    cut = pictures.unboxed(sheet)
    assert (cut.size().toTuple(), cut.pixelColor(9, 9).name()) == ((300, 100), "#ffffff")
    assert pictures.unboxed(image(1200, 750)) is None


def test_in_the_preview_a_scene_is_left_out_and_a_sentence_rewritten(sit, tmp_path):
    player = sit(voyage())
    command(player.window, "export")
    dialog = player.page.findChild(BookDialog)
    dialog.edition.setCurrentText("Story")
    dialog.tabs.setCurrentIndex(1)
    scenes = dialog.scenes.list
    (eeb,), (vessel,) = (
        scenes.findItems(t, Qt.MatchFlag.MatchContains) for t in ("\nEEB", "\nVessel")
    )
    scenes.setCurrentItem(eeb)
    QTest.keyClick(scenes, Qt.Key.Key_Space)
    scenes.setCurrentItem(vessel)
    QTest.qWait(10)
    fields = dialog.findChildren(QPlainTextEdit)
    field = next(each for each in fields if "satellite swarm" in each.toPlainText())
    field.selectAll()
    QTest.keyClicks(field, "A wreck, but mine.")
    QTest.keyClick(field, Qt.Key.Key_Return)
    QTest.qWait(10)
    reopened = saves.loads(saves.dumps(player.document.record), VOYAGE, "voyage").record
    text = Read(export(reopened, tmp_path / "log.md", Extent.STORY)).text
    assert ("A wreck, but mine." in text, "Æther Corp issues" in text, "Deep" in text) == (
        True,
        False,
        False,
    )
    assert "A wreck, but mine." in str(dialog.spread.proof.edition.chapters[0].sections[1].setting)


def prose_of(record):
    return edition(Book(record), Choices(Extent.PROSE))


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_leaving_out_scenes_leaves_no_page_nearly_empty(paper):
    record = written()
    for key in [key for key, part in prose_of(record).parts.items() if part.inner][:1:-2]:
        record.keep(Note(OMIT + key, "Left out"))
        assert min(proof(prose_of(record), paper, unwatched).fills) >= 0.4


@every_form
def test_an_unwritten_arrival_is_left_out_with_its_heading_and_chart(tmp_path, suffix):
    (record := voyage()).keep(Note("1/arrival-1/1", ""))
    key = next(key for key, part in prose_of(record).parts.items() if part.name == "Yellow dwarf")
    record.keep(Note(OMIT + key, "Left out"))
    text = Read(export(record, tmp_path / f"log{suffix}", Extent.PROSE)).text
    assert ("Yellow dwarf" in text, "System 1" in text, "Deep" in text) == (False, False, True)
    assert [chapter.view for chapter in prose_of(record).chapters] == [None, None]


def test_a_chapter_keeps_its_new_title_when_its_first_scene_is_left_out():
    book = prose_of(record := written())
    (key,) = next(part for part in book.parts.values() if part.name == "At the depot").sentences
    record.keep(Note(key, "Setting out", "At the depot"))
    record.keep(Note(OMIT + book.chapters[0].sections[0].key, "Left out"))
    assert prose_of(record).chapters[0].title == "Setting out"


def test_the_cover_names_the_crew_and_the_cast_says_who_was_lost_and_where_they_appear():
    record = saves.load(REPLAYS / "collapse.voyage", VOYAGE).record
    end = next(scene for scene in Book(record).scenes if isinstance(scene.event, ev.Collapsed))
    lost, last = end.event.crew[0].number, record.state.harvesters
    for key, text in (
        (f"name/harvester-{lost}", "Mara"),
        (f"name/harvester-{last}", "Ixa"),
        (f"name/vessel-{end.event.last.vessels}", "Overdue"),
        (f"name/system-{end.event.last.jumps}", "Wick"),
        ("cast/1", "Pim"),
        (end.key, "Tell Pim."),
    ):
        record.keep(Note(key, text))
    book = prose_of(record)
    cast = {each.name: (group, each.fate) for group, members in book.cast for each in members}
    assert [cast[name] for name in ("Mara", "Overdue", "Pim")] == [
        ("Harvesters", "Lost in the collapse of Wick"),
        ("Vessels", "Lost in the collapse of Wick"),
        ("Also in these pages", ""),
    ]
    assert re.match("The log of .*Mara.*Ixa.*, aboard Overdue", book.subtitle)
    pages = proof(book, "a5", unwatched)
    text = "".join(PdfReader(BytesIO(pages.pdf(unwatched))).pages[-1].extract_text().split())
    assert f"PimThelastentry:Mara,p.{pages.places[end.key].page + 1}" in text


def test_the_story_begins_after_the_page_of_a_short_contents():
    assert proof(prose_of(voyage()), "a4", unwatched).places["chapter-0"].page == 2


def test_only_the_prose_editions_chart_has_no_dice(monkeypatch):
    dice = []
    monkeypatch.setattr("desktop.pages.coiled.chart.draw_die", lambda *drawn: dice.append(drawn))
    for extent in Extent:
        book = edition(Book(voyage()), Choices(extent))
        artwork.view(book, next(chapter.view for chapter in book.chapters if chapter.view))
        assert bool(dice) is (extent is not Extent.PROSE)
        dice.clear()


def test_no_two_rows_of_the_scene_list_read_alike(sit):
    player = sit(written())
    command(player.window, "export")
    scenes = player.page.findChild(BookDialog).scenes.list
    rows = [scenes.item(row).text() for row in range(scenes.count())]
    assert sum(row.startswith("The generation ship") for row in rows) == 2
    assert len(set(rows)) == len(rows)


@pytest.mark.parametrize("paper", ["a4", "a5", "letter"])
def test_no_page_ends_in_a_title(paper):
    book = edition(Book(written()), Choices(Extent.PROSE, typeset=True))
    titles = {"".join(prose.curled(part.name).split()) for part in book.parts.values()}
    pdf = PdfReader(BytesIO(proof(book, paper, unwatched).pdf(unwatched)))
    ends = {"".join(page.extract_text().splitlines()[-2].split()) for page in pdf.pages[2:]}
    assert ends & titles == set()
