"""Reads a text file of any size, as any editor saves it, in a few hundred bytes of memory."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO

SLOWEST = 100  # thousandths of a generation a second
FASTEST = 60_000

_CHUNK = 128


def parse_number(text: str, lowest: int, highest: int) -> int:
    try:
        number = int(text.lower().rstrip("% "), 16 if "0x" in text.lower() else 10)
    except ValueError:
        number = -1
    if not lowest <= number <= highest:
        raise ValueError(f"use a whole number from {lowest} to {highest}")
    return number


def parse_speed(text: str) -> int:
    """Return generations a second, in thousandths: a board's fractions are not exact."""
    try:
        speed = round(float(text) * 1000) if "." in text else parse_number(text, 0, 60) * 1000
    except (ValueError, OverflowError):
        speed = 0
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError("use a number from 0.1 to 60")
    return speed


class Lines:
    """A file's lines, which can be gone through any number of times.

    Each comes as (text, whether it starts a line), since one of over 128 bytes may come in pieces.
    The text stays bytes: comments come in every encoding, and all else is ASCII.
    """

    def __init__(self, file: "IO[bytes]", breathe: "Callable[[], object]" = lambda: None) -> None:
        self._file = file
        self._breathe = breathe

    def __iter__(self) -> "Iterator[tuple[bytes, bool]]":
        line, starts, after_return = b"", True, False
        self._file.seek(0)
        chunk = self._file.read(_CHUNK)
        if chunk[:3] == b"\xef\xbb\xbf":  # a byte-order mark
            chunk = chunk[3:]
        while chunk:
            if b"\0" in chunk:
                raise ValueError("it is UTF-16, gzip or binary: save it as plain UTF-8 text")
            if after_return and chunk[:1] == b"\n":
                chunk = chunk[1:]
            after_return = chunk[-1:] == b"\r"
            line += chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            ended = line.replace(b"\xc2\xa0", b" ").split(b"\n")  # a no-break space
            line = ended.pop()
            for text in ended:
                self._breathe()
                yield text, starts
                starts = True
            if len(line) > _CHUNK:
                self._breathe()
                yield line, starts
                line, starts = b"", False
            chunk = self._file.read(_CHUNK)
        yield line, starts
