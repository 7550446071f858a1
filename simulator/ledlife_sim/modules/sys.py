"""`sys` and `gc`."""

import sys
from types import ModuleType

from ledlife_sim.board.boards import Board
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.ports import VERSION, build_of

_BYTECODE_FORMAT = 774


def sys_module(board: Board, streams: dict[str, object]) -> ModuleType:
    if board.is_linux:
        return module(
            "sys",
            __getattr__=lambda name: getattr(sys, name),
            argv=["code.py"],
            path=["/", "/lib"],
            platform="linux",
            **streams,
        )
    build = build_of(board)
    return module(
        "sys",
        argv=[],
        byteorder="little",
        exit=sys.exit,
        implementation=_Implementation(
            ("circuitpython", (*VERSION, ""), build.machine, _BYTECODE_FORMAT, board.board_id)
        ),
        maxsize=(1 << 31) - 1,
        path=["", "/", "/lib"],
        platform=build.port.platform,
        version="3.4.0; CircuitPython " + ".".join(map(str, VERSION)),
        version_info=(3, 4, 0),
        **streams,
    )


class _Implementation(tuple[object, ...]):
    """A `namedtuple` cannot have fields that start with an underscore."""

    __slots__ = ()

    name = property(lambda self: self[0])
    version = property(lambda self: self[1])
    _machine = property(lambda self: self[2])
    _mpy = property(lambda self: self[3])
    _build = property(lambda self: self[4])


def gc_module(circuit: Circuit) -> ModuleType:
    """The heap is not simulated: only a display takes any of it."""
    is_enabled = True

    def switch(to_enabled: bool) -> None:
        nonlocal is_enabled
        is_enabled = to_enabled

    return module(
        "gc",
        collect=lambda: None,
        enable=lambda: switch(True),
        disable=lambda: switch(False),
        isenabled=lambda: is_enabled,
        mem_alloc=lambda: circuit.display_heap,
        mem_free=lambda: circuit.board.free_heap - circuit.display_heap,
    )
