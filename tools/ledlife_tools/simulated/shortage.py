"""What `sim` and the page do when a real board would have too little memory.

They say so in the words of `flash`, and play on a board with more, so that saved work opens whole.
"""

from collections.abc import Mapping

from ledlife_sim.board.boards import Board
from ledlife_sim.setups import set_up
from ledlife_tools.build.manifest import GAME, imports_of
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import check_heap, form_bytes, load_of, with_ample_heap


def find_shortage(
    board: Board, values: Mapping[str, str], patterns: Mapping[str, bytes], program: bytes | None
) -> str:
    """Return why `flash` would refuse these for want of memory, with the most that fits, or ""."""
    if program is not None and GAME not in imports_of(program):  # only its display can be judged
        is_other_fault = _size_fault(with_ample_heap(board), values)
        return "" if is_other_fault else _size_fault(board, values)
    code_bytes = form_bytes(board, is_source=False, is_program=program is not None)
    try:
        check_heap(load_of(board, values, patterns.items(), code_bytes))
    except UserError as error:
        return str(error)
    return ""


def _size_fault(board: Board, values: Mapping[str, str]) -> str:
    faults = set_up(board, values).faults
    return faults.get("panel") or faults.get("tiles", "")
