"""What lies over the edges of the board. The camera keeps pieces out from under it."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QWidget

from desktop.board import ink
from desktop.board.view import BoardView
from desktop.widgets.parts import clear, column, em, fill
from geometry.squares import Footprint

_GAP = 6


class Plate(QFrame):
    """A card on the board, which is there only while it holds something."""

    def __init__(self, view: BoardView, *, bare: bool = False) -> None:
        super().__init__(view)
        self._view = view
        self.setProperty("card", not bare)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.parts = column(margin=0 if bare else _GAP, gap=4)
        self.setLayout(self.parts)
        self._otherwise: Callable[[], QWidget] | None = None
        self.hide()

    def hold(self, *parts: QWidget) -> None:
        """Show these widgets, and delete those that it held."""
        self._otherwise = None
        clear(self.parts)
        fill(self.parts, *parts)
        for part in parts:
            part.show()  # now, so that it can be measured and take the focus
        self.setVisible(bool(parts))
        held = (each for part in parts for each in (part, *part.findChildren(QWidget)))
        stops = (each for each in held if each.focusPolicy() & Qt.FocusPolicy.TabFocus)
        own = filter(self.isAncestorOf, stops)  # and not in a list that drops down
        if self.property("card"):  # Tab comes to a card before a roster or the dock
            for before, after in pairwise((self._view, *own)):
                QWidget.setTabOrder(before, after)

    def otherwise(self, make: Callable[[], QWidget]) -> None:
        """Name what `fall_back` shows, unless it has been told to `hold` something else by then."""
        self._otherwise = make

    def fall_back(self) -> None:
        if self._otherwise:
            self.hold(self._otherwise())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A field passes Enter on, and the board behind must not take it for a click."""
        event.setAccepted(event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter))

    def place(self) -> None:
        """Lay it out at once, so that a callout can keep clear of it."""
        QApplication.sendEvent(self, QEvent(QEvent.Type.LayoutRequest))


def _size(widget: QWidget, most: int) -> QSize:
    hint = widget.sizeHint()
    width = min(hint.width(), most, widget.maximumWidth())
    return QSize(
        width, widget.heightForWidth(width) if widget.hasHeightForWidth() else hint.height()
    )


class Overlays(QObject):
    """The panels that float over the board.

    `rosters` stand at the two sides, `tray` and `coach` on the left, and `recap` at the top. `hand`
    lies along the bottom, with `buttons` in the corner; `peek` covers it for a moment.
    """

    def __init__(self, view: BoardView, buttons: QWidget) -> None:
        super().__init__(view)
        self._view, self.buttons = view, buttons
        self.rosters = Plate(view, bare=True), Plate(view, bare=True)
        self.tray, self.coach, self.recap = Plate(view), Plate(view), Plate(view)
        self.recap.parts.setContentsMargins(10, 1, 10, 1)
        self.keep_top = (
            False  # clear for the recap, so that the board stays still as it comes and goes
        )
        self.hand, self.peek = Plate(view), Plate(view)
        self.peek.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        view.passing.append(self.peek)
        buttons.setParent(view)
        buttons.setProperty("over", True)
        buttons.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._covers = (*self.rosters, self.tray, self.coach, self.hand, buttons)
        for each in (view, self.peek, self.recap, *self._covers):
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        # A widget asks its parent for a new layout when it is shown or hidden, or its size changes.
        if kind == QEvent.Type.LayoutRequest or (
            kind == QEvent.Type.Resize and watched is self._view
        ):
            self.arrange()
        return False

    def arrange(self) -> None:
        free = self._view.rect().adjusted(_GAP, em(1.2), -_GAP, -_GAP)
        self._arrange_bottom(QRect(free))
        free.setLeft(em(1.8))
        first, second = self.rosters
        self._put(second, free, right=True)
        free.setRight(free.right() if second.isHidden() else second.x() - _GAP)
        for each in (first, self.tray, self.coach):
            self._put(each, free, most=em(17))
            free.setLeft(free.left() if each.isHidden() else each.geometry().right() + _GAP)
        self.recap.resize(_size(self.recap, free.width()))
        self.recap.move(free.center().x() - self.recap.width() // 2, free.top())
        covers = [each.geometry() for each in self._covers if not each.isHidden()]
        top = QRect(0, free.top(), self._view.width(), em(1.55))
        self._view.cover([*covers, top] if self.keep_top else covers)

    def _put(self, widget: QWidget, free: QRect, *, right: bool = False, most: int = 9999) -> None:
        widget.resize(_size(widget, min(most, free.width())).boundedTo(free.size()))
        widget.move(free.right() + 1 - widget.width() if right else free.left(), free.top())

    def _arrange_peek(self, free: QRect, room: int) -> None:
        """Place the inspected card: at the top, if it would otherwise hide its own model."""
        peek, view = self.peek, self._view
        size = QSize(room, max(peek.heightForWidth(room), peek.minimumSizeHint().height()))
        peek.resize(size if self.hand.isHidden() else size.expandedTo(self.hand.size()))
        peek.move(free.left(), free.bottom() + 1 - peek.height())
        near = view.square and view.mapFromScene(ink.box(Footprint(view.square), 1)).boundingRect()
        if near and near.intersects(peek.geometry()):
            peek.move(free.left(), free.top())
        peek.raise_()

    def _arrange_bottom(self, free: QRect) -> None:
        buttons, hand = self.buttons, self.hand
        wanted = 0 if hand.isHidden() else hand.sizeHint().width()
        offered = (each for each in buttons.findChildren(QPushButton) if not each.isHidden())
        widths = (max(each.sizeHint().width(), each.minimumWidth()) for each in offered)
        widest = max(widths, default=0)
        for most in (free.width(), widest):  # in a row, or else stacked to leave room for the card
            buttons.resize(_size(buttons, most))
            beside = free.width() - (0 if buttons.isHidden() else buttons.width() + _GAP)
            if beside >= wanted:
                break
        roomy = beside >= min(em(26), wanted)
        room = beside if roomy else free.width()
        hand.resize(_size(hand, room))
        hand.move(free.left(), free.bottom() + 1 - hand.height())
        self._arrange_peek(free, room)
        bottom = free.bottom() + 1 if roomy or hand.isHidden() else hand.y() - _GAP
        buttons.move(free.right() + 1 - buttons.width(), bottom - buttons.height())
