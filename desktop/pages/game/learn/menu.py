"""The lessons as cards, and after them the Tutorial Operation."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from desktop.board.positions import scenery_of
from desktop.board.preview import Preview
from desktop.board.scenery import Scenery, layout_scenery
from desktop.settings import settings
from desktop.widgets.gauge import Gauge
from desktop.widgets.parts import column, em, holding, label, row, scrolling, set_tip
from desktop.widgets.shortened import Shortened
from operations.aetherium.learn.lessons import TUTORIAL, Lesson, lessons
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.boot import default_begin


class _Card(QPushButton):
    def __init__(
        self, title: str, task: str, scenery: Scenery, start: Callable[[], object]
    ) -> None:
        super().__init__()
        self._title = title
        self.setProperty("tile", True)
        self.setAutoDefault(True)
        set_tip(self, task)
        self._done = label("✓ Done", scale=0.9, bold=True, wrap=False)
        self._done.setStyleSheet(
            "background: #15845a; color: white; border-radius: 4px; padding: 2px"
        )
        picture = Preview()
        picture.show_scenery(scenery)
        picture.setLayout(column(row(None, self._done), None, margin=5))
        words = Shortened(title, bold=True), Shortened(task, muted=True)
        inside = column(picture, *words, margin=7, gap=2)
        inside.setStretch(0, 1)
        self.setLayout(inside)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(em(8))
        self.clicked.connect(lambda: start())

    def tick(self, done: bool) -> None:
        self._done.setVisible(done)
        self.setAccessibleName(f"{self._title}, done" if done else self._title)


class LessonMenu(QWidget):
    def __init__(self, begin: Callable[[Lesson], object], tutorial: Callable[[], object]) -> None:
        super().__init__()
        self.cards = {
            each.id: _Card(
                f"{number}. {each.title}",
                each.task,
                scenery_of(each.position()),
                partial(begin, each),
            )
            for number, each in enumerate(lessons(), 1)
        }
        pack = built_in()
        first_game = layout_scenery(
            replace(default_begin(pack, TUTORIAL).layout, operation=TUTORIAL), pack
        )
        task = "A whole game, with a coach."
        self.cards[TUTORIAL] = _Card("Tutorial Operation", task, first_game, tutorial)
        self._grid, self._progress = QGridLayout(), Gauge("Done")
        self._grid.setSpacing(8)
        self._progress.setFixedWidth(em(12))
        about = "Each lesson takes about a minute. Any game that you have open stays as it is."
        words = column(
            label("Learn to play", scale=1.7, bold=True), Shortened(about, muted=True), gap=0
        )
        whole = column(row(words, self._progress, gap=12, grow=0), self._grid, margin=12, gap=10)
        whole.setStretch(1, 1)
        self.setLayout(column(scrolling(holding(whole))))
        self._arrange(5)

    def _arrange(self, columns: int) -> None:
        for index, card in enumerate(self.cards.values()):
            self._grid.addWidget(card, *divmod(index, columns))
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, index < columns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(5 if self.width() > em(48) else 2)

    def present(self) -> None:
        """With the focus on the first that is still to do."""
        left = [card for id, card in self.cards.items() if id not in settings().learnt]
        for card in self.cards.values():
            card.tick(card not in left)
        self._progress.set(len(self.cards) - len(left), len(self.cards))
        (left or [self.cards[TUTORIAL]])[0].setFocus()
