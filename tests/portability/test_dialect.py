"""Desktop MicroPythons have more than the micro:bit's CircuitPython, so the source is also read."""

import ast
import builtins
from functools import cache
from pathlib import Path

import pytest

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.firmware import DRIVER_PACKAGES, firmware_source
from ledlife_sim.board.real_modules import real_modules
from ledlife_sim.chips import displays_for
from ledlife_sim.dialect.methods import lacked_by_all
from ledlife_sim.dialect.syntax import refused_syntax
from ledlife_tools.build.bundle import bundle
from ledlife_tools.build.manifest import GAME, KIT, MICROBIT, machine_code_paths, needed_paths

SHIPPED = {"__main__", "ledlife", *DRIVER_PACKAGES}
NOT_REACHED = {
    "code.py": {"sysconfig"},  # imported only on a desktop
    "colours.py": {"bitmaptools"},  # only for a HUB75 panel
    # These are imported only once it has been found.
    **{f"{name}_brush.py": {"bitmapfilter"} for name in ("lookup", "rows", "chain")},
}
EVERY_LOOK = {"trail": "1", "fade": "1", "palette": "fire"}
BUILTINS = {
    "ArithmeticError", "AssertionError", "AttributeError", "BaseException", "EOFError", "Exception",
    "ImportError", "IndexError", "KeyError", "KeyboardInterrupt", "LookupError", "MemoryError",
    "NameError", "NotImplementedError", "OSError", "OverflowError", "RuntimeError", "StopIteration",
    "SystemExit", "TypeError", "UnicodeError", "ValueError", "ZeroDivisionError", "__import__",
    "__name__", "abs", "all", "any", "bin", "bool", "bytearray", "bytes", "callable", "chr",
    "classmethod", "dict", "dir", "divmod", "enumerate", "eval", "exec", "filter", "float",
    "getattr", "hasattr", "hash", "hex", "id", "int", "isinstance", "issubclass", "iter", "len",
    "list", "map", "max", "memoryview", "min", "next", "object", "oct", "open", "ord", "pow",
    "print", "property", "range", "repr", "reversed", "round", "set", "setattr", "sorted",
    "staticmethod", "str", "sum", "super", "tuple", "type", "zip",
}  # fmt: skip
# A user's program may have methods of its own with these names. The firmware lists its own.
MISSING_ATTRIBUTES = (lacked_by_all(is_small=True) - {"release"}) | {
    "fromhex", "hex",
    "__cause__", "__class__", "__dict__", "__name__", "cast", "errno", "getenv", "heap_lock",
    "native", "print_exception", "shuffle", "sleep_ms", "ticks_diff", "viper",
}  # fmt: skip
MISSING_OVERLOADS = {f"__{name}__" for name in ("and", "lshift", "mul", "or", "rshift", "xor")}

CIRCUITPYTHON_BOARDS = {name: board for name, board in BOARDS.items() if not board.is_linux}
SMALLEST_BUILD = real_modules(BOARDS["microbit"])


def every_file(board, form):
    """Yield the path and the text of all that a board may be given, with any of its displays."""
    source = firmware_source()
    for display in displays_for(board) if board.board_id == MICROBIT else [board.display]:
        values = {"display": display, **EVERY_LOOK}
        if form == "source":
            paths = ["code.py", "boot.py", *needed_paths(board.board_id, values, [GAME, KIT])]
            yield from ((path, source[path]) for path in paths if path in source)
        else:
            for imports in (None, [GAME]):
                files = bundle(board.board_id, values, imports=imports)
                yield from ((path, text) for path, text in files.items() if path.endswith(".py"))


both_forms = pytest.mark.parametrize(
    "form", ["source", pytest.param("small", marks=pytest.mark.slow)]
)


