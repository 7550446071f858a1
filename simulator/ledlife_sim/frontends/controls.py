"""What every front end shares: real time, the buttons, drawing, and the serial console."""

import re
import time
from dataclasses import dataclass
from itertools import count

from ledlife_sim.frontends.light import Eye
from ledlife_sim.frontends.link import Describer, Link
from ledlife_sim.machine import PRESS_MS, Machine
from ledlife_sim.picture import DARK, Picture

Cell = tuple[int, int]

# The firmware accepts a press or a release after 15 ms, and may be busy sending a frame meanwhile.
_STEADY_MS = 40
_MOST_BEHIND_MS = 100  # after a stall, the board catches up by no more than this
_MOST_AHEAD_MS = 20  # after quick input has run the board ahead, it waits no longer than this
_BUSY_SECONDS = 0.05  # on a slow computer the game slows down, and the keys still answer
_LONGEST_NAME = 40
_LONGEST_HOLD_MS = 3500  # every gesture is over by then, and at 4 s the game suspects the wiring


@dataclass(frozen=True)
class Gesture:
    name: str
    meaning: str
    in_editor: str
    buttons: str
    ms: int


GESTURES = {
    "a": Gesture("tap A", "step or pause", "move right", "A", PRESS_MS),
    "b": Gesture("tap B", "new soup", "flip the cell", "B", PRESS_MS),
    "r": Gesture("hold A", "run", "move down", "A", 700),
    "z": Gesture("hold B", "start again", "clear", "B", 700),
    "c": Gesture("A+B", "next pattern", "leave the editor", "AB", PRESS_MS),
    "e": Gesture("hold A+B", "editor", "", "AB", 2200),
}


