"""Shapes, and the electronic parts made of them. Lengths are roughly millimetres, y downward."""

from dataclasses import dataclass, replace
from itertools import chain, pairwise
from math import dist

Point = tuple[float, float]

GOLD, STEEL, SILK, PLASTIC, HOLE = "#d9b25a", "#b9bfc7", "#e9edf2", "#16171a", "#0d0f14"


@dataclass(frozen=True)
class Box:
    """A rectangle, placed by its centre."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    corner: float = 0.2


@dataclass(frozen=True)
class Text:
    """Words, placed by their centre."""

    x: float
    y: float
    words: str
    size: float = 2
    colour: str = SILK


@dataclass(frozen=True)
class Line:
    points: list[Point]
    colour: str
    width: float = 0.3


Shape = Box | Text | Line


def placed(shapes: list[Shape], origin: Point, scale: float = 1) -> list[Shape]:
    """Return the shapes enlarged by `scale`, with their (0, 0) moved to `origin`."""

    def move(x: float, y: float) -> Point:
        return origin[0] + x * scale, origin[1] + y * scale

    def place(shape: Shape) -> Shape:
        if isinstance(shape, Line):
            return Line([move(*point) for point in shape.points], shape.colour, shape.width * scale)
        x, y = move(shape.x, shape.y)
        if isinstance(shape, Text):
            return replace(shape, x=x, y=y, size=shape.size * scale)
        width, height = shape.width * scale, shape.height * scale
        return Box(x, y, width, height, shape.colour, shape.corner * scale)

    return [place(shape) for shape in shapes]


def dot(x: float, y: float, size: float, colour: str) -> Box:
    return Box(x, y, size, size, colour, size / 2)


def spread(centre: float, count: int, pitch: float) -> list[float]:
    """Return evenly spaced places on both sides of a centre."""
    return [centre + (index - (count - 1) / 2) * pitch for index in range(count)]


def slab(x: float, y: float, w: float, h: float, colour: str, corner: float = 2) -> list[Shape]:
    """Something with thickness: it has a soft shadow, and its edge catches the light."""
    blur = min(w, h, 30) / 130
    return [
        *(
            Box(x, y + 4 * blur, w + n * blur, h + n * blur, "#00000010", corner + n * blur / 2)
            for n in range(0, 16, 2)
        ),
        Box(x, y, w, h, colour, corner),
        Box(x, y, w, h, "#ffffff30", corner),
        Box(x, y + 0.06, w - 0.25, h - 0.25, colour, corner),
    ]


def rings(xs: list[float], ys: list[float], size: float = 1.7) -> list[Shape]:
    """Plated holes at every crossing of `xs` and `ys`."""
    layers = (size, GOLD), (size * 0.6, HOLE)
    return [dot(x, y, *layer) for x in xs for y in ys for layer in layers]


def chip(x: float, y: float, size: float) -> list[Shape]:
    legs = spread(0, int(size / 0.8), 0.7)
    return [
        *(Box(x + leg, y, 0.3, size + 1.2, STEEL, 0) for leg in legs),
        *(Box(x, y + leg, size + 1.2, 0.3, STEEL, 0) for leg in legs),
        *slab(x, y, size, size, "#202226", 0.3),
        dot(x - size / 3, y - size / 3, size / 10, "#474b53"),
    ]


def passives(x: float, y: float, count: int) -> list[Shape]:
    """A row of resistors and capacitors."""
    layers = (1.8, STEEL), (1, "#8a6f4d")
    return [Box(at, y, 0.8, *layer) for at in spread(x, count, 1.5) for layer in layers]


def socket(x: float, y: float, w: float, h: float, colour: str = STEEL) -> list[Shape]:
    return [*slab(x, y, w, h, colour, 0.6), Box(x, y, w * 0.6, h * 0.5, "#00000028", 0.4)]


def curve(points: list[Point], steps: int = 24) -> list[Point]:
    """Return points along the Bezier curve of `points`."""
    path = []
    for step in range(steps + 1):
        hull, share = points, step / steps
        while len(hull) > 1:
            hull = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairwise(hull)]
        path.append(hull[0])
    return path


def rounded(path: list[Point], radius: float = 2) -> list[Point]:
    """Return a path with its corners rounded off."""

    def towards(corner: Point, other: Point) -> Point:
        share = radius / max(dist(corner, other), 2 * radius)
        (x, y), (u, v) = corner, other
        return x + (u - x) * share, y + (v - y) * share

    bends = (
        curve([towards(corner, before), corner, towards(corner, after)], 5)
        for before, corner, after in zip(path, path[1:], path[2:], strict=False)
    )
    return [path[0], *chain(*bends), path[-1]]


def wire(path: list[Point], colour: str, width: float = 0.9) -> list[Shape]:
    """Its pale edge lets a black wire show on a dark desk."""
    return [
        Line([(x, y + 0.4) for x, y in path], "#00000030", width * 1.3),
        Line(path, "#ffffff50", width * 1.3),
        Line(path, colour, width),
    ]


def switch(x: float, y: float, size: float) -> list[Shape]:
    """A push button, without its cap."""
    corners = spread(0, 2, size * 0.74)
    return [
        *slab(x, y, size, size, STEEL, size / 12),
        *(dot(x + across, y + down, size / 8, "#33363c") for across in corners for down in corners),
        dot(x, y, size * 0.7, "#6d737c"),
    ]


def cap(x: float, y: float, size: float, pressed: bool) -> list[Shape]:
    rim, top, lift = ("#1d8fae", "#5ad1f0", 0) if pressed else ("#0b0c0e", "#2e3138", size / 28)
    return [dot(x, y, size * 0.64, rim), dot(x, y - lift, size * 0.56, top)]
