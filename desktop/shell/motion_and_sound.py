"""The settings for motion and sound. Each takes effect, and is kept, as it is changed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QSlider,
    QWidget,
)

from desktop.settings import settings
from desktop.sound import speaker
from desktop.sound.speaker import Sound
from desktop.widgets.parts import column, label, row

_SPEEDS = {1: "Normal", 2: "Twice as fast", 4: "Four times as fast", 0: "Off"}


class MotionAndSound(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Motion and Sound")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.speed = QComboBox()
        self.speed.setAccessibleName("Motion")
        for speed, caption in _SPEEDS.items():
            self.speed.addItem(caption, speed)
        self.speed.setCurrentIndex(self.speed.findData(settings().speed * settings().animation))
        self.speed.currentIndexChanged.connect(self._set_speed)
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setMaximum(100)
        self.volume.setSingleStep(5)
        self.volume.setTracking(False)  # one sample of it, when the handle is let go
        self.volume.setValue(settings().volume)
        self.volume.setAccessibleName("Volume")
        self.volume.valueChanged.connect(self._set_sound)
        self.mute = QCheckBox("&Mute")
        self.mute.setChecked(settings().muted)
        self.mute.toggled.connect(self._set_sound)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        form = QFormLayout(verticalSpacing=12)
        note = label("Any click or key skips what is moving.", muted=True, wrap=False)
        form.addRow("Motion", column(self.speed, note))
        form.addRow("Volume", row(self.volume, self.mute, gap=12))
        self.setLayout(column(form, close, margin=16, gap=14))

    def _set_speed(self) -> None:
        speed = self.speed.currentData()
        settings().animation, settings().speed = bool(speed), speed or settings().speed
        settings().store()

    def _set_sound(self) -> None:
        settings().volume, settings().muted = self.volume.value(), self.mute.isChecked()
        settings().store()
        speaker.play(Sound.CAPTURE)
