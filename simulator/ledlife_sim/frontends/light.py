"""How an LED looks on a screen.

An LED at a tenth of its current is still bright to the eye, so the current is not shown in
proportion: most of the range goes into a whiter centre and a stronger halo.
"""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from ledlife_sim.picture import DARK, Colour

OVERSAMPLING = 3  # Pillow draws jagged edges, so shapes are drawn large and then shrunk
_SCREEN_GAMMA = 2.2
_PALENESS = 0.14  # a pure primary looks harsh, and pure blue looks dim


@dataclass(frozen=True)
class Lens:
    """One LED, in fractions of the distance to the next."""

    width: float
    height: float
    corner: float
    unlit: str


def strength(light: Colour) -> float:
    """Return how bright a light seems, from 0 to 1."""
    return float((max(light) / 255) ** 0.25)


def shade(light: Colour) -> Colour:
    """Return the colour on a screen of an LED that is lit."""
    peak = 255 * min(1, 0.3 + 1.2 * strength(light))
    red, green, blue = (
        round(peak * (_PALENESS + (1 - _PALENESS) * (part / max(light)) ** (1 / _SCREEN_GAMMA)))
        for part in light
    )
    return red, green, blue


@lru_cache(maxsize=256)
def body(lens: Lens, pitch: int, light: Colour) -> Image.Image:
    """Draw an LED on a clear square, `pitch` pixels wide."""
    image = Image.new("RGBA", (pitch, pitch), lens.unlit if light == DARK else shade(light))
    if light != DARK:
        heat = _silhouette(lens, pitch, 0.6).filter(
            ImageFilter.GaussianBlur(pitch * lens.width / 7)
        )
        image.paste("#fff8e8", mask=heat.point(lambda level: level * 0.85 * strength(light)))
    image.putalpha(_silhouette(lens, pitch, 1))
    return image


@lru_cache(maxsize=256)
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
