"""Coiled.Spæce: how sensible voyages end, and what a long log book costs."""

import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.panel import VoyagePanel
from desktop.widgets.images import encode
from operations.coiled.actions import Start
from operations.coiled.autopilot import sensible_actions, sensible_voyage
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE, summary
from operations.coiled.pack import built_in
from operations.core.record import Note, Picture, Record
from operations.storage import saves
from tests.tools.benchmarks.measure import Figure, seconds
from tests.tools.benchmarks.startup import PEAK_MEMORY

WRITING = "We asked nicely, and then we used the long hose. " * 4


def _written_up(entries):
    """A save with writing under this many entries, played on over as many homecomings."""
    record = Record(VOYAGE, Start(pack=built_in()), 1)
    book, questions = Book(record), []
    while len(questions) < entries:
        for _ in range(max(1, entries // 50)):
            record.act(sensible_actions(record.state)[0])
            record.settle()
        book.follow()
        questions = [entry for page in book.pages for entry in page.entries if entry.prompt]
    for entry in questions[:entries]:
        record.keep(Note(entry.key, WRITING, book.words(entry)))
    return saves.dumps(record)


def _open(text):
    document = VoyageDocument(None)
    panel = VoyagePanel(document)
    panel.resize(1280, 690)
    panel.show()
    document.open(saves.loads(text, VOYAGE, "voyage").record)
    QApplication.processEvents()
    return document, panel


def _adding(text):
    """Play an action and write under it, as far as the repaint."""
    document, panel = _open(text)
    numbers = count()

    def add():
        for _ in range(20):
            document.act(sensible_actions(document.state)[0])
            editor = panel.logbook.box()
            editor.insertPlainText(f"Entry {next(numbers)}.")
            editor.flush()
            QApplication.processEvents()

    return seconds(add) / 20


def _pdf_memory(pictures):
    """The peak of the whole `export` command, in MB, for so many different photographs."""
    record, chance = sensible_voyage(1), Random(1)
    entries = [entry for page in Book(record).pages for entry in page.entries]
    for number, entry in enumerate(entries[:pictures]):
        blur = QImage(chance.randbytes(32 * 24 * 3), 32, 24, QImage.Format.Format_RGB888)
        photograph = blur.scaled(1600, 1200, mode=Qt.TransformationMode.SmoothTransformation)
        record.keep(Picture(str(number), encode(photograph, "jpeg", 50)))
        record.keep(Note(entry.key, WRITING, pictures=(str(number),)))
    assert len(record.pictures) == pictures
    program = f"import sys\n{PEAK_MEMORY}\nfrom desktop.cli.main import main\n"
    program += "print(main(), peak_memory())"
    with TemporaryDirectory() as folder:
        saves.save(record, path := Path(folder, "long.voyage"))
        words = ["export", path, "--out", path.with_suffix(".pdf")]
        status, peak = subprocess.check_output([sys.executable, "-c", program, *words]).split()
        assert int(status) == 0
    return float(peak)


def run():
    results = [summary(sensible_voyage(seed)) for seed in range(1000)]
    home = sum(result["finished"] for result in results)
    kept = sum(result["systems_collapsed"] == 0 for result in results)
    jumps = f"{sum(result['jumps'] for result in results) / 1000:.1f} Jumps on average"
    yield Figure("Sensible voyages that get home, of 1,000", home / 10, jumps, 100, unit="%")
    yield Figure("… with their first coils", kept / 10, at_least=50, unit="%")
    yield Figure("… after losing coils to a collapse", 100 - kept / 10, at_least=25, unit="%")

    _app = QApplication.instance() or QApplication([])
    short, long = map(_written_up, (100, 10_000))
    first, last = _adding(short), _adding(long)
    detail = f"{last * 1000:.0f} ms / {first * 1000:.0f} ms"
    yield Figure(
        "Playing and writing entry 10,000, over entry 100", last / first, detail, None, 1.5
    )
    few, many = map(_pdf_memory, (30, 300))
    name = "Memory to export a PDF of 300 pictures of 1600×1200"
    yield Figure(name, many, f"{few:.0f} MB for 30", at_most=600, unit=" MB")
