"""A view that frames what matters by itself, and gives way to a player who pans or zooms."""

from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import (
    QEasingCurve,
    QEvent,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    Qt,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QNativeGestureEvent, QPaintEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from desktop.board.framing import Focus, Stance, centred, clearing, fitting
from desktop.settings import settings
from desktop.widgets.parts import em

# Pixels to a square.
MIN_ZOOM, MAX_ZOOM = 2.0, 120.0
LEGIBLE = 32
_ALL_IN_SIGHT = 21  # down to this, a board that never moves is worth its smaller pieces
ZOOM_STEP = 1.2
_CLOSEST = 1.3  # times the least zoom, for a small focus
_NEARLY = 0.8  # of the best zoom, which is not worth a move
_SMALLEST = 0.5  # of the zoom that shows the whole subject, however far the player zooms out
_ROWS = 19  # a view too low for this many legible rows shows smaller ones
_GLIDE = 450  # milliseconds
NOTCH = 120
_NUDGES = -4, -2, -1, 0, 1, 2, 4  # squares


def pans(event: QWheelEvent) -> bool:
    """Whether a scroll should pan. Only a trackpad scrolls in phases, or sideways."""
    if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return False
    fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x() != 0
    return settings().scrolling == "pan" or (settings().scrolling == "auto" and fingers)


class Camera(QGraphicsView):
    """A view that frames its focus, or else its whole subject, until the player steers it."""

    covered = Signal()  # its size, or what lies over it, has changed

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self._subject = QRectF(0, 0, 30, 30)
        self._focus: Focus | None = None
        self.covers: Sequence[QRect] = ()
        self.steered = False  # by the player
        self.whole: bool | None = None  # the player wants all of the subject, or only the focus
        self._from = self._chosen = Stance(1, QPointF())
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(lambda t: self._stand(self._from.towards(self._chosen, t)))
        self._painted = 0.0  # the zoom of the last frame
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        # Ample at any zoom; `pan` is what keeps the subject in sight.
        self.setSceneRect(-3000, -3000, 6000, 6000)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    @property
    def middle(self) -> QPointF:
        """The centre of the focus, or else of the subject."""
        return (self._focus.core if self._focus else self._subject).center()

    def to_scene(self, point: QPointF) -> QPointF:
        """A pixel's place in the scene. Unlike mapToScene, it keeps HiDPI's fractions."""
        return self.viewportTransform().inverted()[0].map(point)

    def _stance(self) -> Stance:
        return Stance(self.zoom, self.to_scene(QPointF()))

    def _rescale(self, zoom: float) -> None:
        if zoom != self.zoom:
            self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
            self.setTransform(QTransform.fromScale(zoom, zoom))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A copy of the background only costs, unless the zoom stays from frame to frame."""
        if self.zoom == self._painted:
            self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self._painted = self.zoom
        super().paintEvent(event)

    def _stand(self, stance: Stance) -> None:
        self._rescale(stance.zoom)
        self.horizontalScrollBar().setValue(round(stance.origin.x() * stance.zoom))
        self.verticalScrollBar().setValue(round(stance.origin.y() * stance.zoom))

    # Framing by itself

    def frame(self, subject: QRectF, focus: Focus | None = None, *, gently: bool = False) -> None:
        """Set all that there is to see, and the part of it that matters now."""
        if (subject, focus) == (self._subject, self._focus):
            return
        fresh = (focus and focus.key) != (self._focus and self._focus.key)
        self._subject, self._focus = subject, focus
        if not self.steered:
            self._move_if_needed(afresh=fresh, gently=gently)
        elif focus and fresh:
            self.keep_in_sight(focus.core)

    def cover(self, covers: Sequence[QRect]) -> None:
        """What lies over the view, for the camera to keep things out from under."""
        if covers != self.covers:
            self.covers = covers
            self.covered.emit()
            if not self.steered:
                gliding = self.glide.state() == QVariantAnimation.State.Running
                self._move_if_needed(afresh=gliding, gently=True)

    def _move_if_needed(self, *, afresh: bool, gently: bool) -> None:
        """The camera stays while all that matters is in sight, and nearly as large as it can be."""
        now, best, focus = self._chosen, self._best(afresh=afresh), self._focus
        view = QRectF(self.viewport().rect()).adjusted(em(1.8), em(1.2), 0, 0)
        covers = [QRectF(each) for each in self.covers]
        if focus and not self._shows_all:
            hidden, least = (each.hidden(focus.needed, view, covers) for each in (now, best))
            in_sight = hidden <= least
        else:
            in_sight = not now.hidden([self._subject.adjusted(0.5, 0.5, -0.5, -0.5)], view, covers)
        if not (in_sight and now.zoom > _NEARLY * best.zoom):
            self._go(best, gently=gently)

    def _clear_for(self, area: QRectF) -> QRectF:
        """The pixels in which to show an area. The rulers lie along the top and the left."""
        view = QRectF(self.viewport().rect()).adjusted(em(1.8), em(1.2), -6, -6)
        covers = (QRectF(each).adjusted(-4, -4, 4, 4) for each in self.covers)
        return clearing(view, covers, area)

    def _in_sight(self, stance: Stance, area: QRectF) -> Stance:
        """The nearest stance from which nothing hides an area."""
        view = QRectF(self.viewport().rect()).adjusted(em(1.8), em(1.2), 0, 0)
        if not stance.hidden([area], view, [QRectF(each) for each in self.covers]):
            return stance
        return stance.showing(self._clear_for(view), area)

    @property
    def _whole_zoom(self) -> float:
        zoom = fitting(self._subject, self._clear_for(self._subject))
        return min(max(zoom, MIN_ZOOM), MAX_ZOOM)

    @property
    def _shows_all(self) -> bool:
        least = _ALL_IN_SIGHT if self.whole is None else LEGIBLE
        return bool(self._focus is None or self.whole or self._whole_zoom >= least)

    def _best(self, *, afresh: bool) -> Stance:
        subject, focus, now = self._subject, self._focus, self._chosen
        if focus is None or self._shows_all:
            return centred(subject.center(), self._clear_for(subject), self._whole_zoom)
        least = LEGIBLE * min(max(self.viewport().height() / (_ROWS * LEGIBLE), 0.75), 1)
        pixels = self._clear_for(QRectF(self.viewport().rect()))
        zoom = min(max(fitting(focus.context, pixels), least), least * _CLOSEST)
        # A zoom that will do is kept, so that the board does not breathe from turn to turn.
        if now.zoom < least or (afresh and not zoom / 1.2 < now.zoom <= zoom):
            now, afresh = centred(focus.context.center(), pixels, zoom), True
        wider = (subject, focus.context) if afresh else ()
        now = now.showing(pixels, *wider, focus.area, focus.core)
        return self._uncovering(now, focus, pixels) if afresh else now

    def _uncovering(self, stance: Stance, focus: Focus, pixels: QRectF) -> Stance:
        """The stance nearby that hides fewest pieces, and still shows the focus."""
        view = QRectF(self.viewport().rect()).adjusted(em(1.8), em(1.2), 0, 0)
        covers = [QRectF(each) for each in self.covers]
        nudges = sorted(product(_NUDGES, repeat=2), key=lambda by: abs(by[0]) + abs(by[1]))
        nearby = (Stance(stance.zoom, stance.origin + QPointF(*by)) for by in nudges)
        fitted = (each.showing(pixels, focus.area, focus.core) for each in nearby)
        return min(fitted, key=lambda each: each.hidden(focus.pieces, view, covers))

    def _go(self, stance: Stance, *, gently: bool = False) -> None:
        self.glide.stop()
        self._from, self._chosen = self._stance(), stance
        far = (stance.origin - self._from.origin).manhattanLength() * stance.zoom > 2
        if (
            gently
            and (far or stance.zoom != self.zoom)
            and settings().animation
            and self.isVisible()
        ):
            self.glide.setDuration(_GLIDE // settings().speed)
            self.glide.start()
        else:
            self._stand(stance)

    def fit(self) -> None:
        """Frame the subject at once, and take the steering back from the player."""
        self.steered, self.whole = False, None
        self._restart()

    def _restart(self) -> None:
        self._chosen = Stance(MIN_ZOOM, QPointF())  # which will not do for any focus
        self._go(self._best(afresh=True))

    def show_whole(self) -> None:
        """Show the whole subject or, if it is on show already, close in on the focus."""
        close = self._focus and self._shows_all and not self.steered
        self.steered, self.whole = False, not close if self._focus else None
        self._go(self._best(afresh=True), gently=True)

    def keep_in_sight(self, area: QRectF) -> None:
        now = self._stance() if self.steered else self._chosen
        if (stance := self._in_sight(now, area)) != now:
            self._go(stance, gently=True)

    def bring_into_view(self, area: QRectF) -> None:
        """Move to show an area for now. Unless it is steered, the camera springs back."""
        self.glide.stop()
        now = self._stance() if self.steered else self._chosen
        self._stand(self._in_sight(now, area))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.covered.emit()
        if not self.steered:
            self._restart()

    # Steered by the player

    def zoom_in(self, steps: int) -> None:
        self.zoom_by(ZOOM_STEP**steps)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.viewport().rect()).center() if about is None else about
        least = min(self.zoom, _SMALLEST * self._whole_zoom)
        held, zoom = self.to_scene(about), min(max(self.zoom * factor, least), MAX_ZOOM)
        self._rescale(zoom)
        self.pan((about - self.viewportTransform().map(held)).toPoint())

    def pan(self, by: QPoint) -> None:
        self.glide.stop()
        self.steered = True
        view = self.viewport().rect()
        subject = self.viewportTransform().mapRect(self._subject).toRect()
        keep = min(60, subject.width(), subject.height())
        x = min(max(by.x(), keep - subject.right()), view.width() - keep - subject.left())
        y = min(max(by.y(), keep - subject.bottom()), view.height() - keep - subject.top())
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - x)
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - y)

    def wheelEvent(self, event: QWheelEvent) -> None:
        pixels, angle = event.pixelDelta(), event.angleDelta()
        if pans(event):
            self.pan(angle / 2 if pixels.isNull() else pixels)
        else:
            self.zoom_by(ZOOM_STEP ** ((angle.y() or pixels.y()) / NOTCH), event.position())
        event.accept()

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)
