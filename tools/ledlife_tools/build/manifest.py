"""Says which modules a board needs, by following imports from its program and its displays.

A module that only some settings need names them in a line of its own, `NEEDED_BY = ("fade",)`.
The micro:bit gets such a module only while one of them is on, and one display. Boards with room get
every module that their program can reach, and every display that they can drive.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from ledlife.settings import PARSERS
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.firmware import DRIVER_PACKAGES, driver_source, firmware_source
from ledlife_sim.board.model import Setup
from ledlife_sim.board.setups import set_up
from ledlife_sim.chips import displays_for
from ledlife_tools.settings.drivers import DRIVERS

MICROBIT = "microbit_v2"
GAME, KIT, NATIVE = "ledlife.main", "ledlife.kit", "ledlife.native"
UNPARSABLE = SyntaxError, ValueError, RecursionError, MemoryError  # the last two, if deeply nested

_ON_A_BOARD, _ON_A_COMPUTER = "ledlife.boards.circuitpython", "ledlife.boards.linux"


@cache
def sources() -> dict[str, bytes]:
    """Return the firmware and Adafruit's drivers, by their paths on a board."""
    files = firmware_source()
    for package in DRIVER_PACKAGES:
        files |= driver_source(package)
    return files


def path_of(module: str) -> str | None:
    stem = "lib/" + module.replace(".", "/")
    return next((path for path in (f"{stem}/__init__.py", f"{stem}.py") if path in sources()), None)


def known_board(board_id: str) -> Board | None:
    return next((board for board in BOARDS.values() if board.board_id == board_id), None)


def setup_of(board_id: str, values: Mapping[str, object]) -> Setup:
    return set_up(known_board(board_id), {name: str(value) for name, value in values.items()})


def switched_on(values: Mapping[str, object]) -> set[str]:
    return {name for name, value in values.items() if PARSERS[name](str(value))}


def is_computer(board_id: str) -> bool:
    return board_id.startswith("RASPBERRY_PI")


def needed_paths(board_id: str, values: Mapping[str, object], imports: Iterable[str]) -> list[str]:
    """Return the files in lib/ for a program that has these imports, given its valid settings."""
    left_out = {NATIVE, _ON_A_BOARD if is_computer(board_id) else _ON_A_COMPUTER}
    if board := known_board(board_id):
        left_out |= board.modules  # which it has built in
    paths = set()
    waiting = [name for name in imports if name.startswith("ledlife")]  # the rest are the user's
    waiting += _display_modules(board_id, values)
    while waiting:
        module = waiting.pop()
        path = path_of(module)
        if not path or path in paths or left_out & {module, module.split(".")[0]}:
            continue
        needed_by = _needed_by(sources()[path])
        if board_id != MICROBIT or not needed_by or needed_by & switched_on(values):
            paths.add(path)
            waiting += [module.rpartition(".")[0], *imports_of(sources()[path])]
    return sorted(paths)


@cache
def imports_of(source: bytes) -> frozenset[str]:
    """Return each name that the source may import. `from a import b` gives "a" and "a.b"."""
    names: set[str] = set()
    for node in _evaluated(_parse(source)):
        match node:
            case ast.Import(aliases):
                names.update(alias.name for alias in aliases)
            case ast.ImportFrom(str(module), aliases, 0):
                names.update([module, *(f"{module}.{alias.name}" for alias in aliases)])
    return frozenset(names)


def _display_modules(board_id: str, values: Mapping[str, object]) -> set[str]:
    setup = setup_of(board_id, values)
    names = [setup.model.name] if board_id == MICROBIT else displays_for(setup.board)
    return {DRIVERS[name].__name__ for name in names}


def _needed_by(source: bytes) -> set[str]:
    for statement in _parse(source).body:
        match statement:
            case ast.Assign([ast.Name("NEEDED_BY")], names):
                return set(ast.literal_eval(names))
    return set()


@cache
def _parse(source: bytes) -> ast.Module:
    """Parse a file. Of a user's program with a mistake in it, keep the lines that stand alone."""
    with suppress(*UNPARSABLE):
        return ast.parse(source)
    statements = []
    for line in source.splitlines():
        with suppress(*UNPARSABLE):
            statements += ast.parse(line.strip()).body
    return ast.Module(statements, [])


def _evaluated(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the statements that a board may run."""
    yield node
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        children = node.orelse
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _evaluated(child)
