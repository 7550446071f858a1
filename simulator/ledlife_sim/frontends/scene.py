"""Lays a board and its display out on a desk, and lights the LEDs."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import chain

from PIL import Image, ImageOps

from ledlife_sim import Machine, Picture
from ledlife_sim.frontends.light import OVERSAMPLING, body, halo
from ledlife_sim.frontends.looks import BOARDS, DISPLAYS, MATRIX_CENTRE, BoardLook, DisplayLook
from ledlife_sim.frontends.shapes import Canvas, Point, Shape, cap, slab, spread, switch, wire
from ledlife_sim.picture import DARK

_DESK_CENTRE, _DESK_EDGE = "#3b4354", "#20242e"
_GAP, _MARGIN = 12, 3.5  # millimetres between a board and its display, and round them both
_WIDEST = 260  # a longer chain of displays is shrunk, so that the buttons stay easy to click


@dataclass(frozen=True)
class _Layout:
    """Places in millimetres, from the middle of the scene."""

    size: Point
    board: Point
    leds: Point
    cable: list[Shape]


class Scene:
    """Draws a machine in an image of a given size. What never changes is drawn only once."""

    def __init__(self, machine: Machine, size: tuple[int, int]) -> None:
        picture = machine.glance()
        board, display = BOARDS[machine.board.name], DISPLAYS[machine.display_name]
        shrink = min(1, _WIDEST / (picture.width * display.pitch))

        def fit(layout: _Layout) -> float:
            return min(size[axis] / (layout.size[axis] + 2 * _MARGIN) for axis in (0, 1))

        layout = max(_layouts(board, display, picture, shrink), key=fit)
        # A whole number of pixels from each LED to the next, or the grid would look uneven.
        self._pitch = max(1, int(fit(layout) * display.pitch * shrink))
        scale = self._pitch / (display.pitch * shrink)

        def pixel(*steps: Point) -> tuple[int, int]:
            x, y = (size[axis] / 2 + sum(step[axis] for step in steps) * scale for axis in (0, 1))
            return round(x), round(y)

        desk = ImageOps.colorize(Image.radial_gradient("L"), _DESK_CENTRE, _DESK_EDGE)
        large = ImageOps.scale(desk.resize(size), OVERSAMPLING, Image.Resampling.NEAREST)
        switches = [part for place in board.buttons for part in switch(*place, board.button_size)]
        _draw_large(large, board.shapes + switches, scale, pixel(layout.board))
        _draw_large(large, layout.cable, scale, pixel())

        grids = [_Grid(display, picture.width, picture.height, self._pitch, pixel(layout.leds))]
        if board.matrix and display.module_columns:  # the board's own LEDs stay dark
            name, columns, rows = board.matrix
            pitch = max(1, round(DISPLAYS[name].pitch * scale))
            centre = pixel(layout.board, MATRIX_CENTRE)
            grids.append(_Grid(DISPLAYS[name], columns, rows, pitch, centre))
        for grid in grids:
            grid.draw_mounts(large)
        self._backdrop = large.reduce(OVERSAMPLING)
        for grid in grids:
            grid.draw_unlit(self._backdrop)

        self._lens, self._places = display.lens, grids[0].places()
        self._buttons = {
            name: pixel(layout.board, place)
            for name, place in zip("AB", board.buttons, strict=True)
        }
        self._reach = max(1, round(board.button_size * scale))
        self._caps = [_draw_cap(self._reach, pressed) for pressed in (False, True)]

    def button_at(self, point: tuple[int, int]) -> str:
        """Return the name of the button at or near a pixel, or an empty string."""
        for name, (x, y) in self._buttons.items():
            if max(abs(point[0] - x), abs(point[1] - y)) <= self._reach * 0.75:
                return name
        return ""

    def draw(self, picture: Picture, held: Collection[str] = ()) -> Image.Image:
        image, lens, pitch = self._backdrop.copy(), self._lens, self._pitch
        for name, (x, y) in self._buttons.items():
            sprite = self._caps[name in held]
            image.paste(sprite, (x - self._reach // 2, y - self._reach // 2), sprite)
        lights = (light for row in picture.pixels for light in row)
        lit = [pair for pair in zip(self._places, lights, strict=True) if pair[1] != DARK]
        for layer, overhang in (halo, pitch), (body, 0):
            sprites = {light: layer(lens, pitch, light) for light in {light for _, light in lit}}
            for (x, y), light in lit:
                image.paste(sprites[light], (x - overhang, y - overhang), sprites[light])
        return image


@dataclass(frozen=True)
class _Grid:
    """A display, placed in pixels."""

    look: DisplayLook
    columns: int
    rows: int
    pitch: int
    centre: tuple[int, int]

    def places(self) -> list[tuple[int, int]]:
        """Return the top left pixel of each LED's square, row by row."""
        left = self.centre[0] - self.columns * self.pitch // 2
        top = self.centre[1] - self.rows * self.pitch // 2
        across, down = range(self.columns), range(self.rows)
        return [(left + x * self.pitch, top + y * self.pitch) for y in down for x in across]

    def draw_mounts(self, large: Image.Image) -> None:
        look, (left, top) = self.look, self.places()[0]
        columns = look.module_columns or self.columns
        mount = look.mount(columns * look.pitch, self.rows * look.pitch)
        for first in range(0, self.columns, columns):
            centre = left + (first + columns / 2) * self.pitch, top + self.rows / 2 * self.pitch
            _draw_large(large, mount, self.pitch / look.pitch, centre)

    def draw_unlit(self, image: Image.Image) -> None:
        unlit = body(self.look.lens, self.pitch, DARK)
        for place in self.places():
            image.paste(unlit, place, unlit)


