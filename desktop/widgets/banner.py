"""The strip that says whose turn it is and what to do next."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QPushButton, QWidget

from desktop import theme
from desktop.widgets.parts import announce, clear, column, em, fill, label, row


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.player: int | None = None
        self.title = label(scale=1.3, bold=True)
        self.hint = label(muted=True)
        self.buttons: tuple[QPushButton, ...] = ()
        self._buttons = row()
        layout = row(gap=12)
        layout.addLayout(column(None, self.title, self.hint, None, gap=0), 1)
        layout.addLayout(self._buttons)
        layout.setContentsMargins(16, 4, 10, 4)
        self.setLayout(layout)
        # Room for two lines of hint, so that the board does not jump between turns.
        self.setMinimumHeight(em(4.4))
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)

    def say(self, title: str, hint: str = "", player: int | None = None) -> None:
        self.player = player
        shown = f"{theme.player_glyph(player)} {title}" if player else title
        if shown != self.title.text():
            announce(self, f"{title}. {hint}")
        self.title.setText(shown)
        theme.tinted(self.title, player)
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))
        self.setAccessibleName(f"{title}. {hint}")
        self.update()

    def offer(self, *buttons: QPushButton) -> None:
        clear(self._buttons)
        fill(self._buttons, *buttons)
        self.buttons = buttons
        for each in buttons:
            if each.property("primary"):
                each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The next player's button appears in the same place, and must not get the second click.
        return event.type() == QEvent.Type.MouseButtonDblClick

    def press(self) -> None:
        """Press the main button, if there is one."""
        for each in self.buttons:
            if each.property("primary"):
                each.click()
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        colour = theme.player_colour(self.player) if self.player else self.palette().mid().color()
        painter.fillRect(0, 0, 6, self.height(), colour)
        painter.fillRect(0, self.height() - 2, self.width(), 2, colour)
