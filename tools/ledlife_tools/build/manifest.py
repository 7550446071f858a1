"""Says which modules a board needs, by following imports from its program and its displays.

A module that is not always needed says when it is, in a line such as `NEEDED_BY = ("fade",)`:

    trail, fade     that look is switched on, and the display can show it
    another setting it is set, and not switched off
    stir            LIFE_THEN says so
    text, shake     as settings, or a program uses that part of `Kit`
    sound, i2c      a program plays a tone, or asks for the bus
    ring-tiles      LIFE_TILES is for the boards of a ring, and then `tiles` does not hold
    colour          the display has colours
    wires           the display is not the board's own scanned LEDs
    computer        the board is a Raspberry Pi computer
    room            the board is no micro:bit

A micro:bit gets only what it needs, and one display. Boards with room get everything else too, and
every display that they can drive. A module that says `IS_MACHINE_CODE = True` is never sent as
source: `bundle` compiles it for the boards that can use it.
"""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from ledlife.system.settings import PARSERS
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
AFTER_A_MISTAKE = "lib/ledlife/mistake.py"  # a program, which CircuitPython runs by this path
_LOOKS = {"trail", "fade"}
_NEVER_A_MICROBIT = {"room", "computer"}
# Each member of `Kit` that needs a part of its own, and that part.
_KIT_PARTS = {"text": "text", "scroll": "text", "tone": "sound", "shake": "shake", "i2c": "i2c"}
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
    return not needed_by or not _NEVER_A_MICROBIT.issuperset(needed_by)


def needed_paths(board_id: str, values: Mapping[str, object], imports: Iterable[str]) -> list[str]:
    """Return the files in lib/ for a program that has these imports, given its valid settings."""
    setup, board = setup_of(board_id, values), known_board(board_id)
    imports = [*imports]
    features = _features(setup, values, imports)
    displays = [setup.model.name]
    if board_id != MICROBIT:
        displays = displays_for(setup.board, on_named_pins=True)

    def is_needed(needed_by: Collection[str]) -> bool:
        if board_id == MICROBIT:
            return not features.isdisjoint(needed_by)
        return is_computer(board_id) or {*needed_by} != {"computer"}

    waiting = [name for name in imports if name.startswith("ledlife")]  # the rest are the user's
    waiting += [DRIVERS[name].__name__ for name in displays]
    paths = set()
    while waiting:
        module = waiting.pop()
        if module.startswith("adafruit_") and board_id == MICROBIT and "tiles" in features:
            continue  # a wall of backpacks starts without their driver, for which there is no room
        path, is_built_in = path_of(module), board and module.split(".")[0] in board.modules
        if not path or path in paths or is_built_in or path in machine_code_paths():
            continue
        needed_by = _declared(sources()[path], "NEEDED_BY")
        if not needed_by or is_needed(needed_by):
            paths.add(path)
            waiting += [module.rpartition(".")[0], *imports_of(sources()[path])]
    if KIT in imports and not is_computer(board_id):
        paths.add(AFTER_A_MISTAKE)
    return sorted(paths)


def _features(setup: Setup, values: Mapping[str, object], imports: Collection[str]) -> set[str]:
    parsed = {key: PARSERS[key](str(values[key])) for key in values.keys() & PARSERS.keys()}
    features = {key for key, value in parsed.items() if value and key not in _LOOKS}
    features |= {*setup.looks, parsed.get("then", "")}
    features |= {part for member, part in _KIT_PARTS.items() if f"{KIT}.Kit.{member}" in imports}
    features |= {"colour"} if setup.model.is_colour else set()
    if "ring" in features and "tiles" in features:
        features ^= {"tiles", "ring-tiles"}
    return features | (set() if setup.model.name == "scanned" else {"wires"})


def features_of(values: Mapping[str, object]) -> set[str]:
    """Return the words of `NEEDED_BY` that hold for the game on a micro:bit."""
    return _features(setup_of(MICROBIT, values), values, ())


def kit_members() -> set[str]:
    """Return what `imports_of` finds in a program that uses every part of `Kit`."""
    return {f"{KIT}.Kit.{member}" for member in _KIT_PARTS}


@cache
def imports_of(source: bytes) -> frozenset[str]:
    """Return each name that the source may import. `from a import b` gives "a" and "a.b".

    A member of `Kit` that imports a part counts too, on whatever object it may be.
    """
    names = {f"{KIT}.Kit.{name}" for name in _members_in(_parse(source)) if name in _KIT_PARTS}
    for node in _evaluated(_parse(source)):
        match node:
            case ast.Import(aliases):
                names.update(alias.name for alias in aliases)
            case ast.ImportFrom(str(module), aliases, 0):
                names.update([module, *(f"{module}.{alias.name}" for alias in aliases)])
    return frozenset(names)


def _members_in(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(_, name) | ast.keyword(str(name)):
                yield name
            case ast.Call(ast.Name("Kit") | ast.Attribute(_, "Kit"), [_]):
                yield "shake"  # its only parameter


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
