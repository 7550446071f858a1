"""Lays a board and its display out on a desk, for a window or a page to draw."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from math import floor

from ledlife_sim import Machine
from ledlife_sim.frontends.board_looks import MATRIX_CENTRE, board_look
from ledlife_sim.frontends.display_looks import DisplayLook, display_look
from ledlife_sim.frontends.light import Lens
from ledlife_sim.frontends.shapes import Box, Point, Shape, curve, placed, rounded, wire
from ledlife_sim.frontends.tile_looks import tile_frames, tile_key
from ledlife_sim.frontends.wired_board import WiredBoard
from ledlife_sim.tiles import Wall

DESK = "#3b4354", "#20242e"  # at its centre and at its edge

_GAP, _MARGIN = 7, 3.5  # between a board and its display, and round them both
_LARGEST = 260, 130  # a larger display is shrunk, so that the buttons stay easy to click


@dataclass(frozen=True)
class Grid:
    """LEDs, each in a square that is `pitch` wide. A gap in the wall has squares, but no LEDs."""

    left: float
    top: float
    pitch: float
    wall: Wall
    lens: Lens

    @property
    def columns(self) -> int:
        return self.wall.size[0]

    @property
    def rows(self) -> int:
        return self.wall.size[1]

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
    wired: Point  # its middle
    leds: Point
    cable: list[Shape]


def lay_out(machine: Machine, room: Point) -> Layout:
    """Return the layout that best fills a room of those proportions."""
    setup, board = machine.setup, board_look(machine.board)
    wired = WiredBoard(setup, board)
    left, top, right, bottom = wired.bounds
    if setup.has_tiles:
        key, (key_width, key_height) = tile_key(setup.wall, right - left)
        wired.add_below(placed(key, ((left + right - key_width) / 2, bottom + 4)), key_height + 4)
        bottom = wired.bounds[3]
    wired_size, to_board = (right - left, bottom - top), (-(left + right) / 2, -(top + bottom) / 2)

    own = board.matrix if setup.is_built_in and not setup.has_tiles else None
    display = own or display_look(setup.model.name)
    shrink = min(1, *(_LARGEST[axis] / (setup.size[axis] * display.pitch) for axis in (0, 1)))
    border = (0, 0) if setup.has_tiles else display.border
    width, height = ((setup.size[n] * display.pitch + 2 * border[n]) * shrink for n in (0, 1))
    best = _Arrangement(wired_size, (0, 0), _add(to_board, MATRIX_CENTRE), [])
    if not own:
        port = _add(to_board, wired.port)
        best = max(
            _arrangements(wired_size, port, wired.strands, (width, height), setup.wall),
            key=lambda way: min(room[axis] / (way.size[axis] + 2 * _MARGIN) for axis in (0, 1)),
        )
    size = best.size[0] + 2 * _MARGIN, best.size[1] + 2 * _MARGIN
    middle = size[0] / 2, size[1] / 2
    board_at = _add(_add(middle, best.wired), to_board)

    parts = [*wired.shapes]
    if board.matrix and machine.board.leds and not own:  # the board's own LEDs stay dark
        dark = _grid(board.matrix, MATRIX_CENTRE, Wall(machine.board.leds.size), 1)
        parts += _mounts(board.matrix, dark) + _unlit(dark)
    leds = _grid(display, _add(middle, best.leds), setup.wall, shrink)
    mounts = _tiles(display, leds) if setup.has_tiles else _mounts(display, leds)
    shapes = placed(parts, board_at) + placed(best.cable, middle) + mounts
    places = {name: _add(board_at, place) for name, place in wired.buttons.items()}
    labels = {name: _add(board_at, place) for name, place in wired.labels.items()}
    return Layout(size, shapes, leds, places, board.button_size, labels)


def _add(point: Point, step: Point) -> Point:
    return point[0] + step[0], point[1] + step[1]


def _within(wanted: float, centre: float, slack: float) -> float:
    return min(max(wanted, centre - slack), centre + slack)


def _grid(look: DisplayLook, centre: Point, wall: Wall, shrink: float) -> Grid:
    pitch = look.pitch * shrink
    left, top = _add(centre, (-wall.size[0] * pitch / 2, -wall.size[1] * pitch / 2))
    return Grid(left, top, pitch, wall, look.lens)


def _tiles(look: DisplayLook, grid: Grid) -> list[Shape]:
    """Tiles meet edge to edge, so nothing of their mounts sticks out."""
    wall, (columns, rows) = grid.wall, grid.wall.cell_size
    shapes = tile_frames(wall, grid.pitch)
    under = look.under(columns * look.pitch, rows * look.pitch) if look.under else []
    for x, y in map(wall.corner, wall.tiles):
        centre = (x + columns / 2) * grid.pitch, (y + rows / 2) * grid.pitch
        shapes += placed(under, centre, grid.pitch / look.pitch)
    return placed(shapes, (grid.left, grid.top))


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
    wired: Point, port: Point, strands: list[tuple[float, str]], display: Point, wall: Wall
) -> list[_Arrangement]:
    """Return the ways to place a display: beside the wired board, or above it."""
    (wired_width, wired_height), (width, height) = wired, display
    reach = max((abs(offset) for offset, _ in strands), default=0)

    def cable(place: Point, route: Callable[[float, float, float], list[Point]]) -> list[Shape]:
        """Wires from the port. They end under the display, which is drawn over them."""
        x, y = _add(place, port)
        return [*chain(*(wire(route(x, y + n, n), colour, 1) for n, colour in strands))]

    # Where the cable can pass behind a tile, as near to the first one as may be.
    leftmost = min(wall.tiles, key=lambda tile: tile.column)
    lowest = max(wall.tiles, key=lambda tile: (tile.row, tile.column))

    # Beside, the shorter of the two slides up or down, to keep the cable straight.
    size = wired_width + _GAP + width, max(wired_height, height)
    half_tile = max(0, height / wall.rows / 2 - reach - 2)
    middle = ((leftmost.row + 0.5) / wall.rows - 0.5) * height
    level = _within(port[1], middle, half_tile)
    place = -(width + _GAP) / 2, _within(level - port[1], 0, (size[1] - wired_height) / 2)
    leds = (wired_width + _GAP) / 2, _within(port[1] - level, 0, (size[1] - height) / 2)
    level += leds[1]
    edge = leds[0] - width / 2
    end = edge + leftmost.column / wall.columns * width + 3
    wires = cable(
        place,
        lambda x, y, n: [
            *curve([(x, y), (edge - 1, y), (edge - _GAP + 1, level + n), (edge + 1, level + n)]),
            (end, level + n),
        ],
    )
    beside = _Arrangement(size, place, leds, wires)

    # Above, the wired board stands so that its cable can rise into one of the lowest tiles.
    rise = port[0] + reach + 3
    half_tile = max(0, width / wall.columns / 2 - reach - 2)
    entry = _within(rise, ((lowest.column + 0.5) / wall.columns - 0.5) * width, half_tile)
    x = entry - rise
    ends = min(-width / 2, x - wired_width / 2), max(width / 2, x + wired_width / 2, entry + reach)
    shift = -sum(ends) / 2
    place, leds = (x + shift, (height + _GAP) / 2), (shift, -(wired_height + _GAP) / 2)
    side = entry + shift
    top = leds[1] - height / 2 + (lowest.row + 1) / wall.rows * height - 3
    wires = cable(place, lambda x, y, n: rounded([(x, y), (side + n, y), (side + n, top)], 3))
    size = ends[1] - ends[0], wired_height + _GAP + height
    return [beside, _Arrangement(size, place, leds, wires)]
