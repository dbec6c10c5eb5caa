"""The first screen: something new, or carry on."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import (
    QColor,
    QFont,
    QHideEvent,
    QImage,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QPushButton, QScrollArea

import resources
from desktop import dialogs
from desktop.documents import recovery
from desktop.pages.home.buttons import BLUE, GREEN, ORANGE, SLATE, TEAL, VIOLET, StartButton
from desktop.pages.home.work_list import Work, WorkButton
from desktop.pages.page import Host, Page
from desktop.pages.requests import CountResult, Learn, NewGame, NewVoyage, PlayFriend
from desktop.settings import settings
from desktop.widgets.parts import (
    button,
    clear,
    column,
    em,
    fill,
    holding,
    label,
    row,
    scrolling,
)
from operations.core.text import counted
from operations.storage import formats

_FEW = {False: 3, True: 2}  # listed at first, by whether they are finished
_MANY = 30  # listed at once, on request
_NEWCOMER = "Lessons, a campaign and daily puzzles"
_NIGHT = "#07090e"


def _on_art(text: str, scale: float, colour: str, spacing: int = 100) -> QLabel:
    """A label for the title art, which is dark in both themes."""
    made = label(text, scale=scale, bold=spacing > 100, wrap=False)
    spaced = made.font()
    spaced.setLetterSpacing(QFont.SpacingType.PercentageSpacing, spacing)
    made.setFont(spaced)
    made.setStyleSheet(f"color: {colour}")
    return made


def _over_art(parts: QLayout) -> QScrollArea:
    area = scrolling(inside := holding(parts))
    for each in (inside, area.viewport()):
        each.setAutoFillBackground(False)
    return area


class HomePage(Page):
    id = "home"
    night = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._listed = {finished: slice(0, few) for finished, few in _FEW.items()}
        self._art: QImage | None = None
        self._backdrop, self._shaded = QImage(), False  # the art as it was last drawn
        self._starting = True
        human, computer = (partial(host.go, NewGame(opponent)) for opponent in ("human", "normal"))
        learn, voyage = partial(host.go, Learn()), partial(host.go, NewVoyage())
        self._learn = StartButton("Learn to play", _NEWCOMER, "crosshair", GREEN, learn)
        friend = partial(host.go, PlayFriend())
        self.tiles = [
            StartButton("Hot-seat game", "Two players at this computer", "swords", BLUE, human),
            StartButton("Play the computer", "Easy, normal or hard", "robot", ORANGE, computer),
            StartButton("Play a friend", "Elsewhere: live, or by turn codes", "bolt", TEAL, friend),
            self._learn,
            StartButton(
                "Coiled.Spæce", "A solo voyage, and its log book", "rocket", VIOLET, voyage
            ),
        ]
        lesser = row(
            StartButton("Layouts", "", "wrench", SLATE, partial(host.show_page, "library")),
            StartButton("Records", "", "queen", SLATE, partial(host.show_page, "records")),
            StartButton("Rules", "", "book", SLATE, host.action("rules").trigger),
        )
        name = _on_art("AETHERIUM", 2.9, "#ffffff", 112)
        about = _on_art("Unofficial, for Aetherium and Coiled.Spæce", 1, "#a9b6cf")
        menu = column(None, column(name, about, gap=0), None, *self.tiles, lesser, None, None)
        for index in range(3, 4 + len(self.tiles)):
            menu.setStretch(index, 100)
        self.resumes: list[WorkButton] = []
        self._shelf = column(margin=10)
        self._ground = holding(self._shelf)
        self._ground.setObjectName("shelf")
        left, right = _over_art(menu), _over_art(column(None, self._ground, None))
        left.setFixedWidth(max(em(21.5), name.sizeHint().width() + em(1)))
        right.setMaximumWidth(em(25))
        self._both, self._menu = row(None, left, None, right, None, margin=8, gap=10), left
        self.setLayout(self._both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With no room beside the menu, as next to a docked voyage, the shelf goes under it."""
        beside, ways = self.width() >= self._menu.width() + em(17), QBoxLayout.Direction
        self._both.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        for index, stretch in enumerate((1, 0, 10, 100, 1) if beside else (0, 3, 0, 2, 0)):
            self._both.setStretch(index, stretch)

    def hideEvent(self, event: QHideEvent) -> None:
        self._art = None  # it takes 8 MB, which a game can use

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._starting:  # the menu need not wait for the art to be decoded
            self._starting = False
            QPainter(self).fillRect(self.rect(), _NIGHT)
            QTimer.singleShot(1, self, self.update)
            return
        size, shaded = self.size() * self.devicePixelRatio(), bool(self.resumes)
        if (self._backdrop.size(), self._shaded) != (size, shaded):
            self._backdrop, self._shaded = QImage(size, QImage.Format.Format_RGB32), shaded
            self._backdrop.setDevicePixelRatio(self.devicePixelRatio())
            self._backdrop.fill(_NIGHT)
            self._draw_backdrop()
        QPainter(self).drawImage(0, 0, self._backdrop)

    def _draw_backdrop(self) -> None:
        self._art = self._art or QImage(str(resources.FOLDER / "art" / "title.jpg"))
        if self._art.isNull():
            return
        page, art = QRectF(self.rect()), QRectF(self._art.rect())
        scale = max(page.width() / art.width(), page.height() / art.height())
        place = QRectF(page.topLeft(), art.size() * scale)
        place.moveCenter(page.center())
        shade = QLinearGradient(0, 0, page.width(), 0)
        alphas = (0, 235), (0.25, 200), (0.45, 0), (0.6, 0), (0.72, 120 if self.resumes else 0)
        for at, alpha in alphas:
            colour = QColor(_NIGHT)
            colour.setAlpha(alpha)
            shade.setColorAt(at, colour)
        with QPainter(self._backdrop) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self._art, art)
            painter.fillRect(page, shade)

    def _work(self) -> Iterator[Work]:
        for id, document in self.host.documents().items():
            if document.description:
                yield Work(document.info(), document.thumbnail, partial(self.host.show_page, id))
        for kept in recovery.kept():
            resume, discard = partial(self._resume, kept), partial(self._discard, kept)
            yield Work(kept.info, kept.thumbnail, resume, kept.when, discard)

    def _resume(self, kept: recovery.Kept) -> None:
        self.host.resume(kept)
        if self.isVisible():
            self.enter()

    def _discard(self, kept: recovery.Kept) -> None:
        question, lost = f"Discard {kept.info.title}?", "It has changes that are not saved."
        if not kept.info.unsaved:
            lost = f"This is its last copy: {kept.path or 'its file'} has gone or has changed."
        if not kept.in_own_file and not dialogs.confirm(self, question, lost, "Discard"):
            return
        if kept.info.format != formats.GAME or self.host.go(CountResult(kept.file)):
            recovery.remove(kept.file)
            self.enter()

    def _show_progress(self) -> None:
        """Earlier releases noted only the lessons that were done."""
        known, done = settings(), len(settings().learnt)
        if known.up_next:
            self._learn.tell(f"Next: {known.up_next}", known.standing)
        else:
            self._learn.tell(_NEWCOMER, f"{counted(done, 'lesson')} done" if done else "")
        if known.daily_solved and known.daily_solved != date.today().isoformat():
            self._learn.tell("Today’s puzzle is waiting", known.standing)

    def enter(self) -> None:
        """List what can be continued: the first few, unless the player has asked for more."""
        self._show_progress()
        work = list(self._work())
        clear(self._shelf)
        self.resumes = []
        for finished, title in ((False, "IN PROGRESS"), (True, "FINISHED")):
            alike = [each for each in work if bool(each.info.finished) == finished]
            if shown := [*map(WorkButton, alike[self._listed[finished]] or alike[:_MANY])]:
                top = row(_on_art(title, 0.9, "#dbe4f5", 112), None)
                top.setContentsMargins(2, 10 if self.resumes else 0, 0, 0)
                if len(shown) < len(alike):
                    top.addWidget(self._more(finished, len(alike)))
                fill(self._shelf, top, *shown)
                self.resumes += shown
        self._ground.setVisible(bool(work))
        self.update()
        first = next((each for each in self.resumes if not each.finished), self.tiles[0])
        first.setFocus()

    def _more(self, finished: bool, count: int) -> QPushButton:
        end = self._listed[finished].stop
        start = end if _MANY <= end < count else 0
        caption = "Show older" if start else "Show newest" if end >= _MANY else "Show more"
        caption = f"Show all {count}" if count <= _MANY else caption
        return button(caption, partial(self._list, finished, start))

    def _list(self, finished: bool, start: int) -> None:
        self._listed[finished] = slice(start, start + _MANY)
        self.enter()
