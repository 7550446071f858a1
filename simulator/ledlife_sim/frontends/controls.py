"""What the window and the terminal share: real time, the buttons, the keys and the serial line."""

import signal
import textwrap
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ledlife_sim.machine import PRESS_MS, Machine

# The firmware believes a level after 15 ms, and it may be busy sending a frame when it changes.
_STEADY_MS = 40
_HOLD_MS = 700
_MOST_BEHIND_MS = 100  # what a stall costs beyond this is never made up
_SLICE_MS = 20
_BUSY_SECONDS = 0.05  # on a slow computer the game slows down, and the keys still answer
_KEPT_LINES, _LONGEST_COMMAND = 1000, 200


@dataclass(frozen=True)
class Gesture:
    name: str
    meaning: str
    buttons: str
    ms: int


GESTURES = {
    "a": Gesture("tap A", "next generation, or pause", "A", PRESS_MS),
    "b": Gesture("tap B", "new soup", "B", PRESS_MS),
    "r": Gesture("hold A", "run", "A", _HOLD_MS),
    "z": Gesture("hold B", "back to generation zero", "B", _HOLD_MS),
    "c": Gesture("A+B", "next pattern", "AB", PRESS_MS),
}


@contextmanager
def handling(handler: Callable[[int, object], None], *names: str) -> Iterator[None]:
    """Handle those of the named signals that this system has, for a while."""
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)


class Controls:
    """Works a machine for a person. A key is a character, or a name such as "page up"."""

    def __init__(self, machine: Machine) -> None:
        self.held: frozenset[str] = frozenset()
        self.command: str | None = None  # what has been typed; None while keys work the buttons
        self.plugged = True
        self.finished = False
        self._machine = machine
        self._holders: dict[str, str] = {}
        self._pressed_ms = self._released_ms = machine.ms - _STEADY_MS
        self._gesture: Gesture | None = None
        self._gesture_ends_ms = 0.0
        self._due_ms: float = machine.ms
        self._real_seconds = time.monotonic()
        self._lines: deque[str] = deque(maxlen=_KEPT_LINES)
        self._scrolled = 0
        self._history: list[str] = []
        self._recalled = 0

    def advance(self) -> None:
        """Run the firmware for as long as has really passed since the last call."""
        machine, now = self._machine, time.monotonic()
        passed_ms, self._real_seconds = (now - self._real_seconds) * 1000, now
        self._due_ms = min(self._due_ms + passed_ms, machine.ms + _MOST_BEHIND_MS)
        while self._due_ms - machine.ms >= 1 and time.monotonic() - now < _BUSY_SECONDS:
            machine.wait(min(int(self._due_ms - machine.ms), _SLICE_MS))
            if machine.ms >= self._gesture_ends_ms:
                self._finish_gesture()
        self._read_serial()

    def hold(self, holder: str, buttons: str = "") -> None:
        """Say which buttons a key or the mouse now holds. A button is down while anything does."""
        machine = self._machine
        self._holders[holder] = buttons
        held = frozenset("".join(self._holders.values()))
        for button in sorted(self.held - held):
            self._skip_to(self._pressed_ms + _STEADY_MS)
            machine.up(button)
            self._released_ms = machine.ms
        for button in sorted(held - self.held):
            self._skip_to(self._released_ms + _STEADY_MS)
            machine.down(button)
            self._pressed_ms = machine.ms
        self.held = held

    def release_all(self) -> None:
        self._finish_gesture()
        self._holders.clear()
        self.hold("nobody")

    def press_key(self, key: str) -> None:
        if key in ("page up", "page down"):
            self.scroll(3 if key == "page up" else -3)
        elif self.command is not None:
            self._edit(self.command, key)
        elif key == "enter":
            self.command = ""
        else:
            self.shortcut(key.lower())

    def shortcut(self, key: str) -> None:
        if key in GESTURES:
            self._begin_gesture(GESTURES[key])
        elif key == "u" and self._machine.can_unplug:
            (self._machine.unplug if self.plugged else self._machine.plug)()
            self.plugged = not self.plugged
        elif key == "q":
            self.finished = True

    def scroll(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + rows)

    def serial_rows(self, columns: int, count: int) -> list[str]:
        """Return the part of the serial output that is in view, wrapped."""
        rows: list[str] = []
        for line in reversed(self._lines):
            rows[:0] = textwrap.wrap(line, columns) or [""]
            if len(rows) >= count + self._scrolled:
                break
        self._scrolled = min(self._scrolled, max(0, len(rows) - count))
        end = len(rows) - self._scrolled
        return rows[max(0, end - count) : end]

    @contextmanager
    def catching_signals(self) -> Iterator[None]:
        """Make a signal finish the play. An exception could strike inside the firmware instead."""
        caught: list[int] = []

        def finish(number: int, _frame: object) -> None:
            caught.append(number)
            self.finished = True

        try:
            with handling(finish, "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
                yield
        finally:
            if caught and caught[-1] != signal.SIGINT:
                raise SystemExit(128 + caught[-1])

    def _skip_to(self, ms: float) -> None:
        """Run ahead of real time, so that input faster than any finger is not lost."""
        if self._machine.ms < ms:
            self._machine.wait(int(ms - self._machine.ms) + 1)
            self._due_ms = max(self._due_ms, self._machine.ms)

    def _begin_gesture(self, gesture: Gesture) -> None:
        if gesture == self._gesture and gesture.ms == _HOLD_MS:
            return  # the keyboard is repeating a key
        self._finish_gesture()
        self.hold("gesture", gesture.buttons)
        self._gesture, self._gesture_ends_ms = gesture, self._machine.ms + gesture.ms

    def _finish_gesture(self) -> None:
        if self._gesture:
            self._skip_to(self._gesture_ends_ms)
            self._gesture = None
            self.hold("gesture")

    def _edit(self, command: str, key: str) -> None:
        if key == "escape" or (key == "enter" and not command):
            self.command, self._recalled = None, 0
        elif key == "enter":
            self._finish_gesture()  # the command must not overtake a key typed before it
            self._skip_to(self._released_ms + _STEADY_MS)
            self._read_serial()
            self._lines.append("> " + command)
            self._history.append(command)
            self.command, self._recalled, self._scrolled = "", 0, 0
            self._machine.type(command + "\r")
            self._skip_to(self._machine.ms + _STEADY_MS)  # pasted lines must not pile up
        elif key == "backspace":
            self.command = command[:-1]
        elif key in ("up", "down"):
            wanted = self._recalled + (1 if key == "up" else -1)
            self._recalled = min(max(wanted, 0), len(self._history))
            self.command = self._history[-self._recalled] if self._recalled else ""
        elif len(key) == 1 and key.isprintable():
            self.command = (command + key)[:_LONGEST_COMMAND]

    def _read_serial(self) -> None:
        for line in self._machine.read_serial():
            # A pattern file's name or title must not reach a terminal as a control sequence.
            self._lines.append("".join(c if c.isprintable() else "?" for c in line.text))
