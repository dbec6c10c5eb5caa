"""A scroll area that asks for just the room that its content needs."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget


class FittedScroll(QScrollArea):
    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for each in (self.viewport(), content):
            each.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        content, hint = self._content, self._content.sizeHint()
        wraps = content.hasHeightForWidth()
        # As if it had a scroll bar, or one that had once appeared would keep itself needed.
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        return QSize(hint.width(), content.heightForWidth(width) if wraps else hint.height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().event(event)
