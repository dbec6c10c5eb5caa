"""Asking for a sound. A thread of its own plays it, because a device can be slow to open."""

import atexit
from enum import Enum, auto
from importlib import import_module
from queue import SimpleQueue
from threading import Thread

from desktop.settings import settings


class Sound(Enum):
    PLACE = auto()
    TILE = auto()
    DRAW = auto()
    MOVE = auto()
    PUSH = auto()
    SHIFT = auto()
    DICE = auto()
    SHOT = auto()
    SWING = auto()
    HIT = auto()
    CRITICAL = auto()
    MISS = auto()
    STATIC = auto()
    DELETE = auto()
    RUN = auto()
    REPAIR = auto()
    STATUS = auto()
    JUMP = auto()
    CAPTURE = auto()
    CACHE = auto()
    ESCAPE = auto()
    SCORE = auto()
    ROUND = auto()
    LAST_ROUND = auto()
    END = auto()


Asked = SimpleQueue[tuple[Sound, float] | None]  # each with its loudness; None is the end


class Speaker:
    def __init__(self) -> None:
        self._asked: Asked = SimpleQueue()
        self._thread = Thread(target=self._serve, name="speaker", daemon=True)

    def play(self, sound: Sound, loudness: float) -> None:
        if self._thread.ident is None:
            self._thread.start()
            atexit.register(self.close)  # a device must not call into a Python that is ending
        self._asked.put((sound, loudness))

    def close(self) -> None:
        self._asked.put(None)
        self._thread.join(1)

    def _serve(self) -> None:
        # By name, so that the window opens without waiting for numpy and miniaudio.
        import_module("desktop.sound.device").serve(self._asked)


_speaker = Speaker()


def play(sound: Sound) -> None:
    """Start a sound at the player's volume, and return at once."""
    if settings().volume and not settings().muted:
        _speaker.play(sound, (settings().volume / 100) ** 2)  # the ear hears ratios
