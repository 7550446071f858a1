"""Makes the files that the manifest names: minified, and compiled where the board can take that."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from math import prod

from ledlife_tools import bytecode, manifest, native
from ledlife_tools.manifest import GAME, KIT, MICROBIT

# Each file as `prepare` made it, by "form/path". With these a bundle needs no minifier or compiler.
Prepared = Mapping[str, bytes]

_LIBRARY = "library"  # the form of most files; that of machine code is the name of its processor
_NATIVE_SOURCE, _NATIVE = "lib/ledlife/native.py", "lib/ledlife/native.mpy"
_NO_LINE_TABLES = "-O3"  # the lines of a minified file would tell nobody anything


def bundle(
    board_id: str,
    values: Mapping[str, object] | str | None = None,
    *,
    imports: Iterable[str] | None = None,
    compiled: bool = False,
    prepared: Prepared | None = None,
) -> dict[str, bytes]:
    """Return the files for a board with these valid settings, by their paths on its drive.

    With `imports`, they are for a program of the user's that imports those, and lack code.py.
    """
    values = {"display": values} if isinstance(values, str) else values or {}
    if imports is None:
        paths = ["code.py"]
        imports = [GAME] if board_id == MICROBIT else [GAME, KIT]
    else:
        paths, imports = [], [*imports, KIT]
    if not manifest.is_computer(board_id):
        paths.append("boot.py")
    paths += manifest.needed_paths(board_id, values, imports)

    def get(form: str, path: str) -> bytes | None:
        return _make(form, path) if prepared is None else prepared.get(f"{form}/{path}")

    files = {}
    for path in paths:
        if compiled and (content := get(_LIBRARY, _compiled_path(path))):
            files[_compiled_path(path)] = content
        else:
            files[path] = get(_LIBRARY, path) or b""
    processor = native.processor_for(board_id, prod(manifest.setup_of(board_id, values).size))
    is_switched_off = "native" in values and "native" not in manifest.switched_on(values)
    if processor and not is_switched_off and (content := get(processor, _NATIVE)):
        files[_NATIVE] = content
    return files


def prepare() -> Prepared:
    """Make every file that a bundle can hold, for a place where the tools cannot run."""
    sources = manifest.sources().keys() - {_NATIVE_SOURCE}
    parts = [(_LIBRARY, path) for source in sources for path in (source, _compiled_path(source))]
    parts += [(processor, _NATIVE) for processor in native.PROCESSORS]
    return {f"{form}/{path}": made for form, path in sorted(parts) if (made := _make(form, path))}


def _compiled_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


@cache
def _make(form: str, path: str) -> bytes | None:
    """Return a file, or None if it cannot have that form."""
    source_path = path.replace(".mpy", ".py")
    source = manifest.sources()[source_path]
    notices = b"".join(re.findall(rb"# SPDX-.*\n", source))  # a driver's copyright and licence
    if path == source_path:
        small = _minified(path)
        return small and notices + small
    if not (path.startswith("lib/") and bytecode.has_compiler()):
        return None
    name = source_path.removeprefix("lib/")
    if path == _NATIVE:  # as it is, since viper reads the annotations
        return bytecode.compile_module(name, source, f"-march={form}")
    if small := _minified(source_path):  # a board reads no further than the code
        return bytecode.compile_module(name, small, _NO_LINE_TABLES) + notices
    return None


def _minified(path: str) -> bytes:
    from ledlife_tools import minify  # which a browser lacks

    if path.startswith("lib/adafruit_"):
        return minify.minify_library(manifest.sources()[path])
    return _minified_firmware()[path]


@cache
def _minified_firmware() -> dict[str, bytes]:
    from ledlife_tools import minify

    ours = {path: text for path, text in manifest.sources().items() if "adafruit_" not in path}
    ours.pop(_NATIVE_SOURCE, None)
    return minify.minify_package(ours)
