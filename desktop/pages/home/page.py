"""The first screen: something new, or carry on."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from desktop.widgets.parts import (
    button,
    card,
    clear,
    column,
    em,
    fill,
    heading,
    holding,
    icon,
    label,
    link,
    row,
    scrolling,
)

if TYPE_CHECKING:
    from desktop.shell.window import Window

_FEW = 3


class Unfinished(NamedTuple):
    """`when` and `discard` are None for a game that is open now."""

    title: str
    about: str
    resume: Callable[[], object]
    when: datetime | None = None
    discard: Callable[[], object] | None = None


class _Tile(QPushButton):
    def __init__(self, title: str, about: str, picture: str, start: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setAccessibleDescription(about)
        self.setAutoDefault(True)
        words = label(title, scale=1.2, bold=True), label(about, muted=True)
        self.setLayout(
            row(icon(picture, em(3.2)), column(None, *words, None, gap=2), margin=12, gap=12)
        )
        self.setMinimumSize(em(17), em(6))
        self.clicked.connect(lambda: start())


def _tiles(window: "Window") -> list[_Tile]:
    human, computer = (partial(window.new_game, opponent) for opponent in ("human", "normal"))
    return [
        _Tile("Hot-seat game", "Two players at this computer", "hot-seat", human),
        _Tile("Play the computer", "Easy, normal or hard", "computer", computer),
        _Tile("Tutorial", "Learn as you play the computer", "tutorial", window.start_tutorial),
        _Tile("Coiled.Spæce", "A solo voyage, and its log book", "voyage", window.new_voyage),
        _Tile("Layouts", "Design, keep and print Servers", "layouts", window.show_library),
        _Tile("Rules", "Both games, searchable", "rules", window.show_rules),
    ]


def _when(moment: datetime | None) -> str:
    if moment is None:
        return "Open now"
    return f"Today, {moment:%H:%M}" if moment.date() == date.today() else f"{moment:%d %b %Y}"


class Welcome(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._all = window, False
        self.tiles = _tiles(window)
        grid = QGridLayout()
        grid.setSpacing(10)
        for index, tile in enumerate(self.tiles):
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
        top = row(icon("app", em(4.6)), name, gap=16)
        body = holding(column(top, grid, self._unfinished, margin=16, gap=22))
        body.setMaximumWidth(em(62))
        centred = row(None, body, None)
        centred.setStretch(1, 100)
        page = column(None, centred, None)
        page.setStretch(2, 2)
        self.setLayout(column(scrolling(holding(page))))

    def offer(self, games: Iterator[Unfinished]) -> None:
        """Only the first few, unless the player has asked for them all."""
        shown = list(games if self._all else islice(games, _FEW))
        clear(self._unfinished)
        self.resumes = []
        if shown:
            title = row(heading("Continue"), None)
            if next(games, None):
                title.addWidget(link("Show all", self._show_all))
            fill(self._unfinished, title, card(*map(self._row, shown), margin=12, gap=10))
        if self.isVisible():
            (self.resumes or self.tiles)[0].setFocus()

    def _show_all(self) -> None:
        self._all = True
        self._window.show_welcome()

    def _row(self, game: Unfinished) -> QLayout:
        resume = button("Continue", game.resume, primary=not self.resumes)
        resume.setAccessibleName(f"Continue {game.title}")
        resume.setMinimumWidth(em(5.6))
        self.resumes.append(resume)
        words = column(label(game.title, bold=True), label(game.about, muted=True), gap=0)
        made = row(words, gap=14, grow=0)
        if game.discard:
            made.addWidget(discard := link("Discard", game.discard))
            discard.setAccessibleName(f"Discard {game.title}")
        when = label(_when(game.when), muted=True, wrap=False)
        when.setMinimumWidth(em(5))
        return fill(made, when, resume)
