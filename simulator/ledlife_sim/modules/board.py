"""`board`: the pins by their names, and the buses that a board makes once and shares."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from ledlife_sim.board.pin_names import nearest_names
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.ports import build_of
from ledlife_sim.modules.rgbmatrix import matrix_names

_WIRES = {"SPI": ("SCK", "MOSI", "MISO"), "UART": ("TX", "RX")}


def board_module(circuit: Circuit, busio: ModuleType) -> ModuleType:
    board = circuit.board
    buses: dict[tuple[str, ...], Any] = {}

    def shared(kind: str, wires: tuple[str, ...]) -> Callable[[], object]:
        def bus() -> object:
            if wires not in buses or not buses[wires]._pins:  # after `deinit` it is made again
                buses[wires] = getattr(busio, kind)(*map(circuit.pin, wires))
            return buses[wires]

        return bus

    def unnamed_pin(name: str) -> object:
        try:
            return circuit.unnamed_pin(name)
        except AttributeError as error:
            nearest = ", ".join(nearest_names(name, list(circuit.pins)))
            advice = nearest and f": try {nearest}"
            raise AttributeError(f"{error} on the {board.name}{advice}") from None

    return module(
        "board",
        __getattr__=unnamed_pin,
        board_id=board.board_id,
        **circuit.pins,
        **{name: shared("I2C", wires) for name, wires in board.bus_functions.items()},
        **{kind: shared(kind, _WIRES[kind]) for kind in build_of(board).buses},
        **matrix_names(circuit),
        **({"DISPLAY": circuit.screen.display} if board.screen_wires else {}),
    )
