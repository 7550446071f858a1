"""Draws boards, lights and patterns for the page."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import chain
from typing import Any

from ledlife_sim.frontends.layout import Grid, Layout
from ledlife_sim.frontends.light import Lens, shade, strength, tint
from ledlife_sim.frontends.shapes import Box, Line, Shape, cap
from ledlife_sim.picture import DARK, Colour, Picture
from ledlife_sim.tiles import Wall

_CORE_COLOUR = (255, 248, 232)
_LEAST_PREVIEW = 7, 5  # cells


def scene(layout: Layout) -> dict[str, Any]:
    """Return the unlit board, and the places of its LEDs and buttons as fractions of it."""
    (width, height), leds = layout.size, layout.leds
    lens = leds.lens
    glow = (
        '<radialGradient id="g"><stop offset=".15"/><stop offset="1" stop-opacity="0"/>'
        f'</radialGradient><ellipse cx=".5" cy=".5" rx="{lens.width * 0.52:g}" '
        f'ry="{lens.height * 0.52:g}" fill="url(#g)"/>'
    )
    return {
        "picture": board_picture(layout),
        "aspect": width / height,
        "leds": {
            "left": leds.left / width,
            "top": leds.top / height,
            "pitch": leds.pitch / width,
            "columns": leds.columns,
            "rows": leds.rows,
        },
        "lens": _document(1, 1, _lens(lens)),
        "core": _document(1, 1, glow),
        "buttons": {
            name: {"x": x / width, "y": y / height, "size": layout.button_size / width}
            for name, (x, y) in layout.buttons.items()
        },
        "labels": {
            name: {"x": x / width, "y": y / height} for name, (x, y) in layout.labels.items()
        },
    }


def board_picture(layout: Layout, lights: str = "") -> str:
    caps = (cap(x, y, layout.button_size, False) for x, y in layout.buttons.values())
    shapes = "".join(map(_element, chain(layout.shapes, *caps)))
    return _document(*layout.size, shapes + _unlit(layout.leds) + lights)


def board_card(layout: Layout, picture: Picture) -> str:
    """Draw a board whose LEDs show the picture only if its address ends in `#lit`."""
    lit = [(x, y) for y, row in enumerate(picture.rows) for x, on in enumerate(row) if on == "#"]
    colour = "#{:02x}{:02x}{:02x}".format(*shade(max(chain(*picture.pixels))))
    return board_picture(
        layout,
        "<style>#lit:not(:target){display:none}</style>"
        f'<g id="lit" transform="{_onto(layout.leds)}">{_dots(lit, colour)}</g>',
    )


def frame(picture: Picture, lens: Lens) -> dict[str, Any]:
    """Return the LEDs as text, and as the three layers that the page lays over one another."""
    lights = list(chain(*picture.pixels))
    colours = {light: _layers(light, lens) for light in set(lights)}
    halo, lenses, cores = map(b"".join, zip(*map(colours.__getitem__, lights), strict=True))
    return {"text": str(picture), "halo": halo, "lenses": lenses, "cores": cores}


def preview(cells: Iterable[tuple[int, int]], width: int, height: int) -> str:
    """Draw a pattern in the middle of a small panel of about 4 by 3."""
    columns = max(width + 2, _LEAST_PREVIEW[0], (height + 2) * 4 // 3)
    rows = max(height + 2, _LEAST_PREVIEW[1], columns * 3 // 4)
    columns, rows = columns + (columns - width) % 2, rows + (rows - height) % 2  # to centre it
    left, top = (columns - width) // 2, (rows - height) // 2
    panel = _unlit(Grid(0, 0, 1, Wall((columns, rows)), Lens(0.72, 0.72, 0.36, "#292d58")))
    lit = _dots(((left + x, top + y) for x, y in cells), "#ffc53d")
    return _document(columns, rows, panel + lit)


@lru_cache(maxsize=256)
def small_leds(lit: tuple[tuple[int, int], ...], width: int, height: int) -> str:
    """Draw one board's LEDs, each simply on or off."""
    panel = _unlit(Grid(0, 0, 1, Wall((width, height)), Lens(0.6, 0.6, 0.3, "#393834")))
    return _document(width, height, panel + _dots(lit, "#ff4a3d"))


@lru_cache(maxsize=4096)
def _layers(light: Colour, lens: Lens) -> tuple[bytes, bytes, bytes]:
    if light == DARK:
        return bytes(4), bytes(4), bytes(4)
    glow = round(255 * strength(light))
    return (
        bytes((*shade(light), glow)),
        bytes((*tint(light, lens), 255)),
        bytes((*_CORE_COLOUR, glow)),
    )


def _document(width: float, height: float, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        'font-family="system-ui,sans-serif" font-weight="600" text-anchor="middle" '
        f'stroke-linejoin="round">{content}</svg>'
    )


def _lens(lens: Lens) -> str:
    return _element(Box(0.5, 0.5, lens.width, lens.height, lens.unlit, lens.corner))


def _unlit(grid: Grid) -> str:
    width, height = grid.wall.cell_size
    corners = map(grid.wall.corner, grid.wall.tiles)
    tiles = "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y in corners)
    return (
        '<pattern id="led" width="1" height="1" patternUnits="userSpaceOnUse">'
        f'{_lens(grid.lens)}</pattern><path d="{tiles}" '
        f'transform="{_onto(grid)}" fill="url(#led)"/>'
    )


def _onto(grid: Grid) -> str:
    return f"translate({grid.left:g} {grid.top:g}) scale({grid.pitch:g})"


def _dots(cells: Iterable[tuple[int, int]], colour: str) -> str:
    path = "".join(f"M{x}.5 {y}.5h0" for x, y in cells)
    return f'<path d="{path}" stroke="{colour}" stroke-width=".8" stroke-linecap="round"/>'


def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        left, top = shape.x - shape.width / 2, shape.y - shape.height / 2
        return (
            f'<rect x="{left:.2f}" y="{top:.2f}" width="{shape.width:.2f}" '
            f'height="{shape.height:.2f}" rx="{shape.corner:.2f}" fill="{shape.colour}"/>'
        )
    if isinstance(shape, Line):
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in shape.points)
        return (
            f'<polyline points="{points}" fill="none" stroke="{shape.colour}" '
            f'stroke-width="{shape.width:.2f}"/>'
        )
    return (
        f'<text x="{shape.x:.2f}" y="{shape.y:.2f}" dy=".35em" font-size="{shape.size:.2f}" '
        f'fill="{shape.colour}">{escape(shape.words)}</text>'
    )
