"""`microcontroller`, with `nvm` and `watchdog`, whose objects it holds."""

from types import ModuleType
from typing import Any, NoReturn

from ledlife_sim.board.clock import Clock
from ledlife_sim.board.pins import SUPPLY_VOLTS, Pin
from ledlife_sim.board.wires import Wires
from ledlife_sim.modules import module
from ledlife_sim.modules.checks import Constant, as_bytes, integer, number
from ledlife_sim.modules.ports import Port
from ledlife_sim.modules.supervisor import Reset

_ROOM_CELSIUS = 25.0
_RP2_LONGEST_TIMEOUT = 8


class ResetReason(Constant):
    POWER_ON, BROWNOUT, SOFTWARE, DEEP_SLEEP_ALARM = range(4)
    RESET_PIN, WATCHDOG, UNKNOWN, RESCUE_DEBUG = range(4, 8)


class RunMode(Constant):
    NORMAL, SAFE_MODE, UF2, BOOTLOADER = range(4)


class WatchDogMode(Constant):
    RAISE, RESET = range(2)


class WatchDogTimeout(Exception):  # noqa: N818
    pass


class Processor:
    __slots__ = ("_clock", "_port", "_reset_reason", "_uid", "frequency")

    def __init__(self, port: Port, clock: Clock, serial_number: int) -> None:
        self._port, self._clock, self._reset_reason = port, clock, ResetReason.POWER_ON
        self._uid = bytes(range(1 + serial_number, 1 + serial_number + port.uid_bytes))
        self.frequency = port.cpu_hz

    reset_reason = property(lambda self: self._reset_reason)
    uid = property(lambda self: bytearray(self._uid))

    @property
    def temperature(self) -> float:
        self._clock.poll(0)
        return _ROOM_CELSIUS

    @property
    def voltage(self) -> float | None:
        self._clock.poll(0)
        return None if self._port.family == "raspberrypi" else SUPPLY_VOLTS


class ByteArray:
    """Flash memory, which starts erased and keeps its size."""

    __slots__ = ("_bytes",)

    def __init__(self, size: int) -> None:
        self._bytes = bytearray(b"\xff" * size)

    def __len__(self) -> int:
        return len(self._bytes)

    def __getitem__(self, index: Any) -> Any:
        return self._bytes[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            value = as_bytes(value)
            if len(value) != len(self._bytes[index]):
                raise ValueError("Slice and value different lengths.")
        self._bytes[index] = value


class WatchDogTimer:
    __slots__ = ("_chip", "_fed_us", "_mode", "_timeout")

    def __init__(self, chip: "Microcontroller") -> None:
        self._chip = chip
        self._mode: WatchDogMode | None = None
        self._timeout, self._fed_us = 0.0, 0

    @property
    def timeout(self) -> float:
        return self._timeout

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        if number(seconds) < 0:
            raise ValueError("timeout must be >= 0")
        if self._chip.port.family == "raspberrypi" and int(seconds) > _RP2_LONGEST_TIMEOUT:
            raise ValueError(f"timeout must be <= {_RP2_LONGEST_TIMEOUT}")
        self._timeout = float(seconds)
        self._restart()

    @property
    def mode(self) -> WatchDogMode | None:
        return self._mode

    @mode.setter
    def mode(self, mode: WatchDogMode | None) -> None:
        if mode is not None and not isinstance(mode, WatchDogMode):
            raise TypeError(f"mode must be of type WatchDogMode or None, not {type(mode).__name__}")
        if mode is WatchDogMode.RAISE and self._chip.port.family == "raspberrypi":
            raise NotImplementedError
        self._mode = mode
        self._restart()

    def feed(self) -> None:
        self._fed_us = self._chip.clock.us
        self._chip.clock.poll(0)

    def _restart(self) -> None:
        self._fed_us = self._chip.clock.us
        if self._mode:
            self._chip.clock.call_at(self._due_us(), self._check)

    def _due_us(self) -> int:
        return self._fed_us + round(self._timeout * 1_000_000)

    def _check(self) -> None:
        if self._mode and self._chip.clock.us < self._due_us():
            self._chip.clock.call_at(self._due_us(), self._check)
        elif self._mode is WatchDogMode.RESET:
            self._chip.reset(ResetReason.WATCHDOG)
        elif self._mode is WatchDogMode.RAISE:
            self._mode = None
            raise WatchDogTimeout


class Microcontroller:
    """What lasts from one program to the next."""

    def __init__(self, wires: Wires, port: Port) -> None:
        self.clock: Clock = wires.clock
        self.port = port
        self._wires = wires
        self._cpu = Processor(port, wires.clock, wires.board.specimen.serial_number)
        self._nvm = ByteArray(port.nvm_bytes) if port.nvm_bytes else None
        self._next_mode = RunMode.NORMAL

    def reset(self, reason: ResetReason) -> NoReturn:
        if self._next_mode is not RunMode.NORMAL:
            raise SystemExit  # safe mode and a bootloader run no program
        self._cpu._reset_reason = reason
        raise Reset

    def modules(self) -> list[ModuleType]:
        basics = {
            "Pin": Pin,
            "pin": module("microcontroller.pin", **self._wires.processor_pins),
            "delay_us": lambda us: self.clock.spend(integer(us)),
        }
        if self._wires.board.is_linux:
            return [module("microcontroller", **basics)]
        has_watchdog = self.port.platform != "nRF52833"
        return [
            module(
                "microcontroller",
                **basics,
                **({"cpus": (self._cpu,) * self.port.cores} if self.port.cores > 1 else {}),
                Processor=Processor,
                ResetReason=ResetReason,
                RunMode=RunMode,
                cpu=self._cpu,
                nvm=self._nvm,
                watchdog=WatchDogTimer(self) if has_watchdog else None,
                reset=lambda: self.reset(ResetReason.SOFTWARE),
                on_next_reset=self._on_next_reset,
                disable_interrupts=lambda: None,
                enable_interrupts=lambda: None,
            ),
            module("nvm", ByteArray=ByteArray),
            module("watchdog", WatchDogMode=WatchDogMode, WatchDogTimeout=WatchDogTimeout),
        ]

    def _on_next_reset(self, run_mode: RunMode) -> None:
        if not isinstance(run_mode, RunMode):
            raise ValueError("Invalid run_mode")
        self._next_mode = run_mode
