"""Playing sounds. The device is opened for one, and closed again after a little silence."""

import atexit
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

import miniaudio
import numpy as np

from desktop.settings import settings
from desktop.sound.synth import RATE, Samples, Sound, samples

_BUFFER = 30  # milliseconds
_Backend = miniaudio.Backend
# With no sound card ALSA complains on the console, as JACK does with no server.
BACKENDS = [_Backend.WASAPI, _Backend.DSOUND, _Backend.COREAUDIO, _Backend.PULSEAUDIO]
BACKENDS += [_Backend.ALSA] * any(Path("/dev/snd").glob("pcm*p"))


def mixed(arriving: deque[Samples]) -> Generator[bytes, int, None]:
    """Sent a number of frames, it yields that much of all the sounds that have arrived."""
    ahead: Samples = np.zeros(0)
    frames = yield b""
    while True:
        while arriving:
            shorter, ahead = sorted((ahead, arriving.popleft().copy()), key=len)
            ahead[: len(shorter)] += shorter
        now, ahead = ahead[:frames], ahead[frames:]
        frames = yield np.pad(now.clip(-1, 1), (0, frames - len(now))).astype(np.float32).tobytes()


class Speaker:
    """A device can be slow to open, so a thread of its own does that, and sleeps in between."""

    def __init__(self, backends: list[miniaudio.Backend], linger: float = 3) -> None:
        self._backends = backends
        self._linger = linger  # seconds that the device stays open; more than any sound lasts
        self._asked: SimpleQueue[tuple[Sound, float] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="speaker", daemon=True)
        self._closing = False

    def play(self, sound: Sound, loudness: float) -> None:
        if self._thread.ident is None:
            self._thread.start()
            atexit.register(self.close)  # a device must not call into a Python that is ending
        self._asked.put((sound, loudness))

    def close(self) -> None:
        self._closing = True
        self._asked.put(None)
        self._thread.join(1)

    def _serve(self) -> None:
        while not self._closing and (asked := self._asked.get()):
            with suppress(miniaudio.MiniaudioError, Empty):  # no device, or no more to play
                self._sound(asked)

    def _sound(self, asked: tuple[Sound, float] | None) -> None:
        arriving: deque[Samples] = deque()
        next(stream := mixed(arriving))
        with miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=_BUFFER,
            backends=self._backends,
            app_name="Aetherium",
        ) as device:
            device.start(stream)
            while asked:
                arriving.append(samples(asked[0]) * asked[1])
                asked = self._asked.get(timeout=self._linger)


_speaker = Speaker(BACKENDS)


def play(sound: Sound) -> None:
    """At the player's volume. It returns at once."""
    if settings().volume and not settings().muted:
        _speaker.play(sound, (settings().volume / 100) ** 2)  # the ear hears ratios
