"""Reads what a board has already, as far as that bears on what it is to get."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife.system.toml import MISNAMED
from ledlife_sim.sources import Reader
from ledlife_tools.build.manifest import MICROBIT, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.libraries import HasOwn
from ledlife_tools.flashing.stamps import is_stamped
from ledlife_tools.flashing.survey import PATTERNS, SETTINGS, Survey, fat_name
from ledlife_tools.formats.files import load_content
from ledlife_tools.formats.plain import plain_rle

_PROGRAMS = ("code.txt", "code.py", "main.py", "main.txt")  # a board runs the first that it has


@dataclass(frozen=True)
class Stored:
    toml: bytes = b""
    patterns: Mapping[str, bytes] = field(default_factory=dict)  # by name, after any conversion
    imports: frozenset[str] = frozenset()  # of the user's program, and of the modules that it uses
    has_own: HasOwn = lambda module: False
    read_own: Reader = lambda path: None  # a file that is the user's, and not of our writing


def read_stored(found: Survey, board_id: str, program: bytes | None) -> Stored:
    """`program` is the user's new one, or None if the board keeps the one that it has."""
    if program is None:
        program = next((found.read(path) for path in _PROGRAMS if path in found.sizes), b"")
    for path in MISNAMED:
        if path in found.sizes:
            print(f"{found.spell(path)} is ignored: save it as plain text, named {SETTINGS}.")
    patterns = {}
    for path in found.files_in(PATTERNS):
        if found.sizes[path] <= MAX_FILE_BYTES:  # a board opens no larger one
            name, content = found.spell(path).partition("/")[2], found.read(path)
            patterns[name] = _readable(name, content, board_id)
    imports = _all_imports(found, program)
    return Stored(
        found.read(SETTINGS), patterns, imports, partial(_has_own, found), partial(_read_own, found)
    )


def _read_own(found: Survey, path: str) -> bytes | None:
    found.look_for([path])
    content = found.read(fat_name(path))
    return content if fat_name(path) in found.sizes and not is_stamped(content) else None


def _has_own(found: Survey, module: str) -> bool:
    """Is it there as files that we did not write, or as a part of something that is?"""
    stem = fat_name(module.replace(".", "/"))
    package = stem.partition("/")[0]
    if package in found.folders:  # a board looks in the root first
        return True
    places = (package, f"lib/{package}", f"lib/{stem}", f"lib/{stem}/__init__")
    paths = [place + ending for place in places for ending in (".py", ".mpy")]
    found.look_for(paths)
    if stem == package and found.sizes.get(f"lib/{stem}/__init__.py") == 0:  # it has no stamp
        paths += found.files_in(f"lib/{stem}/")
    return any(found.sizes.get(path) and not is_stamped(found.read(path)) for path in paths)


def _readable(name: str, content: bytes, board_id: str) -> bytes:
    """Return a pattern in a form that this board reads, which is mostly the form that it has."""
    try:
        loaded = load_content(name, content)
        return plain_rle(loaded) if board_id == MICROBIT else loaded.content
    except UserError as error:
        print(f"{PATTERNS}{name} stays as it is, and the board will not load it: {error}.")
        return content


def _all_imports(found: Survey, program: bytes) -> frozenset[str]:
    waiting = [program]
    names: set[str] = set()
    while waiting:
        for name in imports_of(waiting.pop()) - names:
            names.add(name)
            waiting += [found.read(f"{folder}{name.lower()}.py") for folder in ("", "lib/")]
    return frozenset(names)
