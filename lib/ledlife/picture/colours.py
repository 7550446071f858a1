"""Palettes, and the choice of a brush for LEDs that have colours."""

from ledlife.picture.brush import Brush
from ledlife.picture.painter import Painter
from ledlife.system.memory import spare_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Colour, Paintable
    from ledlife.picture.painter import AnyBrush
    from ledlife.system.settings import Settings

NEEDED_BY = ("colour",)
UNLOAD_AFTER_USE = True

_GAME_BYTES = 40_000  # for what comes after the display: the game's code, and its world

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


def problem_with_palette(text: str) -> str:
    """Return what to use instead, or "" if it is a palette."""
    if read_palette(text):
        return ""
    return f"use one of {', '.join(sorted(PALETTES))}, or up to 8 colours such as ff8000"


def paint_in_colour(leds: "Paintable", setup: "Settings") -> Painter:
    text = setup.get("palette", "classic")
    if problem_with_palette(text):
        print("LIFE_PALETTE is ignored: " + problem_with_palette(text))
        text = "classic"
    palette = read_palette(text)
    return Painter(leds, setup, palette, _quickest_brush(leds, setup, len(palette)))


def _quickest_brush(leds: "Paintable", setup: "Settings", ages: int) -> "AnyBrush":
    layout = leds.width, leds.height, leds.pixels, leds.places, len(leds.pack((0, 0, 0)))
    if setup.get("native", True):
        try:
            from ledlife.picture.native import NativeBrush
        except Exception:  # missing, or refused in one of several ways
            pass
        else:
            return NativeBrush(*layout)
    trail = setup.get("trail", 0)
    if leds.typecode == "H" and not setup.get("fade"):  # RGB565, which `bitmaptools` can work on
        import bitmaptools

        has_room = spare_bytes() > len(leds.pixels) * (5 if trail else 3) + _GAME_BYTES
        if has_room and hasattr(bitmaptools, "replace_color"):  # from CircuitPython 10.1 on
            from ledlife.picture.bitmap_brush import BitmapBrush

            return BitmapBrush(leds.width, leds.height, leds.pixels, ages, trail)
    return Brush(*layout)
