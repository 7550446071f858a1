"""A mounted CIRCUITPY drive, or a plain folder."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ledlife_sim.saving import create_like
from ledlife_tools.flashing.store import Space

_USUAL_CLUSTER = 1024  # the largest on the boards that we know


class Folder:
    read_only_advice = (
        "check your right to write there; on a board, a boot.py that calls storage.remount does "
        "this, and safe mode skips it (press reset twice, half a second apart)"
    )

    def __init__(self, root: Path) -> None:
        self.name = str(root)
        self._root = root

    def entries(self, folder: str) -> dict[str, int | None]:
        return {
            path.name: None if path.is_dir() else path.stat().st_size
            for path in (self._root / folder).iterdir()
            if path.exists()  # a link may lead nowhere
        }

    def is_link(self, path: str) -> bool:
        return (self._root / path).is_symlink()

    def space(self) -> Space:
        cluster = _USUAL_CLUSTER if sys.platform == "win32" else os.statvfs(self._root).f_frsize
        return Space(shutil.disk_usage(self._root).free, cluster)

    def read(self, path: str) -> bytes:
        return (self._root / path).read_bytes()

    def create_like(self, path: str, model: str) -> None:
        """Create an empty file that nobody can read who cannot read the one at `model`."""
        create_like(self._root / path, self._root / model).close()

    def write(self, path: str, content: bytes, advance: Callable[[int], object]) -> None:
        with (self._root / path).open("wb") as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
            if sys.platform == "linux":  # so that reading back asks the board, not the cache
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        advance(len(content))

    def rename(self, old: str, new: str) -> None:
        (self._root / old).replace(self._root / new)
        if sys.platform != "win32":  # else the new name may wait half a minute in the cache
            for folder in {(self._root / path).parent for path in (old, new)}:
                descriptor = os.open(folder, os.O_RDONLY)
                try:
                    _sync(descriptor)
                finally:
                    os.close(descriptor)

    def remove(self, path: str) -> None:
        (self._root / path).unlink()

    def make_folder(self, path: str) -> None:
        (self._root / path).mkdir(parents=True, exist_ok=True)

    def remove_folder(self, path: str) -> None:
        (self._root / path).rmdir()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where `fsync` can leave FAT's own tables in the cache
        import fcntl

        with suppress(OSError):  # not every file system takes it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
