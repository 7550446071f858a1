"""Draws shapes and LEDs with Pillow."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from ledlife_sim.frontends.light import Lens, shade, strength, tint
from ledlife_sim.frontends.shapes import Box, Line, Point, Shape, placed
from ledlife_sim.picture import DARK, Colour

OVERSAMPLING = 3  # Pillow draws jagged edges, so shapes are drawn large and then shrunk


def with_shapes(
    background: Image.Image, shapes: list[Shape], origin: Point, scale: float
) -> Image.Image:
    """Return the background with shapes on it, at `scale` pixels to a millimetre."""
    width, height = background.size
    size = width * OVERSAMPLING, height * OVERSAMPLING
    large = background.resize(size, Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(large, "RGBA")
    origin = origin[0] * OVERSAMPLING, origin[1] * OVERSAMPLING
    for shape in placed(shapes, origin, scale * OVERSAMPLING):
        if isinstance(shape, Line):
            pen.line(shape.points, shape.colour, max(1, round(shape.width)), "curve")
        elif isinstance(shape, Box):
            x, y, across, down = shape.x, shape.y, shape.width / 2, shape.height / 2
            box = round(x - across), round(y - down), round(x + across), round(y + down)
            pen.rounded_rectangle(box, round(shape.corner), shape.colour)
        else:
            font = ImageFont.load_default(max(1, shape.size))
            place, boldness = (shape.x, shape.y), shape.size / 40
            pen.text(place, shape.words, shape.colour, font, anchor="mm", stroke_width=boldness)
    return large.reduce(OVERSAMPLING)


@lru_cache(maxsize=2048)
def body(lens: Lens, pitch: int, light: Colour) -> Image.Image:
    """Draw an LED on a clear square, `pitch` pixels wide."""
    image = Image.new("RGBA", (pitch, pitch), tint(light, lens))
    if light != DARK:
        heat = _silhouette(lens, pitch, 0.6).filter(
            ImageFilter.GaussianBlur(pitch * lens.width / 7)
        )
        image.paste("#fff8e8", mask=heat.point(lambda level: level * 0.85 * strength(light)))
    image.putalpha(_silhouette(lens, pitch, 1))
    return image


@lru_cache(maxsize=2048)
def halo(lens: Lens, pitch: int, light: Colour) -> Image.Image:
    """Draw the glow round a lit LED on a clear square, three times `pitch` wide."""
    source = Image.new("L", (3 * pitch, 3 * pitch))
    source.paste(_silhouette(lens, pitch, 1.25), (pitch, pitch))
    near, far = (source.filter(ImageFilter.GaussianBlur(pitch * reach)) for reach in (0.13, 0.42))
    gain = strength(light) * 0.85 / (lens.width * lens.height) ** 0.5
    image = Image.new("RGBA", source.size, shade(light))
    image.putalpha(Image.blend(near, far, 0.6).point(lambda level: level * gain))
    return image


def _silhouette(lens: Lens, pitch: int, zoom: float) -> Image.Image:
    side = pitch * OVERSAMPLING
    left, top = (round(side * (1 - part * zoom) / 2) for part in (lens.width, lens.height))
    mask = Image.new("L", (side, side))
    box = (left, top, max(left, side - 1 - left), max(top, side - 1 - top))
    ImageDraw.Draw(mask).rounded_rectangle(box, side * lens.corner * zoom, fill=255)
    return mask.reduce(OVERSAMPLING)
