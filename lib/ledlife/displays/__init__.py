"""Displays show frames, and know nothing of Life.

A frame is a bytearray with one bit a pixel. Each row starts on a new byte, with its leftmost pixel
in the top bit.

A driver is a file here, named as LIFE_DISPLAY is up to any "-". It declares:

    SIZES             each of its names, with the usual width and height
    PINS              the settings that name its pins
    cure(key, value)  if it has a choice of panel, wiring, order or palette: what to use in place
                      of this value, or "" if it will do
    create(setup)     its Display; `setup` is the settings, filled out with the board's own

It needs what it imports. Hardware is imported inside functions, so a desktop can read it too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from microcontroller import Pin


def find_pin(name: str) -> "Pin":
    import board
    import microcontroller

    pins = microcontroller.pin  # type: ignore[attr-defined]
    pin = getattr(board, name, None) or getattr(pins, name, None)
    if not isinstance(pin, microcontroller.Pin):
        raise ValueError("this board has no pin " + name)
    return pin


def reverse_bits(byte: int) -> int:
    byte = byte >> 4 | (byte & 15) << 4
    byte = byte >> 2 & 0x33 | (byte & 0x33) << 2
    return byte >> 1 & 0x55 | (byte & 0x55) << 1


class Display:
    """By itself, a display that shows nothing: the game can go on when there is no other."""

    width = height = 8
    by_columns = False  # True asks for frames whose rows are the panel's columns, top pixel first
    is_scanned = False  # True if it is lit only during `scan`
    has_greys = False  # True if `greys` can dim its LEDs one by one
    memory = 0  # how many past generations the picture depends on
    period_ms = 0  # how long a generation lasts, as the game says; 0 while it is paused

    def show(self, frame: bytearray, follows: bool) -> None:
        """Show a frame, which `follows` if it is the generation after the last one."""

    def note(self, frame: bytearray, follows: bool) -> None:
        """Take a generation into the past, without showing it."""

    def stain(self, frame: bytearray, colour: "Sequence[int]") -> None:
        """Give these lit pixels a colour until the next frame, if there are colours."""

    def set_brightness(self, percent: int) -> None:
        """Take effect at once. At 0 the picture is dim, but not dark."""

    def breathe(self) -> None:
        """Called during long work. The owner puts its own here, to keep its buttons alive."""

    def scan(self) -> None:
        """Light the next row for a moment."""

    def tick(self, elapsed_ms: int) -> None:
        """Let time pass."""
