"""The log book, a page at a time, so that a long voyage is as quick as a short one."""

from itertools import islice, takewhile
from random import Random

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.writing.editor import NoteEditor
from desktop.pages.coiled.writing.head import Head
from desktop.pages.coiled.writing.leaf import Leaf, Shown
from desktop.pages.coiled.writing.name_field import NameField
from desktop.pages.coiled.writing.rows import CardRow, SlotRow
from desktop.pages.coiled.writing.tools import Tools
from desktop.widgets.parts import announce, column, row
from operations.coiled import passages, prose
from operations.coiled.actions import Writing
from operations.coiled.book import LOOSE_LEAVES, Entry, Page
from operations.coiled.pack import built_in
from operations.coiled.passages import Aside, Card, Slot, Tone
from operations.coiled.scanner import ATTRIBUTES
from operations.coiled.sheets import Offer, offers
from operations.coiled.state import Attempt
from operations.core.dice import Die
from operations.core.text import counted

_SEARCH_AFTER_MS = 200
_MOST_RESULTS = 60
_LOOSENED = f"What you wrote is kept on the {LOOSE_LEAVES}, after this page"


class LogBook(QWidget):
    """`bar` is for its owner to fill, and to hold `contents` and `tools`."""

    turned = Signal()
    wants_die = Signal(object)  # to be earned

    def __init__(self, voyage: VoyageDocument) -> None:
        super().__init__()
        self._voyage = voyage
        self.pages: list[Page] = []
        self._tried: Attempt | None = None  # the harvest roll that is being put together
        self._extra_note = ""  # the entry after which a note has been asked for
        self._loosened = False  # whether the last move or undo left writing without its entry
        self._sparks: list[str] = []
        self.contents = QComboBox()
        self.contents.setAccessibleName("Page")
        self.contents.setMinimumContentsLength(6)
        self.contents.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.contents.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.contents.activated.connect(self.turn_to)
        self.tools = Tools(self.box)
        self.search = QLineEdit(placeholderText="Search the log book", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the log book")
        self._pause = QTimer(self, singleShot=True, interval=_SEARCH_AFTER_MS)
        self._pause.timeout.connect(self._searched)
        self.search.textEdited.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._searched)
        self.head = Head(voyage)
        self.leaf = Leaf(voyage, self.head)
        self.leaf.cursor_moved.connect(lambda: self.tools.reflect(self._focused()))
        self.leaf.wants_note.connect(self._note_after)
        self.leaf.offer_taken.connect(self._take)
        self.bar = row()
        searching = row(self.search)
        searching.setContentsMargins(8, 0, 8, 0)
        self.setLayout(column(self.bar, searching, self.leaf, gap=0))
        self.search.hide()

    @property
    def page(self) -> Page:
        return self.pages[self.contents.currentIndex()]

    @property
    def at_present(self) -> bool:
        return self.page is self._voyage.book.pages[-1] and not self.search.text().strip()

    def blank(self) -> None:
        """Forget every row, for another voyage or another theme."""
        self.leaf.show_passages([])
        self.head.show_text("")
        self.contents.clear()
        self.pages, self._tried = [], None
        self._end_search()

    # Which page

    def follow(self, tried: Attempt | None) -> None:
        """After play: turn to the present, and show what is new."""
        book, self._tried, self._extra_note = self._voyage.book, tried, ""
        loose = self._loose_count() if self.pages else None
        self._end_search()
        self._list_pages()
        self._loosened = loose is not None and self._loose_count() > loose
        self.contents.setCurrentIndex(len(book.pages) - 1)
        self._show()
        keys = (entry.key for entry in book.fresh() if not entry.prompt)
        tops = (self.leaf.row_for(key, kind) for key in keys for kind in (Card, Aside))
        self.leaf.reveal(next(filter(None, tops), None) or next(reversed(self.leaf.rows), None))

    def refresh(self) -> None:
        """After a change of name."""
        for index, page in enumerate(self.pages):
            if self.contents.itemText(index) != (heading := self._voyage.book.heading(page)):
                self.contents.setItemText(index, heading)
        self._show()

    def turn_to(self, index: int) -> None:
        self._voyage.commit()
        self._end_search()
        self._list_pages()
        self.contents.setCurrentIndex(max(0, min(index, len(self.pages) - 1)))
        self._show()
        self.leaf.to_the_top()

    def turn(self, by: int) -> None:
        self.turn_to(self.contents.currentIndex() + by)

    def _loose_count(self) -> int:
        return sum(
            len(page.entries) for page in takewhile(lambda p: not p.opening, reversed(self.pages))
        )

    def _list_pages(self) -> None:
        book = self._voyage.book
        pages = book.pages + book.loose_pages(but={entry.key for entry in self._ahead().values()})
        kept = min(len(pages), len(self.pages))
        while kept and pages[kept - 1] is not self.pages[kept - 1]:
            kept -= 1
        self.contents.model().removeRows(kept, len(self.pages) - kept)
        self.contents.addItems([book.heading(page) for page in pages[kept:]])
        self.pages = pages

    def _show(self) -> None:
        book, page = self._voyage.book, self.page
        if words := self.search.text().strip():
            self._show_results(words)
            return
        now = passages.at_hand(book) if self.at_present else []
        shown: list[Shown] = [*passages.passages(book, page.entries, now)]
        at_hand = {entry.key for entry in now}
        for index, passage in enumerate(shown):
            if isinstance(passage, Card | Aside) and passage.key == self._extra_note:
                shown.insert(index + 1, Slot(f"{passage.key}/note"))
                break
        if self.at_present:
            earning = [passages.slot(book, entry) for entry in self._ahead().values()]
            at_hand |= {slot.key for slot in earning}
            shown += [*self._offers(), *earning, *[_LOOSENED] * self._loosened]
        if page.opening and book.start.writing is Writing.PROMPTED:
            shown.append(Slot(page.entries[-1].note_key))
        self.head.show_page(page, charted=not self.at_present)
        self.leaf.show_passages(shown, at_hand)
        self.turned.emit()

    # Searching

    def start_search(self) -> None:
        self.search.show()
        self.search.setFocus()
        self.search.selectAll()

    def _end_search(self) -> None:
        if self.search.hasFocus():
            self.leaf.setFocus()
        self._pause.stop()
        self.search.clear()
        self.search.hide()

    def _searched(self) -> None:
        self._pause.stop()
        self._voyage.commit()
        self._show()
        self.leaf.to_the_top()

    def _show_results(self, words: str) -> None:
        book, shown = self._voyage.book, list[Shown]()
        found = list(islice(book.search(words), _MOST_RESULTS + 1))
        for page, entry in found[:_MOST_RESULTS]:
            shown += [book.heading(page), *passages.passages(book, [entry])]
        title, remark = f"{counted(min(len(found), _MOST_RESULTS), 'result')} for “{words}”", ""
        if len(found) > _MOST_RESULTS:
            title, remark = f"The first {title}", "Add a word to narrow the search."
        self.head.show_text(title, remark)
        self.leaf.show_passages(shown)
        self.turned.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.search.isVisible():
            self.turn(0)
            self.take_focus()
        else:
            super().keyPressEvent(event)

    # Earning dice

    def _ahead(self) -> dict[Die, Entry]:
        """The question for each die that is being earned, or has been written about."""
        book, tried = self._voyage.book, self._tried
        if not tried:
            return {}
        entries = {die: book.ahead(tried, die) for die in ATTRIBUTES if die not in tried.matched}
        return {die: e for die, e in entries.items() if die in tried.earned or book.note(e.key)}

    def _offers(self) -> list[Offer]:
        book, ahead = self._voyage.book, self._ahead()
        if not self._tried:
            return []
        written = [
            note
            for entry in (*ahead.values(), *passages.at_hand(book))
            if (note := book.note(entry.key))
        ]
        used = " ".join(map(prose.plain, written))
        return [offer for offer in offers(book, self._tried) if offer.text not in used]

    def show_attempt(self, tried: Attempt | None) -> None:
        """A die that has just been chosen asks how it is earned."""
        self._voyage.commit()
        before, self._tried = self._tried, tried
        if not self.at_present:
            self.turn_to(len(self._voyage.book.pages) - 1)
        self._show()
        for die, entry in self._ahead().items():
            if tried and die in tried.earned and not (before and die in before.earned):
                self._write_in(self.leaf.row_for(entry.key))
                self.leaf.reveal(self.leaf.row_for(entry.key))

    def _take(self, offer: Offer) -> None:
        if offer.die:
            self.wants_die.emit(offer.die)
        plans = (
            entry
            for entry in passages.at_hand(self._voyage.book)
            if entry.prompt and entry.prompt.plan
        )
        entry = self._ahead().get(offer.die) if offer.die else next(plans, None)
        if editor := self._write_in(self.leaf.row_for(entry.key)) if entry else self.box():
            editor.moveCursor(QTextCursor.MoveOperation.End)
            editor.insertPlainText(
                f"{'' if editor.textCursor().atBlockStart() else ' '}{offer.text}"
            )
            editor.flush()
        self._show()

    # Where typing goes

    def _focused(self) -> NoteEditor | None:
        focus = QApplication.focusWidget()
        return focus if isinstance(focus, NoteEditor) and self.isAncestorOf(focus) else None

    def _write_in(self, row: QWidget | None) -> NoteEditor | None:
        if not isinstance(row, SlotRow) or row.slot.unwritten:
            return None
        editor = row.open()
        editor.setFocus()
        return editor

    def _open_question(self) -> SlotRow | None:
        """The first that the last move asked and is not answered, or else that its scene did."""
        book = self._voyage.book
        if not self.at_present:
            return None
        now, fresh = passages.at_hand(book), book.fresh()
        asked = [entry for entry in now if entry.prompt and not entry.prompt.optional]
        for entries in ([entry for entry in asked if entry in fresh], asked):
            keys = {entry.key for entry in entries}
            for slot in self.leaf.slots:
                if slot.slot.key in keys and slot.is_blank:
                    return slot
        return None

    def box(self) -> NoteEditor | None:
        """The box that typing goes to, which takes the focus: where it left off, if it can."""
        if (editor := self.leaf.last_box) and editor.isVisible():
            editor.setFocus()
            return editor
        return self._write_in(self._open_question() or next(reversed(self.leaf.slots), None))

    def take_focus(self, *, moved: bool = False) -> None:
        """After a move, a box keeps it only if it is still at hand and nothing new is asked."""
        book, fresh = self._voyage.book, self._voyage.book.fresh()
        if moved and (editor := self.leaf.last_box):
            at_hand = {e.key for e in (*passages.at_hand(book), *self._ahead().values())}
            asked = any(entry.prompt and not entry.prompt.optional for entry in fresh)
            if asked or editor.key not in at_hand:
                self.leaf.last_box = None
        cards = (self.leaf.row_for(entry.key, Card) for entry in fresh if moved)
        crew = (c.name for c in cards if isinstance(c, CardRow) and c.card.tone is Tone.CREW)
        unnamed = (name for name in crew if name and not book.names.given(name.subject))
        (next(unnamed, None) or self.box() or self.leaf).setFocus()
        if moved:
            self._show()  # the box that was left may now fold up

    def next_question(self) -> None:
        """The next that is not answered: further down, on a later page, or round from the start."""
        self._voyage.commit()
        book, editor = self._voyage.book, self._focused()
        here = [slot for slot in self.leaf.slots if slot.slot.question]
        at = next((n for n, slot in enumerate(here) if editor and slot.editor is editor), -1)
        if slot := next((slot for slot in here[at + 1 :] if slot.is_blank), None):
            self._write_in(slot)
            return
        start = self.contents.currentIndex() + 1
        for index in (*range(start, len(book.pages)), *range(min(start, len(book.pages)))):
            for entry in book.pages[index].entries:
                if entry.prompt and not (
                    entry.prompt.optional or entry.unwritten or book.note(entry.key)
                ):
                    self.turn_to(index)
                    self._write_in(self.leaf.row_for(entry.key))
                    return
        announce(self, "Every question is answered.")

    def add_note(self) -> None:
        """At the foot of the page."""
        if self.search.text().strip():
            self.turn(0)
        self._write_in(self.leaf.row_for(self.page.entries[-1].note_key))

    def _note_after(self, key: str) -> None:
        self._extra_note = key
        self._show()
        self._write_in(self.leaf.row_for(f"{key}/note"))

    def spark(self) -> None:
        """An idea for the box at hand, or a name for the field."""
        focus = QApplication.focusWidget()
        if focus and isinstance(field := focus.parentWidget(), NameField):
            field.roll()
            return
        if not self._sparks:
            self._sparks = [
                each.text for each in self._voyage.book.start.pack.sparks or built_in().sparks
            ]
            Random().shuffle(self._sparks)
        editor, idea = self.box(), self._sparks.pop()
        for slot in self.leaf.slots:
            slot.spark.setText(f"Spark: {idea}")
            slot.spark.setVisible(slot.editor is editor and editor is not None)
        self.leaf.reveal(None)
        announce(self, idea)
