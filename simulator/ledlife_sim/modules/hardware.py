"""The modules that reach pins."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.analogio import analogio_module
from ledlife_sim.modules.blinka import blinka_modules
from ledlife_sim.modules.board import board_module
from ledlife_sim.modules.busio import busio_module
from ledlife_sim.modules.checks import as_bytes
from ledlife_sim.modules.digitalio import digitalio_module
from ledlife_sim.modules.displayio import display_modules
from ledlife_sim.modules.keypad import keypad_module
from ledlife_sim.modules.ports import build_of
from ledlife_sim.modules.pwmio import pwmio_module
from ledlife_sim.modules.touchio import TouchIn

_PIXEL_BYTE_US = 10


def hardware_modules(circuit: Circuit) -> dict[str, ModuleType]:
    port, blinka = build_of(circuit.board).port, blinka_modules(circuit.board.board_id)
    busio = busio_module(blinka["busio"], circuit, port)
    digitalio = digitalio_module(blinka["digitalio"])
    modules = [
        analogio_module(port),
        board_module(circuit, busio),
        busio,
        digitalio,
        keypad_module(circuit.clock),
        pwmio_module(port),
        module("rainbowio", colorwheel=blinka["rainbowio"].colorwheel),
        module("touchio", TouchIn=TouchIn),
    ]
    if not circuit.board.is_linux:
        write = _neopixel_writer(circuit, digitalio.DigitalInOut)
        modules.append(module("neopixel_write", neopixel_write=write))
        modules += display_modules(circuit)
    return {made.__name__: made for made in modules}


def _neopixel_writer(circuit: Circuit, output_class: type) -> Callable[[Any, bytes], None]:
    clock, next_start_us = circuit.clock, 0

    def neopixel_write(digitalinout: Any, buf: bytes, /) -> None:
        nonlocal next_start_us
        output: Any = digitalinout
        if not isinstance(digitalinout, output_class):
            raise TypeError(
                f"digitalinout must be of type DigitalInOut, not {type(output).__name__}"
            )
        output.value = False  # fails unless it is an output
        data = as_bytes(buf)
        clock.spend(max(0, next_start_us - clock.us) + _PIXEL_BYTE_US * len(data))
        output._pin.pin.send_pixels(data)
        next_start_us = clock.us + circuit.board.processor.pixel_pause_us

    return neopixel_write
