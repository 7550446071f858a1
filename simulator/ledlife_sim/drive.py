"""The board's drive, read-only: files in memory, over an optional folder."""

import errno
import posixpath
from collections.abc import Mapping
from pathlib import Path


class Drive:
    def __init__(self, files: Mapping[str, bytes], folder: Path | None, ignores_case: bool) -> None:
        self._files = dict(files)
        self._folder = folder
        self._ignores_case = ignores_case  # as FAT does

    def write(self, path: str, content: bytes) -> None:
        """Lay a file over the drive. The folder is never written to."""
        self._files[self.find(path) or path] = content

    def find(self, path: str) -> str | None:
        """Return the path as the drive spells it, or None if there is no such file or folder."""
        found = ""
        for part in filter(None, posixpath.normpath("/" + path).split("/")):
            names = self._names(found)
            if part not in names and self._ignores_case:
                part = next((name for name in names if name.lower() == part.lower()), part)
            if part not in names:
                return None
            found = posixpath.join(found, part)
        return found

    def is_folder(self, path: str) -> bool:
        found = self.find(path)
        if found is None or found in self._files:
            return False
        return not (self._folder and (self._folder / found).is_file())

    def list(self, path: str) -> list[str]:
        if not self.is_folder(path):
            raise OSError(errno.ENOENT, "No such file/directory")
        return sorted(self._names(self._existing(path)), reverse=True)  # FAT promises no order

    def size(self, path: str) -> int:
        found = self._existing(path)
        if found in self._files or not self._folder:
            return len(self._files.get(found, b""))
        return (self._folder / found).stat().st_size

    def read(self, path: str) -> bytes:
        found = self._existing(path)
        if found in self._files:
            return self._files[found]
        if self.is_folder(found) or not self._folder:
            raise OSError(errno.EISDIR, "Is a directory")
        return (self._folder / found).read_bytes()

    def _existing(self, path: str) -> str:
        found = self.find(path)
        if found is None:
            raise OSError(errno.ENOENT, "No such file/directory")
        return found

    def _names(self, folder: str) -> set[str]:
        prefix = folder + "/" if folder else ""
        paths = (path.removeprefix(prefix) for path in self._files if path.startswith(prefix))
        names = {path.split("/")[0] for path in paths}
        if self._folder and (self._folder / folder).is_dir():
            names.update(path.name for path in (self._folder / folder).iterdir())
        return names
