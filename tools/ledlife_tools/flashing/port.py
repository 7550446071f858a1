"""Opens one of the computer's serial ports."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import serial

from ledlife_tools.errors import UserError
from ledlife_tools.flashing.repl import ANSWER_SECONDS

_BAUD = 115_200


def open_port(port: str) -> serial.Serial:
    try:
        return serial.Serial(
            port, _BAUD, timeout=0.02, write_timeout=ANSWER_SECONDS, exclusive=True
        )
    except (OSError, ValueError) as error:
        raise UserError(_explain_refusal(port, error)) from None


@contextmanager
def watching_the_cable(port: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # it is the standard output that has gone
        raise
    except OSError as error:
        raise UserError(f"{port} failed ({error}): plug the board in again") from None


def _explain_refusal(port: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    denied_by_windows = sys.platform == "win32" and "PermissionError" in str(error)
    if number in (errno.EBUSY, errno.EAGAIN) or denied_by_windows:
        return f"{port} is busy: close the editor, terminal or browser tab that has it open"
    if number == errno.EACCES:
        return f"you may not open {port}: join its group (dialout or uucp), and log in again"
    cause = os.strerror(number) if number else "it is missing, or is no serial port"
    return f"cannot open {port} ({cause}): plug the board in, and leave out --port to find it"
