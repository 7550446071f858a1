"""`board`, `microcontroller` and the other modules that reach pins."""

from functools import cache
from types import ModuleType
from typing import Any

from ledlife_sim.chips.neopixel import NeoPixels
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.blinka import blinka_modules
from ledlife_sim.modules.hub75 import hub75_modules, matrix_names
from ledlife_sim.pins import HardwareError, Pin


def hardware_modules(circuit: Circuit) -> dict[str, ModuleType]:
    modules = blinka_modules(circuit) | hub75_modules(circuit)

    @cache
    def shared_bus() -> object:
        scl, sda = circuit.board.backpack_wires
        return modules["busio"].I2C(circuit.pins[scl], circuit.pins[sda])

    def neopixel_write(output: Any, data: bytes) -> None:
        output.value = False  # fails unless it is an output
        pin = circuit.pins.get("NEOPIXEL")
        if not (isinstance(circuit.panel, NeoPixels) and output._pin.pin is pin):
            raise HardwareError("no NeoPixel matrix is wired to that pin")
        circuit.panel.write(bytes(data))

    return modules | {
        "board": module(
            "board",
            board_id=circuit.board.board_id,
            **circuit.pins,
            **dict.fromkeys(circuit.board.bus_functions, shared_bus),
            **matrix_names(circuit),
        ),
        "microcontroller": module(
            "microcontroller",
            Pin=Pin,
            pin=module("pin", **circuit.processor_pins),
            delay_us=circuit.clock.spend,
        ),
        "neopixel_write": module("neopixel_write", neopixel_write=neopixel_write),
    }
