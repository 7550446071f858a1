"""Reads what a board has already, as far as that bears on what it is to get."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ledlife.patterns.shelf import MAX_FILE_BYTES
from ledlife.system.toml import MISNAMED
from ledlife_tools.build.manifest import MICROBIT, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.survey import PATTERNS, SETTINGS, Survey
from ledlife_tools.formats.files import load_content
from ledlife_tools.formats.plain import plain_rle

_PROGRAMS = ("code.txt", "code.py", "main.py", "main.txt")  # a board runs the first that it has


@dataclass(frozen=True)
class Stored:
    toml: bytes = b""
    patterns: Mapping[str, bytes] = field(default_factory=dict)  # by name, after any conversion
    imports: frozenset[str] = frozenset()  # of the user's program, and of the modules that it uses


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
            patterns[name] = _as_plain_rle(name, content) if board_id == MICROBIT else content
    return Stored(found.read(SETTINGS), patterns, _all_imports(found, program))


def _as_plain_rle(name: str, content: bytes) -> bytes:
    try:
        return plain_rle(load_content(name, content))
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
