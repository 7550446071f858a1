"""What each board and display looks like: sketches to recognise, and no guide to the wiring."""

from collections.abc import Callable
from dataclasses import dataclass

from ledlife_sim.frontends.light import Lens
from ledlife_sim.frontends.shapes import (
    GOLD,
    PLASTIC,
    Box,
    Line,
    Point,
    Shape,
    Text,
    chip,
    dot,
    header,
    passives,
    rings,
    slab,
    socket,
    spread,
)

_BLACK, _GREEN, _BLUE, _INK, _CREAM = "#15161a", "#17734a", "#1a4c96", "#454b57", "#e6e0cf"
_JUMPERS = ("#e2524a", "#565c68", "#4b93e6", "#ecc94b")


@dataclass(frozen=True)
class DisplayLook:
    pitch: float
    lens: Lens
    mount: Callable[[float, float], list[Shape]]  # what is behind LEDs of that width and height
    module_columns: int = 0  # 0 for a display that is part of a board
    border: Point = (0, 0)  # how far the mount sticks out
    cable: tuple[str, ...] = _JUMPERS


@dataclass(frozen=True)
class BoardLook:
    """A board, drawn round (0, 0)."""

    size: Point
    shapes: list[Shape]
    buttons: tuple[Point, Point]
    port: Point  # where the cable to a display starts
    button_size: float = 7
    matrix: tuple[str, int, int] | None = None  # its own display, columns and rows


def _blocks(width: float, height: float) -> list[Shape]:
    """Square blocks of LEDs, side by side."""
    places = spread(0, round(width / height), height)
    return [part for x in places for part in slab(x, 0, height, height, "#0e0f12", 0.5)]


def _backpack(colour: str) -> Callable[[float, float], list[Shape]]:
    return lambda width, height: [
        *slab(0, 0, width - 0.4, height + 14, colour),
        *rings(spread(0, 2, width - 8), spread(0, 2, height + 7), 3.6),
        *rings(spread(0, 4, 2.54), [height / 2 + 3.7]),
        Text(0, -height / 2 - 3.5, "HT16K33", 2.4),
        *_blocks(width, height),
    ]


def _wing(width: float, height: float) -> list[Shape]:
    return [
        *slab(0, 0, width, height + 11, "#1d2330", 3),
        *rings(spread(0, 2, width - 6), spread(0, 2, height + 5.5), 3.2),
        *rings(spread(0, 16, 3), [height / 2 + 2.8]),
        *rings(spread(6, 12, 3), [-height / 2 - 2.8]),
        *_blocks(width, height),
    ]


def _panel(width: float, height: float) -> list[Shape]:
    return slab(0, 0, width + 3, height + 3, "#08090b", 1)


def _packages(width: float, height: float) -> list[Shape]:
    places = spread(0, 5, width / 5)
    return [Box(x, y, 3.9, 3.9, "#55565a", 0.3) for x in places for y in places]


def _solder(width: float, height: float) -> list[Shape]:
    places = spread(0, 5, width / 5)
    return [Box(x, y, 1.2, 3.2, "#5c616a", 0.1) for x in places for y in places]


def _bezel(width: float, height: float) -> list[Shape]:
    return [Box(0, 0, width + 1.2, height + 1.2, "#0c1526", 0.8)]


_ROUND, _SQUARE = Lens(0.76, 0.76, 0.38, "#33353b"), Lens(0.78, 0.78, 0.08, "#303237")
_RIBBON = ("#c4504a", *("#8d939d", "#a9afb8") * 5)

