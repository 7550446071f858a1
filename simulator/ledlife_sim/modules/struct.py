"""`struct`, with a 32-bit processor's sizes. It takes text or any buffer for an "s"."""

import re
import struct
from functools import lru_cache
from types import ModuleType
from typing import Any

from ledlife_sim.modules import module
from ledlife_sim.modules.checks import as_bytes

_LAYOUT = re.compile(r"[@<>!]?(\d*[bBhHiIlLqQefdsxP])*")
_SAME_SIZE_EVERYWHERE = str.maketrans("lLP", "iII")


def struct_module() -> ModuleType:
    functions = calcsize, pack, pack_into, unpack, unpack_from
    return module("struct", **{function.__name__: function for function in functions})


@lru_cache(maxsize=256)
def _compiled(layout: str) -> struct.Struct:
    if not _LAYOUT.fullmatch(layout):
        raise ValueError("bad typecode")
    return struct.Struct(layout.translate(_SAME_SIZE_EVERYWHERE))


def calcsize(layout: str, /) -> int:
    return _compiled(layout).size


def pack(layout: str, /, *values: Any) -> bytes:
    items = [each if isinstance(each, int | float) else as_bytes(each) for each in values]
    try:
        return _compiled(layout).pack(*items)
    except struct.error as error:
        count = len(unpack(layout, bytes(calcsize(layout))))
        if len(values) != count:
            raise ValueError(f"values length must be {count}") from None
        is_too_large = re.search("range|requires", str(error))
        raise (OverflowError if is_too_large else TypeError)(str(error)) from None


def pack_into(layout: str, buffer: Any, offset: int, /, *values: Any) -> None:
    _part(buffer, offset, calcsize(layout))[:] = pack(layout, *values)


def unpack(layout: str, data: Any, /) -> tuple[Any, ...]:
    if len(data := as_bytes(data)) != calcsize(layout):
        raise RuntimeError("buffer size must match format")
    return _compiled(layout).unpack(data)


def unpack_from(format: str, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    data = buffer.encode() if isinstance(buffer, str) else buffer
    return _compiled(format).unpack(_part(data, offset, calcsize(format)))


def _part(buffer: Any, offset: int, size: int) -> memoryview:
    """A negative offset counts from the end."""
    whole = memoryview(buffer).cast("B")
    start = offset + len(whole) if offset < 0 else offset
    if not 0 <= start <= len(whole) - size:
        raise RuntimeError("buffer too small")
    return whole[start : start + size]
