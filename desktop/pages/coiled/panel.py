"""The whole game in one widget: a book, with its instruments beside it or above it."""

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QCheckBox, QSplitter, QStackedLayout, QWidget

from desktop import theme
from desktop.documents import recovery
from desktop.pages.coiled.controls import Controls
from desktop.pages.coiled.document import OWN_ANOMALIES, VoyageDocument
from desktop.pages.coiled.form import VoyageForm
from desktop.pages.coiled.instruments import Instruments, Room
from desktop.pages.coiled.writing.fields import NameField
from desktop.pages.coiled.writing.logbook import LogBook
from desktop.pages.coiled.writing.word_count import WordCount
from desktop.settings import settings
from desktop.widgets.parts import announce, column, em, holding
from operations.coiled import names, titles
from operations.coiled.actions import VoyageStart
from operations.coiled.book import CLOSED
from operations.coiled.game import VOYAGE
from operations.coiled.keepsakes import Keep
from operations.coiled.prose import SCENE
from operations.coiled.state import Voyage
from operations.coiled.wording import tell
from operations.core.record import Note, Picture, Record
from operations.core.tree import Step
from operations.storage import formats

# In lines of text.
_WIDE_FROM, _TALL_FROM, _STRIP = 47, 34, 9.6


def _is_typing(event: QKeyEvent) -> bool:
    # AltGr arrives as Ctrl and Alt together.
    held = event.modifiers() & (
        Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    )
    return (
        bool(event.text())
        and event.text().isprintable()
        and held != Qt.KeyboardModifier.ControlModifier
    )


def _last_voyage() -> recovery.Kept | None:
    voyages = (kept for kept in recovery.kept() if kept.info.format == formats.VOYAGE)
    return next((kept for kept in voyages if not kept.info.finished), None)


