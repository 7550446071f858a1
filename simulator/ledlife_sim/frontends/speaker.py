"""Plays a board's tones on the computer's sound card. With none, it is silent."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import pygame

_RATE = 44_100
_LOUDNESS = 1300  # of 32,767: a square wave is harsh at full strength
_BUFFER = 512  # samples, which is how late a tone may start
_LOOP_SECONDS = 0.1  # at least, so that rounding to whole samples leaves the pitch true
_AUDIBLE = range(20, _RATE // 2)


class Speaker:
    def __init__(self) -> None:
        self._hz = self._playing_hz = 0

    def follow(self, changes: Sequence[tuple[int, int]], is_muted: bool) -> None:
        """Call it every frame, with each change since the last: how many ms ago, and its pitch."""
        self._hz = changes[-1][1] if changes else self._hz
        # A tone that began and ended since the last frame is heard until the next.
        hz = self._hz or next((pitch for _, pitch in changes if pitch), 0)
        hz = hz if hz in _AUDIBLE and not is_muted else 0
        if hz != self._playing_hz:
            self._playing_hz = hz
            if self._channel and hz:
                self._channel.play(pygame.mixer.Sound(buffer=square_wave(hz)), loops=-1)
            elif self._channel:
                self._channel.stop()

    @cached_property
    def _channel(self) -> "pygame.mixer.Channel | None":
        """The sound card is opened only for the first tone. Some builds of pygame have no mixer."""
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(_RATE, -16, 1, _BUFFER, allowedchanges=0)
            return pygame.mixer.Channel(0)
        return None


def square_wave(hz: int) -> bytes:
    """Return a whole number of cycles, as 16-bit samples."""
    cycles = max(1, round(hz * _LOOP_SECONDS))
    count = round(cycles * _RATE / hz)
    halves = (2 * cycles * sample // count for sample in range(count))
    return array("h", (-_LOUDNESS if half % 2 else _LOUDNESS for half in halves)).tobytes()
