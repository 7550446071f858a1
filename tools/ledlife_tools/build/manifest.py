"""Says which modules a board needs, by following imports from its program and its displays.

A module that is not always needed says when it is, in a line such as `NEEDED_BY = ("fade",)`:

    trail, fade  that look is switched on, and the display can show it
    colour       the display has colours
    computer     the board is a Raspberry Pi computer
    room         the board is no micro:bit

A micro:bit gets only what its settings need, and one display. Boards with room get every look, and
every display that they can drive. A module that says `IS_MACHINE_CODE = True` is never sent as
source: `bundle` compiles it for the boards that can use it.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.firmware import DRIVER_PACKAGES, driver_source, firmware_source
from ledlife_sim.chips import displays_for
from ledlife_sim.chips.model import Setup
from ledlife_sim.setups import set_up
from ledlife_tools.settings.drivers import DRIVERS

MICROBIT = "microbit_v2"
GAME, KIT = "ledlife.main", "ledlife.kit"
# What the manual and the examples have programs import.
PUBLIC = (GAME, KIT, "ledlife.engine", "ledlife.rule", "ledlife.world")
_LOOKS = {"trail", "fade", "colour"}
UNPARSABLE = SyntaxError, ValueError, RecursionError, MemoryError  # the last two, if deeply nested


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


def is_computer(board_id: str) -> bool:
    return board_id.startswith("RASPBERRY_PI")


def module_at(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@cache
def machine_code_paths() -> list[str]:
    return [path for path, text in sources().items() if _declared(text, "IS_MACHINE_CODE")]


def may_go_to_microbit(module: str) -> bool:
    needed_by = _declared(sources()[path_of(module) or ""], "NEEDED_BY")
    return not needed_by or bool(_LOOKS.intersection(needed_by))


def needed_paths(board_id: str, values: Mapping[str, object], imports: Iterable[str]) -> list[str]:
    """Return the files in lib/ for a program that has these imports, given its valid settings."""
    setup, board = setup_of(board_id, values), known_board(board_id)
    if board_id == MICROBIT:
        displays, features = [setup.model.name], {*setup.looks}
        features |= {"colour"} if setup.model.is_colour else set()
    else:
        displays, features = displays_for(setup.board), _LOOKS | {"room"}
        features |= {"computer"} if is_computer(board_id) else set()
    waiting = [name for name in imports if name.startswith("ledlife")]  # the rest are the user's
    waiting += [DRIVERS[name].__name__ for name in displays]
    paths = set()
    while waiting:
        module = waiting.pop()
        path, is_built_in = path_of(module), board and module.split(".")[0] in board.modules
        if not path or path in paths or is_built_in or path in machine_code_paths():
            continue
        needed_by = _declared(sources()[path], "NEEDED_BY")
        if not needed_by or features.intersection(needed_by):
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


@cache
def _declared(source: bytes, name: str) -> Any:
    for statement in _parse(source).body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == name:
            return ast.literal_eval(statement.value)
    return None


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