def evaluated(node):
    """Walk the tree, but for annotations and `if TYPE_CHECKING`, which a board never evaluates."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    yield node
    if isinstance(node, ast.Try) and "ImportError" in ast.dump(ast.Module(node.handlers, [])):
        imports = ast.Import | ast.ImportFrom  # which the code can then do without
        node.body = [statement for statement in node.body if not isinstance(statement, imports)]
    hints = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in hints:
            yield from evaluated(child)


def is_missing(node, modules):
    match node:
        case ast.Import(names):
            return any(alias.name.split(".")[0] not in modules for alias in names)
        case ast.ImportFrom(module, level=0):  # another is of a neighbouring file
            return module.split(".")[0] not in modules
        case ast.Name(name, ast.Load()):
            return hasattr(builtins, name) and name not in BUILTINS and name != "_"
        case ast.Attribute(ast.Name("bytearray"), "fromhex"):  # which only `bytes` lacks
            return False
        case ast.Attribute(attr=name):
            return name in MISSING_ATTRIBUTES
        case ast.FunctionDef(name):
            return name in MISSING_OVERLOADS
        case ast.Call(ast.Name("enumerate"), arguments, keywords):
            return len(arguments + keywords) > 2 or bool(keywords)
        case ast.BinOp(left, ast.BitOr(), right):
            return isinstance(left, ast.Dict) or isinstance(right, ast.Dict)
        case ast.Slice(step=extra) | ast.Raise(cause=extra):
            return extra is not None
    return False


@cache
def refused_in(source):
    return refused_syntax(ast.parse(source), source, is_small=True)


@cache
def missing_from(source, modules=SMALLEST_BUILD):
    tree, modules = ast.parse(source), modules | SHIPPED
    found = [(one.lineno, ast.unparse(one)) for one in evaluated(tree) if is_missing(one, modules)]
    return [f"{line}: {what}" for line, what in refused_in(source) + found]


@both_forms
@pytest.mark.parametrize(
    "name",
    [
        name if name == "microbit" else pytest.param(name, marks=pytest.mark.slow)
        for name in CIRCUITPYTHON_BOARDS
    ],
)
def test_nothing_is_used_that_the_board_lacks(name, form):
    """Its modules are the board's own. The language is the micro:bit's, for every board."""
    found = {
        f"{path}:{line}"
        for path, text in every_file(BOARDS[name], form)
        for line in missing_from(
            text, real_modules(BOARDS[name]) | NOT_REACHED.get(Path(path).name, set())
        )
    }
    assert not found


def test_every_module_is_checked_on_some_board():
    boards = CIRCUITPYTHON_BOARDS.values()
    checked = {path for board in boards for path, _ in every_file(board, "source")}
    for_linux = {"lib/ledlife/system/linux.py", "lib/ledlife/system/linux_buses.py"}
    assert {*firmware_source()} - checked == {*for_linux, *machine_code_paths()}


def test_a_board_that_can_drive_a_hub75_panel_has_what_paints_it():
    boards = [board for board in BOARDS.values() if "hub75" in displays_for(board)]
    assert boards
    assert all("bitmaptools" in board.modules for board in boards)


@pytest.mark.parametrize(
    "source",
    [
        "import re",
        "from typing import Any",
        "def f():\n import keypad",
        "try:\n import json\nexcept ValueError: pass",
        "frozenset()",
        "raise FileNotFoundError",
        "n.bit_length()",
        "data.decode()",
        "bytes.fromhex(text)",
        "text.partition('=')",
        "text.removeprefix('a')",
        "type(error).__name__",
        "os.getenv('LIFE_RULE')",
        "enumerate(rows, start=1)",
        "text[::-1]",
        "[*rows, 1]",
        "{**settings}",
        "settings | {'speed': 1}",
        "f'{name!a}'",
        "raise ValueError from None",
        "def f(a, /): pass",
        "async def f(): pass",
        "class A:\n def __or__(a, b): pass",
        "@micropython.native\ndef f(): pass",
        "match a:\n case 1: pass",
    ],
)
def test_the_check_finds(source):
    assert missing_from(source.encode())


@pytest.mark.slow
@both_forms
def test_every_file_compiles(native, tmp_path, form):
    boards = CIRCUITPYTHON_BOARDS.values()
    files = sorted({file for board in boards for file in every_file(board, form)})
    for number, (_, text) in enumerate(files):
        (tmp_path / f"{number}.txt").write_bytes(text)
    paths = [path for path, _ in files]
    program = f"for n, path in enumerate({paths}):\n"
    program += " compile(open(f'{n}.txt').read(), path, 'exec')\n print(path)"
    assert native(program) == paths
