"""Draws generations as glowing LEDs or, from further away, by how densely the cells lie."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import ceil

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from ledlife_tools.life.bitmap import Box
from ledlife_tools.life.hashlife import HashLife
from ledlife_tools.life.quadtree import CORNERS, LEAF, LEAF_LEVEL, STRIDE
from ledlife_tools.life.travel import as_hashlife
from ledlife_tools.life.universe import Universe

_PNG_SIDE, _GIF_SIDE = 1200, 720  # the most pixels that the cells take, across or down
_LEAST_WIDTH = 480  # room for the caption
_LARGEST_CELL, _SMALLEST_DOT = 40, 5  # pixels
_CAPTION_HEIGHT = 40
_FRAME_MS = 100
_PATCH_LEVELS = 5  # squares of up to 32 pixels are drawn once, and pasted wherever they occur

# A picture is drawn in shades from 0 to 255, which become these colours.
_RAMP = {
    0: (11, 13, 22),
    24: (26, 28, 40),
    80: (128, 48, 24),
    150: (236, 120, 24),
    215: (255, 190, 70),
    255: (255, 240, 200),
}
_UNLIT, _FAINTEST, _LIT, _CAPTION = 24, 105, 228, 170
_GLOW = 0.8


@dataclass(frozen=True)
class Frame:
    """All that a picture needs of a generation, without the memory that it took to get there."""

    cells: HashLife
    box: Box
    caption: str

    @classmethod
    def of(cls, universe: Universe, generation: int) -> "Frame":
        caption = f"generation {generation:,}      population {universe.population:,}"
        return cls(as_hashlife(universe).collected(), universe.box, caption)


def png(frame: Frame) -> bytes:
    file = io.BytesIO()
    _Camera.fitted([frame.box], _PNG_SIDE).shoot(frame).save(file, "PNG")
    return file.getvalue()


def gif(frames: list[Frame]) -> bytes:
    """Return an animation in which the view stands still, and holds the box of every frame."""
    camera = _Camera.fitted([frame.box for frame in frames], _GIF_SIDE)
    first, *others = map(camera.shoot, frames)
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=others, duration=_FRAME_MS, loop=0)
    return file.getvalue()


@dataclass(frozen=True)
class _Camera:
    """Sees spots, each a square of 2**level cells, and draws each `scale` pixels wide."""

    level: int
    scale: int
    left: int  # these four count spots
    top: int
    width: int
    height: int

    @classmethod
    def fitted(cls, boxes: list[Box], side: int) -> "_Camera":
        boxes = [box for box in boxes if box[2]] or [(0, 0, 1, 1)]
        left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
        width = max(box[0] + box[2] for box in boxes) - left
        height = max(box[1] + box[3] for box in boxes) - top
        level = ((max(width, height) - 1) // side).bit_length()
        left, top = left >> level, top >> level
        width, height = -(-width >> level), -(-height >> level)
        scale = min(side // max(width, height), _LARGEST_CELL)
        margin = 2 + max(width, height) // 30
        across = max(margin, (_LEAST_WIDTH // scale - width) // 2 + 1)
        down = max(margin, (width // 4 - height) // 2)
        return cls(level, scale, left - across, top - down, width + 2 * across, height + 2 * down)

    def shoot(self, frame: Frame) -> Image.Image:
        density = self._density(frame.cells)
        densest = max(density.tobytes()) or 1
        spread = (255 if self.level else _LIT) - _FAINTEST
        shade_of = [_FAINTEST + int(spread * min(n / densest, 1) ** 0.5) for n in range(1, 256)]
        lit = self._enlarged(density.point([0, *shade_of]))
        glow = lit.filter(ImageFilter.GaussianBlur(max(2, self.scale * 0.4)))
        shades = ImageChops.lighter(lit, glow.point(lambda value: value * _GLOW))
        if self.scale >= _SMALLEST_DOT:
            unlit = self._enlarged(Image.new("L", density.size, _UNLIT))
            shades = ImageChops.lighter(shades, unlit)
        picture = shades.crop((0, 0, shades.width, shades.height + _CAPTION_HEIGHT))
        place = picture.width // 2, shades.height + _CAPTION_HEIGHT // 2
        font = ImageFont.load_default(min(20, 1.6 * picture.width / len(frame.caption)))
        ImageDraw.Draw(picture).text(place, frame.caption, _CAPTION, font, anchor="mm")
        picture.putpalette(bytes(_palette()))
        return picture

    def _enlarged(self, spots: Image.Image) -> Image.Image:
        size = self.width * self.scale, self.height * self.scale
        squares = spots.resize(size, Image.Resampling.NEAREST)
        if self.scale < _SMALLEST_DOT:
            return squares
        return ImageChops.multiply(squares, _dots(self.width, self.height, self.scale))

    def _density(self, universe: HashLife) -> Image.Image:
        """Return a pixel for each spot: 0 if it is empty, and up to 255 if it is full."""
        table = universe.table

        def paint(image: Image.Image, level: int, node: int, x: int, y: int) -> None:
            for (across, down), child in zip(CORNERS, table.quads[node], strict=True):
                half = 1 << level - 1 - self.level
                place(image, level - 1, child, x + across * half, y + down * half)

        def place(image: Image.Image, level: int, node: int, x: int, y: int) -> None:
            if node and level <= self.level + _PATCH_LEVELS:
                image.paste(patch(level, node), (x, y))
            elif node:
                paint(image, level, node, x, y)

        @cache
        def patch(level: int, node: int) -> Image.Image:
            if level <= self.level:
                share = table.count(level, node, 0) / 4**self.level
                return Image.new("L", (1, 1), ceil(255 * share))
            if level == LEAF_LEVEL:
                bits = table.leaves[node].to_bytes(LEAF * STRIDE // 8, "little")
                cells = Image.frombytes("1", (LEAF, LEAF), bits, "raw", "1;R", STRIDE // 8)
                return cells.convert("L").reduce(1 << self.level)
            image = Image.new("L", (1 << level - self.level,) * 2)
            paint(image, level, node, 0, 0)
            return image

        image = Image.new("L", (self.width, self.height))
        x, y = (universe.left >> self.level) - self.left, (universe.top >> self.level) - self.top
        place(image, universe.level, universe.root, x, y)
        return image


@cache
def _dots(columns: int, rows: int, scale: int) -> Image.Image:
    large = Image.new("L", (8 * scale, 8 * scale))
    ImageDraw.Draw(large).ellipse((scale // 2, scale // 2, 7.5 * scale, 7.5 * scale), 255)
    dot = large.reduce(8).tobytes()
    row = b"".join(dot[y * scale : (y + 1) * scale] * columns for y in range(scale))
    return Image.frombytes("L", (columns * scale, rows * scale), row * rows)


def _palette() -> Iterator[int]:
    yield from _RAMP[0]
    for (start, dark), (end, light) in pairwise(_RAMP.items()):
        for shade in range(1, end - start + 1):
            for a, b in zip(dark, light, strict=True):
                yield a + (b - a) * shade // (end - start)
