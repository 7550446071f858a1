"""I2C wires, and the processor's end of them."""

import errno
from dataclasses import dataclass, field
from typing import Protocol

from ledlife_sim.board.pins import Pin, claim

_BITS_A_BYTE = 9  # with the acknowledgement


class Chip(Protocol):
    is_powered: bool

    def write(self, data: bytes) -> None: ...

    def read(self, count: int) -> bytes: ...


@dataclass
class Bus:
    """A pair of wires, and the chips on them by address."""

    scl: Pin
    sda: Pin
    chips: dict[int, Chip] = field(default_factory=dict)

    def is_pulled_up(self) -> bool:
        """A backpack brings its own resistors, and takes them away with it."""
        on_board = self.scl.is_pulled_up and self.sda.is_pulled_up
        return on_board or any(chip.is_powered for chip in self.chips.values())


class Controller:
    """What Blinka's `busio.I2C` expects a processor to offer."""

    def __init__(self, bus: Bus, frequency: int) -> None:
        claim(bus.scl, bus.sda)
        self._bus = bus
        self._frequency = frequency
        if not bus.is_pulled_up():
            self.deinit()
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")

    def deinit(self) -> None:
        self._bus.scl.release()
        self._bus.sda.release()

    def scan(self) -> list[int]:
        return sorted(address for address, chip in self._bus.chips.items() if chip.is_powered)

    def writeto(self, address: int, buffer: bytes, stop: bool = True) -> None:
        self._reach(address, len(buffer)).write(bytes(buffer))

    def readfrom_into(self, address: int, buffer: memoryview, stop: bool = True) -> None:
        buffer[:] = self._reach(address, len(buffer)).read(len(buffer))

    def writeto_then_readfrom(
        self, address: int, buffer_out: bytes, buffer_in: bytearray, **limits: int | None
    ) -> None:
        self.writeto(address, buffer_out[limits["out_start"] : limits["out_end"]])
        self.readfrom_into(address, memoryview(buffer_in)[limits["in_start"] : limits["in_end"]])

    def _reach(self, address: int, count: int) -> Chip:
        """Take the time that the address and the bytes need, and return the chip that answers."""
        self._bus.scl.clock.spend((1 + count) * _BITS_A_BYTE * 1_000_000 // self._frequency)
        chip = self._bus.chips.get(address)
        if not (chip and chip.is_powered):
            raise OSError(errno.ENODEV, "No such device")
        return chip
