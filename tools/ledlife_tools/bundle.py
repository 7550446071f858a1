"""Makes the files that the manifest names: minified, and compiled where the board can take that."""

from collections.abc import Iterable, Mapping
from functools import cache

from ledlife_tools import bytecode, manifest
from ledlife_tools.manifest import GAME, KIT, MICROBIT

# Each file as `prepare` made it, by "form/path". With these a bundle needs no minifier or compiler.
Prepared = Mapping[str, bytes]

_LIBRARY = "library"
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
    return files


def prepare() -> Prepared:
    """Make every file that a bundle can hold, for a place where the tools cannot run."""
    paths = [form for path in manifest.sources() for form in (path, _compiled_path(path))]
    return {f"{_LIBRARY}/{path}": made for path in paths if (made := _make(_LIBRARY, path))}


def _compiled_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


@cache
def _make(form: str, path: str) -> bytes | None:
    """Return a file, or None if it has no such form."""
    from ledlife_tools import minify  # which a browser lacks

    source_path = path.replace(".mpy", ".py")
    source = manifest.sources()[source_path]
    if source_path == manifest.path_of(manifest.NATIVE):
        return None
    notices = b"".join(line + b"\n" for line in source.splitlines() if line.startswith(b"# SPDX-"))
    if not source_path.startswith("lib/adafruit_"):
        small = _firmware()[source_path]
    else:
        small = minify.minify_library(source)
    if path == source_path:
        return small and notices + small
    if not (small and path.startswith("lib/") and bytecode.has_compiler()):
        return None
    # A board reads no further than the code, so a driver's notices can follow it.
    return (
        bytecode.compile_module(source_path.removeprefix("lib/"), small, _NO_LINE_TABLES) + notices
    )


@cache
def _firmware() -> dict[str, bytes]:
    from ledlife_tools import minify

    native = manifest.path_of(manifest.NATIVE)
    ours = {path: text for path, text in manifest.sources().items() if "adafruit_" not in path}
    return minify.minify_package({path: text for path, text in ours.items() if path != native})
