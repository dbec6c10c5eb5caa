"""A better line, shown on the board a step at a time."""

from PySide6.QtWidgets import QWidget

from desktop.pages.game.panels.screen import Screen
from desktop.widgets.parts import button, label, row
from desktop.widgets.shortened import wrappable
from operations.aetherium.review.lines import Line, legs
from operations.aetherium.review.wording import in_words


class LineSteps(QWidget):
    """Says one step, and draws it on the board as it stands by then. `poor` goes under step 1."""

    def __init__(self, screen: Screen, good: Line, poor: Line | None) -> None:
        super().__init__()
        self._screen, self._poor = screen, poor
        self.legs, self.index = legs(good), 0
        self._words = label(scale=0.95)
        self._words.setProperty("good", True)
        self._next = button("Next step", self._go_on)
        self.setLayout(row(self._words, self._next, grow=0))
        self._next.setVisible(len(self.legs) > 1)
        self._show()

    def _go_on(self) -> None:
        self.index = (self.index + 1) % len(self.legs)
        self._show()

    def _show(self) -> None:
        leg, number, count = self.legs[self.index], self.index + 1, len(self.legs)
        step = f"Better, step {number} of {count}" if count > 1 else "Better"
        self._words.setText(wrappable(f"{step} · {in_words(leg)}"))
        self._next.setText("Next step" if number < count else "First step")
        self._screen.show_lines(leg, None if self.index else self._poor)
