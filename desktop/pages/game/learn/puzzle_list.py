"""The puzzle of the day, and all the puzzles by their difficulty."""

from collections.abc import Callable, Collection
from datetime import date
from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget

from desktop.board import ink
from desktop.board.positions import scenery_of
from desktop.pages.game.learn.tiles import NumberTile, PictureTile
from desktop.widgets.flow import Flow
from desktop.widgets.parts import clear, column, fill, heading, holding, label, link, row
from operations.aetherium.learn.course import daily_id, next_puzzle, solved_count, streak
from operations.aetherium.learn.puzzles import (
    THEME_NAMES,
    Difficulty,
    Puzzle,
    Theme,
    daily,
    puzzles,
)
from operations.core.text import counted

_THEMES = None, *THEME_NAMES


class PuzzleList(QWidget):
    def __init__(self, begin: Callable[[Puzzle], object], paste: Callable[[], object]) -> None:
        super().__init__()
        self._begin, self._paste = begin, paste
        self._whole = row(gap=18)
        self.setLayout(self._whole)
        self.tiles: list[NumberTile] = []
        self.theme: Theme | None = None  # that is picked out

    def present(self, done: Collection[str]) -> None:
        """With the focus on today's or, once that is solved, on the next."""
        clear(self._whole)
        today, graded = date.today(), column(gap=6)
        puzzle, days = daily(today), streak(done, today)
        scenery = scenery_of(puzzle.record().state)
        self.today = PictureTile(
            "Today’s puzzle", puzzle.task, scenery, partial(self._begin, puzzle)
        )
        run = f"{counted(days, 'day')} in a row." if days else "It is the same for everyone."
        more = " Another comes tomorrow." if daily_id(today) in done else ""
        paste = link("Paste a friend’s puzzle", self._paste, "Copy its code first.")
        left = column(self.today, label(run + more, muted=True), row(paste, None))
        left.setStretch(0, 1)
        self.tiles = [self._tile(n, each.id in done) for n, each in enumerate(puzzles())]
        self.themes = QComboBox()
        self.themes.setAccessibleName("Theme")
        self.themes.addItems(["Every theme", *THEME_NAMES.values()])
        self.themes.setCurrentIndex(_THEMES.index(self.theme))
        self.themes.activated.connect(self._pick_out)
        self._pick_out(self.themes.currentIndex())
        for difficulty in Difficulty:
            own = [n for n, each in enumerate(puzzles()) if each.listed_as[1] is difficulty]
            solved = sum(puzzles()[n].id in done for n in own)
            tiles = holding(Flow(*(self.tiles[n] for n in own), gap=4))
            title = heading(f"{difficulty.name} · {solved} of {len(own)}")
            fill(graded, title, tiles).addSpacing(8)
        others = solved_count(done) - sum(each.id in done for each in puzzles())
        besides = (
            f"And {counted(others, 'puzzle')} solved from outside this list." if others else ""
        )
        fill(graded, row(self.themes, label(besides, muted=True), gap=12, grow=1), None)
        fill(self._whole, left, graded)
        self._whole.setStretch(0, 2)
        self._whole.setStretch(1, 3)
        self.today.tick(daily_id(today) in done)
        due = next_puzzle(done) if daily_id(today) in done else None
        focus = next(
            (t for t, each in zip(self.tiles, puzzles(), strict=True) if each is due), self.today
        )
        focus = focus if focus.isEnabled() else self.today
        focus.show()
        focus.setFocus()

    def _pick_out(self, index: int) -> None:
        self.theme = _THEMES[index]
        for tile, puzzle in zip(self.tiles, puzzles(), strict=True):
            tile.setEnabled(self.theme in (None, puzzle.listed_as[0]))

    def _tile(self, index: int, solved: bool) -> NumberTile:
        """Its theme would give it away, so that waits until it is solved."""
        puzzle = puzzles()[index]
        about = f"solved: {THEME_NAMES[puzzle.listed_as[0]]}" if solved else puzzle.task
        colour = ink.LEGAL if solved else None
        name = f"Puzzle {index + 1}, {about}"
        return NumberTile(index + 1, name, "", colour, partial(self._begin, puzzle))
