"""The lessons' page: their menu, or one of them on a screen of its own."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from desktop.pages.game.document import GameDocument, Mode
from desktop.pages.game.learn.menu import LessonMenu
from desktop.pages.game.modes.lesson import InLesson
from desktop.pages.game.phases.base import SendActions
from desktop.pages.game.presenter import Presenter
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import Lessons, Request, Tutorial
from desktop.widgets.banner import Banner
from desktop.widgets.parts import (
    announce,
    row,
)
from operations.aetherium.learn.lessons import Lesson
from operations.aetherium.model.table import Seat
from operations.aetherium.play.seats import Question

_TUTOR_MS = 700


class _Tutor(QTimer):
    """It plays the other seat, by taking the lesson's next step after a moment."""

    def __init__(self, parent: QWidget, banner: Banner) -> None:
        super().__init__(parent, singleShot=True, interval=_TUTOR_MS)
        self._banner = banner

    def ask(self, question: Question, act: SendActions) -> None:
        self._banner.say("The tutor's turn", "", question.player)
        self.start()


class LearnPage(Page):
    id = "learn"
    night = True
    document: GameDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.lesson: Lesson | None = None
        self.document = document = GameDocument(self, self._mode)
        document.saves = False
        self.menu = LessonMenu(self.begin, self._tutorial)
        self.presenter = presenter = Presenter(host, document)
        self.game_screen = screen = presenter.screen
        self.view, self.banner = screen.view, screen.banner
        self.notice_place = self.banner
        screen.side.objectives.hide()
        screen.docked.dock.setTitleBarWidget(QWidget())
        screen.hide()
        self.setLayout(row(self.menu, screen))
        self.tutor = presenter.occupants[Seat.EASY] = _Tutor(self, self.banner)
        self.tutor.timeout.connect(self._play_for_tutor)
        document.opened.connect(self._turn_over)

    def begin(self, lesson: Lesson | None) -> bool:
        """With none, it shows their menu."""
        self.lesson = lesson
        return self.document.open(lesson.record() if lesson else None)

    def _mode(self, document: GameDocument) -> Mode:
        if self.lesson is None:
            return Mode(document)
        return InLesson(document, self.lesson, self.begin, self._tutorial)

    def _tutorial(self) -> None:
        self.host.go(Tutorial())

    def _play_for_tutor(self) -> None:
        if isinstance(mode := self.document.mode, InLesson):
            mode.show_me()

    def commands(self) -> Commands:
        if not self.document.is_open:
            return {}
        menu: Commands = {"learn": partial(self.begin, None)}
        return self.document.mode.commands(self.presenter.commands() | menu)

    def receive(self, request: Request) -> bool:
        assert isinstance(request, Lessons)
        return self.shown_if(self.begin(None))

    def enter(self) -> None:
        if self.document.is_open:
            self.game_screen.take_focus()
        else:
            self.menu.present()

    def _turn_over(self) -> None:
        """From the menu to a lesson, or back."""
        self.toolbar = self.lesson is None
        self.game_screen.setVisible(not self.toolbar)
        self.menu.setVisible(self.toolbar)
        if self.lesson:
            self.game_screen.docked.wanted = "attack" in self.lesson.advice  # for the dice
            self.game_screen.docked.reset()
            self.view.setFocus()
            announce(self, f"{self.lesson.teaches} {self.lesson.task}")
        else:
            self.menu.present()
