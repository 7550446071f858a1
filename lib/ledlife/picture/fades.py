"""The colours on the way from one to another, in a chip's levels. Nothing here allocates."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Colour

NEEDED_BY = ("fade",)


def blend(start: "Colour", end: "Colour", stage: int, stages: int, levels: "list[int]") -> "Colour":
    """Return the colour part of the way through a fade. It may be written into `levels`.

    Hue and light change apart: the channels are mixed, and then scaled together. So a colour that
    comes from black, or goes to it, keeps its hue. The sum of the levels never passes that of the
    brighter end, which the limit of current relies on.
    """
    if start == end:
        return end
    channels = len(levels)
    for channel in range(channels):
        levels[channel] = start[channel] * (stages - stage) + end[channel] * stage
    dimmer, brighter = sum(start), sum(end)
    nearness = stage  # to the brighter end
    if dimmer > brighter:
        dimmer, brighter = brighter, dimmer
        nearness = stages - stage
    # In 64ths of a level. The square makes the steps look even.
    light = 64 * dimmer + 64 * (brighter - dimmer) * nearness * nearness // (stages * stages)
    strongest = max(levels)
    peak = (strongest * max(light, 1) - 1) // (64 * sum(levels)) + 1  # rounded up
    peak = min(peak, max(max(start), max(end)))
    while True:
        light = 0
        for channel in range(channels):
            mixed = start[channel] * (stages - stage) + end[channel] * stage
            levels[channel] = level = (mixed * peak + strongest // 2) // strongest
            light += level
        if light <= brighter:
            return levels
        if peak == 1:  # both are too dim to have a mixture
            return start if 2 * stage < stages else end
        peak -= 1
