"""What flashing needs from a board's file system, however it is reached."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Space(NamedTuple):
    free: int  # bytes
    cluster: int  # a file takes a whole number of these


class Store(Protocol):
    """Paths are relative, with forward slashes. What fails raises OSError."""

    name: str  # for messages
    read_only_advice: str

    def entries(self, folder: str) -> dict[str, int | None]:
        """Return the size of each file in a folder by its name, and None for each folder."""

    def is_link(self, path: str) -> bool: ...

    def space(self) -> Space: ...

    def read(self, path: str) -> bytes: ...

    def write(self, path: str, content: bytes, advance: Callable[[int], object]) -> None:
        """Write a file, and call `advance` with the size of each piece."""

    def rename(self, old: str, new: str) -> None:
        """Move a file, in place of any that has the new name."""

    def remove(self, path: str) -> None: ...

    def make_folder(self, path: str) -> None: ...

    def remove_folder(self, path: str) -> None: ...
