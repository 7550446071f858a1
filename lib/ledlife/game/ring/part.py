"""This board's part of a joined ring: it shows its tile, and turns presses into requests.

The ordinary `Editor` draws on it. To that, a part stands for the evolution, the view, the starts
and the player, all of which are really on number 1.
"""

from ledlife.game.editor import Editor
from ledlife.game.ring.messages import (
    CLEAR,
    FLAGS,
    FLIP,
    FOLLOWS,
    IS_COVER,
    IS_HIDDEN,
    IS_RUNNING,
    IS_SOUP,
    LIGHT,
    PAUSE,
    SERIAL,
    STILL_DRAWING,
    unpack,
)
from ledlife.inputs import TAP_A, Events
from ledlife.inputs.link import SYMBOL_BITS, SYMBOL_MASK
from ledlife.life.canvas import turned
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.picture.screen import Screen

NEEDED_BY = ("ring",)

_REMINDER_MS = 500  # that someone is still drawing


def journey_ms(boards: int, tile_length: int) -> int:
    """Return about how long a picture takes to reach the last of so many more boards."""
    return boards * (40 + boards * tile_length) // 16


class Part:
    world = None
    steps_left = 0

    def __init__(self, screen: "Screen") -> None:
        drop_init_after_start_up(Part)
        self.screen = screen
        display, row = screen.display, 8 * screen.stride
        across, down = (row, 1) if display.by_columns else (1, row)
        self.place = 0, across, down, display.width, display.height
        self.cells = screen.blank()  # the world's, in the last picture that had them
        self._picture, self._frame = screen.blank(), screen.blank()
        self._requests = Events()
        stand_in: Any = self
        self.editor = Editor(stand_in, stand_in, stand_in, stand_in)

    def begin(self, frame: bytearray) -> None:
        """Start from the board's own picture."""
        self.cells[:] = frame
        self.flags = self._light = 0
        self._serial = -1
        self._due_ms: int | None = None  # until a new picture is shown
        self._follows = False
        self.is_drawn = False  # this board has flipped a cell since the last step or soup
        self._drawing_ms = 0
        self.request: Any = None  # the one that has yet to be confirmed
        self.request_serial = 0
        self.editor.is_open = False
        while self._requests.take():
            pass

    def take(self, message: bytearray, start: int, delay_ms: int) -> None:
        """Take this board's tile from a picture. It waits, so that all boards change together."""
        if self.request is not None and message[start] == self.request_serial:
            self.request = None
        light = message[LIGHT] << SYMBOL_BITS | message[LIGHT + 1]
        if light != self._light:
            self._light = light
            self.screen.display.set_brightness(light - 1)
        if message[SERIAL] != self._serial:
            if self._due_ms is not None:
                self._draw(self._follows)
            is_next = message[SERIAL] == self._serial + 1 & SYMBOL_MASK
            self._follows = is_next and bool(message[FLAGS] & FOLLOWS)
            if not self.editor.is_open and message[FLAGS] & (FOLLOWS | IS_SOUP):
                self.is_drawn = False
            self._serial, self._due_ms = message[SERIAL], delay_ms
            picture = self._picture
            for index in range(len(picture)):
                picture[index] = 0
            unpack(message, start + 1, picture, self.place)
            for index in range(0 if message[FLAGS] & IS_COVER else len(picture)):
                self.cells[index] = picture[index]
        self.flags = message[FLAGS]

    def tick(self, elapsed_ms: int) -> bool:
        """Return True if there is a new `request`."""
        if self._due_ms is not None:
            self._due_ms -= elapsed_ms
            if self._due_ms <= 0:
                self._draw(self._follows)
        self.editor.tick(elapsed_ms)
        self._drawing_ms = self._drawing_ms + elapsed_ms if self.editor.is_open else 0
        if self.request is not None:
            return False
        if self._drawing_ms >= _REMINDER_MS:
            self._drawing_ms = 0
            self._requests.put(STILL_DRAWING)
        self.request = self._requests.take()
        if self.request is not None:
            self.request_serial = self.request_serial + 1 & SYMBOL_MASK
        return self.request is not None

    def press(self, gesture: int) -> None:
        if self.flags & IS_HIDDEN:
            self._requests.put(TAP_A)  # any press brings the LEDs back
        elif not self.editor.react(gesture):
            self._requests.put(gesture)

    def _draw(self, follows: bool, x: int = -1, y: int = -1) -> None:
        self._due_ms = None
        frame, is_hidden = self._frame, self.flags & IS_HIDDEN
        for index in range(len(frame)):
            frame[index] = 0 if is_hidden else self._picture[index]
        if x >= 0 and not is_hidden:
            self.screen.light(frame, x, y, True)
        self.screen.display.show(frame, follows)

    # The rest is what the editor asks of the game.
    @property
    def is_running(self) -> bool:
        """While a request is on its way, the flag may be out of date."""
        return bool(self.flags & IS_RUNNING) and self.request is None and not self._requests.count

    def pause(self) -> None:
        self._requests.put(PAUSE)

    def reset_idle_timer(self) -> None:
        pass

    def flip(self, x: int, y: int) -> None:
        screen = self.screen
        x, y = turned(x, y, screen.size, screen.orientation)
        if screen.display.by_columns:
            x, y = y, x
        self.is_drawn = True
        self._requests.put(FLIP + y * screen.display.width + x)

    def draw(self) -> None:
        self._requests.put(CLEAR)

    def visible_cells(self) -> "tuple[int, int, int, int]":
        width, height = self.screen.size
        return 0, 0, width, height

    def show_world(self) -> None:
        self._draw(False)

    def show_inverted(self, x: int, y: int) -> None:
        self._draw(False, x, y)
