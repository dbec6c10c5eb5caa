"""The lessons' page: their menu, or one of them on a screen of its own."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from desktop.board import ink, marks
from desktop.board.scene import Layer
from desktop.pages.game.learn.document import LessonDocument
from desktop.pages.game.learn.menu import LessonMenu
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.seats.person import Here
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import Lessons, Request, Tutorial
from desktop.settings import settings
from desktop.widgets.parts import (
    Part,
    alert,
    announce,
    button,
    column,
    em,
    heading,
    holding,
    label,
    link,
    row,
    rule,
)
from operations.aetherium.learn.lessons import PUPIL, TUTOR, Lesson, lessons
from operations.aetherium.learn.solving import next_step
from operations.aetherium.play import seats
from operations.aetherium.play.game import Position
from operations.aetherium.setup.laying import Laying
from operations.core.record import Step
from operations.core.rules import Action

_TUTOR_MS = 700


def _briefing(lesson: Lesson) -> tuple[Part, ...]:
    return label(lesson.teaches), rule(across=True), label(lesson.task, scale=1.1, bold=True)


class LearnPage(Page):
    id = "learn"
    document: LessonDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = document = LessonDocument(self)
        self.menu = LessonMenu(document.begin, partial(host.go, Tutorial()))
        self.game_screen = screen = Screen(host, document)
        self.view, self.banner, self.here = screen.view, screen.banner, Here(screen)
        self.notice_place = self.banner
        screen.side.objectives.hide()
        screen.docked.dock.setTitleBarWidget(QWidget())
        screen.hide()
        self.setLayout(row(self.menu, screen))
        self.next_step: Action | None = None
        self.tutor = QTimer(self, singleShot=True, interval=_TUTOR_MS)
        self.tutor.timeout.connect(self._show_me)
        document.acted.connect(self._play_out)
        document.opened.connect(screen.playback.skip)
        document.opened.connect(self._turn_over)
        document.changed.connect(self._refresh)
        document.refused.connect(screen.refuse)

    def commands(self) -> Commands:
        if not self.document.is_open:
            return {}
        commands: Commands = {
            "learn": partial(self.document.open, None),
            "go-on": self.banner.press,
            "zoom-in": partial(self.view.zoom_in, 1),
            "zoom-out": partial(self.view.zoom_in, -1),
            "fit": self.view.show_whole,
            "side-panel": self.game_screen.docked.fold,
            "threats": self.game_screen.toggle_threats,
        }
        return commands | ({"hint": self._show_me} if self.here.turn else {})

    def receive(self, request: Request) -> bool:
        assert isinstance(request, Lessons)
        return self.shown_if(self.document.open(None))

    def enter(self) -> None:
        if self.document.is_open:
            self.game_screen.take_focus()
        else:
            self.menu.present()

    def _turn_over(self) -> None:
        """From the menu to a lesson, or back."""
        self.toolbar = not self.document.is_open
        self.game_screen.setVisible(self.document.is_open)
        self.menu.setVisible(self.toolbar)
        self.view.fit()
        if self.toolbar:
            self.menu.present()
        else:
            self.view.setFocus()
            announce(self, f"{self.document.lesson.teaches} {self.document.lesson.task}")

    def _play_out(self, steps: list[Step[Position]]) -> None:
        if record := self.document.record:
            self.game_screen.play_out(record.state_after(len(record.steps) - len(steps)), steps)

    def _show_me(self) -> None:
        if self.next_step:
            self.document.act(self.next_step)

    def _refresh(self) -> None:
        self.game_screen.clear()
        self.here.stop()
        self.tutor.stop()
        self.next_step = None
        if (record := self.document.record) is None:
            return
        state, goal = record.state, self.document.lesson.goal
        self.game_screen.present(state, record.steps)
        self.game_screen.dice.real.hide()  # a lesson never waits for a roll
        if not goal.lacking(state):
            self._succeed()
        elif (step := next_step(goal, state)) is None:
            self._stop()
        else:
            self.next_step = step
            self._prompt(step)
        wanted = goal.squares(state)
        self.view.board.overlay(Layer.HINT, lambda p: marks.draw_area(p, wanted, ink.CAUTION, 0.3))
        self.game_screen.settle()
        self.view.rest()

    def _coach(self, *parts: Part) -> None:
        lesson = self.document.lesson
        place = heading(f"Lesson {lessons().index(lesson) + 1} of {len(lessons())}")
        menu = link("All lessons", partial(self.document.open, None))
        title = label(lesson.title, scale=1.25, bold=True)
        card = holding(column(row(place, None, menu), title, *parts, margin=3))
        card.setFixedWidth(em(16))  # or the board would move with each sentence
        self.game_screen.overlays.coach.hold(card)

    def _prompt(self, step: Action) -> None:
        document, lesson = self.document, self.document.lesson
        turn = document.record and seats.question_of(document.record)
        assert turn
        if turn.player == TUTOR:
            self.banner.say("The tutor's turn", "", TUTOR)
            self._coach(*_briefing(lesson))
            self.tutor.start()
            return
        self.here.ask(turn, document.act)
        if isinstance(turn.view, Laying):
            self.banner.offer()  # nothing here should finish the Server for the pupil
            self.game_screen.overlays.tray.hide()  # it only ever holds one kind of piece
        show = link("Show me", self._show_me, "Have the coach take the next step.")
        again = [link("Start again", partial(document.begin, lesson))] if document.can_undo else []
        advice = label(lesson.advice_on(step))
        announce(self, advice.text())
        self._coach(*_briefing(lesson), advice, row(show, None, *again))

    def _stop(self) -> None:
        document, lesson = self.document, self.document.lesson
        ended = "Ending the activation gave up the turn." if document.passed else lesson.stuck
        self.banner.say("A dead end", ended, PUPIL)
        self._coach(*_briefing(lesson), alert(ended))
        again = button("Try again", partial(document.begin, lesson), primary=True)
        self.banner.offer(button("Undo", document.undo), again)
        self.game_screen.wait_at(again)

    def _succeed(self) -> None:
        document, lesson = self.document, self.document.lesson
        settings().learn(lesson.id)
        self.banner.say("Lesson done", lesson.learnt, PUPIL)
        done = label("✓ Done", scale=1.6, bold=True)
        done.setProperty("good", True)
        self._coach(done, label(lesson.learnt))
        if later := lessons()[lessons().index(lesson) + 1 :]:
            onward = button("Next lesson", partial(document.begin, later[0]), primary=True)
        else:
            onward = button("Play the Tutorial", partial(self.host.go, Tutorial()), primary=True)
        self.banner.offer(button("Again", partial(document.begin, lesson)), onward)
        self.game_screen.wait_at(onward)
