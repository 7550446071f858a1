"""What each board looks like. It is a sketch, but every pad is in its true place in its row."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ledlife_sim.board.boards import Board
from ledlife_sim.board.pads import HUB75_SOCKET, pads_of
from ledlife_sim.frontends.display_looks import DENSE_LEDS, PIXELS, TINY_LEDS, DisplayLook
from ledlife_sim.frontends.pad_looks import EDGE, PITCH, Row, across, contact, down, finger, screw
from ledlife_sim.frontends.shapes import (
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
    passives,
    rings,
    slab,
    socket,
)

_BLACK, _GREEN, _BLUE, _INK, _CREAM = "#15161a", "#17734a", "#1a4c96", "#454b57", "#e6e0cf"
MATRIX_CENTRE = (0, -2.5)
_STEMMA = "STEMMA QT socket"


@dataclass(frozen=True)
class OwnButton:
    place: Point
    label: Point  # where its letter goes


@dataclass(frozen=True)
class BoardLook:
    """A board, drawn round (0, 0)."""

    size: Point
    shapes: list[Shape]
    rows: Mapping[str, Row]
    buttons: Mapping[str, OwnButton] = field(default_factory=dict)  # by their pins' names
    button_size: float = 9
    accent: str = SILK  # behind a button's letter
    matrix: DisplayLook | None = None  # its own LEDs, at MATRIX_CENTRE
    has_breadboard: bool = False

    def pads(self, board: Board) -> list[Shape]:
        rows = ((pad, self.rows[pad.row]) for pad in pads_of(board) if pad.row in self.rows)
        return [shape for pad, row in rows for shape in row.draw(*row.points[pad.place], pad)]


def _card(
    colour: str, accent: str, parts: list[Shape], matrix: DisplayLook | None, names: str = "BUTTON_"
) -> BoardLook:
    """A board in the shape of a micro:bit, with its edge connector."""
    shapes = [*socket(0, -20.2, 7.5, 3), *slab(0, 0, 54, 41, colour, 2.2), *parts]
    rows = {
        "edge": Row(EDGE, "bottom", finger),
        _STEMMA: Row(down(24.6, -10, 4, 1.3), "right", contact),
    }
    buttons = {
        names + name: OwnButton((x, -2.5), (x, 4.4)) for x, name in ((-21.6, "A"), (21.6, "B"))
    }
    return BoardLook((54, 43), shapes, rows, buttons, 6.4, accent, matrix)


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


def _stick(
    colour: str,
    parts: list[Shape],
    counts: tuple[int, int] = (20, 20),
    length: float = 52,
    buttons: Mapping[str, OwnButton] | None = None,
) -> BoardLook:
    """A narrow board with its USB socket to the left, so that its left row is at the bottom.

    `counts` are the pads of its left and right rows, which end level.
    """
    shapes = [*slab(0, 0, length, 22, colour, 1.5), *socket(2 - length / 2, 0, 6.5, 8), *parts]
    left, right = counts
    rows = {
        "left": Row(across(0, 9.6, left), "bottom"),
        "right": Row(across(0, -9.6, left)[left - right :], "top"),
        _STEMMA: Row(down(length / 2 - 2, 0, 4, 1.3)[::-1], "right", contact),
    }
    size = 7 if buttons else 9
    return BoardLook((length, 22), shapes, rows, buttons or {}, size, has_breadboard=True)


def _pico(name: str, has_radio: bool = False) -> BoardLook:
    parts = [
        *rings([-22.5, 23], [-6, 6], 2.6),
        *chip(-2, 0, 7),
        *socket(-13, -3.5, 4.4, 3.4, "#f1f1ec"),
        *passives(-13, 3.5, 5),
        *(slab(13, 0, 14, 10.5, STEEL, 0.5) if has_radio else ()),
        Text(13, 0, name, 3, _INK if has_radio else SILK),
    ]
    return _stick(_GREEN, parts)


def _feather(name: str, has_socket: bool) -> BoardLook:
    parts = [
        *rings([-23.4, 23.4], [-8.4, 8.4], 3.2),
        *socket(-15.5, -7.6, 8, 6.5, "#34363c"),
        *(socket(23.8, 0, 4.4, 6.4, _CREAM) if has_socket else ()),
        *chip(-3, 0, 7),
        *passives(-15, 3, 4),
        Text(11.5, -1.5, "Feather", 3.2),
        Text(11.5, 2.5, name, 2.6),
    ]
    return _stick("#1d1b26", parts, (16, 12))


def _qt_py() -> BoardLook:
    """It is as small as a thumbnail, and drawn a little longer."""
    parts = [*socket(12.8, 0, 4.4, 6.4, _CREAM), Text(0, 6, "QT Py", 2.8)]
    return _stick("#1d1b26", parts, (7, 7), 30, {"BUTTON": OwnButton((-3.5, -2), (4.5, -2))})


def _portal(colour: str, parts: list[Shape], names: Mapping[str, str], qwiic: str) -> BoardLook:
    """A board that plugs into a HUB75 panel. `names` has its buttons' pins and markings."""
    heights = -13, -1
    shapes = [
        *slab(0, 0, 48, 48, colour, 3),
        *socket(-21.5, 11, 7, 9),
        *socket(-18.5, 22, 6.4, 4.4, _CREAM),
        *slab(21, -3, 5, 21, PLASTIC, 0.4),
        *(Text(-2.5, y, name, 2.4) for y, name in zip(heights, names.values(), strict=True)),
        *parts,
    ]
    rows = {
        qwiic: Row(across(-18.5, 22, 4, 1.3), "bottom", contact),
        "strip": Row(across(0, 22, 11), "bottom"),
        "JST socket": Row(across(19, 22, 3, 1.8), "bottom", contact),
        HUB75_SOCKET: Row(down(21, -3, 15, 1.3), "right", contact),
        "screw terminals": Row(down(21, 13, 2, 4.4), "right", screw),
    }
    buttons = {pin: OwnButton((-18, y), (-10, y)) for pin, y in zip(names, heights, strict=True)}
    return BoardLook((48, 48), shapes, rows, buttons)


