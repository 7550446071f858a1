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

    if TYPE_CHECKING:

        def show(self, frame: bytearray, previous: bytearray) -> None:
            """Show a frame. Pixels that were dark in `previous` may get a colour of their own."""

    def scan(self) -> None:
        """Light the next row for a moment."""

    def tick(self, elapsed_ms: int) -> None:
        """Let time pass."""
