"""`busio`. Its I2C is Blinka's, made as strict as a board's."""

from contextlib import suppress
from types import ModuleType
from typing import Any

from ledlife_sim.board.i2c import Controller
from ledlife_sim.board.pins import Pin
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import DEINITIALISED, bound, free_pin, integer
from ledlife_sim.modules.ports import Port
from ledlife_sim.modules.spi import SPI
from ledlife_sim.modules.uart import UART


def busio_module(blinka: Any, circuit: Circuit, port: Port) -> ModuleType:
    class I2C(blinka.I2C):  # type: ignore[misc]
        """Blinka lets a transfer go without the lock, and keeps the pins. A board does not."""

        _pins: tuple[Pin, ...] = ()

        def __init__(
            self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255
        ) -> None:
            pins = free_pin("scl", scl), free_pin("sda", sda)
            self._controller = Controller(circuit.bus(*pins), integer(frequency))
            self._pins = pins

        @property
        def _i2c(self) -> Controller:
            if not self._pins:
                raise ValueError(DEINITIALISED)
            if not self._locked:
                raise RuntimeError("Function requires lock")
            return self._controller

        def try_lock(self) -> bool:
            if not self._pins:
                raise ValueError(DEINITIALISED)
            if self._locked:
                circuit.clock.poll(0)
            return bool(super().try_lock())

        def scan(self) -> list[int]:
            circuit.clock.poll(0)
            return self._i2c.scan()

        def probe(self, address: int, /) -> bool:
            with suppress(OSError):
                self._i2c.writeto(address, b"")
                return True
            return False

        def deinit(self) -> None:
            if self._pins:
                self._controller.deinit()
            self._pins = ()

        def __enter__(self) -> "I2C":
            return self

        def __exit__(self, *error: object) -> None:
            self.deinit()

    return module(
        "busio",
        I2C=I2C,
        SPI=bound(SPI, wires=circuit, port=port, first=[]),
        UART=bound(UART, circuit=circuit, port=port, opened=[]),
    )
