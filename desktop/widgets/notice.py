"""A message that floats over the window without stopping play."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from desktop.widgets.parts import announce, button, clear, em, fill, label, row
from operations.core.text import isolated

Offer = tuple[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setProperty("card", True)
        self.setObjectName("notice")
        self.text = label()
        self._over = over
        self._at: QWidget | None = None
        self._lasting = False
        self._buttons = row()
        layout = row(gap=10)
        layout.setContentsMargins(12, 4, 5, 4)
        layout.addWidget(self.text, 1)
        layout.addLayout(self._buttons)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        over.installEventFilter(self)
        self.hide()

    def say(
        self,
        text: str,
        offer: Offer | None = None,
        *,
        lasting: bool = False,
        place: QWidget | None = None,
    ) -> None:
        """A passing one covers any `place` that is given, and a lasting one hangs below it."""
        self._at, self._lasting = place, lasting
        self.text.setText(isolated(text))
        clear(self._buttons)
        dismiss = button("×", self.hide)
        dismiss.setAccessibleName("Dismiss")
        buttons = [*([button(*offer)] if offer else []), dismiss]
        fill(self._buttons, *buttons)
        self.show()
        for each in buttons:
            each.show()
        self.raise_()
        self._place()
        announce(self, text)
        self._timer.stop()
        if not lasting:
            self._timer.start(3000 + 50 * len(text))

    def expire(self) -> None:
        """Take down a passing message, now that play has moved on."""
        if self._timer.isActive():
            self.hide()

    def _place(self) -> None:
        text = self.fontMetrics().horizontalAdvance(self.text.text())
        width = min(text + self._buttons.sizeHint().width() + 44, em(42), self._over.width() - 20)
        height = self.heightForWidth(width)
        left = (self._over.width() - width) // 2
        top = self._over.height() - height - 12
        if self._at and self._at.isVisible():
            place = QRect(self._at.mapTo(self._over, QPoint()), self._at.size())
            width = min(max(width, place.width()), self._over.width() - 20)
            left = min(max(place.center().x() - width // 2, 10), self._over.width() - width - 10)
            height = max(self.heightForWidth(width), place.height())
            top = place.bottom() + 8 if self._lasting else place.top()
        self.setGeometry(left, top, width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._place()
        return False
