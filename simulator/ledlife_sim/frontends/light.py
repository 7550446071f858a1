"""How an LED looks on a screen.

An LED at a tenth of its current is still bright to the eye, so the current is not shown in
proportion: most of the range goes into a whiter centre and a stronger halo.
"""

from dataclasses import dataclass

from ledlife_sim.picture import DARK, Colour

CURSOR: Colour = (90, 209, 240)  # the frame round the LED that the arrow keys have reached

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


def tint(light: Colour, lens: Lens) -> Colour:
    """Return the colour on a screen of an LED's lens, lit or not."""
    red, green, blue = bytes.fromhex(lens.unlit[1:]) if light == DARK else shade(light)
    return red, green, blue
