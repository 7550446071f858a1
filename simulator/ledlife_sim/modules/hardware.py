"""`board`, `microcontroller` and the other modules that reach pins."""

from collections.abc import Callable
from functools import cache, partial
from types import ModuleType
from typing import Any

from ledlife_sim.board.pins import Pin
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.blinka import blinka_modules
from ledlife_sim.modules.displayio import displayio_modules
from ledlife_sim.modules.rgbmatrix import RGBMatrix, matrix_names

_PIXEL_BYTE_US = 10


def hardware_modules(circuit: Circuit) -> dict[str, ModuleType]:
    modules = blinka_modules(circuit) | displayio_modules(circuit)
    board = circuit.board

    @cache
    def shared_bus(scl: str, sda: str) -> object:
        return modules["busio"].I2C(circuit.pins[scl], circuit.pins[sda])

    return modules | {
        "board": module(
            "board",
            board_id=board.board_id,
            **circuit.pins,
            **{name: partial(shared_bus, *wires) for name, wires in board.bus_functions.items()},
            **matrix_names(circuit),
            **({"DISPLAY": circuit.screen.display} if board.screen_wires else {}),
        ),
        "microcontroller": module(
            "microcontroller",
            Pin=Pin,
            pin=module("pin", **circuit.processor_pins),
            delay_us=circuit.clock.spend,
        ),
        "neopixel_write": module("neopixel_write", neopixel_write=_neopixel_writer(circuit)),
        "rgbmatrix": module("rgbmatrix", RGBMatrix=partial(RGBMatrix, circuit)),
    }


def _neopixel_writer(circuit: Circuit) -> Callable[[Any, bytes], None]:
    clock, next_start_us = circuit.clock, 0

    def neopixel_write(output: Any, buffer: bytes) -> None:
        nonlocal next_start_us
        output.value = False  # fails unless it is an output
        send, data = output._pin.pin.on_pixels, memoryview(buffer).tobytes()
        clock.spend(max(0, next_start_us - clock.us) + _PIXEL_BYTE_US * len(data))
        if send:
            send(data)
        next_start_us = clock.us + circuit.board.processor.pixel_pause_us

    return neopixel_write
