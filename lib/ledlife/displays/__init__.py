"""Displays show frames, and know nothing of Life.

A frame is a bytearray with one bit a pixel. Each row starts on a new byte, with its leftmost pixel
in the top bit. Each file here has a function `create(name, settings, usual)`, where `usual` holds
the board's own pin names.
"""

import board
import microcontroller

TYPE_CHECKING = False


def find_pin(name: str) -> "microcontroller.Pin":
    pins = microcontroller.pin  # type: ignore[attr-defined]
    pin = getattr(board, name, None) or getattr(pins, name, None)
    if not isinstance(pin, microcontroller.Pin):
        raise ValueError("this board has no pin " + name)
    return pin


class Display:
    width: int
    height: int
    by_columns = False  # True asks for frames whose rows are the panel's columns, top pixel first
    is_scanned = False  # True if it is lit only during `scan`
    memory = 0  # how many past generations the picture depends on
    period_ms = 0  # how long a generation lasts, as the game says; 0 while it is paused

    if TYPE_CHECKING:

        def show(self, frame: bytearray, follows: bool) -> None:
            """Show a frame, which `follows` if it is the generation after the last one."""

        def set_brightness(self, percent: int) -> None: ...

    def note(self, frame: bytearray, follows: bool) -> None:
        """Take a generation into the past, without showing it."""

    def scan(self) -> None:
        """Light the next row for a moment."""

    def tick(self, elapsed_ms: int) -> None:
        """Let time pass."""


class Past:
    """The last two frames, for a display that marks what is new."""

    def __init__(self, size: int) -> None:
        self.present, self.previous = bytearray(size), bytearray(size)

    def note(self, frame: bytearray, follows: bool) -> None:
        present, previous = self.present, self.previous
        for index in range(len(frame)):
            previous[index] = present[index] if follows else frame[index]
            present[index] = frame[index]