def _draw_large(large: Image.Image, shapes: list[Shape], scale: float, origin: Point) -> None:
    x, y = origin
    Canvas(large, scale * OVERSAMPLING, (x * OVERSAMPLING, y * OVERSAMPLING)).draw(shapes)


def _draw_cap(size: int, pressed: bool) -> Image.Image:
    large = Image.new("RGBA", (size * OVERSAMPLING, size * OVERSAMPLING))
    _draw_large(large, cap(0, 0, 1, pressed), size, (size / 2, size / 2))
    return large.reduce(OVERSAMPLING)


def _layouts(board: BoardLook, look: DisplayLook, picture: Picture, shrink: float) -> list[_Layout]:
    """Return the ways to place a display: on the board, or else beside it and perhaps above it."""
    if not look.module_columns:
        return [_Layout(board.size, (0, 0), MATRIX_CENTRE, [])]
    width = (picture.width * look.pitch + 2 * look.border[0]) * shrink
    height = (picture.height * look.pitch + 2 * look.border[1]) * shrink
    board_width, board_height = board.size
    strands = list(zip(spread(0, len(look.cable), 1.5), look.cable, strict=True))

    def cable(place: Point, route: Callable[[float, float, float], list[Point]]) -> list[Shape]:
        """Wires from the board's port. They end under the display, which is drawn over them."""
        x, y = place[0] + board.port[0], place[1] + board.port[1]
        wires = [wire(route(x, y + strand, strand), colour, 1.15) for strand, colour in strands]
        return [*chain(*wires), *slab(x, y, 3.2, len(strands) * 1.5 + 1, "#26282e", 0.4)]

    size = board_width + _GAP + width, max(board_height, height)
    place, leds = (-(width + _GAP) / 2, 0.0), ((board_width + _GAP) / 2, 0.0)
    edge = leds[0] - width / 2
    wires = cable(place, lambda x, y, n: [(x, y), (edge - 2, y), (edge - _GAP, n), (edge + 3, n)])
    layouts = [_Layout(size, place, leds, wires)]
    if width > board_width + 4 * _GAP:
        size = width, board_height + _GAP + height
        place, leds = (0.0, (height + _GAP) / 2), (0.0, -(board_height + _GAP) / 2)
        side, edge = board_width / 2 + _GAP, leds[1] + height / 2
        wires = cable(place, lambda x, y, n: [(x, y), *[(side + n, y)] * 2, (side + n, edge - 3)])
        layouts.append(_Layout(size, place, leds, wires))
    return layouts
