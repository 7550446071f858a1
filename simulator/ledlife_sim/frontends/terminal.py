"""Plays a machine in a terminal. Terminals report no release, so each key is a whole gesture."""

import os
import signal
import textwrap
from collections.abc import Iterable
from itertools import groupby

from blessed import Terminal

from ledlife_sim import Machine, Picture
from ledlife_sim.frontends.controls import Cell
from ledlife_sim.frontends.keyboard import Keyboard
from ledlife_sim.frontends.light import CURSOR, Lens, tint
from ledlife_sim.frontends.link import Describer
from ledlife_sim.frontends.signals import ending_by, handling
from ledlife_sim.picture import DARK, Colour
from ledlife_sim.tiles import Wall

_FRAME_SECONDS = 1 / 30
_MOST_KEYS_A_FRAME = 200
_FEWEST_SERIAL_ROWS = 2
_BLINK_MS, _BLINK_ON_MS = 700, 450
_LARGEST_LED = 6  # in half characters, gap included
_LENS = Lens(1, 1, 0, "#262626")
_UNLIT = tint(DARK, _LENS)
_CURSOR_ON_DARK = (30, 110, 140)
_CURSOR_MARKS: dict[Colour | None, str] = {CURSOR: "X", _CURSOR_ON_DARK: "+"}  # without colour
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # by bits: top left, top right, bottom left, bottom right
_NAMED_KEYS = {
    "KEY_ENTER": "enter",
    "KEY_ESCAPE": "escape",
    "KEY_BACKSPACE": "backspace",
    "KEY_DELETE": "backspace",
    "KEY_LEFT": "left",
    "KEY_RIGHT": "right",
    "KEY_UP": "up",
    "KEY_DOWN": "down",
    "KEY_PGUP": "page up",
    "KEY_PGDOWN": "page down",
}

_Dot = Colour | None  # None is the terminal's own background
_Character = tuple[str, _Dot, _Dot]  # a character, its colour, and the colour behind it


def play(machine: Machine, notes: Iterable[str] = (), describe: Describer = str) -> None:
    """Play until the person quits. The `notes` go in the log, as do the machine's mistakes."""
    terminal, keyboard = _open_terminal(), Keyboard(machine, describe)
    keyboard.controls.note(*notes)
    with ending_by(keyboard.finish):
        while not keyboard.finished:
            for number in _play_until_suspended(terminal, machine, keyboard):
                signal.raise_signal(number)  # Ctrl-Z takes effect now that the terminal is restored


def _open_terminal() -> Terminal:
    # NO_COLOR would stop blessed from moving the cursor too.
    no_colour = os.environ.pop("NO_COLOR", "")
    terminal = Terminal()
    if no_colour:
        os.environ["NO_COLOR"] = no_colour
        terminal.number_of_colors = 0
    return terminal


def _play_until_suspended(terminal: Terminal, machine: Machine, keyboard: Keyboard) -> set[int]:
    suspensions: set[int] = set()
    with (
        handling(lambda number, _: suspensions.add(number), "SIGTSTP"),
        terminal.cbreak(),
        terminal.fullscreen(),
        terminal.hidden_cursor(),
    ):
        page = _Page(terminal, machine, keyboard)
        while not keyboard.finished and not suspensions:
            keyboard.controls.advance()
            page.refresh()
            for count in range(_MOST_KEYS_A_FRAME):
                key = terminal.inkey(0 if count else _FRAME_SECONDS, esc_delay=0.05)
                if not key or keyboard.finished:
                    break
                keyboard.press(_NAMED_KEYS.get(key.name or "", str(key)))
    return suspensions


