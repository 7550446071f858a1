"""Rows of pads on a sketch of a board. Which pad has which place is in `board/pads.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from ledlife_sim.board.pads import Pad
from ledlife_sim.frontends.shapes import (
    GOLD,
    HOLE,
    STEEL,
    Box,
    Point,
    Shape,
    Text,
    dot,
    rings,
    spread,
)

PITCH = 2.54

Side = Literal["top", "bottom", "left", "right"]


def hole(x: float, y: float, pad: Pad) -> list[Shape]:
    return rings([x], [y], 1.8)


def contact(x: float, y: float, pad: Pad) -> list[Shape]:
    return [Box(x, y, 0.8, 0.8, GOLD, 0.1)]


def screw(x: float, y: float, pad: Pad) -> list[Shape]:
    return [dot(x, y, 3.6, STEEL), Box(x, y, 2.6, 0.5, HOLE)]


def finger(x: float, y: float, pad: Pad) -> list[Shape]:
    if pad.place not in _RING_PLACES:
        return [Box(x, y - 1.8, 0.85, 5.6, GOLD, 0.1)]
    label = Text(x, y - 1.9, pad.label, 1.7, "#4d3c14")
    return [Box(x, y - 2.8, 4.6, 7.6, GOLD, 0.3), *rings([x], [y - 6], 4.6), label]


@dataclass(frozen=True)
class Row:
    """Where the pads of a row of `board/pads.py` are, by their place in it."""

    points: list[Point]
    side: Side  # by which their wires leave the board
    draw: Callable[[float, float, Pad], list[Shape]] = hole
    is_inner: bool = False  # another row lies between it and that side


def across(centre: float, y: float, count: int, pitch: float = PITCH) -> list[Point]:
    return [(x, y) for x in spread(centre, count, pitch)]


def down(x: float, centre: float, count: int, pitch: float = PITCH) -> list[Point]:
    return [(x, y) for y in spread(centre, count, pitch)]


# An edge connector has 40 contacts, and each of its rings spans four.
_RING_PLACES = 1, 6, 12, 18, 23
_SPANS = [4 if place in _RING_PLACES else 1 for place in range(25)]
EDGE = [
    ((end - span / 2 - 20) * PITCH / 2, 19.4)
    for span, end in zip(_SPANS, accumulate(_SPANS), strict=True)
]
