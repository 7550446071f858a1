"""Puts a world on a display: turned, mirrored and centred.

Life has no up or down: a turned soup grows into the turned result. So the world is kept the way
round that the display wants its frames, and only `put` and `get` turn coordinates. Rotation then
costs nothing per generation, and drawing is a copy of whole bytes.
"""

from ledlife.engine import create_world, storage_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.displays import Display
    from ledlife.settings import Settings
    from ledlife.world import World

    Copy = tuple[int, int, int, int, int, range]

_WORLD_COPIES = 4  # the world, two for finding cycles, one for going back


class Screen:
    """A display as the user has mounted it, with `room` bytes to spare for a larger world."""

    def __init__(
        self, display: "Display", settings: "Settings", room: int, breathe: "Callable[[], None]"
    ) -> None:
        rotation = settings["rotation"]
        self.display = display
        self.breathe = breathe
        self.size = (
            (display.height, display.width) if rotation % 180 else (display.width, display.height)
        )
        self.flip_x: bool = settings["mirror"] != (rotation >= 180)
        self.flip_y = rotation in (90, 180)
        self.swap = display.by_columns != (rotation in (90, 270))
        self._room = room

    def open(self, size: "tuple[int, int]", wrap: bool) -> "View":
        """Return a view of a new, empty world."""
        width, height = (size[1], size[0]) if self.swap else size
        if size != self.size and storage_bytes(width, height, _WORLD_COPIES) > self._room:
            raise MemoryError
        return View(self, size, create_world(width, height, wrap=wrap))


class View:
    """A world, `width` by `height` as the user sees it, whose middle is on the screen."""

    def __init__(self, screen: Screen, size: "tuple[int, int]", world: "World") -> None:
        self.width, self.height = size
        self.world = world
        self._screen = screen
        world.breathe = screen.breathe
        # Two opposite corners of the panel, in the stored world, give the frame's place and size.
        width, height = screen.size
        x, y = (self.width - width) // 2, (self.height - height) // 2
        left, top = self._turn(x, y)
        right, bottom = self._turn(x + width - 1, y + height - 1)
        self._lay_out(min(left, right), min(top, bottom), abs(right - left), abs(bottom - top))

    def _turn(self, x: int, y: int) -> "tuple[int, int]":
        screen = self._screen
        if screen.flip_x:
            x = self.width - 1 - x
        if screen.flip_y:
            y = self.height - 1 - y
        return (y, x) if screen.swap else (x, y)

    def put(self, x: int, y: int) -> None:
        """Bring a cell to life."""
        self.world[self._turn(x, y)] = 1

    def get(self, x: int, y: int) -> int:
        return self.world[self._turn(x, y)]

    def _lay_out(self, left: int, top: int, last_x: int, last_y: int) -> None:
        """Work out, once, which bits of which words make up each byte of a frame."""
        self._stride = stride = last_x // 8 + 1
        self._frame, self._border = [bytearray(stride * (last_y + 1)) for _ in range(2)]
        # Pixels that come from one strip, move by one shift and land in one column of bytes can be
        # copied together. Each such block: [its bits in the byte, first byte, first and last word].
        blocks: dict[tuple[int, int, int], list[int]] = {}
        for y in range(last_y + 1):
            self.world.breathe()
            for x in range(last_x + 1):
                byte, place = y * stride + x // 8, 7 - x % 8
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

    def render(self) -> None:
        """Make the present generation the frame."""
        frame = self._frame
        stride = self._stride
        for strip, right, left, mask, byte, indices in self._copies:
            words = self.world.strips[strip]
            if mask == 0xFF and not left:
                for index in indices:
                    frame[byte] = words[index] >> right & 0xFF
                    byte += stride
            else:
                others, wanted = ~mask, mask >> left
                for index in indices:
                    frame[byte] = frame[byte] & others | (words[index] >> right & wanted) << left
                    byte += stride

    def draw(self, follows: bool = False) -> None:
        """Show the world. If it `follows` from the last frame, colour can mark what is new."""
        self.render()
        self._screen.display.show(self._frame, follows)

    def note(self) -> None:
        self.render()
        self._screen.display.note(self._frame, False)

    def draw_border(self) -> None:
        self._screen.display.show(self._border, False)
