"""Talks to CircuitPython's raw REPL over a serial line that has no flow control.

The micro:bit drops what overflows its 64-byte buffer. So no message is longer than that, and none
is sent until the last has been answered: the pace is the board's own, however slow it is.
"""

import ast
import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import serial

from ledlife_tools.errors import UserError
from ledlife_tools.flashing.identity import MICROBIT, download_page

WAKE_SECONDS = 8.0  # a micro:bit that was just plugged in must start the game before it can stop
ANSWER_SECONDS = 10.0

_BAUD = 115_200
_MAX_CODE = 62  # with Ctrl-D, a byte less than the buffer
_KNOCKS = 16  # of two bytes each, so that they all fit in the buffer
_CTRL_A, _CTRL_B, _CTRL_C, _CTRL_D = b"\x01", b"\x02", b"\x03", b"\x04"
_BANNER = b"raw REPL; CTRL-B to exit"
_ANSWER = re.compile(rb"OK([^\x04]*)\x04([^\x04]*)\x04>")  # what it printed, then any traceback


class BoardError(OSError):
    """The code raised an exception on the board. `errno` is set if it was an OSError."""


class RawRepl:
    def __init__(self, line: serial.Serial) -> None:
        self._line = line

    def wake(self) -> None:
        """Stop the board's program, and get to the raw REPL from wherever it was."""
        heard = b""
        for _ in range(_KNOCKS):
            self._line.write(_CTRL_C + _CTRL_A)
            heard += self._listen(re.compile(re.escape(_BANNER)), WAKE_SECONDS / _KNOCKS)
            if _BANNER in heard:
                self.run("pass")  # its answer comes after those to any late knocks
                return
        safe_mode = "start it in safe mode (press reset twice, half a second apart) and flash again"
        install = f"a new micro:bit first needs CircuitPython from {download_page(MICROBIT)}"
        cause = "runs a program that ignores Ctrl-C" if heard else "is silent"
        raise UserError(f"{self._line.port} {cause}: {safe_mode}; {install}")

    def run(self, code: str) -> bytes:
        """Run ASCII code of any length, and return what it printed."""
        if len(code) > _MAX_CODE:
            self.run("_c=b''")
            for piece, _ in pieces("_c+={}", code.encode()):
                self.run(piece)
            code = "exec(_c)"
        self._line.write(code.encode() + _CTRL_D)
        answer = _ANSWER.search(self._listen(_ANSWER, ANSWER_SECONDS))
        if not answer:
            raise self._lost("stopped answering")
        if answer[2].strip():
            last_line = answer[2].decode(errors="replace").strip().splitlines()[-1]
            number = re.match(r"OSError: (?:\[Errno )?(\d+)", last_line)
            raise BoardError(int(number[1]) if number else None, last_line)
        return answer[1]

    def evaluate(self, expression: str) -> Any:
        """Return the value of an expression. What the board prints is parsed, and never run."""
        printed = self.run(f"print(repr({expression}))")
        try:
            return ast.literal_eval(printed.decode().strip())
        except (SyntaxError, ValueError):
            raise self._lost("sent a garbled answer") from None

    def reset(self) -> None:
        """Restart the board as its button does, since only that runs boot.py."""
        self._line.write(b"import microcontroller as m;m.reset()" + _CTRL_D)
        self._listen(re.compile(b"OK"), ANSWER_SECONDS)

    def leave(self) -> None:
        """Let the board's program run again."""
        with suppress(OSError):
            self._line.write(_CTRL_C + _CTRL_B + _CTRL_D)

    def _listen(self, ending: re.Pattern[bytes], seconds: float) -> bytes:
        heard = b""
        deadline = time.monotonic() + seconds
        while not ending.search(heard) and time.monotonic() < deadline:
            heard += self._line.read(self._line.in_waiting or 1)
        return heard

    def _lost(self, cause: str) -> UserError:
        return UserError(
            f"{self._line.port} {cause}: close other programs that use it, "
            "press the board's reset button, and flash again"
        )


def pieces(template: str, data: bytes) -> Iterator[tuple[str, int]]:
    """Yield short commands that each hold some of the data as a literal, and how many bytes."""
    start = 0
    while start < len(data):
        size = min(_MAX_CODE, len(data) - start)
        while len(code := template.format(repr(data[start : start + size]))) > _MAX_CODE:
            size -= 1
        yield code, size
        start += size


@contextmanager
def connect(port: str) -> Iterator[RawRepl]:
    """Open the raw REPL. If anything goes wrong, the board goes back to its own program."""
    try:
        line = serial.Serial(
            port, _BAUD, timeout=0.02, write_timeout=ANSWER_SECONDS, exclusive=True
        )
    except (OSError, ValueError) as error:
        raise UserError(_explain_refusal(port, error)) from None
    with line:
        repl = RawRepl(line)
        try:
            repl.wake()
            yield repl
        except OSError as error:
            repl.leave()
            raise UserError(f"{port} failed ({error}): plug it in again, and flash again") from None
        except BaseException:
            repl.leave()
            raise


def _explain_refusal(port: str, error: Exception) -> str:
    number = getattr(error, "errno", None)
    denied_by_windows = sys.platform == "win32" and "PermissionError" in str(error)
    if number in (errno.EBUSY, errno.EAGAIN) or denied_by_windows:
        return f"{port} is busy: close the editor, terminal or browser tab that has it open"
    if number == errno.EACCES:
        return f"you may not open {port}: join its group (dialout or uucp), and log in again"
    cause = os.strerror(number) if number else "it is missing, or is no serial port"
    return f"cannot open {port} ({cause}): plug the board in, and leave out --port to find it"
