"""Asking what to print for a real table, and on what paper, and making the PDF."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from desktop import dialogs
from desktop.export.cut_outs import cards_pdf, tiles_pdf
from desktop.export.data_card import faces_of
from desktop.export.paper import FULL_SIZE, usual_paper
from desktop.export.roster import roster_pdf
from desktop.long_work import Cancelled, run_long
from desktop.widgets.parts import button, column, em, form, label, row
from desktop.widgets.shortened import shortened
from operations.aetherium.model.card_text import Glossary, colour_of
from operations.aetherium.model.cards import Card, Faction
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.tiles import Tile
from operations.core.workers import Progress
from operations.storage.files import FileError, write


class Printout(NamedTuple):
    """Something that can be printed. `pdf` makes it, given the name of the paper."""

    title: str
    pdf: Callable[[str, Progress], bytes]


def of_cards(title: str, pack: Pack, cards: Sequence[tuple[Faction, Card]]) -> Printout:
    def pdf(paper: str, progress: Progress) -> bytes:
        words, faces = Glossary.of(pack), []
        for faction, card in cards:
            progress(0, 0)
            faces += faces_of(card, faction.title, colour_of(faction, pack), words)
        return cards_pdf(title, faces, paper, progress)

    return Printout(title, pdf)


def of_roster(title: str, pack: Pack, cards: Sequence[Card]) -> Printout:
    return Printout(f"Roster: {title}", partial(roster_pdf, title, pack, cards))


def of_tiles(title: str, tiles: Sequence[Tile]) -> Printout:
    return Printout(title, partial(tiles_pdf, title, tiles))


class PrintingDialog(QDialog):
    written = Signal(Path)

    def __init__(self, parent: QWidget, printouts: list[Printout]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._printouts = printouts
        self.what, self.paper = QComboBox(), QComboBox()
        self.what.addItems([shortened(printout.title, 22) for printout in printouts])
        for paper in FULL_SIZE:
            self.paper.addItem(paper.capitalize(), paper)
        self.paper.setCurrentIndex(self.paper.findData(usual_paper()))
        save = button("Save as PDF…", self._save, primary=True)
        save.setDefault(True)
        note = "Cards are poker size, and a tile’s squares are one inch. Print the PDF at 100%."
        choices = form(("Print", self.what), ("Paper", self.paper))
        buttons = row(None, button("Cancel", self.reject), save)
        self.setLayout(column(choices, label(note, muted=True), buttons, margin=16, gap=12))
        self.setMinimumWidth(em(24))

    def _save(self) -> None:
        printout, paper = self._printouts[self.what.currentIndex()], self.paper.currentData()
        if not (path := dialogs.path_to_save(self, "Save as PDF", printout.title, {".pdf": "PDF"})):
            return
        try:
            write(path, run_long(self, f"Making {path.name}…", partial(printout.pdf, paper)))
        except Cancelled:
            return
        except FileError as error:
            dialogs.complain(self, "The PDF was not saved.", error)
            return
        self.written.emit(path)
        self.accept()
