"""Finds the user's own files that a program needs, in its folder and its lib/."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ledlife_sim.board.boards import Board
from ledlife_sim.sources import Reader, read_source
from ledlife_tools.build.manifest import MICROBIT, sources
from ledlife_tools.flashing.libraries import module_in
from ledlife_tools.flashing.stamps import is_stamped
from ledlife_tools.flashing.survey import BOOT, SETTINGS, START
from ledlife_tools.program import modules_beside, read_program

_QUOTED_FILE = re.compile(rb"""["']/?([\w-][\w/ -]*\.\w+)["']""")


def own_modules(program: Path, board: Board | None) -> dict[str, bytes]:
    """Return them by their paths on a board.

    A compiled library cannot be parsed, but holds the names that it imports as text. So it brings
    its whole package, and each library in lib/ whose name it has.
    """
    files, folder = modules_beside(program, board) | _boot_files(program, board), program.parent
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


def left_behind(program: Path, code: bytes, read_own: Reader, toml: bytes) -> Iterator[str]:
    """Name the data files and the settings that are beside the program, and not on the board."""
    for name in sorted({name.decode() for name in _QUOTED_FILE.findall(code)} - {SETTINGS}):
        if os.path.isfile(program.parent / name) and read_own(name) is None:
            yield f"{name} is not copied: if the program reads it, put it on the board yourself."
    if program.name == START:
        with suppress(OSError, ValueError):
            wanted = tomllib.loads(read_source(program.with_name(SETTINGS)).decode())
            present = tomllib.loads(toml.decode())
            if keys := [key for key, value in wanted.items() if present.get(key) != value]:
                yield (
                    f"The {SETTINGS} beside the program is not copied: put its "
                    f"{', '.join(keys)} into the board's."
                )


def _boot_files(program: Path, board: Board | None) -> dict[str, bytes]:
    """As in the simulator, a program that is called code.py brings the boot.py beside it."""
    path, ours = program.with_name(BOOT), sources()[BOOT]
    if program.name != START or not path.is_file() or (board and board.is_linux):
        return {}
    content = read_program(path)
    if is_stamped(content) or content == ours:
        return {}
    if board and board.board_id == MICROBIT and not content.endswith(ours):
        content += b"\n" + ours  # which turns Bluetooth off
    return modules_beside(path, board) | {BOOT: content}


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
