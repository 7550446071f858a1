"""The ways that wires take from a board's pads. Places are from the middle of the board."""

from collections.abc import Iterable, Sequence

from ledlife_sim.board.pads import Pad
from ledlife_sim.frontends.board_looks import BoardLook
from ledlife_sim.frontends.pad_looks import PITCH, Row, across
from ledlife_sim.frontends.shapes import Point, curve, rounded

LANE = 1.5  # between wires that run side by side
UP, DOWN = -1, 1


class Routes:
    def __init__(self, look: BoardLook, pads: Iterable[Pad]) -> None:
        """The pads whose places are unknown get a row along the bottom, in the order given."""
        pads = list(dict.fromkeys(pads))
        self._half_width, self._half_height = look.size[0] / 2, look.size[1] / 2
        self._rows = {pad: look.rows[pad.row] for pad in pads if pad.row in look.rows}
        self.starts = {pad: row.points[pad.place] for pad, row in self._rows.items()}
        self.unplaced = [pad for pad in pads if pad not in self._rows]
        spare = Row(across(0, self._half_height - 1.4, len(self.unplaced)), "bottom")
        self._rows |= dict.fromkeys(self.unplaced, spare)
        self.starts |= zip(self.unplaced, spare.points, strict=True)
        self._depths = dict.fromkeys((UP, DOWN), self._half_height + 0.5)
        self.left, self.right = -self._half_width, self._half_width  # as far as any wire goes

    def way(self, pad: Pad) -> int:
        """Return whether a pad's wire leaves upward or downward, if it must do either."""
        return UP if self._rows[pad].side == "top" else DOWN

    def depth(self, way: int) -> float:
        """Return how far up or down from the middle the wires so far have gone."""
        return self._depths[way]

    def lead(self, pad: Pad, way: int, y: float) -> list[Point]:
        """Return a path from a pad, up or down to the height `y`."""
        row, (start_x, start_y) = self._rows[pad], self.starts[pad]
        if row.side == "left":
            x, turn_y = self.left - LANE, start_y
            self.left = x
        elif row.side == "right":
            x, turn_y = self.right + LANE, start_y
            self.right = x
        elif row.is_inner or way != self.way(pad):  # it passes between the pads of another row
            x, turn_y = start_x + PITCH / 2, start_y + way * PITCH / 2
        else:
            return [(start_x, start_y), (start_x, y)]
        return rounded([(start_x, start_y), (x, turn_y), (x, y)], 1)

    def to_the_right(self, pads: Sequence[Pad]) -> dict[Pad, list[Point]]:
        """Lead wires round the board, with none crossing. They arrive in order, from the top."""
        paths = {pad: [self.starts[pad]] for pad in pads if self._rows[pad].side == "right"}
        # The nearest to the right takes the innermost lane.
        for pad in sorted({*pads} - {*paths}, key=self._order_round_the_board, reverse=True):
            way = self.way(pad)
            self._depths[way] += LANE
            y = way * self._depths[way]
            *lead, before, corner = self.lead(pad, way, y)
            paths[pad] = lead + rounded([before, corner, (self._half_width + LANE, y)], 1.5)
        return dict(sorted(paths.items(), key=lambda item: item[1][-1][1]))

    def _order_round_the_board(self, pad: Pad) -> Point:
        x, y = self.starts[pad]
        return x + PITCH / 2 if self._rows[pad].is_inner else x, y


def sideways(start: Point, end: Point) -> list[Point]:
    """Return an S that is level at both ends."""
    middle = (start[0] + end[0]) / 2
    return curve([start, (middle, start[1]), (middle, end[1]), end])


def upright(start: Point, end: Point) -> list[Point]:
    """Return an S that is upright at both ends."""
    return [(x, y) for y, x in sideways(start[::-1], end[::-1])]
