"""Merges the files into CircuitPython's HEX for the micro:bit."""

import io
from pathlib import Path

from intelhex import IntelHex, IntelHexError

from ledlife_sim.saving import check_outputs, save
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import fat
from ledlife_tools.flashing.firmware_image import Version, image_takes_bytecode
from ledlife_tools.flashing.identity import (
    download_page,
    is_microbit_drive,
    mention_old_version,
    version_in,
    why_source,
)
from ledlife_tools.flashing.request import Request

_FILES_START = 0x6F000
_FILES_END = _FILES_START + fat.SECTORS * fat.SECTOR
_MAX_BASE_MB = 4  # all 512 KB of the micro:bit's flash make a HEX of 1.5 MB
_RECORD_BYTES = 16  # some versions of the interface chip's firmware mishandle 32
_END_RECORD = ":00000001FF"
_ADVICE = f"download the .hex from {download_page(MICROBIT)}"


def write_hex(base: Path, out: Path, request: Request) -> None:
    try:
        with base.open("rb") as file:
            content = file.read(_MAX_BASE_MB * 2**20 + 1)
    except OSError as error:
        raise UserError(f"cannot read {base} ({error.strerror}): {_ADVICE}") from None
    if is_microbit_drive(out.parent):
        raise UserError("the MICROBIT drive keeps no files: give -o another place, then drag it on")
    check_outputs([out], [base, request.code_path, *(loaded.path for loaded in request.patterns)])
    save(out, merge(content, str(base), request))


def merge(base: bytes, name: str, request: Request) -> bytes:
    """Return a HEX that holds the base, which messages call `name`, and the requested files."""
    memory, version = check_base(base, name)
    mention_old_version(MICROBIT, version)
    compiled = image_takes_bytecode(_segments(memory), version)
    files = request.files(
        MICROBIT, compiled=compiled, why_source="" if compiled else why_source(version)
    )
    memory.puts(_FILES_START, fat.build_image(files))
    text = io.StringIO()
    memory.write_hex_file(text, byte_count=_RECORD_BYTES)
    return text.getvalue().encode()


def check_base(content: bytes, base: str) -> tuple[IntelHex, Version | None]:
    """Return the memory and the version of CircuitPython for the micro:bit, or refuse the file."""
    records = content.decode("utf-8-sig", errors="replace").upper().split()
    if len(content) > _MAX_BASE_MB * 2**20:
        raise UserError(f"{base} is over the limit of {_MAX_BASE_MB} MB: {_ADVICE}")
    if not records or not records[0].startswith(":"):
        raise UserError(f"{base} is not an Intel HEX file: {_ADVICE}")
    if _END_RECORD not in records:  # the library would take half a file
        raise UserError(f"{base} is truncated, with no end record: {_ADVICE}")
    try:
        memory = IntelHex(io.StringIO("\n".join(records)))
    except (IntelHexError, ValueError) as error:
        raise UserError(f"{base} is damaged, or not CircuitPython ({error}): {_ADVICE}") from None
    firmware = b"\0".join(_segments(memory).values())
    if MICROBIT.encode() not in firmware:
        raise UserError(f"{base} is not CircuitPython for the micro:bit v2: {_ADVICE}")
    if any(start < _FILES_END and end > _FILES_START for start, end in memory.segments()):
        raise UserError(
            f"{base} overlaps the file system at {_FILES_START:#x}, as a merged HEX does: {_ADVICE}"
        )
    return memory, version_in(firmware)


def _segments(memory: IntelHex) -> dict[int, bytes]:
    return {start: memory.gets(start, end - start) for start, end in memory.segments()}
