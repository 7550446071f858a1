"""`pwmio`. Outputs share a few timers, and each timer has one frequency."""

from collections import Counter
from types import ModuleType

from ledlife_sim.board.pins import Pin, claim
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import Peripheral, bound, free_pin, in_range, integer
from ledlife_sim.modules.ports import Port, rp2_number

_FULL_DUTY = 0xFFFF
_WRITE_US = 5
_RP2_CHANNELS = 16  # two to a timer, and then the pins' numbers go round again
_RP2_LARGEST_DIVIDER = 4095  # in sixteenths
_IN_USE = "Internal resource(s) in use"


def pwmio_module(port: Port) -> ModuleType:
    return module("pwmio", PWMOut=bound(PWMOut, port=port, outputs=[]))


class PWMOut(Peripheral):
    __slots__ = ("_duty", "_is_variable", "_wanted_hz")

    _port: Port
    _outputs: list["PWMOut"]  # all that are in use

    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        self._duty = integer(duty_cycle) & _FULL_DUTY  # a board checks its range only later
        self._is_variable = bool(variable_frequency)
        if free_pin("pin", pin).name in self._port.pins_without_pwm:
            raise ValueError("Invalid pin")
        self._wanted_hz = self._checked(frequency)
        if self._port.family == "raspberrypi":
            self._check_own_timer(pin)
        else:
            self._check_any_timer()
        claim(pin)
        self._pins = (pin,)
        self._outputs.append(self)
        self._send()

    def deinit(self) -> None:
        if self._pins:
            self._outputs.remove(self)
        super().deinit()

    @property
    def duty_cycle(self) -> int:
        self._check_in_use()
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._check_in_use()
        self._duty = in_range("duty_cycle", duty, 0, _FULL_DUTY)
        self._send()

    @property
    def frequency(self) -> int:
        """An RP2 tells what its divider makes of the frequency."""
        self._check_in_use()
        hz, cpu_hz = self._wanted_hz, self._port.cpu_hz
        if self._port.family != "raspberrypi":
            return hz
        if hz > cpu_hz >> 16:
            return cpu_hz // (cpu_hz // hz)
        undivided = cpu_hz >> 12
        divider, rest = divmod(undivided, hz)
        divider = min(divider + 1 if rest >= hz // 2 else divider, _RP2_LARGEST_DIVIDER)
        return (undivided + divider // 2) // divider

    @frequency.setter
    def frequency(self, hz: int) -> None:
        self._check_in_use()
        if not self._is_variable:
            raise AttributeError("Invalid variable_frequency")
        self._wanted_hz = self._checked(hz)
        self._send()

    def _checked(self, hz: int) -> int:
        if integer(hz) not in self._port.pwm_hz:
            raise ValueError("Invalid frequency")
        return hz

    def _send(self) -> None:
        (pin,) = self._pins
        pin.set_pwm((self._wanted_hz, self._duty / _FULL_DUTY))
        pin.clock.poll(_WRITE_US)

    def _check_own_timer(self, pin: Pin) -> None:
        channel = rp2_number(pin.name) % _RP2_CHANNELS
        users = {rp2_number(each._pins[0].name) % _RP2_CHANNELS: each for each in self._outputs}
        if channel in users:
            raise RuntimeError(_IN_USE)
        if neighbour := users.get(channel ^ 1):
            if self._is_variable:
                raise ValueError("Invalid variable_frequency")
            if neighbour._is_variable:
                raise RuntimeError(_IN_USE)
            if neighbour._wanted_hz != self._wanted_hz:
                raise ValueError("Invalid frequency")

    def _check_any_timer(self) -> None:
        port, outputs = self._port, [*self._outputs, self]
        sharers = Counter(each if each._is_variable else each._wanted_hz for each in outputs)
        timers = sum(len(range(0, count, port.pwm_timer_channels)) for count in sharers.values())
        if timers > port.pwm_timers or len(outputs) > port.pwm_channels:
            raise RuntimeError(_IN_USE)
