"""A real board's folder and serial port, as the flasher wants them. The browser does the work."""

import posixpath
from collections.abc import Callable
from typing import Any

from ledlife_tools.flashing.store import Space

# Calls a function of the page's devices.js by name, and waits. What fails raises OSError.
Browser = Callable[..., Any]

_PLENTY = Space(2**30, 512)  # a browser tells no free space, so a full drive shows on writing
_READ_MS = 20


class BrowserFolder:
    read_only_advice = "let the browser edit its files, or download the zip"

    def __init__(self, browser: Browser, name: str) -> None:
        self.name = name
        self._browser = browser

    def entries(self, folder: str) -> dict[str, int | None]:
        return dict(self._browser("list", folder))

    def space(self) -> Space:
        return _PLENTY

    def is_link(self, path: str) -> bool:
        return False

    def read(self, path: str) -> bytes:
        return bytes(self._browser("read", *posixpath.split(path)))

    def write(self, path: str, content: bytes, advance: Callable[[int], object]) -> None:
        self._browser("write", *posixpath.split(path), content)
        advance(len(content))

    def rename(self, old: str, new: str) -> None:
        """Copy, as not every browser can move a file. The copy gets its name only once whole."""
        content = self.read(old)
        self.write(new, content, lambda size: None)
        if self.read(new) != content:
            raise OSError(f"{new} read back wrong")
        self.remove(old)

    def remove(self, path: str) -> None:
        self._browser("remove", *posixpath.split(path))

    remove_folder = remove

    def make_folder(self, path: str) -> None:
        self._browser("make_folder", path)


class BrowserLine:
    def __init__(self, browser: Browser, name: str) -> None:
        self.port = name
        self._browser = browser
        self._received = b""

    @property
    def in_waiting(self) -> int:
        return len(self._received)

    def write(self, data: bytes) -> None:
        self._browser("send", data)

    def read(self, size: int) -> bytes:
        received = self._received or bytes(self._browser("receive", _READ_MS))
        self._received = received[size:]
        return received[:size]
