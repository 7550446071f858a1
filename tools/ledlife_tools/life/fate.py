"""Works out what becomes of a pattern. The law of its population tells what to look for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ledlife_tools.life.ash import find_ash, find_lifespan
from ledlife_tools.life.census import take_census
from ledlife_tools.life.engines import Engine, find_engine
from ledlife_tools.life.explosion import FEWEST_TILES, refuse_a_blob
from ledlife_tools.life.grid import Grid
from ledlife_tools.life.growth import LINEAR, STEADY, Law, find_law, follow
from ledlife_tools.life.identify import UNSETTLED, Identity, identify
from ledlife_tools.life.plane import LEAP, Plane
from ledlife_tools.life.travel import as_hashlife, as_plane
from ledlife_tools.life.universe import Universe

_FIRST_LOOK = 8 * LEAP
_LONGEST_PERIOD = 60  # of an object in the ash, as a multiple of the population's period


@dataclass(frozen=True)
class Fate:
    name: str
    identity: Identity = UNSETTLED  # of the pattern as a whole
    engine: Engine | None = None
    lifespan: int | None = None
    census: dict[str, int] | None = None
    observed_to: int | None = None  # a generation; None if it is proved


def find_fate(
    start: Universe, limit: int, on_progress: Callable[[int], object] = lambda generations: None
) -> Fate:
    """Return the fate, if it has set in by about generation `limit`."""
    if isinstance(start, Grid):
        return _as_a_whole(identify(start, limit, on_progress))
    start = as_plane(start)
    for plane, populations in _checkpoints(start, limit, on_progress):
        law = find_law(populations)
        if not law:
            continue
        if law.degree == STEADY:
            fate = _when_steady(start, plane, law, limit)
        else:
            fate = _when_growing(start, plane, law)
        if fate:
            return fate
    return _as_a_whole(identify(start, limit) if _may_repeat(populations, limit) else UNSETTLED)


def _checkpoints(
    plane: Plane, limit: int, on_progress: Callable[[int], object]
) -> Iterator[tuple[Plane, list[int]]]:
    """Yield ever later generations, each with all populations so far.

    The last is far enough past the limit to show a law that sets in at the limit.
    """
    populations, look, last = [plane.population], _FIRST_LOOK, limit + limit // 7 + _FIRST_LOOK
    start = plane
    while len(populations) <= last:
        before = plane
        while len(populations) <= min(look, last):
            on_progress(min(LEAP, max(limit + 1 - len(populations), 0)))
            plane, counts = plane.leap_and_count()
            populations += counts
        yield plane, populations
        if len(plane.tiles) > FEWEST_TILES and 2 * plane.population > 3 * before.population:
            refuse_a_blob(start, as_hashlife(plane), len(populations), last)
        look += look // 2


def _as_a_whole(identity: Identity) -> Fate:
    return Fate("unknown" if identity == UNSETTLED else identity.kind, identity)


def _when_steady(start: Plane, plane: Plane, law: Law, limit: int) -> Fate | None:
    generation = len(law.populations) - 1
    ash = find_ash(plane, _LONGEST_PERIOD * law.period) or set()
    orbits = [each.orbit for each in ash]
    if len({orbit.velocity for orbit in orbits}) > 1:
        identity, lifespan = UNSETTLED, find_lifespan(start, ash, generation)
        if lifespan > limit:
            return None
    else:
        identity = identify(start, min(generation, limit))
        if identity.from_generation is None:
            return None
        lifespan = identity.from_generation
        if not lifespan or take_census(orbits).total() < 2:
            return _as_a_whole(identity)
    census = sorted(take_census(orbits).items(), key=lambda entry: (-entry[1], entry[0]))
    return Fate("settles", identity, lifespan=lifespan, census=dict(census))


def _when_growing(start: Plane, plane: Plane, law: Law) -> Fate | None:
    now = as_hashlife(plane)
    if not (future := follow(law, now)):
        return None
    generation, far = future
    if law.degree != LINEAR:
        return Fate("quadratic growth", observed_to=generation)
    far_ahead = generation + 1 - len(law.populations)
    engine = find_engine(now, far, far_ahead, law.period, max(start.box[2:]))
    name = engine.kind if engine else "linear growth"
    return Fate(name, engine=engine, observed_to=generation)


def _may_repeat(populations: list[int], limit: int) -> bool:
    """If it repeats by the limit, the populations from there on have all come before."""
    tail = populations[limit : limit + _FIRST_LOOK]
    return any(populations[at : at + len(tail)] == tail for at in range(limit))
