import json
from collections import deque

import miniaudio
import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop.settings import settings
from desktop.shell.motion_and_sound import MotionAndSound
from desktop.sound import device, speaker
from desktop.sound.speaker import Sound, Speaker
from desktop.sound.synth import RATE, samples
from tests.desktop.hands import command


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_short_quiet_and_neither_shrill_nor_clicking(sound):
    wave = samples(sound)
    power = np.abs(np.fft.rfft(wave)) ** 2
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    assert len(wave) / RATE < 1.5 < device.LINGER
    assert 0.1 < np.abs(wave).max() < 0.5
    assert np.abs(wave[[0, 1, -2, -1]]).max() < 0.002
    assert power[(hertz > 100) & (hertz < 4000)].sum() > 0.95 * power.sum()


def test_sounds_that_overlap_are_added_within_full_scale():
    arriving = deque([np.full(4, 0.75)])
    next(stream := device.mixed(arriving))
    heard = stream.send(2)
    arriving.append(np.full(3, 0.5))
    heard += stream.send(4)
    assert list(np.frombuffer(heard, np.float32)) == [0.75, 0.75, 1, 1, 0.5, 0]


def test_the_device_is_open_only_around_a_sound(qtbot, monkeypatch):
    opened, opening = [], device._opened
    monkeypatch.setattr(device, "BACKENDS", [miniaudio.Backend.NULL])
    monkeypatch.setattr(device, "LINGER", 0.3)
    monkeypatch.setattr(device, "_opened", lambda: opened.append(opening()) or opened[-1])
    player = Speaker()
    for count in (1, 2):
        player.play(Sound.HIT, 1)
        player.play(Sound.DICE, 1)
        qtbot.waitUntil(lambda: any(each.running for each in opened))
        qtbot.waitUntil(lambda: not any(each.running for each in opened))
        assert len(opened) == count
    player.close()


@pytest.mark.filterwarnings("error")
def test_a_device_that_fails_to_open_is_closed_by_the_thread_that_tried(monkeypatch):
    closed = []
    monkeypatch.setattr(device, "BACKENDS", [miniaudio.Backend.WEBAUDIO])
    monkeypatch.setattr(miniaudio.PlaybackDevice, "close", lambda made: closed.append(made))
    with pytest.raises(miniaudio.MiniaudioError):
        device._opened()
    assert closed


def test_with_no_device_there_is_silence_and_no_complaint(monkeypatch, capfd):
    monkeypatch.setattr(device, "BACKENDS", [miniaudio.Backend.WEBAUDIO])
    player = Speaker()
    player.play(Sound.HIT, 1)
    player.play(Sound.MISS, 1)
    player.close()
    assert player._asked.empty()
    assert capfd.readouterr() == ("", "")


def test_volume_mute_and_speed_are_set_in_the_window_and_kept(window, home, monkeypatch):
    heard = []
    monkeypatch.setattr(speaker._speaker, "play", lambda _, loudness: heard.append(loudness))
    speaker.play(Sound.HIT)
    assert heard == []
    command(window, "mute")
    command(window, "motion-and-sound")
    dialog = window.findChild(MotionAndSound)
    for _ in range(4):
        QTest.keyClick(dialog.volume, Qt.Key.Key_Left)
    assert heard[-1] == 0.25 < heard[0]
    QTest.keyClick(dialog.speed, Qt.Key.Key_Up)
    assert (settings().animation, settings().speed) == (True, 4)
    QTest.keyClick(dialog.speed, Qt.Key.Key_Down)
    dialog.close()
    kept = json.loads((home / "settings.json").read_text(encoding="utf-8"))
    assert kept.items() >= {"animation": False, "volume": 50, "muted": False}.items()
