"""Python's own built-in names and modules, cut down to what a board has of them."""

import builtins
import collections
import io
import json
import math
import re
from types import ModuleType
from typing import Any

from ledlife_sim.board.boards import Board
from ledlife_sim.modules import module

_MATH = """
    acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite isinf isnan
    ldexp log modf pi pow radians sin sqrt tan trunc
"""
_BUILTINS = """
    ArithmeticError AssertionError AttributeError BaseException BrokenPipeError ConnectionError
    EOFError Ellipsis Exception GeneratorExit ImportError IndentationError IndexError KeyError
    KeyboardInterrupt LookupError MemoryError NameError NotImplementedError OSError OverflowError
    RuntimeError StopIteration SyntaxError SystemExit TimeoutError TypeError UnicodeError ValueError
    ZeroDivisionError __build_class__ abs all any bin bool bytearray bytes callable chr classmethod
    compile dict dir divmod enumerate eval exec filter float getattr globals hasattr hash hex id int
    isinstance issubclass iter len list locals map max memoryview min next object oct ord pow
    property range repr reversed round set setattr slice sorted staticmethod str sum super tuple
    type zip
"""
_FULL_BUILD_BUILTINS = (
    "FutureWarning NotImplemented StopAsyncIteration Warning complex delattr frozenset"
)


def _some(source: ModuleType, names: str) -> dict[str, object]:
    return {name: getattr(source, name) for name in names.split()}


def borrowed_builtins(board: Board) -> dict[str, object]:
    if board.is_linux:
        return dict(vars(builtins))
    return _some(builtins, _BUILTINS + (_FULL_BUILD_BUILTINS if board.has_usb else ""))


def borrowed_modules(board: Board, open_file: object) -> list[ModuleType]:
    containers = "namedtuple OrderedDict deque" if board.has_usb else "namedtuple"
    return [
        module("math", **_some(math, _MATH)),
        module("collections", **_some(collections, containers)),
        module("io", **_some(io, "BytesIO IOBase StringIO"), open=open_file),
        module("re", **_some(re, "compile match search sub")),
        module("json", **_some(json, "load loads"), dump=_dump, dumps=_dumps),
    ]


def _dumps(value: object, /, *, separators: tuple[str, str] | None = None) -> str:
    return json.dumps(value, separators=separators, ensure_ascii=False)


def _dump(value: object, file: Any, /, *, separators: tuple[str, str] | None = None) -> None:
    file.write(_dumps(value, separators=separators))
