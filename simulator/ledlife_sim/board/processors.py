"""What differs between CircuitPython's ports. Pins go by the processor's own names here."""

from collections.abc import Callable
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


@dataclass(frozen=True)
class Processor:
    pins: tuple[str, ...] = ()  # in `microcontroller.pin`, whether or not the board names them
    makes_i2c: PinRule = _any_two
    makes_spi: PinRule = _any_two
    first_spi_hangs: bool = False  # CircuitPython gives that controller a buffer of no bytes
    pixel_pause_us: int = 2000  # from the end of one `neopixel_write` to the start of the next
    stores_pulses: bool = False  # `neopixel_write` keeps every bit's pulse in the heap


def _nordic(pin_count: int) -> Processor:
    pins = tuple(f"P{number // 32}_{number % 32:02}" for number in range(pin_count))
    return Processor(pins, pixel_pause_us=4000, stores_pulses=True)


NRF52833 = replace(_nordic(42), first_spi_hangs=True)
NRF52840 = _nordic(48)
RP2 = Processor(
    # On some boards a radio has the pins from 23 to 25.
    tuple(f"GPIO{number}" for number in (*range(23), *range(26, 30))),
    makes_i2c=_in_turns(4, (1, 0), (3, 2)),
    makes_spi=_in_turns(16, *product((2, 6), (3, 7)), *product((10, 14), (11, 15))),
)
ESP32 = Processor()
SAMD51 = Processor(  # only the pairs of pins that reach a MatrixPortal's connectors
    makes_i2c=_only("PB30 PB31"),
    makes_spi=_only("PA05 PA04", "PA05 PA07", "PA01 PA00"),
    pixel_pause_us=4000,
)
BROADCOM = Processor(makes_i2c=_only("D3 D2"), makes_spi=_only("D11 D10"))
