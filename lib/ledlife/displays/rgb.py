"""What the displays with red, green and blue LEDs share."""

from ledlife.displays import Display
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, MutableSequence, Sequence

    from ledlife.displays import Colour


def problem_with_order(order: str, may_have_white: bool) -> str:
    letters = "".join(sorted(order))
    if letters == "BGR" or (may_have_white and letters == "BGRW"):
        return ""
    advice = "use R, G and B in any order, such as GRB"
    return advice + ", and W if it has white" if may_have_white else advice


class RgbDisplay(Display):
    """A `Paintable` display, once a driver has added its buffer and the way to send it."""

    is_colour = True
    typecode = "B"
    pixels: "MutableSequence[int]"
    places: "Sequence[int] | None" = None
    send: "Callable[..., None]"

    def __init__(self, size: "tuple[int, int]", order: str, brightness: int) -> None:
        drop_init_after_start_up(RgbDisplay)
        self.width, self.height = size
        self.brightness = brightness
        self._channels = ["RGB".find(letter) for letter in order]

    def pack(self, levels: "Colour") -> "Colour":
        return [levels[channel] if channel >= 0 else 0 for channel in self._channels]

    def tint(self, frame: bytearray, colour: "Colour") -> None:
        """Here the colour is in the chip's own levels."""
        items = self.pack(colour)
        stride = len(frame) // self.height
        for pixel in range(self.width * self.height):
            y, x = pixel // self.width, pixel % self.width
            if frame[y * stride + x // 8] << x % 8 & 0x80:
                place = self.places[pixel] if self.places else pixel
                for index, item in enumerate(items):
                    self.pixels[place + index] = item
        self.send()
