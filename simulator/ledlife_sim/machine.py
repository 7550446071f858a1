"""A whole board, for a test or a window to press buttons on and look at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Self

from ledlife_sim.bench import Bench, Level, UnknownNameError
from ledlife_sim.board import settings_file
from ledlife_sim.board.boards import BOARDS, Board, board_named
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.pins import Button
from ledlife_sim.board.serial_port import SerialLine, SerialPort
from ledlife_sim.chips.accelerometer import SHAKE_MS
from ledlife_sim.circuit import Circuit
from ledlife_sim.faults import FirmwareError
from ledlife_sim.loading import fill_drive
from ledlife_sim.modules.system import System
from ledlife_sim.picture import Picture
from ledlife_sim.runner import Runner

__all__ = ["AFTER_PRESS_MS", "PRESS_MS", "FirmwareError", "Machine"]
__tracebackhide__ = True  # from pytest's reports

PRESS_MS = 80
AFTER_PRESS_MS = 120
AFTER_SEND_MS = 200

_EYE_STEP_MS = 1


@dataclass
class _Watcher:
    callback: Callable[["Machine"], object]
    every_us: int
    due_us: int


class Machine(Bench):
    """Powers up, and then lets time pass only when asked.

    Power-up ends when the game or a `Kit` has its first picture up, and for any other program just
    before its first line. `code` is that program, as text or a path, and `pins` are driven from the
    start. `settings` go into settings.toml, by their short names. `drive` is a folder to boot in
    place of the bundled firmware, and `files` are laid over either; a program that comes by those
    two also starts when it is first looked at, read or pressed. With `plugged=False` the
    display is missing at power-up. `wired` holds settings that the hardware follows and the
    firmware is not told. With `keep_mistakes`, errors go to `mistakes` and are not raised.
    """

    def __init__(
        self,
        board: str | Board = "microbit",
        settings: Mapping[str, object] | None = None,
        *,
        code: str | PathLike[str] | None = None,
        pins: Mapping[str, Level] | None = None,
        drive: str | PathLike[str] | None = None,
        files: Mapping[str, str | bytes] | None = None,
        bounce_ms: float = 0,
        plugged: bool = True,
        wired: Mapping[str, object] | None = None,
        keep_mistakes: bool = False,
    ) -> None:
        self.board = _find_board(board)
        if not isinstance(settings, Mapping | None):
            raise TypeError("settings come second, in a dict: give a program as code=...")
        self._starts_when_used = False
        self._clock = Clock()
        self._serial = SerialPort(self._clock, self.board.has_usb)
        disk, origins = fill_drive(self.board, drive, code, files or {}, settings or {})
        has_settings = disk.find("settings.toml") and not disk.is_folder("settings.toml")
        values = settings_file.read_values(disk.read("settings.toml") if has_settings else b"")
        super().__init__(Circuit(self.board, self._clock, values, bounce_ms, wired or {}))
        self._system = System(self._circuit, self._serial, disk)
        self._runner = Runner(self._circuit, self._serial, self._system, origins, keep_mistakes)
        self.display_name = self._circuit.display_name
        self.setup = self._circuit.setup
        self.panel = self._circuit.panel
        self.mistakes = self._runner.mistakes
        self.supervisor = self._system.supervisor
        self._watchers: list[_Watcher] = []
        for name, level in (pins or {}).items():
            self.pin(name).drive(level)
        if not plugged:
            self.unplug()
        try:
            self._runner.power_up()
        except FirmwareError as error:
            error.printed = [line.text for line in self.read_serial()]
            self._runner.stop()
            raise
        self._origin_us = self._clock.us
        self._starts_when_used = code is None

    def __repr__(self) -> str:
        ended = "" if self._clock.is_running else ", its program ended"
        return f"<{self.board.name} at {self.ms} ms{ended}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if error:
            self._runner.stop()
        else:
            self.close()

    def close(self) -> None:
        """Switch off. An error that the firmware is still pausing over is raised."""
        try:
            self._runner.wait_out_error_pause()
        finally:
            self._runner.stop()

    @property
    def running(self) -> bool:
        """False once code.py has ended."""
        self._use()
        return self._clock.is_running

    @property
    def has_started(self) -> bool:
        """False until the first line of code.py runs."""
        return not self._runner.is_before_first_line

    @property
    def is_in_game(self) -> bool:
        """True once code.py has started the game, which has a console."""
        return self._system.is_in_game

    def wait(self, ms: float) -> None:
        end_us = self._clock.us + round(ms * 1000)
        while self._clock.us < end_us:
            self._runner.run_until(min([end_us, *(each.due_us for each in self._watchers)]))
            for watcher in self._watchers:
                if watcher.due_us <= self._clock.us:
                    watcher.due_us = self._clock.us + watcher.every_us
                    watcher.callback(self)

    def settle(self) -> Self:
        """Run a program that has yet to start, until it first sleeps or ends."""
        self._runner.settle()
        return self

    def skip(self, ms: int) -> None:
        """Move the clock on without running the firmware: days of idling in no time."""
        self._use()
        self._clock.us += ms * 1000

    def watch(self, callback: Callable[["Machine"], object], every_ms: float) -> None:
        """Call `callback(machine)` at intervals from now on. It must not let time pass."""
        every_us = max(1, round(every_ms * 1000))
        self._watchers.append(_Watcher(callback, every_us, self._clock.us + every_us))

    def down(self, buttons: str) -> None:
        """Press "A", "B" or "A+B"."""
        self._use()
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

    def shake(self) -> None:
        self.begin_shake()
        self.wait(SHAKE_MS)

    def look(self) -> Picture:
        """Return what an eye sees. A scanned matrix is watched for one whole frame."""
        self._use()
        self.settle()
        since_us = self._clock.us
        while not self.panel.is_seen_whole(since_us):
            self.wait(_EYE_STEP_MS)
        return self.glance()

    def glance(self) -> Picture:
        """Return the last whole picture, without letting time pass."""
        self._use()
        return self.panel.glance()

    def history(self) -> list[tuple[int, Picture]]:
        """Return the latest changes of the light, each with its time."""
        self._use()
        return [(self.to_ms(us), picture()) for us, picture in self.panel.history]

    def type(self, text: str | bytes) -> None:
        self._use()
        if not self.has_started:
            self.settle()  # or Ctrl-C would find no program to interrupt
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
        self._use()
        lines = [SerialLine(self.to_ms(us), text) for us, text in self._serial.lines]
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
        self._use()
        self._system.drive.write(path, content)

    def read_file(self, path: str) -> bytes:
        """Return a file on the simulated drive, as a computer would find it now."""
        drive = self._system.drive
        if drive.find(path) is None:
            there = ", ".join(sorted(drive.list()))
            raise FileNotFoundError(f"the simulated drive has no {path!r}: it has {there}")
        return drive.read(path)

    @property
    def can_unplug(self) -> bool:
        return self.panel.can_unplug

    def unplug(self) -> None:
        """Take the display away."""
        self._use()
        self.panel.power(False)

    def plug(self) -> None:
        """Bring the display back, with its memory lost."""
        self._use()
        self.panel.power(True)

    def _use(self) -> None:
        """Until a drive's program is first used, pins and chips may be wired up for it."""
        if self._starts_when_used and not self.has_started:
            self.settle()
            self._origin_us = self._clock.us

    def _buttons(self, names: str) -> list[Button]:
        return [self._circuit.buttons[name] for name in names.upper().split("+")]


def _find_board(board: str | Board) -> Board:
    try:
        return board_named(board) if isinstance(board, str) else board
    except KeyError:
        raise UnknownNameError(f"there is no board {board!r}: try " + ", ".join(BOARDS)) from None
