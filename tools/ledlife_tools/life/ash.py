"""Proves that a pattern has settled into objects that never meet again, and finds out when."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import combinations, product
from math import inf, lcm

from ledlife_tools.life.bitmap import Cell, as_runs
from ledlife_tools.life.objects import Object, separate
from ledlife_tools.life.orbits import Orbit
from ledlife_tools.life.plane import LEAP, Plane

_CLEARANCE = 2.5  # cells that are three apart share no neighbour; the half is for rounding


def find_ash(plane: Plane, longest_period: int) -> set[Object] | None:
    """Return the objects that make up this generation, if each goes on for ever as if alone.

    Those of one velocity are run together for a whole period. Those of different velocities must
    be on courses that never come close.
    """
    objects, rest = separate(plane.cells(), plane.rule, longest_period)
    if rest:
        return None
    fleets = defaultdict(list)
    for each in objects:
        fleets[each.orbit.velocity].append(each)
    for one, other in combinations(fleets.values(), 2):
        if any(_may_meet(a, b) for a, b in product(one, other)):
            return None
    if all(_keep_apart(fleet, plane, longest_period) for fleet in fleets.values()):
        return objects
    return None


def find_lifespan(start: Plane, ash: Collection[Object], generation: int) -> int:
    """Return the first generation that equals the ash of a later one, run backwards."""
    early, late = 0, generation
    if set(start.cells()) == _cells_at(ash, -generation):
        return 0
    while late - early > 1:
        half = (late - early) // 2
        half = half // LEAP * LEAP or half  # whole leaps are remembered
        middle = start.after(half)
        if set(middle.cells()) == _cells_at(ash, early + half - generation):
            late = early + half
        else:
            start, early = middle, early + half
    return late


def _cells_at(objects: Iterable[Object], generation: int) -> set[Cell]:
    return {cell for each in objects for cell in each.cells_at(generation)}


def _keep_apart(fleet: list[Object], like: Plane, longest_period: int) -> bool:
    period = lcm(*(each.orbit.period for each in fleet))
    plane = like.with_runs(as_runs(_cells_at(fleet, 0)))
    return period <= longest_period and all(
        set((plane := plane.after(1)).cells()) == _cells_at(fleet, generation + 1)
        for generation in range(period)
    )


def _may_meet(a: Object, b: Object) -> bool:
    """Return whether there is a time from now on when their boxes are close along both axes."""
    first, last = 0.0, inf
    for (a_low, a_high, a_speed), (b_low, b_high, b_speed), offset in zip(
        _course(a.orbit), _course(b.orbit), (b.x - a.x, b.y - a.y), strict=True
    ):
        near, far = offset + b_low - a_high - _CLEARANCE, offset + b_high - a_low + _CLEARANCE
        if closing := a_speed - b_speed:
            arrives, leaves = sorted((near / closing, far / closing))
            first, last = max(first, arrives), min(last, leaves)
        elif not near <= 0 <= far:
            return False
    return first <= last


@lru_cache(1024)
def _course(orbit: Orbit) -> list[tuple[float, float, float]]:
    """For each axis, return the ends of a box that glides along with it, and that box's speed."""
    course = []
    for axis, speed in enumerate(map(float, orbit.velocity)):
        places = [
            cell[axis] - speed * time for time, phase in enumerate(orbit.phases) for cell in phase
        ]
        course.append((min(places), max(places), speed))
    return course
