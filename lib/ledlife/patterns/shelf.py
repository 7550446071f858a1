"""Finds a pattern by name, in the gallery or the user's folder."""

import os

from ledlife.patterns.box import PatternError
from ledlife.patterns.gallery import GALLERY, edges_for, names_for
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.world import Grid

    # What `open_pattern` takes, and then the edges if it is from the gallery.
    Found = tuple[str, bytes | str, str | None]

UNLOAD_AFTER_USE = True

MAX_FILE_BYTES = 256 * 1024  # a board takes many seconds to read this much
_FOLDER = "patterns/"
_DRAWING = "drawing"  # the game's name for the one in memory
_IS_FOLDER = 0x4000  # in the mode that `os.stat` gives


def find_name(wanted: str, files: "list[str]") -> str:
    """Return the gallery's name or the file that is meant, so that a name cannot be a path.

    A file that has a gallery pattern's name, or is called just `drawing`, goes by `patterns/NAME`.
    """
    built_in = [entry[0] for entry in GALLERY]
    taken = built_in + [_DRAWING]
    names = [_FOLDER + name if name.lower() in taken else name for name in files] + built_in
    if wanted in names:
        return wanted
    for spelling in (wanted.lower(), wanted.lower().split(_FOLDER)[-1], _FOLDER + wanted.lower()):
        for ending in (0, 1):  # a whole name counts before one without its ending
            for name in names:
                if spelling == name.lower().rsplit(".", ending)[0]:
                    return name
    raise PatternError("it is not in the gallery or in patterns/")


def _list_files(folder: str) -> "list[str]":
    try:
        names = os.listdir(folder + "/" + _FOLDER[:-1])
    except OSError:
        return []
    return sorted(name for name in names if name[0] != ".")  # macOS leaves ._name files


def names_after(
    folder: str, last: str, grid: "Grid | None", drawing: str, is_drawing_due: bool
) -> "list[str]":
    """Return the drawing, the gallery that suits a grid if there is one, and the files, once round.

    The `drawing` is the one in memory, a file that may be missing, or "". If due, it also leads.
    """
    first = [drawing] if drawing == _DRAWING else []
    names = names_for(*grid) if grid else []
    for name in _list_files(folder):
        breathe()
        (first if name == drawing else names).append(find_name(_FOLDER + name, [name]))
    names = first + names
    start = names.index(last) + 1 if last in names else 0
    return (first if is_drawing_due else []) + names[start:] + names[:start]


def find_pattern(folder: str, wanted: str, size: "tuple[int, int]") -> "Found":
    """`folder` is where the program is, with patterns/ beside it. `size` is the usual world's.

    The caller opens the pattern, so that this module can be unloaded before a reader loads.
    """
    breathe()
    name = find_name(wanted, _list_files(folder))
    breathe()
    for entry in GALLERY:
        if entry[0] == name:
            return name, entry[1], edges_for(name, *size)
    path = folder + "/" + _FOLDER + name.split("/")[-1]
    status = os.stat(path)
    if status[0] & _IS_FOLDER or status[6] > MAX_FILE_BYTES:
        raise PatternError(f"it is a folder, or over {MAX_FILE_BYTES // 1024} KB")
    return name, path, None
