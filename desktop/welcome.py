"""The first screen: something new, or carry on."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton, QWidget

import resources
from desktop.widgets.parts import (
    button,
    card,
    clear,
    column,
    em,
    fill,
    heading,
    holding,
    label,
    row,
    scrolling,
)


class Choice(NamedTuple):
    title: str
    about: str
    icon: str
    start: Callable[[], object]


class Unfinished(NamedTuple):
    """`when` and `discard` are None for a game that is open now."""

    title: str
    about: str
    resume: Callable[[], object]
    when: datetime | None = None
    discard: Callable[[], object] | None = None


def _picture(name: str, side: int) -> QLabel:
    picture = QLabel()
    icon = QIcon(str(resources.FOLDER / "icons" / f"{name}.svg"))
    picture.setPixmap(icon.pixmap(QSize(side, side)))
    picture.setFixedSize(side, side)
    return picture


class _Tile(QPushButton):
    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self.setAccessibleName(choice.title)
        self.setAccessibleDescription(choice.about)
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        words = label(choice.title, scale=1.2, bold=True), label(choice.about, muted=True)
        picture = _picture(choice.icon, em(3.2))
        self.setLayout(row(picture, column(None, *words, None, gap=2), margin=12, gap=12))
        self.setMinimumSize(em(17), em(6))
        self.clicked.connect(lambda: choice.start())


def _when(moment: datetime | None) -> str:
    if moment is None:
        return "Open now"
    return f"Today, {moment:%H:%M}" if moment.date() == date.today() else f"{moment:%d %b %Y}"


class Welcome(QWidget):
    def __init__(self, choices: Iterable[Choice]) -> None:
        super().__init__()
        self.tiles = {choice.title: _Tile(choice) for choice in choices}
        grid = QGridLayout()
        grid.setSpacing(10)
        for index, tile in enumerate(self.tiles.values()):
            grid.addWidget(tile, *divmod(index, 3))
        name = column(
            None,
            label("Aetherium", scale=2.8, bold=True),
            label("An unofficial companion to Aetherium and Coiled.Spæce", scale=1.1, muted=True),
            None,
            gap=0,
        )
        self.resumes: list[QPushButton] = []
        self._unfinished = column()
        top = row(_picture("app", em(4.6)), name, gap=16)
        body = holding(column(top, grid, self._unfinished, margin=16, gap=22))
        body.setMaximumWidth(em(62))
        centred = row(None, body, None)
        centred.setStretch(1, 100)
        page = column(None, centred, None)
        page.setStretch(2, 2)
        self.setLayout(column(scrolling(holding(page))))

    def offer(self, games: list[Unfinished]) -> None:
        clear(self._unfinished)
        self.resumes = []
        if games:
            fill(self._unfinished, heading("Continue"), card(*self._rows(games), margin=12, gap=10))
        if self.isVisible():
            (self.resumes or list(self.tiles.values()))[0].setFocus()

    def _rows(self, games: list[Unfinished]) -> Iterator[QLayout]:
        for game in games:
            resume = button("Continue", game.resume, primary=game is games[0])
            resume.setAccessibleName(f"Continue {game.title}")
            self.resumes.append(resume)
            discard = button("Discard", game.discard or (lambda: None))
            discard.setAccessibleName(f"Discard {game.title}")
            discard.setEnabled(game.discard is not None)
            words = column(label(game.title, bold=True), label(game.about, muted=True), gap=0)
            made = row(
                words, label(_when(game.when), muted=True, wrap=False), resume, discard, gap=10
            )
            made.setStretch(0, 1)
            yield made
