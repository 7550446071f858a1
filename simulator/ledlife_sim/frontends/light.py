"""How an LED looks on a screen.

An LED at a tenth of its current is still bright, because the eye adapts. So `Eye` scales a picture
by the brightest light of the last few seconds, and the functions here take its colours.
"""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ledlife_sim.picture import DARK, Colour, Picture

CURSOR: Colour = (90, 209, 240)  # marks the LED that the arrow keys have reached

_ADAPTING_MS = 3000
_WAVER = 1.15  # a scanned LED's light changes by up to this factor, and no eye notices
_SCREEN_GAMMA = 2.2
_CONTRAST = 0.6  # an exponent; the gamma's alone would show dim and bright LEDs too alike
_STEP = 5  # between the levels of a colour; fewer colours are quicker to draw
_FAINTEST = 0.3  # what is lit at all must not look dark
_PALENESS = 0.12  # a pure primary looks harsh, and pure blue looks dim


@dataclass(frozen=True)
class Lens:
    """One LED, in fractions of the distance to the next."""

    width: float
    height: float
    corner: float
    unlit: str


class Eye:
    def __init__(self) -> None:
        self._light: Picture | None = None
        self._peak = self._white = 0
        self._past_peaks: deque[tuple[int, int]] = deque()  # when each went, and how bright it was
        self._seen = Picture(())

    def see(self, light: Picture, ms: int) -> Picture:
        """Return the picture in a screen's colours: the very same object while nothing changes."""
        has_changed = not (self._light and _look_alike(light, self._light))
        if has_changed:
            self._past_peaks.append((ms, self._peak))
            self._light, self._peak = light, max(map(max, set(chain(*light.pixels))))
        while self._past_peaks and ms - self._past_peaks[0][0] > _ADAPTING_MS:
            self._past_peaks.popleft()
        white = max([self._peak, *(peak for _, peak in self._past_peaks)])
        if has_changed or white * _WAVER < self._white:
            self._white = white
            colours = {each: _seen(each, white) for each in set(chain(*light.pixels))}
            self._seen = Picture(
                tuple(tuple(map(colours.__getitem__, row)) for row in light.pixels)
            )
        return self._seen


def _look_alike(one: Picture, other: Picture) -> bool:
    return one == other or all(
        max(parts) <= min(parts) * _WAVER
        for lights in zip(chain(*one.pixels), chain(*other.pixels), strict=True)
        if lights[0] != lights[1]
        for parts in zip(*lights, strict=True)
    )


@lru_cache(maxsize=4096)
def _seen(light: Colour, white: int) -> Colour:
    if light == DARK:
        return DARK
    top = min(1, 0.45 + (white / 255) ** 0.25)  # only the dimmest settings look any dimmer
    level = max(_FAINTEST, top * (max(light) / white) ** _CONTRAST)
    red, green, blue = (
        _STEP * round(255 * level * (part / max(light)) ** (1 / _SCREEN_GAMMA) / _STEP)
        for part in light
    )
    return red, green, blue


def strength(seen: Colour) -> float:
    """Return how much an LED glows, from 0 to 1. Only a bright one has a halo and a white core."""
    return 0.7 * (max(seen) / 255) ** 3


def shade(seen: Colour) -> Colour:
    """Return the colour of a lit LED's light."""
    red, green, blue = (round(part + _PALENESS * (max(seen) - part)) for part in seen)
    return red, green, blue


def tint(seen: Colour, lens: Lens) -> Colour:
    """Return the colour of an LED's lens, whose own grey shows through a dim light."""
    showing = (1 - max(seen) / 255) ** 2
    red, green, blue = (
        round(part + showing * unlit)
        for part, unlit in zip(shade(seen), bytes.fromhex(lens.unlit[1:]), strict=True)
    )
    return red, green, blue
