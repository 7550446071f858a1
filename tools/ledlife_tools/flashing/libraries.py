"""Adafruit's libraries, which a program of the user's gets from the packages of this computer."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from ledlife_sim.board.boards import Board
from ledlife_sim.board.libraries import install_advice
from ledlife_sim.sources import libraries_for, unresolved_imports
from ledlife_tools.build import bytecode

HasOwn = Callable[[str], bool]  # has the board a copy of its user's, of the module with this name?


def missing_libraries(
    program: Mapping[str, bytes], board: Board | None, has_own: HasOwn
) -> dict[str, bytes]:
    """Return the source of those that the program imports, and the board has no copy of."""
    files = libraries_for(program, board)
    return {path: source for path, source in files.items() if not has_own(module_in(path))}


def shrunk(files: Mapping[str, bytes], compiled: bool) -> dict[str, bytes]:
    """Return libraries in the form that takes the least of a micro:bit's drive and heap."""
    from ledlife_tools.build.minify import minify_library  # which a browser lacks

    small = {}
    for path, source in files.items():
        notices = b"".join(re.findall(rb"# SPDX-.*\n", source))  # their copyright and licence
        text = minify_library(source, path)
        if text and compiled and bytecode.has_compiler():
            code = bytecode.compile_module(PurePosixPath(path).name, text)
            small[path.removesuffix(".py") + ".mpy"] = code + notices
        else:
            small[path] = text and notices + text
    return small


def advice_on_imports(
    program: Mapping[str, bytes], board: Board | None, has_own: HasOwn
) -> list[str]:
    """Return how to get each module that is to be found nowhere."""
    return [
        f"{name} is not installed on this computer: run `{command}`, and flash again"
        if (command := install_advice(name))
        else f"{name} is neither beside the program nor on the board: put it in one of them"
        for name in unresolved_imports(program, board)
        if not has_own(name)
    ]


def module_in(path: str) -> str:
    stem = path.removeprefix("lib/").rpartition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")
