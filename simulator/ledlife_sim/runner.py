"""Runs boot.py and code.py, and whatever follows them, as CircuitPython's main.c does."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import Enum

from ledlife_sim.board.real_modules import NotSimulatedError
from ledlife_sim.board.serial_port import SerialPort
from ledlife_sim.board.writable_drive import WritableDrive
from ledlife_sim.circuit import Circuit
from ledlife_sim.computer.library import Library, library_on
from ledlife_sim.faults import FirmwareError, as_a_board_prints, as_firmware_error
from ledlife_sim.interpreter import Interpreter
from ledlife_sim.modules.hardware import hardware_modules
from ledlife_sim.modules.supervisor import Reload, Reset, RunReason
from ledlife_sim.modules.system import System
from ledlife_sim.sources import follow_imports, imports_in
from ledlife_sim.watchdog import EndlessLoopError, HoardingError, Watchdog

__tracebackhide__ = True  # from pytest's reports

PROGRAMS = "code.txt", "code.py", "main.py", "main.txt"  # the first that is there runs

_GAME = "ledlife.main"
_WITHOUT_HARDWARE = "ledlife.engine", "ledlife.rule", "ledlife.world"
_LONGEST_BOOT_US = 30_000_000
_LONGEST_SETTLING_US = 100_000
_LONGEST_PAUSE_US = 15_000_000
_PAUSE_STEP_US = 50_000
_IDLE_US = 1_000_000
_RELOAD_US = 100_000

Ending = Enum("Ending", "SUCCESS ERROR RELOAD RESET")


@dataclass(frozen=True)
class _NextCode:
    """What `supervisor.set_next_code_file` asked for. All of it applies to the next run."""

    path: str | None = None
    reloads_after: tuple[Ending, ...] = ()
    stays_after: tuple[Ending, ...] = ()


class Runner:
    def __init__(
        self,
        circuit: Circuit,
        serial: SerialPort,
        system: System,
        origins: Mapping[str, str],
        keeps_mistakes: bool,
    ) -> None:
        self.mistakes: list[FirmwareError] = []
        self._circuit, self._serial, self._system = circuit, serial, system
        self._clock = circuit.clock
        self._origins = origins
        self._keeps_mistakes = keeps_mistakes
        imported = self._ledlife_imports()
        self._is_game = _GAME in imported
        self._makes_picture = any(not name.startswith(_WITHOUT_HARDWARE) for name in imported)
        self._clock.hurries_polls = not self._is_game
        # The game's own long `step` may rightly take minutes with no virtual time passing.
        self._watchdog = Watchdog(self._clock, lambda: system.is_in_game, self._makes_picture)
        self.is_before_first_line = False
        self._sources: Mapping[str, bytes] = {}
        self._fault: FirmwareError | None = None  # the first that has yet to be raised
        self._next_code = _NextCode()
        self._traceback: str | None = None  # of the last run

    def power_up(self) -> None:
        self._clock.start(self._main)
        self.run_until(_LONGEST_BOOT_US, stops_at_end=True)
        self.wait_out_error_pause()

    def power_up_again(self, delay_us: int) -> None:
        """After `stop`: forget what a reset forgets, and start from boot.py after a delay."""

        def start() -> None:
            self._clock.spend(delay_us)
            self._main()

        self._forget_all()
        self._clock.start(start)

    def settle(self) -> None:
        if self.is_before_first_line:
            self.run_until(self._clock.us + _LONGEST_SETTLING_US, stops_at_end=True)

    def run_until(self, us: int, stops_at_end: bool = False) -> None:
        try:
            with self._watchdog:
                self._clock.run_until(us)
        except (EndlessLoopError, HoardingError) as error:
            self._note(error)
        if not (self._clock.is_running or stops_at_end or self._fault):
            self._clock.us = max(self._clock.us, us)
        fault, self._fault = self._fault, None
        if fault:
            raise fault

    def wait_out_error_pause(self) -> None:
        """Let a game that is pausing after an error get as far as raising it, or restarting."""
        for _ in range(_LONGEST_PAUSE_US // _PAUSE_STEP_US):
            if not (self._is_game and self._clock.is_running and self._system.is_pausing_on_error):
                return
            self.run_until(self._clock.us + _PAUSE_STEP_US)

    def stop(self) -> None:
        with self._watchdog:  # a `finally` may never end either
            self._clock.stop()

    def _main(self) -> None:
        self._boot()
        if not self._makes_picture:
            self.is_before_first_line = True
            self._clock.pause()
            self.is_before_first_line = False
        while True:
            asked = self._next_code
            ending = self._run(self._program(asked.path))
            if ending is Ending.RESET:
                self._forget_all()
                self._clock.spend(_RELOAD_US)
                self._boot()
            elif ending is Ending.RELOAD or ending in asked.reloads_after:
                if self._next_code is asked and ending not in asked.stays_after:
                    self._next_code = _NextCode()
                if ending is Ending.RELOAD:
                    self._system.supervisor.run_reason = RunReason.SUPERVISOR_RELOAD
                self._clock.spend(_RELOAD_US)
            else:
                return

    def _forget_all(self) -> None:
        self._system.restart()
        self._next_code, self._traceback = _NextCode(), None

    def _boot(self) -> None:
        self._clock.has_idled, has_idled = True, self._clock.has_idled  # a sleep here is no picture
        if not self._system.board.is_linux and self._system.drive.find("boot.py"):
            self._run("boot.py")
        self._clock.has_idled, self._traceback = has_idled, None

    def _program(self, asked_for: str | None = None) -> str:
        names = (asked_for, *PROGRAMS) if asked_for else PROGRAMS
        return next((name for name in names if self._system.drive.find(name)), "code.py")

    def _run(self, name: str) -> Ending:
        """Run a file to its end."""
        text = None
        try:
            with self._library() as library:
                self._interpreter(library).run(name)
        except Reload as reload:
            if self._is_game and reload.__context__:  # it restarts itself after an error
                self._note(reload.__context__)
            return Ending.RESET if isinstance(reload, Reset) else Ending.RELOAD
        except SystemExit:
            pass
        except KeyboardInterrupt as error:
            if not self._serial.has_had_ctrl_c:
                raise  # it was meant for the simulator
            self._serial.record("KeyboardInterrupt\n")
            text = as_a_board_prints(error)
        except Exception as error:
            self._note(error)
            text = as_a_board_prints(error)
        finally:
            self._traceback = text
            self._system.end_run()
            self._serial.end_line()
            self._circuit.release_pins()
        return Ending.ERROR if text else Ending.SUCCESS

    def _interpreter(self, library: Library | None) -> Interpreter:
        interpreter = Interpreter(
            self._system, hardware_modules(self._circuit), library, self._idle
        )
        self._sources = interpreter.sources
        if supervisor := interpreter.modules.get("supervisor"):
            vars(supervisor)["set_next_code_file"] = self._set_next_code_file
            vars(supervisor)["get_previous_traceback"] = lambda: self._traceback
        return interpreter

    def _idle(self) -> None:
        """`while True: pass` is how a program keeps its pins as they are. With no pin in use, or
        with a kit, which must be called to work, it is a mistake, and is left to the watchdog.
        """
        pins = self._circuit.processor_pins.values()
        if not self._makes_picture and any(pin.is_claimed for pin in pins):
            self._clock.sleep(_IDLE_US)

    def _set_next_code_file(
        self,
        filename: str | None,
        *,
        working_directory: str | None = None,
        reload_on_success: bool = False,
        reload_on_error: bool = False,
        sticky_on_success: bool = False,
        sticky_on_error: bool = False,
        sticky_on_reload: bool = False,
    ) -> None:
        if working_directory:
            raise NotSimulatedError("the board has working_directory, but the simulator does not")
        if filename and not self._system.drive.find(filename):
            raise ValueError("File not found")
        reloads = {Ending.SUCCESS: reload_on_success, Ending.ERROR: reload_on_error}
        stays = {
            Ending.SUCCESS: sticky_on_success,
            Ending.ERROR: sticky_on_error,
            Ending.RELOAD: sticky_on_reload,
        }
        self._next_code = _NextCode(
            filename, tuple(filter(reloads.get, reloads)), tuple(filter(stays.get, stays))
        )

    def _note(self, error: BaseException) -> None:
        fault = as_firmware_error(error, self._sources, self._origins)
        if self._keeps_mistakes:
            self.mistakes.append(fault)
        else:
            self._fault = self._fault or fault

    def _library(self) -> AbstractContextManager[Library | None]:
        if isinstance(drive := self._system.drive, WritableDrive):
            return library_on(drive, self._system.read_console)
        return nullcontext()

    def _ledlife_imports(self) -> set[str]:
        """Return what the program imports of the firmware, itself or through its own modules."""
        drive = self._system.drive

        def read(path: str) -> bytes | None:
            return drive.read(path) if drive.find(path) and not drive.is_folder(path) else None

        files = {"code.py": read(self._program()) or b""}
        files |= follow_imports(files, read, self._system.board)
        names = {each.name for file in files.items() for each in imports_in(*file)}
        return {name for name in names if name.startswith("ledlife.")}