DISPLAYS = {
    "scanned": DisplayLook(4.8, Lens(0.38, 0.54, 0.07, "#393834"), _solder),
    "is31fl3731": DisplayLook(2, Lens(0.5, 0.66, 0.1, "#333b4a"), _bezel),
    "neopixel": DisplayLook(5, Lens(0.62, 0.62, 0.31, "#2b2c30"), _packages),
    "hub75": DisplayLook(2.6, Lens(0.72, 0.72, 0.26, "#191b1f"), _panel, 64, (1.5, 1.5), _RIBBON),
    "ht16k33-8x8": DisplayLook(6, _ROUND, _backpack(_BLUE), 8, (0, 7)),
    "ht16k33-16x8": DisplayLook(5.5, _ROUND, _backpack(_BLUE), 16, (0, 7)),
    "ht16k33-wing": DisplayLook(4.6, _ROUND, _wing, 16, (0, 5.5)),
    "ht16k33-bicolor": DisplayLook(6, _SQUARE, _backpack("#273a6b"), 8, (0, 7)),
}
MATRIX_CENTRE = (0, -2.5)


def _card(
    colour: str, accent: str, parts: list[Shape], matrix: tuple[str, int, int] | None = None
) -> BoardLook:
    """A board in the shape of a micro:bit, with its edge connector."""
    pads = spread(0, 5, 10.9)
    shapes = [
        *socket(0, -20.2, 7.5, 3),
        *slab(0, 0, 52, 41, colour, 2.2),
        *(Box(x, 17.6, 0.85, 5.6, GOLD, 0.1) for x in spread(0, 36, 1.21)),
        *(Box(x, 16.6, 4.5, 7.6, GOLD, 0.3) for x in pads),
        *rings(pads, [13.4], 4.5),
        *(
            Text(x, 18.2, name, 1.7, "#4d3c14")
            for x, name in zip(pads, ("0", "1", "2", "3V", "GND"), strict=True)
        ),
        *parts,
    ]
    for x, name in (-21.6, "A"), (21.6, "B"):
        shapes += [Box(x, 4.4, 4.4, 4.2, accent, 1.2), Text(x, 4.4, name, 3.2, _BLACK)]
    return BoardLook((52, 43), shapes, ((-21.6, -2.5), (21.6, -2.5)), (26.5, 11), 6.4, matrix)


def _traces(colour: str) -> list[Shape]:
    """An ornament for the two top corners of a card."""
    shapes: list[Shape] = []
    for side in -1, 1:
        for n in range(3):
            y, end = -18.6 + 1.5 * n, side * (7 + 4.2 * n)
            bend = [(side * (24 - 1.5 * n), -9), (side * (24 - 1.5 * n), -15 + 0.6 * n)]
            path = [*bend, (side * (20.4 - 0.6 * n), y), (end, y)]
            shapes += [Line(path, colour, 0.4), dot(end, y, 1, colour), dot(*path[0], 1, colour)]
    return shapes


def _breadboard(height: float) -> list[Shape]:
    rows = spread(0, int(height / 2.54) - 1, 2.54)
    return [
        *slab(0, 0, 60, height, "#d8d8d2"),
        *(Box(x, y, 0.8, 0.8, "#00000038", 0.1) for x in spread(0, 22, 2.54) for y in rows),
    ]


def _button_leads(start: float, y: float) -> list[Shape]:
    """The wires and names of two buttons at the height `y`."""
    shapes: list[Shape] = []
    for side, name, colour in (-1, "A", "#3aa876"), (1, "B", "#e08a3c"):
        path = [(side * 3.8, start), (side * 3.8, y - 2), (side * 5.8, y), (side * 12, y)]
        shapes += [Line(path, colour, 0.9), dot(*path[0], 1.5, colour)]
        shapes += [dot(side * 23, y, 6.4, _INK), Text(side * 23, y, name, 4.4)]
    return shapes


def _stick(colour: str, parts: list[Shape]) -> BoardLook:
    """A narrow board on a breadboard, above two buttons."""
    shapes = [
        *_breadboard(50),
        *slab(0, -10, 52, 22, colour, 1.5),
        *socket(-24, -10, 6.5, 8),
        *parts,
        *_button_leads(-0.8, 14),
    ]
    return BoardLook((60, 50), shapes, ((-13, 14), (13, 14)), (28.6, -10), 9)


