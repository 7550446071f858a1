"""Talks to CircuitPython's raw REPL over a serial line that may lose bytes.

The micro:bit drops what overflows its 64-byte buffer, and what arrives while it erases its flash.
So each message is shorter than that buffer, and is sent again until the board confirms it. No
message does harm if it is repeated or spoilt: a job is gathered in the board's memory, a checked
piece at a time, and runs only once.
"""

import ast
import errno
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, Protocol

from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.identity import download_page

WAKE_SECONDS = 8.0  # a micro:bit that was just plugged in must start the game before it can stop
RESEND_SECONDS = 0.5
ANSWER_SECONDS = 10.0

_LONG_JOB = 6  # wait this many times longer once the board has started on a job
_TRIES = 5  # to define the functions that check all later messages
_MAX_MESSAGE = 61  # with Ctrl-C and Ctrl-D, a byte less than the buffer
_WAKING_KEYS = 32  # Ctrl-C and Ctrl-A by turns; so few fit in the buffer even if none is read
_CTRL_A, _CTRL_B, _CTRL_C, _CTRL_D = b"\x01", b"\x02", b"\x03", b"\x04"
_BANNER = b"raw REPL; CTRL-B to exit"
_STILL_WORKING = re.compile(rb"OK[^\x04]*\Z")

# On the board, `_b` is the list of pieces, and `_s` makes a checksum. `_p` adds a piece if its
# checksum and its place in the list add up to what the message says.
_CHECKSUM = "_s=lambda b:sum(b,999*len(b));print('checksum')"
_ADD_PIECE = "def _p(s,d):_s(d)+len(_b)==s and _b.append(d);print(len(_b))"
# Those two have no checksum themselves, so they are tried on a bad piece and two good ones.
_TRIAL = "_b=[];_p(0,b'a');_p(1096,b'a');_p(2194,b'ab');print(_b)"
_TRIAL_PASSED = rb"0\s+1\s+2\s+\[b'a', b'ab'\]"
_CLEAR, _CLEARED = "_b=[];print(_b)", rb"\[\]"
_INSTALL, _INSTALLED = "exec(b''.join(_b));print('ready',_x)", rb"ready <[^\r\n]*"
# A job is an expression, then on a new line the bytes that it knows as `_d`.
_RUN_JOB = b"""\
def _x(n):
 global _b,_d,_r
 if _b:
  c,_d=b''.join(_b).split(b'\\n',1);_b=[]
  try:_r=repr((1,eval(c)))
  except Exception as e:_r=repr((0,repr(e)))
 print('job',n,_s(bytes(_r,'utf-8')),_r)"""

# From a board's error numbers to this computer's. FAT gives 13, access denied, for a full folder.
_ERROR_NUMBERS = {13: errno.ENOSPC, 28: errno.ENOSPC, 30: errno.EROFS}


