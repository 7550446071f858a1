"""Proves that a pattern has settled into objects that never meet again, and finds out when."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import lcm

from ledlife_tools.life.bitmap import Cell, as_runs
from ledlife_tools.life.objects import Object, separate
from ledlife_tools.life.orbits import Orbit
from ledlife_tools.life.plane import LEAP, Plane

_REACH = 2  # cells that are further apart share no neighbour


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
    """Return whether there is a time from now on when their boxes are close along both axes.

    Times are exact fractions: a float cannot tell a hit from a miss 2**53 cells away.
    """
    arrivals, departures = [Fraction(0)], []
    a_period, b_period = a.orbit.period, b.orbit.period
    scale = a_period * b_period  # in this many parts of a cell, every length below is whole
    for (a_low, a_high, a_move), (b_low, b_high, b_move), offset in zip(
        _course(a.orbit), _course(b.orbit), (b.x - a.x, b.y - a.y), strict=True
    ):
        near = (offset - _REACH) * scale + b_low * a_period - a_high * b_period
        far = (offset + _REACH) * scale + b_high * a_period - a_low * b_period
        if closing := a_move * b_period - b_move * a_period:
            arrives, leaves = (near, far) if closing > 0 else (far, near)
            if leaves * closing < 0:  # they have passed each other, as most have
                return False
            arrivals.append(Fraction(arrives, closing))
            departures.append(Fraction(leaves, closing))
        elif not near <= 0 <= far:
            return False
    return all(max(arrivals) <= departure for departure in departures)


@lru_cache(1024)
def _course(orbit: Orbit) -> list[tuple[int, int, int]]:
    """For each axis, return the ends of a box that glides along with it, and that box's speed.

    All three are multiplied by the period, which makes them whole.
    """
    course = []
    for axis, move in enumerate((orbit.dx, orbit.dy)):
        places = [
            cell[axis] * orbit.period - move * time
            for time, phase in enumerate(orbit.phases)
            for cell in phase
        ]
        course.append((min(places), max(places), move))
    return course
