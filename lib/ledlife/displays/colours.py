"""Palettes, and what the displays with red, green and blue LEDs share."""

from ledlife.displays.brush import Brush
from ledlife.displays.painter import Painter, to_levels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence
    from typing import Any

    from ledlife import native
    from ledlife.displays.painter import AnyBrush, Colour
    from ledlife.settings import Settings

# Colours by age, newborn first. None gives more light than 1.7 LEDs, which limits the current.
PALETTES = {
    "classic": "ffb400 00ff00",
    "fire": "ffd000 ff9c00 ff6a00 ff2000",
    "ocean": "50ffc8 00c0ff 0080ff 0030ff",
    "rainbow": "ff0000 ffb400 00ff00 00c0ff 0000ff b400ff",
}


def read_palette(text: str) -> "list[Colour]":
    """Return the colours of a palette, by its name or written out, or none if it is neither."""
    words = PALETTES.get(text, text).replace("#", " ").replace(",", " ").split()
    if len(words) > 8 or any(len(word) != 6 or word.strip("0123456789abcdef") for word in words):
        return []
    return [[int(word[at : at + 2], 16) for at in (0, 2, 4)] for word in words]


def colour_cure(key: str, value: "Any", has_white: bool) -> str:
    if key == "palette" and not read_palette(value):
        return f"use one of {', '.join(sorted(PALETTES))}, or up to 8 colours such as ff8000"
    if key == "order" and "".join(sorted(value)) not in ("BGR", "BGRW" * has_white):
        return "use R, G and B in any order, such as GRB" + ", and W if it has white" * has_white
    return ""


def native_brush(setup: "Settings") -> "type[native.Brush] | None":
    """Return the brush in machine code, if the board can load that.

    Ask only once the panel has its buffers. CircuitPython's heap grows by doubling, and a little
    more code before then can leave no room outside it for a large HUB75 panel.
    """
    if setup.get("native", True):
        try:
            from ledlife import native

            return native.Brush
        except Exception:  # missing, or refused in one of several ways
            pass
    return None


class ColourPanel(Painter):
    def __init__(
        self,
        setup: "Settings",
        pixels: "MutableSequence[int]",
        places: "Sequence[int] | None",
        order: str,
        brightness: int,
    ) -> None:
        self.width, self.height = setup["panel"]
        self.pixels, self._places = pixels, places
        self._channels = ["RGB".find(letter) for letter in order]
        palette = read_palette(setup.get("palette", "classic"))
        super().__init__(setup, palette, self.make_brush(setup, len(palette)), brightness)

    def make_brush(self, setup: "Settings", ages: int) -> "AnyBrush":
        size = len(self.pack((0, 0, 0)))
        layout = self.width, self.height, self.pixels, self._places, size
        faster = native_brush(setup)
        return faster(*layout) if faster else Brush(*layout, self.take_breath)

    def take_breath(self) -> None:
        """For the brush, which is made before anyone has set `breathe`."""
        self.breathe()

    def pack(self, levels: "Colour") -> "Colour":
        return [levels[channel] if channel >= 0 else 0 for channel in self._channels]

    def stain(self, frame: bytearray, colour: "Colour") -> None:
        items = self.pack(to_levels(colour, self.top))
        stride = len(frame) // self.height
        for pixel in range(self.width * self.height):
            y, x = pixel // self.width, pixel % self.width
            if frame[y * stride + x // 8] << x % 8 & 0x80:
                place = self._places[pixel] if self._places else pixel
                for index, item in enumerate(items):
                    self.pixels[place + index] = item
        self.send()