def _matrix_portal(colour: str, processor: list[Shape], name: str) -> BoardLook:
    parts = [*processor, *socket(19, 22, 7, 4.4, _CREAM), Text(0, 12, "MatrixPortal " + name, 3)]
    return _portal(colour, parts, {"BUTTON_UP": "UP", "BUTTON_DOWN": "DOWN"}, _STEMMA)


def _tile() -> BoardLook:
    """A board that is nearly all LEDs."""
    shapes = [
        *socket(0, -24, 14, 4),
        *slab(0, -1, 49, 47, _BLACK, 2.5),
        Text(0, 19.9, "ESP32-S3-Matrix", 2.2),
    ]
    rows = {
        "left": Row(down(-22.4, -2.5, 10, 4), "left"),
        "right": Row(down(22.4, -2.5, 10, 4), "right"),
    }
    return BoardLook((50, 52), shapes, rows, matrix=PIXELS)


def _computer() -> BoardLook:
    shapes = [
        *slab(0, 0, 70, 42, _GREEN, 2.5),
        *rings([-32.4, 23.4], [-17.6, 17.6], 3),
        *slab(-4.5, -17.7, 20 * PITCH + 0.4, 2 * PITCH + 0.4, PLASTIC, 0.3),
        *(part for y in (-10, 0.5) for part in socket(30, y, 12, 9)),
        *socket(28.5, 10.8, 15, 9.5),
        *(part for x in (-24, -15) for part in socket(x, 19.2, 6, 4.4)),
        *socket(-16, 3, 11.5, 11.5),
        *chip(0, 0, 7.5),
        *passives(0, 9.5, 7),
        Text(-16, -8, "Raspberry Pi", 2.8),
    ]
    rows = {
        "outer": Row(across(-4.5, -19, 20), "top", contact),
        "inner": Row(across(-4.5, -19 + PITCH, 20), "top", contact, is_inner=True),
    }
    return BoardLook((72, 43), shapes, rows)


_CLUE = [
    *slab(0, -4, 30, 27, "#c9ccd2", 0.8),
    Box(0, -4, 28.6, 25.6, PLASTIC, 0.4),
    Box(0, -5, 25, 21, "#0a1018"),
    Text(0, 7.1, "CLUE", 2),
    *(Box(x, -16.5, 2.4, 2.4, "#f0e6a8") for x in (-21.6, 21.6)),
    *passives(-21.6, -10.5, 3),
    *socket(24.2, -10, 4.4, 6.4, _CREAM),
]
_BPI_BIT = [*rings([-22, 22], [-16.5], 3.6), *passives(-21.6, -10.5, 3), Text(0, -17.6, "BPI-Bit")]
_PICOED = [*_traces("#7fb2f0"), Text(0, -13.2, "Pico:ed", 2.6)]
_XIAO = [*slab(3, 0, 15, 12, STEEL, 0.5), Text(3, 0, "XIAO", 3.4, _INK)]
_INTERSTATE = [*chip(10, -9, 7), Text(0, 12, "Interstate 75", 3)]

_BOARDS = {
    "microbit": _card(_BLACK, "#35c9b0", _traces("#35c9b0"), TINY_LEDS, "BTN_"),
    "clue": _card("#1d2330", SILK, _CLUE, None),
    "picoed": _card(_BLUE, "#f5c84c", _PICOED, DENSE_LEDS),
    "picoed-v1": _card("#1c2f55", SILK, _PICOED, DENSE_LEDS),
    "bpi-bit": _card("#1b1a1f", "#f0c43c", _BPI_BIT, PIXELS),
    "pico": _pico("Pico"),
    "pico-w": _pico("Pico W", has_radio=True),
    "pico2": _pico("Pico 2"),
    "pico2-w": _pico("Pico 2 W", has_radio=True),
    "feather": _feather("RP2040", has_socket=True),
    "feather-m4": _feather("M4", has_socket=False),
    "qtpy": _qt_py(),
    "xiao": _stick(_BLACK, _XIAO, (7, 7), 26),
    "waveshare-matrix": _tile(),
    "raspberry-pi": _computer(),
    "matrixportal": _matrix_portal("#1b2a4a", chip(10, -9, 9), "M4"),
    "matrixportal-s3": _matrix_portal("#1d1b26", socket(10, -9, 12, 15), "S3"),
    "interstate75": _portal(_BLACK, _INTERSTATE, {"SW_A": "", "USER_SW": "BOOT"}, "Qw/ST socket"),
}


def board_look(board: Board) -> BoardLook:
    """A board with no sketch is a plain one with its name, and with no pads."""
    title = Text(2.5, 0, board.title, min(3.4, 70 / len(board.title)))
    plain = BoardLook((52, 22), _stick(_BLUE, [title]).shapes, {}, has_breadboard=True)
    return _BOARDS.get(board.name, plain)
