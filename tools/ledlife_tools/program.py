"""The user's own program, which `sim --code` and `flash --code` use as code.py."""

import traceback
from pathlib import Path

from ledlife_sim import FirmwareError
from ledlife_tools.errors import UserError

_MAX_KB = 256


def read_program(path: Path) -> bytes:
    """Return the source, less any byte-order mark, which CircuitPython cannot compile."""
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_KB * 1024 + 1)
    except OSError as error:
        raise UserError(f"cannot read {str(path)!r}: {error.strerror}") from None
    if len(content) > _MAX_KB * 1024:
        raise UserError(f"{str(path)!r} is over the limit of {_MAX_KB} KB: is it a Python program?")
    try:
        return content.decode("utf-8-sig").encode()
    except UnicodeDecodeError:
        raise UserError(f"{str(path)!r} is not UTF-8 text: save it as UTF-8") from None


def describe_fault(error: FirmwareError, path: Path) -> str:
    """Name the mistake and the program's own line, even if the library is what raised it."""
    cause = error.__cause__
    if cause is None:
        return f"{path}: {error}"
    frames = traceback.extract_tb(cause.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == "code.py"), None)
    message = str(cause)
    if isinstance(cause, SyntaxError) and cause.filename == "code.py":
        line, message = cause.lineno, cause.msg
    place = f"{path}, line {line}" if line else path
    return " ".join(f"{place}: {type(cause).__name__}: {message}".splitlines()).rstrip(": ")
