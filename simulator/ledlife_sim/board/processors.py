"""What differs between CircuitPython's ports. Pins go by the processor's own names here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

PinRule = Callable[[str, str], bool]  # can this clock pin and this data pin make a bus?


def _any_two(clock: str, data: str) -> bool:
    return clock != data


def _only(*pairs: str) -> PinRule:
    return lambda clock, data: f"{clock} {data}" in pairs


def _in_turns(period: int, *pairs: tuple[int, int]) -> PinRule:
    """An RP2's pins have the same roles again after every `period` numbers."""

    def rule(clock: str, data: str) -> bool:
        numbers = tuple(int(pin[4:]) % period for pin in (clock, data) if pin.startswith("GPIO"))
        return numbers in pairs

    return rule


# A SAMD51's pins, and the serial units that each can serve: 2.0 is unit 2, as its pad 0.
_SERCOM_TABLE = """
    PA00=1.0 PA01=1.1 PA04=0.0 PA05=0.1 PA06=0.2 PA07=0.3 PA12=2.0=4.1 PA13=2.1=4.0 PA14=2.2=4.2
    PA16=1.0=3.1 PA17=1.1=3.0 PA18=1.2=3.2 PA19=1.3=3.3 PA20=5.2=3.2 PA21=5.3=3.3 PA22=3.0=5.1
    PA23=3.1=5.0 PB08=4.0 PB09=4.1 PB16=5.0 PB17=5.1 PB22=1.2=5.2 PB23=1.3=5.3 PB30=5.1 PB31=5.0
"""
_SERCOM_PADS = {pin: roles for pin, *roles in (entry.split("=") for entry in _SERCOM_TABLE.split())}


def _on_one_sercom(*data_pads: int) -> PinRule:
    """The clock is always a serial unit's pad 1."""

    def rule(clock: str, data: str) -> bool:
        units = [role[0] for role in _SERCOM_PADS.get(clock, ()) if role.endswith(".1")]
        roles = {f"{unit}.{pad}" for unit in units for pad in data_pads}
        return not roles.isdisjoint(_SERCOM_PADS.get(data, ()))

    return rule


def _port_and_bit(pin: str) -> tuple[int, int] | None:
    if match := re.fullmatch(r"GPIO(\d+)", pin):
        return divmod(int(match[1]), 32)
    if match := re.fullmatch(r"P([A-D])(\d+)", pin):
        return "ABCD".index(match[1]), int(match[2])
    match = re.fullmatch(r"P(\d)_(\d+)", pin)
    return (int(match[1]), int(match[2])) if match else None


@dataclass(frozen=True)
class Processor:
    pins: tuple[str, ...] = ()  # in `microcontroller.pin`, whether or not the board names them
    makes_i2c: PinRule = _any_two
    makes_spi: PinRule = _any_two
    first_spi_hangs: bool = False  # CircuitPython gives that controller a buffer of no bytes
    pixel_pause_us: int = 2000  # from the end of one `neopixel_write` to the start of the next
    stores_pulses: bool = False  # `neopixel_write` keeps every bit's pulse in the heap
    scans_by_port: bool = False  # `rgbmatrix` writes its colours and its clock to one 32-bit port
    toggles_clock: bool = False  # and keeps the clock's bit in its buffer, beside the colours'

    def port_of(self, pin: str) -> int | None:
        """Return a pin's port, if that matters to `rgbmatrix`."""
        place = _port_and_bit(pin) if self.scans_by_port else None
        return place[0] if place else None

    def port_bytes(self, colours: Sequence[str], clock: str) -> int:
        """Return how many bytes of the port `rgbmatrix` keeps for each tick of the clock."""
        pins = [*colours, clock] if self.toggles_clock else colours
        used = {place[1] // 8 for place in map(_port_and_bit, pins) if place}
        if len(used) <= 1 or not self.scans_by_port:
            return 1
        return 2 if used in ({0, 1}, {2, 3}) else 4


def _nordic(pin_count: int) -> Processor:
    pins = tuple(f"P{number // 32}_{number % 32:02}" for number in range(pin_count))
    return Processor(pins, pixel_pause_us=4000, stores_pulses=True, scans_by_port=True)


NRF52833 = replace(_nordic(42), first_spi_hangs=True)
NRF52840 = _nordic(48)
RP2 = Processor(
    # On some boards a radio has the pins from 23 to 25.
    tuple(f"GPIO{number}" for number in (*range(23), *range(26, 30))),
    makes_i2c=_in_turns(4, (1, 0), (3, 2)),
    makes_spi=_in_turns(16, *product((2, 6), (3, 7)), *product((10, 14), (11, 15))),
    scans_by_port=True,
    toggles_clock=True,
)
ESP32 = Processor()
SAMD51 = Processor(
    makes_i2c=_on_one_sercom(0),
    makes_spi=_on_one_sercom(0, 3),
    pixel_pause_us=4000,
    scans_by_port=True,
    toggles_clock=True,
)
BROADCOM = Processor(makes_i2c=_only("D3 D2"), makes_spi=_only("D11 D10"))
