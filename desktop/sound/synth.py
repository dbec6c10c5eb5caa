"""The sounds. Their notes come from one pentatonic scale, so any that overlap agree."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from desktop.sound.speaker import Sound

RATE = 44_100
Samples = NDArray[np.float64]

_BELL = (1, 0.3, 0.1, 0.04)  # the strength of each harmonic
_PURE = (1, 0.12)
# Hertz.
_A2, _A3, _C4, _D4, _E4, _G4 = 110.0, 220.0, 261.63, 293.66, 329.63, 392.0
_A4, _C5, _D5, _E5, _G5, _A5 = 440.0, 523.25, 587.33, 659.26, 783.99, 880.0


def _envelope(count: int, swell: float) -> Samples:
    """A volume that rises in `swell` seconds and dies away to nothing, so neither end clicks."""
    along = np.linspace(0, 1, count)
    rise = np.sin(np.minimum(np.arange(count) / (swell * RATE), 1) * np.pi / 2) ** 2
    return np.asarray(rise * np.exp(-3.5 * along) * (1 - along**2))


def _tone(
    pitch: float,
    seconds: float,
    to: float | None = None,
    harmonics: Sequence[float] = _BELL,
    swell: float = 0.004,
) -> Samples:
    """A note, which may slide `to` another pitch."""
    count = int(seconds * RATE)
    phase = 2 * np.pi * np.cumsum(np.geomspace(pitch, to or pitch, count)) / RATE
    wave = sum(strength * np.sin(n * phase) for n, strength in enumerate(harmonics, 1))
    return np.asarray(wave * _envelope(count, swell))


def _hiss(pitch: float, seconds: float, swell: float = 0.002) -> Samples:
    """Noise within an octave or so of a pitch."""
    count = int(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(int(pitch)).normal(size=count))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / pitch)
    wave = np.fft.irfft(spectrum * np.exp(-((octaves / 0.8) ** 2)), count)
    return np.asarray(wave / np.abs(wave).max() * _envelope(count, swell))


def _mix(*parts: tuple[float, Samples]) -> Samples:
    """Add waves together, each beginning so many seconds in."""
    whole = np.zeros(max(int(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        whole[int(start * RATE) :][: len(part)] += part
    return whole


def _chime(apart: float, seconds: float, *pitches: float) -> Samples:
    return _mix(*((n * apart, _tone(pitch, seconds)) for n, pitch in enumerate(pitches)))


def _knock(pitch: float, seconds: float, grit: float) -> Samples:
    return _mix((0, _tone(pitch, seconds, pitch / 2)), (0, grit * _hiss(6 * pitch, seconds / 3)))


def _crackle(seconds: float) -> Samples:
    starts = np.arange(0, seconds, 0.038)
    return _mix(*((t, (1 - t / seconds) * _hiss(2200 - 2800 * t, 0.045)) for t in starts))


def _made(sound: Sound) -> tuple[float, Samples]:
    """A sound's peak, as a share of full scale, and its wave. The commonest are quietest."""
    match sound:
        case Sound.PLACE:
            return 0.25, _knock(_G4, 0.1, 0.4)
        case Sound.TILE:
            return 0.32, _mix((0, _knock(_A3, 0.18, 0.5)), (0.05, 0.2 * _tone(_E5, 0.22)))
        case Sound.DRAW:
            return 0.12, _mix((0, 0.5 * _hiss(1800, 0.08, 0.03)), (0.04, _tone(_D5, 0.16)))
        case Sound.MOVE:
            glide = _tone(_D4, 0.2, _G4, _PURE, 0.04)
            return 0.13, _mix((0, glide), (0, 0.7 * _hiss(900, 0.22, 0.06)))
        case Sound.PUSH:
            return 0.28, _mix((0, _knock(_A3, 0.14, 0.3)), (0.02, _hiss(600, 0.28, 0.05)))
        case Sound.SHIFT:
            slide = _mix((0, _tone(_A2, 0.55, 165, swell=0.15)), (0, _hiss(380, 0.55, 0.15)))
            return 0.3, _mix((0, slide), (0.5, 0.7 * _knock(_A3, 0.14, 0.5)))
        case Sound.DICE:
            bounces = enumerate((0, 0.085, 0.16, 0.22, 0.27, 0.305))
            return 0.24, _mix(*((t, 0.8**n * _hiss(1700 + n % 3 * 350, 0.03)) for n, t in bounces))
        case Sound.SHOT:
            return 0.2, _tone(1320, 0.18, _E4, _PURE)
        case Sound.SWING:
            return 0.22, _hiss(1100, 0.17, 0.07)
        case Sound.HIT:
            return 0.42, _knock(_A3, 0.2, 1)
        case Sound.CRITICAL:
            return 0.48, _mix((0, _knock(196, 0.3, 1.2)), (0.03, 0.3 * _chime(0.05, 0.3, _E5, _A5)))
        case Sound.MISS:
            fall = _tone(_A4, 0.22, _E4, _PURE, 0.02)
            return 0.15, _mix((0, fall), (0, _hiss(1500, 0.2, 0.04)))
        case Sound.STATIC:
            return 0.22, _crackle(0.25)
        case Sound.DELETE:
            return 0.36, _mix((0, _tone(_A4, 0.6, _A2)), (0, _crackle(0.5)))
        case Sound.RUN:
            return 0.17, _chime(0.045, 0.12, _A4, _D5, _A5)
        case Sound.REPAIR:
            return 0.2, _chime(0.07, 0.3, _G4, _C5, _E5)
        case Sound.STATUS:
            return 0.2, _mix((0, _knock(_D5, 0.07, 0.5)), (0.06, 0.6 * _chime(0.06, 0.2, _E5, _D5)))
        case Sound.JUMP:
            out, back = _tone(_E5, 0.14, _A3, _PURE), _tone(_A3, 0.2, _A5, _PURE, 0.05)
            return 0.2, _mix((0, out), (0.16, back))
        case Sound.CAPTURE:
            hum = _tone(_A3, 0.6, swell=0.05)
            return 0.32, _mix((0, hum), (0.05, 0.7 * _chime(0.08, 0.45, _A4, _E5, _A5)))
        case Sound.CACHE:
            return 0.22, _chime(0.05, 0.2, _E5, _G5, _A5, 2 * _E5)
        case Sound.ESCAPE:
            rise = _tone(_A3, 0.5, _A5, _PURE, 0.2)
            return 0.28, _mix((0, rise), (0.3, 0.4 * _chime(0.07, 0.4, _E5, _A5)))
        case Sound.SCORE:
            return 0.2, _chime(0.09, 0.3, _G5, 2 * _C5)
        case Sound.ROUND:
            return 0.26, _chime(0.14, 0.6, _D4, _A4)
        case Sound.LAST_ROUND:
            return 0.32, _chime(0.17, 0.7, _A4, _E4, _A3)
        case Sound.END:
            return 0.34, _chime(0.12, 0.9, _C4, _G4, _C5, _E5, _G5)


@cache
def samples(sound: Sound) -> Samples:
    peak, wave = _made(sound)
    return np.asarray(wave * peak / np.abs(wave).max())
