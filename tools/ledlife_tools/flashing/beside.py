"""Finds the user's own files that a program needs, in its folder and its lib/."""

import re
from pathlib import Path

from ledlife_sim.board.boards import Board
from ledlife_sim.sources import read_source
from ledlife_tools.flashing.libraries import module_in
from ledlife_tools.program import modules_beside


def own_modules(program: Path, board: Board | None) -> dict[str, bytes]:
    """Return them by their paths on a board.

    A compiled library cannot be parsed, but holds the names that it imports as text. So it brings
    its whole package, and each library in lib/ whose name it has.
    """
    files, folder = modules_beside(program, board), program.parent
    names = {path.stem for path in folder.glob("lib/*") if path.stem != "ledlife"}
    waiting = [path for path in files if path.endswith(".mpy")]
    while waiting:
        path = waiting.pop()
        named = {name for name in names if _mentions(files[path], name)}
        for name in named | {module_in(path).partition(".")[0]}:
            new = {key: text for key, text in _library(folder, name).items() if key not in files}
            files |= new
            waiting += new
    return files


def _mentions(content: bytes, name: str) -> bool:
    return bool(re.search(re.escape(name.encode(errors="replace")) + rb"[\0.\s]", content))


def _library(folder: Path, name: str) -> dict[str, bytes]:
    place = folder / "lib" / name
    paths = [place.with_name(name + ".py"), place.with_name(name + ".mpy"), *place.rglob("*.*py")]
    return {
        path.relative_to(folder).as_posix(): read_source(path)
        for path in sorted(paths)
        if path.is_file() and not path.name.startswith(".")
    }
