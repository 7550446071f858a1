"""What outlasts a program, and the modules that need no pin, made afresh for each run."""

import random
import sys
import traceback
from functools import partial
from types import ModuleType

from ledlife_sim.board.drive import Drive
from ledlife_sim.board.serial_port import SerialPort
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.borrowed import borrowed_builtins, borrowed_modules
from ledlife_sim.modules.checks import not_simulated
from ledlife_sim.modules.console import Console
from ledlife_sim.modules.environment import find_setting
from ledlife_sim.modules.microcontroller import Microcontroller
from ledlife_sim.modules.pixelbuf import PixelBuf
from ledlife_sim.modules.ports import build_of
from ledlife_sim.modules.random import random_module
from ledlife_sim.modules.select import select_module
from ledlife_sim.modules.storage import Volume
from ledlife_sim.modules.struct import struct_module
from ledlife_sim.modules.supervisor import Reload, RunReason, Supervisor, supervisor_module
from ledlife_sim.modules.sys import gc_module, sys_module
from ledlife_sim.modules.time import RealTimeClock, computers_time_module, time_modules


def _is_called_by_the_game() -> bool:
    return any(
        frame.f_code.co_name == "play" and frame.f_globals.get("__name__") == "ledlife.main"
        for frame, _ in traceback.walk_stack(sys._getframe())
    )


class System:
    def __init__(self, circuit: Circuit, serial: SerialPort, drive: Drive) -> None:
        self.board = circuit.board
        self.drive = drive
        self.supervisor = Supervisor(serial, self.board.has_usb)
        self.is_pausing_on_error = False  # its last sleep began inside an `except`
        self.is_in_game = False  # this run of code.py has reached the game's loop
        self._circuit = circuit
        self._clock = circuit.clock
        self._serial = serial
        self._console = Console(circuit, serial)
        self._chip = Microcontroller(circuit, build_of(self.board).port)
        self._rtc = RealTimeClock(self._clock)
        self._volume = Volume(self.board, drive, self._clock, circuit.noise)
        self._started_us = 0

    def modules(self) -> dict[str, ModuleType]:
        streams = self._console.streams()
        modules = [
            module("micropython", const=lambda value: value),
            sys_module(self.board, streams),
            select_module(self._clock, self._serial, streams["stdin"]),  # replaced on a computer
            *self._chip.modules(),
            *(self._computers_modules() if self.board.is_linux else self._boards_modules()),
        ]
        return {made.__name__: made for made in modules}

    def builtins(self) -> dict[str, object]:
        own = {"print": self._console.print, "input": self._console.input}
        if self.board.is_linux:
            return borrowed_builtins(self.board) | own
        lacking = not_simulated("builtins", "help")
        files = {"open": self._volume.open, "ReloadException": Reload}
        return borrowed_builtins(self.board) | own | lacking | files

    def read_console(self, count: int) -> bytes:
        return self._console.read_available(count)

    def end_run(self) -> None:
        """Do what CircuitPython does when a program ends, apart from the pins."""
        self.is_pausing_on_error = self.is_in_game = False
        self._clock.cancel_calls()
        self._volume.end_run()

    def restart(self) -> None:
        """Forget what a reset forgets."""
        self._started_us = self._clock.us
        self.supervisor.run_reason = RunReason.STARTUP
        self.supervisor.autoreload = self.supervisor.ble_workflow = True
        self._volume.restart()

    def _boards_modules(self) -> list[ModuleType]:
        return [
            supervisor_module(self.supervisor, self._clock, partial(find_setting, self.drive)),
            gc_module(self._circuit),
            struct_module(),
            module("adafruit_pixelbuf", PixelBuf=PixelBuf),
            random_module(self._circuit.noise),
            self._console.traceback_module(),
            *time_modules(self._clock, self._rtc, self._before_sleep, self._started_us),
            *self._volume.modules(),
            *borrowed_modules(self.board, self._volume.open),
        ]

    def _computers_modules(self) -> list[ModuleType]:
        chance = random.Random()  # its own, so that a program's seed is not a test's
        return [
            module("random", **{n: getattr(chance, n, getattr(random, n)) for n in random.__all__}),
            self._console.select_module(),
            computers_time_module(self._clock, self._before_sleep),
        ]

    def _before_sleep(self) -> None:
        self.is_pausing_on_error = isinstance(sys.exception(), Exception)
        self.is_in_game = self.is_in_game or _is_called_by_the_game()
