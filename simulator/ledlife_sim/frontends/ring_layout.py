"""Lays a ring out on a desk: its joined picture, and below that the boards along their leads."""

from dataclasses import dataclass, replace
from math import ceil

from ledlife_sim.board.pads import GROUND, pads_of
from ledlife_sim.frontends.board_looks import MATRIX_CENTRE, board_look
from ledlife_sim.frontends.display_looks import display_look
from ledlife_sim.frontends.layout import Grid, Layout
from ledlife_sim.frontends.ring_controls import BoardState
from ledlife_sim.frontends.shapes import (
    SILK,
    Box,
    Line,
    Point,
    Shape,
    Text,
    dot,
    placed,
    rounded,
    slab,
    wire,
)
from ledlife_sim.frontends.tile_looks import tile_frames
from ledlife_sim.frontends.wired_board import WiredBoard
from ledlife_sim.ring import Ring
from ledlife_sim.ring_plan import IN_PAD, OUT_PAD
from ledlife_sim.tiles import Wall

CELL = 62, 72  # the room that a board takes, with its name above and its leads below
_ABOVE, _LEADS_FROM = 31, 22  # from a board's middle to the top of its cell, and to its leads
_MARGIN, _PITCH = 4, 7
_WALL_SHARE = 0.25  # of the width of a long row of boards, which the picture may have as its height
_LEAD_Y, _GROUND_Y = 32, 38
_OWN_BUTTONS = {"A": "BTN_A", "B": "BTN_B"}  # each board is drawn bare, whatever is wired to it
_LEAD_COLOURS = "#ecc94b", "#4b93e6"
_GROUND_COLOUR, _ALARM, _CHOSEN = "#1c1d22", "#ff6b7d", "#5ad1f0"


@dataclass(frozen=True)
class RingLayout(Layout):
    boards: list[Point]  # their middles
    faces: list[Grid]  # their own LEDs, if those are the display

    def part_at(self, point: Point) -> tuple[str, int]:
        """Return "board" or "lead", and which board it is or leaves; or else nothing."""
        for number, (x, y) in enumerate(self.boards, 1):
            across, down = point[0] - x, point[1] - y
            if abs(across) <= CELL[0] / 2 and 0 <= down + _ABOVE < CELL[1]:
                if down < _LEADS_FROM:
                    return "board", number
                is_coming_in = across < -CELL[0] / 4
                return "lead", (number - 2) % len(self.boards) + 1 if is_coming_in else number
        return "", 0


def lay_out_picture(ring: Ring, pitch: float = _PITCH) -> Layout:
    """Return the joined picture by itself."""
    setup = ring.board(1).setup
    own = board_look(setup.board).matrix if setup.is_built_in else None
    lens = (own or display_look(setup.model.name)).lens
    width, height = (side * pitch for side in ring.wall.size)
    size = width + 2 * _MARGIN, height + 2 * _MARGIN
    shapes = slab(size[0] / 2, size[1] / 2, width + 3, height + 3, "#15161a", 1.5)
    shapes += placed(tile_frames(ring.wall, pitch), (_MARGIN, _MARGIN))
    return Layout(size, shapes, Grid(_MARGIN, _MARGIN, pitch, ring.wall, lens), {}, 0, {})


