"""Finds a pattern by name, in the gallery or the user's folder, and fills a world with it."""

import os

from ledlife.lines import Lines
from ledlife.patterns import gallery
from ledlife.patterns.reader import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.canvas import Canvas
    from ledlife.world import Grid

MAX_FILE_BYTES = 256 * 1024  # a board takes many seconds to read this much
_FOLDER = "patterns/"


def find_name(wanted: str, files: "list[str]") -> str:
    """Return the gallery's name or the file that is meant, so that a name cannot be a path.

    A file that has a gallery pattern's name goes by `patterns/NAME`.
    """
    built_in = [entry[0] for entry in gallery.GALLERY]
    names = [_FOLDER + name if name.lower() in built_in else name for name in files] + built_in
    if wanted in names:
        return wanted
    for spelling in (wanted.lower(), wanted.lower().split(_FOLDER)[-1]):
        for ending in (0, 1):  # a whole name counts before one without its ending
            for name in names:
                if spelling == name.lower().rsplit(".", ending)[0]:
                    return name
    raise ValueError("it is not in the gallery or in patterns/")


class Shelf:
    def __init__(self, folder: str) -> None:
        self._folder = folder + "/" + _FOLDER

    def _files(self) -> "list[str]":
        try:
            names = os.listdir(self._folder[:-1])
        except OSError:
            return []
        return sorted(name for name in names if name[0] != ".")  # macOS leaves ._name files

    def names_after(self, last: str, grid: "Grid | None") -> "list[str]":
        """Return the gallery that suits a grid, if there is one, and the files, once round."""
        names = gallery.names_for(*grid) if grid else []
        names += [find_name(_FOLDER + name, [name]) for name in self._files()]
        start = names.index(last) + 1 if last in names else 0
        return names[start:] + names[:start]

    def open(self, wanted: str, breathe: "Callable[[], None]") -> "Filler":
        name = find_name(wanted, self._files())
        for entry in gallery.GALLERY:
            if entry[0] == name:
                return Filler(name, entry[1], breathe)
        path = self._folder + name.split("/")[-1]
        status = os.stat(path)
        if status[0] & 0x4000 or status[6] > MAX_FILE_BYTES:
            raise ValueError(f"it is a folder, or over {MAX_FILE_BYTES // 1024} KB")
        return Filler(name, path, breathe)


class Filler:
    """A pattern that has been measured. `place` it, and `fill` then reads it a second time."""

    def __init__(self, name: str, source: "bytes | str", breathe: "Callable[[], None]") -> None:
        """`source` is a line of RLE, as bytes, or else a file's path."""
        self.name = name
        self._source = source
        self._breathe = breathe
        self._pattern = self.fill(None)
        self.rule = self._pattern.header.rule
        self.grid = self._pattern.header.grid

    def place(self, grid: "Grid", cure: str = "set a larger LIFE_WORLD") -> None:
        try:
            self._corner = self._pattern.place_in(grid[0], grid[1])
        except ValueError as error:
            raise ValueError(f"{error}: {cure}")

    def fill(self, canvas: "Canvas | None") -> Pattern:
        """Read the pattern onto a canvas or, with none, only measure it."""

        def light_run(x: int, y: int, length: int) -> None:
            if canvas:
                left, top = self._corner
                for column in range(left + x, left + x + length):
                    canvas.light(column, top + y)
            self._breathe()

        if isinstance(self._source, bytes):
            return Pattern([(self._source, True)], light_run)
        with open(self._source, "rb") as file:
            return Pattern(Lines(file, self._breathe), light_run)
