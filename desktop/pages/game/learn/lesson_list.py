"""The lessons as cards, and after them the Tutorial Operation."""

from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop.board.positions import scenery_of
from desktop.board.scenery import layout_scenery
from desktop.pages.game.learn.tiles import PictureTile
from desktop.widgets.parts import em
from operations.aetherium.learn.lessons import TUTORIAL, Lesson, lessons
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.boot import default_begin


class LessonList(QWidget):
    def __init__(self, begin: Callable[[Lesson], object], tutorial: Callable[[], object]) -> None:
        super().__init__()
        self.cards = {
            each.id: PictureTile(
                f"{number}. {each.title}",
                each.task,
                scenery_of(each.record().state),
                partial(begin, each),
            )
            for number, each in enumerate(lessons(), 1)
        }
        pack = built_in()
        first_game = layout_scenery(
            replace(default_begin(pack, TUTORIAL).layout, operation=TUTORIAL), pack
        )
        task = "A whole game, with a coach."
        self.cards[TUTORIAL] = PictureTile("Tutorial Operation", task, first_game, tutorial)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)
        self._arrange(5)

    def _arrange(self, columns: int) -> None:
        for index, card in enumerate(self.cards.values()):
            self._grid.addWidget(card, *divmod(index, columns))
        for index in range(self._grid.columnCount()):
            self._grid.setColumnStretch(index, index < columns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(5 if self.width() > em(60) else 4 if self.width() > em(42) else 2)

    def present(self, done: Collection[str]) -> None:
        """With the focus on the first that is still to do."""
        left = [card for id, card in self.cards.items() if id not in done]
        for card in self.cards.values():
            card.tick(card not in left)
        (left or [self.cards[TUTORIAL]])[0].setFocus()
