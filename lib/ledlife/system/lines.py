"""Reads a text file of any size, as any editor saves it, in a few hundred bytes of memory."""

from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

UNLOAD_AFTER_USE = True

_CHUNK = 128


class Lines:
    """A file's lines, which can be gone through any number of times.

    Each comes as (text, whether it starts a line), since one of over 256 bytes may come in pieces.
    The text stays bytes: comments come in every encoding, and all else is ASCII.
    """

    def __init__(self, file: "IO[bytes]") -> None:
        self._file = file

    def __iter__(self) -> "Iterator[tuple[bytes, bool]]":
        line, starts = b"", True
        self._file.seek(0)
        chunk = self._file.read(_CHUNK)
        if chunk[:3] == b"\xef\xbb\xbf":  # a byte-order mark
            chunk = chunk[3:]
        while chunk:
            while chunk[-1:] == b"\r" and len(chunk) < 2 * _CHUNK and (more := self._file.read(1)):
                chunk += more  # keep a line's end in one piece
            if b"\0" in chunk:
                raise ValueError("it is UTF-16, gzip or binary: save it as UTF-8 text")
            # Windows makes \r\r\n of \r\n when a program writes that as text.
            line += chunk.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            ended = line.replace(b"\xc2\xa0", b" ").split(b"\n")  # a no-break space
            line = ended.pop()
            for text in ended:
                breathe()
                yield text, starts
                starts = True
            if len(line) > 2 * _CHUNK:
                breathe()
                yield line, starts
                line, starts = b"", False
            chunk = self._file.read(_CHUNK)
        yield line, starts
