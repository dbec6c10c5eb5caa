"""The log book, a scene at a time, so that a long voyage is as quick as a short one."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import words
from desktop.pages.coiled.writing.editor import SceneEditor
from desktop.pages.coiled.writing.heading import SceneHeading
from desktop.pages.coiled.writing.rich_text import units
from desktop.pages.coiled.writing.tools import Tools
from desktop.widgets.parts import column, holding, label, row
from desktop.widgets.shortened import ShortenedChoice
from operations.coiled import search, titles
from operations.coiled.actions import Writing
from operations.coiled.book import Scene
from operations.coiled.prose import RollLine
from operations.coiled.titles import LOOSE_LEAVES, Tone
from operations.coiled.wording import sentences
from operations.core.text import counted

_SEARCH_AFTER_MS = 200


class LogBook(QWidget):
    """The voyage's scenes, to read and write in.

    `bar` is for its owner to fill, and to hold `contents` and `tools`. One move may open several
    scenes. It shows the first, and the others are `unread`.
    """

    turned = Signal()

    def __init__(self, voyage: VoyageDocument) -> None:
        super().__init__()
        self._voyage = voyage
        self.pages: list[Scene] = []
        self.unread: list[Scene] = []
        self.contents = ShortenedChoice()
        self.contents.setAccessibleName("Scene")
        self.contents.setMinimumContentsLength(4)
        self.contents.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.contents.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.contents.activated.connect(lambda index: self.turn_to(self.pages[index].key))
        self.heading = SceneHeading(voyage)
        self.editor = SceneEditor(voyage, self.heading)
        self.heading.named.connect(self.editor.setFocus)
        self.tools = Tools(self.editor)
        self.passing = words()  # what a variant shows, but does not write down
        self.passing.setContentsMargins(12, 6, 12, 6)
        self.search = QLineEdit(placeholderText="Search the log book", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the log book")
        self._found = label(muted=True, wrap=False)
        self._searching = holding(row(self.search, self._found, margin=6, grow=0))
        self._pause = QTimer(self, singleShot=True, interval=_SEARCH_AFTER_MS)
        self._pause.timeout.connect(lambda: self._find(onward=False))
        self.search.textEdited.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(lambda: self._find(onward=not self._pause.isActive()))
        self.bar = row()
        self.setLayout(parts := column(self.bar, self._searching, self.editor, self.passing, gap=0))
        parts.setStretch(2, 1)
        self._searching.hide()

    @property
    def scene(self) -> Scene:
        return self.pages[self.contents.currentIndex()]

    @property
    def in_question(self) -> list[Scene]:
        """The scenes whose questions stand beside the page: in a variant, also those passing."""
        book = self._voyage.book
        if book.start.writing is Writing.PROMPTED or self.scene is not book.pages[-1]:
            return [self.scene]
        return self._fresh() or [book.at_hand]

    def blank(self) -> None:
        """Forget the scene, for another voyage or another theme."""
        self.heading.blank()
        self.editor.show_scene(None)
        self.contents.clear()
        self.pages, self.unread = [], []
        self._end_search()

    # Which scene

    def _fresh(self) -> list[Scene]:
        """The scenes that the last move gave something to read."""
        fresh = self._voyage.book.fresh()
        names = self._voyage.book.names
        return [
            *dict.fromkeys(s for fact, s in fresh if fact in s.setting or fact.roll_line(names))
        ]

    def follow(self, *, played: bool) -> None:
        """Turn to the present: after a move was `played`, to the first scene that it changed."""
        book, loose = self._voyage.book, self._loose_count() if self.pages else None
        self._end_search()
        self._list_pages()
        pages, before = book.pages, self.editor.scene
        fresh = [scene for scene in self._fresh() if played and scene in pages]
        prompted = book.start.writing is Writing.PROMPTED
        scene, *self.unread = fresh or [book.at_hand if prompted else pages[-1]]
        rolls = self._rolls_shown()
        self._open(scene)
        if played and scene is before and self._rolls_shown() > rolls:
            self.editor.moveCursor(QTextCursor.MoveOperation.End)  # beneath the roll
        if loose is not None and self._loose_count() > loose:
            self.editor.said.emit(
                f"What you wrote is kept on the {LOOSE_LEAVES}, after this scene."
            )

    def _rolls_shown(self) -> int:
        return sum(isinstance(block, RollLine) for block in self.editor.blocks)

    def _loose_count(self) -> int:
        return sum(not scene.opening for scene in self.pages)

    def _caption(self, scene: Scene) -> str:
        title = titles.of_scene(self._voyage.book, scene)
        inner = title.tone in (Tone.EEB, Tone.ENCOUNTER)
        return f"    {title.name} ({title.kicker})" if inner else title.whole

    def _list_pages(self) -> None:
        book = self._voyage.book
        pages = book.pages + book.loose_leaves()
        kept = min(len(pages), len(self.pages))
        while kept and pages[kept - 1] is not self.pages[kept - 1]:
            kept -= 1
        self.contents.model().removeRows(kept, len(self.pages) - kept)
        self.contents.addItems([self._caption(scene) for scene in pages[kept:]])
        self.pages = pages

    def turn_to(self, key: str) -> None:
        """Show the scene with this key, as the document has it now."""
        self._voyage.commit()
        shown = self.scene
        self._list_pages()
        found = (
            scene for wanted in (key, shown.key) for scene in self.pages if scene.key == wanted
        )
        scene = next(found, self.pages[-1])
        if scene in self.unread:
            del self.unread[: self.unread.index(scene) + 1]
        self._open(scene)

    def turn(self, by: int) -> None:
        index = max(0, min(self.contents.currentIndex() + by, len(self.pages) - 1))
        self.turn_to(self.pages[index].key)

    def _open(self, scene: Scene) -> None:
        book = self._voyage.book
        self.contents.setCurrentIndex(self.pages.index(scene))
        self.editor.end_step()
        self._head()
        self.editor.show_scene(scene)
        imagined = book.start.writing is Writing.GOING_DARK
        self.editor.setReadOnly(imagined and not book.has_writing(scene))
        self.turned.emit()

    def _head(self) -> None:
        self.heading.show_scene(self.scene, self.editor.highlighter.sought)
        self.editor.lay_out()
        book, told = self._voyage.book, list[str]()
        for scene in self.in_question:
            unwritten = [fact for fact in scene.facts if not fact.written]
            if scene.opening in unwritten and scene is not self.scene:
                told.append(f"{titles.of_scene(book, scene).name}.")
            for fact in unwritten:
                told += (fact.story(book.names), *fact.remarks) if fact in scene.setting else ()
                told += [f"{line}."] if (line := fact.roll_line(book.names)) else []
        self.passing.setText(f"Not written down: {sentences(*told)}")
        self.passing.setVisible(any(told))

    def rename(self) -> None:
        """Follow a change of name."""
        for index, scene in enumerate(self.pages):
            if self.contents.itemText(index) != (caption := self._caption(scene)):
                self.contents.setItemText(index, caption)
        self._head()

    def take_focus(self, *, moved: bool = False) -> None:
        """Focus the text or, after a move that brings a new vessel or Harvester, its name."""
        book, name = self._voyage.book, self.heading.name
        new = (
            moved
            and titles.of_scene(book, self.scene).tone is Tone.CREW
            and self.scene in self._fresh()
        )
        (name if new and name and not book.names.given(name.subject) else self.editor).setFocus()

    # Searching

    def start_search(self) -> None:
        self._searching.show()
        self.search.setFocus()
        self.search.selectAll()

    def _end_search(self) -> None:
        if self.search.hasFocus():
            self.editor.setFocus()
        self._pause.stop()
        self.search.clear()
        self._found.clear()
        self._searching.hide()
        self._light("")

    def _light(self, sought: str) -> None:
        if sought != self.editor.highlighter.sought:
            self.editor.highlighter.sought = sought
            self.editor.highlighter.rehighlight()

    def _find(self, *, onward: bool) -> None:
        """Turn to the first scene that matches from this one on, or `onward` from the next."""
        self._pause.stop()
        self._voyage.commit()
        self._light(sought := self.search.text().strip())
        keys = [scene.key for scene in search.scenes(self._voyage.book, sought)]
        start = self.contents.currentIndex() + (1 if onward else 0)
        ahead = (scene.key for scene in (*self.pages[start:], *self.pages) if scene.key in keys)
        self.turn_to(key := next(ahead, self.scene.key))
        place = (
            f"{keys.index(key) + 1} of {counted(len(keys), 'scene')}"
            if key in keys
            else "Not found"
        )
        self._found.setText(place if sought else "")
        for start, _ in search.matches(text := self.editor.toPlainText(), sought)[:1]:
            cursor = self.editor.textCursor()
            cursor.setPosition(units(text[:start]))
            self.editor.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.search.isVisible():
            self._end_search()
            self._head()
            self.take_focus()
        else:
            super().keyPressEvent(event)
