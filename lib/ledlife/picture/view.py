"""Watches a world, and puts the middle of it on a screen."""

from ledlife.life.canvas import turned
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.life.canvas import Canvas
    from ledlife.picture.screen import Screen
    from ledlife.world import Copy, World

WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none


class View:
    _canvas: "Canvas"

    def __init__(self, screen: "Screen") -> None:
        """Call this again to move to another screen, and then `update`."""
        self._world: World | None = None
        self.screen = screen
        self.frame, self._border = screen.blank(), screen.blank()
        self._is_current = False  # the frame holds the generation that it was last told of
        self._cover: bytearray | None = None  # some other picture that the display got since
        width, height = screen.size
        for y in range(height):
            for x in range(width) if y in (0, height - 1) else (0, width - 1):
                screen.light(self._border, x, y)

    def update(self, canvas: "Canvas", follows: bool, steps_left: int = 0) -> None:
        """Show a world. If it `follows` from the last by one step, colours can mark what is new.

        While there are `steps_left` nothing is shown, but the display is told of the last few.
        """
        display = self.screen.display
        if canvas.world is not self._world:
            self._aim_at(canvas)
        if steps_left > display.memory:
            self._is_current = False
            return
        if self._is_current and not (follows or steps_left):
            display.expect_start()
        follows = follows and self._is_current
        if follows and self._cover:
            display.note(self.frame, False)
        self._render()
        if steps_left:
            display.note(self.frame, follows)
        else:
            display.show(self.frame, follows)

    def show_world(self) -> None:
        self._is_current = False  # so that it comes at once
        self.update(self._canvas, False)

    def show_inverted(self, x: int, y: int) -> None:
        """Show the world with the LED of one visible cell the wrong way round."""
        self._render()
        self.screen.light(self.frame, x - self._left, y - self._top, True)
        self._is_current = False
        self.screen.display.show(self.frame, False)

    def show_border(self) -> None:
        self.cover(self._border)

    def cover(self, frame: bytearray) -> None:
        """Show another picture, until the world next changes or is shown again."""
        self._cover = frame
        self.screen.display.show(frame, False)

    def set_hidden(self, is_hidden: bool) -> None:
        """Light no LED, or bring back the picture as it was."""
        screen = self.screen
        if not screen.display.set_hidden(is_hidden):
            screen.display.show(screen.blank() if is_hidden else self._cover or self.frame, False)

    def visible_cells(self) -> "tuple[int, int, int, int]":
        """Return the left, top, width and height of the part of the world that is on the LEDs."""
        width, height = self.screen.size
        width, height = min(width, self._canvas.width), min(height, self._canvas.height)
        return max(self._left, 0), max(self._top, 0), width, height

    def cell_under(self, x: int, y: int) -> "tuple[int, int]":
        """Return the cell that an LED shows, given the LED's place on the upright panel."""
        x, y = self.screen.as_mounted(x, y)
        x, y = x + self._left, y + self._top
        if not (0 <= x < self._canvas.width and 0 <= y < self._canvas.height):
            raise ValueError("that LED is outside the world")
        return x, y

    def _render(self) -> None:
        self._canvas.world.render(self._copies, self.frame, self.screen.stride)
        self._is_current, self._cover = True, None

    def _aim_at(self, canvas: "Canvas") -> None:
        """Centre a new world. The top left LED then shows the cell at `_left`, `_top`."""
        screen, size = self.screen, (canvas.width, canvas.height)
        width, height = screen.size
        left, top = (canvas.width - width) // 2, (canvas.height - height) // 2
        # Two opposite corners of the panel, in the stored world, give the frame's place and size.
        xs, ys = zip(
            turned(left, top, size, screen.orientation),
            turned(left + width - 1, top + height - 1, size, screen.orientation),
        )
        self._copies = _plan_copies(
            canvas.world, range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1), screen.stride
        )
        self.frame = screen.blank()  # a smaller world leaves part of it alone
        self._canvas, self._world, self._left, self._top = canvas, canvas.world, left, top


def _plan_copies(world: "World", xs: range, ys: range, stride: int) -> "list[Copy]":
    """Work out, once, which bits of which words make up each byte of a frame of these cells."""
    copies: list[Copy] = []
    is_all = (len(xs), len(ys)) == (world.width, world.height)
    if WITH_EXTRAS and is_all and hasattr(world, "whole_strips"):
        copies = world.whole_strips()
    # Other pixels that come from one strip, move by one shift and land in one column of bytes can
    # be copied together. Each such block: [its bits in the byte, first byte, first and last word].
    blocks: dict[tuple[int, int, int], list[int]] = {}
    for row, y in enumerate(ys):
        breathe()
        for column in range(len(copies) * world.strip_columns, len(xs)):
            if world.contains(xs[column], y):
                strip, index, bit = world.locate(xs[column], y)
                byte, place = column // 8, 7 - column % 8
                key = strip, bit - place, byte
                block = blocks.setdefault(key, [0, row * stride + byte, index, 0])
                block[0] |= 1 << place
                block[3] = index
    return copies + [
        (strip, max(shift, 0), max(-shift, 0), mask, byte, range(first, last + 1))
        for (strip, shift, _), (mask, byte, first, last) in blocks.items()
    ]
