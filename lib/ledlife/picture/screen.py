"""A display as the user has mounted it: turned, and perhaps mirrored.

Life has no up or down: a turned soup grows into the turned result. So the world is kept the way
round that the display wants its frames, and only a `Canvas` turns coordinates. Rotation then costs
nothing per generation, and drawing is a copy of whole bytes.
"""

from ledlife.life.canvas import turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Display


class Screen:
    """Its `size`, and the places that its methods take, are as the user sees them."""

    def __init__(self, display: "Display", rotation: int, mirror: bool) -> None:
        self.display = display
        self._is_sideways = rotation in (90, 270)
        width, height = display.width, display.height
        self.size = (height, width) if self._is_sideways else (width, height)
        self.orientation = (
            mirror != (rotation >= 180),  # flip x
            rotation in (90, 180),  # flip y
            display.by_columns != self._is_sideways,  # then swap them
        )
        columns, self._rows = (height, width) if display.by_columns else (width, height)
        self.stride = (columns + 7) // 8  # bytes in a row of a frame
        # Which bit of a frame is the top left LED, and how far on are those beside and below it.
        places = [turned(x, y, self.size, self.orientation) for x, y in ((0, 0), (1, 0), (0, 1))]
        self._corner, beside, below = [8 * self.stride * y + x for x, y in places]
        self._across, self._down = beside - self._corner, below - self._corner

    def blank(self) -> bytearray:
        """Return a new, dark frame."""
        return bytearray(self.stride * self._rows)

    def light(self, frame: bytearray, x: int, y: int, inverts: bool = False) -> None:
        """Light an LED in a frame or, if it `inverts`, make it what it is not."""
        place = self._corner + x * self._across + y * self._down
        byte, bit = place // 8, 0x80 >> place % 8
        frame[byte] = frame[byte] ^ bit if inverts else frame[byte] | bit

    def as_mounted(self, x: int, y: int) -> "tuple[int, int]":
        """Return where the user sees an LED, given its place on the upright panel."""
        if self._is_sideways:
            x, y = y, x
        return turned(x, y, self.size, (self.orientation[0], self.orientation[1], False))
