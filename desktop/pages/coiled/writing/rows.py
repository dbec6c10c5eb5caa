"""A widget for each kind of passage on a page."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from desktop import theme
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import inked, kicker, words
from desktop.pages.coiled.style import ink, serif
from desktop.pages.coiled.writing.editor import NoteEditor
from desktop.pages.coiled.writing.name_field import NameField
from desktop.widgets.drawing import faded
from desktop.widgets.parts import alert, column, font, link, row, set_tip
from desktop.widgets.shortened import Shortened
from operations.coiled.passages import Aside, Card, Slot, Tone
from operations.coiled.sheets import Offer

_BLANK_PAGE_LINES = 3
_UNWRITTEN = "not written down"


class FactRow(QWidget):
    wants_note = Signal()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Add a Note Here", self.wants_note.emit)
        menu.popup(event.globalPos())


class CardRow(FactRow):
    def __init__(self, voyage: VoyageDocument, card: Card) -> None:
        super().__init__()
        self.card = card
        self._kicker = inked(kicker(), card.tone)
        self._title, self._lines = words(), words()
        self._title.setFont(serif(font(1.3)))
        self._figures = words(scale=0.9, muted=True)
        self.name = NameField(voyage, card.subject, 1.3) if card.subject else None
        parts = column(self._kicker, self.name or self._title, self._lines, self._figures, gap=2)
        parts.setContentsMargins(14, 16, 10, 8)
        if card.summary:
            parts.addLayout(grid := QGridLayout())
            grid.setContentsMargins(0, 6, 0, 0)
            for index, (figure, caption) in enumerate(card.summary):
                number = words(figure)
                number.setFont(serif(font(1.6)))
                grid.addLayout(column(number, words(caption, muted=True), gap=0), *divmod(index, 3))
        self.setLayout(parts)

    def show_card(self, card: Card) -> None:
        self.card = card
        self._kicker.setText(f"{card.kicker} · {_UNWRITTEN}" if card.unwritten else card.kicker)
        if self.name:
            asked = card.tone is Tone.CREW
            self.name.show_name(f"{card.title}: type a name" if asked else card.title)
        texts = {self._lines: "\n".join(card.lines), self._figures: card.figures}
        for shown, text in (texts if self.name else texts | {self._title: card.title}).items():
            shown.setText(text)
            shown.setVisible(bool(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colour = QPainter(self), QColor(ink(self.card.tone, theme.is_dark()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        box = QRectF(self.rect()).adjusted(0, 8, 0, 0)
        for share, clip in ((0.075, box), (1.0, QRectF(0, 0, 3, self.height()))):
            painter.setClipRect(clip)
            painter.setBrush(faded(colour, share))
            painter.drawRoundedRect(box, 6, 6)


class AsideRow(FactRow):
    def __init__(self) -> None:
        super().__init__()
        self._story, self._figures = words(bold=True), words(scale=0.9, muted=True)
        self.setLayout(parts := column(self._story, self._figures, gap=0))
        parts.setContentsMargins(5, 4, 0, 0)

    def show_aside(self, aside: Aside) -> None:
        for shown, text in (
            (inked(self._story, aside.tone), aside.story),
            (self._figures, aside.figures),
        ):
            shown.setText(text)
            shown.setVisible(bool(text))


class SlotRow(QWidget):
    """A question that is passed over folds up to one quiet line, which a click opens."""

    opened = Signal(NoteEditor)

    def __init__(self, voyage: VoyageDocument, slot: Slot) -> None:
        super().__init__()
        self._voyage, self.slot = voyage, slot
        self.editor: NoteEditor | None = None
        self.question, self.spark, self.problem = words(), inked(words(), Tone.EEB), alert()
        italic = serif(font(1.18))
        italic.setItalic(True)
        for each in (self.question, self.spark, self.problem):
            each.setContentsMargins(5, 0, 0, 0)
        self.question.setFont(italic)
        self._parts = column(self.question, self.spark, self.problem, gap=1)
        self._parts.setContentsMargins(0, 2, 0, 0)
        self.setLayout(self._parts)
        self.spark.hide()
        self.problem.hide()

    @property
    def is_blank(self) -> bool:
        if self.editor:
            return self.editor.document().isEmpty() or not self.editor.blocks()
        draft = self._voyage.draft(self.slot.key)
        return not (draft and (draft.text.strip() or draft.pictures))

    def show_slot(self, slot: Slot, at_hand: bool) -> None:
        self.slot = slot
        writing = bool(self.editor and self.editor.hasFocus())
        if not slot.unwritten and (at_hand or writing or slot.blank_page or not self.is_blank):
            self.open()
            return
        self.question.setText(slot.question or "Add a note")
        self.question.show()
        inked(self.question, Tone.SYSTEM if at_hand else Tone.PLAIN)
        if not slot.unwritten:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            set_tip(self, "Click to write here")
        if self.editor:
            self.editor.hide()
        self.spark.hide()

    def open(self) -> NoteEditor:
        slot = self.slot
        self.question.setText(slot.question)
        self.question.setVisible(bool(slot.question))
        inked(self.question, Tone.SYSTEM)
        self.unsetCursor()
        set_tip(self, "A House question: ours, and not the Book’s" * slot.follow_up)
        if self.editor is None:
            self.editor = NoteEditor(self._voyage, slot.key, slot.question)
            self.editor.lines = _BLANK_PAGE_LINES if slot.blank_page else 1
            self.editor.setAccessibleName(slot.question or ("Page" if slot.blank_page else "Note"))
            hint = "Write here" if slot.question or slot.blank_page else "Add a note"
            self.editor.setPlaceholderText(f"{hint}, if you like" if slot.follow_up else hint)
            self.editor.troubled.connect(self._say)
            self._parts.insertWidget(2, self.editor)
            self._say(self.editor.refusal)
            self.opened.emit(self.editor)
        self.editor.show()
        return self.editor

    def _say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.slot.unwritten:
            self.open().setFocus()


class OfferRow(QWidget):
    def __init__(self, offer: Offer, use: Callable[[], object]) -> None:
        super().__init__()
        label = inked(kicker(f"Memory · {offer.die.label}" if offer.die else "Salvage"), Tone.CREW)
        label.setWordWrap(False)
        label.setMinimumWidth(0)
        said = Shortened(offer.text[:400])
        said.setFont(serif(font(1.05)))
        tip = f"Earn the {offer.die.label} with it" if offer.die else "Bring it into your plan"
        self.use = link("Use it", use, tip)
        self.use.setAccessibleName(f"Use {offer.text[:400]}")
        self.use.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(parts := row(label, said, self.use, gap=8, grow=1))
        parts.setContentsMargins(5, 0, 5, 0)
