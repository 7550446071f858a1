"""Follows a program's imports, to the modules beside it and the libraries that pip installed."""

import ast
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.libraries import library_drive
from ledlife_sim.board.real_modules import frozen_libraries, real_modules

UNPARSABLE = SyntaxError, ValueError, RecursionError, MemoryError  # the last two, if deeply nested

Reader = Callable[[str], bytes | None]  # the file at a path of the drive, if there is one

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # some editors write it, and CircuitPython cannot compile it
_CATCH_A_FAILED_IMPORT = {"ImportError", "ModuleNotFoundError", "Exception"}


@dataclass(frozen=True)
class Import:
    name: str  # `from a import b` gives both "a" and "a.b"
    is_optional: bool  # the program catches its failure


def without_warnings() -> AbstractContextManager[None]:
    """A board compiles `x is 5` or "\\d" in silence, and Python does not."""
    return warnings.catch_warnings(action="ignore")


def read_source(path: Path) -> bytes:
    return path.read_bytes().removeprefix(_BYTE_ORDER_MARK)


def files_beside(program: Path, board: Board | None) -> dict[str, bytes]:
    """Return the modules that it imports from its folder and its lib/, by their drive paths."""

    def read(path: str) -> bytes | None:
        is_own = path != "code.py" and (program.parent / path).is_file()
        return read_source(program.parent / path) if is_own else None

    return follow_imports({"code.py": read_source(program)}, read, board)


def libraries_for(files: Mapping[str, bytes], board: Board | None) -> dict[str, bytes]:
    """Return the modules from pip that these files import, and do not include."""
    own = {_module_at(path).partition(".")[0] for path in files}

    def read(path: str) -> bytes | None:
        name = _module_at(path).partition(".")[0]
        if name in own:
            return None
        library = library_drive(name, ignores_case=not (board and board.is_linux))
        return library.read(path) if library.find(path) else None

    return follow_imports(files, read, board)


def unresolved_imports(files: Mapping[str, bytes], board: Board | None) -> list[str]:
    """Return the top-level names that these files need, and that are to be found nowhere."""
    files = {**files, **libraries_for(files, board)}
    found = {_module_at(path).partition(".")[0] for path in files}
    wanted = {
        each.name.partition(".")[0]
        for path, source in files.items()
        for each in imports_in(path, source)
        if not each.is_optional
    }
    found.update(frozen_libraries(board) if board else ())
    return sorted(name for name in wanted - found if not _is_provided(name, board))


def follow_imports(
    files: Mapping[str, bytes], read: Reader, board: Board | None
) -> dict[str, bytes]:
    """Return the further files that these import, directly or through each other."""
    found: dict[str, bytes] = {}
    waiting = list(files.items())
    seen: set[str] = set()
    while waiting:
        for each in imports_in(*waiting.pop()):
            parts = each.name.split(".")
            for name in (".".join(parts[:count]) for count in range(1, len(parts) + 1)):
                if name not in seen and not _is_provided(parts[0], board):
                    seen.add(name)
                    if (file := _find(name, read)) and file[0] not in files:
                        found[file[0]] = file[1]
                        waiting.append(file)
    return dict(sorted(found.items()))


@lru_cache(maxsize=256)
def imports_in(path: str, source: bytes) -> tuple[Import, ...]:
    if not path.endswith(".py"):
        return ()
    package = path.removeprefix("lib/").split("/")[:-1]
    return tuple(_imports_below(_parse(source), package, False))


def _is_provided(name: str, board: Board | None) -> bool:
    board = board or BOARDS["pico"]
    is_standard = board.is_linux and name in sys.stdlib_module_names
    return name == "ledlife" or is_standard or name in real_modules(board)


def _module_at(path: str) -> str:
    return path.removeprefix("lib/").rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def _find(name: str, read: Reader) -> tuple[str, bytes] | None:
    """Look for a module in the order that a board does."""
    for folder in ("", "lib/"):
        for ending in ("/__init__.py", "/__init__.mpy", ".py", ".mpy"):
            path = folder + name.replace(".", "/") + ending
            if (content := read(path)) is not None:
                return path, content
    return None


def _parse(source: bytes) -> ast.Module:
    """Of a file with a mistake in it, keep the lines that stand alone."""
    with suppress(*UNPARSABLE), without_warnings():
        return ast.parse(source)
    statements = []
    for line in source.splitlines():
        with suppress(*UNPARSABLE), without_warnings():
            statements += ast.parse(line.strip()).body
    return ast.Module(statements, [])


def _imports_below(node: ast.AST, package: list[str], is_optional: bool) -> Iterator[Import]:
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import(aliases):
            yield from (Import(alias.name, is_optional) for alias in aliases)
        case ast.ImportFrom(module, aliases, level):
            parents = package[: max(0, len(package) + 1 - level)] if level else []
            if base := ".".join([*parents, module] if module else parents):
                yield Import(base, is_optional)
                names = (alias.name for alias in aliases if alias.name != "*")
                yield from (Import(f"{base}.{name}", True) for name in names)
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
            children = list(node.orelse)
        case ast.Try():
            is_optional = is_optional or catches(node, _CATCH_A_FAILED_IMPORT)
            children = list(_until_typing(node.body)) + children[len(node.body) :]
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _imports_below(child, package, is_optional)


def _until_typing(statements: list[ast.stmt]) -> Iterator[ast.AST]:
    """A board has no `typing`, so libraries put the imports that only annotate after that one."""
    for statement in statements:
        match statement:
            case ast.ImportFrom("typing") | ast.Import([ast.alias("typing")]):
                return
        yield statement


def catches(statement: ast.Try, errors: set[str]) -> bool:
    """Does it have a bare `except`, or one that names any of these?"""
    return any(
        handler.type is None
        or any(isinstance(part, ast.Name) and part.id in errors for part in ast.walk(handler.type))
        for handler in statement.handlers
    )
