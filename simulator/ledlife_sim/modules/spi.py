"""`busio.SPI`, for writing."""

from typing import Self

from ledlife_sim.board.pins import HardwareError, Pin, claim
from ledlife_sim.board.wires import Wires


class SPI:
    """`first` holds whichever of a program's buses has the processor's first controller."""

    def __init__(self, wires: Wires, first: list["SPI"], clock: Pin, MOSI: Pin) -> None:  # noqa: N803
        claim(clock, MOSI)
        self._wires, self._first = wires, first
        self._pins: tuple[Pin, Pin] | None = clock, MOSI
        if not wires.board.processor.makes_spi(clock.name, MOSI.name):
            self.deinit()
            raise ValueError("Invalid pins")
        self._is_locked = False
        self.frequency, self._mode = 250_000, 0
        if not first:
            first.append(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        for pin in self._pins or ():
            pin.release()
        self._pins = None
        if self in self._first:
            self._first.clear()

    def try_lock(self) -> bool:
        was_locked, self._is_locked = self._is_locked, True
        return not was_locked

    def unlock(self) -> None:
        self._is_locked = False

    def configure(self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0) -> None:
        self._locked_pins()
        self.frequency, self._mode = baudrate, 2 * polarity + phase

    def write(self, buffer: bytes, *, start: int = 0, end: int | None = None) -> None:
        data = memoryview(buffer)[start:end].tobytes()
        pins = self._locked_pins()
        if self in self._first and self._wires.board.processor.first_spi_hangs:
            raise HardwareError("the first SPI that this board opens never finishes a write")
        if chip := self._wires.spi_chips.get(pins):
            chip(data, self.frequency, self._mode)
        self._wires.clock.spend(8 * len(data) * 1_000_000 // self.frequency)

    def _locked_pins(self) -> tuple[Pin, Pin]:
        if not self._pins:
            raise ValueError("Object has been deinitialized and can no longer be used")
        if not self._is_locked:
            raise RuntimeError("Function requires lock")
        return self._pins
