"""The questions beside the scene, with the sparks, and the memories that might earn a die."""

from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QWidget

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import GlyphButton, house_tag, inked, kicker, show_at_once, words
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing.logbook import LogBook
from desktop.widgets.parts import announce, clear, column, fill, font, link, row
from operations.coiled import asking, keepsakes
from operations.coiled.asking import Asked
from operations.coiled.book import Scene
from operations.coiled.pack import built_in
from operations.coiled.prose import Paragraph, Run
from operations.coiled.state import HarvestRoll
from operations.coiled.titles import Tone
from operations.core.rules import Mark

_MEMORIES_OFFERED = 3


def _tabbed(button: QPushButton) -> QPushButton:
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the writing
    return button


class Questions(QWidget):
    def __init__(self, voyage: VoyageDocument, logbook: LogBook) -> None:
        super().__init__()
        self._voyage, self._logbook = voyage, logbook
        self._sparks: list[str] = []
        self._shown: object = None
        self.asked: list[tuple[Scene, Asked]] = []
        self.answer, self._rows = words(), column(gap=3)
        self.answer.setFont(serif(font(1.12)))
        self.answer.hide()
        idea = _tabbed(link("Spark an idea", self.spark))
        oracle = _tabbed(
            link("Yes or no?", self.yes_or_no, "Think of a question. Even odds (House).")
        )
        self.setLayout(
            column(self.answer, self._rows, row(idea, oracle, None, gap=14), None, margin=4)
        )

    def blank(self) -> None:
        self._shown, self._sparks = None, []

    def show_questions(self, tried: HarvestRoll | None) -> None:
        """Show the scene's questions. `tried` is the harvest roll being put together, if any."""
        book, scenes = self._voyage.book, self._logbook.in_question
        rolling = book.scene_of_roll(tried.target) if tried else None
        asked = [
            (scene, each)
            for scene in reversed(scenes)
            for each in asking.questions(book, scene, tried if scene is rolling else None)
        ]
        asked.sort(key=lambda each: each[1].ticked)  # in the dock, only the first few are in sight
        memories = []
        if tried and rolling in scenes and not self._logbook.editor.isReadOnly():
            who = book.record.state.aboard[tried.seat]
            memories = keepsakes.memories(book, who.number)[-_MEMORIES_OFFERED:]
        if self._shown == (asked, memories):
            return
        if {scene for scene, _ in self.asked} != {scene for scene, _ in asked}:
            self.answer.hide()
        self._shown, self.asked = (asked, memories), asked
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        clear(self._rows)
        fill(self._rows, *(self._row(scene, each) for scene, each in asked))
        if memories:
            fill(self._rows, inked(kicker("Memories that might earn a die"), Tone.CREW))
        for memory in memories:
            use = _tabbed(link("Use it", partial(self._recall, memory.text)))
            fill(self._rows, row(words(memory.text), use, grow=0))
        show_at_once(self)
        if had_focus:
            self._logbook.take_focus()

    def _row(self, scene: Scene, asked: Asked) -> QHBoxLayout:
        tick, text = QCheckBox(), words(asked.text, muted=asked.ticked)
        tick.setAccessibleName(asked.text)
        tick.setChecked(asked.ticked)
        tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tick.clicked.connect(lambda: self._tick(scene, asked, not asked.ticked))
        drop = GlyphButton("heading", "Drop it in as a heading", partial(self._drop, scene, asked))
        drop.setEnabled(not self._logbook.editor.isReadOnly())
        tags = [house_tag()] if asked.mark is Mark.HOUSE else []
        return row(tick, text, *tags, drop, gap=4, grow=1)

    def _tick(self, scene: Scene, asked: Asked, tick: bool) -> None:
        self._voyage.commit()
        self._voyage.write(asking.ticked(self._voyage.book, scene, asked.topic, tick))

    def _drop(self, scene: Scene, asked: Asked) -> None:
        self._logbook.editor.put_heading(asked.text)
        if not asked.ticked:
            self._tick(scene, asked, True)
            self._voyage.history.join()
        self._logbook.editor.setFocus()

    def drop_next(self) -> None:
        """Drop in the first question that is not ticked off."""
        if waiting := [each for each in self.asked if not each[1].ticked]:
            self._drop(*waiting[0])

    def _recall(self, text: str) -> None:
        editor = self._logbook.editor
        gap = " " if editor.before_cursor(1).strip() else ""
        editor.put([Paragraph((Run(gap + text),))])
        editor.setFocus()

    def spark(self) -> None:
        if not self._sparks:
            sparks = self._voyage.book.start.pack.sparks or built_in().sparks
            self._sparks = Random().sample([each.text for each in sparks], len(sparks))
        self._say(self._sparks.pop())

    def yes_or_no(self) -> None:
        answer, before = asking.yes_or_no(Random()), self.answer.text()
        self._say(f"{answer} (Again.)" if answer == before and self.answer.isVisible() else answer)

    def _say(self, text: str) -> None:
        inked(self.answer, Tone.EEB).setText(text)
        self.answer.show()
        announce(self, text)
