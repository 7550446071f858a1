"""`sys`, `time`, `os`, `supervisor` and the built-in functions: time, the console and the drive."""

import builtins
import io
import os
import random
import stat
import sys
import traceback
from enum import Enum
from types import ModuleType, SimpleNamespace
from typing import IO, Any, NoReturn

from ledlife_sim.board.drive import Drive
from ledlife_sim.board.serial_port import SerialPort
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module

_TICKS_PERIOD = 1 << 29
_TICKS_AT_POWER_UP = _TICKS_PERIOD - 65_536
_READ_ONLY = 30  # a board's own number for it, which is not every computer's
_CLOCK_READ_US = 2  # so that a loop on the clock lets time pass
_RANDOM_FUNCTIONS = ("seed", "getrandbits", "randrange", "randint", "choice", "random", "uniform")
_CHANGES_TO_FILES = ("mkdir", "remove", "rename", "rmdir", "unlink", "utime")
_NOT_IN_SMALL_BUILD = ("NotImplemented", "delattr", "frozenset")


RunReason = Enum("RunReason", "STARTUP AUTO_RELOAD SUPERVISOR_RELOAD REPL_RELOAD")


class Reload(BaseException):
    """Ends a run of code.py, as `supervisor.reload` does."""


def _reload() -> None:
    raise Reload


def _refuse_to_write(*_: object) -> NoReturn:
    raise OSError(_READ_ONLY, "Read-only filesystem")


def frames_on_drive(error: BaseException) -> list[traceback.FrameSummary]:
    """Return the places in the board's own files that an error has passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not os.path.isabs(frame.filename)]


def _is_called_by_the_game() -> bool:
    return any(
        frame.f_code.co_name == "play" and frame.f_globals.get("__name__") == "ledlife.main"
        for frame, _ in traceback.walk_stack(sys._getframe())
    )


class Supervisor:
    """`supervisor.runtime`, and what the firmware has asked of the supervisor."""

    __slots__ = ("_serial", "autoreload", "ble_workflow", "run_reason")

    def __init__(self, serial: SerialPort) -> None:
        self._serial = serial
        self.autoreload = self.ble_workflow = True
        self.run_reason = RunReason.STARTUP

    @property
    def serial_bytes_available(self) -> int:
        return self._serial.available()


class System:
    def __init__(self, circuit: Circuit, serial: SerialPort, drive: Drive) -> None:
        self.board = circuit.board
        self.drive = drive
        self.supervisor = Supervisor(serial)
        self._clock = circuit.clock
        self._serial = serial
        self._circuit = circuit
        self.is_pausing_on_error = False  # its last sleep began inside an `except`
        self.is_in_game = False  # this run of code.py has reached the game's loop

    def modules(self) -> dict[str, ModuleType]:
        chance = random.Random()  # seeded by the hardware, as on a board
        modules = [
            module("micropython", const=lambda value: value),
            module("gc", collect=lambda: None, mem_free=self._free_heap),
            module("traceback", print_exception=self._print_exception),
            module("random", **{name: getattr(chance, name) for name in _RANDOM_FUNCTIONS}),
            module("select", select=self._select),
            module("sys", path=self._import_path(), stdin=self._stdin()),
            module(
                "supervisor",
                runtime=self.supervisor,
                reload=_reload,
                RunReason=RunReason,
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
                **dict.fromkeys(_CHANGES_TO_FILES, _refuse_to_write),
            ),
            module("io", BytesIO=io.BytesIO, StringIO=io.StringIO, open=self._open),
        ]
        return {made.__name__: made for made in modules}

    def builtins(self) -> dict[str, object]:
        lacks = () if self.board.has_usb else _NOT_IN_SMALL_BUILD
        names = {name: value for name, value in vars(builtins).items() if name not in lacks}
        return names | {"print": self._print, "open": self._open, "input": self._input}

    def read_console(self, count: int) -> bytes:
        return self._serial.read(max(1, min(count, self._serial.available())))

    def _free_heap(self) -> int:
        return self.board.free_heap - self._circuit.display_heap

    def _import_path(self) -> list[str]:
        return ["/", "/lib"] if self.board.is_linux else ["", "/", ".frozen", "/lib"]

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
        self.is_pausing_on_error = isinstance(sys.exception(), Exception)
        self.is_in_game = self.is_in_game or _is_called_by_the_game()
        self._clock.sleep(max(_CLOCK_READ_US, round(seconds * 1000) * 1000))  # whole milliseconds

    def _print(
        self,
        *values: object,
        sep: str = " ",
        end: str = "\n",
        file: IO[str] | None = None,
        flush: bool = False,
    ) -> None:
        if file is not None:
            print(*values, sep=sep, end=end, file=file, flush=flush)
            return
        text = sep.join(map(str, values)) + end
        self._serial.write(text)
        self._circuit.screen.print(text)

    def _print_exception(self, error: BaseException) -> None:
        self._print("Traceback (most recent call last):")
        for frame in frames_on_drive(error):
            self._print(f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}')
        self._print(f"{type(error).__name__}: {error}")

    def _input(self, prompt: str = "") -> str:
        self._print(prompt, end="")
        self._clock.note_idle()
        line = b"".join(iter(lambda: self._serial.read(1), b"\n")).decode(errors="replace")
        self._print(line)
        return line

    def _stdin(self) -> SimpleNamespace:
        def readinto(buffer: bytearray) -> int:
            buffer[:] = self._serial.read(len(buffer))
            return len(buffer)

        def read(count: int) -> str:
            return self._serial.read(count).decode(errors="replace")

        return SimpleNamespace(read=read, **({} if self.board.is_linux else {"readinto": readinto}))

    def _select(self, inputs: list[int], *others: object) -> tuple[list[int], list[int], list[int]]:
        return inputs if self._serial.available() else [], [], []

    def _stat(self, path: str) -> tuple[int, ...]:
        if self.drive.is_folder(path):
            return (stat.S_IFDIR, *[0] * 9)
        return stat.S_IFREG, 0, 0, 0, 0, 0, self.drive.size(path), 0, 0, 0

    def _open(self, path: str, mode: str = "r", encoding: str | None = None) -> IO[Any]:
        if set(mode) & set("wax+"):
            _refuse_to_write()
        file = io.BytesIO(self.drive.read(path))
        return file if "b" in mode else io.TextIOWrapper(file, "utf-8", newline="")
