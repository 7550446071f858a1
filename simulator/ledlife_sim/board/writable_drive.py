"""The drive of a Raspberry Pi computer: a private, temporary copy of a `Drive`.

It is a real folder, since libraries such as SQLite need real files. What is booted may be huge, so
each file is a placeholder of the right size, and each folder empty, until its path is first used.
"""

import os
import posixpath
import shutil
import tempfile
import weakref
from pathlib import Path

from ledlife_sim.board.drive import Drive


class WritableDrive(Drive):
    def __init__(self, original: Drive) -> None:
        self.root = Path(os.path.realpath(tempfile.mkdtemp(prefix="ledlife-drive-")))
        weakref.finalize(self, _delete, self.root)
        super().__init__({}, self.root, ignores_case=False)
        self._original = original
        self._placeholders = {"/"}

    @property
    def exists(self) -> bool:
        return self.root.exists()

    def write(self, path: str, content: bytes) -> None:
        self.make_folder(posixpath.dirname(path))
        self.place(path).write_bytes(content)

    def make_folder(self, path: str) -> None:
        self.place(path).mkdir(parents=True, exist_ok=True)

    def find(self, path: str) -> str | None:
        self.place(path)
        return super().find(path)

    def place(self, path: str) -> Path:
        """Return where on the computer a path of the drive is, ready for use."""
        path = absolute(path)
        if path != "/":
            self.place(posixpath.dirname(path))
        place = self.root / path[1:]
        if path in self._placeholders:
            self._fill(path, place)
            self._placeholders.discard(path)
        return place

    def fill_below(self, path: str) -> None:
        """Leave no placeholder in a folder that is about to be moved."""
        while inside := [each for each in self._placeholders if each.startswith(path + "/")]:
            for each in inside:
                self.place(each)

    def _fill(self, path: str, place: Path) -> None:
        if not self._original.is_folder(path):
            place.write_bytes(self._original.read(path))
            return
        for name in self._original.list(path):
            child = posixpath.join(path, name)
            if self._original.is_folder(child):
                (place / name).mkdir(exist_ok=True)
            else:
                with (place / name).open("wb") as file:
                    file.truncate(self._original.size(child))
            self._placeholders.add(child)


def _delete(root: Path) -> None:
    """The collector may call this in the middle of another program. This frame shows that the
    call is the simulator's, and so keeps it from being sent to that program's drive.
    """
    shutil.rmtree(root, ignore_errors=True)


def absolute(path: str) -> str:
    """Return the plain spelling of a path from the drive's root, above which ".." cannot go."""
    return posixpath.normpath("/" + path.lstrip("/"))
