"""Judges whether the user's own copy of an Adafruit driver can serve the game. It is never run."""

import ast
import io
from pathlib import PurePosixPath

from ledlife_tools.build.bytecode import MAGIC
from ledlife_tools.build.manifest import UNPARSABLE

# The names that a copy has if it is new enough and whole. The last one stands at its very end.
_SIGNS = {
    "ht16k33": {"HT16K33", "list", "_get_buffer"},  # older ones take no list of addresses
    "i2c_device": {"I2CDevice", "write_then_readinto", "__probe_for_device"},
}
_MAX_BYTES = 64 * 1024  # far more than any module of either driver
_NUMBERED_NAMES = {108: "list"}  # a .mpy file gives the commonest names by number
_FIRST_SIZED_CONSTANT, _TEXTS, _TUPLE = 5, (5, 6), 10


def can_serve(path: str, content: bytes) -> bool:
    if len(content) > _MAX_BYTES:
        return False
    try:
        names = _names_in_bytecode(content) if path.endswith(".mpy") else _names_in_source(content)
    except UNPARSABLE:
        return False
    return _SIGNS.get(PurePosixPath(path).stem, set()) <= names


def _names_in_source(content: bytes) -> set[str]:
    tree = ast.parse(content.decode())  # as text, so that a byte-order mark fails as on a board
    return {getattr(node, field, "") for node in ast.walk(tree) for field in ("id", "name")}


def _names_in_bytecode(content: bytes) -> set[str]:
    """Read to the end of a .mpy file, as the board would. Raise ValueError where it would fail."""
    file = _Bytecode(content)
    if file.take(4)[:2] != MAGIC:
        raise ValueError("another format")
    name_count, constant_count = file.number(), file.number()
    names = {file.name() for _ in range(name_count)}
    for _ in range(constant_count):
        file.skip_constant()
    file.skip_function()
    if file.read(1):
        raise ValueError("damaged")
    return names


class _Bytecode(io.BytesIO):
    def take(self, size: int) -> bytes:
        if size > len(self.getbuffer()) - self.tell():
            raise ValueError("cut short")
        return self.read(size)

    def number(self) -> int:
        value = 0
        while (byte := self.take(1)[0]) & 0x80:  # seven bits a byte, and the top one for "more"
            value = (value | byte & 0x7F) << 7
        return value | byte

    def name(self) -> str:
        size, is_numbered = divmod(self.number(), 2)
        return _NUMBERED_NAMES.get(size, "") if is_numbered else self.take(size + 1)[:-1].decode()

    def skip_constant(self) -> None:
        kind = self.take(1)[0]
        if kind == _TUPLE:
            for _ in range(self.number()):
                self.skip_constant()
        elif kind >= _FIRST_SIZED_CONSTANT:
            self.take(self.number() + (kind in _TEXTS))

    def skip_function(self) -> None:
        size, flags = divmod(self.number(), 8)
        self.take(size)
        for _ in range(self.number() if flags & 4 else 0):  # the functions inside it
            self.skip_function()
