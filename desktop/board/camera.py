"""Panning and zooming, by wheel, trackpad and drag."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from desktop.widgets.parts import em

# Pixels to a square.
MIN_ZOOM, MAX_ZOOM = 2.0, 120.0
ZOOM_STEP = 1.2
_NOTCH = 120


class Camera(QGraphicsView):
    """It keeps its subject fitted to the window until the player pans or zooms."""

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self._subject = QRectF(0, 0, 30, 30)
        self.fitted = True
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        # Ample at any zoom; `pan` is what keeps the subject in sight.
        self.setSceneRect(-3000, -3000, 6000, 6000)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def to_scene(self, point: QPointF) -> QPointF:
        """Unlike mapToScene, this keeps the fractions of a pixel that HiDPI screens have."""
        return self.viewportTransform().inverted()[0].map(point)

    def frame(self, subject: QRectF) -> None:
        """Set what Fit shows."""
        if subject != self._subject:
            self._subject = subject
            if self.fitted:
                self.fit()

    def fit(self) -> None:
        size, subject, rulers = self.viewport().size(), self._subject, em(1.7)
        across = (size.width() - rulers - 16) / subject.width()
        down = (size.height() - rulers - 10) / subject.height()
        self._set_zoom(min(across, down))
        self.centerOn(subject.center() - QPointF(rulers, rulers - 8) / 2 / self.zoom)
        self.fitted = True

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(max(zoom, MIN_ZOOM), MAX_ZOOM)
        self.setTransform(QTransform.fromScale(zoom, zoom))

    def zoom_in(self, steps: int) -> None:
        self.zoom_by(ZOOM_STEP**steps)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.viewport().rect()).center() if about is None else about
        held = self.to_scene(about)
        self._set_zoom(self.zoom * factor)
        self.pan((about - self.viewportTransform().map(held)).toPoint())

    def pan(self, by: QPoint) -> None:
        self.fitted = False
        view = self.viewport().rect()
        subject = self.viewportTransform().mapRect(self._subject).toRect()
        keep = min(60, subject.width(), subject.height())
        x = min(max(by.x(), keep - subject.right()), view.width() - keep - subject.left())
        y = min(max(by.y(), keep - subject.bottom()), view.height() - keep - subject.top())
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - x)
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - y)

    def bring_into_view(self, area: QRectF) -> None:
        """A fitted view springs back as soon as it can."""
        if self.fitted:
            self.fit()
        self.ensureVisible(area, em(1.2), em(1.2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        pixels, angle = event.pixelDelta(), event.angleDelta()
        # Windows reports a trackpad as a wheel that turns sideways, or by parts of a notch.
        trackpad = (
            not pixels.isNull()
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
            or angle.x() != 0
            or angle.y() % _NOTCH != 0
        )
        if trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(angle / 2 if pixels.isNull() else pixels)
        else:
            self.zoom_by(ZOOM_STEP ** ((angle.y() or pixels.y()) / _NOTCH), event.position())
        event.accept()

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)
