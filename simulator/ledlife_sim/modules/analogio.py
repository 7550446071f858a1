"""`analogio`, with a perfect converter: it has the processor's bits, and no noise."""

from collections.abc import Collection
from types import ModuleType

from ledlife_sim.board.pins import SUPPLY_VOLTS, HardwareError, Pin, claim
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import Peripheral, bound, free_pin, in_range
from ledlife_sim.modules.ports import Port

_FULL_SCALE = 0xFFFF
_CONVERSION_US = 10


def analogio_module(port: Port) -> ModuleType:
    return module(
        "analogio", AnalogIn=bound(AnalogIn, port=port), AnalogOut=bound(AnalogOut, port=port)
    )


def _take(pin: Pin, able_pins: Collection[str] | None) -> tuple[Pin]:
    free_pin("pin", pin)
    if able_pins is not None and pin.name not in able_pins:
        raise ValueError("Invalid pin")
    claim(pin)
    return (pin,)


class AnalogIn(Peripheral):
    __slots__ = ()

    _port: Port

    def __init__(self, pin: Pin, /) -> None:
        self._pins = _take(pin, self._port.adc_pins)

    @property
    def value(self) -> int:
        self._check_in_use()
        (pin,), bits = self._pins, self._port.adc_bits
        pin.clock.poll(_CONVERSION_US)
        volts = pin.volts
        if volts is None:
            raise HardwareError(
                f"{pin.label} is floating: it would read at random. Drive it: "
                f'pins={{"{pin.label}": 1.65}} in a test, "pin {pin.label} 1.65" in a script'
            )
        steps = 1 << bits
        reading = min(max(0, int(volts / SUPPLY_VOLTS * steps)), steps - 1)
        return reading << 16 - bits | reading >> 2 * bits - 16  # so that the top is 65535

    @property
    def reference_voltage(self) -> float:
        self._check_in_use()
        return SUPPLY_VOLTS


class AnalogOut(Peripheral):
    __slots__ = ()

    _port: Port

    def __init__(self, pin: Pin, /) -> None:
        if self._port.dac_pins == ():
            raise NotImplementedError("AnalogOut")
        self._pins = _take(pin, self._port.dac_pins)
        pin.set_analog(0.0)

    def _set_value(self, value: int) -> None:
        self._check_in_use()
        (pin,) = self._pins
        pin.set_analog(in_range("value", value, 0, _FULL_SCALE) / _FULL_SCALE * SUPPLY_VOLTS)
        pin.clock.poll(_CONVERSION_US)

    value = property(fset=_set_value)  # a board cannot read it back