class _Page:
    def __init__(self, terminal: Terminal, machine: Machine, keyboard: Keyboard) -> None:
        self._terminal, self._machine, self._keyboard = terminal, machine, keyboard
        self._size = (0, 0)
        self._written: dict[int, str] = {}
        self._drawn: object = None
        self._leds: list[str] = []
        self._cursor: Cell | None = None
        self._moved_ms = 0

    def refresh(self) -> None:
        """Write the lines that have changed."""
        terminal = self._terminal
        size = terminal.width, terminal.height
        output = ""
        if size != self._size:
            self._size, self._written, output = size, {}, terminal.clear
        for row, line in enumerate(self._lines(max(size[0] - 1, 4), size[1])[-size[1] :]):
            if line != self._written.get(row, ""):
                self._written[row] = line
                output += (terminal.move_xy(0, row) or "\n") + line + terminal.clear_eol
        if output:
            print(output, end="", file=terminal.stream, flush=True)

    def _lines(self, columns: int, rows: int) -> list[str]:
        terminal, keyboard = self._terminal, self._keyboard
        title, legend = self._title(columns), self._boards(columns) + self._legend(columns)
        summary = "   ".join(" ".join(pair) for pair in keyboard.summary())[:columns]
        spare = rows - len(legend) - 3  # the title, the summary and the prompt
        cursor = self._blinking_cursor()
        state = keyboard.controls.picture(), cursor, columns, spare - _FEWEST_SERIAL_ROWS
        if state != self._drawn:
            self._drawn, self._leds = state, draw_leds(terminal, *state, keyboard.controls.wall)
        spare = max(0, spare - len(self._leds))
        serial = keyboard.log_rows(columns, spare)
        typed, hint = keyboard.prompt(columns)
        return [
            title,
            *self._leds,
            summary.center(columns).rstrip(),
            *legend,
            *serial,
            *[""] * (spare - len(serial)),
            (terminal.bold(typed) + terminal.reverse(" ") if typed else "") + hint,
        ]

    def _blinking_cursor(self) -> Cell | None:
        """It blinks, since one coloured dot is lost among many."""
        cursor, ms = self._keyboard.controls.cursor, self._machine.ms
        if cursor != self._cursor:
            self._cursor, self._moved_ms = cursor, ms
        return cursor if (ms - self._moved_ms) % _BLINK_MS < _BLINK_ON_MS else None

    def _title(self, columns: int) -> str:
        terminal, held = self._terminal, self._keyboard.controls.held
        buttons = "  ".join(
            terminal.reverse(f"[{name}]") if name in held else f"[{name}]"
            for name in ("" if self._keyboard.ring else self._machine.setup.buttons)
        )
        title = terminal.bold(f"ledlife: {self._machine.board.title}"[: max(0, columns - 10)])
        return terminal.center(f"{title}  {buttons}", columns).rstrip()

    def _boards(self, columns: int) -> list[str]:
        """Return a ring's boards along their leads, each with its buttons. The chosen is in < >."""
        if not (ring := self._keyboard.ring):
            return []
        terminal, cells = self._terminal, []
        for state in ring.states():
            name = f"<{state.board:2}>" if state.is_chosen else f" {state.board:2} "
            buttons = "".join(
                terminal.reverse(f"[{each}]")
                if f"{state.board}:{each}" in ring.held
                else f"[{each}]"
                for each in "AB"
            )
            role = state.role.replace("number ", "no.")
            cells.append(f"{name}{buttons} {role:5} {'──' if state.is_joined else '─x'}")
        per_line = max(1, columns // terminal.length(cells[0]))
        lines = (
            "".join(cells[first : first + per_line]) for first in range(0, len(cells), per_line)
        )
        return [terminal.truncate(line, columns) for line in lines]

    def _legend(self, columns: int) -> list[str]:
        lines, used = [""], 0
        for entry in self._keyboard.legend():
            keycap = f" {entry.keycap} "[:columns]
            meaning = f" {entry.meaning or entry.name}"[: columns - len(keycap)]
            if used + len(keycap + meaning) > columns:
                lines, used = [*lines, ""], 0
            lines[-1] += f"{self._terminal.reverse(keycap)}{meaning}  "
            used += len(keycap + meaning) + 2
        return [line.rstrip() for line in lines]


def draw_leds(
    terminal: Terminal,
    picture: Picture,
    cursor: Cell | None,
    columns: int,
    rows: int,
    wall: Wall | None = None,
) -> list[str]:
    """Return centred lines that show the LEDs as large as they fit. A wall's gaps are blank."""
    unlit = _UNLIT if terminal.number_of_colors >= 256 else None
    lights = {light for row in picture.pixels for light in row}
    shades = {light: unlit if light == DARK else tint(light, _LENS) for light in lights}
    if not terminal.number_of_colors:
        shades = {light: None if light == DARK else _UNLIT for light in lights}
    dots = [[shades[light] for light in row] for row in picture.pixels]
    if wall and wall.led_count < picture.width * picture.height:
        dots = [
            [dot if wall.has_led(x, y) else None for x, dot in enumerate(row)]
            for y, row in enumerate(dots)
        ]
    if cursor:
        x, y = cursor
        dots[y][x] = _CURSOR_ON_DARK if picture.pixels[y][x] == DARK else CURSOR
    zoom = min(columns // picture.width, 2 * rows // picture.height, _LARGEST_LED)
    if zoom > 0:
        cells = _halves(dots, zoom)
    elif picture.width <= 2 * columns and picture.height <= 2 * rows:
        cells = _quarters(dots, unlit)
    else:
        size = f"{picture.width}x{picture.height}"
        return textwrap.wrap(f"Make the terminal larger to see all {size} LEDs.", columns)
    indent = " " * ((columns - len(cells[0])) // 2)
    return [indent + _paint(terminal, line) for line in cells]


def _halves(dots: list[list[_Dot]], zoom: int) -> list[list[_Character]]:
    """A character is two square dots, one above the other."""
    solid = [zoom < 3 or step < zoom - 1 for step in range(zoom)]  # a gap, when there is room
    wide = [[dot if filled else None for dot in row for filled in solid] for row in dots]
    blank: list[_Dot] = [None] * len(wide[0])
    tall = [row if filled else blank for row in wide for filled in solid] + [blank]

    def cell(top: _Dot, bottom: _Dot) -> _Character:
        if top == bottom:
            return "█" if top else " ", top, top  # many fonts leave a seam round a block
        return ("▀", top, bottom) if top else ("▄", bottom, None)

    return [list(map(cell, tall[y], tall[y + 1])) for y in range(0, len(tall) - 1, 2)]


def _quarters(dots: list[list[_Dot]], unlit: _Dot) -> list[list[_Character]]:
    """A character is four LEDs, which have to share one colour."""

    def cell(x: int, y: int) -> _Character:
        lit = {
            1 << 2 * down + across: dot
            for down, row in enumerate(dots[y : y + 2])
            for across, dot in enumerate(row[x : x + 2])
            if dot not in (unlit, None)
        }
        return _QUARTERS[sum(lit)], next(iter(lit.values()), None), unlit if dots[y][x] else None

    return [[cell(x, y) for x in range(0, len(dots[0]), 2)] for y in range(0, len(dots), 2)]


def _paint(terminal: Terminal, cells: list[_Character]) -> str:
    if not terminal.number_of_colors:
        return "".join(
            _CURSOR_MARKS.get(front) or _CURSOR_MARKS.get(back, character)
            for character, front, back in cells
        )
    line = ""
    for (front, back), run in groupby(cells, lambda cell: cell[1:]):
        line += terminal.color_rgb(*front) if front else ""
        line += terminal.on_color_rgb(*back) if back else ""
        line += "".join(cell[0] for cell in run) + terminal.normal
    return line
