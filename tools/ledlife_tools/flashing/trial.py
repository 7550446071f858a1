"""Tries the user's program before it is flashed.

A failure is only a warning, since the program may use hardware that the simulator lacks.
"""

import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ledlife_sim import FirmwareError, Machine
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.settings_file import read_values
from ledlife_tools.flashing.survey import SETTINGS
from ledlife_tools.program import describe_fault, program_problems

_TRIAL_MS = 2000


def try_program(
    path: Path, board: Board | None, program: Mapping[str, bytes], files: Mapping[str, bytes]
) -> None:
    """Read the `program` with its modules, boot the `files` that the board gets, name any fault."""
    faults = program_problems(path, program, board, read_values(files[SETTINGS]))
    try:
        with (
            tempfile.TemporaryDirectory() as empty_drive,
            Machine(board or BOARDS["pico"], drive=empty_drive, files=files) as machine,
        ):
            machine.wait(_TRIAL_MS)
    except FirmwareError as error:
        if (fault := describe_fault(error, path)) not in faults:
            faults.append(f"the program failed in the simulator, at {fault}")
    for fault in faults:
        warn(fault)


def warn(fault: str) -> None:
    print(f"ledlife: warning: {fault.rstrip('.')}. It is flashed all the same.", file=sys.stderr)
