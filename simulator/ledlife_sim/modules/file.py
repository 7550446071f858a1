"""An open file on a board's drive. What is written reaches the drive at `flush` or `close`."""

import io
from collections.abc import Callable
from typing import Any, Self

from ledlife_sim.board.drive import board_error
from ledlife_sim.modules.checks import as_bytes

_NO_ACCESS, _INVALID = 13, 22


class FileIO:
    def __init__(
        self,
        content: bytes,
        mode: str,
        before_growing: Callable[[int], None],
        save: Callable[[bytes], None],
    ) -> None:
        self._data = io.BytesIO(content)
        self._size = len(content)
        self._can_read = bool(set(mode) & set("r+")) or not set(mode) & set("wxa")
        self._can_write = bool(set(mode) & set("wxa+"))
        self._before_growing, self._save = before_growing, save
        self._is_saved = True
        if "a" in mode:
            self._data.seek(0, io.SEEK_END)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def read(self, size: int | None = -1, /) -> Any:
        return self._open_for(self._can_read).read(size)

    def readinto(self, buffer: Any, size: int | None = None, /) -> int:
        return self._open_for(self._can_read).readinto(memoryview(buffer)[:size])

    def readline(self, size: int | None = -1, /) -> Any:
        return self._open_for(self._can_read).readline(size)

    def readlines(self) -> list[Any]:
        return list(self)

    def write(self, content: Any, /) -> int:
        data, content = self._open_for(self._can_write), as_bytes(content)
        size = max(self._size, data.tell() + len(content))
        self._before_growing(size)
        self._size, self._is_saved = size, False
        return data.write(content)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        place = self._open_for(True).seek(offset, whence)
        return place if self._can_write else self._data.seek(min(place, self._size))

    def tell(self) -> int:
        return self._open_for(True).tell()

    def flush(self) -> None:
        data = self._open_for(True)
        if not self._is_saved:
            self._save(data.getvalue())
            self._is_saved = True

    def close(self) -> None:
        if not self._data.closed:
            self.flush()
            self._data.close()

    def _open_for(self, is_allowed: bool) -> io.BytesIO:
        if self._data.closed:
            raise board_error(_INVALID)
        if not is_allowed:
            raise board_error(_NO_ACCESS)
        return self._data


class TextIOWrapper(FileIO):
    """It is UTF-8, and leaves line ends as they are."""

    def read(self, size: int | None = -1, /) -> str:
        start = self.tell()
        if size is None or size < 0:
            return str(super().read(), "utf-8")
        enough = str(super().read(4 * size), "utf-8", "surrogateescape")[:size]
        data = enough.encode(errors="surrogateescape")
        self._data.seek(start + len(data))
        return data.decode()

    def readline(self, size: int | None = -1, /) -> str:
        return str(super().readline(size), "utf-8")
