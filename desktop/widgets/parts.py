"""Small builders. Every label, button and tooltip made here shows its text literally."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFont,
    QFontInfo,
    QIcon,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

import resources

_LEVELS = 8  # of layouts within layouts
Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None is a stretch


def em(count: float) -> int:
    """A length in lines of text, so that panels grow with the system's font."""
    return round(count * max(QFontInfo(QApplication.font()).pixelSize(), 12) * 4 / 3)


def font(scale: float = 1, *, bold: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    if bold:
        scaled.setWeight(QFont.Weight.DemiBold)
    return scaled


def label(
    text: str = "", *, scale: float = 1, bold: bool = False, muted: bool = False, wrap: bool = True
) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setFont(font(scale, bold=bold))
    made.setProperty("muted", muted)
    return made


def alert(text: str = "") -> QLabel:
    made = label(text)
    made.setProperty("alert", True)
    return made


def heading(text: str) -> QLabel:
    return label(text.upper(), scale=0.88, bold=True, muted=True, wrap=False)


def icon(name: str, side: int) -> QLabel:
    picture = QLabel()
    drawing = QIcon(str(resources.FOLDER / "icons" / f"{name}.svg"))
    picture.setPixmap(drawing.pixmap(side, side))
    picture.setFixedSize(side, side)
    return picture


def literal(text: str) -> str:
    """Escape text for a button, menu or tab, which reads & as a shortcut."""
    return text.replace("&", "&&")


def literal_tip(text: str, *, wrap: bool = True) -> str:
    """Escape text for a tooltip, which reads markup."""
    escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text and f'<p style="white-space: {"pre-wrap" if wrap else "pre"}">{escaped}</p>'


def key_name(keys: str) -> str:
    """A shortcut such as "Ctrl+R" as this system writes it, which on macOS is ⌘R."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(literal_tip(text))
    widget.setAccessibleDescription(text)


class _Button(QPushButton):
    """A button that ignores the second half of a double click which began on something else.

    The next prompt's buttons appear under the pointer, and must not be answered unread.
    """

    _pressed = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = True
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            super().mousePressEvent(event)


def button(
    text: str, pressed: Callable[[], object], *, primary: bool = False, tip: str = ""
) -> QPushButton:
    made = _Button(literal(text))
    made.setProperty("primary", primary)
    made.setAutoDefault(True)  # so that Enter presses it, as Space does
    made.clicked.connect(lambda: pressed())
    set_tip(made, tip)
    return made


def link(text: str, pressed: Callable[[], object], tip: str = "") -> QPushButton:
    """A quieter button."""
    made = button(text, pressed, tip=tip)
    made.setProperty("link", True)
    return made


def fill(box: Box, *parts: Part) -> Box:
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def _spaced(box: Box, margin: int, gap: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    return box


def row(*parts: Part, margin: int = 0, gap: int = 6, grow: int | None = None) -> QHBoxLayout:
    """Parts side by side. `grow` is the index of the one that takes any spare width."""
    made = fill(_spaced(QHBoxLayout(), margin, gap), *parts)
    if grow is not None:
        made.setStretch(grow, 1)
    return made


def column(*parts: Part, margin: int = 0, gap: int = 6) -> QVBoxLayout:
    return fill(_spaced(QVBoxLayout(), margin, gap), *parts)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Captioned fields. Each caption also names its field for a screen reader."""
    made = QFormLayout(horizontalSpacing=10, verticalSpacing=6)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for caption, field in rows:
        words = label(caption, wrap=False)
        words.setMinimumHeight(em(1.75) if caption else 0)
        made.addRow(words, field)
        if caption and isinstance(field, QWidget) and not field.accessibleName():
            field.setAccessibleName(caption)
    return made


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(*parts: Part, margin: int = 10, gap: int = 6) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    frame.setLayout(column(*parts, margin=margin, gap=gap))
    return frame


def rule(*, across: bool) -> QFrame:
    line = QFrame()
    line.setProperty("rule", True)
    (line.setFixedHeight if across else line.setFixedWidth)(1)
    return line


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(widget)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def clear(layout: QLayout) -> None:
    while layout.count() and (item := layout.takeAt(0)):
        if widget := item.widget():
            widget.hide()
            widget.move(-widget.width(), 0)  # or deleting it would repaint its place once more
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def lay_out_now() -> None:
    """Settle every layout. Qt does a level of them at a time, and would paint in between."""
    for _ in range(_LEVELS):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def announce(source: QObject, text: str) -> None:
    """Have a screen reader say something."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))
