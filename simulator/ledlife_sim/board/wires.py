"""A board's pins and buses, for parts to be wired to."""

from collections.abc import Callable

from ledlife_sim.board.boards import Board
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.i2c import Bus
from ledlife_sim.board.pins import Pin

SpiChip = Callable[[bytes, int, int], None]  # given bytes, their speed in hertz, and the SPI mode

_PICO_MONITOR_VOLTS = 1.6  # a third of what is left of USB's supply after a diode
_FEATHER_MONITOR_VOLTS = 2.1  # half of a full battery's


class Wires:
    def __init__(self, board: Board, clock: Clock) -> None:
        self.board = board
        self.clock = clock
        self.processor_pins = {
            name: Pin(name, clock) for name in (*board.processor.pins, *board.pins.values())
        }
        self.pins = {name: self.processor_pins[pin] for name, pin in board.pins.items()}
        for name, pin in reversed(self.pins.items()):
            pin.board_name = name
        for name in board.pulled_up:
            self.pins[name].is_pulled_up = True
        if usb_sense := self.pins.get("VBUS_SENSE"):
            usb_sense.is_pulled_up = True
        if monitor := self.pins.get("VOLTAGE_MONITOR"):
            monitor.divider_volts = _PICO_MONITOR_VOLTS if usb_sense else _FEATHER_MONITOR_VOLTS
        self.spi_chips: dict[tuple[Pin, Pin], SpiChip] = {}  # by their clock and data pins
        self._buses: dict[tuple[Pin, Pin], Bus] = {}

    def pin(self, name: str) -> Pin:
        return self.pins.get(name) or self.processor_pins[name]

    def bus(self, scl: Pin, sda: Pin) -> Bus:
        """Return the I2C wires on two pins, if the processor can make a bus of them."""
        if not self.board.processor.makes_i2c(scl.name, sda.name):
            raise ValueError("Invalid pins")
        return self._buses.setdefault((scl, sda), Bus(scl, sda))
