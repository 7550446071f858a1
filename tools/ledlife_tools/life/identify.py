"""Finds out whether a pattern comes to repeat itself, from when, and how far it moves each time."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ledlife_tools.life.grid import Grid
from ledlife_tools.life.plane import LEAP, Plane


@dataclass(frozen=True)
class Identity:
    kind: str
    from_generation: int | None = None
    period: int | None = None
    dx: int | None = None
    dy: int | None = None


UNSETTLED = Identity("unsettled")


def identify(
    start: Plane | Grid, limit: int, on_progress: Callable[[int], object] = lambda generations: None
) -> Identity:
    """Return what a pattern is, if it dies or ends its first whole period by generation `limit`."""
    seen: dict[int, list[int]] = defaultdict(list)
    for generation, universe in _samples(start, limit, on_progress):
        lookalikes = seen[hash(universe.shape)]
        for earlier in lookalikes:  # a hash only suggests a repeat: the cells decide
            if period := _period_dividing(generation - earlier, universe):
                return _describe(start, period, limit)
        lookalikes.append(generation)
    return UNSETTLED


def _samples(
    universe: Plane | Grid, limit: int, on_progress: Callable[[int], object]
) -> Iterator[tuple[int, Plane | Grid]]:
    """Yield enough generations that two are alike if the pattern repeats by `limit`.

    The plane is fastest in leaps. Of LEAP generations in a row, one is a whole period after an
    earlier sample, whatever the period. So one such burst at the limit misses nothing; the earlier
    bursts give most answers sooner.
    """
    generation = burst = 0
    while generation < limit + LEAP:
        yield generation, universe
        if generation >= burst + LEAP:
            burst = min(8 * generation, limit)
        leap = min(max(burst - generation, 1), LEAP)
        universe = universe.after(leap)
        on_progress(min(leap, max(limit - generation, 0)))
        generation += leap


def _period_dividing(span: int, universe: Plane | Grid) -> int | None:
    later, done = universe, 0
    for period in range(1, span + 1):
        if span % period == 0:
            later, done = later.after(period - done), period
            if later.shape == universe.shape:
                return period
    return None


def _describe(start: Plane | Grid, period: int, limit: int) -> Identity:
    """Run two copies a period apart, up to the first generation at which they agree."""
    generation, first, second = 0, start, start.after(period)
    for leap in (LEAP, 1):
        while first.shape != second.shape:
            next_first, next_second = first.after(leap), second.after(leap)
            if leap > 1 and next_first.shape == next_second.shape:
                break
            generation, first, second = generation + leap, next_first, next_second
    if period == 1 and not first.population:  # under a B0 rule, an empty world comes back to life
        return Identity("dies", generation) if generation <= limit else UNSETTLED
    if generation + period > limit:
        return UNSETTLED
    dx, dy = second.box[0] - first.box[0], second.box[1] - first.box[1]
    kind = "spaceship" if dx or dy else "oscillator" if period > 1 else "still life"
    return Identity(kind, generation, period, dx, dy)
