"""The lessons, the campaign and the puzzles, on three tabs that each show the player's progress."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from desktop.board import ink
from desktop.pages.game.learn.lesson_list import LessonList
from desktop.pages.game.learn.mission_list import MissionList
from desktop.pages.game.learn.puzzle_list import PuzzleList
from desktop.widgets.gauge import Gauge
from desktop.widgets.parts import column, em, holding, label, row, scrolling
from operations.aetherium.learn.campaign import Sortie, built_in_campaign
from operations.aetherium.learn.challenges import Challenge
from operations.aetherium.learn.lessons import Lesson, lessons
from operations.aetherium.learn.puzzles import puzzles


class _Tab(QPushButton):
    def __init__(self, title: str, gauge: Gauge, press: Callable[[], object]) -> None:
        super().__init__()
        self.gauge = gauge
        self.setAccessibleName(title)
        self.setProperty("tile", True)
        self.setCheckable(True)
        self.setAutoDefault(True)
        self.setFixedHeight(em(3))
        inside = row(label(title, scale=1.3, bold=True, wrap=False), gauge, gap=16, grow=1)
        inside.setContentsMargins(14, 0, 14, 0)
        self.setLayout(inside)
        self.clicked.connect(lambda: press())


class Menu(QWidget):
    def __init__(self, lessons: LessonList, missions: MissionList, puzzles: PuzzleList) -> None:
        super().__init__()
        self.lessons, self.missions, self.puzzles = lessons, missions, puzzles
        self._done: Collection[str] = ()
        self.shown: LessonList | MissionList | PuzzleList = lessons
        self.tabs = {
            part: _Tab(title, gauge, partial(self._turn_to, part))
            for part, title, gauge in (
                (lessons, "Lessons", Gauge("Done")),
                (missions, "Campaign", Gauge("Stars", ink.CAUTION)),
                (puzzles, "Puzzles", Gauge("Solved", ink.LEGAL)),
            )
        }
        whole = column(row(*self.tabs.values(), gap=8), margin=12, gap=12)
        for part in self.tabs:
            whole.addWidget(part, 1)
            part.hide()
        self.setLayout(column(scrolling(holding(whole))))

    def present(self, done: Collection[str], near: Challenge | None) -> None:
        """On the tab of the challenge that it is to be `near`, or else where it was."""
        self._done = done
        self.tabs[self.lessons].gauge.set(sum(x.id in done for x in lessons()), len(lessons()))
        self.tabs[self.missions].gauge.set(*built_in_campaign().stars(done))
        self.tabs[self.puzzles].gauge.set(sum(p.id in done for p in puzzles()), len(puzzles()))
        if isinstance(near, Sortie):
            self._turn_to(self.missions, near)
        elif near:
            self._turn_to(self.lessons if isinstance(near, Lesson) else self.puzzles)
        else:
            self._turn_to(self.shown)

    def _turn_to(
        self, shown: LessonList | MissionList | PuzzleList, sortie: Sortie | None = None
    ) -> None:
        self.shown = shown
        for part, tab in self.tabs.items():
            tab.setChecked(part is shown)
            part.setVisible(part is shown)
        if isinstance(shown, MissionList):
            shown.present(self._done, sortie)
        else:
            shown.present(self._done)
