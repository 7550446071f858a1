"""From a palette to a chip's levels, and from one colour to another. Nothing here allocates.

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


def blend(start: "Colour", end: "Colour", stage: int, stages: int, levels: "list[int]") -> "Colour":
    """Return the colour part of the way through a fade. It may be written into `levels`.

    Hue and light change apart: the channels are mixed, and then scaled together. So a colour that
    comes from black, or goes to it, keeps its hue. The sum of the levels passes that of neither
    end, unless no level is over 1.
    """
    if stage == stages or start == end:
        return end
    channels = len(levels)
    for channel in range(channels):
        levels[channel] = start[channel] * (stages - stage) + end[channel] * stage
    dimmer, brighter, nearness = sum(start), sum(end), stage
    if dimmer > brighter:
        dimmer, brighter = brighter, dimmer
        nearness = stages - stage
    # In 64ths of a level. The square makes the steps look even.
    light = 64 * dimmer + 64 * (brighter - dimmer) * nearness**2 // stages**2
    strongest = max(levels)
    peak = (strongest * max(light, 1) - 1) // (64 * sum(levels)) + 1  # rounded up
    peak = min(peak, max(max(start), max(end)))
    while True:
        light = 0
        for channel in range(channels):
            mixed = start[channel] * (stages - stage) + end[channel] * stage
            levels[channel] = level = (mixed * peak + strongest // 2) // strongest
            light += level
        if light <= brighter or peak == 1:
            return levels
        peak -= 1
