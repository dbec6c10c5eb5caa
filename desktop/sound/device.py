"""The sound device. It is opened for a sound, and closed again after a little silence."""

from collections import deque
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

import miniaudio
import numpy as np

from desktop.sound.speaker import Asked
from desktop.sound.synth import RATE, Samples, samples

LINGER = 3.0  # seconds that the device stays open, which is longer than any sound
_BUFFER = 30  # milliseconds
_Backend = miniaudio.Backend
# With no sound card ALSA complains on the console, as JACK does with no server.
BACKENDS = [_Backend.WASAPI, _Backend.DSOUND, _Backend.COREAUDIO, _Backend.PULSEAUDIO]
if any(Path("/dev/snd").glob("pcm*p")):
    BACKENDS.append(_Backend.ALSA)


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


def serve(asked: Asked) -> None:
    """Sleeps until it is asked for a sound. With no device, that is passed over in silence."""
    while wanted := asked.get():
        arriving: deque[Samples] = deque()
        next(stream := mixed(arriving))
        with suppress(miniaudio.MiniaudioError, Empty), _opened() as device:
            device.start(stream)
            while wanted:
                arriving.append(samples(wanted[0]) * wanted[1])
                wanted = asked.get(timeout=LINGER)
            return


class _Device(miniaudio.PlaybackDevice):
    """One that fails to open is closed at once, and so in this thread.

    Left to the garbage collector it may be closed in the window's. On Windows that ends the
    window's use of COM, and the next file dialog hangs.
    """

    def __init__(self, *terms: Any, **named: Any) -> None:
        try:
            super().__init__(*terms, **named)
        except miniaudio.MiniaudioError:
            self.close()
            raise


def _opened() -> miniaudio.PlaybackDevice:
    return _Device(
        miniaudio.SampleFormat.FLOAT32,
        nchannels=1,
        sample_rate=RATE,
        buffersize_msec=_BUFFER,
        backends=BACKENDS,
        app_name="Aetherium",
    )
