"""What is on a board already, in the folders that flashing has to do with."""

import errno
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from ledlife_sim.board.firmware import DRIVER_PACKAGES
from ledlife_tools.flashing.store import Store

SETTINGS, START, BOOT = "settings.toml", "code.py", "boot.py"
PATTERNS = "patterns/"
ORIGINALS = "originals/"  # of the patterns that were converted
OUR_PACKAGE = "lib/ledlife/"
DRIVERS = tuple(f"lib/{package}/" for package in DRIVER_PACKAGES)


def fat_name(path: str) -> str:
    """Return one spelling for all those that FAT, or macOS on it, takes for the same name."""
    letters = unicodedata.normalize("NFC", path)
    return "".join(one.upper().lower() if len(one.upper()) == 1 else one for one in letters)


class Survey:
    """Paths here are as `fat_name` spells them."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.sizes: dict[str, int] = {}
        self.folders: set[str] = set()
        self.twins: dict[str, str] = {}  # a second spelling, which only a plain folder can hold
        self._spellings: dict[str, str] = {}
        self._contents: dict[str, bytes] = {}
        self._listed: set[str] = set()
        self._look_in("")

    def __contains__(self, path: str) -> bool:
        return path in self._spellings

    def spell(self, path: str) -> str:
        """Return a path with as much of it as is there spelled as the store spells it."""
        if fat_name(path) in self._spellings:
            return self._spellings[fat_name(path)]
        folder, _, name = path.rpartition("/")
        return f"{self.spell(folder)}/{name}" if folder else name

    def read(self, path: str) -> bytes:
        """Return a file, or no bytes if it is missing. A serial line is slow, so read it once."""
        if path not in self._contents and self.sizes.get(path):
            content = self.store.read(self.spell(path))
            if len(content) != self.sizes[path]:
                raise OSError(errno.EIO, f"{path} was not read whole")
            self._contents[path] = content
        return self._contents.get(path, b"")

    def files_in(self, folder: str | tuple[str, ...]) -> list[str]:
        """Return the paths under a folder, apart from hidden files such as macOS leaves."""
        return [path for path in self.sizes if path.startswith(folder) and "/." not in path]

    def look_for(self, paths: Iterable[str]) -> None:
        """Take in the folders that would hold these, such as a package of the user's."""
        for path in paths:
            for folder in reversed(PurePosixPath(fat_name(path)).parents[:-1]):
                if str(folder) in self.folders - self._listed:
                    self._look_in(self.spell(str(folder)))

    def look_below(self, top: str) -> None:
        while new := sorted(one for one in self.folders - self._listed if one.startswith(top)):
            self._look_in(self.spell(new[0]))

    def _look_in(self, folder: str) -> None:
        self._listed.add(fat_name(folder))
        for name, size in sorted(self.store.entries(folder).items()):
            spelling = f"{folder}/{name}" if folder else name
            path = fat_name(spelling)
            if self._spellings.setdefault(path, spelling) != spelling:
                self.twins[path] = spelling
            elif size is not None:
                self.sizes[path] = size
            else:
                self.folders.add(path)
                is_code = f"{path}/".startswith((OUR_PACKAGE, *DRIVERS)) and name != "__pycache__"
                if (
                    is_code
                    or f"{path}/" in (PATTERNS, ORIGINALS)
                    or path in ("lib", *DRIVER_PACKAGES)
                ):
                    self._look_in(spelling)
