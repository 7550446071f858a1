"""The user's own program, which `sim --code` and `flash --code` use as code.py."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ledlife_sim import FirmwareError
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.settings_file import read_values
from ledlife_sim.dialect import Problem, find_problems, is_users
from ledlife_sim.faults import users_place
from ledlife_sim.setups import set_up
from ledlife_sim.sources import files_beside
from ledlife_tools.build import bytecode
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


def modules_beside(path: Path, board: Board | None) -> dict[str, bytes]:
    """Return the modules that it imports from its folder and its lib/, by their drive paths."""
    read_program(path)  # for its refusals
    try:
        return files_beside(path, board)
    except OSError as error:
        raise UserError(f"cannot read {error.filename!r}: {error.strerror}") from None


def program_problems(
    path: Path,
    files: Mapping[str, bytes],
    board: Board | None,
    settings: Mapping[str, str] | None = None,
) -> list[str]:
    """Name what a board would refuse in `files`, and where it would go dark.

    `path` is where their code.py came from, and `settings` are laid over their settings.toml.
    """
    board = board or BOARDS["pico"]
    values = {**read_values(files.get("settings.toml", b"")), **(settings or {})}
    is_scanned = set_up(board, values).model.name == "scanned"
    problems = find_problems(files, board, is_scanned)
    if not board.is_linux and not any("SyntaxError" in each.message for each in problems):
        problems += _refused_by_compiler(files)
    return [f"{_place(path, each.path, each.line)}: {each.message}" for each in sorted(problems)]


def _refused_by_compiler(files: Mapping[str, bytes]) -> Iterator[Problem]:
    """Where `mpy-cross` is installed, it finds the rare spellings that the simulator does not."""
    for name in files:
        try:
            if is_users(name) and not name.startswith("lib/adafruit_") and bytecode.has_compiler():
                bytecode.compile_module(name, files[name])
        except SyntaxError as error:
            line = re.search(r"line (\d+)", error.msg)
            reason = error.msg.strip().rpartition("Error: ")[2]
            message = f"SyntaxError: CircuitPython cannot compile this: {reason}"
            yield Problem(name, int(line[1]) if line else 1, message)


def describe_fault(error: FirmwareError, path: Path) -> str:
    """Name the mistake and the program's own line, even if the library is what raised it."""
    cause = error.__cause__
    if cause is None:
        return f"{path}: {error}"
    message = cause.msg if isinstance(cause, SyntaxError) else str(cause)
    own = users_place(cause)
    place = _place(path, *own) if own else path
    return " ".join(f"{place}: {type(cause).__name__}: {message}".splitlines()).rstrip(": ")


def _place(program: Path, path_on_drive: str, line: int) -> str:
    path = program if path_on_drive == "code.py" else program.parent / path_on_drive
    return f"{path}, line {line}"
