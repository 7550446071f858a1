"""Finds the engine of a pattern that grows at a steady rate: the part that makes all the rest."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from ledlife_tools.life.bitmap import Box, box_around
from ledlife_tools.life.census import take_census
from ledlife_tools.life.hashlife import HashLife
from ledlife_tools.life.objects import separate
from ledlife_tools.life.orbits import AT_REST, Orbit, moved, shape_of

# The population can repeat sooner than the cells: by 2 or 4 for a symmetry, by 3 for three copies.
_HIDDEN_FACTOR = 12
_TRIES = 8  # at some moments every part of an engine looks like an object


@dataclass(frozen=True)
class Engine:
    kind: str
    period: int
    dx: int
    dy: int
    output: dict[str, int]  # in each period


def find_engine(
    now: HashLife, far: HashLife, far_ahead: int, population_period: int, size: int
) -> Engine | None:
    """Return the one engine whose output is separate objects, or None if that is not how it grows.

    When the objects are peeled off, what is left must come again a whole number of periods later.
    That gives its velocity. The period is then measured in `far`, which is `far_ahead` generations
    after `now`, where nothing is near the engine but its own output. `size` is the pattern's.
    """
    span = _HIDDEN_FACTOR * population_period
    for _ in range(_TRIES):
        objects, core = separate(now.cells(), now.rule, span)
        if core:
            break
        now, far_ahead = now.after(span // _TRIES + 1), far_ahead - span // _TRIES - 1
    later = now.after(span)
    later_objects, later_core = separate(later.cells(), now.rule, span)
    if not (core and later_core and shape_of(core) == shape_of(later_core)):
        return None
    (left, top, width, height), later_box = box_around(core), box_around(later_core)
    dx, dy = later_box[0] - left, later_box[1] - top
    if not _all_keeps_pace([now, later, later.after(span)], dx, dy):
        return None

    margin = size + 2 * population_period
    left, top = left + dx * far_ahead // span - margin, top + dy * far_ahead // span - margin
    laps = _most_laps(far, (left, top, width + 2 * margin, height + 2 * margin), span, dx, dy)
    before, after = (Counter(each.orbit for each in found) for found in (objects, later_objects))
    gained, lost = list((after - before).elements()), list((before - after).elements())
    made = take_census(gained)
    made.subtract(take_census(lost))
    if not laps or made.total() <= 0 or any(count < 0 or count % laps for count in made.values()):
        return None  # such as one object that grows longer

    stays = _count_at_rest(gained) > _count_at_rest(lost)
    kind = "gun" if not (dx or dy) else "puffer" if stays else "rake"
    output = {name: count // laps for name, count in made.most_common() if count}
    return Engine(kind, span // laps, dx // laps, dy // laps, output)


def _count_at_rest(orbits: list[Orbit]) -> int:
    return take_census(orbit for orbit in orbits if orbit.velocity == AT_REST).total()


def _all_keeps_pace(universes: list[HashLife], dx: int, dy: int) -> bool:
    """Return whether, seen from the engine, no more changes in a second span than in a first.

    Its own output looks the same from there, but for the far ends. Another engine's does not.
    """
    first, second, third = (frozenset(universe.cells()) for universe in universes)
    changes = len(moved(first, dx, dy) ^ second), len(moved(second, dx, dy) ^ third)
    return changes[1] - changes[0] <= (len(third) - len(second)) // 8  # cells may match by chance


def _most_laps(universe: HashLife, window: Box, span: int, dx: int, dy: int) -> int:
    """Return how often the cells in a window that moves (dx, dy) in `span` repeat in that time."""
    left, top, width, height = window
    cells = list(universe.cells_in(window))
    for laps in range(span, 0, -1):
        if not (span % laps or dx % laps or dy % laps):
            x, y = dx // laps, dy // laps
            later = universe.after(span // laps).cells_in((left + x, top + y, width, height))
            moved_back = ((column - x, row - y) for column, row in later)
            if cells and all(a == b for a, b in zip_longest(cells, moved_back)):
                return laps
    return 0
