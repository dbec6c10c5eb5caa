"""The settings for motion and sound. Each takes effect, and is kept, as it is changed."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QRadioButton,
    QSlider,
    QWidget,
)

from desktop.settings import Speed, settings
from desktop.sound import speaker
from desktop.sound.speaker import Sound
from desktop.widgets.parts import column, label, row

_CAPTIONS = {None: "&Off", 1: "&Normal", 2: "&Fast", 4: "Fas&test"}


class MotionAndSound(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Motion and Sound")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.speeds = {speed: QRadioButton(_CAPTIONS[speed]) for speed in (None, *get_args(Speed))}
        self.speeds[settings().speed if settings().animation else None].setChecked(True)
        for speed, choice in self.speeds.items():
            choice.toggled.connect(partial(self._set_speed, speed))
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
        note = label("Any click or key skips what is moving.", muted=True)
        form.addRow("Motion", column(row(*self.speeds.values(), gap=12), note))
        form.addRow("Volume", row(self.volume, self.mute, gap=12))
        self.setLayout(column(form, close, margin=16, gap=14))

    def _set_speed(self, speed: Speed | None, chosen: bool) -> None:
        if chosen:
            settings().animation, settings().speed = speed is not None, speed or settings().speed
            settings().store()

    def _set_sound(self) -> None:
        settings().volume, settings().muted = self.volume.value(), self.mute.isChecked()
        settings().store()
        speaker.play(Sound.CAPTURE)
