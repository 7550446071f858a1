"""Makes the files that the manifest names: minified, and compiled where the board can take that."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from math import prod

from ledlife_tools.build import bytecode, link, manifest, native
from ledlife_tools.build.manifest import GAME, KIT, MICROBIT

# Each file as `prepare` made it, by "form/path". With these a bundle needs no minifier or compiler.
Prepared = Mapping[str, bytes]

# The forms of a file. That of machine code is the name of its processor.
_LIBRARY = "library"  # a file for each module, with its public names
_LINKED_SOURCE, _LINKED_BYTECODE = "linked-source", "linked-bytecode"  # the game on a micro:bit
_NATIVE_SOURCE, _NATIVE = "lib/ledlife/native.py", "lib/ledlife/native.mpy"
_NO_LINE_TABLES = "-O3"  # the lines of a minified file would tell nobody anything


def bundle(
    board_id: str,
    values: Mapping[str, object] | None = None,
    *,
    imports: Iterable[str] | None = None,
    compiled: bool = False,
    prepared: Prepared | None = None,
) -> dict[str, bytes]:
    """Return the files for a board with these valid settings, by their paths on its drive.

    With `imports`, they are for a program of the user's that imports those, and lack code.py.
    """

    def get(form: str, path: str) -> bytes | None:
        return _make(form, path) if prepared is None else prepared.get(f"{form}/{path}")

    values = values or {}
    if imports is None:
        paths = ["code.py"]
        imports = [GAME] if board_id == MICROBIT else [GAME, KIT]
    else:
        paths, imports = [], [*imports, KIT]
    if not manifest.is_computer(board_id):
        paths.append("boot.py")
    paths += manifest.needed_paths(board_id, values, imports)

    form = _LIBRARY
    if board_id == MICROBIT and _can_link(imports):
        compiled = compiled and bool(get(_LINKED_BYTECODE, "lib/ledlife/main.mpy"))  # a compiler?
        form = _LINKED_BYTECODE if compiled else _LINKED_SOURCE
        paths = [link.file_of(path, compiled) for path in paths]
    files = {}
    for path in dict.fromkeys(paths):
        if compiled and (content := get(form, _compiled_path(path))):
            files[_compiled_path(path)] = content
        else:
            files[path] = get(form, path) or b""
    processor = native.processor_for(board_id, prod(manifest.setup_of(board_id, values).size))
    is_switched_off = "native" in values and "native" not in manifest.switched_on(values)
    if processor and not is_switched_off and (content := get(processor, _NATIVE)):
        files[_NATIVE] = content
    return files


def prepare() -> Prepared:
    """Make every file that a bundle can hold, for a place where the tools cannot run."""
    parts = [(processor, _NATIVE) for processor in native.PROCESSORS]
    for form in (_LIBRARY, _LINKED_SOURCE, _LINKED_BYTECODE):
        parts += [(form, path) for path in _minified(form)]
        if form != _LINKED_SOURCE:
            parts += [(form, _compiled_path(path)) for path in _minified(form)]
    return {f"{form}/{path}": made for form, path in sorted(parts) if (made := _make(form, path))}


def _can_link(imports: Iterable[str]) -> bool:
    """The game fits only when it is linked. A program on Kit alone fits as it is."""
    ours = {name for name in imports if name.startswith("ledlife") and manifest.path_of(name)}
    return GAME in ours and ours <= link.OFFERED_MODULES


def _compiled_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


@cache
def _make(form: str, path: str) -> bytes | None:
    """Return a file, or None if it cannot have that form."""
    source_path = path.replace(".mpy", ".py")
    source = manifest.sources().get(source_path, b"")
    notices = b"".join(re.findall(rb"# SPDX-.*\n", source))  # a driver's copyright and licence
    if path == source_path:
        small = _minified(form).get(path)
        return small and notices + small
    if not (path.startswith("lib/") and bytecode.has_compiler()):
        return None
    name = source_path.removeprefix("lib/")
    if path == _NATIVE:  # as it is, since viper reads the annotations
        return bytecode.compile_module(name, source, f"-march={form}")
    if small := _minified(form).get(source_path):  # a board reads no further than the code
        return bytecode.compile_module(name, small, _NO_LINE_TABLES) + notices
    return None


@cache
def _minified(form: str) -> dict[str, bytes]:
    from ledlife_tools.build import minify  # which a browser lacks

    sources = manifest.sources()
    ours = {path: text for path, text in sources.items() if path.startswith("lib/ledlife/")}
    ours.pop(_NATIVE_SOURCE)
    others = {path: sources[path] for path in manifest.needed_paths("", {}, ()) if path not in ours}
    if form == _LIBRARY:
        files = minify.minify_package(ours)
    else:
        files = minify.minify_linked(ours, form == _LINKED_BYTECODE, others.values())
    others |= {path: sources[path] for path in ("code.py", "boot.py")}
    return files | {path: minify.minify_library(text) for path, text in others.items()}
