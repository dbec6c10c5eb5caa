"""Coiled.Spæce: how sensible voyages end, and what a long log book costs."""

import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.widgets.images import encode
from operations.coiled.actions import VoyageStart
from operations.coiled.autopilot import sensible_actions, sensible_voyage
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE, summary
from operations.coiled.pack import built_in
from operations.core.record import Note, Picture, Record
from operations.storage import saves
from tests.desktop.app import App
from tests.tools.benchmarks.measure import Figure, seconds
from tests.tools.benchmarks.startup import PEAK_MEMORY

WRITING = "We asked nicely, and then we used the long hose. " * 4


def written_up(scenes, words):
    """A save with so many scenes, all written in, and so many words in the last."""
    record, chance = Record(VOYAGE, VoyageStart(pack=built_in()), 1), Random(1)
    book = Book(record)
    while len(book.scenes) < scenes or not book.at_hand.rolls:
        record.act(sensible_actions(record.state)[0])
        record.settle()
        book.follow()
    for scene in book.scenes:
        count = words // 80 + 1 if scene is book.at_hand else 2
        paragraphs = (" ".join(chance.choices(WRITING.split(), k=80)) for _ in range(count))
        record.keep(Note(scene.key, "\n\n".join(paragraphs), markdown=True))
    return saves.dumps(record)


def _open(text):
    """In the whole window, whose menus and title follow every change."""
    window = App()
    window.resize(1280, 720)
    window.show()
    window.show_page("coiled")
    window.voyage.document.open(saves.loads(text, VOYAGE, "voyage").record)
    QApplication.processEvents()
    return window.voyage.document, window


def _typing(text):
    """The seconds from each of 600 real keys to its repaint, with the keeping that it sets off."""
    document, window = _open(text)
    editor, times = window.voyage.panel.logbook.editor, []
    editor.setFocus()
    assert editor.scene is document.book.at_hand
    for letter in (WRITING * 4)[:600]:
        start = perf_counter()
        QTest.keyClicks(editor, letter)
        QApplication.processEvents()
        times.append(perf_counter() - start)
    document.commit()
    assert WRITING.strip() in document.draft(editor.scene.key).text
    window.close()
    return sorted(times)


def _playing(text):
    """The seconds for a move, as far as the repaint."""
    document, window = _open(text)

    def play():
        for _ in range(20):
            document.act(sensible_actions(document.state)[0])
            QApplication.processEvents()

    taken = seconds(play) / 20
    window.close()
    return taken


def _writing():
    short, long = written_up(5, 100), written_up(200, 5000)
    few, many = _typing(short), _typing(long)
    for name, share in (("median", 0.5), ("99th percentile", 0.99)):
        first, last = (times[int(share * len(times))] * 1000 for times in (few, many))
        detail = f"{last / first:.2f}× that in 100 words and 5 scenes, {first:.1f} ms"
        yield Figure(
            f"A key in 5,000 words and 200 scenes, {name}", last, detail, None, 16.7, " ms"
        )
    first, last = _playing(short), _playing(long)
    detail = f"{last * 1000:.0f} ms / {first * 1000:.0f} ms"
    yield Figure("A move after 200 scenes, over one after 5", last / first, detail, None, 1.5)


def _pdf_memory(pictures):
    """The peak of the whole `export` command, in MB, for so many different photographs."""
    record, chance = sensible_voyage(1), Random(1)
    scenes = Book(record).scenes
    for number in range(pictures):
        blur = QImage(chance.randbytes(32 * 24 * 3), 32, 24, QImage.Format.Format_RGB888)
        photograph = blur.scaled(1600, 1200, mode=Qt.TransformationMode.SmoothTransformation)
        record.keep(Picture(str(number), encode(photograph, "jpeg", 50)))
    for first, scene in enumerate(scenes):
        keys = tuple(map(str, range(first, pictures, len(scenes))))
        record.keep(Note(scene.key, WRITING, pictures=keys))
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

    theme.apply(QApplication.instance() or QApplication([]))
    yield from _writing()
    few, many = map(_pdf_memory, (30, 300))
    name = "Memory to export a PDF of 300 pictures of 1600×1200"
    yield Figure(name, many, f"{few:.0f} MB for 30", at_most=600, unit=" MB")
