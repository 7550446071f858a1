"""What is on a board already, in the folders that flashing has to do with."""

import errno

from ledlife_sim.firmware import DRIVER_PACKAGES
from ledlife_tools.flashing.store import Store

OUR_PACKAGE = "lib/ledlife/"
DRIVERS = tuple(f"lib/{package}/" for package in DRIVER_PACKAGES)


class Survey:
    """Paths here are in lower case, since a board's file system ignores letter case."""

    def __init__(self, store: Store) -> None:
        self.sizes: dict[str, int] = {}
        self.folders: set[str] = set()
        self.spelling: dict[str, str] = {}  # each path as the store has it
        self._store = store
        self._contents: dict[str, bytes] = {}
        self._look_in("")

    def read(self, path: str) -> bytes:
        """Return a file, or no bytes if it is missing. A serial line is slow, so read it once."""
        if path not in self._contents and self.sizes.get(path):
            content = self._store.read(self.spelling[path])
            if len(content) != self.sizes[path]:
                raise OSError(errno.EIO, f"{path} was not read whole")
            self._contents[path] = content
        return self._contents.get(path, b"")

    def files_in(self, folder: str | tuple[str, ...]) -> list[str]:
        """Return the paths under a folder, apart from hidden files such as macOS leaves."""
        return [path for path in self.sizes if path.startswith(folder) and "/." not in path]

    def _look_in(self, folder: str) -> None:
        for name, size in sorted(self._store.entries(folder).items()):
            spelling = f"{folder}/{name}" if folder else name
            path = spelling.lower()
            self.spelling[path] = spelling
            if size is not None:
                self.sizes[path] = size
                continue
            self.folders.add(path)
            is_code = f"{path}/".startswith((OUR_PACKAGE, *DRIVERS)) and name != "__pycache__"
            if is_code or path in ("lib", "patterns"):
                self._look_in(spelling)
