"""Takes a universe to far generations, changing over to whichever engine is the faster.

HashLife wins where things repeat, and the tiled plane on chaos and on short runs. A run goes in
stages that double in length. HashLife gets each next stage unless it has just met chaos; then the
plane gets one, and HashLife tries again.
"""

from collections.abc import Callable, Iterator, Sequence

from ledlife_tools.life.bitmap import as_runs
from ledlife_tools.life.explosion import FEWEST_TILES, refuse_a_blob, too_explosive
from ledlife_tools.life.grid import Grid
from ledlife_tools.life.hashlife import HashLife, Table
from ledlife_tools.life.plane import LEAP, MAX_TILES, Plane, check_tiles
from ledlife_tools.life.universe import Universe

_SHORT_RUN = 2048  # generations that are not worth a change of engine
_FIRST_STAGE = 128  # of HashLife
_FAIR_TRIAL = 1024  # in earlier stages even a machine looks like chaos, as nothing is known yet
_BEYOND_DOUBT = 4  # an early stage is chaos too, if it costs this many times what the plane would
_LEAST_STAGES = 8  # so that a progress bar moves
_LEAVES_PER_TILE_STEP = 10  # stepping this many leaves takes as long as stepping a tile
_MANY_TILES = 300
_FEW_LEAF_STEPS = 100_000  # a tenth of a second


def as_hashlife(universe: Universe) -> HashLife:
    if isinstance(universe, HashLife):
        return universe
    return HashLife(Table(universe.rule)).with_runs(as_runs(universe.cells()))


def as_plane(universe: Universe) -> Plane:
    if isinstance(universe, Plane):
        return universe
    check_tiles(as_hashlife(universe).tiles_needed)
    return Plane(universe.rule, {}).with_runs(as_runs(universe.cells()))


def travel(
    universe: Universe,
    stops: Sequence[int],
    on_progress: Callable[[int], object] = lambda generations: None,
) -> Iterator[Universe]:
    """Yield the universe at each of some rising generations, and report each leap's length."""
    if isinstance(universe, Grid):
        return _in_a_finite_world(universe, stops, on_progress)
    return _on_the_plane(universe, stops, on_progress)


def _in_a_finite_world(
    grid: Grid, stops: Sequence[int], on_progress: Callable[[int], object]
) -> Iterator[Grid]:
    """A finite world must repeat. Once a marked generation comes again, whole laps are skipped."""
    now = marked_at = lap = 0
    marked = grid
    for stop in stops:
        while now < stop:
            leap = stop - now if lap else min(stop - now, LEAP)
            grid = grid.after(leap % lap if lap else leap)
            now += leap
            on_progress(leap)
            if not lap and grid == marked:
                lap = now - marked_at
            elif now > 2 * marked_at:
                marked, marked_at = grid, now
        yield grid


def _on_the_plane(
    universe: Universe, stops: Sequence[int], on_progress: Callable[[int], object]
) -> Iterator[Universe]:
    stages = _Stages(universe, stops[-1])
    now = stage_end = 0
    for stop in stops:
        while now < stop:
            if now == stage_end:
                universe, length = stages.begin(universe, now)
                stage_end += length
            leap = min(stop, stage_end) - now
            if isinstance(universe, Plane):
                leap = min(leap, LEAP)
            universe = universe.after(leap)
            now += leap
            on_progress(leap)
        yield universe


class _Stages:
    def __init__(self, start: Universe, last: int) -> None:
        self._start, self._last = start, last
        self._longest = max(_FIRST_STAGE, 1 << (last // (2 * _LEAST_STAGES)).bit_length())
        self._length = 0  # of the last stage, if it was HashLife's
        self._began = self._tiles = self._leaf_steps = 0  # as that stage began

    def begin(self, universe: Universe, now: int) -> tuple[Universe, int]:
        """Return the universe in the engine for the next stage, and that stage's length."""
        if isinstance(universe, Plane):
            self._refuse_an_explosion(len(universe.tiles), now)
            if self._last - now <= _SHORT_RUN:
                return universe, _SHORT_RUN
        tree = as_hashlife(universe)
        tiles = tree.tiles_needed
        if self._began and tiles > max(FEWEST_TILES, self._tiles * now // self._began):
            refuse_a_blob(self._start, tree, now, self._last)
        met_chaos = self._met_chaos(tree, tiles, now)
        self._began, self._tiles, self._leaf_steps = now, tiles, tree.table.leaf_steps
        if met_chaos:
            self._length = 0
            return as_plane(tree), max(now, _SHORT_RUN)
        self._length = min(max(_FIRST_STAGE, 2 * self._length), self._longest)
        return tree, self._length

    def _met_chaos(self, tree: HashLife, tiles: int, now: int) -> bool:
        """Return whether the plane would have been faster over HashLife's last stage."""
        leaf_steps = tree.table.leaf_steps - self._leaf_steps
        if not self._length or leaf_steps < _FEW_LEAF_STEPS or tiles > MAX_TILES // 2:
            return False
        plane_cost = (self._tiles + tiles) // 2 * self._length * _LEAVES_PER_TILE_STEP
        if self._length >= min(_FAIR_TRIAL, self._longest):
            return leaf_steps > plane_cost
        return now < _FAIR_TRIAL and leaf_steps > _BEYOND_DOUBT * plane_cost

    def _refuse_an_explosion(self, tiles: int, now: int) -> None:
        """Chaos that spreads in all directions would take hours to reach the limit: say so now."""
        if self._began and tiles > max(_MANY_TILES, self._tiles * (now / self._began) ** 1.3):
            reach = int(now * (MAX_TILES / tiles) ** 0.5)
            if self._last > 2 * reach:
                raise too_explosive(reach)
