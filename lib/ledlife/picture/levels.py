"""From a palette to a chip's levels. Nothing here allocates.

An LED's light is in proportion to its level, but looks about as bright as the square root of that.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledlife.displays import Colour

NEEDED_BY = ("trail", "fade", "colour")

_FULL = 255 * 255


def fill_with_levels(levels: "list[int]", colour: "Colour", top: int) -> None:
    """Square a colour as a screen has it, up to `top`. Its strongest part is never rounded away."""
    for channel in range(len(levels)):
        part = colour[channel]
        level = (top * part * part + _FULL // 2) // _FULL
        levels[channel] = level or (min(top, part, 1) if part == max(colour) else 0)


def fill_shades(
    shades: "list[list[int]]", palette: "Sequence[Colour]", trail: int, top: int
) -> None:
    """Give each shade its levels. The top of `painter.py` says how shades are numbered."""
    dimmest = shades[1]
    for age in range(len(palette) - 1, -1, -1):
        levels = shades[(2 * age + 3) % (2 * len(palette))]  # the oldest comes round to 1
        fill_with_levels(levels, palette[age], top)
        if any(levels) and not 0 < sum(dimmest) <= sum(levels):
            dimmest = levels
    # A trail is of the dimmest colour that is not black, so that it outshines no live cell.
    # It gets dimmer by a level at least, where there are enough.
    peak = max(dimmest) or 1
    for since in range(trail):
        left = trail - since
        dimmed = max(peak * left * left // (2 * (trail + 1) ** 2), min(left, peak // 2), 1)
        for channel in range(len(dimmest)):
            shades[2 + 2 * since][channel] = dimmest[channel] * dimmed // peak