class Line(Protocol):
    """An open serial port. `read` gives up after a moment."""

    @property
    def port(self) -> str | None: ...

    @property
    def in_waiting(self) -> int: ...

    def read(self, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> object: ...


class BoardError(OSError):
    """The code raised an exception on the board."""


class RawRepl:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._job_numbers = count(1)

    def wake(self) -> None:
        """Stop the board's program, and get to the raw REPL from wherever it was."""
        heard = b""
        for key in (_CTRL_C, _CTRL_A) * (
            _WAKING_KEYS // 2
        ):  # spread out, as the game is slow to stop
            self._line.write(key)
            heard += self._listen(re.compile(re.escape(_BANNER)), WAKE_SECONDS / _WAKING_KEYS)
            if _BANNER in heard:
                self._define_functions()
                return
        safe_mode = "start it in safe mode (press reset twice, half a second apart) and flash again"
        install = f"a new micro:bit first needs CircuitPython from {download_page(MICROBIT)}"
        cause = "runs a program that ignores Ctrl-C" if heard else "is silent"
        raise UserError(f"{self._line.port} {cause}: {safe_mode}; {install}")

    def evaluate(self, expression: str, data: bytes = b"") -> Any:
        """Return the value of an expression, in which `_d` is the data. The answer is never run."""
        self._gather(expression.encode("ascii") + b"\n" + data)
        number = next(self._job_numbers)
        for _ in range(3):
            answer = self._send(f"_x({number})", rb"job %d (\d+) ([^\r\n\x04]*)" % number)
            if int(answer[1]) == _checksum(answer[2]):
                break
        else:
            raise self._lost("sent a garbled answer")
        has_worked, value = ast.literal_eval(answer[2].decode(errors="replace"))
        if not has_worked:
            code = re.match(r"OSError\((\d+)", value)
            raise BoardError(code and _ERROR_NUMBERS.get(int(code[1])), value)
        return value

    def reset(self) -> None:
        """Restart the board as its button does, since only that runs boot.py."""
        self._send("import microcontroller as m;print('bye');m.reset()", rb"bye")

    def leave(self) -> None:
        """Let the board's program run again."""
        with suppress(OSError):
            self._line.write(_CTRL_C + _CTRL_B + _CTRL_D)

    def _define_functions(self) -> None:
        for _ in range(_TRIES):
            self._send(_CHECKSUM, rb"checksum")
            self._send(_ADD_PIECE, rb"")
            if self._try_to_send(_TRIAL, _TRIAL_PASSED, 2 * RESEND_SECONDS):
                break
        else:
            raise self._lost("garbles what it is sent")
        self._send(_CLEAR, _CLEARED)
        self._gather(_RUN_JOB)
        self._send(_INSTALL, _INSTALLED)
        self._send(_CLEAR, _CLEARED)

    def _gather(self, data: bytes) -> None:
        for place, piece in enumerate(_pieces(data)):
            self._send(f"_p({_checksum(piece) + place},{piece!r})", b"%d" % (place + 1))

    def _send(self, message: str, expected: bytes) -> re.Match[bytes]:
        if answer := self._try_to_send(message, expected, ANSWER_SECONDS):
            return answer
        raise self._lost("stopped answering")

    def _try_to_send(
        self, message: str, expected: bytes, patience: float
    ) -> re.Match[bytes] | None:
        """Send a message until the board prints what is expected. Older answers are passed over."""
        confirmation = re.compile(b"OK" + expected + (rb"\r*\n" if expected else rb"\x04\x04"))
        heard = fresh_line = b""
        start = time.monotonic()
        while (waited := time.monotonic() - start) < patience:
            self._line.write(fresh_line + message.encode() + _CTRL_D)
            heard = self._listen(confirmation, RESEND_SECONDS, heard)
            if _STILL_WORKING.search(heard):
                patience = _LONG_JOB * ANSWER_SECONDS
                heard = self._listen(confirmation, _LONG_JOB * RESEND_SECONDS + waited, heard)
            if answer := confirmation.search(heard):
                return answer
            fresh_line = _CTRL_C  # which drops what the board has of the last try
        return None

    def _listen(self, ending: re.Pattern[bytes], seconds: float, heard: bytes = b"") -> bytes:
        deadline = time.monotonic() + seconds
        while not ending.search(heard) and time.monotonic() < deadline:
            heard += self._line.read(self._line.in_waiting or 1)
        return heard

    def _lost(self, cause: str) -> UserError:
        return UserError(
            f"{self._line.port} {cause}: close other programs that use it, "
            "press the board's reset button, and flash again"
        )


def _checksum(data: bytes) -> int:
    return sum(data, 999 * len(data))


def _pieces(data: bytes) -> Iterator[bytes]:
    """Cut the data into pieces whose literals each fit in a message."""
    while data:
        size = _MAX_MESSAGE
        while len(f"_p(12345,{data[:size]!r})") > _MAX_MESSAGE:
            size -= 1
        yield data[:size]
        data = data[size:]