def lay_out_ring(ring: Ring, room: Point) -> RingLayout:
    """Return the layout that best fills a room of those proportions."""
    count, (columns, rows) = len(ring.boards), ring.wall.size

    def pitch_over(per_row: int) -> float:
        width = per_row * CELL[0]
        return min(_PITCH, width / columns, max(CELL[1], width * _WALL_SHARE) / rows)

    def size_with(per_row: int) -> Point:
        height = rows * pitch_over(per_row) + ceil(count / per_row) * CELL[1]
        return per_row * CELL[0] + 2 * _MARGIN, height + 3 * _MARGIN

    per_row = max(
        range(1, count + 1), key=lambda n: min(room[axis] / size_with(n)[axis] for axis in (0, 1))
    )
    size, picture = size_with(per_row), lay_out_picture(ring, pitch_over(per_row))
    indent = (size[0] - picture.size[0]) / 2
    middles = [
        (_MARGIN + (column + 0.5) * CELL[0], picture.size[1] + _ABOVE + row * CELL[1])
        for row, column in (divmod(place, per_row) for place in range(count))
    ]
    setup = ring.board(1).setup
    look = board_look(setup.board)
    wired = WiredBoard(replace(setup, is_built_in=True, speaker="", buttons=_OWN_BUTTONS), look)
    assert look.matrix and setup.board.leds
    matrix, leds = look.matrix, Wall(setup.board.leds.size)
    face = leds.size[0] * matrix.pitch, leds.size[1] * matrix.pitch
    board = wired.shapes + placed(matrix.mount(*face), MATRIX_CENTRE)
    left, top = MATRIX_CENTRE[0] - face[0] / 2, MATRIX_CENTRE[1] - face[1] / 2
    faces = [Grid(x + left, y + top, matrix.pitch, leds, matrix.lens) for x, y in middles]

    def on_each_board(places: dict[str, Point]) -> dict[str, Point]:
        return {
            f"{number}:{name}": (x + across, y + down)
            for number, (x, y) in enumerate(middles, 1)
            for name, (across, down) in places.items()
        }

    return RingLayout(
        size,
        placed(picture.shapes, (indent, 0)) + [s for at in middles for s in placed(board, at)],
        replace(picture.leds, left=picture.leds.left + indent),
        on_each_board(wired.buttons),
        look.button_size,
        on_each_board(wired.labels),
        middles,
        faces if setup.is_built_in else [],
    )


def leads_and_names(ring: Ring, layout: RingLayout, states: list[BoardState]) -> list[Shape]:
    """Return what changes when a lead is cut, or a board is chosen or numbered."""
    board = ring.board(1).board
    edge = board_look(board).rows["edge"].points
    places = {pad.pin: edge[pad.place][0] for pad in pads_of(board)}
    out_x, in_x = places[OUT_PAD], places[IN_PAD]
    ground_x = next(edge[pad.place][0] for pad in pads_of(board) if pad.label == GROUND)
    half, hole_y = CELL[0] / 2, edge[0][1] - 6

    def lead(path: list[Point], colour: str, pad_x: float) -> list[Shape]:
        return [*wire(rounded(path, 3), colour, 1.2), Box(pad_x, hole_y + 5, 3, 11, colour, 1.2)]

    shapes: list[Shape] = []
    for place, (state, middle) in enumerate(zip(states, layout.boards, strict=True)):
        before, following = states[place - 1], (place + 1) % len(states)
        colour, colour_in = (_LEAD_COLOURS[each.board % 2] for each in (state, before))
        parts = wire([(-half, _GROUND_Y), (half, _GROUND_Y)], _GROUND_COLOUR, 1)
        parts += lead([(ground_x, hole_y), (ground_x, _GROUND_Y)], _GROUND_COLOUR, ground_x)
        way_in = [(in_x, hole_y), (in_x, _LEAD_Y - 5), (-half + 8, _LEAD_Y - 5)]
        parts += lead([*way_in, (-half + 4, _LEAD_Y), (-half, _LEAD_Y)], colour_in, in_x)
        end = half if state.is_joined else 0
        parts += lead([(out_x, hole_y), (out_x, _LEAD_Y), (end, _LEAD_Y)], colour, out_x)
        if not state.is_joined:
            x = half / 3
            parts += [
                Line([(x - 3, _LEAD_Y + n), (x + 3, _LEAD_Y - n)], _ALARM, 1) for n in (-3, 3)
            ]
        if layout.boards[following][0] <= middle[0]:  # the lead goes on at the start of a row
            parts += [dot(half, _LEAD_Y, 6.5, colour)]
            parts += [Text(half, _LEAD_Y, str(following + 1), 4, _GROUND_COLOUR)]
        name = f"board {state.board}: {state.role}"
        parts += [Text(0, -26, name, 4.6, _CHOSEN if state.is_chosen else SILK)]
        shapes += placed(parts, middle)
    return shapes
