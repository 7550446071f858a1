"""A whole board, for a test or a window to press buttons on and look at."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from ledlife_sim.board import settings_file
from ledlife_sim.board.boards import BOARDS, Board
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.drive import Drive
from ledlife_sim.board.firmware import DRIVER_PACKAGES, driver_source, firmware_source
from ledlife_sim.board.pins import Button
from ledlife_sim.board.serial_port import SerialLine, SerialPort
from ledlife_sim.board.writable_drive import WritableDrive
from ledlife_sim.circuit import Circuit
from ledlife_sim.computer.library import Library, library_on
from ledlife_sim.interpreter import Interpreter
from ledlife_sim.modules.hardware import hardware_modules
from ledlife_sim.modules.system import Reload, RunReason, System, frames_on_drive
from ledlife_sim.picture import Picture

PRESS_MS = 80
AFTER_PRESS_MS = 120
AFTER_SEND_MS = 200

_LONGEST_BOOT_US = 30_000_000
_LONGEST_PAUSE_US = 15_000_000
_PAUSE_STEP_US = 50_000
_RELOAD_US = 100_000
_EYE_STEP_MS = 1


class FirmwareError(Exception):
    """An exception ended boot.py or code.py. It is this one's cause.

    If the firmware restarted itself, the machine is still running. If it failed at power-up there
    is no machine to ask, and `printed` has what it said until then.
    """

    printed: Sequence[str] = ()


@dataclass
class _Watcher:
    callback: Callable[["Machine"], object]
    every_us: int
    due_us: int


class Machine:
    """Powers up, and runs until the first picture is up. Then time passes only when asked.

    `settings` go into settings.toml, by their short names. `drive` is a folder to boot in place of
    the bundled firmware, and `files` are laid over either. With `plugged=False` the display is
    missing at power-up.
    """

    def __init__(
        self,
        board: str | Board = "microbit",
        settings: Mapping[str, object] | None = None,
        *,
        drive: str | PathLike[str] | None = None,
        files: Mapping[str, str | bytes] | None = None,
        bounce_ms: float = 0,
        plugged: bool = True,
    ) -> None:
        self.board = BOARDS[board] if isinstance(board, str) else board
        self._clock = Clock()
        self._serial = SerialPort(self._clock, self.board.has_usb)
        disk = _fill_drive(self.board, drive, files or {})
        has_settings = disk.find("settings.toml") and not disk.is_folder("settings.toml")
        content = disk.read("settings.toml") if has_settings else b""
        if settings:
            content = settings_file.with_values(content, settings)
            disk.write("settings.toml", content)
        values = settings_file.read_values(content)
        self._circuit = Circuit(self.board, self._clock, values, bounce_ms)
        self._system = System(self._circuit, self._serial, disk)
        self.display_name = self._circuit.display_name
        self.setup = self._circuit.setup
        self.panel = self._circuit.panel
        self.supervisor = self._system.supervisor
        self._watchers: list[_Watcher] = []
        self._origin_us = 0
        self._restarted_after: BaseException | None = None
        if not plugged:
            self.unplug()
        self._clock.start(self._power_up)
        try:
            self._run_until(_LONGEST_BOOT_US)
            self._wait_out_error_pause()
        except FirmwareError as error:
            error.printed = [line.text for line in self.read_serial()]
            self._clock.stop()
            raise
        self._origin_us = self._clock.us

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if error:
            self._clock.stop()
        else:
            self.close()

    def close(self) -> None:
        """Switch off. An error that the firmware is still pausing over is raised."""
        try:
            self._wait_out_error_pause()
        finally:
            self._clock.stop()

    @property
    def ms(self) -> int:
        """Virtual time since the first picture."""
        return self._to_ms(self._clock.us)

    @property
    def running(self) -> bool:
        """False once code.py has ended."""
        return self._clock.is_running

    @property
    def is_in_game(self) -> bool:
        """True once code.py has started the game, which has a console."""
        return self._system.is_in_game

    def wait(self, ms: float) -> None:
        end_us = self._clock.us + round(ms * 1000)
        while self._clock.us < end_us:
            self._run_until(min([end_us, *(each.due_us for each in self._watchers)]))
            for watcher in self._watchers:
                if watcher.due_us <= self._clock.us:
                    watcher.due_us = self._clock.us + watcher.every_us
                    watcher.callback(self)

    def skip(self, ms: int) -> None:
        """Move the clock on without running the firmware: days of idling in no time."""
        self._clock.us += ms * 1000

    def watch(self, callback: Callable[["Machine"], object], every_ms: float) -> None:
        """Call `callback(machine)` at intervals from now on. It must not let time pass."""
        every_us = max(1, round(every_ms * 1000))
        self._watchers.append(_Watcher(callback, every_us, self._clock.us + every_us))

    def down(self, buttons: str) -> None:
        """Press "A", "B" or "A+B"."""
        for button in self._buttons(buttons):
            button.set(True)

    def up(self, buttons: str) -> None:
        for button in self._buttons(buttons):
            button.set(False)

    def hold(self, buttons: str, ms: float) -> None:
        self.down(buttons)
        self.wait(ms)
        self.up(buttons)
        self.wait(AFTER_PRESS_MS)

    def tap(self, buttons: str) -> None:
        self.hold(buttons, PRESS_MS)

    def look(self) -> Picture:
        """Return what an eye sees. A scanned matrix is watched for one whole frame."""
        since_us = self._clock.us
        while not self.panel.is_seen_whole(since_us):
            self.wait(_EYE_STEP_MS)
        return self.glance()

    def glance(self) -> Picture:
        """Return the last whole picture, without letting time pass."""
        return self.panel.glance()

    def history(self) -> list[tuple[int, Picture]]:
        """Return the latest changes of the light, each with its time."""
        return [(self._to_ms(us), picture()) for us, picture in self.panel.history]

    def type(self, text: str | bytes) -> None:
        self._serial.type(text.encode(errors="replace") if isinstance(text, str) else text)

    def send(self, line: str) -> None:
        """Type a line on the serial console, and give the firmware a moment to answer."""
        self.type(line + "\r")
        self.wait(AFTER_SEND_MS)

    def click(self, x: int, y: int) -> None:
        """Flip the cell that an LED shows, counting as `look` does."""
        self.send(f"flip {x} {y}")

    def read_serial(self) -> list[SerialLine]:
        """Return the lines that have been printed since this was last called."""
        lines = [SerialLine(self._to_ms(us), text) for us, text in self._serial.lines]
        self._serial.lines.clear()
        return lines

    @property
    def unfinished_line(self) -> str:
        """What has been printed since the last line's end, such as a prompt."""
        return self._serial.unfinished

    @property
    def awaits_input(self) -> bool:
        """True while the program waits for something to be typed."""
        return self._serial.is_awaited

    def write_file(self, path: str, content: bytes) -> None:
        """Put a file on the drive while the board runs. A booted folder is left as it is."""
        self._system.drive.write(path, content)

    @property
    def can_unplug(self) -> bool:
        return self.panel.can_unplug

    def unplug(self) -> None:
        """Take the display away."""
        self.panel.power(False)

    def plug(self) -> None:
        """Bring the display back, with its memory lost."""
        self.panel.power(True)

    def _buttons(self, names: str) -> list[Button]:
        return [self._circuit.buttons[name] for name in names.upper().split("+")]

    def _to_ms(self, us: int) -> int:
        return max(0, us - self._origin_us) // 1000

    def _run_until(self, us: int) -> None:
        self._clock.run_until(us)
        if error := self._restarted_after:
            self._restarted_after = None
            raise FirmwareError(_describe(error)) from error

    def _wait_out_error_pause(self) -> None:
        """Let firmware that is pausing after an error get as far as raising it, or restarting."""
        for _ in range(_LONGEST_PAUSE_US // _PAUSE_STEP_US):
            if self.running and self._system.is_pausing_on_error:
                self._run_until(self._clock.us + _PAUSE_STEP_US)

    def _power_up(self) -> None:
        if not self.board.is_linux and self._system.drive.find("boot.py"):
            self._run("boot.py")
        while self._run("code.py"):
            self.supervisor.run_reason = RunReason.SUPERVISOR_RELOAD
            self._clock.spend(_RELOAD_US)

    def _run(self, name: str) -> bool:
        """Run a file to its end. Return True if CircuitPython would then run code.py again."""
        try:
            with self._library() as library:
                Interpreter(self._system, hardware_modules(self._circuit), library).run(name)
        except Reload as reload:
            self._restarted_after = self._restarted_after or reload.__context__
            return True
        except SystemExit:
            pass
        except KeyboardInterrupt:
            if not self._serial.has_had_ctrl_c:
                raise  # it was meant for the simulator
            self._serial.record("KeyboardInterrupt\n")
        except Exception as error:
            raise FirmwareError(_describe(error)) from error
        finally:
            self._system.is_pausing_on_error = self._system.is_in_game = False
            self._serial.end_line()
            self._circuit.release_pins()
        return False

    def _library(self) -> AbstractContextManager[Library | None]:
        if isinstance(drive := self._system.drive, WritableDrive):
            return library_on(drive, self._system.read_console)
        return nullcontext()


def _fill_drive(
    board: Board, folder: str | PathLike[str] | None, files: Mapping[str, str | bytes]
) -> Drive:
    bundled = {} if folder else firmware_source()
    for package in () if folder else DRIVER_PACKAGES:
        bundled |= driver_source(package)
    drive = Drive(bundled, Path(folder) if folder else None, ignores_case=not board.is_linux)
    for path, content in files.items():
        drive.write(path, content.encode() if isinstance(content, str) else content)
    return WritableDrive(drive) if board.is_linux else drive


def _describe(error: BaseException) -> str:
    """Name the error, and the last place on the drive that it passed through."""
    places = frames_on_drive(error)
    place = f" at {places[-1].filename}:{places[-1].lineno}" if places else ""
    return f"{type(error).__name__}{place}: {error}"
