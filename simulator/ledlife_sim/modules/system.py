"""`sys`, `time`, `os`, `supervisor` and the built-in functions: time, the console and the drive."""

import builtins
import errno
import io
import os
import random
import stat
from types import ModuleType, SimpleNamespace
from typing import IO, Any

from ledlife_sim.circuit import Circuit
from ledlife_sim.drive import Drive
from ledlife_sim.modules import module
from ledlife_sim.serial_port import SerialPort

_TICKS_PERIOD = 1 << 29
_TICKS_AT_POWER_UP = _TICKS_PERIOD - 65_536
_BACKPACK_CODE_BYTES = 5000
_CLOCK_READ_US = 2  # so that a loop on the clock lets time pass
_RANDOM_FUNCTIONS = ("seed", "getrandbits", "randrange", "randint", "choice", "random", "uniform")
_NOT_IN_SMALL_BUILD = ("NotImplemented", "delattr", "frozenset")


class Supervisor:
    """`supervisor.runtime`, and what the firmware has asked of the supervisor."""

    __slots__ = ("_serial", "autoreload", "ble_workflow", "reloads_on_error")

    def __init__(self, serial: SerialPort) -> None:
        self._serial = serial
        self.autoreload = self.ble_workflow = True
        self.reloads_on_error = False

    @property
    def serial_bytes_available(self) -> int:
        return self._serial.available()

    def set_next_code_file(self, filename: None, *, reload_on_error: bool = False) -> None:
        self.reloads_on_error = reload_on_error


class System:
    def __init__(self, circuit: Circuit, serial: SerialPort, drive: Drive) -> None:
        self.board = circuit.board
        self.drive = drive
        self.supervisor = Supervisor(serial)
        self._clock = circuit.clock
        self._serial = serial
        has_backpack = circuit.display_name.startswith("ht16k33")
        self._free_heap = self.board.free_heap - has_backpack * _BACKPACK_CODE_BYTES

    def modules(self) -> dict[str, ModuleType]:
        chance = random.Random()  # seeded by the hardware, as on a board
        modules = [
            module("micropython", const=lambda value: value),
            module("gc", collect=lambda: None, mem_free=lambda: self._free_heap),
            module("random", **{name: getattr(chance, name) for name in _RANDOM_FUNCTIONS}),
            module("select", select=self._select),
            module("sys", path=self._import_path(), stdin=self._stdin()),
            module(
                "supervisor",
                runtime=self.supervisor,
                set_next_code_file=self.supervisor.set_next_code_file,
                ticks_ms=lambda: (self._read_clock() // 1000 + _TICKS_AT_POWER_UP) % _TICKS_PERIOD,
            ),
            module(
                "time",
                sleep=self._sleep,
                monotonic=self._monotonic,
                monotonic_ns=lambda: self._read_clock() * 1000,
            ),
            module(
                "os",
                listdir=self.drive.list,
                stat=self._stat,
                urandom=os.urandom,
                **({"read": self._read} if self.board.is_linux else {}),
            ),
        ]
        return {made.__name__: made for made in modules}

    def builtins(self) -> dict[str, object]:
        lacks = () if self.board.has_usb else _NOT_IN_SMALL_BUILD
        names = {name: value for name, value in vars(builtins).items() if name not in lacks}
        return names | {"print": self._print, "open": self._open}

    def _import_path(self) -> list[str]:
        return ["/"] if self.board.is_linux else ["", "/", ".frozen", "/lib"]

    def _read_clock(self) -> int:
        self._clock.spend(_CLOCK_READ_US)
        return self._clock.us

    def _monotonic(self) -> float:
        """A board's float has 22 bits, so its steps grow coarser from the second hour on."""
        ms = self._read_clock() // 1000
        lost_bits = 0 if self.board.is_linux else max(0, ms.bit_length() - 22)
        return (ms >> lost_bits << lost_bits) / 1000

    def _sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self._clock.sleep(max(_CLOCK_READ_US, round(seconds * 1000) * 1000))  # whole milliseconds

    def _print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self._serial.write(sep.join(map(str, values)) + end)

    def _stdin(self) -> SimpleNamespace:
        def readinto(buffer: bytearray) -> int:
            buffer[:] = self._serial.read(len(buffer))
            return len(buffer)

        def read(count: int) -> str:
            return self._serial.read(count).decode(errors="replace")

        return SimpleNamespace(read=read, **({} if self.board.is_linux else {"readinto": readinto}))

    def _select(self, inputs: list[int], *others: object) -> tuple[list[int], list[int], list[int]]:
        return inputs if self._serial.available() else [], [], []

    def _read(self, descriptor: int, count: int) -> bytes:
        return self._serial.read(max(1, min(count, self._serial.available())))

    def _stat(self, path: str) -> tuple[int, ...]:
        if self.drive.is_folder(path):
            return (stat.S_IFDIR, *[0] * 9)
        return stat.S_IFREG, 0, 0, 0, 0, 0, self.drive.size(path), 0, 0, 0

    def _open(self, path: str, mode: str = "r") -> IO[Any]:
        if set(mode) & set("wax+"):
            raise OSError(errno.EROFS, "Read-only filesystem")
        file = io.BytesIO(self.drive.read(path))
        return file if "b" in mode else io.TextIOWrapper(file, "utf-8", newline="")
