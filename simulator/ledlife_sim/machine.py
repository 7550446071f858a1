"""A whole board, for a test or a window to press buttons on and look at."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

from ledlife_sim import settings_file
from ledlife_sim.boards import BOARDS, Board
from ledlife_sim.chips.ht16k33 import Backpacks
from ledlife_sim.chips.is31fl3731 import Is31fl3731
from ledlife_sim.circuit import Circuit
from ledlife_sim.clock import Clock
from ledlife_sim.drive import Drive
from ledlife_sim.firmware import DRIVER_PACKAGES, driver_source, firmware_source
from ledlife_sim.interpreter import Interpreter
from ledlife_sim.modules.hardware import hardware_modules
from ledlife_sim.modules.system import System
from ledlife_sim.picture import Picture
from ledlife_sim.pins import Button
from ledlife_sim.serial_port import SerialLine, SerialPort

PRESS_MS = 80
AFTER_PRESS_MS = 120
AFTER_SEND_MS = 200

_LONGEST_BOOT_US = 30_000_000
_EYE_STEP_MS = 1


class FirmwareError(Exception):
    """An exception escaped from boot.py or code.py. It is this one's cause."""


@dataclass
class _Watcher:
    callback: Callable[["Machine"], object]
    every_us: int
    due_us: int


class Machine:
    """Powers up, and runs until the first picture is up. Then time passes only when asked.

    `settings` go into settings.toml, by their short names. `drive` is a folder to boot in place of
    the bundled firmware, and `files` are laid over either. With `plugged=False` an I2C display is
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
        self.panel = self._circuit.panel
        self.supervisor = self._system.supervisor
        self._watchers: list[_Watcher] = []
        self._origin_us = 0
        if not plugged:
            self.unplug()
        self._clock.start(self._power_up)
        self._clock.run_until(_LONGEST_BOOT_US)
        self._origin_us = self._clock.us

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if error:
            self._clock.stop()
        else:
            self.close()

    def close(self) -> None:
        """Switch off. Firmware that is pausing before it raises an error gets to raise it."""
        try:
            if self._clock.sleep_ends > self._clock.us:
                self._clock.run_until(self._clock.sleep_ends)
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

    def wait(self, ms: float) -> None:
        end_us = self._clock.us + round(ms * 1000)
        while self._clock.us < end_us:
            self._clock.run_until(min([end_us, *(each.due_us for each in self._watchers)]))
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

    def read_serial(self) -> list[SerialLine]:
        """Return the lines that have been printed since this was last called."""
        lines = [SerialLine(self._to_ms(us), text) for us, text in self._serial.lines]
        self._serial.lines.clear()
        return lines

    @property
    def can_unplug(self) -> bool:
        return isinstance(self.panel, Backpacks | Is31fl3731)

    def unplug(self) -> None:
        """Take the I2C display away."""
        self._power_display(False)

    def plug(self) -> None:
        """Bring it back, knowing nothing, as after any loss of power."""
        self._power_display(True)

    def _power_display(self, is_on: bool) -> None:
        if not isinstance(self.panel, Backpacks | Is31fl3731):
            raise ValueError(f"the {self.display_name} display is not on I2C")
        for chip in self.panel.chips:
            if chip.is_powered != is_on:
                chip.power(is_on)
        self.panel.update()

    def _buttons(self, names: str) -> list[Button]:
        return [self._circuit.buttons[name] for name in names.upper().split("+")]

    def _to_ms(self, us: int) -> int:
        return max(0, us - self._origin_us) // 1000

    def _power_up(self) -> None:
        has_boot = not self.board.is_linux and self._system.drive.find("boot.py")
        for name in ("boot.py", "code.py") if has_boot else ("code.py",):
            try:
                Interpreter(self._system, hardware_modules(self._circuit)).run(name)
            except KeyboardInterrupt:
                if not self._serial.has_had_ctrl_c:
                    raise  # it was meant for the simulator
                self._serial.record("KeyboardInterrupt\n")
            except Exception as error:
                raise FirmwareError(_describe(error)) from error
            finally:
                self._circuit.release_pins()


def _fill_drive(
    board: Board, folder: str | PathLike[str] | None, files: Mapping[str, str | bytes]
) -> Drive:
    bundled = {} if folder else firmware_source()
    for package in () if folder else DRIVER_PACKAGES:
        bundled |= driver_source(package)
    drive = Drive(bundled, Path(folder) if folder else None, ignores_case=not board.is_linux)
    for path, content in files.items():
        drive.write(path, content.encode() if isinstance(content, str) else content)
    return drive


def _describe(error: Exception) -> str:
    """Name the error, and the last place on the drive that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [frame for frame in frames if not Path(frame.filename).is_absolute()]
    place = f" at {places[-1].filename}:{places[-1].lineno}" if places else ""
    return f"{type(error).__name__}{place}: {error}"
