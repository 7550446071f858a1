"""Lays a board and its display out on a desk, for a window or a page to draw."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain
from math import floor

from ledlife_sim import Machine
from ledlife_sim.frontends.board_looks import MATRIX_CENTRE, BoardLook, board_look
from ledlife_sim.frontends.display_looks import DisplayLook, display_look
from ledlife_sim.frontends.light import Lens
from ledlife_sim.frontends.shapes import Box, Point, Shape, placed, slab, spread, switch, wire

DESK = "#3b4354", "#20242e"  # at its centre and at its edge

_GAP, _MARGIN = 12, 3.5  # between a board and its display, and round them both
_LARGEST = 260, 130  # a larger display is shrunk, so that the buttons stay easy to click


@dataclass(frozen=True)
class Grid:
    """LEDs, each in a square that is `pitch` wide."""

    left: float
    top: float
    pitch: float
    columns: int
    rows: int
    lens: Lens

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """Return the column and row at a point, even one that is off the grid."""
        return floor((x - self.left) / self.pitch), floor((y - self.top) / self.pitch)

    def place_of(self, x: float, y: float) -> Point:
        """Return a point in columns and rows, with whole numbers at the middles of the LEDs."""
        return (x - self.left) / self.pitch - 0.5, (y - self.top) / self.pitch - 0.5

    def corners(self) -> list[Point]:
        """Return the top left corner of each square, row by row."""
        across, down = range(self.columns), range(self.rows)
        return [
            (self.left + x * self.pitch, self.top + y * self.pitch) for y in down for x in across
        ]


@dataclass(frozen=True)
class Layout:
    """Places are in millimetres from the top left."""

    size: Point
    shapes: list[Shape]  # from back to front: all but the LEDs and the buttons' caps
    leds: Grid
    buttons: dict[str, Point]
    button_size: float
    labels: dict[str, Point]  # the letter beside each button


@dataclass(frozen=True)
class _Arrangement:
    """Places from the middle of the desk."""

    size: Point
    board: Point
    leds: Point
    cable: list[Shape]


def lay_out(machine: Machine, room: Point) -> Layout:
    """Return the layout that best fills a room of those proportions."""
    setup, board = machine.setup, board_look(machine.board)
    buttons = {
        name: look for name, look in zip("AB", board.buttons, strict=True) if name in setup.buttons
    }
    spans = (2 * abs(look.place[0]) + board.button_size for look in buttons.values())
    board = replace(board, size=(max([board.size[0], *spans]), board.size[1]))

    own = board.matrix if setup.is_built_in else None
    display = own or display_look(setup.model.name)
    shrink = min(1, *(_LARGEST[axis] / (setup.size[axis] * display.pitch) for axis in (0, 1)))
    width, height = (
        (setup.size[axis] * display.pitch + 2 * display.border[axis]) * shrink for axis in (0, 1)
    )
    best = _Arrangement(board.size, (0, 0), MATRIX_CENTRE, [])
    if not own:
        best = max(
            _arrangements(board, display, width, height),
            key=lambda way: min(room[axis] / (way.size[axis] + 2 * _MARGIN) for axis in (0, 1)),
        )
    size = best.size[0] + 2 * _MARGIN, best.size[1] + 2 * _MARGIN
    middle = size[0] / 2, size[1] / 2
    board_at = _add(middle, best.board)

    parts = [*board.shapes]
    for look in buttons.values():
        parts += look.shapes + switch(*look.place, board.button_size)
    if board.matrix and machine.board.leds and not own:  # the board's own LEDs stay dark
        dark = _grid(board.matrix, MATRIX_CENTRE, *machine.board.leds.size, 1)
        parts += _mounts(board.matrix, dark) + _unlit(dark)
    leds = _grid(display, _add(middle, best.leds), *setup.size, shrink)
    shapes = placed(parts, board_at) + placed(best.cable, middle) + _mounts(display, leds)
    places = {name: _add(board_at, look.place) for name, look in buttons.items()}
    labels = {name: _add(board_at, look.label) for name, look in buttons.items()}
    return Layout(size, shapes, leds, places, board.button_size, labels)


def _add(point: Point, step: Point) -> Point:
    return point[0] + step[0], point[1] + step[1]


def _grid(look: DisplayLook, centre: Point, columns: int, rows: int, shrink: float) -> Grid:
    pitch = look.pitch * shrink
    left, top = _add(centre, (-columns * pitch / 2, -rows * pitch / 2))
    return Grid(left, top, pitch, columns, rows, look.lens)


def _mounts(look: DisplayLook, grid: Grid) -> list[Shape]:
    columns = look.module_columns or grid.columns
    mount = look.mount(columns * look.pitch, grid.rows * look.pitch)
    middle = grid.top + grid.rows / 2 * grid.pitch
    shapes: list[Shape] = []
    for first in range(0, grid.columns, columns):
        centre = grid.left + (first + columns / 2) * grid.pitch, middle
        shapes += placed(mount, centre, grid.pitch / look.pitch)
    return shapes


def _unlit(grid: Grid) -> list[Shape]:
    lens = grid.lens
    led: list[Shape] = [Box(0.5, 0.5, lens.width, lens.height, lens.unlit, lens.corner)]
    return [shape for corner in grid.corners() for shape in placed(led, corner, grid.pitch)]


def _arrangements(
    board: BoardLook, look: DisplayLook, width: float, height: float
) -> list[_Arrangement]:
    """Return the ways to place a display: beside the board, or above it."""
    board_width, board_height = board.size
    strands = list(zip(spread(0, len(look.cable), 1.5), look.cable, strict=True))

    def cable(place: Point, route: Callable[[float, float, float], list[Point]]) -> list[Shape]:
        """Wires from the board's port. They end under the display, which is drawn over them."""
        x, y = _add(place, board.port)
        wires = [wire(route(x, y + strand, strand), colour, 1.15) for strand, colour in strands]
        return [*chain(*wires), *slab(x, y, 3.2, len(strands) * 1.5 + 1, "#26282e", 0.4)]

    size = board_width + _GAP + width, max(board_height, height)
    place, leds = (-(width + _GAP) / 2, 0.0), ((board_width + _GAP) / 2, 0.0)
    edge = leds[0] - width / 2
    wires = cable(place, lambda x, y, n: [(x, y), (edge - 2, y), (edge - _GAP, n), (edge + 3, n)])
    beside = _Arrangement(size, place, leds, wires)

    place, leds = (0.0, (height + _GAP) / 2), (0.0, -(board_height + _GAP) / 2)
    if width > board_width + 4 * _GAP:  # the cable goes straight up into it
        side, edge = board_width / 2 + _GAP, leds[1] + height / 2
        wires = cable(place, lambda x, y, n: [(x, y), *[(side + n, y)] * 2, (side + n, edge - 3)])
    else:  # round to its right edge
        side, level = max(width, board_width) / 2 + _GAP, leds[1]
        wires = cable(
            place,
            lambda x, y, n: [
                (x, y),
                (side + n, y),
                (side + n, level - n),
                (width / 2 - 3, level - n),
            ],
        )
    size = max(width, 2 * side), board_height + _GAP + height
    return [beside, _Arrangement(size, place, leds, wires)]
