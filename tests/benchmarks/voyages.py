"""Coiled.Spæce: how sensible voyages end, and what a long log book costs."""

from itertools import count

from PySide6.QtWidgets import QApplication

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.panel import VoyagePanel
from operations.coiled.actions import Start
from operations.coiled.autopilot import sensible_actions, sensible_voyage
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE, describe, summary
from operations.coiled.pack import built_in
from operations.core.record import Note, Record
from operations.storage import saves
from tests.benchmarks.measure import Figure, seconds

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
        questions = [entry for page in book.pages for entry in page.entries if entry.asks]
    for entry in questions[:entries]:
        record.keep(Note(entry.key, WRITING, entry.text))
    return saves.dumps(record)


def _open(text):
    document = Playthrough(None, VOYAGE, describe)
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
            editor = panel.logbook.entries.rows[-1].open_editor()
            editor.text.insertPlainText(f"Entry {next(numbers)}.")
            editor.flush()
            QApplication.processEvents()

    return seconds(add) / 20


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
