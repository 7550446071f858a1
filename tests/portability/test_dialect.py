"""Desktop MicroPythons have more than the micro:bit's CircuitPython, so the source is also read."""

import ast
import builtins

import pytest

from ledlife_sim.firmware import firmware_source
from ledlife_tools.bundle import bundle

MODULES = {
    "array", "board", "busio", "digitalio", "gc", "math", "microcontroller", "micropython",
    "neopixel_write", "os", "random", "storage", "struct", "supervisor", "sys", "time",
    "ledlife", "adafruit_bus_device", "adafruit_ht16k33",
}  # fmt: skip
MORE_MODULES = {
    "code.py": {"sysconfig"},  # only when a desktop imports it
    "lib/ledlife/displays/hub75.py": {"displayio", "framebufferio", "rgbmatrix"},
}
BUILTINS = {
    "ArithmeticError", "AssertionError", "AttributeError", "BaseException", "EOFError", "Exception",
    "ImportError", "IndexError", "KeyError", "KeyboardInterrupt", "LookupError", "MemoryError",
    "NameError", "NotImplementedError", "OSError", "OverflowError", "RuntimeError", "StopIteration",
    "SystemExit", "TypeError", "UnicodeError", "ValueError", "ZeroDivisionError", "__import__",
    "__name__", "abs", "all", "any", "bin", "bool", "bytearray", "bytes", "callable", "chr",
    "classmethod", "dict", "dir", "divmod", "enumerate", "exec", "filter", "float", "getattr",
    "hasattr", "hash", "hex", "id", "int", "isinstance", "issubclass", "iter", "len", "list", "map",
    "max", "memoryview", "min", "next", "object", "oct", "open", "ord", "pow", "print", "property",
    "range", "repr", "reversed", "round", "set", "setattr", "sorted", "staticmethod", "str", "sum",
    "super", "tuple", "type", "zip",
}  # fmt: skip
TEXT_METHODS = {
    "count", "endswith", "find", "format", "fromhex", "hex", "index", "isalpha", "isdigit",
    "islower", "isspace", "isupper", "join", "lower", "lstrip", "replace", "rfind", "rindex",
    "rsplit", "rstrip", "split", "startswith", "strip", "upper",
}  # fmt: skip
MISSING_ATTRIBUTES = (
    {name for kind in (str, bytes, int) for name in dir(kind) if name[0] != "_"}
    - TEXT_METHODS
    - {"from_bytes", "to_bytes"}
) | {
    "__cause__", "__class__", "__dict__", "__name__", "cast", "errno", "getenv", "heap_lock",
    "native", "print_exception", "shuffle", "sleep_ms", "ticks_diff", "viper",
}  # fmt: skip
MISSING_OVERLOADS = {f"__{name}__" for name in ("and", "lshift", "mul", "or", "rshift", "xor")}

SOURCE = {path: text for path, text in firmware_source().items() if "linux" not in path}
MINIFIED = {
    path: text
    for board_id in ("microbit_v2", "elecfreaks_picoed", "bpi_bit_s2", "matrixportal_m4", "other")
    for path, text in bundle(board_id).items()
}
source_and_minified = pytest.mark.parametrize("files", [SOURCE, MINIFIED], ids=["source", "small"])


def evaluated(node):
    """Walk the tree, but for annotations and `if TYPE_CHECKING`, which a board never evaluates."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    yield node
    hints = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in hints:
            yield from evaluated(child)


def is_missing(node, modules):
    match node:
        case ast.Import(names):
            return any(alias.name.split(".")[0] not in modules for alias in names)
        case ast.ImportFrom(module):
            return module.split(".")[0] not in modules
        case ast.Name(name):
            return hasattr(builtins, name) and name not in BUILTINS and name != "_"
        case ast.Attribute(attr=name):
            return name in MISSING_ATTRIBUTES
        case ast.FunctionDef(name):
            return name in MISSING_OVERLOADS or bool(node.args.posonlyargs)
        case ast.Call(ast.Name("enumerate"), arguments, keywords):
            return len(arguments + keywords) > 2 or bool(keywords)
        case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()) | ast.Set(items):
            return any(isinstance(item, ast.Starred) for item in items)
        case ast.Dict(keys):
            return None in keys
        case ast.BinOp(left, ast.BitOr(), right):
            return isinstance(left, ast.Dict) or isinstance(right, ast.Dict)
        case ast.Slice(step=extra) | ast.Raise(cause=extra):
            return extra is not None
        case ast.FormattedValue(conversion=conversion):
            return conversion == ord("a")
    return isinstance(node, ast.AsyncFunctionDef | ast.Match | ast.TryStar)


def missing_from(source, modules=MODULES):
    nodes = evaluated(ast.parse(source))
    return [f"{node.lineno}: {ast.unparse(node)}" for node in nodes if is_missing(node, modules)]


@source_and_minified
def test_nothing_is_used_that_the_microbit_lacks(files):
    found = {
        path: missing_from(text, MODULES | MORE_MODULES.get(path, set()))
        for path, text in files.items()
    }
    assert not {path: lines for path, lines in found.items() if lines}


@pytest.mark.parametrize(
    "source",
    [
        "import re",
        "from typing import Any",
        "def f():\n import keypad",
        "frozenset()",
        "raise FileNotFoundError",
        "n.bit_length()",
        "data.decode()",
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
    assert missing_from(source)


@source_and_minified
def test_every_file_compiles(native, drive, files):
    drive().write(files)
    program = f"for path in {[*files]}:\n compile(open(path).read(), path, 'exec')\n print(path)"
    assert native(program) == [*files]
