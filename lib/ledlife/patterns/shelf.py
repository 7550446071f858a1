"""Finds a pattern by name, in the gallery or the user's folder."""

import os

from ledlife.patterns import gallery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.patterns.pattern_file import PatternFile
    from ledlife.view import Screen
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
    def __init__(self, folder: str, screen: "Screen") -> None:
        self._folder = folder + "/" + _FOLDER
        self._screen = screen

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

    def open(self, wanted: str) -> "gallery.BuiltIn | PatternFile":
        name = find_name(wanted, self._files())
        self._screen.breathe()
        for entry in gallery.GALLERY:
            if entry[0] == name:
                return gallery.BuiltIn(name, entry[1])
        path = self._folder + name.split("/")[-1]
        status = os.stat(path)
        if status[0] & 0x4000 or status[6] > MAX_FILE_BYTES:
            raise ValueError(f"it is a folder, or over {MAX_FILE_BYTES // 1024} KB")
        return self.reader()(name, path, self._screen.breathe)

    def reader(self) -> "type[PatternFile]":
        """Return the reader of files, whose code takes no memory until it is needed."""
        self._screen.make_room()
        from ledlife.patterns.pattern_file import PatternFile

        return PatternFile
