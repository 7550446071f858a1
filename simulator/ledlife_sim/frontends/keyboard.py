"""What the window and the terminal share: the keys, their legend, the prompt and the summary."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ledlife_sim.frontends.controls import GESTURES
from ledlife_sim.frontends.link import Describer
from ledlife_sim.frontends.ring_controls import RingControls, controls_for
from ledlife_sim.machine import Machine

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

_LONGEST_COMMAND = 200
_PAGE_ROWS = 3
_RING_KEYS: dict[str, Callable[[RingControls, int], None]] = {  # each acts on the chosen board
    "n": lambda controls, board: controls.choose(board + 1),
    "l": RingControls.toggle_lead,
    "t": RingControls.reset,
    "o": RingControls.toggle_power,
}


@dataclass(frozen=True)
class Entry:
    """A line of the legend."""

    key: str
    name: str  # of the gesture that the key makes, if it makes one
    meaning: str

    @property
    def keycap(self) -> str:
        return "Space" if self.key == " " else self.key.title()


class Keyboard:
    """A key is a character, or a name such as "page up"."""

    def __init__(
        self, machine: Machine, describe: Describer = str, has_sound: bool = False
    ) -> None:
        self.controls = controls = controls_for(machine, describe=describe)
        self.ring = controls if isinstance(controls, RingControls) else None
        self._has_sound = has_sound and machine.can_sound
        self.command: str | None = None  # what has been typed; None while keys work the board
        self.finished = False
        self._machine = machine
        self._scrolled = 0
        self._history: list[str] = []
        self._recalled = 0

    def finish(self) -> None:
        self.finished = True

    def press(self, key: str) -> None:
        if key in ("page up", "page down"):
            self.scroll(_PAGE_ROWS if key == "page up" else -_PAGE_ROWS)
        elif self.command is not None:
            self._edit(self.command, key)
        elif key == "enter":
            self.command = ""
        else:
            self._shortcut(key.lower())

    def legend(self) -> list[Entry]:
        """Return the keys that do something now. What a user's own program does is not known."""
        controls, status = self.controls, self.controls.status
        is_editing = status and status.is_editing
        entries = [
            Entry(key, each.name, each.in_editor if is_editing else each.meaning if status else "")
            for key, each in GESTURES.items()
            if set(each.buttons) <= set(self._machine.setup.buttons)
        ]
        if self._machine.can_shake:
            entries.append(Entry("k", "shake", ""))
        if ring := self.ring:
            state = ring.states()[ring.chosen - 1]
            entries += [
                Entry("n", "board", f"next after {state.board}"),
                Entry("l", "lead", "cut" if state.is_joined else "join"),
            ]
        if status:
            entries += [
                Entry("arrows", "", "pick a cell"),
                Entry(" ", "", "flip it"),
                Entry("x", "", "clear"),
                Entry("s", "", "save"),
            ]
        if ring:
            power = "switch off" if state.is_on else "switch on"
            entries += [Entry("t", "", "reset"), Entry("o", "", power)]
        if self._machine.can_unplug:
            entries.append(Entry("u", "", "unplug" if controls.plugged else "plug in"))
        if self._has_sound and not status:  # the game itself is silent
            entries.append(Entry("m", "", "sound on" if controls.is_muted else "mute"))
        return [*entries, Entry("q", "", "quit")]

    def summary(self) -> list[tuple[str, str]]:
        """Return what the game says of its world, as labels and values, or else the mistake."""
        status = self.controls.status
        if not status:
            return [("stopped:", self.controls.mistake)] if self.controls.mistake else []
        return [
            ("generation", f"{status.generation:,}"),
            ("population", f"{status.population:,}"),
            ("rule", status.rule),
            ("pattern", status.pattern) if status.pattern else ("seed", str(status.seed)),
        ]

    def prompt(self, columns: int) -> tuple[str, str]:
        """Return the command line as far as its cursor, and the hint that follows it."""
        if not (self.ring or self._machine.running):
            return "", "The program has ended."[:columns]
        if self.command is None:
            example = ", such as help" if self.controls.status else ""
            return "", f"Press Enter to type a command{example}"[:columns]
        hint = "" if self.command else " Enter sends; Esc returns to the buttons"
        return "> " + self.command[3 - columns :], hint[: columns - 3]

    def scroll(self, rows: int) -> None:
        self._scrolled = max(0, self._scrolled + rows)

    def log_rows(self, columns: int, room: int) -> list[str]:
        """Return the part of the log that is in view, wrapped."""
        rows: list[str] = []
        for line in reversed(self.controls.log):
            rows[:0] = textwrap.wrap(line, columns) or [""]
            if len(rows) >= room + self._scrolled:
                break
        self._scrolled = min(self._scrolled, max(0, len(rows) - room))
        end = len(rows) - self._scrolled
        return rows[max(0, end - room) : end]

    def _shortcut(self, key: str) -> None:
        controls = self.controls
        if key in GESTURES:
            controls.perform(GESTURES[key])
        elif self.ring and key in _RING_KEYS:
            _RING_KEYS[key](self.ring, self.ring.chosen)
        elif self.ring and key in map(str, range(1, len(self.ring.ring.boards) + 1)):
            self.ring.choose(int(key))
        elif key == "u" and self._machine.can_unplug:
            controls.toggle_plug()
        elif key == "k" and self._machine.can_shake:
            controls.shake()
        elif key == "m" and self._has_sound:
            controls.is_muted = not controls.is_muted
        elif key == "q":
            self.finish()
        elif key == "escape":
            controls.cursor = None
        elif not controls.has_console:
            return
        elif key in ARROWS:
            controls.move_cursor(*ARROWS[key])
        elif key == " ":
            controls.flip_at_cursor()
        elif key == "x":
            controls.ask("clear")
        elif key == "s":
            self._save()

    def _edit(self, command: str, key: str) -> None:
        if key == "escape" or (key == "enter" and not command):
            self.command, self._recalled = None, 0
        elif key == "enter":
            self._history.append(command)
            self.command, self._recalled, self._scrolled = "", 0, 0
            self.controls.send(command)
        elif key == "backspace":
            self.command = command[:-1]
        elif key in ("up", "down"):
            wanted = self._recalled + (1 if key == "up" else -1)
            self._recalled = min(max(wanted, 0), len(self._history))
            self.command = self._history[-self._recalled] if self._recalled else ""
        elif len(key) == 1 and key.isprintable():
            self.command = (command + key)[:_LONGEST_COMMAND]

    def _save(self) -> None:
        controls, self._scrolled = self.controls, 0
        text, status = controls.rle(), controls.status
        if not (text and status):
            controls.note("cannot save: the board did not print its world")
            return
        stem = re.sub(r"[^A-Za-z0-9]+", "-", status.origin.rsplit(".", 1)[0]).strip("-")
        try:
            controls.note(f"saved {_write_new(stem or 'world', text).absolute()}")
        except OSError as error:
            controls.note(f"cannot save in the current folder: {error.strerror}")


def _write_new(stem: str, text: str) -> Path:
    """Write an RLE file in the current folder, under the first name that is free."""
    numbers, path = count(2), Path(f"{stem}.rle")
    while True:
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            path = Path(f"{stem}-{next(numbers)}.rle")
        else:
            return path
