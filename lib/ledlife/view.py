"""Puts a world on a display: turned, mirrored and centred.

Life has no up or down: a turned soup grows into the turned result. So the world is kept the way
round that the display wants its frames, and only a `Canvas` turns coordinates. Rotation then costs
nothing per generation, and drawing is a copy of whole bytes.
"""

import gc

from ledlife.canvas import Canvas, turned
from ledlife.engine import create_world, storage_bytes
from ledlife.world import MAX_WORLD_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.displays import Display
    from ledlife.world import Copy, Grid, World

_WORLD_COPIES = 4  # the world, two for finding cycles, one for going back


class Screen:
    """A display as the user has mounted it, with `room` bytes to spare for a larger world."""

    def __init__(
        self,
        display: "Display",
        rotation: int,
        mirror: bool,
        room: int,
        breathe: "Callable[[], None]",
    ) -> None:
        self.display = display
        self.breathe = display.breathe = breathe  # type: ignore[method-assign]
        width, height = display.width, display.height
        self.size = (height, width) if rotation % 180 else (width, height)
        self.turn = (
            mirror != (rotation >= 180),  # flip x
            rotation in (90, 180),  # flip y
            display.by_columns != (rotation in (90, 270)),  # then swap them
        )
        columns, self._rows = (height, width) if display.by_columns else (width, height)
        self.stride = (columns + 7) // 8
        self._room = room

    def open(self, grid: "Grid") -> "View":
        """Return a view of a new, empty world."""
        width, height, wrap = grid
        if max(width, height) > MAX_WORLD_SIDE:
            raise ValueError(f"{width}x{height} is over the limit of {MAX_WORLD_SIDE} a side")
        is_larger = width > self.size[0] or height > self.size[1]
        if self.turn[2]:
            width, height = height, width
        if is_larger and storage_bytes(width, height, _WORLD_COPIES) > self._room:
            raise MemoryError
        return View(self, create_world(width, height, wrap=wrap))

    def make_room(self) -> None:
        """Get ready to load code, which needs long stretches of heap and stops the scan."""
        self.breathe()
        gc.collect()
        self.breathe()

    def blank(self) -> bytearray:
        """Return a new, dark frame."""
        return bytearray(self.stride * self._rows)

    def light(self, frame: bytearray, x: int, y: int) -> None:
        """Light an LED in a frame, counting from the top left as the panel is mounted."""
        x, y = turned(x, y, self.size, self.turn)
        frame[y * self.stride + x // 8] |= 0x80 >> x % 8


class View(Canvas):
    """A canvas whose middle is on the screen. The top left LED shows cell `left`, `top`."""

    is_current = False  # the last frame that the display was given is the present generation

    def __init__(self, screen: Screen, world: "World") -> None:
        super().__init__(world, screen.turn)
        self._display = screen.display
        self._stride = screen.stride
        self._frame, self._border = screen.blank(), screen.blank()
        world.breathe = screen.breathe
        width, height = screen.size
        self.left, self.top = x, y = (self.width - width) // 2, (self.height - height) // 2
        # Two opposite corners of the panel, in the stored world, give the frame's place and size.
        size = self.width, self.height
        left, top = turned(x, y, size, screen.turn)
        right, bottom = turned(x + width - 1, y + height - 1, size, screen.turn)
        self._plan_copies(min(left, right), min(top, bottom), abs(right - left), abs(bottom - top))

    def _plan_copies(self, left: int, top: int, last_x: int, last_y: int) -> None:
        """Work out, once, which bits of which words make up each byte of a frame."""
        # Pixels that come from one strip, move by one shift and land in one column of bytes can be
        # copied together. Each such block: [its bits in the byte, first byte, first and last word].
        blocks: dict[tuple[int, int, int], list[int]] = {}
        for y in range(last_y + 1):
            self.world.breathe()
            for x in range(last_x + 1):
                byte, place = y * self._stride + x // 8, 7 - x % 8
                if x in (0, last_x) or y in (0, last_y):
                    self._border[byte] |= 1 << place
                if self.world.contains(left + x, top + y):
                    strip, index, bit = self.world.locate(left + x, top + y)
                    block = blocks.setdefault((strip, bit - place, x // 8), [0, byte, index, 0])
                    block[0] |= 1 << place
                    block[3] = index
        self._copies: list[Copy] = [
            (strip, max(shift, 0), max(-shift, 0), mask, byte, range(first, last + 1))
            for (strip, shift, _), (mask, byte, first, last) in blocks.items()
        ]

    def _render(self) -> bytearray:
        self.world.render(self._copies, self._frame, self._stride)
        self.is_current = True
        return self._frame

    def draw(self, follows: bool = False) -> None:
        """Show the world. If it `follows` from the last frame, colour can mark what is new."""
        self._display.show(self._render(), follows)

    def note(self, follows: bool) -> None:
        """Tell the display of a generation that is passed over."""
        self._display.note(self._render(), follows)

    def draw_border(self) -> None:
        self._display.show(self._border, False)
        self.is_current = False
