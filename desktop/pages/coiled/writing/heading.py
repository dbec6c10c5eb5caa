"""The top of a scene: its title, and what the dice and the pack say about it."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from desktop.pages.coiled.chart import Chart, paint_home
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import house_tag, inked, kicker, show_at_once, words
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing.fields import NameField
from desktop.pages.coiled.writing.rich_text import units
from desktop.widgets.parts import clear, column, em, fill, font, row
from operations.coiled import events as ev
from operations.coiled import search, sheets, titles
from operations.coiled.actions import VoyageStart
from operations.coiled.book import Scene
from operations.coiled.titles import Tone
from operations.coiled.wording import sentences

_TITLE = 1.75
_LOOSE = "Its move was taken back. It returns to its place if the same thing happens again."


class _Vignette(QWidget):
    """The chart of a system as it was on arrival, or the picture of coming home."""

    def __init__(self, start: VoyageStart, event: ev.SystemReached | ev.CameHome) -> None:
        super().__init__()
        self.setAccessibleName(
            "Chart on arrival" if isinstance(event, ev.SystemReached) else "Home"
        )
        self.setFixedHeight(em(8))
        self._start, self._event = start, event

    def paintEvent(self, event: QPaintEvent) -> None:
        box, shown = QRectF(self.rect()), self._event
        if isinstance(shown, ev.SystemReached):
            Chart(box, self._start, shown.system).paint(QPainter(self), shown.orbit)
        else:
            paint_home(QPainter(self), box, self._start.pack.numbers.coils)


class SceneHeading(QWidget):
    named = Signal()  # the player has done with the title

    def __init__(self, voyage: VoyageDocument) -> None:
        super().__init__()
        self._voyage = voyage
        self._shown: object = None
        self.name: NameField | None = None
        self._top, self._told = column(gap=0), column(gap=3)
        self.setLayout(whole := column(self._top, self._told, gap=3))
        whole.setContentsMargins(0, 8, 0, 0)

    def blank(self) -> None:
        clear(self._top)
        clear(self._told)
        self._shown = self.name = None

    def show_scene(self, scene: Scene, sought: str) -> None:
        """The title's field stays while its scene does, since it may be being typed in."""
        book = self._voyage.book
        title = titles.of_scene(book, scene)
        if self._shown != (shown := (scene.key, title.subject or title.name)):
            self.blank()
            self._shown = shown
            self.name = NameField(self._voyage, title.subject, _TITLE) if title.subject else None
            fixed = words(title.name) if not self.name else None
            if fixed:
                fixed.setFont(serif(font(_TITLE)))
            fill(self._top, inked(kicker(title.kicker), title.tone), self.name or fixed)
            if self.name:
                self.name.line.returnPressed.connect(self.named)
        if self.name:
            asks = title.tone is Tone.CREW
            self.name.line.setPlaceholderText(f"{title.name}: type a name" if asks else title.name)
        clear(self._told)
        self._tell(scene, sought)
        show_at_once(self)

    def _tell(self, scene: Scene, sought: str) -> None:
        book, event = self._voyage.book, scene.event
        facts = [fact for fact in scene.setting if fact.written]

        def told(text: str, muted: bool = False) -> QLabel:
            made = words(text, muted=muted)
            for start, end in search.matches(text, sought)[:1]:
                made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
                made.setSelection(units(text[:start]), units(text[start:end]))
            return made

        if scene.opening and scene.opening.written:
            left = scene.opening.state.jumps != book.record.state.jumps
            if isinstance(event, ev.CameHome) or (left and isinstance(event, ev.SystemReached)):
                fill(self._told, _Vignette(book.start, event))
        story = sentences(*(fact.story(book.names) for fact in facts)) if scene.opening else _LOOSE
        if story:
            fill(self._told, told(story))
        if remarks := sentences(*(remark for fact in facts for remark in fact.remarks)):
            fill(self._told, row(told(remarks, muted=True), house_tag(), grow=0))
        for caption, text in sheets.reckoning(book, scene):
            self._told.addSpacing(em(0.3))
            fill(self._told, inked(kicker(caption), Tone.WON), line := told(text))
            line.setFont(serif(font(1.15)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep what the title's field leaves, such as Enter, from reaching the text under it."""
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.named.emit()