def _portal(colour: str, processor: list[Shape]) -> BoardLook:
    shapes = [
        *slab(0, 0, 36, 62, colour, 3),
        *rings([-14.5, 14.5], [-27.5, 27.5], 3.8),
        *socket(0, 28.5, 9, 7),
        *processor,
        *passives(0, 20.5, 7),
        Text(0, -7, "A / UP", 3),
        Text(2.6, 8.5, "B / DOWN", 3),
    ]
    return BoardLook((36, 64), shapes, ((-11, -7), (-11, 8.5)), (15, 0), 9)


_PICO = [
    *(Box(x, y, 1.6, 1.8, GOLD, 0) for x in spread(0, 20, 2.54) for y in (-20.1, 0.1)),
    *rings(spread(0, 20, 2.54), [-19.2, -0.8]),
    *rings([-22.5, 23], [-16, -4], 2.6),
    *chip(1, -10, 7),
    *socket(-13, -13.5, 4.4, 3.4, "#f1f1ec"),
    *passives(-12, -6.5, 5),
    Text(15, -10, "Pico", 3.6),
]
_FEATHER = [
    *rings(spread(0, 16, 2.54), [-0.8]),
    *rings(spread(6.5, 12, 2.54), [-19.2]),
    *rings([-23.4, 23.4], [-18.4, -1.6], 3.2),
    *socket(-15, -17.6, 8, 6.5, "#34363c"),
    *socket(23.4, -10, 4.4, 6, _CREAM),
    *chip(-3, -10, 7),
    *passives(-14, -7, 4),
    Text(11.5, -10, "Feather", 3.4),
]
_COMPUTER = [
    *_breadboard(56),
    *slab(0, -10, 62, 40, _GREEN, 2.5),
    *rings([-28, 16], [-27, 7], 3.4),
    *header(-6, -26.4, 15, 2),
    *(part for y in (-23, -11) for part in socket(26, y, 12, 9.5)),
    *socket(24.5, 2.5, 15, 11.5),
    *(part for x in (-20, -11) for part in socket(x, 8.2, 6, 4.4)),
    *socket(-12, -9, 11.5, 11.5),
    *chip(4, -12, 7.5),
    *passives(4, -2.5, 7),
    Text(-12, -19.5, "Raspberry Pi", 2.8),
    *_button_leads(8, 19.5),
]
_CLUE = [
    *slab(0, -4, 30, 27, "#c9ccd2", 0.8),
    Box(0, -4, 28.6, 25.6, PLASTIC, 0.4),
    Box(0, -5, 25, 21, "#0a1018"),
    Text(0, 7.1, "CLUE", 2),
    *(Box(x, -15.5, 2.4, 2.4, "#f0e6a8") for x in (-21.6, 21.6)),
    *passives(-21.6, -10.5, 3),
    *passives(21.6, -10.5, 3),
]
_PICOED = [*_traces("#7fb2f0"), Text(0, -13.2, "Pico:ed", 2.6)]

BOARDS = {
    "microbit": _card(_BLACK, "#35c9b0", _traces("#35c9b0"), ("scanned", 5, 5)),
    "clue": _card("#1d2330", "#e9edf2", _CLUE),
    "picoed": _card(_BLUE, "#f5c84c", _PICOED, ("is31fl3731", 17, 7)),
    "picoed-v1": _card("#1c2f55", "#e9edf2", _PICOED, ("is31fl3731", 17, 7)),
    "bpi-bit": _card(
        "#1b1a1f",
        "#f0c43c",
        [*rings([-22, 22], [-16.5], 3.6), *passives(-21.6, -10.5, 3), Text(0, -17.6, "BPI-Bit")],
        ("neopixel", 5, 5),
    ),
    "pico": _stick(_GREEN, _PICO),
    "feather": _stick("#1d1b26", _FEATHER),
    "raspberry-pi": BoardLook((64, 60), _COMPUTER, ((-13, 19.5), (13, 19.5)), (29, 15.5), 9),
    "matrixportal": _portal("#1b2a4a", [*chip(0, -21.5, 9), Text(-11, -18, "M4", 3)]),
    "matrixportal-s3": _portal("#1d1b26", [*socket(0, -22.5, 15, 13), Text(-12.5, -18, "S3", 3)]),
}
