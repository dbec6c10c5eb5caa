"""The living sheets of the vessel, the crew and the EEBs that have been scanned."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import house_tag, inked, kicker, words
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing.fields import NameField
from desktop.widgets.die import draw_die, face_text
from desktop.widgets.parts import Part, clear, column, em, fill, font, label, row, set_tip
from operations.coiled.names import Nameable
from operations.coiled.scanner import Readout
from operations.coiled.sheets import Sheet
from operations.coiled.titles import Tone
from operations.coiled.wording import sentences

_MEMORIES = 5  # the latest, on a sheet


class _ReadoutFace(QWidget):
    def __init__(self, line: Readout, side: int) -> None:
        super().__init__()
        self._line = line
        self.setFixedSize(side, side)
        self.setAccessibleName(f"{line.die.label}: {line.face}")

    def paintEvent(self, event: QPaintEvent) -> None:
        die, face = self._line.die, self._line.face
        draw_die(QPainter(self), QRectF(self.rect()), die, face_text(die, face))


def _reading(line: Readout, remark: str, whole: bool) -> list[Part]:
    """Widgets for one entry with its table's mark, and for our remark with its own mark."""
    name = words(f"{line.label}: {line.name}", bold=whole)
    told = column(name, gap=0)
    if whole and line.text:
        fill(told, words(line.text, scale=0.95))
    set_tip(name, sentences(line.text, remark and f"House: {remark}"))
    mark = label(line.mark.label if line.mark else "", scale=0.78, muted=True, wrap=False)
    entry = row(_ReadoutFace(line, em(2.1 if whole else 1.4)), told, mark, gap=8, grow=1)
    if not (whole and remark):
        return [entry]
    return [entry, row(words(remark, scale=0.95, muted=True), house_tag(), gap=8, grow=0)]


class _SheetCard(QFrame):
    def __init__(self, voyage: VoyageDocument, subject: Nameable) -> None:
        super().__init__()
        self.setProperty("card", True)
        self._shown: Sheet | None = None
        self._kicker, self.name, self._body = (
            kicker(),
            NameField(voyage, subject, 1.25),
            column(gap=3),
        )
        self.setLayout(column(self._kicker, self.name, self._body, margin=8, gap=1))

    def show_sheet(self, sheet: Sheet) -> None:
        inked(self._kicker, Tone.CREW).setText(sheet.kicker)
        self.name.line.setPlaceholderText(sheet.name)
        if sheet == self._shown:
            return
        self._shown = sheet
        clear(self._body)
        fill(self._body, *_reading(sheet.trait, sheet.remarks.get(sheet.trait.name, ""), True))
        fill(self._body, words(sheet.standing))
        for line in sheet.attributes:
            fill(self._body, *_reading(line, sheet.remarks.get(line.name, ""), False))
        if sheet.memories:
            fill(self._body, kicker("Memories"))
        for text in sheet.memories[-_MEMORIES:]:
            fill(self._body, memory := words(f"• {text}"))
            memory.setFont(serif(font(1.05)))


class Sheets(QWidget):
    def __init__(self, voyage: VoyageDocument, when_empty: str) -> None:
        super().__init__()
        self._voyage = voyage
        self._sheets: list[Sheet] = []
        self._cards: dict[Nameable, _SheetCard] = {}
        self._empty, self._column = words(when_empty, muted=True), column()
        self.setLayout(column(self._empty, self._column, None, margin=4))

    def showEvent(self, event: QShowEvent) -> None:
        self.show_sheets(self._sheets)

    def show_sheets(self, sheets: list[Sheet]) -> None:
        """Their cards are made only while they are in sight."""
        self._sheets = sheets
        if sheets and not self.isVisible():
            return
        if [sheet.subject for sheet in sheets] != list(self._cards):
            clear(self._column)
            self._cards = {
                sheet.subject: _SheetCard(self._voyage, sheet.subject) for sheet in sheets
            }
            fill(self._column, *self._cards.values())
        for sheet in sheets:
            self._cards[sheet.subject].show_sheet(sheet)
        self._empty.setVisible(not sheets)
