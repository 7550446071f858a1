"""What `sim` and the page do when a real board would have too little memory.

They say so in the words of `flash`, and play on a board with more, so that saved work opens whole.
"""

from collections.abc import Mapping
from dataclasses import replace

from ledlife_sim.board.boards import Board
from ledlife_sim.setups import set_up
from ledlife_tools.build.manifest import GAME, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import check_heap, form_bytes, load_of

_AMPLE_BYTES = 2_000_000  # for the largest panel, and three of the largest worlds


def with_ample_heap(board: Board) -> Board:
    return replace(board, free_heap=_AMPLE_BYTES) if board.free_heap else board


def find_shortage(
    board: Board, values: Mapping[str, str], patterns: Mapping[str, bytes], program: bytes | None
) -> str:
    """Return why `flash` would refuse these for want of memory, with the most that fits, or ""."""
    faults = set_up(board, values).faults
    if "panel" in faults and "panel" not in set_up(with_ample_heap(board), values).faults:
        return faults["panel"]
    if program is not None and GAME not in imports_of(program):
        return ""
    code_bytes = form_bytes(board, is_source=False, is_program=program is not None)
    try:
        check_heap(load_of(board, values, patterns.items(), code_bytes))
    except UserError as error:
        return str(error)
    return ""
