"""What says whose turn it is and what to do next, and offers the ways on."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QPushButton, QWidget

from desktop import theme
from desktop.widgets.flow import Flow
from desktop.widgets.parts import announce, clear, column, em, holding, label, row
from desktop.widgets.shortened import Shortened
from operations.core.text import isolated


class Banner(QWidget):
    """The prompt and its buttons. A page may put `offered`, their holder, elsewhere.

    A `slim` one keeps its hint to one line, and has no ground or border of its own.
    """

    said = Signal()

    def __init__(self, *, slim: bool = False) -> None:
        super().__init__()
        self.player: int | None = None
        self.preface = ""  # goes before every hint
        self.title = Shortened(scale=1.15 if slim else 1.3, bold=True)
        self.hint = Shortened(scale=0.95, muted=True) if slim else label(muted=True)
        self.buttons: tuple[QPushButton, ...] = ()
        self._slim, self._buttons = slim, Flow() if slim else row()
        self.offered = holding(self._buttons)
        words = column(None, self.title, self.hint, None, gap=0)
        self.setLayout(layout := row(words, self.offered, gap=12, grow=0))
        if not slim:
            layout.setContentsMargins(16, 4, 10, 4)
            # Room for two lines of hint, so that the board does not jump between turns.
            self.setMinimumHeight(em(4.4))
            self.setBackgroundRole(QPalette.ColorRole.Base)
            self.setAutoFillBackground(True)

    def say(self, title: str, hint: str = "", player: int | None = None) -> None:
        self.player, hint = player, f"{self.preface} {hint}".strip()
        shown = isolated(f"{theme.player_glyph(player)} {title}" if player else title)
        if shown != self.title.text():
            announce(self, f"{title}. {hint}")
        self.title.setText(shown)
        theme.tinted(self.title, player)
        self.hint.setText(isolated(hint))
        self.hint.setVisible(bool(hint))
        self.setAccessibleName(f"{title}. {hint}")
        self.said.emit()

    def offer(self, *buttons: QPushButton) -> None:
        clear(self._buttons)
        self.buttons = buttons
        for each in buttons:
            self._buttons.addWidget(each)
            each.show()
        self.offered.setVisible(bool(buttons))

    def press(self) -> None:
        """Press the main button, if there is one."""
        for each in self.buttons:
            if each.property("primary"):
                each.click()
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._slim:
            painter = QPainter(self)
            painter.fillRect(0, 0, 6, self.height(), self.palette().mid())
            painter.fillRect(0, self.height() - 2, self.width(), 2, self.palette().mid())
