"""Merges the files into CircuitPython's HEX for the micro:bit."""

import io
from pathlib import Path

from intelhex import IntelHex, IntelHexError

from ledlife_tools.bytecode import takes_bytecode
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import fat
from ledlife_tools.flashing.discovery import is_microbit_drive
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.identity import download_page, mention_old_version, version_in
from ledlife_tools.flashing.install import write_whole
from ledlife_tools.flashing.request import Request
from ledlife_tools.manifest import MICROBIT

_FILES_START = 0x6F000
_FILES_END = _FILES_START + fat.SECTORS * fat.SECTOR
_MAX_BASE_MB = 4  # all 512 KB of the micro:bit's flash make a HEX of 1.5 MB
_RECORD_BYTES = 16  # some versions of the interface chip's firmware mishandle 32
_END_RECORD = ":00000001FF"
_CURE = f"download the .hex from {download_page(MICROBIT)}"


def write_hex(base: Path, out: Path, request: Request) -> None:
    try:
        memory, version = _read_base(base)
    except OSError as error:
        raise UserError(f"cannot read {base} ({error.strerror}): {_CURE}") from None
    memory.puts(
        _FILES_START, fat.build_image(request.files(MICROBIT, b"", [], takes_bytecode(version)))
    )
    text = io.StringIO()
    memory.write_hex_file(text, byte_count=_RECORD_BYTES)
    try:
        _check_out(base, out)
        write_whole(Folder(out.parent), out.name, text.getvalue().encode(), lambda size: None)
    except OSError as error:
        raise UserError(f"cannot write {out} ({error.strerror}): give -o another place") from None


def _read_base(base: Path) -> tuple[IntelHex, tuple[int, int] | None]:
    with base.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(_MAX_BASE_MB * 2**20 + 1)
    records = text.upper().split()
    if len(text) > _MAX_BASE_MB * 2**20:
        raise UserError(f"{base} is over the limit of {_MAX_BASE_MB} MB: {_CURE}")
    if not records or not records[0].startswith(":"):
        raise UserError(f"{base} is not an Intel HEX file: {_CURE}")
    if _END_RECORD not in records:  # the library would take half a file
        raise UserError(f"{base} is truncated, with no end record: {_CURE}")
    try:
        memory = IntelHex(io.StringIO("\n".join(records)))
    except (IntelHexError, ValueError) as error:
        raise UserError(f"{base} is damaged, or not CircuitPython ({error}): {_CURE}") from None
    segments = memory.segments()
    firmware = b"\0".join(memory.gets(start, end - start) for start, end in segments)
    if MICROBIT.encode() not in firmware:
        raise UserError(f"{base} is not CircuitPython for the micro:bit v2: {_CURE}")
    if any(start < _FILES_END and end > _FILES_START for start, end in segments):
        raise UserError(
            f"{base} overlaps the file system at {_FILES_START:#x}, as a merged HEX does: {_CURE}"
        )
    mention_old_version(MICROBIT, version_in(firmware))
    return memory, version_in(firmware)


def _check_out(base: Path, out: Path) -> None:
    if not out.parent.is_dir():
        raise UserError(f"there is no folder {out.parent}: make it, or give -o another place")
    if out.exists() and (not out.is_file() or out.samefile(base)):
        raise UserError(f"{out} is the base, or not a plain file: give -o a name such as life.hex")
    if is_microbit_drive(out.parent):
        raise UserError("the MICROBIT drive keeps no files: give -o another place, then drag it on")
