"""`busio.SPI`. No simulated chip answers, so a read gives the level of the MISO pin."""

from typing import Any

from ledlife_sim.board.pins import HardwareError, Pin, claim
from ledlife_sim.board.wires import Wires
from ledlife_sim.modules.checks import Peripheral, as_bytes, free_pin, in_range, integer
from ledlife_sim.modules.ports import Port, rp2_number


class SPI(Peripheral):
    __slots__ = ("_clock_pin", "_hz", "_is_locked", "_miso", "_mode", "_mosi")

    _wires: Wires
    _port: Port
    _first: list["SPI"]  # whichever of a program's buses has the processor's first controller

    def __init__(
        self,
        clock: Pin,
        MOSI: Pin | None = None,  # noqa: N803
        MISO: Pin | None = None,  # noqa: N803
        *,
        half_duplex: bool = False,
    ) -> None:
        data = {"mosi": MOSI, "miso": MISO}
        pins = [free_pin("clock", clock)]
        pins += [free_pin(name, pin) for name, pin in data.items() if pin is not None]
        if len(pins) == 1:
            raise ValueError("Must provide MISO or MOSI pin")
        if half_duplex:
            raise NotImplementedError("half_duplex")
        self._clock_pin, self._mosi, self._miso = clock, MOSI, MISO
        if not self._has_controller():
            raise ValueError("Invalid pins")
        claim(*pins)
        self._pins = tuple(pins)
        self._is_locked = False
        self._hz, self._mode = 250_000, 0
        if not self._first:
            self._first.append(self)

    def deinit(self) -> None:
        super().deinit()
        if self in self._first:
            self._first.clear()

    @property
    def frequency(self) -> int:
        self._check_in_use()
        return self._hz

    def try_lock(self) -> bool:
        was_locked, self._is_locked = self._is_locked, True
        if was_locked:
            self._wires.clock.poll(0)
        return not was_locked

    def unlock(self) -> None:
        self._is_locked = False

    def configure(
        self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0, bits: int = 8
    ) -> None:
        self._check_locked()
        self._mode = 2 * in_range("polarity", polarity, 0, 1) + in_range("phase", phase, 0, 1)
        in_range("bits", bits, 8, 9)
        self._hz = integer(baudrate)

    def write(self, buffer: Any, *, start: int = 0, end: int | None = None) -> None:
        self._check_locked()
        if self._mosi is None:
            raise ValueError("No MOSI pin")
        self._send(as_bytes(buffer if isinstance(buffer, str) else memoryview(buffer)[start:end]))

    def readinto(
        self, buffer: bytearray, *, start: int = 0, end: int | None = None, write_value: int = 0
    ) -> None:
        target = memoryview(buffer)[start:end]
        self.write_readinto(bytes([write_value & 0xFF]) * len(target), target)

    def write_readinto(
        self,
        out_buffer: Any,
        in_buffer: Any,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        self._check_locked()
        data = as_bytes(out_buffer)[out_start:out_end]
        target = memoryview(in_buffer)[in_start:in_end].cast("B")
        if len(data) != len(target):
            raise ValueError("buffer slices must be of equal length")
        if self._miso is None:
            raise ValueError("No MISO pin")
        self._send(data)
        target[:] = (b"\xff" if self._miso.read() else b"\0") * len(data)

    def _send(self, data: bytes) -> None:
        wires = self._wires
        if self in self._first and wires.board.processor.first_spi_hangs:
            raise HardwareError("the first SPI that this board opens never finishes a write")
        if self._mosi and (chip := wires.spi_chips.get((self._clock_pin, self._mosi))):
            chip(data, self._hz, self._mode)
        wires.clock.poll(8 * len(data) * 1_000_000 // self._hz)

    def _check_locked(self) -> None:
        self._check_in_use()
        if not self._is_locked:
            raise RuntimeError("Function requires lock")

    def _has_controller(self) -> bool:
        clock = self._clock_pin.name
        if self._mosi and not self._wires.board.processor.makes_spi(clock, self._mosi.name):
            return False
        if self._miso and self._port.family == "raspberrypi":
            clock_number, miso_number = rp2_number(clock), rp2_number(self._miso.name)
            is_same_controller = clock_number // 8 % 2 == miso_number // 8 % 2
            return is_same_controller and (clock_number % 4, miso_number % 4) == (2, 0)
        return True
