"""Tries the user's program before it is flashed.

A failure is only a warning, since the program may use hardware that the simulator lacks.
"""

import re
import sys
import tempfile
from pathlib import Path

from ledlife_sim import FirmwareError, Machine
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.watchdog import watchdog
from ledlife_tools.build import bytecode
from ledlife_tools.program import describe_fault

_TRIAL_MS = 2000


def try_program(path: Path, board: Board | None, files: dict[str, bytes]) -> None:
    """Boot the very files that the board will get, and say what goes wrong."""
    board = board or BOARDS["pico"]
    fault = _fault_in_simulator(path, board, files)
    if not fault and not board.is_linux:
        fault = _fault_in_syntax(path, files["code.py"])
    if fault:
        print(f"ledlife: warning: {fault}. It is flashed all the same.", file=sys.stderr)


def _fault_in_simulator(path: Path, board: Board, files: dict[str, bytes]) -> str | None:
    try:
        with (
            tempfile.TemporaryDirectory() as empty_drive,
            watchdog() as guard,
            Machine(board, drive=empty_drive, files=files) as machine,
        ):
            guard(machine)
            machine.wait(_TRIAL_MS)
    except FirmwareError as error:
        return f"the program failed in the simulator, at {describe_fault(error, path)}"
    return None


def _fault_in_syntax(path: Path, source: bytes) -> str | None:
    """The simulator takes all of Python's syntax, and a board does not."""
    try:
        if bytecode.has_compiler():
            bytecode.compile_module("code.py", source)
    except SyntaxError as error:
        line = re.search(r"line \d+", error.msg)
        return f"CircuitPython cannot compile {path}" + (f", {line[0]}" if line else "")
    return None
