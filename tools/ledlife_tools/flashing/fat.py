"""Builds the micro:bit's file system: a FAT12 volume, laid out as CircuitPython would format it.

sector 0: boot record | 1: the allocation table | 2 to 9: the root folder | 10 to 119: clusters
"""

import re
import struct
from math import ceil

from ledlife_tools.errors import UserError

SECTOR = 512  # and a cluster is one sector
SECTORS = 120

_ROOT_ENTRIES = 128
_CLUSTERS = 110
_FIRST_CLUSTER = 2
_SPARE_CLUSTERS = 1  # CircuitPython writes boot_out.txt at its first start
_LABEL = b"CIRCUITPY  "
_FIXED_DISK, _END_OF_CHAIN = 0xF8, 0xFFF
_VOLUME, _LONG_NAME, _FOLDER, _FILE = 0x08, 0x0F, 0x10, 0x20
_LOWER_CASE, _LAST_PIECE = 0x18, 0x40
_DATE = (2000 - 1980) << 9 | 1 << 5 | 1  # fixed, so that the same files give the same image
# CircuitPython makes this file about 2 s after it first starts, on that date. To find it there
# already, with that very time, saves it the fifth of a second that rewriting a page takes.
_BOOT_OUT, _TWO_SECONDS = "boot_out.txt", 1
_SHORT_NAME = re.compile(r"([a-z0-9_-]{1,8})(?:\.([a-z0-9_-]{1,3}))?")

Tree = dict[str, "bytes | Tree"]


def build_image(files: dict[str, bytes]) -> bytes:
    """Return a volume that holds these files, given by their paths."""
    check_room(files)
    volume = _Volume({_BOOT_OUT: b""} | files)
    table = sum(link << 12 * cluster for cluster, link in enumerate(volume.links))
    return (
        _boot_record()
        + table.to_bytes(SECTOR, "little")
        + volume.root.ljust(32 * _ROOT_ENTRIES, b"\0")
        + bytes(volume.data).ljust(SECTOR * _CLUSTERS, b"\0")
    )


def check_room(files: dict[str, bytes]) -> None:
    needed = len(_Volume(files).data) + _SPARE_CLUSTERS * SECTOR
    if needed > _CLUSTERS * SECTOR:
        has_patterns = any(path.startswith("patterns/") for path in files)
        advice = "fewer or smaller patterns" if has_patterns else "a program that needs less room"
        raise UserError(
            f"the files take {needed:,} bytes and a micro:bit holds {_CLUSTERS * SECTOR:,}: "
            f"flash {advice}"
        )


class _Volume:
    def __init__(self, files: dict[str, bytes]) -> None:
        self.links = [0xF00 | _FIXED_DISK, _END_OF_CHAIN]  # for each cluster, the next of its file
        self.data = bytearray()
        tree: Tree = {}
        for path, content in sorted(files.items()):
            *folders, name = path.split("/")
            branch = tree
            for folder in folders:
                inner = branch.setdefault(folder, {})
                assert isinstance(inner, dict)
                branch = inner
            branch[name] = content
        self.root = _entry(_LABEL, _VOLUME) + self._add_all(tree, 0)

    def _add_all(self, tree: Tree, home: int) -> bytes:
        """Store what is in the folder that starts at cluster `home`, and return its entries."""
        entries = b""
        for number, (name, item) in enumerate(tree.items(), 1):
            pieces, short = _spell(name, number)
            if isinstance(item, bytes):
                entries += pieces + _entry(short, _FILE, self._add_file(item), len(item))
            else:
                entries += pieces + _entry(short, _FOLDER, self._add_folder(item, home))
        return entries

    def _add_file(self, content: bytes) -> int:
        if not content:
            return 0
        first = self._reserve(len(content))
        self._fill(first, content)
        return first

    def _add_folder(self, tree: Tree, parent: int) -> int:
        first = self._reserve(64 + sum(len(_spell(name, 1)[0]) + 32 for name in tree))
        dots = _entry(b".".ljust(11), _FOLDER, first) + _entry(b"..".ljust(11), _FOLDER, parent)
        self._fill(first, dots + self._add_all(tree, first))
        return first

    def _reserve(self, size: int) -> int:
        first, count = len(self.links), ceil(size / SECTOR)
        self.links += [*range(first + 1, first + count), _END_OF_CHAIN]
        self.data += bytes(count * SECTOR)
        return first

    def _fill(self, first: int, content: bytes) -> None:
        start = (first - _FIRST_CLUSTER) * SECTOR
        self.data[start : start + len(content)] = content


def _spell(name: str, number: int) -> tuple[bytes, bytes]:
    """Return the entries that hold a long name, if it needs any, and its 8.3 name."""
    if match := _SHORT_NAME.fullmatch(name):
        return b"", f"{match[1]:8}{match[2] or '':3}".upper().encode()
    short = f"LF~{number:<8}".encode()
    checksum = 0
    for byte in short:
        checksum = ((checksum >> 1 | checksum << 7) + byte) & 0xFF
    text = name.encode("utf-16-le")
    count = ceil(len(text) / 26)
    text = (text + b"\0\0").ljust(26 * count, b"\xff")
    pieces = b""
    for index in reversed(range(count)):
        part = text[26 * index : 26 * index + 26]
        order = index + 1 | (_LAST_PIECE if index == count - 1 else 0)
        pieces += struct.pack(
            "<B10sBxB12s2x4s", order, part[:10], _LONG_NAME, checksum, part[10:22], part[22:]
        )
    return pieces, short


def _entry(short: bytes, kind: int, cluster: int = 0, size: int = 0) -> bytes:
    case = 0 if kind == _VOLUME or short.startswith(b".") else _LOWER_CASE
    made = changed = _TWO_SECONDS, _DATE
    return struct.pack("<11sBBxHH4xHHHI", short, kind, case, *made, *changed, cluster, size)


def _boot_record() -> bytes:
    reserved_sectors = tables = sectors_a_table = sectors_a_cluster = 1
    layout = struct.pack(
        "<HBHBHHBH",
        *(SECTOR, sectors_a_cluster, reserved_sectors, tables),
        *(_ROOT_ENTRIES, SECTORS, _FIXED_DISK, sectors_a_table),
    )
    geometry = struct.pack("<HH8x", 63, 255)  # sectors a track and heads: unused, but not to be 0
    identity = struct.pack("<BxB4s11s8s", 0x80, 0x29, b"LIFE", _LABEL, b"FAT12   ")
    record = b"\xeb\xfe\x90MSDOS5.0" + layout + geometry + identity
    return record.ljust(SECTOR - 2, b"\0") + b"\x55\xaa"
