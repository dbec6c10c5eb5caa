"""The first screen: something new, or carry on."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton

from desktop import dialogs
from desktop.documents import recovery
from desktop.pages.page import Host, Page
from desktop.pages.requests import NewGame, NewVoyage, Tutorial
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


def _tiles(host: Host) -> list[_Tile]:
    human, computer = (partial(host.go, NewGame(opponent)) for opponent in ("human", "normal"))
    tutorial, voyage = partial(host.go, Tutorial()), partial(host.go, NewVoyage())
    layouts, rules = partial(host.show_page, "library"), host.action("rules").trigger
    return [
        _Tile("Hot-seat game", "Two players at this computer", "hot-seat", human),
        _Tile("Play the computer", "Easy, normal or hard", "computer", computer),
        _Tile("Tutorial", "Learn as you play the computer", "tutorial", tutorial),
        _Tile("Coiled.Spæce", "A solo voyage, and its log book", "voyage", voyage),
        _Tile("Layouts", "Design, keep and print Servers", "layouts", layouts),
        _Tile("Rules", "Both games, searchable", "rules", rules),
    ]


def _when(moment: datetime | None) -> str:
    if moment is None:
        return "Open now"
    return f"Today, {moment:%H:%M}" if moment.date() == date.today() else f"{moment:%d %b %Y}"


class HomePage(Page):
    id = "home"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._all = False
        self.tiles = _tiles(host)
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

    def _work(self) -> Iterator[Unfinished]:
        for id, document in self.host.documents().items():
            if about := document.description:
                yield Unfinished(document.title, about, partial(self.host.show_page, id))
        for kept in recovery.kept():
            resume, discard = partial(self._resume, kept), partial(self._discard, kept)
            yield Unfinished(kept.card.title, kept.card.description, resume, kept.when, discard)

    def _resume(self, kept: recovery.Kept) -> None:
        self.host.resume(kept)
        if self.isVisible():
            self.enter()

    def _discard(self, kept: recovery.Kept) -> None:
        question, lost = f"Discard {kept.card.title}?", "It has changes that are not saved."
        if not kept.card.unsaved or dialogs.confirm(self, question, lost, "Discard"):
            recovery.discard(kept)
            self.enter()

    def enter(self) -> None:
        """Only the first few are listed, unless the player has asked for them all."""
        games = self._work()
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
        self.enter()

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