class VoyagePanel(QWidget):
    """The form, or the voyage. No printable key plays a move: typing always goes into the book."""

    changed = Signal()  # which commands can be run

    def __init__(self, document: VoyageDocument) -> None:
        super().__init__()
        self.setAccessibleName("Coiled.Spæce")
        self._document = document
        self.wide: bool | None = None
        self._place: object = None  # the last step on show
        self._played = False  # whether it came by a move, and not by an undo
        self._dark = theme.is_dark()
        # Before the tray and the log connect, so that they find the book up to date.
        document.opened.connect(self._opened)
        document.changed.connect(self._changed)
        document.acted.connect(self._acted)
        document.restored.connect(self._restored)
        document.wrote.connect(self._wrote)

        self.form = VoyageForm()
        self.form.started.connect(self._start)
        self.form.cancelled.connect(self._go_back)
        self.logbook = LogBook(document)
        self.instruments = Instruments(document, self.logbook)
        self.controls = Controls(document, self.logbook, self.instruments)
        self.controls.wants_focus.connect(self.take_focus)
        self.controls.attempt_changed.connect(self._show_attempt)
        self.word_count = WordCount(document, self.logbook)
        self.controls.top.insertWidget(1, self.word_count)
        self.logbook.turned.connect(self._ask)
        self.instruments.tray.mistaken.connect(self._write_instead)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._guard)
        self._book_side = holding(side := column(self.logbook, self.controls, gap=0))
        side.setStretch(0, 1)
        self.divider = QSplitter(childrenCollapsible=False, handleWidth=7)
        self.divider.setProperty("divider", True)
        self.divider.addWidget(self._book_side)
        self.divider.addWidget(self.instruments)
        self.divider.splitterMoved.connect(self._remember)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.form)
        self._stack.addWidget(self.divider)
        self._opened()
        self._changed()

    @property
    def playing(self) -> bool:
        return self._stack.currentWidget() is self.divider

    def new_voyage(self) -> None:
        self._document.commit()
        self.form.reset(can_go_back=bool(self._document.record or _last_voyage()))
        self._stack.setCurrentWidget(self.form)
        if self.isVisible():
            self.take_focus()
        self.changed.emit()

    def go_on(self) -> None:
        self._document.commit()
        (self.controls.go_on if self.playing else self.form.begin.click)()

    def _start(self, start: VoyageStart, own_anomalies: bool) -> None:
        record = Record(VOYAGE, start)
        if own_anomalies:
            record.keep(Note(OWN_ANOMALIES, "yes"))
        self._document.open(record)

    def _go_back(self) -> None:
        if self._document.record:
            self._stack.setCurrentWidget(self.divider)
            self.take_focus()
            self.changed.emit()
        elif kept := _last_voyage():
            self._document.resume(kept)

    def _opened(self) -> None:
        self._blank()
        if self._document.record:
            self._stack.setCurrentWidget(self.divider)
            self.logbook.editor.setFocus()  # or the form hands it to the voyage's title
        else:
            self.new_voyage()

    def _blank(self) -> None:
        self._place = None
        self.logbook.blank()
        self.instruments.blank()

    def _changed(self) -> None:
        if not (record := self._document.record):
            return
        focus = QApplication.focusWidget()
        place = record.steps[-1] if record.steps else record
        wanted = place is not self._place or bool(focus and self.isAncestorOf(focus))
        if self._dark != theme.is_dark():
            self._dark = theme.is_dark()
            self._document.commit()
            self._blank()
        elif place is self._place:
            return
        opening, self._place = self._place is None, place
        played, self._played = self._played, False
        if opening:
            self.logbook.editor.learn_words()
        self.controls.drop_pool()  # it was for the position before
        self.instruments.follow()
        self.logbook.follow(played=played)
        self.controls.follow()
        if self.wide is False:
            self._divide()  # a tall tab may have pushed the strip open
        self._ask()
        if record.state.roll:
            self.set_full_page(False)
        if wanted and self.isVisible():
            self.take_focus(moved=not opening)

    def _wrote(self, item: Note | Picture) -> None:
        if self._place is None or not isinstance(item, Note) or item.key.startswith(SCENE):
            return
        if item.key.startswith(names.PREFIX):
            self.instruments.rename()
            self.logbook.rename()
        else:
            self.instruments.show_sheets()
        if item.key.startswith((names.PREFIX, Keep.CAST, "option/")):
            self.logbook.editor.learn_words()
        if item.key == CLOSED:
            self.controls.present()
            self._claim_focus()
        elif item.key.startswith(names.PREFIX) and not self.controls.field:  # it may be half typed
            self.controls.retitle()
        self._ask()

    def _restored(self, key: str) -> None:
        """Show what an undo or a redo has changed."""
        logbook, book = self.logbook, self._document.book
        if key.startswith(SCENE):
            logbook.turn_to(key)
            if not (focus := QApplication.focusWidget()) or self.isAncestorOf(focus):
                logbook.editor.setFocus()
        elif key.startswith(names.PREFIX):
            subjects = (
                (s, titles.of_scene(book, s).subject) for s in (logbook.scene, *logbook.pages)
            )
            named = (scene.key for scene, subject in subjects if subject and subject.key == key)
            logbook.turn_to(next(named, logbook.scene.key))

    def _acted(self, steps: list[Step[Voyage]]) -> None:
        self._played, known = True, self._document.book.names
        announce(self, " ".join(tell(e, step.state, known) for step in steps for e in step.events))

    def _ask(self) -> None:
        self.instruments.ask(self.controls.tried)

    def _show_attempt(self) -> None:
        """Turn to the scene of the roll that is being put together, and ask how it is earned."""
        if tried := self.controls.tried:
            scene = self._document.book.scene_of_roll(tried.target)
            if scene is not self.logbook.scene:
                self.logbook.turn_to(scene.key)
            self.instruments.bring_forward(self.instruments.asking)
        self._ask()
        self._claim_focus()
        self.changed.emit()

    def spark(self, *, yes_or_no: bool = False) -> None:
        """Give an idea or an answer; or in a name's field, a name."""
        focus, questions = QApplication.focusWidget(), self.instruments.questions
        if not yes_or_no and focus and isinstance(field := focus.parentWidget(), NameField):
            field.roll()
            return
        self.set_full_page(False)
        self.instruments.bring_forward(self.instruments.asking)
        self.instruments.asking.verticalScrollBar().setValue(0)
        (questions.yes_or_no if yes_or_no else questions.spark)()

    def follow_settings(self) -> None:
        self.logbook.editor.resize_text()
        self.logbook.editor.learn_words()

    # The focus

    def take_focus(self, *, moved: bool = False) -> None:
        if not self.playing:
            self.form.title.setFocus()
        elif self._document.book.record.state.roll and not self.logbook.unread:
            self.instruments.bring_forward(self.instruments.tray)
            self.instruments.tray.entry.show()
            self.instruments.tray.entry.setFocus()
        elif field := self.controls.field:
            field.setFocus()
        else:
            self.logbook.take_focus(moved=moved)

    def _claim_focus(self) -> None:
        """Take the focus after a click on a control that takes none, so that the menus follow."""
        focus = QApplication.focusWidget()
        if not (focus and self.isAncestorOf(focus)) or focus is self.controls:
            self.take_focus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.take_focus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._claim_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_typing(event):
            self._type(event)
        else:
            super().keyPressEvent(event)

    def _guard(self, _: QWidget | None, now: QWidget | None) -> None:
        """Have a control that takes no text pass on what is typed, composed letters too."""
        inside = now and self.divider.isAncestorOf(now)
        if now and inside and not now.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            now.installEventFilter(self)
            now.setAttribute(
                Qt.WidgetAttribute.WA_InputMethodEnabled, now is not self.logbook.editor
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Space would press a button, and a dead key's accent would be dropped."""
        key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        typed = key and isinstance(event, QKeyEvent) and _is_typing(event)
        composed = isinstance(event, QInputMethodEvent) and bool(event.commitString())
        ticks = (
            isinstance(watched, QCheckBox) and isinstance(event, QKeyEvent) and event.text() == " "
        )
        if (typed or composed) and not ticks and watched is not self.logbook.editor:
            self._type(event)
            return True
        return False

    def _type(self, event: QEvent) -> None:
        before = QApplication.focusWidget()
        self.take_focus()
        if (focus := QApplication.focusWidget()) and focus is not before:
            focus.event(event)
        event.accept()

    def _write_instead(self) -> None:
        """Move words from the dice's field, which has the focus at a roll, into the scene."""
        entry, editor = self.instruments.tray.entry, self.logbook.editor
        if not editor.isReadOnly():
            editor.setFocus()
            editor.insertPlainText(entry.text())
            entry.setText("")

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Make Tab follow the page. Controls come and go, and Qt puts new ones last."""
        window, editor = self.window(), self.logbook.editor
        stops = [
            widget
            for widget in window.findChildren(QWidget)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if widget.isEnabled() and not widget.focusProxy() and widget.window() is window
        ]
        if (name := self.logbook.heading.name) and name.line in stops:  # inside the text, but first
            stops.remove(name.line)
            stops.insert(stops.index(editor), name.line)
        if (focus := window.focusWidget()) and not focus.isVisible() and editor in stops:
            editor.setFocus()  # its control has gone, and typing belongs in the book
            return True
        if focus is None or focus not in stops:
            return super().focusNextPrevChild(forward)
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        stops[(stops.index(focus) + (1 if forward else -1)) % len(stops)].setFocus(reason)
        return True

    def hideEvent(self, event: QHideEvent) -> None:
        self._document.commit()

    # The arrangement

    @property
    def full_page(self) -> bool:
        return self.instruments.isHidden()

    def set_full_page(self, full: bool) -> None:
        if full != self.full_page:
            self.instruments.setVisible(not full)
            self._claim_focus()
            self.changed.emit()

    @property
    def _setting(self) -> str:
        return f"voyage-{'wide' if self.wide else 'narrow'}"

    def _remember(self) -> None:
        settings().arrangement[self._setting] = bytes(self.divider.saveState().data())

    def reset_divider(self) -> None:
        settings().arrangement.pop(self._setting, None)
        self.set_full_page(False)
        self._divide()

    def _divide(self) -> None:
        divider, ways = self.divider, Qt.Orientation
        divider.setOrientation(ways.Horizontal if self.wide else ways.Vertical)
        if divider.widget(0) is not (first := self._book_side if self.wide else self.instruments):
            divider.insertWidget(0, first)
        divider.setStretchFactor(0, 1 if self.wide else 0)
        divider.setStretchFactor(1, 1)
        strip = em(_STRIP)
        divider.setSizes([6200, 3800] if self.wide else [strip, self.height() - strip])
        divider.restoreState(QByteArray(settings().arrangement.get(self._setting, b"")))

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide, tall = self.width() >= em(_WIDE_FROM), self.height() >= em(_TALL_FROM)
        self.instruments.arrange(Room.STRIP if not wide else Room.TALL if tall else Room.SHORT)
        if wide != self.wide:
            self.wide = wide
            self._divide()
