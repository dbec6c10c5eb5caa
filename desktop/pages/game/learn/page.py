"""The page of lessons, missions and puzzles: their menu, or one of them on a screen of its own."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from desktop import dialogs
from desktop.documents import recovery
from desktop.documents.progress import Achievements
from desktop.pages.game.document import GameDocument, Mode
from desktop.pages.game.learn.debriefing import debrief
from desktop.pages.game.learn.lesson_list import LessonList
from desktop.pages.game.learn.menu import Menu
from desktop.pages.game.learn.mission_list import MissionList, campaigns, left_game
from desktop.pages.game.learn.puzzle_list import PuzzleList
from desktop.pages.game.modes.lesson import InLesson
from desktop.pages.game.modes.mission import OnMission
from desktop.pages.game.modes.puzzle import InPuzzle
from desktop.pages.game.phases.base import SendActions
from desktop.pages.game.presenter import Presenter
from desktop.pages.game.prompts import Press
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import Learn, NewGame, OpenPuzzle, Request, Resume, Tutorial
from desktop.settings import settings
from desktop.widgets.banner import Banner
from desktop.widgets.parts import announce, literal, row
from desktop.widgets.shortened import shortened
from operations.aetherium.learn import course
from operations.aetherium.learn.campaign import Sortie
from operations.aetherium.learn.challenges import Challenge, Exercise
from operations.aetherium.learn.lessons import TUTOR, Lesson, lessons
from operations.aetherium.learn.puzzle_code import from_code, puzzle_code
from operations.aetherium.learn.puzzles import Puzzle, daily, puzzle_of, puzzles
from operations.aetherium.model.missions import Recruit
from operations.aetherium.model.table import Seat, Table
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.core.rules import Refusal
from operations.core.text import counted
from operations.storage.files import FileError

_TUTOR_MS = 700


def _mission_after(mission: Challenge) -> Sortie | None:
    pairs = (pair for campaign in campaigns() for pair in pairwise(campaign.sorties))
    return next((later for earlier, later in pairs if earlier.id == mission.id), None)


class _Tutor(QTimer):
    """It plays the other seat in a lesson, by taking the next step after a moment."""

    def __init__(self, parent: QWidget, banner: Banner) -> None:
        super().__init__(parent, singleShot=True, interval=_TUTOR_MS)
        self._banner = banner

    def ask(self, question: Question, act: SendActions) -> None:
        self._banner.say("The tutor's turn", "", question.player)
        self.start()


class _ChallengeDocument(GameDocument):
    """It has no file. Only a mission that is under way has a recovery copy."""

    saves = False

    def __init__(self, page: QWidget, home: Callable[[GameDocument], Mode]) -> None:
        self.achievements = Achievements()
        super().__init__(page, home)

    @property
    def dirty(self) -> bool:
        return self.is_open and self.home.worth_keeping

    @property
    def warning(self) -> str:
        problem = self.achievements.problem or (self.dirty and self.copy.problem)
        return f"Your progress is not being kept. {problem}" if problem else ""

    def flush(self) -> None:
        self.achievements.add()
        super().flush()

    def info(self) -> recovery.CopyInfo:
        mission = self.home.challenge.id if isinstance(self.home, OnMission) else ""
        return replace(super().info(), mission=mission)


class LearnPage(Page):
    """It is every challenge's `Course`."""

    id = "learn"
    night = True
    document: _ChallengeDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.challenge: Challenge | None = None
        self._exercise: Exercise | None = None  # that is being opened; a mission's game says which
        self.document = document = _ChallengeDocument(self, self._mode)
        self.menu = Menu(
            LessonList(self.begin, self._tutorial),
            MissionList(self._launch, host.resume),
            PuzzleList(self.begin, self._paste),
        )
        self.presenter = presenter = Presenter(host, document)
        self.game_screen = screen = presenter.screen
        self.view, self.banner = screen.view, screen.banner
        screen.docked.dock.setTitleBarWidget(QWidget())
        screen.hide()
        self.setLayout(row(self.menu, screen))
        presenter.computer.concedes = False  # or it could deny the player an optional goal
        self.tutor = presenter.occupants[TUTOR] = _Tutor(self, self.banner)
        self.tutor.timeout.connect(self._play_for_tutor)
        presenter.prompters.append(self._debrief)
        document.opened.connect(self._turn_over)

    @property
    def done(self) -> set[str]:
        return self.document.achievements.done()

    # Opening a challenge

    def begin(self, challenge: Challenge) -> bool:
        """A mission begins at its briefing."""
        if not isinstance(challenge, Exercise):
            return self.show_menu(challenge)
        self._exercise = challenge
        opened = self.document.open(challenge.record())
        self._exercise = None
        return opened

    def show_menu(self, near: Challenge | None = None) -> bool:
        near = near or self.challenge
        if not self.document.open(None):
            return False
        self.menu.present(self.done, near)
        return True

    def _launch(self, sortie: Sortie, joining: Recruit | None, brought: Sequence[Recruit]) -> None:
        if kept := left_game(sortie):
            lost = "The game of it that you left will be discarded."
            if not dialogs.confirm(self, "Start this mission again?", lost, "Start Again"):
                return
        try:
            record = sortie.record(settings().names[0] or "Blue", brought)
        except (Refusal, ValueError) as error:
            dialogs.complain(self, "This mission cannot be started.", str(error))
            return
        self.document.achievements.add(*([sortie.recruit_id(joining)] if joining else []))
        if self.document.open(record) and kept:
            recovery.remove(kept.file)

    def _mode(self, document: GameDocument) -> Mode:
        challenge: Challenge | None = self._exercise
        if document.record and not challenge:
            challenge = Sortie.of(document.pack, document.pack.missions[0])
        self.challenge = challenge
        match challenge:
            case Lesson():
                return InLesson(document, challenge, self)
            case Puzzle():
                return InPuzzle(document, challenge, self)
            case Sortie():
                return OnMission(document, challenge, self)
        return Mode(document)

    def _turn_over(self) -> None:
        """From the menu to a challenge, or back."""
        challenge, screen = self.challenge, self.game_screen
        self.toolbar = challenge is None
        self.notice_place = None if self.toolbar else self.banner
        screen.setVisible(not self.toolbar)
        self.menu.setVisible(self.toolbar)
        if challenge:
            is_mission = isinstance(challenge, Sortie)
            rolls = isinstance(challenge, Lesson) and challenge.rolls
            screen.side.objectives.setVisible(isinstance(challenge, Sortie) and challenge.is_scored)
            screen.docked.wanted = is_mission or rolls
            screen.docked.reset()
            self.view.setFocus()
            teaches = challenge.teaches if isinstance(challenge, Lesson) else ""
            announce(self, f"{teaches} {challenge.task}".strip())

    def _play_for_tutor(self) -> None:
        if isinstance(mode := self.document.mode, InLesson):
            mode.show_me()

    def _tutorial(self) -> None:
        self.host.go(Tutorial())

    # Leading on

    def achieve(self, challenge: Challenge, *ids: str) -> None:
        today = date.today()
        if isinstance(challenge, Lesson):
            settings().learn(challenge.id)
        elif challenge.id == daily(today).id:
            ids += (course.daily_id(today),)
            settings().daily_solved = today.isoformat()
        self.document.achievements.add(challenge.id, *ids)
        self._note_standing()

    def _note_standing(self) -> None:
        """For Home and a game's result."""
        done, today = self.done, date.today()
        due = course.up_next(done, today)
        settings().up_next = course.caption_of(due, today) if due else "Tomorrow’s puzzle"
        settings().standing = course.standing(done)
        settings().store()

    def _onward(self, challenge: Challenge | None, caption: str = "") -> Press:
        """With nothing left to do here, there is the computer to beat."""
        if challenge is None:
            return Press("Play the computer", partial(self.host.go, NewGame(Seat.HARD)), True)
        caption = caption or course.caption_of(challenge, date.today())
        return Press(caption, partial(self.begin, challenge), primary=True)

    def tally(self, puzzle: Challenge) -> str:
        done, today = self.done, date.today()
        if puzzle.id == daily(today).id:
            return f"{counted(course.streak(done, today), 'day')} in a row. Another comes tomorrow."
        listed = [each.id for each in puzzles()]
        solved = f"That makes {len(done.intersection(listed))} of {len(listed)}."
        return solved if puzzle.id in listed else ""

    def ways_on(self, challenge: Challenge) -> list[Press]:
        done = self.done
        usual = self._onward(course.up_next(done, date.today()))
        if isinstance(challenge, Lesson):
            if later := lessons()[lessons().index(challenge) + 1 :]:
                return [self._onward(later[0], "Next lesson")]
            return [Press("Play the Tutorial", self._tutorial), usual]
        if isinstance(challenge, Puzzle):
            send = Press("Send to a friend", partial(self._copy, challenge), tip="Copies its code.")
            unsolved = course.next_puzzle(done, challenge, self.menu.puzzles.theme)
            return [send, self._onward(unsolved, "Next puzzle") if unsolved else usual]
        following = _mission_after(challenge)
        return [
            self._onward(following, f"Next mission: {literal(shortened(following.title, 14))}")
            if following
            else usual
        ]

    def _debrief(self, state: Position) -> bool:
        sortie = self.challenge
        if not (isinstance(sortie, Sortie) and isinstance(state, Play) and state.outcome):
            return False
        if sortie.stars(state):
            ways = [Press("Play it again", self.show_menu), *self.ways_on(sortie)]
            last = "".join(
                "\n\nThe campaign is complete, with {} of {} stars.".format(*each.stars(self.done))
                for each in campaigns()
                if each.sorties[-1].id == sortie.id
            )
            news = f"{sortie.mission.epilogue}{last}".strip()
        else:
            ways = [Press("Try again", self.show_menu, primary=True)]
            others = ", and you can bring other programs" if sortie.mission.brings else ""
            news = f"Nothing is lost. The next try has new dice{others}."
        debrief(self.game_screen, sortie, state, ways, news)
        return True

    # Puzzles from elsewhere

    def _copy(self, puzzle: Puzzle) -> None:
        QApplication.clipboard().setText(puzzle_code(puzzle))
        self.host.say("Copied its code. Your friend pastes that anywhere in the app.")

    def _paste(self) -> None:
        self._open_puzzle(QApplication.clipboard().text())

    def _open_puzzle(self, source: str | Table) -> bool:
        try:
            puzzle = from_code(source) if isinstance(source, str) else puzzle_of(source)
        except FileError as error:
            self.host.say(str(error))
            return False
        if puzzle is None:
            self.host.say("No solution to it was found, so it has no hints.")
        return puzzle is not None and self.begin(puzzle)

    # The window

    def commands(self) -> Commands:
        if not self.document.is_open:
            return {}
        commands = self.presenter.commands() | {"learn": self.show_menu}
        if isinstance(puzzle := self.challenge, Puzzle):
            commands["copy-code"] = partial(self._copy, puzzle)
        return self.document.mode.commands(commands)

    def receive(self, request: Request) -> bool:
        if isinstance(request, OpenPuzzle):
            return self.shown_if(self._open_puzzle(request.source))
        if isinstance(request, Resume):
            return super().receive(request)
        assert isinstance(request, Learn)
        due = course.up_next(self.done, date.today())
        return self.shown_if(self.begin(due) if due and request.onward else self.show_menu(due))

    def enter(self) -> None:
        if self.document.is_open:
            self.game_screen.take_focus()
        else:
            self.menu.present(self.done, None)

    def leave(self) -> None:
        self.presenter.stop()
