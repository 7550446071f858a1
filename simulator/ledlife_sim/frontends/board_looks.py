"""What each board looks like: sketches to recognise, and no guide to the wiring."""

from dataclasses import dataclass

from ledlife_sim.board.boards import Board
from ledlife_sim.frontends.display_looks import DENSE_LEDS, PIXELS, TINY_LEDS, DisplayLook
from ledlife_sim.frontends.shapes import (
    GOLD,
    PLASTIC,
    SILK,
    STEEL,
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
MATRIX_CENTRE = (0, -2.5)


@dataclass(frozen=True)
class ButtonLook:
    place: Point
    shapes: list[Shape]  # its label and wire, which are left out with it

    @property
    def label(self) -> Point:
        """Where its letter is."""
        letters = (shape for shape in self.shapes if isinstance(shape, Text))
        return next(((letter.x, letter.y) for letter in letters), self.place)


@dataclass(frozen=True)
class BoardLook:
    """A board, drawn round (0, 0)."""

    size: Point
    shapes: list[Shape]
    buttons: list[ButtonLook]  # A, then B
    port: Point  # where the cable to a display starts
    button_size: float = 9
    matrix: DisplayLook | None = None  # its own LEDs, at MATRIX_CENTRE


def _card(colour: str, accent: str, parts: list[Shape], matrix: DisplayLook | None) -> BoardLook:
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
    buttons = [
        ButtonLook((x, -2.5), [Box(x, 4.4, 4.4, 4.2, accent, 1.2), Text(x, 4.4, name, 3.2, _BLACK)])
        for x, name in ((-21.6, "A"), (21.6, "B"))
    ]
    return BoardLook((52, 43), shapes, buttons, (26.5, 11), 6.4, matrix)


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


def _wired_buttons(start: float, y: float) -> list[ButtonLook]:
    """Two buttons at the height `y`, with wires up to the height `start`."""
    buttons = []
    for side, name, colour in (-1, "A", "#3aa876"), (1, "B", "#e08a3c"):
        path = [(side * 3.8, start), (side * 3.8, y - 2), (side * 5.8, y), (side * 12, y)]
        wire: list[Shape] = [Line(path, colour, 0.9), dot(*path[0], 1.5, colour)]
        label: list[Shape] = [dot(side * 23, y, 6.4, _INK), Text(side * 23, y, name, 4.4)]
        buttons.append(ButtonLook((side * 13, y), wire + label))
    return buttons


def _stick(colour: str, parts: list[Shape], length: float = 52) -> BoardLook:
    """A narrow board on a breadboard, above two buttons."""
    shapes = [
        *_breadboard(50),
        *slab(0, -10, length, 22, colour, 1.5),
        *socket(2 - length / 2, -10, 6.5, 8),
        *parts,
    ]
    return BoardLook((60, 50), shapes, _wired_buttons(-0.8, 14), (28.6, -10))


def _edge_pads(count: int) -> list[Shape]:
    """The pins along both sides of a stick."""
    places = spread(0, count, 2.54)
    pads = (Box(x, y, 1.6, 1.8, GOLD, 0) for x in places for y in (-20.1, 0.1))
    return [*pads, *rings(places, [-19.2, -0.8])]


def _pico(name: str, has_radio: bool = False) -> BoardLook:
    parts = [
        *_edge_pads(20),
        *rings([-22.5, 23], [-16, -4], 2.6),
        *chip(-2, -10, 7),
        *socket(-13, -13.5, 4.4, 3.4, "#f1f1ec"),
        *passives(-13, -6.5, 5),
        *(slab(13, -10, 14, 10.5, STEEL, 0.5) if has_radio else ()),
        Text(13, -10, name, 3, _INK if has_radio else SILK),
    ]
    return _stick(_GREEN, parts)


def _thumb(colour: str, name: str) -> BoardLook:
    """A board as small as a thumbnail, drawn a little larger."""
    parts = [*_edge_pads(7), *slab(3, -10, 15, 12, STEEL, 0.5), Text(3, -10, name, 3.4, _INK)]
    return _stick(colour, parts, 26)


def _portal(colour: str, processor: list[Shape], names: str = "UP DOWN") -> BoardLook:
    """A board that plugs into the back of a HUB75 panel."""
    shapes = [
        *slab(0, 0, 36, 62, colour, 3),
        *rings([-14.5, 14.5], [-27.5, 27.5], 3.8),
        *socket(0, 28.5, 9, 7),
        *processor,
        *passives(0, 20.5, 7),
    ]
    buttons = [
        ButtonLook((-11, y), [Text(3, y, name if label == name else f"{name} / {label}", 3)])
        for y, name, label in zip((-7, 8.5), "AB", names.split(), strict=True)
    ]
    return BoardLook((36, 64), shapes, buttons, (15, 0))


def _tile() -> BoardLook:
    """A board that is nearly all LEDs. Any buttons are wired to it."""
    shapes = [
        *socket(0, -24, 14, 4),
        *slab(0, -1, 49, 47, _BLACK, 2.5),
        *rings([-22.4, 22.4], spread(-2.5, 10, 4), 2.4),
        Text(0, 19.9, "ESP32-S3-Matrix", 2.2),
    ]
    buttons = [
        ButtonLook(
            (side * 34, 0),
            [
                Line([(side * 22.4, -0.5), (side * 34, -0.5)], "#3aa876", 0.9),
                Text(side * 34, 8, name, 4),
            ],
        )
        for side, name in ((-1, "A"), (1, "B"))
    ]
    return BoardLook((50, 52), shapes, buttons, (25, 14), matrix=PIXELS)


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
_BPI_BIT = [*rings([-22, 22], [-16.5], 3.6), *passives(-21.6, -10.5, 3), Text(0, -17.6, "BPI-Bit")]
_PICOED = [*_traces("#7fb2f0"), Text(0, -13.2, "Pico:ed", 2.6)]

_BOARDS = {
    "microbit": _card(_BLACK, "#35c9b0", _traces("#35c9b0"), TINY_LEDS),
    "clue": _card("#1d2330", "#e9edf2", _CLUE, None),
    "picoed": _card(_BLUE, "#f5c84c", _PICOED, DENSE_LEDS),
    "picoed-v1": _card("#1c2f55", "#e9edf2", _PICOED, DENSE_LEDS),
    "bpi-bit": _card("#1b1a1f", "#f0c43c", _BPI_BIT, PIXELS),
    "pico": _pico("Pico"),
    "pico-w": _pico("Pico W", has_radio=True),
    "pico2": _pico("Pico 2"),
    "pico2-w": _pico("Pico 2 W", has_radio=True),
    "feather": _stick("#1d1b26", _FEATHER),
    "qtpy": _thumb("#1d1b26", "QT Py"),
    "xiao": _thumb(_BLACK, "XIAO"),
    "waveshare-matrix": _tile(),
    "raspberry-pi": BoardLook((64, 60), _COMPUTER, _wired_buttons(8, 19.5), (29, 15.5)),
    "matrixportal": _portal("#1b2a4a", [*chip(0, -21.5, 9), Text(-11, -18, "M4", 3)]),
    "matrixportal-s3": _portal("#1d1b26", [*socket(0, -22.5, 15, 13), Text(-12.5, -18, "S3", 3)]),
    "interstate75": _portal(
        _BLACK, [*chip(0, -23.5, 7), Text(0, -16, "Interstate 75", 2.8)], "A BOOT"
    ),
}


def board_look(board: Board) -> BoardLook:
    """A board with no sketch is a plain one on a breadboard, with its name."""
    size = min(3.4, 70 / len(board.title))
    plain = _stick(_BLUE, [*_edge_pads(20), Text(2.5, -10, board.title, size)])
    return _BOARDS.get(board.name, plain)