class Controls(Link):
    """Works a machine for a person. Any method may let virtual time pass."""

    def __init__(self, machine: Machine, slice_ms: int = 20, describe: Describer = str) -> None:
        super().__init__(machine, describe)
        self.wall = machine.setup.wall
        self.held: frozenset[str] = frozenset()
        self._down = self.held  # a very long hold lets go of the machine's button early
        self.cursor: Cell | None = None
        self.plugged = True
        self.is_muted = False
        self._last_tone = 0, 0
        self._eye = Eye()
        self._slice_ms = slice_ms
        self._holders: dict[str, frozenset[str]] = {}
        self._pressed_ms = self._released_ms = machine.ms - _STEADY_MS
        self._gesture: Gesture | None = None
        self._gesture_ends_ms = 0
        self._due_ms: float = machine.ms
        self._real_seconds = time.monotonic()
        self._pen: Cell | None = None  # where a stroke has got to
        self._pointer: Cell = (0, 0)  # it may be ahead of the pen, in the corner of another cell
        self._unpainted: set[Cell] = set()  # the cells that it would flip

    def advance(self) -> None:
        """Run the firmware for as long as has really passed since the last call."""
        machine, now = self._machine, time.monotonic()
        passed_ms, self._real_seconds = (now - self._real_seconds) * 1000, now
        due_ms = max(self._due_ms, machine.ms - _MOST_AHEAD_MS) + passed_ms
        self._due_ms = min(due_ms, machine.ms + _MOST_BEHIND_MS)
        while self._due_ms - machine.ms >= 1 and time.monotonic() - now < _BUSY_SECONDS:
            machine.wait(min(int(self._due_ms - machine.ms), self._slice_ms))
            if machine.ms >= self._gesture_ends_ms:
                self._finish_gesture()
            if self._down and self.status and machine.ms - self._pressed_ms > _LONGEST_HOLD_MS:
                self._press(frozenset())
        self.poll()

    def picture(self) -> Picture:
        """Return the LEDs in a screen's colours."""
        return self._eye.see(self._glance(), self._machine.ms)

    def new_tones(self) -> list[tuple[int, int]]:
        """Return the speaker's changes since the last call: how many ms ago, and to what pitch."""
        machine = self._machine
        tones = machine.tones(self._last_tone[0]) if machine.can_sound else []
        while self._last_tone in tones:
            del tones[: tones.index(self._last_tone) + 1]
        self._last_tone = tones[-1] if tones else self._last_tone
        return [(machine.ms - ms, hz) for ms, hz in tones]

    def hold(self, holder: str, buttons: str = "", held_ms: int = 0) -> None:
        """Say which buttons a key or the mouse now holds. A button is down while anything does.

        `held_ms` is how long ago the press began, if it is reported late.
        """
        self._holders[holder] = self._names_of(buttons)
        held = frozenset[str]().union(*self._holders.values())
        self._press((self._down & held) | (held - self.held))
        self.held = held
        if held_ms:
            self._skip_to(self._pressed_ms + held_ms)

    def release_all(self) -> None:
        self._finish_gesture()
        self._holders.clear()
        self.hold("nobody")
        self.end_stroke()

    def perform(self, gesture: Gesture) -> None:
        """Press a gesture's buttons, and let them go when its time is up."""
        if gesture == self._gesture and gesture.ms > PRESS_MS:
            return  # the keyboard is repeating a key
        self._finish_gesture()
        self.hold("gesture", gesture.buttons)
        self._gesture, self._gesture_ends_ms = gesture, self._machine.ms + gesture.ms

    def toggle_plug(self) -> None:
        (self._machine.unplug if self.plugged else self._machine.plug)()
        self.plugged = not self.plugged

    def shake(self) -> None:
        self._machine.begin_shake()

    def write_file(self, path: str, content: bytes) -> None:
        self._machine.write_file(path, content)

    def begin_stroke(self, x: int, y: int) -> None:
        """Flip an LED's cell. If that lights it the stroke draws, and otherwise it erases."""
        wall = self.wall
        if not wall.has_led(x, y):
            return
        if self.status and self.status.is_off:
            self.ask("on")
            return
        self._flip(x, y)
        # An edit pauses the game and ends trails and fades, so the LEDs now show the very cells.
        pixels = self._look().pixels
        self._pen = self._pointer = x, y
        self._unpainted = {
            (across, down)
            for down, row in enumerate(pixels)
            for across, light in enumerate(row)
            if (light == DARK) != (pixels[y][x] == DARK) and wall.has_led(across, down)
        }

    def continue_stroke(self, x: float, y: float) -> None:
        """Follow the pointer. Whole numbers are the middles of cells.

        A diagonal cuts the corners of the cells beside it, so a corner does not count.
        """
        self._pointer = column, row = round(x), round(y)
        if abs(x - column) + abs(y - row) <= 0.5:
            self._paint_to_pointer()

    def end_stroke(self) -> None:
        self._paint_to_pointer()
        self._pen = None

    def move_cursor(self, across: int, down: int) -> None:
        """The first move only shows the cursor, in the middle. It jumps over a wall's gaps."""
        wall = self.wall
        width, height = wall.size
        if self.cursor is None:
            middle = width // 2, height // 2
            self.cursor = middle if wall.has_led(*middle) else wall.corner(wall.tiles[0])
            return
        x, y = self.cursor
        ahead = (((x + n * across) % width, (y + n * down) % height) for n in count(1))
        self.cursor = next(cell for cell in ahead if wall.has_led(*cell))

    def flip_at_cursor(self) -> None:
        self.move_cursor(0, 0)
        assert self.cursor
        self._flip(*self.cursor)

    def rle(self) -> str:
        """Return the world as the text of a file, or nothing if the program has no console."""
        return "".join(line + "\n" for line in self.ask("rle"))

    def load(self, name: str, content: bytes) -> None:
        """Copy a pattern file to the board's drive, and load it."""
        name = re.sub(r"[^A-Za-z0-9.-]+", "_", name)[-_LONGEST_NAME:].lstrip(".") or "pattern"
        self.write_file("patterns/" + name, content)
        self.send("load " + name)

    def _glance(self) -> Picture:
        return self._machine.glance()

    def _look(self) -> Picture:
        return self._machine.look()

    def _flip(self, x: int, y: int) -> None:
        self.ask(f"flip {x} {y}")

    def _names_of(self, buttons: str) -> frozenset[str]:
        return frozenset(buttons)

    def _set_button(self, name: str, is_down: bool) -> None:
        (self._machine.down if is_down else self._machine.up)(name)

    def _press(self, buttons: frozenset[str]) -> None:
        """Put these of the machine's buttons down, and the others up."""
        machine = self._machine
        for button in sorted(self._down - buttons):
            self._skip_to(self._pressed_ms + _STEADY_MS)
            self._set_button(button, False)
            self._released_ms = machine.ms
        for button in sorted(buttons - self._down):
            self._skip_to(self._released_ms + _STEADY_MS)
            self._set_button(button, True)
            self._pressed_ms = machine.ms
        self._down = buttons

    def _paint_to_pointer(self) -> None:
        """Paint every cell on the way, since a fast pointer reports only a few."""
        if self._pen is None:
            return
        for cell in _line(self._pen, self._pointer):
            if cell in self._unpainted:
                self._unpainted.remove(cell)
                self._flip(*cell)
        self._pen = self._pointer

    def _skip_to(self, ms: int) -> None:
        """Run ahead of real time, or the firmware would miss a very short press."""
        if self._machine.ms < ms:
            self._machine.wait(ms - self._machine.ms + 1)

    def _finish_gesture(self) -> None:
        if self._gesture:
            self._skip_to(self._gesture_ends_ms)
            self._gesture = None
            self.hold("gesture")

    def _settle(self) -> None:
        """A command must not overtake a key that was struck before it."""
        self._finish_gesture()
        self._skip_to(self._released_ms + _STEADY_MS)
        super()._settle()


def _line(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells after `start`, up to `end`, each touching the one before."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    return [
        (start[0] + round(across * step / steps), start[1] + round(down * step / steps))
        for step in range(1, steps + 1)
    ]
