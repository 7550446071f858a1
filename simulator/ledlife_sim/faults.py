"""How an exception in a simulated program reaches the person who wrote it."""

import linecache
import os
import traceback
from collections.abc import Iterable, Mapping, Sequence
from types import FrameType, TracebackType

from ledlife_sim.board.libraries import installed_library


class FirmwareError(Exception):
    """An exception ended boot.py or code.py. It is this one's cause.

    If the firmware restarted itself, the machine is still running. If it failed at power-up there
    is no machine to ask, and `printed` has what it said until then.
    """

    printed: Sequence[str] = ()


def as_firmware_error(
    error: BaseException, sources: Mapping[str, bytes], origins: Mapping[str, str]
) -> FirmwareError:
    """`sources` are the files that ran, and `origins` say where on the computer some came from."""
    steps = list(traceback.walk_tb(error.__traceback__))
    for path in {frame.f_code.co_filename for frame, _ in steps} & sources.keys():
        _let_tracebacks_quote(path, sources[path])
    if isinstance(error, SyntaxError) and error.filename and error.filename in sources:
        error.text = _line_of(
            sources[error.filename], error.lineno or 1
        )  # Python's is another file's
    error.with_traceback(_from_the_drive_on(error.__traceback__))
    places = places_on_drive(error)
    message = error.msg if isinstance(error, SyntaxError) else error
    at = " at {}:{}".format(*places[-1]) if places else ""
    fault = FirmwareError(f"{type(error).__name__}{at}: {message}")
    fault.__cause__ = error
    if place := users_place(error):
        path, line = place
        quoted = _line_of(sources.get(path, b""), line).strip()
        fault.add_note(f"{origins.get(path, path)}, line {line}: {quoted}")
    return fault


def places_on_drive(error: BaseException) -> list[tuple[str, int]]:
    """Return each file of the board's and its line that the error has passed, outermost first."""
    steps = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in steps]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    return [place for place in places if _is_on_drive(place[0])]


def users_place(error: BaseException) -> tuple[str, int] | None:
    """Return the last place in the user's own files, even if a library is what raised it."""
    places = [place for place in places_on_drive(error) if not _is_library(place[0])]
    return places[-1] if places else None


def as_a_board_prints(error: BaseException) -> str:
    lines = ["Traceback (most recent call last):"]
    for frame, line in traceback.walk_tb(error.__traceback__):
        if _is_on_drive(path := frame.f_code.co_filename):
            lines.append(f'  File "{path}", line {line}, in {frame.f_code.co_name}')
    if isinstance(error, SyntaxError) and _is_on_drive(error.filename or "<"):
        lines.append(f'  File "{error.filename}", line {error.lineno}')
    message = error.msg if isinstance(error, SyntaxError) else error
    return "\n".join([*lines, f"{type(error).__name__}: {message}\n"])


def traceback_on_drive(frame: FrameType | None) -> TracebackType | None:
    """Return where a program is now, as if it had raised something."""
    stack: Iterable[tuple[FrameType, int]] = traceback.walk_stack(frame) if frame else ()
    trace = None
    for each, line in stack:
        if _is_on_drive(each.f_code.co_filename):
            trace = TracebackType(trace, each, each.f_lasti, line or each.f_code.co_firstlineno)
    return trace


def _line_of(source: bytes, line: int) -> str:
    return b"".join(source.splitlines()[line - 1 : line]).decode(errors="replace")


def _is_library(path: str) -> bool:
    name = path.removeprefix("lib/").partition("/")[0].removesuffix(".py")
    is_known = name == "ledlife" or name.startswith("adafruit_")
    return path.startswith("lib/") and (is_known or bool(installed_library(name)))


def _is_on_drive(path: str) -> bool:
    return not (os.path.isabs(path) or path.startswith("<"))


def _from_the_drive_on(trace: TracebackType | None) -> TracebackType | None:
    first = trace
    while trace and not _is_on_drive(trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    return trace or first


def _let_tracebacks_quote(path: str, source: bytes) -> None:
    """Python would look for the path in the current folder, and quote nothing or another file."""
    lines = [line.decode(errors="replace") + "\n" for line in source.splitlines()]
    linecache.cache[path] = len(source), None, lines, path
