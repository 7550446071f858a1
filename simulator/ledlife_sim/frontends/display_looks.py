"""What each display looks like: sketches to recognise."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ledlife_sim.frontends.light import Lens
from ledlife_sim.frontends.shapes import Box, Point, Shape, Text, rings, slab, spread

_BLUE = "#1a4c96"


@dataclass(frozen=True)
class DisplayLook:
    pitch: float
    lens: Lens
    mount: Callable[[float, float], list[Shape]]  # what is behind LEDs of that width and height
    border: Point = (0, 0)  # how far the mount sticks out
    module_columns: int = 0  # if each module of a chain has a mount of its own
    under: Callable[[float, float], list[Shape]] | None = (
        None  # of the mount, all that a wall shows
    )


def _places(width: float, height: float, pitch: float) -> list[Point]:
    """Return the centres of the squares that fill a rectangle."""
    across, down = (spread(0, round(side / pitch), pitch) for side in (width, height))
    return [(x, y) for x in across for y in down]


def _blocks(width: float, height: float, side: float) -> list[Shape]:
    """Square blocks of LEDs."""
    return [
        part
        for at in _places(width, height, side)
        for part in slab(*at, side, side, "#0e0f12", 0.5)
    ]


def _backpack(colour: str, width: float, height: float) -> list[Shape]:
    return [
        *slab(0, 0, width - 0.4, height + 14, colour),
        *rings(spread(0, 2, width - 8), spread(0, 2, height + 7), 3.6),
        *rings(spread(0, 4, 2.54), [height / 2 + 3.7]),
        Text(0, -height / 2 - 3.5, "HT16K33", 2.4),
        *_blocks(width, height, height),
    ]


def _wing(width: float, height: float) -> list[Shape]:
    return [
        *slab(0, 0, width, height + 11, "#1d2330", 3),
        *rings(spread(0, 2, width - 6), spread(0, 2, height + 5.5), 3.2),
        *rings(spread(0, 16, 3), [height / 2 + 2.8]),
        *rings(spread(6, 12, 3), [-height / 2 - 2.8]),
        *_blocks(width, height, height),
    ]


def _max7219(width: float, height: float) -> list[Shape]:
    return [
        *slab(0, 0, width + 9, height + 1, _BLUE, 1),
        *rings(spread(0, 2, width + 4.5), spread(0, 5, 2.54)),
        *_blocks(width, height, 32),
    ]


def _scrollbit(width: float, height: float) -> list[Shape]:
    return [
        *slab(0, 0, width + 6, height + 14, "#15161a", 3),
        Text(0, -height / 2 - 3.4, "scroll:bit", 3),
        *slab(0, height / 2 + 4.2, width - 4, 3.6, "#2a2c33", 0.5),
        *_solder(3.4, width, height),
    ]


def _strip_panel(width: float, height: float) -> list[Shape]:
    return [*slab(0, 0, width + 3, height + 3, "#101114", 1.5), *_packages(7, width, height)]


def _panel(width: float, height: float) -> list[Shape]:
    return slab(0, 0, width + 3, height + 3, "#08090b", 1)


def _packages(pitch: float, width: float, height: float) -> list[Shape]:
    side = pitch * 0.78
    return [Box(*at, side, side, "#393a3f", 0.3) for at in _places(width, height, pitch)]


def _solder(pitch: float, width: float, height: float) -> list[Shape]:
    size = pitch / 4, pitch * 2 / 3
    return [Box(*at, *size, "#5c616a", 0.1) for at in _places(width, height, pitch)]


def _bezel(width: float, height: float) -> list[Shape]:
    return [Box(0, 0, width + 1.2, height + 1.2, "#0c1526", 0.8)]


ROUND = Lens(0.76, 0.76, 0.38, "#33353b")
_SQUARE = Lens(0.78, 0.78, 0.08, "#303237")
_TINY = Lens(0.38, 0.54, 0.07, "#393834")
_PIXEL = Lens(0.62, 0.62, 0.31, "#222327")

# LEDs that are part of a board.
TINY_LEDS = DisplayLook(4.8, _TINY, partial(_solder, 4.8))
DENSE_LEDS = DisplayLook(2, Lens(0.5, 0.66, 0.1, "#333b4a"), _bezel)
PIXELS = DisplayLook(5, _PIXEL, partial(_packages, 5))

_DISPLAYS = {
    "ht16k33-8x8": DisplayLook(6, ROUND, partial(_backpack, _BLUE), (0, 7), 8),
    "ht16k33-16x8": DisplayLook(5.5, ROUND, partial(_backpack, _BLUE), (0, 7), 16),
    "ht16k33-wing": DisplayLook(4.6, ROUND, _wing, (0, 5.5), 16),
    "ht16k33-bicolor": DisplayLook(6, _SQUARE, partial(_backpack, "#273a6b"), (0, 7), 8),
    "max7219": DisplayLook(4, ROUND, _max7219, (4.5, 0.5)),
    "neopixel": DisplayLook(7, _PIXEL, _strip_panel, (1.5, 1.5), under=partial(_packages, 7)),
    "scrollbit": DisplayLook(3.4, Lens(0.5, 0.62, 0.1, "#393834"), _scrollbit, (3, 7)),
    "hub75": DisplayLook(2.6, Lens(0.72, 0.72, 0.26, "#191b1f"), _panel, (1.5, 1.5)),
}
_PLAIN = DisplayLook(5, ROUND, _panel, (1.5, 1.5))


def display_look(name: str) -> DisplayLook:
    """Return the look of a display at the end of a cable. One with no sketch is a plain panel."""
    return _DISPLAYS.get(name, _PLAIN)
