"""What a test does with probes and leads: it reads and drives pins, and wires up its own chips."""

from collections.abc import Iterable
from typing import Protocol

from ledlife_sim.board.pin_names import nearest_names
from ledlife_sim.board.pins import SUPPLY_VOLTS, HardwareError, Pin, Pwm
from ledlife_sim.circuit import Circuit

__tracebackhide__ = True  # from pytest's reports

Level = bool | float | None

_ADDRESSES = range(0x80)


class Device(Protocol):
    """A model of an I2C chip. An OSError from either method reaches the program."""

    def write(self, data: bytes) -> None: ...

    def read(self, count: int) -> bytes: ...


class UnknownNameError(KeyError, ValueError):
    def __str__(self) -> str:
        return str(self.args[0])


class Probe:
    """A pin, from outside. Time does not pass while it is read or driven."""

    def __init__(self, name: str, pin: Pin, bench: "Bench") -> None:
        self.name = name
        self._pin = pin
        self._bench = bench

    def __repr__(self) -> str:
        """This is what pytest shows of a failed assert, in which it cuts a long text short."""
        pin = self._pin
        if pin.pwm:
            state = f"PWM {pin.pwm[0]:g} Hz, duty {pin.pwm[1]:.3g}"
        elif pin.level is None:
            state = "floating"
        else:
            state = "high" if pin.level else "low"
        if pin.outside is not None:
            state += f", held at {pin.outside:g} V"
        elif pin.output is None and not pin.pwm:
            state += ", an input" if pin.is_claimed else ", not in use"
        changes = self.history()
        since = f" since {changes[-1][0]} ms" if changes and not pin.pwm else ""
        return f"<pin {self.name} at {self._bench.ms} ms: {state}{since}>"

    def __bool__(self) -> bool:
        raise TypeError(f"a pin is neither true nor false: use machine.pin({self.name!r}).value")

    def drive(self, level: Level) -> None:
        """Hold it high, low or at so many volts, or with None let go. 1 is high, and 1.0 a volt."""
        if level is not None and not isinstance(level, int | float):
            raise TypeError(f"drive {self.name} with True, False, volts or None, not {level!r}")
        volts = SUPPLY_VOLTS if isinstance(level, int) and level == 1 else level
        if volts is not None and not 0 <= volts <= SUPPLY_VOLTS:
            raise ValueError(f"{self.name} takes 0 to {SUPPLY_VOLTS} volts, not {level}")
        self._pin.hold(None if volts is None else float(volts))

    @property
    def value(self) -> bool | None:
        """Its level, or None while it floats. Under PWM, the level that it has for longer."""
        return self._pin.level

    @property
    def volts(self) -> float | None:
        """What a meter would read."""
        return self._pin.volts

    @property
    def pwm(self) -> Pwm | None:
        """Hertz, and the duty from 0 to 1."""
        return self._pin.pwm

    @property
    def pixels(self) -> bytes | None:
        """The last frame that `neopixel_write` sent, in the order of the wire."""
        return self._pin.pixels

    def history(self) -> list[tuple[int, bool | None]]:
        """Return each change of its level, after its time."""
        return [(self._bench.to_ms(us), level) for us, level in self._pin.levels]


class _AttachedChip:
    is_powered = True

    def __init__(self, device: Device) -> None:
        self._device = device

    def write(self, data: bytes) -> None:
        if data:  # drivers look for a chip with an empty write, which a chip takes no notice of
            self._device.write(data)

    def read(self, count: int) -> bytes:
        call, answer = f"{type(self._device).__name__}.read({count})", self._device.read(count)
        if not isinstance(answer, Iterable) or isinstance(answer, str):
            raise HardwareError(f"{call} returned {answer!r}, and not bytes")
        data = bytes(answer)
        if len(data) != count:
            raise HardwareError(f"{call} returned {len(data)} bytes")
        return data


class Bench:
    """The part of `Machine` that is outside the board."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._origin_us = 0  # when power-up ended

    @property
    def ms(self) -> int:
        """Virtual time since power-up ended."""
        return self.to_ms(self._circuit.clock.us)

    def to_ms(self, us: int) -> int:
        """Turn a time on the board's own clock into one like `ms`."""
        return max(0, us - self._origin_us) // 1000

    def pin(self, name: str) -> Probe:
        """Return a pin, by its name in `board` or in `microcontroller.pin`."""
        return Probe(name, self._find_pin(name), self)

    def attach(
        self, address: int, device: Device, scl: str | None = None, sda: str | None = None
    ) -> None:
        """Put a model of a chip on an I2C bus: by default, the board's usual one."""
        if address not in _ADDRESSES:
            raise ValueError(f"an I2C address is from 0 to 0x7F, not {address!r}")
        if not all(callable(getattr(device, name, None)) for name in ("write", "read")):
            raise TypeError(f"{device!r} needs the methods write(data) and read(count)")
        board = self._circuit.board
        usual = board.bus_functions.get("I2C", board.backpack_wires)
        scl, sda = scl or usual[0], sda or usual[1]
        wires = self._find_pin(scl), self._find_pin(sda)
        try:
            bus = self._circuit.bus(*wires)
        except ValueError:
            raise ValueError(f"the {board.name} has no I2C on scl={scl} with sda={sda}") from None
        bus.chips[address] = _AttachedChip(device)

    @property
    def can_shake(self) -> bool:
        return self._circuit.accelerometer is not None

    def begin_shake(self) -> None:
        """Start a shake, without letting time pass."""
        self._circuit.shake()

    @property
    def can_sound(self) -> bool:
        return self._circuit.speaker_pin is not None

    def tones(self, since_ms: int = 0) -> list[tuple[int, int]]:
        """Return each change of the speaker's pitch, after its time. Silence is 0 Hz."""
        if self._circuit.speaker_pin is None:
            raise ValueError(f"the {self._circuit.board.name} has no speaker: set LIFE_SPEAKER")
        changes = self._circuit.pin(self._circuit.speaker_pin).pwms
        since_us = self._origin_us + since_ms * 1000 if since_ms else 0
        tones: list[tuple[int, int]] = []
        last_hz = _pitch(changes.before(since_us))
        for us, pwm in changes.since(since_us):
            if _pitch(pwm) != last_hz:
                last_hz = _pitch(pwm)
                tones.append((self.to_ms(us), last_hz))
        return tones

    def _find_pin(self, name: str) -> Pin:
        if not isinstance(name, str):
            raise TypeError(f'a pin goes by its name, such as "GP13", not {name!r}')
        try:
            return self._circuit.pin(name)
        except KeyError:
            board, names = self._circuit.board, list(self._circuit.pins)
            advice = nearest_names(name, names) or names
            raise UnknownNameError(
                f"the {board.name} has no pin {name!r}: try " + ", ".join(advice)
            ) from None


def _pitch(pwm: Pwm | None) -> int:
    return round(pwm[0]) if pwm and 0 < pwm[1] < 1 else 0
