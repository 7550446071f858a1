"""The heap: how much of it is spare, and how code that has done its work gives its part back.

On a board, code lives in the heap as data does, and a micro:bit cannot hold all of ours at once.
So a module whose work is brief is imported where it is used, and declares `UNLOAD_AFTER_USE`.
"""

import gc
import sys

from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What must stay free for brief work: to obey a command, compile a rule, try soups or read a file.
# It is well over what any of those needs, since much of a full heap is in holes too small to use.
WORKING_BYTES = 8700

_AMPLE_BYTES = 12_000
_IS_BOARD = hasattr(gc, "mem_free")  # a computer has memory to spare
_made_once: "list[Any]" = []


def spare_bytes() -> int:
    """Return how much more can be kept for good."""
    if not _IS_BOARD:
        return 1 << 24
    gc.collect()
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    return free - WORKING_BYTES


def drop_init_after_start_up(kind: type) -> None:
    """An `__init__` calls this if the game never needs it again, so that its code can be freed."""
    _made_once.append(kind)


def unload_start_up() -> None:
    """Let go of the used modules, and of each `__init__` that has asked for that so far."""
    while _made_once and _IS_BOARD:
        _made_once.pop().__init__ = None
    unload()


def make_room() -> None:
    """Call this before brief work. The code of earlier work stays only if there is ample room."""
    if _IS_BOARD and gc.mem_free() < _AMPLE_BYTES:  # type: ignore[attr-defined]
        unload()


def unload(*packages: str) -> None:
    """Let go of the used modules, and of these whole packages. What is still in use stays alive."""
    if not _IS_BOARD:
        return
    for name in list(sys.modules):
        parts = name.split(".")
        if parts[0] in packages:
            del sys.modules[name]
        elif parts[0] == "ledlife" and hasattr(sys.modules[name], "UNLOAD_AFTER_USE"):
            del sys.modules[name]
            setattr(sys.modules[".".join(parts[:-1])], parts[-1], None)  # its package held it too
    # Collect now, so that what comes next fills the holes, and leaves the long stretches whole.
    breathe()
    gc.collect()
    breathe()
