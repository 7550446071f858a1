"""What a board refuses and a desktop takes. The simulator, `flash` and the page share this."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from ledlife_sim.board.boards import Board
from ledlife_sim.dialect.darkness import dark_ending, dark_sleeps, shows_anything
from ledlife_sim.dialect.methods import enforce, missing_methods
from ledlife_sim.dialect.syntax import refused_syntax
from ledlife_sim.sources import UNPARSABLE, imports_in, libraries_for, without_warnings

IDLE = "__idle__"  # a built-in name, which `while True: pass` calls


@dataclass(frozen=True, order=True)
class Problem:
    path: str  # on the drive
    line: int
    message: str


def is_small_build(board: Board) -> bool:
    return board.board_id == "microbit_v2"


def is_users(path: str) -> bool:
    """The firmware has tests of its own for this, and is too large to read at each start."""
    return path.endswith(".py") and not path.startswith("lib/ledlife/")


def as_on_board(source: bytes, path: str, is_small: bool) -> ast.Module:
    """Parse as a board does. The code then needs `checks` and `IDLE` among its built-in names."""
    tree = ast.parse(source, path)
    for line, complaint in refused_syntax(tree, source, is_small):
        text = source.splitlines()[line - 1].decode(errors="replace")
        raise SyntaxError(complaint, (path, line, None, text))
    enforce(tree, is_small)
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name()], ast.Call(ast.Name("const"), [value], [])):
                node.value = value  # the compiler knows `const`, so it needs no import
            case ast.While(ast.Constant(True | 1), [ast.Pass() | ast.Expr(ast.Constant()) as body]):
                call = ast.Expr(ast.Call(ast.Name(IDLE, ast.Load()), [], []))
                node.body = [ast.fix_missing_locations(ast.copy_location(call, body))]
    return tree


def find_problems(files: Mapping[str, bytes], board: Board, is_scanned: bool) -> list[Problem]:
    """Read a program, without running it. `is_scanned` says that its LEDs are a micro:bit's own."""
    trees, found = {}, []
    for path in filter(is_users, files):
        try:
            with without_warnings():
                trees[path] = ast.parse(files[path], path)
                compile(trees[path], path, "exec", dont_inherit=True)
        except UNPARSABLE as error:
            line, message = getattr(error, "lineno", 1), getattr(error, "msg", error)
            found.append(Problem(path, line or 1, f"{type(error).__name__}: {message}"))
    if not board.is_linux:
        found += _refusals(trees, files, board)
    if is_scanned:
        found += _darkness(trees, files)
    return sorted(set(found))


def _refusals(
    trees: Mapping[str, ast.Module], files: Mapping[str, bytes], board: Board
) -> Iterator[Problem]:
    @cache
    def is_defined(name: str) -> bool:
        libraries = libraries_for({path: files[path] for path in trees}, board)
        mentioning = (ast.parse(text) for text in libraries.values() if name.encode() in text)
        return any(_defines(tree, name) for tree in (*trees.values(), *mentioning))

    is_small = is_small_build(board)
    for path, tree in trees.items():
        for line, complaint in refused_syntax(tree, files[path], is_small):
            yield Problem(path, line, "SyntaxError: " + complaint)
        # A library may use a method on a path that only a desktop takes.
        if not path.startswith("lib/adafruit_"):
            for line, complaint in missing_methods(tree, is_small, is_defined):
                yield Problem(path, line, "AttributeError: " + complaint)


def _defines(tree: ast.Module, name: str) -> bool:
    for node in ast.walk(tree):
        match node:
            case (
                ast.FunctionDef(given)
                | ast.AsyncFunctionDef(given)
                | ast.ClassDef(given)
                | ast.Name(given, ast.Store())
                | ast.Attribute(_, given, ast.Store())
                | ast.alias(asname=str(given))
                | ast.Constant(str(given))  # for setattr or namedtuple
            ) if given == name:
                return True
    return False


def _darkness(trees: Mapping[str, ast.Module], files: Mapping[str, bytes]) -> Iterator[Problem]:
    own = {path: tree for path, tree in trees.items() if not path.startswith("lib/")}
    imported = {each.name for path in own for each in imports_in(path, files[path])}
    if "ledlife.kit" in imported and any(map(shows_anything, own.values())):
        for path, tree in own.items():
            is_main = path == "code.py"
            for found in (*dark_sleeps(tree, is_main), *(dark_ending(tree) if is_main else ())):
                yield Problem(path, *found)
