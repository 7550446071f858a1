"""Palettes, and the choice of a brush for LEDs that have colours."""

from ledlife.picture.painter import Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Colour, Paintable
    from ledlife.picture.painter import AnyBrush
    from ledlife.system.settings import Settings

NEEDED_BY = ("colour",)
UNLOAD_AFTER_USE = True

# Colours by age, newborn first. None gives more light than 1.7 LEDs, which limits the current.
# In ember and moss the newborn are the dimmest, so that what lasts stands out and little flickers.
PALETTES = {
    "classic": "ffb400 00ff00",
    "ember": "b82000 c87010 f0a030 ffb860",
    "fire": "ffd000 ff9c00 ff6a00 ff2000",
    "moss": "0030b8 0078b8 10b890 80d830",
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
    size = len(leds.pack((0, 0, 0)))
    layout = leds.width, leds.height, leds.pixels, leds.places, size
    if setup.get("native", True):
        try:
            from ledlife.picture.native import NativeBrush
        except Exception:  # missing, or refused in one of several ways
            pass
        else:
            return NativeBrush(*layout)
    try:
        from ledlife.picture.quick_brushes import quick_brush
    except ImportError:  # a micro:bit has none
        pass
    else:
        brush = quick_brush(leds, setup, ages, size)
        if brush:
            return brush
    from ledlife.picture.brush import Brush

    return Brush(*layout)
